use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Parametric, Params, Rules, Tile, pass};
use crate::math::Float;
use crate::variates::{MAX_EXPONENTIAL, Words, exponentials};

/// The Laplace distribution: an exponential value with a random sign.
///
/// The density is exp(-|x - `location`| / `scale`) / (2 `scale`). Values reach 44 scales.
///
/// ```
/// use lanerand::prelude::*;
///
/// let noisy = Laplace::new(3.0, 1.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&noisy).mean() - 3.0).abs() < 0.02);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Laplace<T> {
    location: T,
    scale: T,
}

impl<T: Float> Laplace<T> {
    /// From the mean, and the mean distance from it.
    ///
    /// # Errors
    ///
    /// Both must be finite, and `scale` neither negative nor so large that a value could overflow.
    #[inline]
    pub fn new(location: T, scale: T) -> Result<Self, Error> {
        Self { location, scale }.checked()
    }
}

parametric!(Laplace<T: Float> { location: T, scale: T });

impl<T: Float> Parametric for Laplace<T> {
    type Parameters = (T, T);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1).slower(3).rejecting();
    const INLINE: bool = !T::IS_SINGLE;

    #[inline(always)]
    fn check(rules: &mut impl Rules, (location, scale): (T, T)) {
        rules.finite("location", location);
        rules.not_negative("scale", scale);
        rules.no_overflow("scale", scale, location.into().abs() + MAX_EXPONENTIAL * scale.into());
    }

    #[inline(always)]
    fn run<M: Mode>((location, scale): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        exponentials(tile, Words::All, scale, out);
        pass!(M, tile, out, [location], |at, distance| {
            location - distance.negate_if_odd(tile.vector(location.simd, at))
        });
    }
}
