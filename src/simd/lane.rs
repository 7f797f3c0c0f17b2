//! The four types that a vector's lanes can have.

use bytemuck::Pod;
use core::fmt::Debug;
use core::ops::{Add, Div, Mul, Sub};

/// Lets a backend pick an instruction with a `match` that is resolved at compile time.
pub(crate) enum Kind {
    U32,
    U64,
    F32,
    F64,
}

/// A type that a vector's lanes can have.
pub(crate) trait Lane: Pod + PartialOrd + Debug + Send + Sync {
    const KIND: Kind;
    const BITS: usize = 8 * size_of::<Self>();
    /// The unsigned integer of the same width.
    type Bits: Unsigned;

    #[inline(always)]
    fn widened_bits(self) -> u64 {
        bytemuck::cast::<Self, Self::Bits>(self).into()
    }
}

/// `u32` or `u64`.
pub(crate) trait Unsigned: Lane<Bits = Self> + Into<u64> {
    /// Keeps the low bits.
    fn truncate(value: u64) -> Self;
}

/// A lane that every backend can multiply: any but `u64`.
pub(crate) trait Factor: Lane {}

impl Factor for u32 {}
impl Factor for f32 {}
impl Factor for f64 {}

/// `f32` or `f64`. Constants are given as `f64`, so that one formula serves both.
pub(crate) trait Real:
    Factor
    + Into<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    const IS_SINGLE: bool = Self::BITS == 32;
    /// The stored bits of the significand.
    const FRACTION_BITS: usize;
    const FRACTION_MASK: u64 = (1 << Self::FRACTION_BITS) - 1;
    /// The bits of a word beyond those that the significand can hold.
    const SPARE_BITS: usize = Self::BITS - Self::FRACTION_BITS - 1;
    const SIGN_MASK: u64 = 1 << (Self::BITS - 1);
    const EXPONENT_BIAS: u64 = (1 << (Self::BITS - Self::FRACTION_BITS - 2)) - 1;
    /// The smallest power of two from which on all floats are integers.
    const INTEGRAL: f64 = (1_u64 << Self::FRACTION_BITS) as f64;
    /// Adding this rounds to a whole number, and leaves that in the low bits.
    const ROUNDER: f64 = 1.5 * Self::INTEGRAL;
    const EPSILON: f64 = 1.0 / Self::INTEGRAL;
    const MIN_POSITIVE: f64;
    const MAX: f64;

    /// Rounds to the nearest.
    fn round_from(value: f64) -> Self;

    /// The bits of `value`, once rounded to this type.
    #[inline(always)]
    fn bits_of(value: f64) -> u64 {
        Self::round_from(value).widened_bits()
    }
}

macro_rules! lanes {
    ($($bits:ident $bits_kind:ident, $real:ident $real_kind:ident;)*) => {$(
        impl Lane for $bits {
            const KIND: Kind = Kind::$bits_kind;
            type Bits = $bits;
        }

        impl Lane for $real {
            const KIND: Kind = Kind::$real_kind;
            type Bits = $bits;
        }

        impl Unsigned for $bits {
            #[inline(always)]
            fn truncate(value: u64) -> Self {
                value as $bits
            }
        }

        impl Real for $real {
            const FRACTION_BITS: usize = $real::MANTISSA_DIGITS as usize - 1;
            const MIN_POSITIVE: f64 = $real::MIN_POSITIVE as f64;
            const MAX: f64 = $real::MAX as f64;

            #[inline(always)]
            fn round_from(value: f64) -> Self {
                value as $real
            }
        }
    )*};
}

lanes! {
    u32 U32, f32 F32;
    u64 U64, f64 F64;
}
