use super::kernel::{Kernel, Layout, Tile, bits_of, buffered};
use super::variates::{MAX_EXPONENTIAL, ln_of_unit};
use super::{finite, no_overflow, not_negative};
use crate::error::Error;
use crate::math::Float;
use crate::simd::{Simd, Vector};

/// The Laplace distribution: an exponential value with a random sign.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Laplace<T> {
    location: T,
    scale: T,
}

impl<T: Float> Laplace<T> {
    /// From the mean, and the mean distance from it.
    ///
    /// # Errors
    ///
    /// Both must be finite, and `scale` neither negative nor so large that a value could overflow.
    #[inline]
    pub fn new(location: T, scale: T) -> Result<Self, Error> {
        finite("location", location)?;
        not_negative("scale", scale)?;
        no_overflow("scale", scale, location.into().abs() + MAX_EXPONENTIAL * scale.into())?;
        Ok(Self { location, scale })
    }
}

impl<T: Float> Kernel for Laplace<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1).slower(3);

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, tile: &Tile, out: &mut [T]) {
        let (location, scale) =
            (Vector::splat(simd, self.location), Vector::splat(simd, self.scale));
        tile.map(
            simd,
            out,
            #[inline(always)]
            |site, word| {
                ln_of_unit::<S, T>(tile, site, word).negate_if_odd(word) * scale + location
            },
        );
    }
}

buffered!(Laplace<T: Float>, |this| bits_of(this.location, this.scale));
