use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Parametric, Params, Rules, Tile};
use crate::variates::counts::{Count, negative_binomial};
use core::marker::PhantomData;

/// The number of failures before some successes, exactly. It is also a Poisson count whose mean is a
/// gamma value, and so the usual law for counts that vary more than Poisson's do.
///
/// With n successes, the probability of k is Γ(n + k) / (Γ(n) k!) p^n (1 - p)^k, as in NumPy and R.
/// Values come by inversion if the mean is below 32 and p is at least 1/8, and else from that mixture.
///
/// ```
/// use lanerand::prelude::*;
///
/// let claims = NegativeBinomial::<u32>::new(2.5, 0.2)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((990_000..1_010_000).contains(&claims.iter().sum::<u32>()));
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NegativeBinomial<T> {
    successes: f64,
    p: f64,
    output: PhantomData<T>,
}

impl<T: Count> NegativeBinomial<T> {
    /// The mean is `successes * (1 - p) / p`. The successes need not be whole.
    ///
    /// # Errors
    ///
    /// `successes` must be from 0 to 1e300, and `p` above 0 and at most 1. So that no value can
    /// overflow, (1.5 `successes` + 100) (1 - `p`) / `p` may be [`Count::MAX_MEAN`] at most.
    #[inline]
    pub fn new(successes: f64, p: f64) -> Result<Self, Error> {
        Self { successes, p, output: PhantomData }.checked()
    }
}

parametric!(NegativeBinomial<T: Count> { successes: f64, p: f64 });

impl<T: Count> Parametric for NegativeBinomial<T> {
    type Parameters = (f64, f64);
    type Value = T;
    const LAYOUT: Layout = negative_binomial::LAYOUT;

    #[inline(always)]
    fn check(rules: &mut impl Rules, (successes, p): (f64, f64)) {
        let is_within = (0.0..=1e300).contains(&successes);
        rules.require(is_within, "successes", successes, "from 0 to 1e300");
        rules.probability("p", p);
        // A bound on the gamma variate, times its scale.
        let fits = (1.5 * successes + 100.0) * (1.0 - p) <= T::MAX_MEAN * p;
        rules.require(fits, "p", p, "large enough that no value overflows");
    }

    #[inline(always)]
    fn run<M: Mode>((successes, p): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        negative_binomial::run(successes, p, tile, out);
    }
}
