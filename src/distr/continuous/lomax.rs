use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{
    Layout, MAX_TILE, Mode, Param, Parametric, Params, Rules, Tile, derived, pass,
};
use crate::math::Float;
use crate::simd::Scratch;
use crate::variates::{Words, exponentials};

/// The Lomax distribution, which NumPy calls `pareto`: a [`Pareto`](super::Pareto) value less `scale`.
///
/// The density is `shape` (1 + x / `scale`)^(-`shape` - 1) / `scale`, for x > 0. Small values keep
/// their precision. Under a small shape, a value beyond the type's range rounds to infinity.
///
/// ```
/// use lanerand::prelude::*;
///
/// let excesses = Lomax::new(8.0, 5.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&excesses).mean() - 2.0).abs() < 0.03);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lomax<T> {
    scale: T,
    shape: T,
}

impl<T: Float> Lomax<T> {
    /// The scale comes first, as in [`Pareto`](super::Pareto).
    ///
    /// # Errors
    ///
    /// Both must be positive and finite.
    #[inline]
    pub fn new(scale: T, shape: T) -> Result<Self, Error> {
        Self { scale, shape }.checked()
    }
}

parametric!(Lomax<T: Float> { scale: T, shape: T });

impl<T: Float> Parametric for Lomax<T> {
    type Parameters = (T, T);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1).slower(6).rejecting();

    #[inline(always)]
    fn check(rules: &mut impl Rules, (scale, shape): (T, T)) {
        rules.positive("scale", scale);
        rules.positive("shape", shape);
    }

    #[inline(always)]
    fn run<M: Mode>((scale, shape): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        shifted(tile, Param::Same(T::zeroed()), scale, shape, out);
    }
}

/// Fills `out` with `least` + `scale` (exp(E / `shape`) - 1), for exponential variates E.
#[inline(always)]
pub(super) fn shifted<M: Mode, T: Float>(
    tile: &Tile<M>,
    least: Param<T>,
    scale: Param<T>,
    shape: Param<T>,
    out: &mut [T],
) {
    const FAR: f64 = 80.0;
    let mut room = Scratch::<T, MAX_TILE>::new();
    exponentials(tile, Words::All, derived!(M, tile, room, [shape], shape.recip()), out);
    pass!(M, tile, out, [least, scale], |_, exponent| {
        let value = exponent.min(FAR).exp_m1().mul_add(scale, least);
        if !exponent.greater(FAR).any() {
            return value;
        }
        // The rest of the power comes in factors that overflow only if the value does.
        let limit = if T::IS_SINGLE { 85.0 } else { 700.0 };
        let root = ((exponent - FAR) * 0.5).max(0.0).min(limit).exp_of_moderate();
        value * root * root
    });
}
