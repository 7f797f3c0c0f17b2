use super::each::moderate;
use super::kernel::{Buffered, Direct, Kernel, Layout, Tile};
use super::retry::Retry;
use super::variates::{MAX_EXPONENTIAL, Words, Ziggurat, exponentials};
use super::{Each, Elementwise, no_overflow, not_negative, positive};
use crate::error::{Error, require};
use crate::math::Float;
use crate::simd::vectorize;

/// The exponential distribution. Values are above zero, and reach 44 means.
///
/// By a ziggurat in `f64`, and by inversion in `f32`.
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
        positive("rate", rate)?;
        let mean = T::round_from(1.0) / rate;
        let holds = (2.0 * T::MIN_POSITIVE..=T::MAX / MAX_EXPONENTIAL).contains(&mean.into());
        require(holds, "rate", rate, "such that no value overflows or is zero")?;
        Ok(Self { mean })
    }

    /// From the mean, which NumPy calls the scale. A mean of 0 gives 0.
    ///
    /// # Errors
    ///
    /// The mean must be neither negative nor so large that a value could overflow.
    #[inline]
    pub fn with_mean(mean: T) -> Result<Self, Error> {
        not_negative("mean", mean)?;
        no_overflow("mean", mean, MAX_EXPONENTIAL * mean.into())?;
        Ok(Self { mean })
    }

    /// A rate for each value.
    ///
    /// # Errors
    ///
    /// Each must be valid for [`new`](Self::new).
    pub fn each(rates: &[T]) -> Result<Each<'_, Self>, Error> {
        Each::new((rates, true), rates.iter().copied(), |rate| moderate(1e-18, rate), Self::new)
    }

    /// A mean for each value.
    ///
    /// # Errors
    ///
    /// Each must be valid for [`with_mean`](Self::with_mean).
    pub fn each_with_mean(means: &[T]) -> Result<Each<'_, Self>, Error> {
        Each::new(
            (means, false),
            means.iter().copied(),
            |mean| moderate(0.0, mean),
            Self::with_mean,
        )
    }
}

impl<T: Float> Kernel for Exponential<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1).slower(3).rejecting();

    fn run(&self, tile: &Tile, out: &mut [T]) {
        exponentials(tile, Words::All, self.mean, out);
    }
}

impl<T: Float> Elementwise for Exponential<T> {
    /// The parameters, and whether they are rates.
    type Slices<'a> = (&'a [T], bool);

    fn run_each((params, are_rates): (&[T], bool), tile: &Tile, out: &mut [T]) {
        let one = T::round_from(1.0);
        exponentials(tile, Words::All, one, out);
        vectorize!(tile.cpu(), |_simd| {
            for (value, &param) in out.iter_mut().zip(&params[tile.first..]) {
                *value = *value * if are_rates { one / param } else { param };
            }
        });
    }
}

/// In `f64`.
impl<T: Float> Direct for Exponential<T> {
    type Word = u64;

    #[inline]
    fn value(&self, word: u64, retry: impl FnOnce() -> Retry) -> T {
        self.finish(bytemuck::cast(Ziggurat::Exponential.variate(word, retry)))
    }
}

/// In `f32`.
impl<T: Float> Buffered for Exponential<T> {
    type Source = Self;

    fn source(&self) -> Self {
        Self { mean: T::round_from(1.0) }
    }

    #[inline]
    fn identity(&self) -> [u64; 2] {
        [0; 2]
    }

    #[inline]
    fn finish(&self, standard: T) -> T {
        standard * self.mean
    }
}
