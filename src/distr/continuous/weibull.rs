use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::MAX_TILE;
use crate::kernel::{Layout, Mode, Param, Parametric, Params, Rules, Tile, derived, pass};
use crate::math::Float;
use crate::simd::Scratch;
use crate::variates::{Words, exponentials};

/// The Weibull distribution: `scale` times an exponential value to the power 1 / `shape`.
///
/// With k the shape and y = x / `scale`, the density is k y^(k-1) exp(-y^k) / `scale`, for x > 0.
/// Under a small shape, a value beyond the type's range rounds to infinity or to 0.
///
/// ```
/// use lanerand::prelude::*;
///
/// let lifetimes = Weibull::new(0.5, 10.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&lifetimes).mean() - 20.0).abs() < 0.5);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weibull<T> {
    shape: T,
    scale: T,
}

impl<T: Float> Weibull<T> {
    /// The shape comes first, as in [`Gamma`](super::Gamma).
    ///
    /// # Errors
    ///
    /// Both must be positive and finite.
    #[inline]
    pub fn new(shape: T, scale: T) -> Result<Self, Error> {
        Self { shape, scale }.checked()
    }
}

parametric!(Weibull<T: Float> { shape: T, scale: T });

impl<T: Float> Parametric for Weibull<T> {
    type Parameters = (T, T);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1).slower(8).rejecting();

    #[inline(always)]
    fn check(rules: &mut impl Rules, (shape, scale): (T, T)) {
        rules.positive("shape", shape);
        rules.positive("scale", scale);
    }

    #[inline(always)]
    fn run<M: Mode>((shape, scale): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        let mut room = Scratch::<T, MAX_TILE>::new();
        let half_power = derived!(M, tile, room, [shape], shape.constant(0.5) / shape);
        exponentials(tile, Words::All, Param::Same(T::round_from(1.0)), out);
        pass!(M, tile, out, [half_power], |_, e| e.ln_unchecked() * half_power);
        pass!(M, tile, out, [scale], |_, exponent| {
            // In two factors, so that the power cannot overflow or underflow before it is scaled.
            let root = exponent.exp();
            scale * root * root
        });
    }
}
