//! Keeping track of the values that a first, quick pass could not finish.
//!
//! Plainly, rejection is a loop for each value:
//!
//! ```text
//! for each value:
//!     for attempt in 0..:
//!         if accepted(value, attempt): break
//! ```
//!
//! In a vector, every lane would then wait for the unluckiest. So the loops change places:
//!
//! ```text
//! marked = the values that attempt 0 leaves undecided     # one pass, without a branch
//! for attempt in 0 or 1..:
//!     marked = those of marked that are rejected again    # gathered into full vectors
//! ```
//!
//! Each attempt's words depend only on the value's position, so the order changes no value.

use super::{MAX_TILE, MOST_PICKED, Picked};
use crate::simd::{Mask, Scratch, Simd, Unsigned, Vector, ones};

/// The most values that are retried together.
const BATCH: usize = 512;
const WORDS: usize = MAX_TILE / 64;

/// Where an [`Undecided`] keeps its marks.
pub type Room = Scratch<u64, WORDS>;

type Queue = [u16; BATCH + MOST_PICKED];

/// A bit for each value of a tile.
///
/// A list would be shorter, but where to write each entry would depend on the vector before. The
/// next vector's loads can be made to wait for that, which costs a ziggurat a fifth of its speed.
pub struct Undecided<'a> {
    words: &'a mut [u64; WORDS],
    /// The number of values. Marks beyond it, from the idle lanes of a last vector, do not count.
    len: usize,
}

impl<'a> Undecided<'a> {
    #[inline(always)]
    pub fn new(room: &'a mut Room, len: usize) -> Self {
        let words: &mut [_; _] = room.take(WORDS).try_into().expect("that is its length");
        *words = [0; _];
        Self { words, len }
    }

    /// Marks values from `at` on, which must be a multiple of the number of lanes.
    #[inline(always)]
    pub fn mark<S: Simd, W: Unsigned>(&mut self, at: usize, mask: Mask<S, W>) {
        let (lanes, bits) = (Vector::<S, W>::LANES, mask.bitmask());
        if lanes < 8 {
            self.words[at / 64 % WORDS] |= u64::from(bits) << (at % 64);
        } else {
            // Whole bytes need not be read first.
            let bytes: &mut [u8] = bytemuck::must_cast_slice_mut(self.words);
            bytes[at % MAX_TILE / lanes * (lanes / 8)..][..lanes / 8]
                .copy_from_slice(&bits.to_le_bytes()[..lanes / 8]);
        }
    }

    /// Whether any value is marked, once all have been seen.
    #[inline(always)]
    pub fn any(&mut self) -> bool {
        self.marked().iter().fold(0, |all, bits| all | bits) != 0
    }

    /// The words that hold the values' marks.
    #[inline(always)]
    fn marked(&mut self) -> &[u64] {
        let words = &mut self.words[..self.len.div_ceil(64)];
        if let Some(last) = words.last_mut() {
            *last &= u64::MAX >> (self.len.wrapping_neg() % 64);
        }
        words
    }

    /// Gives the marked values to `attempt`, `lanes` at a time, until it has accepted
    /// them all. It returns a mask of the lanes that it accepts.
    #[inline(always)]
    pub fn settle(
        &mut self,
        lanes: usize,
        first_attempt: u32,
        mut attempt: impl FnMut(Picked) -> u64,
    ) {
        let mut occupied = 0;
        for (at, &bits) in self.marked().iter().enumerate() {
            occupied |= u64::from(bits != 0) << at;
        }
        if occupied == 0 {
            return;
        }
        let mut queue = [0; _];
        while occupied != 0 {
            let (mut queued, mut number) = (self.take(&mut occupied, &mut queue), first_attempt);
            while queued > 0 {
                let (mut at, mut kept) = (0, 0);
                while at < queued {
                    let indices = queue[at..].first_chunk().expect("the queue has slack");
                    let count = lanes.min(queued - at);
                    let accepted = attempt(Picked { indices, count, attempt: number });
                    for lane in ones(!accepted & u64::MAX >> (64 - count)) {
                        queue[kept] = queue[at + lane];
                        kept += 1;
                    }
                    at += lanes;
                }
                (queued, number) = (kept, number + 1);
            }
        }
    }

    /// Moves marks to `queue` until it is nearly full, and returns their number. `occupied` has a
    /// bit for each word that has any.
    ///
    /// It takes one from each word in turn. Emptying each would mispredict a branch for it.
    #[inline(never)]
    fn take(&mut self, occupied: &mut u64, queue: &mut Queue) -> usize {
        let mut queued = 0;
        while *occupied != 0 && queued + WORDS < BATCH {
            let mut still = 0;
            for at in ones(*occupied) {
                let bits = &mut self.words[at];
                queue[queued % BATCH] = (64 * at) as u16 + bits.trailing_zeros() as u16;
                *bits &= bits.wrapping_sub(1);
                (queued, still) = (queued + 1, still | u64::from(*bits != 0) << at);
            }
            *occupied = still;
        }
        // Idle lanes, too, must hold the index of a value.
        queue[queued] = 0;
        queued
    }
}
