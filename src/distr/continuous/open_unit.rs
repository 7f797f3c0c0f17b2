use crate::engine::Sampler;
use crate::generators::Convert;
use crate::kernel::{Draw, Kernel, Layout, Mode, One, Part, Reader, Tile, fill_by_conversion};
use crate::math::Float;
use crate::simd::{Simd, Vector};
use crate::variates::midpoint;
use core::marker::PhantomData;

/// Uniform floats strictly between 0 and 1, for inverse distribution functions and logarithms.
///
/// The values are the midpoints of 2^23 (`f32`) or 2^52 (`f64`) even steps. So 1 - u is exact, and
/// as likely as u.
///
/// ```
/// use lanerand::prelude::*;
///
/// let mut values = OpenUnit::<f32>::new().par_vec(&mut Engine::new(1), 100_000);
/// lanerand::math::normal_quantile(&mut values);
/// assert!(values.iter().all(|z| z.is_finite()));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpenUnit<T>(PhantomData<T>);

impl<T: Float> OpenUnit<T> {
    /// It has no parameters.
    pub const fn new() -> Self {
        Self(PhantomData)
    }
}

impl<T: Float> Convert for OpenUnit<T> {
    #[inline(always)]
    fn apply<S: Simd>(self, words: Vector<S, u32>) -> Vector<S, u32> {
        midpoint::<S, T>(words.cast()).cast()
    }
}

impl<T: Float> Kernel for OpenUnit<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1);

    #[inline(never)]
    fn fill_from(&self, reader: &mut Reader, part: Part, out: &mut [T]) {
        fill_by_conversion(*self, reader, part, bytemuck::must_cast_slice_mut(out));
    }
}

impl<T: Float> Draw for OpenUnit<T> {
    #[inline(always)]
    fn one<S: Simd>(&self, tile: &Tile<One<S>>) -> T {
        midpoint::<_, T>(tile.vector(tile.mode.lane(), 0)).first()
    }
}

impl<T: Float> Sampler for OpenUnit<T> {
    type Output = T;
}
