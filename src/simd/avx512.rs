//! The AVX-512 backend (F, DQ, VL and BW).
#![allow(unsafe_code)]

use super::avx2::{Avx2, op, opaque};
use super::{Factor, Kind, Lane, Real, Simd, Steps, Twice, Unsigned};
use bytemuck::must_cast as cast;
use core::arch::x86_64::*;

/// Proof that the CPU has AVX-512 F, DQ, VL and BW, and with them AVX2 and FMA.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(pub Avx2);

impl Avx512 {
    #[inline]
    pub fn detect() -> Option<Self> {
        cpufeatures::new!(features, "avx512f", "avx512dq", "avx512vl", "avx512bw");
        Avx2::detect().filter(|_| features::get()).map(Self)
    }

    /// Picks lanes from `a` followed by `b`, by the indices for 32-bit or for 64-bit lanes.
    #[inline(always)]
    fn permute<T: Unsigned>(self, a: __m512i, b: __m512i, by: ([u32; 16], [u64; 8])) -> __m512i {
        if T::BITS == 32 {
            op!(_mm512_permutex2var_epi32(a, by.0, b))
        } else {
            op!(_mm512_permutex2var_epi64(a, by.1, b))
        }
    }
}

/// Indices for [`Avx512::permute`], from a formula in the lane `i` and the number of lanes `n`.
macro_rules! indices {
    (|$i:ident, $n:ident| $index:expr) => {
const { (indices!(@ u32, 16, $i, $n, $index), indices!(@ u64, 8, $i, $n, $index)) }
    };
    (@ $type:ty, $lanes:literal, $i:ident, $n:ident, $index:expr) => {{
        let (mut indices, mut $i, $n) = ([0; $lanes], 0, $lanes);
        while $i < $n {
            indices[$i] = $index as $type;
            $i += 1;
        }
        indices
    }};
}

// Masks are kept in vector registers, as on the other backends. The compiler removes the round
// trip between those and the mask registers.
impl Simd for Avx512 {
    type Register = __m512i;
    type Wide = Twice<Self>;
    type Columns = Twice<Twice<Self>>;
    type Batch = Twice<Twice<Self>>;

    #[inline(always)]
    fn wide(self) -> Self::Wide {
        Twice(self)
    }

    #[inline(always)]
    fn columns(self) -> Self::Columns {
        Twice(Twice(self))
    }

    #[inline(always)]
    fn batch(self) -> Self::Batch {
        Twice(Twice(self))
    }

