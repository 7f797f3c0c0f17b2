//! Keeping track of the values that a first, quick pass could not finish.

use super::retry::{MOST_PICKED, Picked};
use crate::simd::{Simd, Unsigned, Vector, ones};

/// The most values in a tile of a kernel that rejects.
pub const MAX_TILE: usize = 4096;
/// The most values that are retried together.
const BATCH: usize = 512;
const WORDS: usize = MAX_TILE / 64;

type Queue = [u16; BATCH + MOST_PICKED];

/// A mark for each such value of a tile.
pub struct Undecided {
    words: [u64; WORDS],
    /// The number of values. Marks beyond it, from the idle lanes of a last vector, do not count.
    len: usize,
}

impl Undecided {
    #[inline(always)]
    pub fn new(len: usize) -> Self {
        Self { words: [0; _], len }
    }

    /// Sets the marks from `at` on, which must be a multiple of the mask's number of lanes.
    #[inline(always)]
    pub fn mark<S: Simd, W: Unsigned>(&mut self, at: usize, mask: Vector<S, W>) {
        let (lanes, bits) = (Vector::<S, W>::LANES, mask.bitmask());
        if lanes < 8 {
            self.words[at / 64 % WORDS] |= u64::from(bits) << (at % 64);
        } else {
            // Whole bytes need not be read first.
            let bytes: &mut [u8] = bytemuck::must_cast_slice_mut(&mut self.words);
            bytes[at % MAX_TILE / lanes * (lanes / 8)..][..lanes / 8]
                .copy_from_slice(&bits.to_le_bytes()[..lanes / 8]);
        }
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        self.words[..self.len.div_ceil(64)].iter().fold(0, |all, bits| all | bits) != 0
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
        let (mut queue, mut marks) = ([0; _], self.marks());
        while marks.count > 0 {
            let (mut queued, mut number) = (marks.take(&mut queue), first_attempt);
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

    #[inline(never)]
    fn marks(&mut self) -> Marks<'_> {
        let len = self.len;
        if !len.is_multiple_of(64) {
            self.words[len / 64] &= (1 << (len % 64)) - 1;
        }
        let (words, mut firsts, mut count) = (&mut self.words, [0; WORDS], 0);
        for at in 0..len.div_ceil(64).min(WORDS) {
            let word = words[at];
            (words[count % WORDS], firsts[count % WORDS]) = (word, 64 * at as u16);
            count += usize::from(word != 0);
        }
        Marks { words, firsts, count }
    }
}

/// The words of an [`Undecided`] that still have marks, with the index at which each starts.
struct Marks<'a> {
    words: &'a mut [u64; WORDS],
    firsts: [u16; WORDS],
    count: usize,
}

impl Marks<'_> {
    /// Moves marks to `queue` until it is nearly full, and returns their number.
    ///
    /// It takes a few from each word in turn. Emptying each word would mispredict a branch for it.
    #[inline(never)]
    fn take(&mut self, queue: &mut Queue) -> usize {
        const FEW: usize = 3;
        let (words, firsts) = (&mut *self.words, &mut self.firsts);
        let (mut count, mut queued) = (self.count, 0);
        while count > 0 && queued + FEW * count < BATCH {
            let mut kept = 0;
            for at in 0..count.min(WORDS) {
                let (mut word, first) = (words[at], firsts[at]);
                for _ in 0..FEW {
                    queue[queued % BATCH] = first + (word | 1 << 63).trailing_zeros() as u16;
                    queued += usize::from(word != 0);
                    word &= word.wrapping_sub(1);
                }
                (words[kept % WORDS], firsts[kept % WORDS]) = (word, first);
                kept += usize::from(word != 0);
            }
            count = kept;
        }
        // Idle lanes, too, must hold the index of a value.
        (queue[queued], self.count) = (0, count);
        queued
    }
}
