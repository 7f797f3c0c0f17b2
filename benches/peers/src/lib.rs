//! The Rust timing servers' side of the protocol that `run.py` describes.

use bytemuck::{CheckedBitPattern, NoUninit};
use std::hint::black_box;
use std::time::Instant;

/// A buffer that is aligned, and has been touched.
pub struct Buffer {
    bytes: Vec<u8>,
    count: usize,
}

impl Buffer {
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
        while calls == 0 || start.elapsed().as_millis() < 20 {
            // Batches grow, so that reading the clock costs short calls nothing.
            let batch = calls / 8 + 1;
            (0..batch).for_each(|_| fill(black_box(out)));
            calls += batch;
        }
        Some((calls * self.count) as f64 / start.elapsed().as_secs_f64())
    }
}

pub fn serve(mut answer: impl FnMut(&str, &mut Buffer) -> Option<f64>) {
    let mut buffer = Buffer { bytes: Vec::new(), count: 0 };
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let (job, count) = line.split_once(' ').expect("a request is JOB COUNT");
        buffer.count = count.parse().expect("COUNT is a number");
        println!("{}", answer(job, &mut buffer).map_or("-".into(), |rate| rate.to_string()));
    }
}
