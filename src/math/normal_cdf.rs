//! The standard normal law's CDF.
//!
//! ```text
//! cdf(-a) = exp(-a^2 / 2) / (sqrt(2 pi) a + 2 - a CDF(a))
//! cdf(a)  = 1 - cdf(-a)
//! ```
//!
//! The rational function `CDF` is only a correction, which damps its rounding errors. a^2 is never
//! rounded by itself, since the exponential would magnify that.
//!
//! Worst errors: 2.86 ulp at -1.1540933 over every `f32`, and 2.75 ulp at -6.447606845591864 among
//! 5 million `f64`s.
//! `scripts/fit_rationals.py` refits the coefficients.

use super::rarely;
use super::rational::Rational;
use crate::simd::{Real, Simd, Vector};

const CDF_F32: Rational<4, 5> = (
    [94.57052612304688, 57.98351287841797, 16.310985565185547, 1.9997442960739136],
    [103.82579803466797, 94.80170440673828, 40.8883171081543, 9.40300464630127, 1.0],
);
const CDF_F64: Rational<8, 9> = (
    [
        97568.44359997769,
        102523.15099645672,
        54089.49269368373,
        17744.996149747967,
        3855.1270479482387,
        551.5562484525385,
        48.18526991731874,
        1.9999995428832018,
    ],
    [
        107116.93819612045,
        144689.47694584174,
        97148.22133814546,
        40953.12350143713,
        11704.994265525887,
        2310.4924012331935,
        307.5451869126789,
        25.345931488636854,
        1.0,
    ],
);
/// From a = 8 on.
const FAR_CDF_F64: Rational<6, 7> = (
    [
        254.15794020811057,
        316.37252614493764,
        180.3627001381029,
        65.89945530694573,
        13.024762343438645,
        1.999999999987897,
    ],
    [
        280.32955298594527,
        428.22373694879946,
        315.6504553755655,
        141.16939940958824,
        42.682583500111996,
        7.765695307702513,
        1.0,
    ],
);

pub const SQRT_2_PI: f64 = 2.5066282746310007;

impl<S: Simd, T: Real> Vector<S, T> {
    /// Up to this magnitude `CDF` serves, and the tail is a normal number.
    const FAR: f64 = if T::IS_SINGLE { 12.0 } else { 8.0 };

    /// The chance that a standard normal is below x, for any x.
    #[inline(always)]
    pub fn normal_cdf(self) -> Self {
        self.finish_cdf(self.abs().cdf_correction(), self.near_bell())
    }

    #[inline(always)]
    pub(super) fn cdf_correction(self) -> Self {
        if T::IS_SINGLE { self.rational(&CDF_F32) } else { self.rational(&CDF_F64) }
    }

    /// exp(-x^2 / 2), for a magnitude below `FAR`.
    #[inline(always)]
    pub(super) fn near_bell(self) -> Self {
        let (k, mantissa) = self.bell();
        mantissa.times_moderate_power_of_two(k)
    }

    #[inline(always)]
    pub(super) fn finish_cdf(self, correction: Self, bell: Self) -> Self {
        if self.abs().less(Self::FAR).all() {
            return self.cdf_from_tail(bell / self.abs().divisor(correction));
        }
        rarely(
            self.simd,
            #[inline(always)]
            move || self.cdf_of_any(),
        )
    }

    #[inline(always)]
    fn cdf_of_any(self) -> Self {
        // Beyond this the tail rounds to zero.
        let a = self.abs().min(if T::IS_SINGLE { 14.4 } else { 38.6 });
        let mut correction = a.cdf_correction();
        if !T::IS_SINGLE {
            correction = a.rational(&FAR_CDF_F64).replace(a.less(Self::FAR), correction);
        }
        let (k, mantissa) = a.bell();
        let tail = (mantissa / a.divisor(correction)).times_power_of_two(k);
        self.cdf_from_tail(tail).replace(self.is_nan(), f64::NAN)
    }

    /// k + `ROUNDER` and m, where 2^k m is exp(-x^2 / 2).
    #[inline(always)]
    fn bell(self) -> (Self, Self) {
        let (k, r, r_rest) = self.reduce_product(self * -0.5);
        (k, (r + r_rest).exp_m1_of_reduced() + 1.0)
    }

    #[inline(always)]
    fn divisor(self, correction: Self) -> Self {
        self.mul_add(SQRT_2_PI, self.mul_add(-correction, 2.0))
    }

    #[inline(always)]
    fn cdf_from_tail(self, tail: Self) -> Self {
        tail.replace(self.greater(0.0), self.constant(1.0) - tail)
    }
}
