use crate::engine::{Each, Engine, Sampler};
use crate::error::Error;
use crate::kernel::{Draw, Kernel, Layout, Mode, One, Param, Parametric};
use crate::kernel::{Params, Part, Reader, Rules, Tile, check, pass};
use crate::math::Float;
use crate::simd::Simd;
use crate::variates::{MAX_EXPONENTIAL, Words, exponentials};

/// The exponential distribution, by a ziggurat in `f64`, and by inversion in `f32`.
///
/// The density is rate exp(-rate x), for x > 0. Values are above zero, and reach 44 means.
///
/// ```
/// use lanerand::prelude::*;
///
/// let waits = Exponential::new(4.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&waits).mean() - 0.25).abs() < 0.003);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exponential<T> {
    mean: T,
}

impl<T: Float> Exponential<T> {
    /// From the rate, which is one over the mean.
    ///
    /// # Errors
    ///
    /// The rate must be positive, and not so extreme that a value could overflow or be zero.
    #[inline]
    pub fn new(rate: T) -> Result<Self, Error> {
        check::<Self>((rate, true)).map(|()| Self { mean: T::round_from(1.0) / rate })
    }

    /// From the mean, which NumPy calls the scale. A mean of 0 gives 0.
    ///
    /// # Errors
    ///
    /// The mean must be neither negative nor so large that a value could overflow.
    #[inline]
    pub fn with_mean(mean: T) -> Result<Self, Error> {
        check::<Self>((mean, false)).map(|()| Self { mean })
    }

    /// A rate for each value.
    ///
    /// # Errors
    ///
    /// Each must be valid for [`new`](Self::new).
    pub fn each(rates: &[T]) -> Result<Each<'_, Self>, Error> {
        Each::new(&["rate"], (Param::Each(rates), Param::Same(true)))
    }

    /// A mean for each value.
    ///
    /// # Errors
    ///
    /// Each must be valid for [`with_mean`](Self::with_mean).
    pub fn each_with_mean(means: &[T]) -> Result<Each<'_, Self>, Error> {
        Each::new(&["mean"], (Param::Each(means), Param::Same(false)))
    }

    /// The mean.
    pub fn mean(&self) -> T {
        self.mean
    }

    /// One over the mean, which may differ in its last bit from the rate that was given.
    pub fn rate(&self) -> T {
        T::round_from(1.0) / self.mean
    }
}

impl<T: Float> Parametric for Exponential<T> {
    /// A number, and whether it is the rate or the mean.
    type Parameters = (T, bool);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1).slower(3).rejecting();

    #[inline(always)]
    fn check(rules: &mut impl Rules, (value, is_rate): (T, bool)) {
        if is_rate {
            let rate: f64 = value.into();
            let holds = (rate * T::MAX >= MAX_EXPONENTIAL) & (rate <= 0.5 / T::MIN_POSITIVE);
            rules.positive("rate", value);
            rules.require(holds, "rate", value, "such that no value overflows or is zero");
        } else {
            rules.not_negative("mean", value);
            rules.no_overflow("mean", value, MAX_EXPONENTIAL * value.into());
        }
    }

    #[inline(always)]
    fn run<M: Mode>((value, is_rate): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        if let (Param::Each(_), true) = (value, is_rate.get(0)) {
            exponentials(tile, Words::All, Param::Same(T::round_from(1.0)), out);
            return pass!(M, tile, out, [value], |_, standard| standard * value.recip());
        }
        let mean = match is_rate.get(0) {
            true => Param::Same(T::round_from(1.0) / value.get(0)),
            false => value,
        };
        exponentials(tile, Words::All, mean, out);
    }
}

impl<T: Float> Kernel for Exponential<T> {
    type Value = T;
    const LAYOUT: Layout = <Self as Parametric>::LAYOUT;

    #[inline]
    fn fill_from(&self, reader: &mut Reader, _: Part, out: &mut [T]) {
        Self::fill_with((Param::Same(self.mean), Param::Same(false)), reader, out);
    }
}

impl<T: Float> Draw for Exponential<T> {
    #[inline(always)]
    fn one<S: Simd>(&self, tile: &Tile<One<S>>) -> T {
        let mut out = [self.mean];
        exponentials(tile, Words::All, Param::Same(self.mean), &mut out);
        out[0]
    }
}

impl<T: Float> Sampler for Exponential<T> {
    type Output = T;

    #[inline]
    fn draw(&self, rng: &mut Engine) -> T {
        match T::IS_SINGLE {
            true => rng.draw_in_run(self, [self.mean.widened_bits()]),
            false => rng.draw_inline(self),
        }
    }
}
