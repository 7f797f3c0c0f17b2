use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, MAX_TILE, Mode, Parametric, Params, Rules, Tile, derived, pass};
use crate::math::Float;
use crate::simd::{Scratch, Simd, Vector};
use crate::variates::midpoint;

/// The triangular distribution, by inversion of an [`OpenUnit`](super::OpenUnit) value.
///
/// The density rises in a line from 0 at `min` to 2 / (`max` - `min`) at `mode`, and falls in a line
/// to 0 at `max`. That width may be beyond the type's range. A value may round to either end.
///
/// ```
/// use lanerand::prelude::*;
///
/// let durations = Triangular::new(2.0, 9.0, 4.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&durations).mean() - 5.0).abs() < 0.02);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangular<T> {
    min: T,
    max: T,
    mode: T,
}

impl<T: Float> Triangular<T> {
    /// The mode comes last, as in `rand_distr`. It may be at either end.
    ///
    /// # Errors
    ///
    /// All must be finite, and `mode` from `min` to `max`.
    #[inline]
    pub fn new(min: T, max: T, mode: T) -> Result<Self, Error> {
        Self { min, max, mode }.checked()
    }
}

parametric!(Triangular<T: Float> { min: T, max: T, mode: T });

impl<T: Float> Parametric for Triangular<T> {
    type Parameters = (T, T, T);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1).slower(3);

    #[inline(always)]
    fn check(rules: &mut impl Rules, (min, max, mode): (T, T, T)) {
        rules.finite("min", min);
        rules.finite("max", max);
        rules.require(min <= max, "max", max, "at least min");
        rules.require((min <= mode) & (mode <= max), "mode", mode, "from min to max");
    }

    #[inline(always)]
    fn run<M: Mode>((min, max, mode): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        let mut room = Scratch::<T, MAX_TILE>::new();
        let rising = derived!(M, tile, room, [min, max, mode], {
            let factor = shrinkage(min, max);
            // With no width the quotient is NaN, which this makes 0.
            ((mode * factor - min * factor) / (max * factor - min * factor)).max(0.0)
        });
        pass!(M, tile, out, [min, max, rising], |at, _| {
            let (u, one) = (midpoint::<_, T>(tile.vector(min.simd, at)), min.constant(1.0));
            let (is_rising, factor) = (u.less(rising), shrinkage(min, max));
            let share = ((one - u) * (one - rising)).replace(is_rising, u * rising).sqrt();
            let (near, far) =
                (max.replace(is_rising, min) * factor, min.replace(is_rising, max) * factor);
            share.mul_add(far - near, near) * factor.mul_add(-2.0, 3.0)
        });
    }
}

/// 1, or 1/2 where the width would overflow. Its reciprocal is 3 less twice itself.
#[inline(always)]
fn shrinkage<S: Simd, T: Float>(min: Vector<S, T>, max: Vector<S, T>) -> Vector<S, T> {
    min.constant(1.0).replace((max - min).greater(T::MAX), 0.5)
}
