//! Distributions whose values come in rows, which lie one after another in a flat slice.

use super::{Layout, MAX_TILE, Reader};
use crate::error::{Error, require};
use crate::simd::Scratch;
use bytemuck::Pod;

/// A distribution's algorithm for many rows.
pub(crate) trait RowKernel: Sync {
    type Value: Pod + Send + Sync;

    /// How a row of this length reads the stream, whatever the parameters.
    fn layout(len: usize) -> Layout;
    fn len(&self) -> usize;
    /// Makes one or more whole rows, from the reader's position on.
    fn fill_from(&self, reader: &mut Reader, out: &mut [Self::Value]);

    /// Roughly how long a row takes, in the units of [`Layout::cost`].
    fn cost(&self) -> usize {
        Self::layout(self.len()).cost
    }
}

/// Refuses an empty row, and one whose bytes a `usize` of 32 bits might not count.
pub(crate) fn check_row_len(name: &'static str, len: usize) -> Result<(), Error> {
    require((1..=100_000_000).contains(&len), name, len, "from 1 to 1e8")
}

/// Calls `f` with `len` arbitrary values, which are on the stack unless they outgrow a tile.
#[inline(always)]
pub(crate) fn with_room<T: Pod>(len: usize, f: impl FnOnce(&mut [T])) {
    let (mut stack, mut heap) = (Scratch::<T, MAX_TILE>::new(), alloc::vec::Vec::new());
    f(if len <= MAX_TILE {
        stack.take(len)
    } else {
        heap.resize(len, T::zeroed());
        &mut heap
    });
}
