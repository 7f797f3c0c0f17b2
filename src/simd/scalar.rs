//! A backend of one lane, on which a kernel makes a single value.

use super::{Factor, Kind, Lane, Real, Simd, Unsigned, Vector};
use bytemuck::cast;

/// Plain arithmetic, with the square root and the multiply-add of the backend `S`.
///
/// A lane of 32 bits is the low half of the register, whose high half is zero.
#[derive(Clone, Copy)]
pub struct Scalar<S>(pub S);

#[inline(always)]
fn read<T: Lane>(register: u64) -> T {
    cast(T::Bits::truncate(register))
}

#[inline(always)]
fn write<T: Lane>(value: T) -> u64 {
    value.widened_bits()
}

#[inline(always)]
fn mask<T: Lane>(set: bool) -> u64 {
    write(T::Bits::truncate(u64::from(set).wrapping_neg()))
}

/// Applies an operator to floats, or its wrapping method to integers.
macro_rules! arithmetic {
    ($a:ident $operator:tt $b:ident, $wrapping:ident) => {
        match T::KIND {
            Kind::U32 => write(read::<u32>($a).$wrapping(read($b))),
            Kind::U64 => $a.$wrapping($b),
            Kind::F32 => write(read::<f32>($a) $operator read::<f32>($b)),
            Kind::F64 => write(read::<f64>($a) $operator read::<f64>($b)),
        }
    };
}

impl<S: Simd> Scalar<S> {
    /// The compiler makes one scalar instruction of an operation on these and of taking a lane.
    #[inline(always)]
    fn spread<T: Lane>(self, register: u64) -> Vector<S, T> {
        Vector::splat(self.0, read(register))
    }
}

impl<S: Simd> Simd for Scalar<S> {
    type Register = u64;
    type Wide = Self;
    type Columns = Self;
    type Batch = Self;
    const IS_SCALAR: bool = true;
    const HAS_FMA: bool = S::HAS_FMA;

    #[inline(always)]
    fn wide(self) -> Self {
        self
    }

    #[inline(always)]
    fn columns(self) -> Self {
        self
    }

    #[inline(always)]
    fn batch(self) -> Self::Batch {
        self
    }

    #[inline(always)]
    fn out_of_line(self, f: impl FnOnce()) {
        self.0.out_of_line(f);
    }

    #[inline(always)]
    fn splat<T: Lane>(self, value: T) -> u64 {
        write(value)
    }

    #[inline(always)]
    fn add<T: Lane>(self, a: u64, b: u64) -> u64 {
        arithmetic!(a + b, wrapping_add)
    }

    #[inline(always)]
    fn sub<T: Lane>(self, a: u64, b: u64) -> u64 {
        arithmetic!(a - b, wrapping_sub)
    }

    #[inline(always)]
    fn mul<T: Factor>(self, a: u64, b: u64) -> u64 {
        arithmetic!(a * b, wrapping_mul)
    }

    #[inline(always)]
    fn widening_mul(self, a: u64, b: u64) -> u64 {
        u64::from(a as u32) * u64::from(b as u32)
    }

    #[inline(always)]
    fn div<T: Real>(self, a: u64, b: u64) -> u64 {
        write(read::<T>(a) / read::<T>(b))
    }

    #[inline(always)]
    fn sqrt<T: Real>(self, a: u64) -> u64 {
        write(self.spread::<T>(a).sqrt().first())
    }

    #[inline(always)]
    fn mul_add<T: Real>(self, a: u64, b: u64, c: u64) -> u64 {
        if !S::HAS_FMA && !T::IS_SINGLE {
            return write(libm::fma(read(a), read(b), read(c)));
        }
        write(self.spread::<T>(a).mul_add(self.spread(b), self.spread(c)).first())
    }

    #[inline(always)]
    fn min<T: Real>(self, a: u64, b: u64) -> u64 {
        let (a, b) = (read::<T>(a), read::<T>(b));
        write(if a < b { a } else { b })
    }

    #[inline(always)]
    fn max<T: Real>(self, a: u64, b: u64) -> u64 {
        let (a, b) = (read::<T>(a), read::<T>(b));
        write(if a > b { a } else { b })
    }

    #[inline(always)]
    fn to_float<T: Real>(self, a: u64) -> u64 {
        if T::IS_SINGLE { write(a as i32 as f32) } else { write(a as i64 as f64) }
    }

    #[inline(always)]
    fn exponent_to_float<T: Real>(self, a: u64) -> u64 {
        self.to_float::<T>(a)
    }

    #[inline(always)]
    fn and(self, a: u64, b: u64) -> u64 {
        a & b
    }

    #[inline(always)]
    fn or(self, a: u64, b: u64) -> u64 {
        a | b
    }

    #[inline(always)]
    fn xor(self, a: u64, b: u64) -> u64 {
        a ^ b
    }

    #[inline(always)]
    fn shl<T: Unsigned>(self, a: u64, count: u32) -> u64 {
        write(T::truncate(a << count))
    }

    #[inline(always)]
    fn shr<T: Unsigned>(self, a: u64, count: u32) -> u64 {
        a >> count
    }

    #[inline(always)]
    fn less<T: Lane>(self, a: u64, b: u64) -> u64 {
        mask::<T>(read::<T>(a) < read::<T>(b))
    }

    #[inline(always)]
    fn equal<T: Unsigned>(self, a: u64, b: u64) -> u64 {
        mask::<T>(a == b)
    }

    #[inline(always)]
    fn top_bit<T: Unsigned>(self, a: u64) -> u64 {
        mask::<T>(a >> (T::BITS - 1) != 0)
    }

    #[inline(always)]
    fn select<T: Unsigned>(self, mask: u64, yes: u64, no: u64) -> u64 {
        write::<T>(core::hint::select_unpredictable(mask != 0, read(yes), read(no)))
    }

    #[inline(always)]
    fn bitmask<T: Unsigned>(self, mask: u64) -> u32 {
        u32::from(mask != 0)
    }

    #[inline(always)]
    fn unzip<T: Unsigned>(self, a: u64, b: u64) -> [u64; 2] {
        [a, b]
    }

    #[inline(always)]
    fn zip<T: Unsigned>(self, even: u64, odd: u64) -> [u64; 2] {
        [even, odd]
    }

    #[allow(unsafe_code)]
    #[inline(always)]
    unsafe fn store_non_temporal(self, to: *mut u64, value: u64) {
        // SAFETY: the caller answers for `to`.
        unsafe { to.write(value) }
    }
}
