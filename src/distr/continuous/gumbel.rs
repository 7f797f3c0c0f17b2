use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Param, Parametric, Params, Retry, Rules, Slot, Tile, pass};
use crate::math::Float;
use crate::variates::{Words, exponentials};

/// The Gumbel distribution of maxima: minus the logarithm of an exponential value.
///
/// With y = (x - `location`) / `scale`, the density is exp(-y - exp(-y)) / `scale`. Values reach 3.8
/// scales below the location, and 53 above.
///
/// ```
/// use lanerand::prelude::*;
///
/// let floods = Gumbel::new(10.0, 2.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&floods).mean() - 11.154).abs() < 0.03);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gumbel<T> {
    location: T,
    scale: T,
}

impl<T: Float> Gumbel<T> {
    /// From the mode and the scale.
    ///
    /// # Errors
    ///
    /// Both must be finite, and `scale` neither negative nor so large that a value could overflow.
    #[inline]
    pub fn new(location: T, scale: T) -> Result<Self, Error> {
        Self { location, scale }.checked()
    }
}

parametric!(Gumbel<T: Float> { location: T, scale: T });

impl<T: Float> Parametric for Gumbel<T> {
    type Parameters = (T, T);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1).slower(6).rejecting();

    #[inline(always)]
    fn check(rules: &mut impl Rules, (location, scale): (T, T)) {
        rules.finite("location", location);
        rules.not_negative("scale", scale);
        rules.no_overflow("scale", scale, location.into().abs() + 54.0 * scale.into());
    }

    #[inline(always)]
    fn run<M: Mode>((location, scale): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        exponentials(tile, Words::All, Param::Same(T::round_from(1.0)), out);
        pass!(M, tile, out, [location, scale], |at, e| {
            let e = e.replace_each(
                e.less(SMALL),
                #[inline(always)]
                |lane| T::round_from(small_exponential(tile.retry.skip(at + lane))),
            );
            location - e.ln_unchecked() * scale
        });
    }
}

/// Exponential variates below this make the upper tail, but lie too far apart to fill it out.
const SMALL: f64 = 1.0 / 4096.0;

/// A new exponential variate below [`SMALL`], by inversion of 64 retry bits.
#[cold]
fn small_exponential(retry: Retry) -> f64 {
    const CHANCE: f64 = 0.00024411082510278348; // 1 - exp(-SMALL)
    let p = (retry.bits(Slot::Words, 0) as u64 as f64 + 0.5) * (CHANCE / (1_u128 << 64) as f64);
    // -ln(1 - p)
    p * (1.0 + p * (1.0 / 2.0 + p * (1.0 / 3.0 + p * (1.0 / 4.0 + p * 0.2))))
}
