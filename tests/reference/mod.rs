//! Format 1, as plainly as it can be written: one value at a time, with no code from `src/`, and only
//! the ziggurats' tables.
//!
//! `docs/format.md` is the same in words. Tests and fuzzers hold every backend to it.

mod continuous;
mod discrete;
mod law;
pub mod math;
mod rows;
pub mod sobol;
pub mod stream;
mod ziggurat;

use law::Recipe;
pub use law::{Arg, Law};
use stream::{Key, Stream};

/// The slots of retry bits, after that of an attempt's words.
const MAGNITUDE: u128 = 1;
const COIN: u128 = 2;

fn recipe(law: &Law) -> Recipe<'_> {
    let found = match law.value_type {
        "f32" => continuous::recipe::<f32>(law),
        "f64" => continuous::recipe::<f64>(law),
        _ => discrete::recipe(law),
    };
    found.unwrap_or_else(|| panic!("{law:?} has no reference"))
}

/// The significand, from 1 to below 2, and the exponent of a positive number.
fn split(mut x: f64) -> (f64, i32) {
    let mut exponent = 0;
    while !(1.0..2.0).contains(&x) {
        (x, exponent) = if x < 1.0 { (x * 2.0, exponent - 1) } else { (x / 2.0, exponent + 1) };
    }
    (x, exponent)
}

/// The stream's length in bytes.
pub const END: u128 = 1 << 72;

#[derive(Clone)]
pub struct Reference {
    pub stream: Stream,
    pub position: u128,
    /// The kind of pair whose second half is still to be given, or 0.
    pub pending: u8,
}

impl Reference {
    pub fn new(generator: u8, key: Key) -> Self {
        Self { stream: Stream::new(generator, key), position: 0, pending: 0 }
    }

    /// Moves past `count` values or rows, unless that would pass the end. Returns the address of the
    /// first, and whether it is the second of a pair.
    pub fn skip(&mut self, law: &Law, count: u128) -> Option<(u128, bool)> {
        if let Some(rows::Recipe { word, words, .. }) = rows::recipe(law) {
            return self.skip_words(word, words, 0, count);
        }
        let Recipe { word, words, pair, .. } = recipe(law);
        self.skip_words(word, words, pair, count)
    }

    fn next_word(&mut self, bytes: usize) -> u128 {
        self.skip_words(bytes as u128, 1, 0, 1).expect("the stream has not ended").0
    }

    fn skip_words(
        &mut self,
        word: u128,
        words: u128,
        pair: u8,
        count: u128,
    ) -> Option<(u128, bool)> {
        let (stride, second) = (word * words, pair != 0 && self.pending == pair);
        let first =
            if second { self.position - stride } else { self.position.next_multiple_of(word) };
        if count > 0 {
            let ends_mid_pair = pair != 0 && (count % 2 == 1) != second;
            let end =
                count.checked_add(ends_mid_pair.into())?.checked_mul(stride)?.checked_add(first)?;
            self.position = (end <= END).then_some(end)?;
            self.pending = if ends_mid_pair { pair } else { 0 };
        }
        Some((first, second))
    }

    /// The bits of the next value.
    pub fn draw(&mut self, law: &Law) -> u128 {
        let Recipe { word, words, pair, value } = recipe(law);
        let (at, second) = self.skip_words(word, words, pair, 1).expect("the stream has not ended");
        value(&mut self.stream, at, second)
    }

    /// The bits of the next `count` values, or of those in the next `count` rows.
    pub fn values(&mut self, law: &Law, count: usize) -> Vec<u128> {
        let Some(rows::Recipe { word, words, row }) = rows::recipe(law) else {
            return (0..count).map(|_| self.draw(law)).collect();
        };
        let next = |_| {
            let (at, _) = self.skip_words(word, words, 0, 1).expect("the stream has not ended");
            row(&mut self.stream, at)
        };
        (0..count).flat_map(next).collect()
    }

    /// The first `count` indices that are drawn by weight, without replacement.
    pub fn weighted(&mut self, weights: &[f64], count: usize) -> Vec<usize> {
        let mut times = Vec::new();
        for (index, &weight) in weights.iter().enumerate().filter(|_| count > 0) {
            let at = self.next_word(8);
            let variate: f64 = continuous::exponential(&mut self.stream, at);
            if weight > 0.0 {
                let (divisor, down) = split(weight);
                let (significand, up) = split(variate / divisor);
                times.push((up - down, significand.to_bits(), index));
            }
        }
        times.sort_unstable();
        times[..count].iter().map(|time| time.2).collect()
    }

    /// The first `count` of a shuffle of the numbers below `population`.
    pub fn sample(&mut self, population: u64, count: u64) -> Vec<u64> {
        let bytes = if population <= 1 << 28 { 4 } else { 8 };
        let mut moved = std::collections::HashMap::new();
        let step = |place: u64| {
            let at = self.next_word(bytes);
            let top = (population - 1 - place).into();
            let other = place + discrete::up_to(&mut self.stream, at, bytes, top) as u64;
            let here = moved.get(&place).copied().unwrap_or(place);
            moved.insert(other, here).unwrap_or(other)
        };
        (0..count).map(step).collect()
    }

    /// The engine of one batch of the next job.
    pub fn batch(&mut self, number: u64) -> Self {
        let at = self.next_word(4);
        Self::new(self.stream.generator, self.stream.key.derive(7, at).derive(8, number.into()))
    }

    pub fn child(&self, id: u64) -> Self {
        Self::new(self.stream.generator, self.stream.key.derive(4, id.into()))
    }

    pub fn checkpoint(&self) -> Vec<u8> {
        let mut bytes = b"LNRND\x01".to_vec();
        bytes.extend([self.stream.generator, self.pending]);
        bytes.extend(self.stream.key.0.to_le_bytes());
        bytes.extend(self.position.to_le_bytes());
        bytes.extend((Key(0).absorb(&bytes).0 as u64).to_le_bytes());
        bytes
    }
}
