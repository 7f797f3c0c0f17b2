//! Arithmetic on vectors, with constants as operands too.

use super::{Factor, Lane, Real, Simd, Unsigned, Vector};
use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

/// What may stand to the right of an operator: a vector, or a constant for every lane.
pub(crate) trait Operand<S: Simd, T>: Copy {
    fn spread(self, simd: S) -> S::Register;
}

impl<S: Simd, T: Lane> Operand<S, T> for Vector<S, T> {
    #[cfg_attr(optimised, inline(always))]
    fn spread(self, _: S) -> S::Register {
        self.register()
    }
}

impl<S: Simd, T: Real> Operand<S, T> for f64 {
    #[cfg_attr(optimised, inline(always))]
    fn spread(self, simd: S) -> S::Register {
        simd.splat(T::round_from(self))
    }
}

impl<S: Simd, T: Unsigned> Operand<S, T> for u64 {
    #[cfg_attr(optimised, inline(always))]
    fn spread(self, simd: S) -> S::Register {
        simd.splat(T::truncate(self))
    }
}

macro_rules! operators {
    ($($trait:ident::$method:ident for $bound:ident = $primitive:ident $(<$t:ident>)?;)*) => {$(
        impl<S: Simd, T: $bound, R: Operand<S, T>> $trait<R> for Vector<S, T> {
            type Output = Self;

            #[cfg_attr(optimised, inline(always))]
            fn $method(self, other: R) -> Self {
                let simd = self.simd;
                Self::new(simd, simd.$primitive $(::<$t>)? (self.register(), other.spread(simd)))
            }
        }
    )*};
}

operators! {
    Add::add for Lane = add<T>;
    Sub::sub for Lane = sub<T>;
    Mul::mul for Factor = mul<T>;
    Div::div for Real = div<T>;
    BitAnd::bitand for Unsigned = and;
    BitOr::bitor for Unsigned = or;
    BitXor::bitxor for Unsigned = xor;
}

/// A shift's count wraps at the lane's width, as in `wrapping_shl`.
#[cfg_attr(optimised, inline(always))]
fn wrapped<T: Lane>(count: usize) -> u32 {
    (count % T::BITS) as u32
}

impl<S: Simd, T: Unsigned> Shl<usize> for Vector<S, T> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn shl(self, count: usize) -> Self {
        Self::new(self.simd, self.simd.shl::<T>(self.register(), wrapped::<T>(count)))
    }
}

impl<S: Simd, T: Unsigned> Shr<usize> for Vector<S, T> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn shr(self, count: usize) -> Self {
        Self::new(self.simd, self.simd.shr::<T>(self.register(), wrapped::<T>(count)))
    }
}

impl<S: Simd, T: Unsigned> Not for Vector<S, T> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn not(self) -> Self {
        self ^ u64::MAX
    }
}

impl<S: Simd, T: Real> Neg for Vector<S, T> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn neg(self) -> Self {
        self.constant(-0.0) - self
    }
}
