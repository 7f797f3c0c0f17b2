use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Pair, Parametric, Params, Rules, Tile};
use crate::math::Float;
use crate::variates::{MAX_NORMAL, normals};

/// The normal distribution, by a ziggurat in `f64`, and by Box and Muller's transform in `f32`.
///
/// With z = (x - `mean`) / `sd`, the density is exp(-z^2 / 2) / (`sd` sqrt(2π)). Values reach
/// 9.4 deviations.
///
/// ```
/// use lanerand::prelude::*;
///
/// let heights = Normal::new(170.0, 8.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&heights).mean() - 170.0).abs() < 0.1);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Normal<T> {
    mean: T,
    sd: T,
}

impl<T: Float> Normal<T> {
    /// From the mean and the standard deviation.
    ///
    /// # Errors
    ///
    /// Both must be finite, and `sd` neither negative nor so large that a value could overflow.
    #[inline]
    pub fn new(mean: T, sd: T) -> Result<Self, Error> {
        Self { mean, sd }.checked()
    }
}

parametric!(Normal<T: Float> { mean: T, sd: T });

impl<T: Float> Parametric for Normal<T> {
    type Parameters = (T, T);
    type Value = T;
    const LAYOUT: Layout = Pair::Normal.layout::<T>().slower(3).rejecting();
    const INLINE: bool = !T::IS_SINGLE;

    #[inline(always)]
    fn check(rules: &mut impl Rules, (mean, sd): (T, T)) {
        check(rules, ["mean", "sd"], mean, sd);
    }

    #[inline(always)]
    fn run<M: Mode>((mean, sd): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        normals(tile, mean, sd, out);
    }
}

/// With the names that errors use.
#[inline(always)]
pub(super) fn check<T: Float>(rules: &mut impl Rules, names: [&'static str; 2], mean: T, sd: T) {
    rules.finite(names[0], mean);
    rules.not_negative(names[1], sd);
    rules.no_overflow(names[1], sd, mean.into().abs() + MAX_NORMAL * sd.into());
}
