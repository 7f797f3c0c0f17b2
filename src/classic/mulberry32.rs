use super::{Classic, Xmur3, full_width};
use crate::simd::dispatch;

/// Tommy Ettinger's mulberry32: a hash of a 32-bit counter.
///
/// The JavaScript listing never wraps its counter, and parts from this after 4.9 million outputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mulberry32(u32);

const INCREMENT: u32 = 0x6D2B_79F5;

impl Mulberry32 {
    /// The seed is the state.
    pub fn from_seed(seed: u32) -> Self {
        Self(seed)
    }

    /// One output of [`Xmur3`].
    pub fn from_text(text: &str) -> Self {
        Self(Xmur3::from_text(text).next())
    }
}

impl Classic for Mulberry32 {
    type Output = u32;
    const BITS: u32 = 32;

    #[inline(always)]
    fn next(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(INCREMENT);
        let t = (self.0 ^ self.0 >> 15).wrapping_mul(self.0 | 1);
        let t = t ^ t.wrapping_add((t ^ t >> 7).wrapping_mul(t | 61));
        t ^ t >> 14
    }

    fn fill(&mut self, out: &mut [u32]) {
        let mut local = self.clone();
        self.advance(out.len() as u128);
        dispatch(
            #[inline(always)]
            move || {
                for out in out {
                    *out = local.next();
                }
            },
        );
    }

    fn advance(&mut self, n: u128) {
        self.0 = self.0.wrapping_add(INCREMENT.wrapping_mul(n as u32));
    }

    fn jump_cost(&self) -> Option<usize> {
        Some(1)
    }
}

full_width!(Mulberry32);
