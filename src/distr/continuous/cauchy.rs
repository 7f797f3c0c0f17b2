use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Parametric, Params, Rules, Slot, Tile, pass};
use crate::math::Float;
use crate::variates::open_unit;

/// The Cauchy distribution, by inversion.
///
/// With y = (x - `location`) / `scale`, the density is 1 / (π `scale` (1 + y^2)). Values reach
/// 10^19 scales, and one beyond the type's range rounds to infinity.
///
/// ```
/// use lanerand::prelude::*;
///
/// let values = Cauchy::new(0.0_f64, 2.0)?.par_vec(&mut Engine::new(1), 100_000);
/// let within_quartiles = values.iter().filter(|x| x.abs() < 2.0).count();
/// assert!((49_000..51_000).contains(&within_quartiles));
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cauchy<T> {
    location: T,
    scale: T,
}

impl<T: Float> Cauchy<T> {
    /// From the median, and the distance from it to either quartile.
    ///
    /// # Errors
    ///
    /// Both must be finite, and `scale` not negative.
    #[inline]
    pub fn new(location: T, scale: T) -> Result<Self, Error> {
        Self { location, scale }.checked()
    }
}

parametric!(Cauchy<T: Float> { location: T, scale: T });

impl<T: Float> Parametric for Cauchy<T> {
    type Parameters = (T, T);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1).slower(3);

    #[inline(always)]
    fn check(rules: &mut impl Rules, (location, scale): (T, T)) {
        rules.finite("location", location);
        rules.not_negative("scale", scale);
    }

    #[inline(always)]
    fn run<M: Mode>((location, scale): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        // The cotangent of u right angles, which puts the pole where floats are dense. Past half a
        // right angle it is the tangent of the rest.
        pass!(M, tile, out, [location, scale], |at, _| {
            let word = tile.vector(scale.simd, at);
            let u = open_unit::<_, T>(tile.retries(at), Slot::Magnitude, word);
            let (rest, mirrored) = (u.constant(1.0) - u, u.greater(0.5));
            let [sin, cos] = u.min(rest).sin_cos_right_angles();
            let cotangent = cos.replace(mirrored, sin) / sin.replace(mirrored, cos);
            cotangent.negate_if_odd(word) * scale + location
        });
    }
}
