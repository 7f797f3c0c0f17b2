use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Parametric, Params, Rules, Slot, Tile, pass};
use crate::math::Float;
use crate::variates::open_unit;

/// The logistic distribution, by inversion.
///
/// With y = (x - `location`) / `scale`, the density is 1 / (4 `scale` cosh(y / 2)^2). Values reach
/// 45 scales.
///
/// ```
/// use lanerand::prelude::*;
///
/// let ratings = Logistic::new(1500.0, 100.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&ratings).mean() - 1500.0).abs() < 2.0);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Logistic<T> {
    location: T,
    scale: T,
}

impl<T: Float> Logistic<T> {
    /// From the mean and the scale. The standard deviation is π / sqrt(3) scales.
    ///
    /// # Errors
    ///
    /// Both must be finite, and `scale` neither negative nor so large that a value could overflow.
    #[inline]
    pub fn new(location: T, scale: T) -> Result<Self, Error> {
        Self { location, scale }.checked()
    }
}

parametric!(Logistic<T: Float> { location: T, scale: T });

impl<T: Float> Parametric for Logistic<T> {
    type Parameters = (T, T);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1).slower(6);

    #[inline(always)]
    fn check(rules: &mut impl Rules, (location, scale): (T, T)) {
        rules.finite("location", location);
        rules.not_negative("scale", scale);
        rules.no_overflow("scale", scale, location.into().abs() + 46.0 * scale.into());
    }

    #[inline(always)]
    fn run<M: Mode>((location, scale): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        // The odds against a tail of u / 2, which puts both tails where floats are dense.
        pass!(M, tile, out, [], |at, old| {
            let u = open_unit::<_, T>(tile.retries(at), Slot::Magnitude, tile.vector(old.simd, at));
            (u.constant(2.0) - u) / u
        });
        pass!(M, tile, out, [location, scale], |at, odds| {
            odds.ln_unchecked().negate_if_odd(tile.vector(odds.simd, at)) * scale + location
        });
    }
}
