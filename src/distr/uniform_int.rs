use super::kernel::{Direct, Kernel, Layout, Tile};
use super::retry::{Retry, Slot, Undecided};
use crate::error::{Error, require};
use crate::simd::{Simd, Unsigned, Vector, vectorize};
use bytemuck::Pod;
use core::fmt::Debug;
use core::ops::{Bound, RangeBounds};

/// Integers in a range, each exactly as likely as any other.
///
/// A value is the high half of a word times the span. The few words that would bias it are
/// rejected, as in Lemire, "Fast random integer generation in an interval" (2019).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UniformInt<T: Integer> {
    low: T::Word,
    /// Zero if every word is a value.
    span: T::Word,
    /// A product whose low half is below this is rejected.
    threshold: T::Word,
}

/// An integer type of fixed width, from `u8` and `i8` to `u128` and `i128`.
///
/// `usize` is not one, since its values would depend on the platform.
pub trait Integer: sealed::Integer {}

mod sealed {
    use super::*;

    pub trait Integer: Pod + Ord + Debug + Send + Sync {
        /// What one value reads: at least 32 bits.
        type Word: Word;
        const MIN: Self;
        const MAX: Self;

        fn to_word(self) -> Self::Word;
        fn from_word(word: Self::Word) -> Self;
    }

    pub trait Word: Pod + Ord + Debug + Send + Sync {
        const ONE: Self;

        fn plus(self, other: Self) -> Self;
        fn minus(self, other: Self) -> Self;
        /// 2^bits modulo `self`.
        fn excess(self) -> Self;
        /// The high and the low half of the full product.
        fn times(self, other: Self) -> [Self; 2];
        fn run<T: super::Integer<Word = Self>>(range: UniformInt<T>, tile: &Tile, out: &mut [T]);
    }
}
use sealed::Word;

macro_rules! integers {
    ($($word:ty: $($type:ty),* => $run:ident;)*) => {$(
        impl Word for $word {
            const ONE: Self = 1;

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn excess(self) -> Self {
                self.wrapping_neg().checked_rem(self).unwrap_or(0)
            }

            #[inline(always)]
            fn times(self, other: Self) -> [Self; 2] {
                let (low, high) = self.carrying_mul(other, 0);
                [high, low]
            }

            fn run<T: Integer<Word = Self>>(
                range: UniformInt<T>,
                tile: &Tile,
                out: &mut [T],
            ) {
                range.$run(tile, out);
            }
        }

        $(impl Integer for $type {}

        impl sealed::Integer for $type {
            type Word = $word;
            const MIN: Self = Self::MIN;
            const MAX: Self = Self::MAX;

            #[inline(always)]
            fn to_word(self) -> $word {
                self as $word
            }

            #[inline(always)]
            fn from_word(word: $word) -> Self {
                word as Self
            }
        })*
    )*};
}

integers! {
    u32: u8, i8, u16, i16, u32, i32 => run_vectors;
    u64: u64, i64 => run_vectors;
    u128: u128, i128 => run_scalars;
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
        let (one, zero) = (T::Word::ONE, T::zeroed().to_word());
        let low = inward(range.start_bound(), T::MIN, T::MAX, one);
        let high = inward(range.end_bound(), T::MAX, T::MIN, zero.minus(one));
        require(low.is_some() && low <= high, "range", range, "neither empty nor reversed")?;
        let [low, high] = [low, high].map(|bound| bound.map_or(zero, T::to_word));
        let span = high.minus(low).plus(one);
        Ok(Self { low, span, threshold: span.excess() })
    }

    fn run_scalars(self, tile: &Tile, out: &mut [T]) {
        for (index, out) in out.iter_mut().enumerate() {
            *out = self.value(tile.word(index), || tile.retry.skip(index));
        }
    }

    fn run_vectors(self, tile: &Tile, out: &mut [T])
    where
        T::Word: Unsigned,
    {
        let mut rejected = Undecided::new();
        let marks = &mut rejected;
        let values = &mut *out;
        vectorize!(tile.cpu(), |simd| self.first_attempt(simd.wide(), tile, values, marks));
        if rejected.any() {
            vectorize!(tile.cpu(), |simd| self.retry(simd.wide(), tile, out, &rejected));
        }
    }

    #[inline(always)]
    fn first_attempt<S: Simd>(self, simd: S, tile: &Tile, out: &mut [T], rejected: &mut Undecided)
    where
        T::Word: Unsigned,
    {
        tile.map(
            simd,
            out,
            #[inline(always)]
            |at, word, out| {
                let (value, reject) = self.attempt(word);
                value.store_as(out, T::from_word);
                if reject.any() {
                    rejected.mark(at, reject.bitmask());
                }
            },
        );
    }

    #[inline(always)]
    fn retry<S: Simd>(self, simd: S, tile: &Tile, out: &mut [T], rejected: &Undecided)
    where
        T::Word: Unsigned,
    {
        let (lanes, candidates) = (Vector::<S, T::Word>::LANES, 16 / size_of::<T::Word>());
        rejected.settle(
            out.len(),
            lanes,
            1,
            #[inline(always)]
            |picked| {
                let words = tile.retry.words::<S, T::Word>(simd, picked, candidates);
                let (mut value, mut reject) = self.attempt(words[0]);
                for &word in &words[1..candidates] {
                    let (next, reject_next) = self.attempt(word);
                    (value, reject) = (value.replace(reject, next), reject & reject_next);
                }
                picked.scatter(value.lanes(), out, T::from_word);
                !reject.bitmask()
            },
        );
    }

    /// The values, and a mask of those to reject.
    #[inline(always)]
    fn attempt<S: Simd>(self, word: Vector<S, T::Word>) -> (Vector<S, T::Word>, Vector<S, T::Word>)
    where
        T::Word: Unsigned,
    {
        let [high, low] =
            if self.span.into() == 0 { [word; 2] } else { word.widening_mul(self.span) };
        (high + self.low.into(), low.less(self.threshold.into()))
    }
}

impl<T: Integer> Kernel for UniformInt<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T::Word>(1).slower(2);

    fn run(&self, tile: &Tile, out: &mut [T]) {
        T::Word::run(*self, tile, out);
    }
}

impl<T: Integer> Direct for UniformInt<T> {
    type Word = T::Word;

    #[inline]
    fn value(&self, word: T::Word, retry: impl FnOnce() -> Retry) -> T {
        let whole = self.span == T::zeroed().to_word();
        let offset = if whole { word } else { below(self.span, self.threshold, word, retry) };
        T::from_word(offset.plus(self.low))
    }
}

/// A number below `span`. Any `threshold` from 2^bits modulo `span` upward gives the same one.
#[inline(always)]
pub fn below<W: Word>(span: W, threshold: W, word: W, retry: impl FnOnce() -> Retry) -> W {
    #[cold]
    fn settle<W: Word>(span: W, word: W, retry: &Retry) -> W {
        let retries = (1..).flat_map(|attempt| {
            let bits = retry.bits(0, Slot::Words, attempt);
            (0..16 / size_of::<W>()).map(move |i| bytemuck::must_cast_slice(&[bits])[i])
        });
        let threshold = span.excess();
        let mut products = core::iter::once(word).chain(retries).map(|word| word.times(span));
        products.find(|[_, low]| *low >= threshold).expect("attempts never run out")[0]
    }
    let [high, low] = word.times(span);
    if low < threshold { settle(span, word, &retry()) } else { high }
}
