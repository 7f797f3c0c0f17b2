pub(super) mod candidate;
pub(super) mod method;

use super::each::moderate;
use super::kernel::{Kernel, Layout, Pair, Tile, bits_of, buffered};
use super::{Each, Elementwise, no_overflow, not_negative};
use crate::error::{Error, same_length};
use crate::math::Float;

/// The gamma distribution, for every shape.
///
/// By Marsaglia and Tsang, "A simple method for generating gamma variables" (2000).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gamma<T> {
    shape: T,
    scale: T,
}

impl<T: Float> Gamma<T> {
    /// The mean is `shape * scale`. If either is 0, every value is 0.
    ///
    /// # Errors
    ///
    /// Neither may be negative, or so large that a value could overflow.
    #[inline]
    pub fn new(shape: T, scale: T) -> Result<Self, Error> {
        not_negative("shape", shape)?;
        not_negative("scale", scale)?;
        // A bound on d (1 + z / sqrt(9 d))^3 for the largest normal z.
        let largest = 1.5 * shape.into() + 100.0;
        no_overflow("shape", shape, largest)?;
        no_overflow("scale", scale, largest * scale.into())?;
        Ok(Self { shape, scale })
    }

    /// A shape and a scale for each value.
    ///
    /// # Errors
    ///
    /// The slices must be equally long, and each pair valid for [`new`](Self::new).
    pub fn each<'a>(shapes: &'a [T], scales: &'a [T]) -> Result<Each<'a, Self>, Error> {
        same_length("scales", scales.len(), shapes.len())?;
        Each::new(
            [shapes, scales],
            shapes.iter().zip(scales),
            |(&shape, &scale)| moderate(0.0, shape) & moderate(0.0, scale),
            |(&shape, &scale)| Self::new(shape, scale),
        )
    }
}

impl<T: Float> Kernel for Gamma<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(2).slower(5).rejecting().paired(Pair::Gamma);

    fn run(&self, tile: &Tile, out: &mut [T]) {
        method::same(tile, self.shape, self.scale, out);
    }
}

impl<T: Float> Elementwise for Gamma<T> {
    type Slices<'a> = [&'a [T]; 2];

    fn run_each([shapes, scales]: [&[T]; 2], tile: &Tile, out: &mut [T]) {
        method::each(tile, shapes, scales, out);
    }
}

buffered!(Gamma<T: Float>, |this| bits_of(this.shape, this.scale));
