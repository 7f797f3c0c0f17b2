use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{
    Layout, MAX_TILE, Mode, Pair, Parametric, Params, Rules, Slot, Tile, derived, pass,
};
use crate::math::Float;
use crate::simd::Scratch;
use crate::variates::{MAX_NORMAL, Words, open_unit, standard_normals};

/// The inverse Gaussian or Wald distribution: the time that a drifting Brownian path takes to a level.
///
/// The density is sqrt(`shape` / (2π x^3)) exp(-`shape` (x / `mean` - 1)^2 / (2 x)), for x > 0.
///
/// By Michael, Schucany and Haas, "Generating random variates using transformations with multiple
/// roots" (1976). The roots are `mean` / q and `mean` q, and q is found without a subtraction, so
/// nothing cancels however large `mean` / `shape` is.
///
/// ```
/// use lanerand::prelude::*;
///
/// let times = InverseGaussian::new(3.0, 20.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&times).mean() - 3.0).abs() < 0.02);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InverseGaussian<T> {
    mean: T,
    shape: T,
}

impl<T: Float> InverseGaussian<T> {
    /// The variance is `mean`^3 / `shape`.
    ///
    /// # Errors
    ///
    /// Both must be positive and finite, and not so far apart that a value could overflow.
    #[inline]
    pub fn new(mean: T, shape: T) -> Result<Self, Error> {
        Self { mean, shape }.checked()
    }
}

parametric!(InverseGaussian<T: Float> { mean: T, shape: T });

impl<T: Float> Parametric for InverseGaussian<T> {
    type Parameters = (T, T);
    type Value = T;
    const LAYOUT: Layout = Pair::Gamma.layout::<T>().slower(4).rejecting();

    #[inline(always)]
    fn check(rules: &mut impl Rules, (mean, shape): (T, T)) {
        rules.positive("mean", mean);
        rules.positive("shape", shape);
        let most_q = MAX_NORMAL * MAX_NORMAL * (mean.into() / shape.into()) + 2.0;
        rules.require(
            most_q <= T::MAX,
            "shape",
            shape,
            "large enough that mean / shape is in range",
        );
        // No coin is small enough to pick the larger root beyond 2^64.
        let most_q = if most_q < 2e19 { most_q } else { 2e19 };
        rules.no_overflow("mean", mean, mean.into() * most_q);
    }

    #[inline(always)]
    fn run<M: Mode>((mean, shape): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        let mut room = Scratch::<T, MAX_TILE>::new();
        let spread = derived!(M, tile, room, [mean, shape], (mean / shape).sqrt() * 0.5);
        standard_normals(tile, Words::Even, out);
        pass!(M, tile, out, [spread], |_, z| {
            let t = z.abs() * spread;
            (t + t).mul_add(t + t.mul_add(t, 1.0).sqrt(), 1.0)
        });
        pass!(M, tile, out, [mean], |at, q| {
            let u =
                open_unit::<_, T>(tile.retries(at), Slot::Coin, tile.even_and_odd(q.simd, at)[1]);
            (mean / q).replace(u.mul_add(q, u).less(1.0), mean * q)
        });
    }
}
