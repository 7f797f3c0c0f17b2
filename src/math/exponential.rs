//! The exponential function: e^x = 2^k e^r, for the whole k that leaves |r| <= ln(2) / 2.
//!
//! Worst errors: 1.02 ulp at 59.306038 over every `f32`, and 1.15 ulp at -181.91029662147656
//! among 20 million `f64`s.
//! `scripts/fit_polynomials.py` refits the coefficients.

use super::rarely;
use crate::simd::{Real, Simd, Vector};
use core::f64::consts::{LN_2, LOG2_E};

/// (e^r - 1 - r) / r^2, in r.
const EXP_F32: [f64; 5] = [
    0.4999999403953552,
    0.1666652113199234,
    0.04166821390390396,
    0.008368786424398422,
    0.00138277153018862,
];
const EXP_F64: [f64; 10] = [
    0.5000000000000011,
    0.16666666666666463,
    0.041666666666523675,
    0.008333333333453655,
    0.0013888888946783139,
    0.00019841269621866098,
    2.4801486717151515e-05,
    2.755744097196401e-06,
    2.7633864967231723e-07,
    2.506383440649393e-08,
];

/// What rounding ln(2) to each type loses.
const LN_2_REST_F32: f64 = -1.904654323148236e-9;
const LN_2_REST_F64: f64 = 2.3190468138462996e-17;

/// ln(2) as a part so short that its product with any k is exact, and the rest.
const LN_2_PARTS_F32: [f64; 2] = [0.693145751953125, 1.428606765330187e-06];
const LN_2_PARTS_F64: [f64; 2] = [0.6931471805601177, -1.7239444525614835e-13];

impl<S: Simd, T: Real> Vector<S, T> {
    /// Up to this magnitude, 2^k e^r is a normal number.
    pub(super) const PLAIN_EXP: f64 = if T::IS_SINGLE { 86.0 } else { 707.0 };
    pub(super) const LN_2_PARTS: [f64; 2] =
        if T::IS_SINGLE { LN_2_PARTS_F32 } else { LN_2_PARTS_F64 };

    /// e^x for any x.
    #[inline(always)]
    pub fn exp(self) -> Self {
        if self.abs().less(Self::PLAIN_EXP).all() {
            return self.exp_of_moderate();
        }
        rarely(
            self.simd,
            #[inline(always)]
            move || self.exp_of_any(),
        )
    }

    #[inline(always)]
    fn exp_of_any(self) -> Self {
        // Beyond this every result is zero or infinite.
        let limit = 1.25 * Self::PLAIN_EXP;
        let (k, excess) = self.min(limit).max(-limit).reduce();
        (excess + 1.0).times_power_of_two(k).replace(self.is_nan(), f64::NAN)
    }

    /// e^x for x of magnitude below 86, or 707 in `f64`.
    #[inline(always)]
    pub fn exp_of_moderate(self) -> Self {
        let (k, excess) = self.reduce();
        (excess + 1.0).times_moderate_power_of_two(k)
    }

    /// e^x - 1, accurate near zero, for x from -80 to 80.
    #[inline(always)]
    pub fn exp_m1(self) -> Self {
        let (k, excess) = self.reduce();
        let scale = k.power_of_two();
        excess.mul_add(scale, scale - 1.0)
    }

    /// k + `ROUNDER`, and e^r - 1.
    #[inline(always)]
    fn reduce(self) -> (Self, Self) {
        let rounded = self.mul_add(LOG2_E, T::ROUNDER);
        let k = rounded - T::ROUNDER;
        let rest = if T::IS_SINGLE { LN_2_REST_F32 } else { LN_2_REST_F64 };
        let r = k.mul_add(-rest, k.mul_add(-LN_2, self));
        (rounded, r.exp_m1_of_reduced())
    }

    /// k + `ROUNDER`, and r in two parts, where x is the unrounded product of `self` and `factor`.
    #[inline(always)]
    pub(super) fn reduce_product(self, factor: Self) -> (Self, Self, Self) {
        let rounded = (self * factor).mul_add(LOG2_E, T::ROUNDER);
        let (k, [short, rest]) = (rounded - T::ROUNDER, Self::LN_2_PARTS);
        (rounded, self.mul_add(factor, k * -short), k * -rest)
    }

    /// e^r - 1.
    #[inline(always)]
    pub(super) fn exp_m1_of_reduced(self) -> Self {
        (self * self).mul_add(self.exp_series(), self)
    }

    /// (e^r - 1 - r) / r^2.
    #[inline(always)]
    pub(super) fn exp_series(self) -> Self {
        if T::IS_SINGLE {
            self.polynomial(EXP_F32)
        } else {
            self.paired_polynomial(bytemuck::must_cast::<_, [_; 5]>(EXP_F64))
        }
    }

    /// `self` times 2^k, from k + `ROUNDER`. It may overflow or underflow.
    #[inline(always)]
    pub(super) fn times_power_of_two(self, k: Self) -> Self {
        // 2^k may not be representable, but two halves of it are, and only the last step rounds.
        let half = (k - T::ROUNDER).mul_add(0.5, T::ROUNDER);
        self * half.power_of_two() * (k - half + T::ROUNDER).power_of_two()
    }

    /// The same where the product is a normal number.
    #[inline(always)]
    pub(super) fn times_moderate_power_of_two(self, k: Self) -> Self {
        (self.bits() + (k.bits() << T::FRACTION_BITS)).cast()
    }

    /// 2^k, from k + `ROUNDER`.
    #[inline(always)]
    fn power_of_two(self) -> Self {
        ((self.bits() + T::EXPONENT_BIAS) << T::FRACTION_BITS).cast()
    }
}