    #[inline(always)]
    fn out_of_line(self, f: impl FnOnce()) {
        #[cold]
        #[inline(never)]
        #[target_feature(enable = "avx512f,avx512dq,avx512vl,avx512bw")]
        fn entry(f: impl FnOnce()) {
            f();
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { entry(f) }
    }

    #[inline(always)]
    fn splat<T: Lane>(self, value: T) -> __m512i {
        match T::KIND {
            Kind::U32 | Kind::F32 => op!(_mm512_set1_epi32(bytemuck::cast::<T, i32>(value))),
            Kind::U64 | Kind::F64 => op!(_mm512_set1_epi64(bytemuck::cast::<T, i64>(value))),
        }
    }

    #[inline(always)]
    fn add<T: Lane>(self, a: __m512i, b: __m512i) -> __m512i {
        match T::KIND {
            Kind::U32 => op!(_mm512_add_epi32(a, b)),
            Kind::U64 => op!(_mm512_add_epi64(a, b)),
            Kind::F32 => op!(_mm512_add_ps(a, b)),
            Kind::F64 => op!(_mm512_add_pd(a, b)),
        }
    }

    #[inline(always)]
    fn sub<T: Lane>(self, a: __m512i, b: __m512i) -> __m512i {
        match T::KIND {
            Kind::U32 => op!(_mm512_sub_epi32(a, b)),
            Kind::U64 => op!(_mm512_sub_epi64(a, b)),
            Kind::F32 => op!(_mm512_sub_ps(a, b)),
            Kind::F64 => op!(_mm512_sub_pd(a, b)),
        }
    }

    #[inline(always)]
    fn mul<T: Factor>(self, a: __m512i, b: __m512i) -> __m512i {
        match T::KIND {
            Kind::F32 => op!(_mm512_mul_ps(a, b)),
            Kind::F64 => op!(_mm512_mul_pd(a, b)),
            _ => op!(_mm512_mullo_epi32(a, b)),
        }
    }

    #[inline(always)]
    fn widening_mul(self, a: __m512i, b: __m512i) -> __m512i {
        op!(_mm512_mul_epu32(a, b))
    }

    #[inline(always)]
    fn div<T: Real>(self, a: __m512i, b: __m512i) -> __m512i {
        if T::IS_SINGLE { op!(_mm512_div_ps(a, b)) } else { op!(_mm512_div_pd(a, b)) }
    }

    #[inline(always)]
    fn sqrt<T: Real>(self, a: __m512i) -> __m512i {
        if T::IS_SINGLE { op!(_mm512_sqrt_ps(a)) } else { op!(_mm512_sqrt_pd(a)) }
    }

    #[inline(always)]
    fn mul_add<T: Real>(self, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        if T::IS_SINGLE { op!(_mm512_fmadd_ps(a, b, c)) } else { op!(_mm512_fmadd_pd(a, b, c)) }
    }

    #[inline(always)]
    fn min<T: Real>(self, a: __m512i, b: __m512i) -> __m512i {
        if T::IS_SINGLE { op!(_mm512_min_ps(a, b)) } else { op!(_mm512_min_pd(a, b)) }
    }

    #[inline(always)]
    fn max<T: Real>(self, a: __m512i, b: __m512i) -> __m512i {
        if T::IS_SINGLE { op!(_mm512_max_ps(a, b)) } else { op!(_mm512_max_pd(a, b)) }
    }

    #[inline(always)]
    fn to_float<T: Real>(self, a: __m512i) -> __m512i {
        if T::IS_SINGLE { op!(_mm512_cvtepi32_ps(a)) } else { op!(_mm512_cvtepi64_pd(a)) }
    }

    #[inline(always)]
    fn exponent_to_float<T: Real>(self, a: __m512i) -> __m512i {
        self.to_float::<T>(a)
    }

    /// One multiplication in a generator's step spares the shift units. On Intel's cores it takes
    /// two turns of the only such unit, so xoshiro's second is left as a shift.
    #[inline(always)]
    fn add_shifted(self, a: __m512i, count: u32) -> __m512i {
        match count {
            3 => self.mul::<u32>(a, self.splat(opaque(9))),
            _ => self.add::<u32>(a, self.shl::<u32>(a, count)),
        }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        op!(_mm512_and_si512(a, b))
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        op!(_mm512_or_si512(a, b))
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        op!(_mm512_xor_si512(a, b))
    }

    #[inline(always)]
    fn shl<T: Unsigned>(self, a: __m512i, count: u32) -> __m512i {
        let by = self.splat(T::truncate(count.into()));
        if T::BITS == 32 { op!(_mm512_sllv_epi32(a, by)) } else { op!(_mm512_sllv_epi64(a, by)) }
    }

    #[inline(always)]
    fn shr<T: Unsigned>(self, a: __m512i, count: u32) -> __m512i {
        let by = self.splat(T::truncate(count.into()));
        if T::BITS == 32 { op!(_mm512_srlv_epi32(a, by)) } else { op!(_mm512_srlv_epi64(a, by)) }
    }

    #[inline(always)]
    fn less<T: Lane>(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the CPU's support, and no memory is accessed.
        unsafe {
            match T::KIND {
                Kind::U32 => _mm512_movm_epi32(_mm512_cmplt_epu32_mask(a, b)),
                Kind::U64 => _mm512_movm_epi64(_mm512_cmplt_epu64_mask(a, b)),
                Kind::F32 => _mm512_movm_epi32(_mm512_cmp_ps_mask::<_CMP_LT_OQ>(cast(a), cast(b))),
                Kind::F64 => _mm512_movm_epi64(_mm512_cmp_pd_mask::<_CMP_LT_OQ>(cast(a), cast(b))),
            }
        }
    }

    #[inline(always)]
    fn equal<T: Unsigned>(self, a: __m512i, b: __m512i) -> __m512i {
        if T::BITS == 32 {
            let mask: u16 = op!(_mm512_cmpeq_epi32_mask(a, b));
            op!(_mm512_movm_epi32(mask))
        } else {
            let mask: u8 = op!(_mm512_cmpeq_epi64_mask(a, b));
            op!(_mm512_movm_epi64(mask))
        }
    }

    #[inline(always)]
    fn top_bit<T: Unsigned>(self, a: __m512i) -> __m512i {
        if T::BITS == 32 {
            op!(_mm512_srai_epi32::<31>(a))
        } else {
            op!(_mm512_srai_epi64::<63>(a))
        }
    }

    #[inline(always)]
    fn select<T: Unsigned>(self, mask: __m512i, yes: __m512i, no: __m512i) -> __m512i {
        let mask = self.bitmask::<T>(mask);
        if T::BITS == 32 {
            op!(_mm512_mask_blend_epi32(mask as u16, no, yes))
        } else {
            op!(_mm512_mask_blend_epi64(mask as u8, no, yes))
        }
    }

    #[inline(always)]
    fn bitmask<T: Unsigned>(self, mask: __m512i) -> u32 {
        if T::BITS == 32 {
            let bits: u16 = op!(_mm512_movepi32_mask(mask));
            bits.into()
        } else {
            let bits: u8 = op!(_mm512_movepi64_mask(mask));
            bits.into()
        }
    }

    #[inline(always)]
    fn unzip<T: Unsigned>(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        [
            self.permute::<T>(a, b, indices!(|i, n| 2 * i)),
            self.permute::<T>(a, b, indices!(|i, n| 2 * i + 1)),
        ]
    }

    #[inline(always)]
    fn zip<T: Unsigned>(self, even: __m512i, odd: __m512i) -> [__m512i; 2] {
        [
            self.permute::<T>(even, odd, indices!(|i, n| i / 2 + i % 2 * n)),
            self.permute::<T>(even, odd, indices!(|i, n| (n + i) / 2 + i % 2 * n)),
        ]
    }

    /// The compiler would merge several such loads into one, and then extract each lane.
    #[inline(always)]
    fn scalar_index(self, index: u32) -> u32 {
        opaque(index)
    }

    /// A binary search in all lanes of 16 bits at once, among steps that two registers hold. Each
    /// probe waits for the one before, so two registers of words are searched side by side.
    #[inline(always)]
    fn rank(self, steps: &Steps, words: &[[u8; 8]; Steps::BLOCK], ranks: &mut [u8; Steps::BLOCK]) {
        const TOPS: [u16; 32] = indices!(@ u16, 32, i, n, 4 * i % 64 + 3);
        let words: [[__m512i; 4]; 2] = cast(*words);
        let [firsts, lasts]: [[__m512i; 2]; 2] = [cast(steps.firsts), cast(steps.lasts)];
        // SAFETY: `self` proves the CPU's support, and no memory is accessed.
        unsafe {
            let (mut tops, mut found) = ([_mm512_setzero_si512(); 2], [_mm512_set1_epi16(31); 2]);
            for (tops, [a, b, c, d]) in tops.iter_mut().zip(words) {
                let low = _mm512_permutex2var_epi16(a, cast(TOPS), b);
                *tops =
                    _mm512_mask_blend_epi64(0xF0, low, _mm512_permutex2var_epi16(c, cast(TOPS), d));
            }
            for stride in [32, 16, 8, 4, 2, 1] {
                for (probe, tops) in found.iter_mut().zip(tops) {
                    let last = _mm512_permutex2var_epi16(lasts[0], *probe, lasts[1]);
                    let lower = _mm512_sub_epi16(*probe, _mm512_set1_epi16(stride / 2));
                    let passed = _mm512_cmplt_epu16_mask(last, tops);
                    *probe = _mm512_mask_add_epi16(lower, passed, lower, _mm512_set1_epi16(stride));
                }
            }
            for ((out, rank), tops) in ranks.as_chunks_mut::<32>().0.iter_mut().zip(found).zip(tops)
            {
                let first = _mm512_permutex2var_epi16(firsts[0], rank, firsts[1]);
                let (unsure, flag) =
                    (_mm512_cmple_epu16_mask(first, tops), _mm512_set1_epi16(Steps::UNSURE.into()));
                *out = cast(_mm512_cvtepi16_epi8(_mm512_mask_add_epi16(rank, unsure, rank, flag)));
            }
        }
    }

    #[inline(always)]
    unsafe fn store_non_temporal(self, to: *mut __m512i, value: __m512i) {
        // SAFETY: `self` proves the CPU's support, and the caller answers for `to` and the fence.
        unsafe { _mm512_stream_si512(to, value) }
    }
}
