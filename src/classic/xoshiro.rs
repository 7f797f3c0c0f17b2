use super::seeding::split_mix;
use super::{Classic, Xmur3, full_width};
use crate::error::{Error, require};
use crate::generators::xoshiro;
use crate::simd::dispatch;
use core::num::Wrapping;

/// Blackman and Vigna's xoshiro128**, whose output is made from state word `SCRAMBLED`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Xoshiro128<const SCRAMBLED: usize>([u32; 4]);

/// xoshiro128** 1.1: the authors' current code, and the `rand_xoshiro` crate.
pub type Xoshiro128StarStar = Xoshiro128<1>;
/// The withdrawn xoshiro128** 1.0, which lives on in a widely copied JavaScript listing.
pub type Xoshiro128StarStarV1_0 = Xoshiro128<0>;

impl<const SCRAMBLED: usize> Xoshiro128<SCRAMBLED> {
    /// # Errors
    ///
    /// If all four words are zero.
    pub fn from_state(state: [u32; 4]) -> Result<Self, Error> {
        require(state != [0; 4], "state", state, "other than all zero, which is stuck")?;
        Ok(Self(state))
    }

    /// Two outputs of SplitMix64, as the authors advise and `rand_xoshiro` does.
    pub fn from_seed(seed: u64) -> Self {
        let mut words = split_mix(seed).flat_map(|word| [word as u32, (word >> 32) as u32]);
        Self(core::array::from_fn(|_| words.next().unwrap_or_default()))
    }

    /// Four outputs of [`Xmur3`].
    ///
    /// # Errors
    ///
    /// If they are all zero.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        Self::from_state(Xmur3::four_words(text)).map_err(|_| Xmur3::stuck(text))
    }

    /// The four words that [`from_state`](Self::from_state) takes.
    pub fn state(&self) -> [u32; 4] {
        self.0
    }

    /// Advances by 2^64 outputs.
    pub fn jump(&mut self) {
        self.0 = xoshiro::jump(self.0, const { xoshiro::MODULUS.jump(1 << 64) });
    }

    /// Advances by 2^96 outputs.
    pub fn long_jump(&mut self) {
        self.0 = xoshiro::jump(self.0, const { xoshiro::MODULUS.jump(1 << 96) });
    }
}

impl<const SCRAMBLED: usize> Classic for Xoshiro128<SCRAMBLED> {
    type Output = u32;
    const BITS: u32 = 32;

    #[inline]
    fn next(&mut self) -> u32 {
        let out = xoshiro::scramble(Wrapping(self.0[SCRAMBLED])).0;
        self.0 = xoshiro::advance_one(self.0);
        out
    }

    /// Only the linear half of a step is a chain, so the outputs are scrambled afterwards, by vectors.
    fn fill(&mut self, out: &mut [u32]) {
        let mut state = self.0;
        for chunk in out.chunks_mut(1024) {
            for word in chunk.iter_mut() {
                (*word, state) = (state[SCRAMBLED], xoshiro::advance_one(state));
            }
            dispatch(
                #[inline(always)]
                || {
                    for word in chunk {
                        *word = xoshiro::scramble(Wrapping(*word)).0;
                    }
                },
            );
        }
        self.0 = state;
    }

    fn advance(&mut self, n: u128) {
        self.0 = xoshiro::jump(self.0, xoshiro::MODULUS.jump(n));
    }

    fn jump_cost(&self) -> Option<usize> {
        Some(10_000)
    }
}

full_width!(Xoshiro128<SCRAMBLED> where const SCRAMBLED: usize);
