use super::Normal;
use super::kernel::{Kernel, Layout, Tile, bits_of, buffered};
use crate::error::Error;
use crate::math::Float;

/// The exponential of a normal value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LogNormal<T>(Normal<T>);

impl<T: Float> LogNormal<T> {
    /// From the mean and the standard deviation of the logarithm.
    ///
    /// # Errors
    ///
    /// They must be valid for [`Normal::new`].
    #[inline]
    pub fn new(mu: T, sigma: T) -> Result<Self, Error> {
        Normal::named(["mu", "sigma"], mu, sigma).map(Self)
    }
}

impl<T: Float> Kernel for LogNormal<T> {
    type Value = T;
    const LAYOUT: Layout = Normal::<T>::LAYOUT.slower(2);

    fn run(&self, tile: &Tile, out: &mut [T]) {
        self.0.run(tile, out);
        T::exp_in_place(tile.cpu(), out);
    }
}

buffered!(LogNormal<T: Float>, |this| bits_of(this.0.mean, this.0.sd));
