//! A small vector trait, its backends, and the choice among them.
//!
//! A kernel is a function generic over [`Simd`] that computes with [`Vector`]s. It must be
//! `#[inline(always)]`, closures included, because only the entry point that [`vectorize!`] wraps
//! around it is compiled for the backend's instructions.

mod arx;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
mod blocks;
mod fma;
mod lane;
mod mask;
mod non_temporal;
mod operators;
mod portable;
mod scalar;
mod scratch;
mod steps;
#[cfg(test)]
mod tests;
mod twice;
mod vector;

pub use arx::Arx;
pub use backend::{Backend, Cpu, dispatch};
pub(crate) use backend::{on_one_lane, vectorize};
pub use blocks::{for_each_block, update};
pub(crate) use lane::{Factor, Kind, Lane, Real, Unsigned};
pub use mask::{Mask, ones};
pub use non_temporal::{NonTemporal, aligned_part};
pub use portable::Portable;
pub use scalar::Scalar;
pub use scratch::{Scratch, freeze};
pub use steps::Steps;
pub use twice::Twice;
pub use vector::Vector;

/// The most lanes that any vector has.
pub const MAX_LANES: usize = 32;
/// The size in bytes of the widest vector.
pub const MAX_BYTES: usize = 128;

/// A set of vector instructions. A value of the type proves that the CPU has them.
///
/// Every backend must give the same bits for each operation, but for a NaN's payload, and for the
/// minimum or maximum of a signalling NaN. `T` says how to read the lanes of the untyped register.
/// In a mask, each lane is all ones or all zeros. Kernels use these operations through [`Vector`]
/// and [`Mask`], which uphold that.
pub(crate) trait Simd: Copy {
    type Register: bytemuck::Pod;
    /// Enough registers side by side to hide the latency of a long chain of arithmetic.
    type Wide: Simd;
    /// As many side by side as leave room in the registers for a generator's state.
    type Columns: Simd;
    /// As many as are best retried together, in lanes of 64 bits. A call of Threefry serves them all.
    type Batch: Simd;
    /// Whether a register has one lane, whatever its type.
    const IS_SCALAR: bool = false;
    /// Whether a multiply-add is an instruction, and not a call.
    const HAS_FMA: bool = true;

    fn wide(self) -> Self::Wide;
    fn columns(self) -> Self::Columns;
    fn batch(self) -> Self::Batch;

    /// Runs a rare path in a function of its own, so that it is compiled once, however many kernels
    /// reach it.
    #[cold]
    #[inline(never)]
    fn out_of_line(self, f: impl FnOnce()) {
        f();
    }

    /// How many `T` a [`Vector`] of this backend has.
    #[inline(always)]
    fn lanes<T: Lane>(self) -> usize {
        Vector::<Self, T>::LANES
    }

    fn splat<T: Lane>(self, value: T) -> Self::Register;
    /// Wraps for integers, as `sub` and `mul` do.
    fn add<T: Lane>(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn sub<T: Lane>(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn mul<T: Factor>(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// In 64-bit lanes, the full product of the low halves.
    fn widening_mul(self, a: Self::Register, b: Self::Register) -> Self::Register;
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
    /// `if a > b { a } else { b }`.
    fn max<T: Real>(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// Rounds integers to the nearest float. Those of 32 bits are signed; others' top bit is clear.
    fn to_float<T: Real>(self, a: Self::Register) -> Self::Register;

    /// The top bits of each word, as many as `T` holds exactly, as a whole number.
    #[inline(always)]
    fn top_to_float<T: Real>(self, a: Self::Register) -> Self::Register {
        self.to_float::<T>(self.shr::<T::Bits>(a, T::SPARE_BITS as u32))
    }
    /// Converts signed integers that are 0 in all the bits of `T`'s fraction.
    #[inline(always)]
    fn exponent_to_float<T: Real>(self, a: Self::Register) -> Self::Register {
        if T::IS_SINGLE {
            return self.to_float::<T>(a);
        }
        // The last place of this float is worth 2^52, and its last 12 bits are the middle value.
        let zero = self.splat((f64::INTEGRAL + 2048.0) * f64::INTEGRAL);
        self.sub::<f64>(self.xor(self.shr::<u64>(a, 52), zero), zero)
    }
    /// `a + (a << count)`, in 32-bit lanes.
    #[inline(always)]
    fn add_shifted(self, a: Self::Register, count: u32) -> Self::Register {
        self.add::<u32>(a, self.shl::<u32>(a, count))
    }

    fn and(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn or(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn xor(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// `count` is below the lane's width, as for `shr`.
    fn shl<T: Unsigned>(self, a: Self::Register, count: u32) -> Self::Register;
    fn shr<T: Unsigned>(self, a: Self::Register, count: u32) -> Self::Register;

    /// The mask of `a < b`, which is false for NaN.
    fn less<T: Lane>(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// The mask of lanes with the same bits.
    fn equal<T: Unsigned>(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// The mask of lanes whose top bit is set.
    fn top_bit<T: Unsigned>(self, a: Self::Register) -> Self::Register;
    fn select<T: Unsigned>(
        self,
        mask: Self::Register,
        yes: Self::Register,
        no: Self::Register,
    ) -> Self::Register;
    /// Bit `i` is lane `i`.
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

    /// Gives back `a` and `b`, and keeps the compiler from using either before both are made.
    #[inline(always)]
    fn tie(self, a: Self::Register, b: Self::Register) -> [Self::Register; 2] {
        [a, b]
    }

    /// Gives back `a`, with all its hardware registers [tied](Self::tie) together.
    #[inline(always)]
    fn in_step(self, a: Self::Register) -> Self::Register {
        a
    }

    /// Gives back an index that was loaded from memory, and keeps that load out of the vectors.
    #[inline(always)]
    fn scalar_index(self, index: u32) -> u32 {
        index
    }

    /// Writes a byte for each little-endian word: see [`Steps`].
    #[inline(always)]
    fn rank(self, steps: &Steps, words: &[[u8; 8]; Steps::BLOCK], ranks: &mut [u8; Steps::BLOCK]) {
        steps.look_up(words, ranks);
    }

    /// Stores without reading the line into the cache, where the backend can.
    ///
    /// # Safety
    ///
    /// `to` must be aligned and valid for a write, and this thread must fence its stores before
    /// anything accesses that memory again.
    #[allow(unsafe_code)]
    unsafe fn store_non_temporal(self, to: *mut Self::Register, value: Self::Register);
}
