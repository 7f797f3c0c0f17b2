//! Ranges of 64-bit integers, in halves, since vectors multiply only 32 bits.
//!
//! ```text
//! double the span until it is above 2^47, and cut it into blocks of 2^32
//! loop:
//!     block = below(the number of blocks), from one half of a word    # may reject, as in 32 bits
//!     number = block * 2^32 + the other half
//!     if number < span: return low + (number >> doublings)
//! ```
//!
//! The last block may reach past the span, which rejects at most one more word in 2^15.
//!
//! Some spans near 2^64 would reject up to half of all words. For those a first attempt has 72
//! bits: a spare byte ends the place, so there are 256 times fewer blocks to pick from.

use super::span::{Span, retry};
use super::{Interval, spare};
use crate::kernel::{Retry, Slot, Tile, Undecided};
use crate::simd::{Mask, Scratch, Simd, Twice, Vector, vectorize};

const LOW: u64 = 0xFFFF_FFFF;

/// From here, at 5.5% of words, rejection costs more than spare bytes. This is part of the format.
const TOO_MANY: u32 = 7 << 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halves {
    low: u64,
    doublings: u32,
    /// The largest number of the doubled span.
    last: u64,
    blocks: Span<u32>,
    /// The blocks of a first attempt, if that has a spare byte.
    large_blocks: Option<Span<u32>>,
}

impl Interval<u64> for Halves {
    #[inline]
    fn new(low: u64, len: u64) -> Self {
        let doublings = len.wrapping_sub(1).leading_zeros().saturating_sub(16);
        let last = (len << doublings).wrapping_sub(1);
        let blocks_of = |bits: u32| Span::new(0, ((last >> bits) as u32).wrapping_add(1));
        let blocks = blocks_of(32);
        let large_blocks = (blocks.threshold > TOO_MANY).then(|| blocks_of(40));
        Self { low, doublings, last, blocks, large_blocks }
    }

    #[inline(always)]
    fn value(&self, word: u64, retry: Retry) -> u64 {
        let number = match number(self.blocks, word as u32, (word >> 32) as u32) {
            Some(number) if number <= self.last && self.large_blocks.is_none() => number,
            _ => self.settle(word, retry),
        };
        (number >> self.doublings).wrapping_add(self.low)
    }

    #[inline(never)]
    fn run(self, tile: &Tile, out: &mut [u64]) {
        let mut room = Scratch::new();
        let rejected = &mut Undecided::new(&mut room, out.len());
        match self.large_blocks {
            None => self.first_attempt(tile, out, rejected),
            Some(blocks) => self.first_attempt_with_spares(blocks, tile, out, rejected),
        }
        if rejected.any() {
            vectorize!(tile.cpu(), |simd| retry(
                Twice(simd),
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
}

impl Halves {
    /// A word's number, where that needs Threefry.
    #[cold]
    fn settle(&self, word: u64, retry: Retry) -> u64 {
        let top =
            self.large_blocks.and_then(|blocks| number(blocks, word as u32, (word >> 32) as u32));
        let first = top.map(|top| top << 8 | u64::from(spare::byte(retry)));
        // An attempt has three halves to try for the block, and one for the place.
        let attempt = |attempt| {
            let [blocks @ .., place]: [u32; 4] =
                bytemuck::must_cast(retry.bits(Slot::Words, attempt));
            blocks.iter().find_map(|&block| number(self.blocks, block, place))
        };
        first
            .into_iter()
            .chain((1..).filter_map(attempt))
            .find(|&number| number <= self.last)
            .expect("attempts never run out")
    }

    #[inline(always)]
    fn first_attempt(self, tile: &Tile, out: &mut [u64], rejected: &mut Undecided) {
        vectorize!(tile.cpu(), |simd| tile.map(
            simd.wide(),
            out,
            #[inline(always)]
            |at, word, out| {
                let (value, reject) = self.attempt(word);
                value.store(out);
                rejected.mark(at, reject);
            },
        ));
    }

    #[inline(never)]
    fn first_attempt_with_spares(
        self,
        blocks: Span<u32>,
        tile: &Tile,
        out: &mut [u64],
        rejected: &mut Undecided,
    ) {
        spare::with_bytes(tile.retry, out.len(), |bytes| {
            vectorize!(tile.cpu(), |simd| tile.map(
                simd.wide(),
                out,
                #[inline(always)]
                |at, word, out| {
                    let (top, reject) = numbers(blocks, word);
                    let number = top << 8 | Vector::load_narrow(word.simd, &bytes[at..], u64::from);
                    (number + self.low).store(out);
                    rejected.mark(at, reject | number.greater(self.last));
                },
            ));
        });
    }

    /// The values, and a mask of those to reject.
    #[inline(always)]
    fn attempt<S: Simd>(self, word: Vector<S, u64>) -> (Vector<S, u64>, Mask<S, u64>) {
        let (number, reject) = numbers(self.blocks, word);
        ((number >> self.doublings as usize) + self.low, reject | number.greater(self.last))
    }
}

/// A block and then a place, unless the half for the block is rejected.
#[inline(always)]
fn number(blocks: Span<u32>, block: u32, place: u32) -> Option<u64> {
    let product = u64::from(block) * (u64::from(blocks.len.wrapping_sub(1)) + 1);
    (product as u32 >= blocks.threshold).then_some(product & !LOW | u64::from(place))
}

/// The [`number`] for each word, and a mask of those to reject.
#[inline(always)]
fn numbers<S: Simd>(blocks: Span<u32>, word: Vector<S, u64>) -> (Vector<S, u64>, Mask<S, u64>) {
    let product = match blocks.len {
        0 => word << 32,
        len => word.widening_mul_by(len),
    };
    ((product & !LOW) | (word >> 32), ((product & LOW) - u64::from(blocks.threshold)).top_bit())
}
