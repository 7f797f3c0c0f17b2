use crate::engine::Sampler;
use crate::generators::Unchanged;
use crate::kernel::{Draw, Kernel, Layout, One, Part, Reader, Tile, fill_by_conversion};
use crate::simd::Simd;
use crate::variates::integers::Integer;
use core::marker::PhantomData;

/// Integers whose bits are all random: the stream itself, read little-endian.
///
/// ```
/// use lanerand::prelude::*;
///
/// let mut bytes = [0_u8; 4];
/// Bits::new().fill(&mut Engine::new(1), &mut bytes);
/// assert_eq!(u32::from_le_bytes(bytes), Bits::new().draw(&mut Engine::new(1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<T>(PhantomData<T>);

impl<T: Integer> Bits<T> {
    /// Every value of `T` is equally likely.
    pub const fn new() -> Self {
        Self(PhantomData)
    }
}

impl<T: Integer> Default for Bits<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Integer> Kernel for Bits<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1);

    #[inline]
    fn fill_from(&self, reader: &mut Reader, part: Part, out: &mut [T]) {
        fill_by_conversion(Unchanged, reader, part, bytemuck::must_cast_slice_mut(out));
    }
}

impl<T: Integer> Draw for Bits<T> {
    #[inline(always)]
    fn one<S: Simd>(&self, tile: &Tile<One<S>>) -> T {
        tile.word(0)
    }
}

impl<T: Integer> Sampler for Bits<T> {
    type Output = T;
}
