use super::lomax::{self, Lomax};
use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Parametric, Params, Rules, Tile};
use crate::math::Float;

/// The Pareto distribution: `scale` times the exponential of an exponential value over `shape`.
///
/// The density is `shape` (x / `scale`)^(-`shape` - 1) / `scale`, from x = `scale` on. Under a small
/// shape, a value beyond the type's range rounds to infinity. NumPy's `pareto` is [`Lomax`].
///
/// ```
/// use lanerand::prelude::*;
///
/// let incomes = Pareto::new(8.0, 5.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&incomes).mean() - 10.0).abs() < 0.03);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pareto<T> {
    scale: T,
    shape: T,
}

impl<T: Float> Pareto<T> {
    /// From the least value, and the power by which the tail falls.
    ///
    /// # Errors
    ///
    /// Both must be positive and finite.
    #[inline]
    pub fn new(scale: T, shape: T) -> Result<Self, Error> {
        Self { scale, shape }.checked()
    }
}

parametric!(Pareto<T: Float> { scale: T, shape: T });

impl<T: Float> Parametric for Pareto<T> {
    type Parameters = (T, T);
    type Value = T;
    const LAYOUT: Layout = <Lomax<T> as Parametric>::LAYOUT;

    #[inline(always)]
    fn check(rules: &mut impl Rules, (scale, shape): (T, T)) {
        Lomax::check(rules, (scale, shape));
    }

    #[inline(always)]
    fn run<M: Mode>((scale, shape): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        lomax::shifted(tile, scale, scale, shape, out);
    }
}
