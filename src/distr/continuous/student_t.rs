use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, MAX_TILE, Mode, Parametric, Params, Rules, Tile, derived, pass};
use crate::math::Float;
use crate::simd::Scratch;
use crate::variates::{Words, exponentials, on_circle};

/// Student's t distribution, whose density is in proportion to (1 + x^2 / df)^(-(df + 1) / 2).
///
/// A value is one coordinate of a point at radius sqrt(df (u^(-2/df) - 1)), as in Bailey, "Polar
/// generation of random variates with the t-distribution" (1994). Nothing is rejected. Under a
/// small `df`, a value beyond the type's range rounds to infinity.
///
/// ```
/// use lanerand::prelude::*;
///
/// let returns = StudentT::new(10.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&returns).variance() - 1.25).abs() < 0.03);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StudentT<T> {
    df: T,
}

impl<T: Float> StudentT<T> {
    /// From the degrees of freedom, which need not be whole.
    ///
    /// # Errors
    ///
    /// They must be positive and finite.
    #[inline]
    pub fn new(df: T) -> Result<Self, Error> {
        Self { df }.checked()
    }
}

parametric!(StudentT<T: Float> { df: T });

impl<T: Float> Parametric for StudentT<T> {
    type Parameters = (T,);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(2).slower(4).rejecting();

    #[inline(always)]
    fn check(rules: &mut impl Rules, (df,): (T,)) {
        rules.positive("df", df);
    }

    #[inline(always)]
    fn run<M: Mode>((df,): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        // From here on the law is normal to the last bit, and smaller exponents would underflow.
        const MOST: f64 = 1e20;
        let mut room = Scratch::<T, MAX_TILE>::new();
        let inverse = derived!(M, tile, room, [df], df.min(MOST).recip());
        exponentials(tile, Words::Even, inverse, out);
        let root_df = derived!(M, tile, room, [df], df.min(MOST).sqrt());
        pass!(M, tile, out, [root_df], |at, exponent| {
            let excess = exponent.min(40.0).exp_m1();
            let radius = (excess * (excess + 2.0)).sqrt() * root_df;
            let [value, _] = on_circle(radius, tile.even_and_odd(radius.simd, at)[1]);
            let far = exponent.greater(40.0);
            if !far.any() {
                return value;
            }
            // The rest of the radius comes last, in factors that overflow only if the value does.
            let root = ((exponent - 40.0) * 0.5).exp();
            value.replace(far, value * root * root)
        });
    }
}
