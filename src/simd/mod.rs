//! A small vector trait, its backends, and the choice among them.
//!
//! A kernel is a function generic over [`Simd`] that computes with [`Vector`]s. It must be
//! `#[inline(always)]`, closures included, because only the entry point that [`vectorize!`] wraps
//! around it is compiled for the backend's instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
mod blocks;
mod lane;
mod operators;
mod portable;
mod streaming;
mod twice;
mod vector;
mod word;

pub(crate) use backend::vectorize;
pub use backend::{Backend, Cpu, dispatch};
pub use blocks::{for_each_block, narrowed, update, with_scratch};
pub use lane::{Kind, Lane, Real, Unsigned};
pub use streaming::{Lines, aligned_part, stream};
pub use twice::Twice;
pub use vector::{Vector, ones};
pub use word::Word;

/// The most lanes that any vector has.
pub const MAX_LANES: usize = 32;
/// The size in bytes of the widest vector.
pub const MAX_BYTES: usize = 128;

/// A set of vector instructions. A value of the type proves that the CPU has them.
///
/// Every backend must give the same bits for each operation. `T` says how to read the lanes of the
/// untyped register. A mask is a register of which only the top bit of each lane counts.
pub trait Simd: Copy {
    type Register: bytemuck::Pod;
    /// Enough registers side by side to hide the latency of a long chain of arithmetic.
    type Wide: Simd;
    /// As many side by side as leave room in the registers for a generator's state.
    type Columns: Simd;

    fn wide(self) -> Self::Wide;
    fn columns(self) -> Self::Columns;
    /// Runs `f` in a function that is compiled for these instructions.
    fn enter<R>(self, f: impl FnOnce() -> R) -> R;

    fn splat<T: Lane>(self, value: T) -> Self::Register;
    /// Wraps for integers, as `sub` and `mul` do.
    fn add<T: Lane>(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn sub<T: Lane>(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// For `u64`, the full product of the low halves.
    fn mul<T: Lane>(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn div<T: Real>(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn sqrt<T: Real>(self, a: Self::Register) -> Self::Register;
    /// `a * b + c`, rounded once.
    fn mul_add<T: Real>(
        self,
        a: Self::Register,
        b: Self::Register,
        c: Self::Register,
    ) -> Self::Register;
    /// `if a < b { a } else { b }`.
    fn min<T: Real>(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// Rounds integers whose top bit is clear to the nearest float.
    fn to_float<T: Real>(self, a: Self::Register) -> Self::Register;

    /// The top bits of each word, as many as `T` holds exactly, as a whole number.
    #[inline(always)]
    fn top_to_float<T: Real>(self, a: Self::Register) -> Self::Register {
        self.to_float::<T>(self.shr::<T::Bits>(a, T::SPARE_BITS as u32))
    }
    /// `a + (a << count)`, in 32-bit lanes.
    #[inline(always)]
    fn add_shifted(self, a: Self::Register, count: u32) -> Self::Register {
        self.add::<u32>(a, self.shl::<u32>(a, count))
    }

    fn and(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn or(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn xor(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn shl<T: Unsigned>(self, a: Self::Register, count: u32) -> Self::Register;
    fn shr<T: Unsigned>(self, a: Self::Register, count: u32) -> Self::Register;

    /// All ones where `a < b`, which is false for NaN, and zeros elsewhere.
    fn less<T: Lane>(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn select<T: Unsigned>(
        self,
        mask: Self::Register,
        yes: Self::Register,
        no: Self::Register,
    ) -> Self::Register;
    /// Bit `i` is the top bit of lane `i`.
    fn bitmask<T: Unsigned>(self, mask: Self::Register) -> u32;
    #[inline(always)]
    fn any<T: Unsigned>(self, mask: Self::Register) -> bool {
        self.bitmask::<T>(mask) != 0
    }

    /// The even and the odd lanes of `a` and `b`, both in whichever one order is cheapest.
    fn unzip<T: Unsigned>(self, a: Self::Register, b: Self::Register) -> [Self::Register; 2];
    /// The inverse of `unzip`.
    fn zip<T: Unsigned>(self, even: Self::Register, odd: Self::Register) -> [Self::Register; 2];
    /// Rearranges `a` and `b` so that `unzip` keeps their lanes in order. It is its own inverse.
    #[inline(always)]
    fn regroup(self, a: Self::Register, b: Self::Register) -> [Self::Register; 2] {
        [a, b]
    }

    /// Stores past the cache, where the backend can.
    ///
    /// # Safety
    ///
    /// `to` must be aligned and valid for a write, and this thread must fence its stores before
    /// anything accesses that memory again.
    #[allow(unsafe_code)]
    unsafe fn stream(self, to: *mut Self::Register, value: Self::Register);
}
