//! The portable backend, on `wide`: SSE2, NEON, WebAssembly or plain code, by the build's target.

use super::{Factor, Kind, Lane, Real, Simd, Twice, Unsigned, Vector, fma};
use bytemuck::must_cast as cast;
use wide::{f32x4, f64x2, i32x4, i64x2, u32x4, u64x2};

/// Needs nothing of the CPU beyond the build's target.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

/// Evaluates an expression with the named registers read as one type.
macro_rules! typed {
    ($type:ty, |$($register:ident),*| $result:expr) => {{
        $(let $register: $type = cast($register);)*
        cast($result)
    }};
}

/// `u64` to `f64` without a conversion instruction: each half is put in the significand of a
/// power of two, and only the final sum rounds.
#[inline(always)]
pub fn to_double<S: Simd>(simd: S, register: S::Register) -> S::Register {
    const LOW_UNIT: f64 = (1_u128 << 52) as f64;
    const HIGH_UNIT: f64 = (1_u128 << 84) as f64;
    let value = Vector::<S, u64>::new(simd, register);
    let low = ((value & 0xFFFF_FFFF) | LOW_UNIT.to_bits()).cast::<f64>();
    let high = ((value >> 32) | HIGH_UNIT.to_bits()).cast::<f64>();
    (high - (HIGH_UNIT + LOW_UNIT) + low).register()
}

/// What `wide` would do lane by lane, through the general registers.
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[allow(unsafe_code)]
mod neon {
    use super::{cast, u32x4};
    use core::arch::aarch64::{vaddvq_u64, vmovn_u64, vmull_u32};

    #[inline(always)]
    pub fn widening_mul(a: u32x4, b: u32x4) -> u32x4 {
        // SAFETY: the build's target has NEON, and no memory is accessed.
        cast(unsafe { vmull_u32(vmovn_u64(cast(a)), vmovn_u64(cast(b))) })
    }

    #[inline(always)]
    pub fn bitmask_of_two(mask: u32x4) -> u32 {
        // SAFETY: the build's target has NEON, and no memory is accessed.
        unsafe { vaddvq_u64(cast(mask & u32x4::from_array([1, 0, 2, 0]))) as u32 }
    }
}

