//! The AVX2 and FMA backend.
#![allow(unsafe_code)]

use super::{Factor, Kind, Lane, Real, Simd, Twice, Unsigned};
use bytemuck::must_cast as cast;
use core::arch::asm;
use core::arch::x86_64::*;

/// Proof that the CPU has AVX2 and FMA.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Self> {
        cpufeatures::new!(features, "avx2", "fma");
        features::get().then_some(Self(()))
    }
}

/// Calls an intrinsic, reinterpreting its arguments and its result as needed.
macro_rules! op {
    ($intrinsic:ident $(::<$constant:tt>)? ($($argument:expr),*)) => {
        // SAFETY: used only where `self` proves the CPU's support, and never to access memory.
        cast(unsafe { $intrinsic $(::<$constant>)? ($(cast($argument)),*) })
    };
}
pub(super) use op;

impl Avx2 {
    #[inline(always)]
    fn top_bits<T: Unsigned>(self, mask: __m256i) -> u32 {
        if T::BITS == 32 { op!(_mm256_movemask_ps(mask)) } else { op!(_mm256_movemask_pd(mask)) }
    }
}

/// Hides a value from the optimiser, at no cost.
#[inline(always)]
pub(super) fn opaque(mut value: u32) -> u32 {
    // SAFETY: this is a comment, and no instruction.
    unsafe { asm!("/* {:e} */", inout(reg) value, options(pure, nomem, nostack, preserves_flags)) };
    value
}

impl Simd for Avx2 {
    type Register = __m256i;
    type Wide = Twice<Twice<Self>>;
    type Columns = Twice<Self>;
    type Batch = Twice<Twice<Self>>;

    #[inline(always)]
    fn wide(self) -> Self::Wide {
        Twice(Twice(self))
    }

    #[inline(always)]
    fn columns(self) -> Self::Columns {
        Twice(self)
    }

    #[inline(always)]
    fn batch(self) -> Self::Batch {
        Twice(Twice(self))
    }

    #[inline(always)]
    fn out_of_line(self, f: impl FnOnce()) {
        #[cold]
        #[inline(never)]
        #[target_feature(enable = "avx2,fma")]
        fn entry(f: impl FnOnce()) {
            f();
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { entry(f) }
    }

    #[inline(always)]
    fn splat<T: Lane>(self, value: T) -> __m256i {
        match T::KIND {
            Kind::U32 | Kind::F32 => op!(_mm256_set1_epi32(bytemuck::cast::<T, i32>(value))),
            Kind::U64 | Kind::F64 => op!(_mm256_set1_epi64x(bytemuck::cast::<T, i64>(value))),
        }
    }

    #[inline(always)]
    fn add<T: Lane>(self, a: __m256i, b: __m256i) -> __m256i {
        match T::KIND {
            Kind::U32 => op!(_mm256_add_epi32(a, b)),
            Kind::U64 => op!(_mm256_add_epi64(a, b)),
            Kind::F32 => op!(_mm256_add_ps(a, b)),
            Kind::F64 => op!(_mm256_add_pd(a, b)),
        }
    }

    #[inline(always)]
    fn sub<T: Lane>(self, a: __m256i, b: __m256i) -> __m256i {
        match T::KIND {
            Kind::U32 => op!(_mm256_sub_epi32(a, b)),
            Kind::U64 => op!(_mm256_sub_epi64(a, b)),
            Kind::F32 => op!(_mm256_sub_ps(a, b)),
            Kind::F64 => op!(_mm256_sub_pd(a, b)),
        }
    }

    #[inline(always)]
    fn mul<T: Factor>(self, a: __m256i, b: __m256i) -> __m256i {
        match T::KIND {
            Kind::F32 => op!(_mm256_mul_ps(a, b)),
            Kind::F64 => op!(_mm256_mul_pd(a, b)),
            _ => op!(_mm256_mullo_epi32(a, b)),
        }
    }

    #[inline(always)]
    fn widening_mul(self, a: __m256i, b: __m256i) -> __m256i {
        op!(_mm256_mul_epu32(a, b))
    }

    #[inline(always)]
    fn div<T: Real>(self, a: __m256i, b: __m256i) -> __m256i {
        if T::IS_SINGLE { op!(_mm256_div_ps(a, b)) } else { op!(_mm256_div_pd(a, b)) }
    }

    #[inline(always)]
    fn sqrt<T: Real>(self, a: __m256i) -> __m256i {
        if T::IS_SINGLE { op!(_mm256_sqrt_ps(a)) } else { op!(_mm256_sqrt_pd(a)) }
    }

    #[inline(always)]
    fn mul_add<T: Real>(self, a: __m256i, b: __m256i, c: __m256i) -> __m256i {
        if T::IS_SINGLE { op!(_mm256_fmadd_ps(a, b, c)) } else { op!(_mm256_fmadd_pd(a, b, c)) }
    }

    #[inline(always)]
    fn min<T: Real>(self, a: __m256i, b: __m256i) -> __m256i {
        if T::IS_SINGLE { op!(_mm256_min_ps(a, b)) } else { op!(_mm256_min_pd(a, b)) }
    }

    #[inline(always)]
    fn max<T: Real>(self, a: __m256i, b: __m256i) -> __m256i {
        if T::IS_SINGLE { op!(_mm256_max_ps(a, b)) } else { op!(_mm256_max_pd(a, b)) }
    }

    #[inline(always)]
    fn to_float<T: Real>(self, a: __m256i) -> __m256i {
        if T::IS_SINGLE { op!(_mm256_cvtepi32_ps(a)) } else { super::portable::to_double(self, a) }
    }

    #[inline(always)]
    fn top_to_float<T: Real>(self, a: __m256i) -> __m256i {
        let top = self.shr::<T::Bits>(a, T::SPARE_BITS as u32);
        if T::IS_SINGLE {
            return self.to_float::<T>(top);
        }
        // As the significand of 2^52, the 53 bits have their highest set, whether it was or not.
        let unit = self.splat(f64::INTEGRAL);
        self.sub::<f64>(
            self.or(top, unit),
            self.select::<u64>(self.top_bit::<u64>(a), self.splat(0.0), unit),
        )
    }

    /// Without a rotation the shift units are the busiest, so this multiplies instead.
    #[inline(always)]
    fn add_shifted(self, a: __m256i, count: u32) -> __m256i {
        self.mul::<u32>(a, self.splat(opaque(1 + (1 << count))))
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        op!(_mm256_and_si256(a, b))
    }

    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        op!(_mm256_or_si256(a, b))
    }

