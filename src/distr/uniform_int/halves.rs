//! Ranges of 64-bit integers, in halves, since vectors multiply only 32 bits.
//!
//! The span is doubled until it has 48 bits or more. One half of a word then picks a block of 2^32
//! numbers, as it would a value of 32 bits, and the other picks a place in the block. The last block
//! may reach past the span, which rejects at most one more word in 2^15.

use super::span::{Span, retry};
use crate::distr::kernel::Tile;
use crate::distr::retry::{Retry, Slot};
use crate::distr::undecided::Undecided;
use crate::simd::{Simd, Vector, vectorize};

const LOW: u64 = 0xFFFF_FFFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halves {
    low: u64,
    doublings: u32,
    /// The largest number of the doubled span.
    last: u64,
    blocks: Span<u32>,
}

impl Halves {
    /// A `len` of 0 stands for 2^64.
    #[inline]
    pub fn new(low: u64, len: u64) -> Self {
        let doublings = len.wrapping_sub(1).leading_zeros().saturating_sub(16);
        let last = (len << doublings).wrapping_sub(1);
        Self { low, doublings, last, blocks: Span::new(0, ((last >> 32) as u32).wrapping_add(1)) }
    }

    #[inline(always)]
    pub fn value(self, word: u64, retry: impl FnOnce() -> Retry) -> u64 {
        let number = match self.number(word as u32, (word >> 32) as u32) {
            Some(number) if number <= self.last => number,
            _ => self.settle(&retry()),
        };
        (number >> self.doublings).wrapping_add(self.low)
    }

    /// The number for two halves, unless the one for the block is rejected.
    #[inline(always)]
    fn number(self, block: u32, place: u32) -> Option<u64> {
        let product = u64::from(block) * ((self.last >> 32) + 1);
        (product as u32 >= self.blocks.threshold).then_some(product & !LOW | u64::from(place))
    }

    /// An attempt has three halves to try for the block, and one for the place.
    #[cold]
    fn settle(self, retry: &Retry) -> u64 {
        let attempt = |attempt| {
            let [blocks @ .., place]: [u32; 4] =
                bytemuck::must_cast(retry.bits(0, Slot::Words, attempt));
            blocks.iter().find_map(|&block| self.number(block, place))
        };
        (1..)
            .filter_map(attempt)
            .find(|&number| number <= self.last)
            .expect("attempts never run out")
    }

    #[inline(never)]
    pub fn run(self, tile: &Tile, out: &mut [u64]) {
        let rejected = &mut Undecided::new();
        let (values, marks) = (&mut *out, &mut *rejected);
        vectorize!(tile.cpu(), |simd| tile.map(
            simd.wide(),
            values,
            #[inline(always)]
            |at, word, out| {
                let (value, reject) = self.attempt(word);
                value.store(out);
                self.blocks.mark(marks, at, reject);
            },
        ));
        if rejected.any() {
            vectorize!(tile.cpu(), |simd| retry(
                simd.columns(),
                tile,
                rejected,
                out,
                #[inline(always)]
                |[a, b, c, place], out| {
                    let [first, second] = self.blocks.first_accepted([a, b, c]).zip(place);
                    let (first, second) = (self.attempt(first.cast()), self.attempt(second.cast()));
                    let lanes = first.0.lanes().len();
                    first.0.store(out);
                    second.0.store(&mut out[lanes..]);
                    first.1.bitmask() | second.1.bitmask() << lanes
                },
            ));
        }
    }

    /// The values, and a mask of those to reject.
    #[inline(always)]
    fn attempt<S: Simd>(self, word: Vector<S, u64>) -> (Vector<S, u64>, Vector<S, u64>) {
        let Span { len, threshold, .. } = self.blocks;
        let product =
            if len == 0 { word << 32 } else { word * Vector::splat(word.simd, len).cast::<u64>() };
        let number = (product & !LOW) | (word >> 32);
        let reject = ((product & LOW) - u64::from(threshold)) | number.greater(self.last);
        ((number >> self.doublings as usize) + self.low, reject)
    }
}
