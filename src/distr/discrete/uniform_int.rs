use crate::engine::{Each, Sampler};
use crate::error::{Error, require};
use crate::kernel::{Draw, IntoParam, Kernel, Layout, Mode, One, Parametric, Params, Part, Reader};
use crate::kernel::{Rules, Tile, check, narrowed};
use crate::simd::Simd;
use crate::variates::integers::{Integer, Interval, Word};
use core::fmt::Debug;
use core::ops::{Bound, RangeBounds};

/// Integers in a range, each exactly as likely as any other.
///
/// By Lemire, "Fast random integer generation in an interval" (2019).
///
/// ```
/// use lanerand::prelude::*;
///
/// let die = UniformInt::new(1..=6_u8)?;
/// assert!(die.iter(&mut Engine::new(1)).take(100).all(|roll| (1..=6).contains(&roll)));
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UniformInt<T: Integer> {
    min: T,
    max: T,
    interval: IntervalOf<T>,
}

type IntervalOf<T> = <<T as crate::variates::integers::FromWord>::Word as Word>::Interval;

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
        Self::between(low.unwrap_or(T::MIN), high.unwrap_or(T::MAX))
    }

    /// From the least and the greatest value.
    ///
    /// # Errors
    ///
    /// `max` must be at least `min`.
    #[inline]
    pub fn between(min: T, max: T) -> Result<Self, Error> {
        check::<Self>((min, max))?;
        Ok(Self { min, max, interval: Interval::new(min.to_word(), len(min, max)) })
    }

    /// Like [`between`](Self::between), with bounds for each value.
    ///
    /// # Errors
    ///
    /// The slices must be equally long, and no `max` below its `min`.
    pub fn each<'a>(min: &'a [T], max: &'a [T]) -> Result<Each<'a, Self>, Error> {
        Self::mixed(min, max)
    }

    /// Like [`each`](Self::each), but either bound may be one number for all values.
    ///
    /// # Errors
    ///
    /// As for `each`.
    pub fn mixed<'a>(
        min: impl IntoParam<'a, T>,
        max: impl IntoParam<'a, T>,
    ) -> Result<Each<'a, Self>, Error> {
        Each::new(&["min", "max"], (min.into_param(), max.into_param()))
    }

    /// The least value.
    pub fn min(&self) -> T {
        self.min
    }

    /// The greatest value.
    pub fn max(&self) -> T {
        self.max
    }
}

/// The number of values, or 0 if every word is one.
#[inline(always)]
fn len<T: Integer>(min: T, max: T) -> T::Word {
    max.to_word().minus(min.to_word()).plus(T::Word::ONE)
}

impl<T: Integer> Parametric for UniformInt<T> {
    type Parameters = (T, T);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T::Word>(1).slower(2).rejecting();

    #[inline(always)]
    fn check(rules: &mut impl Rules, (min, max): (T, T)) {
        rules.require(min <= max, "max", max, "at least min");
    }

    #[inline(always)]
    fn run<M: Mode>((min, max): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        for (at, (out, word)) in out.iter_mut().zip(tile.words()).enumerate() {
            let (low, len) = (min.get(at).to_word(), len(min.get(at), max.get(at)));
            *out = T::from_word(IntervalOf::<T>::once(low, len, word, tile.retry.skip(at)));
        }
    }
}

impl<T: Integer> Kernel for UniformInt<T> {
    type Value = T;
    const LAYOUT: Layout = <Self as Parametric>::LAYOUT;

    #[inline(never)]
    fn fill_from(&self, reader: &mut Reader, _: Part, out: &mut [T]) {
        reader.for_each_tile(<Self as Kernel>::LAYOUT, out, |_, tile, out| {
            narrowed(tile.cpu(), out, T::from_word, |words| self.interval.run(tile, words));
        });
    }
}

impl<T: Integer> Draw for UniformInt<T> {
    #[inline(always)]
    fn one<S: Simd>(&self, tile: &Tile<One<S>>) -> T {
        T::from_word(self.interval.value(tile.word(0), tile.retry))
    }
}

impl<T: Integer> Sampler for UniformInt<T> {
    type Output = T;
}
