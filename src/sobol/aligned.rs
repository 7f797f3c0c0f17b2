//! A buffer whose start is aligned.

use alloc::vec::Vec;
use bytemuck::{Pod, Zeroable};
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};

/// Words that start at a cache line, so that no vector of them need straddle two.
#[derive(Clone)]
pub struct Aligned<W> {
    lines: Vec<Line>,
    len: usize,
    word: PhantomData<W>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u8; 64]);

impl<W> Aligned<W> {
    pub fn zeroed(len: usize) -> Self {
        let lines = bytemuck::zeroed_vec((len * size_of::<W>()).div_ceil(size_of::<Line>()));
        Self { lines, len, word: PhantomData }
    }
}

impl<W: Pod> Deref for Aligned<W> {
    type Target = [W];

    #[inline(always)]
    fn deref(&self) -> &[W] {
        &bytemuck::must_cast_slice(&self.lines)[..self.len]
    }
}

impl<W: Pod> DerefMut for Aligned<W> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [W] {
        &mut bytemuck::must_cast_slice_mut(&mut self.lines)[..self.len]
    }
}
