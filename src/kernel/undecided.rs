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
use crate::simd::{Mask, Scratch, Simd, Unsigned, ones};

/// The most values that are retried together.
const BATCH: usize = 512;
/// A vector has at least two lanes.
const MOST_VECTORS: usize = MAX_TILE / 2;

/// Where an [`Undecided`] keeps its list.
pub type Room = Scratch<[u32; 2], MOST_VECTORS>;

type Queue = [u16; BATCH + MOST_PICKED];

/// A list of the vectors of a tile that have such values.
///
/// A pass should make its own and return it, so that the count stays in a register meanwhile.
pub struct Undecided<'a> {
    /// A bit for each lane, and the index of the first.
    entries: &'a mut [[u32; 2]; MOST_VECTORS],
    count: usize,
    /// The number of values. Marks beyond it, from the idle lanes of a last vector, do not count.
    len: usize,
}

impl<'a> Undecided<'a> {
    #[inline(always)]
    pub fn new(room: &'a mut Room, len: usize) -> Self {
        let entries = room.take(MOST_VECTORS).try_into().expect("that is its length");
        Self { entries, count: 0, len }
    }

    /// Marks values from `at` on. Vectors must come in order.
    #[inline(always)]
    pub fn mark<S: Simd, W: Unsigned>(&mut self, at: usize, mask: Mask<S, W>) {
        let bits = mask.bitmask();
        self.entries[self.count % MOST_VECTORS] = [bits, at as u32];
        self.count += usize::from(bits != 0);
    }

    /// Whether any value is marked, once all have been seen.
    #[inline(always)]
    pub fn any(&mut self) -> bool {
        if let Some([bits, at]) = self.entries[..self.count].last_mut() {
            *bits &= u32::MAX >> (*at as usize + 32).saturating_sub(self.len);
            self.count -= usize::from(*bits == 0);
        }
        self.count > 0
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
        let mut queue = [0; _];
        while self.any() {
            let (mut queued, mut number) = (self.take(&mut queue), first_attempt);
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

    /// Moves marks to `queue` until it is nearly full, and returns their number.
    ///
    /// It takes a few from each entry in turn. Emptying each would mispredict a branch for it.
    #[inline(never)]
    fn take(&mut self, queue: &mut Queue) -> usize {
        const FEW: usize = 2;
        let (entries, mut count, mut queued) = (&mut *self.entries, self.count, 0);
        while count > 0 && queued + MOST_PICKED < BATCH {
            let first = count.saturating_sub((BATCH - 1 - queued) / FEW);
            let mut kept = first;
            for at in first..count.min(MOST_VECTORS) {
                let [mut bits, first] = entries[at];
                for _ in 0..FEW {
                    queue[queued % BATCH] = (first + (bits | 1 << 31).trailing_zeros()) as u16;
                    queued += usize::from(bits != 0);
                    bits &= bits.wrapping_sub(1);
                }
                entries[kept % MOST_VECTORS] = [bits, first];
                kept += usize::from(bits != 0);
            }
            count = kept;
        }
        // Idle lanes, too, must hold the index of a value.
        (queue[queued], self.count) = (0, count);
        queued
    }
}
