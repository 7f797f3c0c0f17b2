//! The Rust timing servers' side of the protocol that `run.py` describes.

use bytemuck::{CheckedBitPattern, NoUninit};
use std::hint::black_box;
use std::time::Instant;

/// A law, the type of its values, and its parameters.
pub type Job<'a> = (&'a str, &'a str, &'a [f64]);

/// Times fills of a buffer that is aligned, and has been touched.
#[derive(Default)]
pub struct Timer {
    bytes: Vec<u8>,
    /// Values a call.
    pub count: usize,
    seconds: f64,
}

impl Timer {
    /// Values a second.
    pub fn time<T: NoUninit + CheckedBitPattern>(
        &mut self,
        mut fill: impl FnMut(&mut [T]),
    ) -> Option<f64> {
        let len = self.count * size_of::<T>();
        self.bytes.clear();
        self.bytes.resize(len + 64, 1);
        let offset = self.bytes.as_ptr().align_offset(64);
        let out = bytemuck::checked::cast_slice_mut(&mut self.bytes[offset..][..len]);
        let (start, mut calls) = (Instant::now(), 0);
        while calls == 0 || start.elapsed().as_secs_f64() < self.seconds {
            // Batches grow, so that reading the clock costs short calls nothing.
            let batch = calls / 8 + 1;
            (0..batch).for_each(|_| fill(black_box(out)));
            calls += batch;
        }
        Some((calls * self.count) as f64 / start.elapsed().as_secs_f64())
    }
}

/// The weights 1, 2, 3 and so on.
pub fn weights(len: f64) -> Vec<f64> {
    (1..=len as u32).map(f64::from).collect()
}

/// Answers requests until the input ends.
pub fn serve(mut answer: impl FnMut(Job, &mut Timer) -> Option<f64>) {
    let mut timer = Timer::default();
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let words: Vec<_> = line.split_whitespace().collect();
        let [count, seconds, law, kind, parameters @ ..] = &words[..] else {
            panic!("a request is COUNT SECONDS LAW TYPE PARAMETERS...");
        };
        let number = |word: &&str| word.parse::<f64>().expect("a number");
        (timer.count, timer.seconds) = (number(count) as usize, number(seconds));
        let parameters: Vec<_> = parameters.iter().map(number).collect();
        let rate = answer((law, kind, &parameters), &mut timer);
        println!("{}", rate.map(|rate| rate.to_string()).unwrap_or_default());
    }
}
