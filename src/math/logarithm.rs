//! The natural logarithm.
//!
//! With x = 2^k m and m between 1/sqrt(2) and sqrt(2), ln(m) = 2 atanh(s) for s = (m - 1) / (m + 1).
//! The division runs beside the multiply-add pipes, and halves the number of terms that they do.
//!
//! Worst errors: 0.96 ulp at 0.64138037 over every `f32`, and 1.27 ulp at 0.6300353370416459
//! among 20 million `f64`s.
//! `scripts/fit_polynomials.py` refits the coefficients.

use crate::simd::{Real, Simd, Vector};
use core::f64::consts::{FRAC_1_SQRT_2, LN_2};

/// (2 atanh(s) / s - 2) / s^2, in s^2.
const LN_F32: [f64; 3] = [0.6666677594184875, 0.3997758626937866, 0.29870694875717163];
const LN_F64: [f64; 7] = [
    0.6666666666666734,
    0.3999999999941705,
    0.2857142874189054,
    0.2222219862189773,
    0.1818356188946212,
    0.15314110852329083,
    0.14795364062111957,
];

impl<S: Simd, T: Real> Vector<S, T> {
    /// The logarithm of any value.
    #[inline(always)]
    pub fn ln(self) -> Self {
        let ordinary = self.greater(T::MIN_POSITIVE) & self.less(f64::INFINITY);
        if ordinary.all() {
            return self.ln_unchecked();
        }
        let tiny = self.less(T::MIN_POSITIVE);
        let scaled = self.replace(tiny, self * T::INTEGRAL);
        let scaling = self.constant(T::FRACTION_BITS as f64).keep(tiny);
        scaled
            .begin_ln()
            .finish_with(
                #[inline(always)]
                |k| k - scaling,
            )
            .replace(!self.greater(0.0), f64::NEG_INFINITY)
            .replace(self.greater(T::MAX), f64::INFINITY)
            .replace(self.less(0.0) | self.is_nan(), f64::NAN)
    }

    /// The logarithm of a positive, finite value that is not subnormal. Finite for any other.
    #[inline(always)]
    pub fn ln_unchecked(self) -> Self {
        self.begin_ln().finish()
    }

    /// ln(1 + x), accurate near zero, for finite x above -1.
    #[inline(always)]
    pub fn ln_1p(self) -> Self {
        let sum = self + 1.0;
        sum.ln_unchecked() + (self - (sum - 1.0)) / sum
    }

    /// The first half of [`ln_unchecked`](Self::ln_unchecked), up to the division.
    #[inline(always)]
    pub fn begin_ln(self) -> Logarithm<S, T> {
        // Adding to the bits carries into the exponent just when m would reach sqrt(2).
        let shifted = self.bits() + (T::bits_of(1.0) - T::bits_of(FRAC_1_SQRT_2));
        let m = ((shifted & T::FRACTION_MASK) + T::bits_of(FRAC_1_SQRT_2)).cast::<T>();
        Logarithm { shifted, f: m - 1.0, s: (m - 1.0) / (m + 1.0) }
    }
}

/// A logarithm half done: bits whose exponent is k, f = m - 1, and s.
#[derive(Clone, Copy)]
pub struct Logarithm<S: Simd, T: Real> {
    pub shifted: Vector<S, T::Bits>,
    pub f: Vector<S, T>,
    pub s: Vector<S, T>,
}

impl<S: Simd, T: Real> Logarithm<S, T> {
    #[inline(always)]
    pub fn finish(self) -> Vector<S, T> {
        self.finish_with(
            #[inline(always)]
            |k| k,
        )
    }

    #[inline(always)]
    fn finish_with(self, adjust: impl Fn(Vector<S, T>) -> Vector<S, T>) -> Vector<S, T> {
        let Self { shifted, f, s } = self;
        let biased = ((shifted >> T::FRACTION_BITS) | T::bits_of(T::INTEGRAL)).cast::<T>();
        let k = adjust(biased - (T::INTEGRAL + T::EXPONENT_BIAS as f64));
        let z = s * s;
        let series = if T::IS_SINGLE { z.polynomial(LN_F32) } else { z.polynomial(LN_F64) };
        // 2s = f - sf, and f is exact, so the rounding of s touches only the small part.
        k.mul_add(LN_2, s.mul_add(z.mul_add(series, -f), f))
    }
}
