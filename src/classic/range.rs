use super::{Classic, Msvc};
use crate::error::{Error, named};
use alloc::format;

/// A way from 15-bit words to a number below some size, as in the HSP listings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RangeMethod {
    /// The remainder of one word: `rand() % size`, and HSP's `rnd`. It favours small numbers.
    Modulo,
    /// One word, scaled (`rnd15`). As biased as the remainder, but the excess is spread out.
    Scaled15,
    /// Two words, scaled (`rnd30`). A size above 2^30 leaves some numbers out.
    Scaled30,
    /// Four words, scaled (`rnd52`). Where the listing rounds up to the size, this gives one less.
    Scaled60,
    /// The remainder, with the words that would bias it rejected (`rnd4`).
    Rejection,
}

named!(
    RangeMethod,
    "range method",
    Modulo = "modulo",
    Scaled15 = "scaled15",
    Scaled30 = "scaled30",
    Scaled60 = "scaled60",
    Rejection = "rejection"
);

/// Numbers below a size, from the words of [`Msvc`].
///
/// ```
/// use lanerand::classic::{Range15, RangeMethod};
///
/// // `rand() % 10000` is below 3000 far more often than 30% of the time.
/// let modulo = Range15::new(RangeMethod::Modulo, 10_000)?;
/// assert_eq!(modulo.probability_below(3000), 11_768.0 / 32_768.0);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range15 {
    method: RangeMethod,
    size: u32,
}

const WORDS: u32 = 1 << 15;

impl Range15 {
    /// # Errors
    ///
    /// The size must be from 1 to 2^15, or to 2^31 - 1 for the methods that use several words.
    pub fn new(method: RangeMethod, size: u32) -> Result<Self, Error> {
        let range = Self { method, size };
        let most = if range.words() == 1 { WORDS } else { i32::MAX as u32 };
        if !(1..=most).contains(&size) {
            return Err(Error::parameter("size", size, format!("from 1 to {most} for {method}")));
        }
        Ok(range)
    }

    /// The next number.
    pub fn draw(&self, rng: &mut Msvc) -> u32 {
        match self.method {
            RangeMethod::Modulo => rng.next() % self.size,
            RangeMethod::Rejection => loop {
                let word = rng.next();
                if word - word % self.size + self.size <= WORDS {
                    break word % self.size;
                }
            },
            _ => {
                self.scale((0..self.words()).fold(0, |high, _| high << 15 | u64::from(rng.next())))
            }
        }
    }

    /// The exact probability of a number below `x`, if the words were perfectly random.
    ///
    /// Its difference from `x / size` is the method's bias.
    pub fn probability_below(&self, x: u32) -> f64 {
        let (x, inputs) = (x.min(self.size), 1_u64 << (15 * self.words()));
        let below = match self.method {
            RangeMethod::Rejection => return f64::from(x) / f64::from(self.size),
            RangeMethod::Modulo => (WORDS / self.size * x + x.min(WORDS % self.size)).into(),
            // Scaling keeps the order, so the count of the inputs below can be found bit by bit.
            _ => (0..=inputs.ilog2()).rev().fold(0, |count, bit| {
                let more = count | 1 << bit;
                if more <= inputs && self.scale(more - 1) < x { more } else { count }
            }),
        };
        below as f64 / inputs as f64
    }

    fn words(&self) -> u32 {
        match self.method {
            RangeMethod::Scaled30 => 2,
            RangeMethod::Scaled60 => 4,
            _ => 1,
        }
    }

    fn scale(&self, input: u64) -> u32 {
        let unit = input as f64 / (1_u64 << (15 * self.words())) as f64;
        ((unit * f64::from(self.size)) as u32).min(self.size - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_words_stay_below_the_size() {
        let range = Range15::new(RangeMethod::Scaled60, 10_000).unwrap();
        assert_eq!(range.scale((1 << 60) - 1), 9999);
    }
}
