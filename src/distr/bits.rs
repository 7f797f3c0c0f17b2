use super::Integer;
use super::kernel::{Direct, Kernel, Layout, Tile};
use super::retry::Retry;
use crate::simd::{Lines, Simd, vectorize};
use core::marker::PhantomData;

/// Integers whose bits are all random: the stream itself, read little-endian.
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

    fn run(&self, tile: &Tile, out: &mut [T]) {
        let bytes: &mut [u8] = bytemuck::must_cast_slice_mut(out);
        bytes.copy_from_slice(&tile.bytes[..bytes.len()]);
    }

    const STREAMS: bool = true;

    fn stream(&self, tile: &Tile, out: Lines<T>) {
        vectorize!(tile.cpu(), |simd| out.map::<_, u32, u32>(
            simd.wide(),
            tile.bytes,
            #[inline(always)]
            |word| word
        ));
    }
}

impl<T: Integer> Direct for Bits<T> {
    type Word = T;

    #[inline]
    fn value(&self, word: T, _: impl FnOnce() -> Retry) -> T {
        word
    }
}
