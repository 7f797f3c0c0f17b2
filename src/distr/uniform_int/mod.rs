mod halves;
mod span;
mod spare;

use super::integer::{Integer, Word};
use super::kernel::{Direct, Kernel, Layout, Tile};
use super::retry::Retry;
use super::undecided::MAX_TILE;
use crate::error::{Error, require};
use crate::simd::narrowed;
use bytemuck::{cast, cast_slice_mut};
use core::fmt::Debug;
use core::ops::{Bound, RangeBounds};

use halves::Halves;
use span::Span;
pub use span::below;

/// Integers in a range, each exactly as likely as any other.
///
/// By Lemire, "Fast random integer generation in an interval" (2019).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UniformInt<T: Integer>(Method<T::Word>);

/// Words of 64 bits go by halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Method<W> {
    Whole(Span<W>),
    Halves(Halves),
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
        Ok(Self(match size_of::<T>() {
            8 => Method::Halves(Halves::new(cast(low), cast(len))),
            _ => Method::Whole(Span::new(low, len)),
        }))
    }
}

/// Up to this many values of 32 bits are made faster one by one than in a padded vector.
const FEW: usize = 24;

impl<T: Integer> Kernel for UniformInt<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T::Word>(1).slower(2).rejecting();

    fn run(&self, tile: &Tile, out: &mut [T]) {
        match self.0 {
            Method::Halves(halves) => halves.run(tile, cast_slice_mut(out)),
            Method::Whole(Span { low, len, threshold })
                if size_of::<T::Word>() == 4 && out.len() > FEW =>
            {
                let span = Span { low: cast(low), len: cast(len), threshold: cast(threshold) };
                let narrow = |word| T::from_word(cast(word));
                narrowed::<u32, T, MAX_TILE>(tile.cpu(), out, narrow, |words| {
                    span.run(tile, words)
                });
            }
            Method::Whole(_) => {
                for (index, (out, word)) in out.iter_mut().zip(tile.words()).enumerate() {
                    *out = self.value(word, || tile.retry.skip(index));
                }
            }
        }
    }
}

impl<T: Integer> Direct for UniformInt<T> {
    type Word = T::Word;

    #[inline]
    fn value(&self, word: T::Word, retry: impl FnOnce() -> Retry) -> T {
        match &self.0 {
            Method::Halves(halves) if size_of::<T>() == 8 => cast(halves.value(cast(word), retry)),
            Method::Whole(span) if size_of::<T>() != 8 => T::from_word(span.value(word, retry)),
            _ => unreachable!("the size decides the method"),
        }
    }
}
