use super::kernel::{Kernel, Layout, Param, Tile, bits_of, buffered};
use super::{Normal, normal};
use crate::error::Error;
use crate::math::Float;
use crate::simd::Simd;

/// The exponential of a normal value.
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
        normal::check(["mu", "sigma"], mu, sigma)?;
        Ok(Self { mu, sigma })
    }
}

impl<T: Float> Kernel for LogNormal<T> {
    type Value = T;
    const LAYOUT: Layout = Normal::<T>::LAYOUT.slower(2);

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, tile: &Tile, out: &mut [T]) {
        let params = [Param::Same(self.mu), Param::Same(self.sigma)];
        normal::run(
            simd,
            params,
            tile,
            out,
            #[inline(always)]
            |x| x.exp(),
        );
    }
}

buffered!(LogNormal<T: Float>, |this| bits_of(this.mu, this.sigma));
