use super::kernel::{Kernel, Layout, Tile, bits_of, buffered};
use super::lanes::Site;
use super::retry::Slot;
use super::variates::open_unit;
use super::{finite, not_negative};
use crate::error::Error;
use crate::math::Float;
use crate::simd::{Simd, Vector, vectorize};

/// The Cauchy distribution, by inversion. Values reach 10^19 scales.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cauchy<T> {
    location: T,
    scale: T,
}

impl<T: Float> Cauchy<T> {
    /// From the median, and the distance from it to either quartile.
    ///
    /// # Errors
    ///
    /// Both must be finite, and `scale` not negative.
    #[inline]
    pub fn new(location: T, scale: T) -> Result<Self, Error> {
        finite("location", location)?;
        not_negative("scale", scale)?;
        Ok(Self { location, scale })
    }
}

impl<T: Float> Kernel for Cauchy<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1).slower(3);

    fn run(&self, tile: &Tile, out: &mut [T]) {
        vectorize!(tile.cpu(), |simd| run(simd.wide(), *self, tile, out));
    }
}

#[inline(always)]
fn run<S: Simd, T: Float>(
    simd: S,
    Cauchy { location, scale }: Cauchy<T>,
    tile: &Tile,
    out: &mut [T],
) {
    tile.map(
        simd,
        out,
        #[inline(always)]
        |at, word, out| {
            // The cotangent of u right angles, which puts the pole where floats are dense.
            let u = open_unit::<S, T>(tile, Site::Run(at), Slot::Magnitude, word);
            let mirrored = u.greater(0.5);
            let [sin, cos] = u.replace(mirrored, u.constant(1.0) - u).sin_cos_right_angles();
            let cotangent =
                (cos.replace(mirrored, sin) / sin.replace(mirrored, cos)).negate_if_odd(word);
            (cotangent * Vector::splat(simd, scale) + Vector::splat(simd, location)).store(out);
        },
    );
}

buffered!(Cauchy<T: Float>, |this| bits_of(this.location, this.scale));
