use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Pair, Parametric, Params, Rules, Tile};
use crate::math::Float;
use crate::variates::gamma::gammas;

/// The gamma distribution, for every shape.
///
/// With y = x / `scale`, the density is y^(`shape` - 1) exp(-y) / (Γ(`shape`) `scale`), for x > 0.
/// Under a small shape, values round through the subnormals to 0.
///
/// By Marsaglia and Tsang, "A simple method for generating gamma variables" (2000).
///
/// ```
/// use lanerand::prelude::*;
///
/// let claims = Gamma::new(2.5, 2.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&claims).mean() - 5.0).abs() < 0.05);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gamma<T> {
    shape: T,
    scale: T,
}

impl<T: Float> Gamma<T> {
    /// The mean is `shape * scale`. If either is 0, every value is 0.
    ///
    /// # Errors
    ///
    /// Neither may be negative, or so large that a value could overflow.
    #[inline]
    pub fn new(shape: T, scale: T) -> Result<Self, Error> {
        Self { shape, scale }.checked()
    }
}

parametric!(Gamma<T: Float> { shape: T, scale: T });

impl<T: Float> Parametric for Gamma<T> {
    type Parameters = (T, T);
    type Value = T;
    const LAYOUT: Layout = Pair::Gamma.layout::<T>().slower(5).rejecting();

    #[inline(always)]
    fn check(rules: &mut impl Rules, (shape, scale): (T, T)) {
        rules.not_negative("shape", shape);
        rules.not_negative("scale", scale);
        // A bound on d (1 + z / sqrt(9 d))^3 for the largest normal z.
        let largest = 1.5 * shape.into() + 100.0;
        rules.no_overflow("shape", shape, largest);
        rules.no_overflow("scale", scale, largest * scale.into());
    }

    #[inline(always)]
    fn run<M: Mode>((shape, scale): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        gammas(tile, shape, scale, out);
    }
}