impl Simd for Portable {
    type Register = u32x4;
    #[cfg(target_arch = "aarch64")]
    type Wide = Twice<Twice<Self>>;
    /// Where each multiply-add is a call, there is no latency to hide.
    #[cfg(not(target_arch = "aarch64"))]
    type Wide = Self;
    type Columns = Twice<Self>;
    type Batch = Self::Wide;
    /// `wide` fuses its multiply-add only on these targets.
    const HAS_FMA: bool = cfg!(any(
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "x86_64", target_feature = "fma")
    ));

    #[inline(always)]
    fn wide(self) -> Self::Wide {
        #[cfg(target_arch = "aarch64")]
        return Twice(Twice(self));
        #[cfg(not(target_arch = "aarch64"))]
        return self;
    }

    #[inline(always)]
    fn columns(self) -> Self::Columns {
        Twice(self)
    }

    #[inline(always)]
    fn batch(self) -> Self::Batch {
        self.wide()
    }

    #[inline(always)]
    fn splat<T: Lane>(self, value: T) -> u32x4 {
        match T::KIND {
            Kind::U32 | Kind::F32 => u32x4::splat(bytemuck::cast(value)),
            Kind::U64 | Kind::F64 => cast(u64x2::splat(bytemuck::cast(value))),
        }
    }

    #[inline(always)]
    fn add<T: Lane>(self, a: u32x4, b: u32x4) -> u32x4 {
        match T::KIND {
            Kind::U32 => a + b,
            Kind::U64 => typed!(u64x2, |a, b| a + b),
            Kind::F32 => typed!(f32x4, |a, b| a + b),
            Kind::F64 => typed!(f64x2, |a, b| a + b),
        }
    }

    #[inline(always)]
    fn sub<T: Lane>(self, a: u32x4, b: u32x4) -> u32x4 {
        match T::KIND {
            Kind::U32 => a - b,
            Kind::U64 => typed!(u64x2, |a, b| a - b),
            Kind::F32 => typed!(f32x4, |a, b| a - b),
            Kind::F64 => typed!(f64x2, |a, b| a - b),
        }
    }

    #[inline(always)]
    fn mul<T: Factor>(self, a: u32x4, b: u32x4) -> u32x4 {
        match T::KIND {
            Kind::F32 => typed!(f32x4, |a, b| a * b),
            Kind::F64 => typed!(f64x2, |a, b| a * b),
            _ => a * b,
        }
    }

    #[inline(always)]
    fn widening_mul(self, a: u32x4, b: u32x4) -> u32x4 {
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        return neon::widening_mul(a, b);
        #[cfg(not(all(target_arch = "aarch64", target_feature = "neon")))]
        return typed!(u64x2, |a, b| (a & u64x2::splat(0xFFFF_FFFF))
            * (b & u64x2::splat(0xFFFF_FFFF)));
    }

    #[inline(always)]
    fn div<T: Real>(self, a: u32x4, b: u32x4) -> u32x4 {
        if T::IS_SINGLE { typed!(f32x4, |a, b| a / b) } else { typed!(f64x2, |a, b| a / b) }
    }

    #[inline(always)]
    fn sqrt<T: Real>(self, a: u32x4) -> u32x4 {
        if T::IS_SINGLE { typed!(f32x4, |a| a.sqrt()) } else { typed!(f64x2, |a| a.sqrt()) }
    }

    #[inline(always)]
    fn mul_add<T: Real>(self, a: u32x4, b: u32x4, c: u32x4) -> u32x4 {
        match (Self::HAS_FMA, T::IS_SINGLE) {
            (true, true) => typed!(f32x4, |a, b, c| a.mul_add(b, c)),
            (true, false) => typed!(f64x2, |a, b, c| a.mul_add(b, c)),
            (false, true) => typed!([f32; 4], |a, b, c| fma::singles(a, b, c)),
            (false, false) => typed!([f64; 2], |a, b, c| fma::doubles(a, b, c)),
        }
    }

    #[inline(always)]
    fn min<T: Real>(self, a: u32x4, b: u32x4) -> u32x4 {
        self.less::<T>(a, b).bitselect(a, b)
    }

    #[inline(always)]
    fn max<T: Real>(self, a: u32x4, b: u32x4) -> u32x4 {
        self.less::<T>(b, a).bitselect(a, b)
    }

    #[inline(always)]
    fn to_float<T: Real>(self, a: u32x4) -> u32x4 {
        match T::IS_SINGLE {
            true => typed!(i32x4, |a| a.round_float()),
            // NEON has an instruction for this, which the compiler finds.
            false if cfg!(target_arch = "aarch64") => {
                typed!([i64; 2], |a| [a[0] as f64, a[1] as f64])
            }
            false => to_double(self, a),
        }
    }

    #[cfg(target_arch = "aarch64")]
    #[inline(always)]
    fn exponent_to_float<T: Real>(self, a: u32x4) -> u32x4 {
        self.to_float::<T>(a)
    }

    #[inline(always)]
    fn and(self, a: u32x4, b: u32x4) -> u32x4 {
        a & b
    }

    #[inline(always)]
    fn or(self, a: u32x4, b: u32x4) -> u32x4 {
        a | b
    }

    #[inline(always)]
    fn xor(self, a: u32x4, b: u32x4) -> u32x4 {
        a ^ b
    }

    #[inline(always)]
    fn shl<T: Unsigned>(self, a: u32x4, count: u32) -> u32x4 {
        if T::BITS == 32 { a << count } else { typed!(u64x2, |a| a << count) }
    }

    #[inline(always)]
    fn shr<T: Unsigned>(self, a: u32x4, count: u32) -> u32x4 {
        if T::BITS == 32 { a >> count } else { typed!(u64x2, |a| a >> count) }
    }

    #[inline(always)]
    fn less<T: Lane>(self, a: u32x4, b: u32x4) -> u32x4 {
        match T::KIND {
            Kind::U32 => a.simd_lt(b),
            Kind::U64 => typed!(u64x2, |a, b| a.simd_lt(b)),
            Kind::F32 => typed!(f32x4, |a, b| a.simd_lt(b)),
            Kind::F64 => typed!(f64x2, |a, b| a.simd_lt(b)),
        }
    }

    #[inline(always)]
    fn equal<T: Unsigned>(self, a: u32x4, b: u32x4) -> u32x4 {
        if T::BITS == 32 { a.simd_eq(b) } else { typed!(u64x2, |a, b| a.simd_eq(b)) }
    }

    #[inline(always)]
    fn top_bit<T: Unsigned>(self, a: u32x4) -> u32x4 {
        if T::BITS == 32 {
            typed!(i32x4, |a| a.is_negative())
        } else {
            typed!(i64x2, |a| a.is_negative())
        }
    }

    #[inline(always)]
    fn select<T: Unsigned>(self, mask: u32x4, yes: u32x4, no: u32x4) -> u32x4 {
        mask.bitselect(yes, no)
    }

    #[inline(always)]
    fn bitmask<T: Unsigned>(self, mask: u32x4) -> u32 {
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        if T::BITS == 64 {
            return neon::bitmask_of_two(mask);
        }
        if T::BITS == 32 {
            typed!(i32x4, |mask| mask.to_bitmask())
        } else {
            typed!(i64x2, |mask| mask.to_bitmask())
        }
    }

    #[inline(always)]
    fn unzip<T: Unsigned>(self, a: u32x4, b: u32x4) -> [u32x4; 2] {
        // On four lanes, zipping twice unzips; on two, the two are the same.
        let [a, b] = self.zip::<T>(a, b);
        if T::BITS == 32 { self.zip::<T>(a, b) } else { [a, b] }
    }

    #[inline(always)]
    fn zip<T: Unsigned>(self, even: u32x4, odd: u32x4) -> [u32x4; 2] {
        if T::BITS == 32 {
            [even.interleave_low(odd), even.interleave_high(odd)]
        } else {
            typed!(u64x2, |even, odd| [even.interleave_low(odd), even.interleave_high(odd)])
        }
    }

    #[allow(unsafe_code)]
    #[inline(always)]
    unsafe fn store_non_temporal(self, to: *mut u32x4, value: u32x4) {
        // SAFETY: the caller answers for `to`.
        unsafe { to.write(value) }
    }
}
