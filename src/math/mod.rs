//! `exp` and `ln` over slices, with the same bits on every CPU.
//!
//! They are the kernels that the distributions use, and need only operations that IEEE 754 defines
//! exactly. Both are within 2 ulp of the true value, and give the same NaN on every CPU.
//!
//! ```
//! let mut values = [0.0_f64, 1.0, f64::NEG_INFINITY];
//! lanerand::math::exp(&mut values);
//! assert_eq!(values, [1.0, std::f64::consts::E, 0.0]);
//! ```

#[cfg(test)]
mod accuracy;
mod exponential;
mod logarithm;
mod sin_cos;

pub(crate) use logarithm::Logarithm;

use crate::simd::{Cpu, Real, Simd, Vector, update, vectorize};

/// `f32` or `f64`.
#[expect(private_bounds, reason = "that seals the trait, and hides what lies under it")]
pub trait Float: Real {}

impl Float for f32 {}
impl Float for f64 {}

#[inline(never)]
pub(crate) fn exp_on<T: Real>(cpu: Cpu, values: &mut [T]) {
    vectorize!(cpu, |simd| update(
        simd.wide(),
        values,
        #[inline(always)]
        |_, x| x.exp()
    ));
}

#[inline(never)]
pub(crate) fn ln_on<T: Real>(cpu: Cpu, values: &mut [T]) {
    vectorize!(cpu, |simd| update(
        simd.wide(),
        values,
        #[inline(always)]
        |_, x| x.ln()
    ));
}

/// Replaces each value x by e^x.
///
/// Results overflow to infinity, and underflow through the subnormals to zero. NaN gives NaN.
pub fn exp<T: Float>(values: &mut [T]) {
    exp_on(Cpu::best(), values);
}

/// Replaces each value by its natural logarithm.
///
/// Zero gives negative infinity, infinity gives itself, and a negative number or NaN gives NaN.
pub fn ln<T: Float>(values: &mut [T]) {
    ln_on(Cpu::best(), values);
}

impl<S: Simd, T: Real> Vector<S, T> {
    /// Horner's rule, with the coefficients lowest first.
    #[inline(always)]
    pub fn polynomial<const N: usize>(self, coefficients: [f64; N]) -> Self {
        let mut sum = self.constant(coefficients[N - 1]);
        for power in (0..N - 1).rev() {
            sum = sum.mul_add(self, coefficients[power]);
        }
        sum
    }

    /// Horner's rule in the square, two coefficients at a time, which halves the chain.
    #[inline(always)]
    pub fn paired_polynomial<const N: usize>(self, pairs: [[f64; 2]; N]) -> Self {
        let mut sum = self.polynomial(pairs[N - 1]);
        for pair in (0..N - 1).rev() {
            sum = sum.mul_add(self * self, self.polynomial(pairs[pair]));
        }
        sum
    }
}
