use super::kernel::{Kernel, Layout, Tile, bits_of, buffered};
use super::variates::{MAX_EXPONENTIAL, Words, exponentials};
use super::{finite, no_overflow, not_negative};
use crate::error::Error;
use crate::math::Float;
use crate::simd::{Simd, Vector, update, vectorize};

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
    const LAYOUT: Layout = Layout::of::<T>(1).slower(3).rejecting();

    fn run(&self, tile: &Tile, out: &mut [T]) {
        exponentials(tile, Words::All, self.scale, out);
        vectorize!(tile.cpu(), |simd| {
            let (simd, location) = (simd.wide(), Vector::splat(simd.wide(), self.location));
            update(
                simd,
                out,
                #[inline(always)]
                |at, distance| location - distance.negate_if_odd(tile.vector(simd, at)),
            );
        });
    }
}

buffered!(Laplace<T: Float>, |this| bits_of(this.location, this.scale));
