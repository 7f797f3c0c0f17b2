//! Format 1, as plainly as it can be written: one value at a time, with no code from `src/`, and only
//! the ziggurats' tables.
//!
//! `docs/format.md` is the same in words. Tests and fuzzers hold every backend to it.

mod continuous;
mod discrete;
pub mod math;
pub mod stream;
mod ziggurat;

use stream::{Key, Stream};

/// The slots of retry bits, after that of an attempt's words.
const MAGNITUDE: u128 = 1;
const COIN: u128 = 2;

/// The distributions of floats. Each has up to two parameters, in the library's order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Uniform,
    Normal,
    LogNormal,
    Exponential,
    Gamma,
    Beta,
    ChiSquared,
    StudentT,
    Weibull,
    Laplace,
    Cauchy,
}

/// A distribution. `bytes` is the size of its values.
#[derive(Clone, Debug, PartialEq)]
pub enum Law {
    Bits {
        bytes: usize,
    },
    /// The bounds are inclusive, and sign-extended if `signed`.
    Int {
        bytes: usize,
        signed: bool,
        low: u128,
        high: u128,
    },
    Float {
        bytes: usize,
        family: Family,
        a: f64,
        b: f64,
    },
    Poisson {
        bytes: usize,
        mean: f64,
    },
    Binomial {
        bytes: usize,
        trials: u64,
        p: f64,
    },
    Geometric {
        bytes: usize,
        p: f64,
    },
    Choice {
        bytes: usize,
        weights: Vec<f64>,
    },
    Bernoulli {
        p: f64,
    },
}

impl Law {
    /// The size of a word, the words for each value, and the kind of pair, or 0.
    fn layout(&self) -> (u128, u128, u8) {
        match *self {
            Self::Bits { bytes } => (bytes as u128, 1, 0),
            Self::Int { bytes, .. } => (bytes.max(4) as u128, 1, 0),
            Self::Float { bytes, family, .. } => {
                let (size, single) = (bytes as u128, u8::from(bytes == 4));
                match family {
                    Family::Normal | Family::LogNormal => (size, 1, single),
                    Family::Gamma | Family::ChiSquared => (size, 2, 3 * single),
                    Family::StudentT => (size, 2, 0),
                    Family::Beta => (size, 4, 0),
                    _ => (size, 1, 0),
                }
            }
            Self::Bernoulli { .. } => (2, 1, 0),
            _ => (8, 1, 0),
        }
    }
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

    /// Moves past `count` values, unless that would pass the end. Returns the address of the
    /// first, and whether it is the second of a pair.
    pub fn skip(&mut self, law: &Law, count: u128) -> Option<(u128, bool)> {
        let (word, words, pair) = law.layout();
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
        let (at, second) = self.skip(law, 1).expect("the stream has not ended");
        let stream = &mut self.stream;
        match *law {
            Law::Bits { bytes } => stream.read(at, bytes),
            Law::Int { bytes, low, high, .. } => {
                let offset = match bytes {
                    8 => discrete::up_to_in_halves(stream, at, high.wrapping_sub(low) as u64),
                    _ => discrete::up_to(stream, at, bytes.max(4), high.wrapping_sub(low)),
                };
                low.wrapping_add(offset) & u128::MAX >> (128 - 8 * bytes)
            }
            Law::Float { bytes: 4, family, a, b } => {
                continuous::value(stream, at, second, family, a as f32, b as f32).to_bits().into()
            }
            Law::Float { family, a, b, .. } => {
                continuous::value(stream, at, second, family, a, b).to_bits().into()
            }
            Law::Poisson { mean, .. } => discrete::count(stream, at, mean, None).into(),
            Law::Binomial { trials, p, .. } => discrete::binomial(stream, at, trials, p).into(),
            Law::Geometric { p, .. } => discrete::geometric(stream, at, p).into(),
            Law::Choice { ref weights, .. } => {
                discrete::choice(stream.read(at, 8) as u64, weights).into()
            }
            Law::Bernoulli { p } => discrete::bernoulli(stream, at, p).into(),
        }
    }

    /// The first `count` of a shuffle of the numbers below `population`.
    pub fn sample(&mut self, population: u64, count: u64) -> Vec<u64> {
        let bytes = if population <= 1 << 28 { 4 } else { 8 };
        let mut moved = std::collections::HashMap::new();
        let step = |place: u64| {
            let (at, _) = self.skip(&Law::Bits { bytes }, 1).expect("the stream has not ended");
            let top = (population - 1 - place).into();
            let other = place + discrete::up_to(&mut self.stream, at, bytes, top) as u64;
            let here = moved.get(&place).copied().unwrap_or(place);
            moved.insert(other, here).unwrap_or(other)
        };
        (0..count).map(step).collect()
    }

    /// The engine of one batch of the next job.
    pub fn batch(&mut self, number: u64) -> Self {
        let (at, _) = self.skip(&Law::Bits { bytes: 4 }, 1).expect("the stream has not ended");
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
