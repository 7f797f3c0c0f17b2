//! Walking a slice of any length in whole vectors.

use super::{Lane, MAX_LANES, Simd, Vector};

/// Calls `f` with the index of each block of `len` values in `out`, and with the block.
///
/// A last, short block is completed with copies of its first value, which are dropped afterwards.
/// It goes through the same call, so that `f` is compiled only once.
#[inline(always)]
pub fn for_each_block<T: Copy>(out: &mut [T], len: usize, mut f: impl FnMut(usize, &mut [T])) {
    let (mut blocks, rest) = out.split_at_mut(out.len() / len * len);
    let mut spare;
    let mut padded = None;
    if let Some(&filler) = rest.first() {
        spare = [filler; 2 * MAX_LANES];
        spare[..rest.len()].copy_from_slice(rest);
        padded = Some(&mut spare[..len]);
    }
    let mut at = 0;
    loop {
        for block in blocks.chunks_exact_mut(len) {
            f(at, block);
            at += len;
        }
        let Some(last) = padded.take() else { break };
        blocks = last;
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
