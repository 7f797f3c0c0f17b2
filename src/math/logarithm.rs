//! The natural logarithm.
//!
//! With x = 2^k m and m between 1/sqrt(2) and sqrt(2), ln(m) = 2 atanh(s) for s = (m - 1) / (m + 1).
//! The division runs beside the multiply-add pipes, and halves the number of terms that they do.
//!
//! Worst errors: 0.96 ulp at 0.64138037 over every `f32`, and 1.27 ulp at 0.6300353370416459
//! among 20 million `f64`s.
//! `scripts/fit_polynomials.py` refits the coefficients.

use super::rarely;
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

/// (2 atanh(s) / s - 2 - 2 s^2 / 3) / s^4, in s^2. Its error is part of that of `pow`.
const LONG_LN_F32: [f64; 3] = [0.40000152587890625, 0.2854708433151245, 0.23419900238513947];
const LONG_LN_F64: [f64; 7] = [
    0.4000000000000225,
    0.28571428570102136,
    0.22222222519487034,
    0.18181784403482598,
    0.1538675573413027,
    0.13256853216716616,
    0.13196014642863416,
];

/// What rounding 2 / 3 to each type loses.
const TWO_THIRDS_REST_F32: f64 = -1.9868215517249155e-08;
const TWO_THIRDS_REST_F64: f64 = 3.700743415417188e-17;

impl<S: Simd, T: Real> Vector<S, T> {
    /// The logarithm of any value.
    #[inline(always)]
    pub fn ln(self) -> Self {
        let ordinary = self.greater(T::MIN_POSITIVE) & self.less(f64::INFINITY);
        if ordinary.all() {
            return self.ln_unchecked();
        }
        rarely(
            self.simd,
            #[inline(always)]
            move || self.ln_of_any(),
        )
    }

    #[inline(always)]
    pub(super) fn ln_of_any(self) -> Self {
        self.begin_ln_of_positive()
            .finish()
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
        // Subtracting from the bits borrows from the exponent just when m is to be below 1.
        let exponent = (self.bits() - T::bits_of(FRAC_1_SQRT_2)) & !T::FRACTION_MASK;
        let m = (self.bits() - exponent).cast::<T>();
        Logarithm { exponent, f: m - 1.0, s: (m - 1.0) / (m + 1.0) }
    }

    /// The same for a subnormal value too, which is first doubled until it is normal.
    #[inline(always)]
    pub(super) fn begin_ln_of_positive(self) -> Logarithm<S, T> {
        let tiny = self.less(T::MIN_POSITIVE);
        let begun = self.replace(tiny, self * T::INTEGRAL).begin_ln();
        let doublings = self.bits().constant((T::FRACTION_BITS as u64) << T::FRACTION_BITS);
        Logarithm { exponent: begun.exponent - doublings.keep(tiny), ..begun }
    }
}

/// A logarithm half done: k in the place of a float's exponent, f = m - 1, and s.
#[derive(Clone, Copy)]
pub struct Logarithm<S: Simd, T: Real> {
    pub exponent: Vector<S, T::Bits>,
    pub f: Vector<S, T>,
    pub s: Vector<S, T>,
}

impl<S: Simd, T: Real> Logarithm<S, T> {
    #[inline(always)]
    pub fn finish(self) -> Vector<S, T> {
        let Self { exponent, f, s } = self;
        let z = s * s;
        let series = if T::IS_SINGLE { z.polynomial(LN_F32) } else { z.polynomial(LN_F64) };
        // 2s = f - sf, and f is exact, so the rounding of s touches only the small part.
        let ln_m = s.mul_add(z.mul_add(series, -f), f);
        exponent.exponent_to_float::<T>().mul_add(LN_2 * T::EPSILON, ln_m)
    }

    /// The logarithm as a rounded value and what the rounding lost.
    #[inline(always)]
    pub(super) fn finish_long(self) -> [Vector<S, T>; 2] {
        let Self { exponent, f, s } = self;
        let (z, twice) = (s * s, s + s);
        let cube = z * s;
        let cube_lost = s.mul_add(s, -z).mul_add(s, z.mul_add(s, -cube));
        // What the rounding of s lost, times the slope of 2 atanh(s).
        let s_lost = s.mul_add(-f, f - twice) / (s + 1.0);
        let series = if T::IS_SINGLE {
            z.polynomial(LONG_LN_F32).mul_add(z, TWO_THIRDS_REST_F32)
        } else {
            z.polynomial(LONG_LN_F64).mul_add(z, TWO_THIRDS_REST_F64)
        };
        // k ln(2) + 2s + 2s^3 / 3, where each sum's error is found exactly (Dekker, 1971).
        let ([short, rest], k) = (Vector::<S, T>::LN_2_PARTS, exponent.exponent_to_float::<T>());
        let (short, rest) = (short * T::EPSILON, rest * T::EPSILON);
        let two_terms = cube.mul_add(2.0 / 3.0, twice);
        let large = k.mul_add(short, two_terms);
        let lost =
            cube.mul_add(2.0 / 3.0, twice - two_terms) + (k.mul_add(short, -large) + two_terms);
        let small =
            cube.mul_add(series, k.mul_add(rest, cube_lost.mul_add(2.0 / 3.0, lost + s_lost)));
        let sum = large + small;
        [sum, large - sum + small]
    }
}
