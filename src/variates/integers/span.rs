//! A value as the high half of a word times the span. The few words that would bias it are
//! rejected, as in Lemire, "Fast random integer generation in an interval" (2019).

use super::{Interval, Word};
use crate::kernel::{MOST_PICKED, Retry, Slot, Tile, Undecided};
use crate::key::rows;
use crate::simd::{Mask, Scratch, Simd, Twice, Unsigned, Vector, vectorize};

/// Up to this many values of 32 bits are made faster one by one than in a padded vector.
const FEW: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span<W> {
    pub low: W,
    /// Zero if every word is a value.
    pub len: W,
    /// A product whose low half is below this is rejected.
    pub threshold: W,
}

impl<W: Word> Interval<W> for Span<W> {
    #[inline]
    fn new(low: W, len: W) -> Self {
        Self { low, len, threshold: len.excess() }
    }

    #[inline(always)]
    fn value(&self, word: W, retry: Retry) -> W {
        let offset =
            if self.len == W::ZERO { word } else { below(self.len, self.threshold, word, retry) };
        offset.plus(self.low)
    }

    /// The length bounds the threshold, and needs no division.
    #[inline(always)]
    fn once(low: W, len: W, word: W, retry: Retry) -> W {
        Self { low, len, threshold: len }.value(word, retry)
    }

    #[inline]
    fn run(self, tile: &Tile, out: &mut [W]) {
        if size_of::<W>() == 4 && out.len() > FEW {
            let [low, len, threshold] = [self.low, self.len, self.threshold].map(bytemuck::cast);
            return Span { low, len, threshold }.in_vectors(tile, bytemuck::cast_slice_mut(out));
        }
        for (index, (out, word)) in out.iter_mut().zip(tile.words()).enumerate() {
            *out = self.value(word, tile.retry.skip(index));
        }
    }
}

/// A number below `len`. Any `threshold` from 2^bits modulo `len` upward gives the same one.
#[inline(always)]
pub(crate) fn below<W: Word>(len: W, threshold: W, word: W, retry: Retry) -> W {
    #[cold]
    fn settle<W: Word>(len: W, word: W, retry: Retry) -> W {
        let retries = (1..).flat_map(|attempt| {
            let bits = retry.bits(Slot::Words, attempt);
            (0..16 / size_of::<W>()).map(move |i| bytemuck::must_cast_slice(&[bits])[i])
        });
        let threshold = len.excess();
        let mut products = core::iter::once(word).chain(retries).map(|word| word.times(len));
        products.find(|[_, low]| *low >= threshold).expect("attempts never run out")[0]
    }
    let [high, low] = word.times(len);
    if low < threshold { settle(len, word, retry) } else { high }
}

impl Span<u32> {
    #[inline(never)]
    fn in_vectors(self, tile: &Tile, out: &mut [u32]) {
        let mut room = Scratch::new();
        let rejected = &mut Undecided::new(&mut room, out.len());
        let (values, marks) = (&mut *out, &mut *rejected);
        vectorize!(tile.cpu(), |simd| tile.map(
            simd.wide(),
            values,
            #[inline(always)]
            |at, word, out| {
                let (value, reject) = self.attempt(word);
                value.store(out);
                // Where rejections are common, a branch on them would often be mispredicted.
                if self.threshold >> 23 != 0 || reject.any() {
                    marks.mark(at, reject);
                }
            },
        ));
        if rejected.any() {
            vectorize!(tile.cpu(), |simd| retry(
                Twice(simd),
                tile,
                rejected,
                out,
                #[inline(always)]
                |words, out| {
                    let (value, reject) = self.attempt(self.first_accepted(words));
                    value.store(out);
                    reject.bitmask()
                },
            ));
        }
    }

    /// The values, and a mask of those to reject.
    #[inline(always)]
    fn attempt<S: Simd>(self, word: Vector<S, u32>) -> (Vector<S, u32>, Mask<S, u32>) {
        let high = if self.len == 0 { word } else { word.mul_high(self.len) };
        let low = word * u64::from(self.len);
        (high + u64::from(self.low), low.less(u64::from(self.threshold)))
    }

    /// In each lane, the first word that is not rejected, or else the last.
    #[inline(always)]
    pub fn first_accepted<S: Simd, const N: usize>(
        self,
        words: [Vector<S, u32>; N],
    ) -> Vector<S, u32> {
        let mut word = words[N - 1];
        for &earlier in words[..N - 1].iter().rev() {
            word = earlier
                .replace((earlier * u64::from(self.len)).less(u64::from(self.threshold)), word);
        }
        word
    }
}

/// Replaces the rejected values. `attempt` turns four words in each lane into values, and returns a
/// mask of those to reject again.
///
/// Threefry is most of the work here, so it runs apart, on several vectors at a time.
#[inline(always)]
pub fn retry<S: Simd, W: Unsigned>(
    simd: S,
    tile: &Tile,
    rejected: &mut Undecided,
    out: &mut [W],
    attempt: impl Fn([Vector<S, u32>; 4], &mut [W]) -> u32,
) {
    let (mut blocks, mut values) = ([[0; MOST_PICKED]; 4], [W::zeroed(); MOST_PICKED]);
    rejected.settle(
        MOST_PICKED,
        1,
        #[inline(always)]
        |picked| {
            tile.retry.blocks(Slot::Words, picked, &mut blocks);
            let (lanes, mut again) = (Vector::<S, u32>::LANES, 0);
            for at in (0..picked.count.min(MOST_PICKED).div_ceil(lanes)).map(|i| i * lanes) {
                again |= u64::from(attempt(rows(simd, &blocks, at), &mut values[at..])) << at;
            }
            picked.scatter(&values, out);
            !again
        },
    );
}
