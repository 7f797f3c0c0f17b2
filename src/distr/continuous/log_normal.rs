use super::normal::{self, Normal};
use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Parametric, Params, Rules, Tile, pass};
use crate::math::Float;
use crate::variates::normals;

/// The log-normal distribution: the exponential of a normal value.
///
/// With z = (ln x - `mu`) / `sigma`, the density is exp(-z^2 / 2) / (x `sigma` sqrt(2π)), for
/// x > 0. A value beyond the type's range rounds to infinity or to 0.
///
/// ```
/// use lanerand::prelude::*;
///
/// let growth = LogNormal::new(-0.02, 0.2)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&growth).mean() - 1.0).abs() < 0.003);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LogNormal<T> {
    mu: T,
    sigma: T,
}

impl<T: Float> LogNormal<T> {
    /// From the mean and the standard deviation of the logarithm.
    ///
    /// # Errors
    ///
    /// They must be valid for [`Normal::new`].
    #[inline]
    pub fn new(mu: T, sigma: T) -> Result<Self, Error> {
        Self { mu, sigma }.checked()
    }
}

parametric!(LogNormal<T: Float> { mu: T, sigma: T });

impl<T: Float> Parametric for LogNormal<T> {
    type Parameters = (T, T);
    type Value = T;
    const LAYOUT: Layout = Normal::<T>::LAYOUT.slower(2);

    #[inline(always)]
    fn check(rules: &mut impl Rules, (mu, sigma): (T, T)) {
        normal::check(rules, ["mu", "sigma"], mu, sigma);
    }

    #[inline(always)]
    fn run<M: Mode>((mu, sigma): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        normals(tile, mu, sigma, out);
        pass!(M, tile, out, [], |_, logarithm| logarithm.exp());
    }
}
