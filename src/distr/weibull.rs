use super::kernel::{Kernel, Layout, Tile, bits_of, buffered};
use super::positive;
use super::variates::ln_of_unit;
use crate::error::Error;
use crate::math::Float;
use crate::simd::{Simd, Vector};

/// The Weibull distribution: `scale` times an exponential value to the power 1 / `shape`.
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
        positive("shape", shape)?;
        positive("scale", scale)?;
        Ok(Self { shape, scale })
    }
}

impl<T: Float> Kernel for Weibull<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1).slower(8);

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, tile: &Tile, out: &mut [T]) {
        let half_power = Vector::splat(simd, self.shape).recip() * 0.5;
        let scale = Vector::splat(simd, self.scale);
        tile.map(
            simd,
            out,
            #[inline(always)]
            |site, word| {
                // In two factors, so that the power cannot overflow or underflow before it is scaled.
                let root =
                    ((-ln_of_unit::<S, T>(tile, site, word)).ln_of_normal() * half_power).exp();
                scale * root * root
            },
        );
    }
}

buffered!(Weibull<T: Float>, |this| bits_of(this.shape, this.scale));
