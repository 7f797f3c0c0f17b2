//! Stores that bypass the cache. An ordinary store first reads its line from memory; these do not.
#![allow(unsafe_code)]

use super::{Lane, MAX_BYTES, Simd, Vector};
use bytemuck::Pod;

/// Part of a buffer that can only be written, and only past the cache.
///
/// It is aligned to, and a multiple of, the widest vector. Its stores are fenced before
/// [`stream`] gives the buffer back.
pub struct Lines<'a, T>(&'a mut [T]);

/// Where the longest part of `values` that [`stream`] accepts begins and ends.
pub fn aligned_part<T>(values: &[T]) -> core::ops::Range<usize> {
    let (start, per_vector) =
        (values.as_ptr().align_offset(MAX_BYTES).min(values.len()), MAX_BYTES / size_of::<T>());
    start..start + (values.len() - start) / per_vector * per_vector
}

/// Gives `out` to `f` in parts of `part_len`. Both must fit whole, aligned vectors.
pub fn stream<T>(out: &mut [T], part_len: usize, mut f: impl FnMut(Lines<T>)) {
    /// Orders the stores before whatever follows, even if `f` unwinds.
    struct Fence;
    impl Drop for Fence {
        fn drop(&mut self) {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: every x86-64 CPU has SSE.
            unsafe {
                core::arch::x86_64::_mm_sfence()
            };
        }
    }
    assert!(
        aligned_part(out).len() == out.len()
            && (part_len * size_of::<T>()).is_multiple_of(MAX_BYTES)
    );
    let _fence = Fence;
    out.chunks_mut(part_len).for_each(|part| f(Lines(part)));
}

impl<T> Lines<'_, T> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Writes `f` of each vector of `bytes`.
    #[inline(always)]
    pub fn map<S: Simd, W: Lane, V: Lane>(
        self,
        simd: S,
        bytes: &[u8],
        f: impl Fn(Vector<S, W>) -> Vector<S, V>,
    ) where
        T: Pod,
    {
        const { assert!(MAX_BYTES.is_multiple_of(size_of::<S::Register>())) };
        let (bytes, to) =
            (&bytes[..size_of_val(self.0)], self.0.as_mut_ptr().cast::<S::Register>());
        for (i, bytes) in bytes.chunks_exact(size_of::<S::Register>()).enumerate() {
            // SAFETY: register `i` is aligned and within the slice, and any bytes make a valid
            // `T`. The slice is given up here, and nothing can reach it until `stream` has fenced.
            unsafe { simd.stream(to.add(i), f(Vector::from_bytes(simd, bytes)).register()) };
        }
    }
}
