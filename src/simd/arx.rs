//! Add, rotate and xor: what Threefry and the generators' recurrences need of their words.

use super::{Simd, Vector};
use core::ops::{Add, BitOr, BitXor, Shl, Shr};

/// A wrapping 32-bit word or a vector of them, so that a recurrence is written once for both.
pub trait Arx:
    Copy
    + Add<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    /// Rotates left. The compiler uses a single instruction where there is one.
    #[inline(always)]
    fn rotl(self, count: usize) -> Self {
        (self << count) | (self >> (32 - count))
    }

    /// Multiplies by 2^`count` + 1.
    #[inline(always)]
    fn add_shifted(self, count: usize) -> Self {
        self + (self << count)
    }
}

impl Arx for core::num::Wrapping<u32> {}

impl<S: Simd> Arx for Vector<S, u32> {
    #[inline(always)]
    fn add_shifted(self, count: usize) -> Self {
        Self::new(self.simd, self.simd.add_shifted(self.register(), count as u32))
    }
}
