//! x^y, as e^(y ln x).
//!
//! The product may be as large as 745, and its absolute error is the result's relative one. So the
//! logarithm is carried as a sum of two floats, good to about eleven more bits than one holds.
//!
//! Worst errors under six exponents: 0.87 ulp at 0.0009865771^0.34375 over every seventh `f32`, and
//! 0.97 ulp at 1.0298018597270726^-2040 among 15 million `f64`s.
//! `scripts/fit_polynomials.py` refits the coefficients, which are in `logarithm.rs` and
//! `exponential.rs`.

use super::rarely;
use crate::simd::{Real, Simd, Vector};

impl<S: Simd, T: Real> Vector<S, T> {
    /// x^y for any x and y, with the special cases of C's `pow`.
    #[inline(always)]
    pub fn pow(self, y: Self) -> Self {
        let logarithm = self.begin_ln().finish_long();
        let moderate = (y * logarithm[0]).abs().less(Self::PLAIN_EXP);
        if (moderate & self.greater(T::MIN_POSITIVE) & self.less(f64::INFINITY)).all() {
            let (k, mantissa) = y.exp_of_product(logarithm);
            return mantissa.times_moderate_power_of_two(k);
        }
        rarely(
            self.simd,
            #[inline(always)]
            move || self.pow_of_any(y),
        )
    }

    #[inline(always)]
    fn pow_of_any(self, y: Self) -> Self {
        let (size, limit) = (self.abs(), 1.25 * Self::PLAIN_EXP);
        let [high, low] = size.begin_ln_of_positive().finish_long();
        let (k, mantissa) = y.exp_of_product([high, low]);
        let high = high.replace(size.equals(0.0), f64::NEG_INFINITY);
        let exponent = y * high.replace(size.greater(T::MAX), f64::INFINITY);
        let power = mantissa
            .times_power_of_two(k)
            .replace(exponent.greater(limit), f64::INFINITY)
            .replace(exponent.less(-limit), 0.0)
            .replace(size.equals(1.0), 1.0);

        let fractional = y.distance_to_whole().greater(0.0);
        let odd = (y * 0.5).distance_to_whole().equals(0.5);
        let signed = (power.bits() | (self.bits() & T::SIGN_MASK)).cast::<T>();
        let complex = fractional & self.less(0.0) & self.greater(f64::NEG_INFINITY);
        power
            .replace(odd, signed)
            .replace(complex | self.is_nan() | y.is_nan(), f64::NAN)
            .replace(self.equals(1.0) | y.abs().equals(0.0), 1.0)
    }

    /// k + `ROUNDER` and m, where 2^k m is e to the power of `self` times `high + low`.
    #[inline(always)]
    fn exp_of_product(self, [high, low]: [Self; 2]) -> (Self, Self) {
        let (k, r, r_rest) = self.reduce_product(high);
        let r_rest = self.mul_add(low, r_rest);
        // Adding the small terms first makes powers such as 10^2 exact.
        let (whole, sum) = (r + r_rest, r + 1.0);
        let small = (whole * whole).mul_add(whole.exp_series(), r - (sum - 1.0) + r_rest);
        (k, sum + small)
    }

    /// Zero for infinity and NaN.
    #[inline(always)]
    fn distance_to_whole(self) -> Self {
        let size = self.abs().min(T::INTEGRAL);
        (size + T::INTEGRAL - T::INTEGRAL - size).abs()
    }
}
