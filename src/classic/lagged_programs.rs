//! Lagged Fibonacci generators as particular programs seed and read them.

use super::{Classic, LaggedFibonacci, MinstdRand0, Operation};
use crate::error::Error;
use alloc::vec::Vec;

/// Boost's `lagged_fibonacci607` and its siblings: additions of 48 bits.
///
/// [`next_float`](Classic::next_float) gives the `double` that Boost returns.
#[derive(Clone, Debug)]
pub struct BoostLaggedFibonacci(LaggedFibonacci<u64>);

const LOW_48: u64 = (1 << 48) - 1;

impl BoostLaggedFibonacci {
    /// Boost's default seed is 331, and the lags of `lagged_fibonacci607` are 273 and 607.
    ///
    /// # Errors
    ///
    /// If the lags are not valid for [`LaggedFibonacci`].
    pub fn from_seed(lags: [usize; 2], seed: u32) -> Result<Self, Error> {
        let (long_lag, _) = LaggedFibonacci::<u64>::check(&lags)?;
        let mut seeder = MinstdRand0::from_seed(seed.into());
        let word = |_| u64::from(seeder.next()) | u64::from(seeder.next()) << 32;
        let history: Vec<u64> = (0..long_lag).map(word).collect();
        LaggedFibonacci::from_history(&lags, Operation::Add, &history).map(Self)
    }
}

impl Classic for BoostLaggedFibonacci {
    type Output = u64;
    const BITS: u32 = 48;

    #[inline]
    fn next(&mut self) -> u64 {
        self.0.next() & LOW_48
    }

    fn fill(&mut self, out: &mut [u64]) {
        for chunk in out.chunks_mut(2048) {
            self.0.fill(chunk);
            chunk.iter_mut().for_each(|word| *word &= LOW_48);
        }
    }

    fn advance(&mut self, n: u128) {
        self.0.advance(n);
    }

    fn jump_cost(&self) -> Option<usize> {
        self.0.jump_cost()
    }
}

/// Freeciv's `fc_srand` and `fc_rand`.
///
/// It is said to use the lags (24, 55), but its ring of 56 makes them (25, 56), which are not
/// primitive.
#[derive(Clone, Debug)]
pub struct Freeciv(LaggedFibonacci<u32>);

impl Freeciv {
    /// `fc_srand(seed)`.
    pub fn from_seed(seed: u32) -> Self {
        let words =
            core::iter::successors(Some(seed), |word| Some(word.wrapping_mul(3).wrapping_add(257)));
        let history: Vec<u32> = words.take(56).collect();
        let words = LaggedFibonacci::from_history(&[25, 56], Operation::Add, &history);
        let mut generator = Self(words.expect("every other word is odd"));
        for _ in 0..10_000 {
            generator.below(u32::MAX);
        }
        generator
    }

    /// `fc_rand(size)`: a number below `size`. A size of 0 or 1 uses a word and gives 0.
    pub fn below(&mut self, size: u32) -> u32 {
        loop {
            let word = self.0.next();
            if size <= 1 {
                return 0;
            }
            let value = word / (u32::MAX / size);
            if value < size {
                return value;
            }
        }
    }

    /// The generator of the words, where this one has reached.
    pub fn into_words(self) -> LaggedFibonacci<u32> {
        self.0
    }
}
