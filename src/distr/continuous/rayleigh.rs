use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Parametric, Params, Rules, Tile};
use crate::math::Float;
use crate::variates::{MAX_NORMAL, radii};

/// The Rayleigh distribution: the length of a vector of two normal values.
///
/// With y = x / `scale`, the density is y exp(-y^2 / 2) / `scale`, for x > 0. Values reach 9.4 scales.
///
/// ```
/// use lanerand::prelude::*;
///
/// let speeds = Rayleigh::new(2.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&speeds).mean() - 2.507).abs() < 0.02);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rayleigh<T> {
    scale: T,
}

impl<T: Float> Rayleigh<T> {
    /// From the mode, which is the standard deviation of each normal value.
    ///
    /// # Errors
    ///
    /// It must be neither negative nor so large that a value could overflow.
    #[inline]
    pub fn new(scale: T) -> Result<Self, Error> {
        Self { scale }.checked()
    }
}

parametric!(Rayleigh<T: Float> { scale: T });

impl<T: Float> Parametric for Rayleigh<T> {
    type Parameters = (T,);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1).slower(4).rejecting();

    #[inline(always)]
    fn check(rules: &mut impl Rules, (scale,): (T,)) {
        rules.not_negative("scale", scale);
        rules.no_overflow("scale", scale, MAX_NORMAL * scale.into());
    }

    #[inline(always)]
    fn run<M: Mode>((scale,): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        radii(tile, scale, out);
    }
}
