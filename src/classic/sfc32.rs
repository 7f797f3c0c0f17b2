use super::{Classic, Xmur3, full_width, step};
use crate::generators::sfc32;
use core::num::Wrapping;

/// Doty-Humphrey's sfc32, from PractRand. No state is stuck.
///
/// The JavaScript listing counts before it adds, so its constructors have `js` in their names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sfc32 {
    state: [Wrapping<u32>; 3],
    counter: Wrapping<u32>,
}

impl Sfc32 {
    /// From a, b, c and the counter, as in PractRand.
    pub fn from_state([a, b, c, counter]: [u32; 4]) -> Self {
        Self { state: [a, b, c].map(Wrapping), counter: Wrapping(counter) }
    }

    /// PractRand's `seed(Uint64)`.
    pub fn from_seed(seed: u64) -> Self {
        Self::from_state([0, seed as u32, (seed >> 32) as u32, 1]).warmed_up(12)
    }

    /// PractRand's `seed(s1, s2, s3)`.
    pub fn from_seeds([a, b, c]: [u32; 3]) -> Self {
        Self::from_state([a, b, c, 1]).warmed_up(15)
    }

    /// The JavaScript listing's `sfc32(a, b, c, d)`.
    pub fn from_js_state([a, b, c, d]: [u32; 4]) -> Self {
        Self::from_state([a, b, c, d.wrapping_add(1)])
    }

    /// The JavaScript recipe: digits of phi, pi and e, then the seed, with 15 outputs dropped.
    pub fn from_js_seed(seed: u32) -> Self {
        Self::from_js_state([0x9E37_79B9, 0x243F_6A88, 0xB7E1_5162, seed]).warmed_up(15)
    }

    /// The JavaScript listing, on four outputs of [`Xmur3`].
    pub fn from_text(text: &str) -> Self {
        Self::from_js_state(Xmur3::four_words(text))
    }

    fn warmed_up(mut self, dropped: u128) -> Self {
        step(&mut self, dropped);
        self
    }
}

impl Classic for Sfc32 {
    type Output = u32;
    const BITS: u32 = 32;

    #[inline]
    fn next(&mut self) -> u32 {
        let out = sfc32::step(&mut self.state, self.counter);
        self.counter += 1;
        out.0
    }

    /// The counters are written first, by vectors, which takes their additions out of the chain.
    fn fill(&mut self, out: &mut [u32]) {
        let mut state = self.state;
        for chunk in out.chunks_mut(256) {
            for counter in chunk.iter_mut() {
                (*counter, self.counter) = (self.counter.0, self.counter + Wrapping(1));
            }
            chunk.iter_mut().for_each(|out| *out = sfc32::step(&mut state, Wrapping(*out)).0);
        }
        self.state = state;
    }
}

full_width!(Sfc32);