    #[inline(always)]
    fn xor(self, a: __m256i, b: __m256i) -> __m256i {
        op!(_mm256_xor_si256(a, b))
    }

    #[inline(always)]
    fn shl<T: Unsigned>(self, a: __m256i, count: u32) -> __m256i {
        let by = self.splat(T::truncate(count.into()));
        if T::BITS == 32 { op!(_mm256_sllv_epi32(a, by)) } else { op!(_mm256_sllv_epi64(a, by)) }
    }

    #[inline(always)]
    fn shr<T: Unsigned>(self, a: __m256i, count: u32) -> __m256i {
        let by = self.splat(T::truncate(count.into()));
        if T::BITS == 32 { op!(_mm256_srlv_epi32(a, by)) } else { op!(_mm256_srlv_epi64(a, by)) }
    }

    #[inline(always)]
    fn less<T: Lane>(self, a: __m256i, b: __m256i) -> __m256i {
        // Only signed integers can be compared; flipping the top bit keeps the order.
        let top = self.splat(T::Bits::truncate(1 << (T::BITS - 1)));
        match T::KIND {
            Kind::U32 => op!(_mm256_cmpgt_epi32(self.xor(b, top), self.xor(a, top))),
            Kind::U64 => op!(_mm256_cmpgt_epi64(self.xor(b, top), self.xor(a, top))),
            Kind::F32 => op!(_mm256_cmp_ps::<_CMP_LT_OQ>(a, b)),
            Kind::F64 => op!(_mm256_cmp_pd::<_CMP_LT_OQ>(a, b)),
        }
    }

    #[inline(always)]
    fn equal<T: Unsigned>(self, a: __m256i, b: __m256i) -> __m256i {
        if T::BITS == 32 { op!(_mm256_cmpeq_epi32(a, b)) } else { op!(_mm256_cmpeq_epi64(a, b)) }
    }

    /// The compiler drops this where the mask's user reads only top bits, as most do.
    #[inline(always)]
    fn top_bit<T: Unsigned>(self, a: __m256i) -> __m256i {
        let zero = self.splat(0_u32);
        if T::BITS == 32 {
            op!(_mm256_cmpgt_epi32(zero, a))
        } else {
            op!(_mm256_cmpgt_epi64(zero, a))
        }
    }

    #[inline(always)]
    fn select<T: Unsigned>(self, mask: __m256i, yes: __m256i, no: __m256i) -> __m256i {
        if T::BITS == 32 {
            op!(_mm256_blendv_ps(no, yes, mask))
        } else {
            op!(_mm256_blendv_pd(no, yes, mask))
        }
    }

    #[inline(always)]
    fn bitmask<T: Unsigned>(self, mask: __m256i) -> u32 {
        // The optimiser would merge the masks of several registers, by a much slower route.
        opaque(self.top_bits::<T>(mask))
    }

    #[inline(always)]
    fn any<T: Unsigned>(self, mask: __m256i) -> bool {
        self.top_bits::<T>(mask) != 0
    }

    #[inline(always)]
    fn unzip<T: Unsigned>(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        if T::BITS == 32 {
            [op!(_mm256_shuffle_ps::<0x88>(a, b)), op!(_mm256_shuffle_ps::<0xDD>(a, b))]
        } else {
            [op!(_mm256_unpacklo_epi64(a, b)), op!(_mm256_unpackhi_epi64(a, b))]
        }
    }

    #[inline(always)]
    fn zip<T: Unsigned>(self, even: __m256i, odd: __m256i) -> [__m256i; 2] {
        if T::BITS == 32 {
            [op!(_mm256_unpacklo_epi32(even, odd)), op!(_mm256_unpackhi_epi32(even, odd))]
        } else {
            [op!(_mm256_unpacklo_epi64(even, odd)), op!(_mm256_unpackhi_epi64(even, odd))]
        }
    }

    /// Shuffles are cheap only within each half of a register.
    #[inline(always)]
    fn regroup(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        [op!(_mm256_permute2x128_si256::<0x20>(a, b)), op!(_mm256_permute2x128_si256::<0x31>(a, b))]
    }

    /// Short of registers, the compiler would finish one chain before it began the next.
    #[inline(always)]
    fn tie(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        #[inline]
        #[target_feature(enable = "avx")]
        fn tie(mut a: __m256i, mut b: __m256i) -> [__m256i; 2] {
            // SAFETY: this is a comment, and no instruction.
            unsafe {
                asm!("/* {} {} */", inout(ymm_reg) a, inout(ymm_reg) b, options(pure, nomem, nostack, preserves_flags));
            }
            [a, b]
        }
        op!(tie(a, b))
    }

    #[inline(always)]
    unsafe fn store_non_temporal(self, to: *mut __m256i, value: __m256i) {
        // SAFETY: `self` proves the CPU's support, and the caller answers for `to` and the fence.
        unsafe { _mm256_stream_si256(to, value) }
    }
}
