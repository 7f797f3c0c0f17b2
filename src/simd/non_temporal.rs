//! Non-temporal stores. An ordinary store first reads its line into the cache; these do not.
#![allow(unsafe_code)]

use super::{MAX_BYTES, Simd, Vector};
use core::ops::Range;

/// Where the longest part of `values` that is whole, aligned vectors begins and ends.
pub fn aligned_part<T>(values: &[T]) -> Range<usize> {
    let (start, per_vector) =
        (values.as_ptr().align_offset(MAX_BYTES).min(values.len()), MAX_BYTES / size_of::<T>());
    start..start + (values.len() - start) / per_vector * per_vector
}

/// Whole, aligned vectors of a buffer, which can only be written, and only non-temporally.
pub struct NonTemporal<'a>(&'a mut [u8]);

impl NonTemporal<'_> {
    /// Gives `out` to `f` in parts of `part_len`, and then fences the stores. Both must be whole,
    /// aligned vectors.
    pub fn for_each_part(out: &mut [u8], part_len: usize, mut f: impl FnMut(NonTemporal)) {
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
        assert!(aligned_part(out).len() == out.len() && part_len.is_multiple_of(MAX_BYTES));
        let _fence = Fence;
        out.chunks_mut(part_len).for_each(|part| f(NonTemporal(part)));
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Writes `f` of each vector of `bytes`.
    #[inline(always)]
    pub fn map<S: Simd>(self, simd: S, bytes: &[u8], f: impl Fn(Vector<S, u32>) -> Vector<S, u32>) {
        const { assert!(!S::IS_SCALAR && MAX_BYTES.is_multiple_of(size_of::<S::Register>())) };
        let (bytes, to) = (&bytes[..self.len()], self.0.as_mut_ptr().cast::<S::Register>());
        for (i, bytes) in bytes.chunks_exact(size_of::<S::Register>()).enumerate() {
            let value = f(Vector::from_bytes(simd, bytes)).register();
            // SAFETY: register `i` is aligned and within the slice. The slice is given up here,
            // and nothing can reach it until `for_each_part` has fenced.
            unsafe { simd.store_non_temporal(to.add(i), value) };
        }
    }
}
