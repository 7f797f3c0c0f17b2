//! Walking a slice of any length in whole vectors.

use super::{Lane, MAX_LANES, Simd, Vector};
use bytemuck::Zeroable;

/// Calls `f` with the index of each block of `len` values in `out`, and with the block.
///
/// A last, short block is completed with copies of its first value, which are dropped afterwards.
/// It goes through the same call, so that `f` is compiled only once.
#[inline(always)]
pub fn for_each_block<T: Copy + Zeroable>(
    out: &mut [T],
    len: usize,
    mut f: impl FnMut(usize, &mut [T]),
) {
    let (whole, rest) = out.split_at_mut(out.len() / len * len);
    let (mut spare, first_of_rest);
    let mut last: &mut [T] = &mut [];
    if let Some(&filler) = rest.first() {
        spare = [filler; 2 * MAX_LANES];
        last = &mut spare[..len];
        last[..rest.len()].copy_from_slice(rest);
    }
    first_of_rest = whole.len();
    let (mut blocks, mut at) = (whole, 0);
    loop {
        for block in blocks.chunks_exact_mut(len) {
            f(at, block);
            at += len;
        }
        if at != first_of_rest || rest.is_empty() {
            break;
        }
        blocks = core::mem::take(&mut last);
    }
    if !rest.is_empty() {
        rest.copy_from_slice(&blocks[..rest.len()]);
    }
}

/// Replaces each vector of `values` by `f` of its index and itself.
#[inline(always)]
pub fn update<S: Simd, T: Lane>(
    simd: S,
    values: &mut [T],
    mut f: impl FnMut(usize, Vector<S, T>) -> Vector<S, T>,
) {
    for_each_block(
        values,
        Vector::<S, T>::LANES,
        #[inline(always)]
        |at, block| {
            f(at, Vector::load(simd, block)).store(block);
        },
    );
}

/// Calls `f` with room for `len` values, up to `MOST`, in whole blocks. A short job clears less.
#[inline(always)]
pub fn with_scratch<T: Copy + Zeroable, const MOST: usize>(len: usize, f: impl FnOnce(&mut [T])) {
    let (mut few, mut many);
    f(if len <= 2 * MAX_LANES {
        few = [T::zeroed(); 2 * MAX_LANES];
        &mut few
    } else {
        many = [T::zeroed(); MOST];
        &mut many
    });
}
