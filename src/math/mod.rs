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

use crate::simd::{Cpu, Real, Simd, Vector, update, vectorize};

/// `f32` or `f64`.
pub trait Float: Real + sealed::Compiled {}

mod sealed {
    /// The functions for one type, which are not generic, and so are compiled once, here.
    pub trait Compiled: Sized {
        fn exp_in_place(cpu: super::Cpu, values: &mut [Self]);
        fn ln_in_place(cpu: super::Cpu, values: &mut [Self]);
    }
}

macro_rules! floats {
    ($($type:ty),*) => {$(
        impl Float for $type {}

        impl sealed::Compiled for $type {
            fn exp_in_place(cpu: Cpu, values: &mut [Self]) {
                vectorize!(cpu, |simd| update(simd.wide(), values, #[inline(always)] |_, x| x.exp()));
            }

            fn ln_in_place(cpu: Cpu, values: &mut [Self]) {
                vectorize!(cpu, |simd| update(simd.wide(), values, #[inline(always)] |_, x| x.ln()));
            }
        }
    )*};
}
floats!(f32, f64);

/// Replaces each value x by e^x.
///
/// Results overflow to infinity, and underflow through the subnormals to zero. NaN gives NaN.
pub fn exp<T: Float>(values: &mut [T]) {
    T::exp_in_place(Cpu::best(), values);
}

/// Replaces each value by its natural logarithm.
///
/// Zero gives negative infinity, infinity gives itself, and a negative number or NaN gives NaN.
pub fn ln<T: Float>(values: &mut [T]) {
    T::ln_in_place(Cpu::best(), values);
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
