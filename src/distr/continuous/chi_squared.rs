use super::Gamma;
use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, MAX_TILE, Mode, Param, Parametric, Params, Rules, Tile, derived};
use crate::math::Float;
use crate::simd::Scratch;
use crate::variates::gamma::gammas;

/// The chi-squared distribution: the same values as [`Gamma`] with shape df / 2 and scale 2.
///
/// The density is in proportion to x^(df / 2 - 1) exp(-x / 2), for x > 0.
///
/// ```
/// use lanerand::prelude::*;
///
/// let statistics = ChiSquared::new(7.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&statistics).mean() - 7.0).abs() < 0.05);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChiSquared<T> {
    df: T,
}

impl<T: Float> ChiSquared<T> {
    /// From the degrees of freedom, which need not be whole.
    ///
    /// # Errors
    ///
    /// They must be positive, and not so many that a value could overflow.
    #[inline]
    pub fn new(df: T) -> Result<Self, Error> {
        Self { df }.checked()
    }
}

parametric!(ChiSquared<T: Float> { df: T });

impl<T: Float> Parametric for ChiSquared<T> {
    type Parameters = (T,);
    type Value = T;
    const LAYOUT: Layout = Gamma::<T>::LAYOUT;

    #[inline(always)]
    fn check(rules: &mut impl Rules, (df,): (T,)) {
        rules.positive("df", df);
        rules.no_overflow("df", df, 2.0 * df.into());
    }

    #[inline(always)]
    fn run<M: Mode>((df,): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        let mut room = Scratch::<T, MAX_TILE>::new();
        let shape = derived!(M, tile, room, [df], df * 0.5);
        gammas(tile, shape, Param::Same(T::round_from(2.0)), out);
    }
}
