//! A cheap function of each word, which a generator can apply before it stores that.

use crate::simd::{MAX_BYTES, Simd, Vector};

pub(crate) trait Convert: Copy {
    const IS_IDENTITY: bool = false;

    /// The bytes to store for some of the stream. Two lanes may make one word of 64 bits.
    fn apply<S: Simd>(self, words: Vector<S, u32>) -> Vector<S, u32>;

    /// Fills `out` from `bytes`, which must reach to the end of its last vector.
    #[inline(always)]
    fn copy<S: Simd>(self, simd: S, bytes: &[u8], out: &mut [u8]) {
        let (len, size) = (out.len(), Vector::<S, u32>::BYTES);
        if len < size {
            let mut last = [0; MAX_BYTES];
            self.apply(Vector::from_bytes(simd, bytes)).store_bytes(&mut last);
            return out.copy_from_slice(&last[..len]);
        }
        for (out, bytes) in out.chunks_exact_mut(size).zip(bytes.chunks_exact(size)) {
            self.apply(Vector::from_bytes(simd, bytes)).store_bytes(out);
        }
        // The last vector overlaps the one before it.
        if !len.is_multiple_of(size) {
            let at = len - size;
            self.apply(Vector::from_bytes(simd, &bytes[at..])).store_bytes(&mut out[at..]);
        }
    }
}

/// The stream itself.
#[derive(Clone, Copy)]
pub struct Unchanged;

impl Convert for Unchanged {
    const IS_IDENTITY: bool = true;

    #[inline(always)]
    fn apply<S: Simd>(self, words: Vector<S, u32>) -> Vector<S, u32> {
        words
    }
}
