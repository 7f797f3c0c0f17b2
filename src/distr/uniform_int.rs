use super::integer::{Integer, Word};
use super::kernel::{Direct, Kernel, Layout, Tile};
use super::retry::{Retry, Slot, Undecided};
use crate::error::{Error, require};
use crate::simd::{Simd, Unsigned, Vector, narrowed, vectorize};
use bytemuck::cast;
use core::fmt::Debug;
use core::ops::{Bound, RangeBounds};

/// Integers in a range, each exactly as likely as any other.
///
/// A value is the high half of a word times the span. The few words that would bias it are
/// rejected, as in Lemire, "Fast random integer generation in an interval" (2019).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UniformInt<T: Integer>(Span<T::Word>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Span<W> {
    low: W,
    /// Zero if every word is a value.
    len: W,
    /// A product whose low half is below this is rejected.
    threshold: W,
}

impl<T: Integer> UniformInt<T> {
    /// Takes any kind of range: `1..=6`, `0..10`, `5..` or `..`.
    ///
    /// # Errors
    ///
    /// The range must not be empty.
    #[inline]
    pub fn new(range: impl RangeBounds<T> + Debug) -> Result<Self, Error> {
        let inward = |bound: Bound<&T>, open: T, far: T, step: T::Word| match bound {
            Bound::Included(&value) => Some(value),
            Bound::Excluded(&value) => {
                (value != far).then(|| T::from_word(value.to_word().plus(step)))
            }
            Bound::Unbounded => Some(open),
        };
        let (zero, one) = (T::Word::ZERO, T::Word::ONE);
        let low = inward(range.start_bound(), T::MIN, T::MAX, one);
        let high = inward(range.end_bound(), T::MAX, T::MIN, zero.minus(one));
        require(low.is_some() && low <= high, "range", range, "neither empty nor reversed")?;
        let [low, high] = [low, high].map(|bound| bound.map_or(zero, T::to_word));
        let len = high.minus(low).plus(one);
        Ok(Self(Span { low, len, threshold: len.excess() }))
    }
}

impl<W: Word + Unsigned> Span<W> {
    #[inline(never)]
    fn run(&self, tile: &Tile, out: &mut [W]) {
        let mut rejected = Undecided::new();
        let (values, marks) = (&mut *out, &mut rejected);
        vectorize!(tile.cpu(), |simd| self.first_attempt(simd.wide(), tile, values, marks));
        if rejected.any() {
            let rejected = &rejected;
            vectorize!(tile.cpu(), |simd| self.retry(simd.wide(), tile, out, rejected));
        }
    }

    #[inline(always)]
    fn first_attempt<S: Simd>(self, simd: S, tile: &Tile, out: &mut [W], rejected: &mut Undecided) {
        // Where rejections are common, a branch on them would often be mispredicted.
        let common = self.threshold.into() >> (W::BITS - 9) != 0;
        tile.map(
            simd,
            out,
            #[inline(always)]
            |at, word, out| {
                let (value, reject) = self.attempt(word);
                value.store(out);
                if common || reject.any() {
                    rejected.mark(at, reject.bitmask());
                }
            },
        );
    }

    /// Each attempt has 128 bits, and so several words to try.
    #[inline(always)]
    fn retry<S: Simd>(self, simd: S, tile: &Tile, out: &mut [W], rejected: &Undecided) {
        let candidates = 16 / size_of::<W>();
        rejected.settle(
            out.len(),
            Vector::<S, W>::LANES,
            1,
            #[inline(always)]
            |picked| {
                let words = tile.retry.words::<S, W>(simd, picked, candidates);
                let (mut value, mut reject) = self.attempt(words[0]);
                for &word in &words[1..candidates] {
                    let (next, reject_next) = self.attempt(word);
                    (value, reject) = (value.replace(reject, next), reject & reject_next);
                }
                picked.scatter(value.lanes(), out);
                !reject.bitmask()
            },
        );
    }

    /// The values, and a mask of those to reject.
    #[inline(always)]
    fn attempt<S: Simd>(self, word: Vector<S, W>) -> (Vector<S, W>, Vector<S, W>) {
        let [high, low] = if self.len == W::ZERO { [word; 2] } else { word.widening_mul(self.len) };
        (high + self.low.into(), low.less(self.threshold.into()))
    }
}

/// Twice the usual size, so that more rejected values are retried together.
const TILE_BYTES: usize = 8192;

impl<T: Integer> Kernel for UniformInt<T> {
    type Value = T;
    const LAYOUT: Layout =
        Layout { tile: TILE_BYTES / size_of::<T::Word>(), ..Layout::of::<T::Word>(1).slower(2) };

    fn run(&self, tile: &Tile, out: &mut [T]) {
        match size_of::<T::Word>() {
            4 => self.run_in::<u32>(tile, out),
            8 => self.run_in::<u64>(tile, out),
            _ => {
                for (index, (out, word)) in out.iter_mut().zip(tile.words()).enumerate() {
                    *out = self.value(word, || tile.retry.skip(index));
                }
            }
        }
    }
}

impl<T: Integer> UniformInt<T> {
    /// `W` is `T::Word`, which is known here to be a type of lane.
    #[inline(always)]
    fn run_in<W: Word + Unsigned>(&self, tile: &Tile, out: &mut [T]) {
        let Span { low, len, threshold } = self.0;
        let span: Span<W> = Span { low: cast(low), len: cast(len), threshold: cast(threshold) };
        narrowed::<W, T, { TILE_BYTES / 4 }>(
            tile.cpu(),
            out,
            |word| T::from_word(cast(word)),
            |words| span.run(tile, words),
        );
    }
}

impl<T: Integer> Direct for UniformInt<T> {
    type Word = T::Word;

    #[inline]
    fn value(&self, word: T::Word, retry: impl FnOnce() -> Retry) -> T {
        let Span { low, len, threshold } = self.0;
        let offset = if len == T::Word::ZERO { word } else { below(len, threshold, word, retry) };
        T::from_word(offset.plus(low))
    }
}

/// A number below `len`. Any `threshold` from 2^bits modulo `len` upward gives the same one.
#[inline(always)]
pub fn below<W: Word>(len: W, threshold: W, word: W, retry: impl FnOnce() -> Retry) -> W {
    #[cold]
    fn settle<W: Word>(len: W, word: W, retry: &Retry) -> W {
        let retries = (1..).flat_map(|attempt| {
            let bits = retry.bits(0, Slot::Words, attempt);
            (0..16 / size_of::<W>()).map(move |i| bytemuck::must_cast_slice(&[bits])[i])
        });
        let threshold = len.excess();
        let mut products = core::iter::once(word).chain(retries).map(|word| word.times(len));
        products.find(|[_, low]| *low >= threshold).expect("attempts never run out")[0]
    }
    let [high, low] = word.times(len);
    if low < threshold { settle(len, word, &retry()) } else { high }
}
