//! The natural logarithm.
//!
//! With x = 2^k m and m between 1/sqrt(2) and sqrt(2), ln(m) = 2 atanh(s) for s = (m - 1) / (m + 1).
//! The division runs beside the multiply-add pipes, and halves the number of terms that they do.
//!
//! @LN_ERROR@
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
            return self.ln_of_normal();
        }
        let tiny = self.less(T::MIN_POSITIVE);
        let scaled = self.replace(tiny, self * T::INTEGRAL);
        let scaling = (tiny & T::bits_of(T::FRACTION_BITS as f64)).cast();
        let (exponent, significand) = scaled.split();
        ln_from_parts(exponent - scaling, significand)
            .replace(!self.greater(0.0), f64::NEG_INFINITY)
            .replace(self.greater(T::MAX), f64::INFINITY)
            .replace(self.less(0.0) | self.is_nan(), f64::NAN)
    }

    /// The logarithm of a positive, finite value that is not subnormal. Finite for any other.
    #[inline(always)]
    pub fn ln_of_normal(self) -> Self {
        let (exponent, significand) = self.split();
        ln_from_parts(exponent, significand)
    }

    /// ln(1 + x), accurate near zero, for finite x above -1.
    #[inline(always)]
    pub fn ln_1p(self) -> Self {
        let sum = self + 1.0;
        sum.ln_of_normal() + (self - (sum - 1.0)) / sum
    }

    /// k and m. Adding to the bits carries into the exponent just when m would reach sqrt(2).
    #[inline(always)]
    fn split(self) -> (Self, Self) {
        let lowest = T::bits_of(FRAC_1_SQRT_2);
        let shifted = self.bits() + (T::bits_of(1.0) - lowest);
        let biased = ((shifted >> T::FRACTION_BITS) | T::bits_of(T::INTEGRAL)).cast::<T>();
        let significand = ((shifted & T::FRACTION_MASK) + lowest).cast();
        (biased - (T::INTEGRAL + T::EXPONENT_BIAS as f64), significand)
    }
}

#[inline(always)]
fn ln_from_parts<S: Simd, T: Real>(k: Vector<S, T>, m: Vector<S, T>) -> Vector<S, T> {
    // 2s = f - sf, and f is exact, so the rounding of s touches only the small part.
    let f = m - 1.0;
    let s = f / (m + 1.0);
    let z = s * s;
    let series = if T::IS_SINGLE { z.polynomial(LN_F32) } else { z.polynomial(LN_F64) };
    k.mul_add(LN_2, s.mul_add(z.mul_add(series, -f), f))
}
