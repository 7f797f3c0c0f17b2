//! Functions over slices, with the same bits on every CPU.
//!
//! They are the kernels that the distributions use, and need only operations that IEEE 754 defines
//! exactly. [`normal_cdf`] and [`normal_quantile`] are within 4 ulp of the true value, and the
//! others within 2. Each gives the same NaN on every CPU.
//!
//! ```
//! let mut values = [0.0_f64, 1.0, f64::NEG_INFINITY];
//! lanerand::math::exp(&mut values);
//! assert_eq!(values, [1.0, std::f64::consts::E, 0.0]);
//! ```

#[cfg(test)]
mod accuracy;
#[cfg(test)]
mod backends;
#[cfg(test)]
mod exact;
mod exponential;
mod logarithm;
mod normal_cdf;
mod normal_quantile;
mod power;
mod radians;
mod rational;
mod sin_cos;
mod slices;

pub(crate) use logarithm::Logarithm;
pub(crate) use slices::{exp_on, ln_on, normal_cdf_on, normal_quantile_on, pow_on, sin_cos_on};

use crate::error::{Error, same_length};
use crate::simd::{Cpu, Real, Simd, Vector};

/// `f32` or `f64`.
#[expect(private_bounds, reason = "that seals the trait, and hides what lies under it")]
pub trait Float: Real {}

impl Float for f32 {}
impl Float for f64 {}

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

/// Replaces each angle, in radians, by its sine, and writes its cosine to `cosines`.
///
/// Huge angles are reduced exactly too. Infinity and NaN give NaN.
///
/// ```
/// let (mut values, mut cosines) = ([0.0, 1e22], [0.0; 2]);
/// lanerand::math::sin_cos(&mut values, &mut cosines)?;
/// assert_eq!((values, cosines[0]), ([0.0, -0.8522008497671888], 1.0));
/// # Ok::<(), lanerand::Error>(())
/// ```
///
/// # Errors
///
/// If the slices differ in length.
pub fn sin_cos<T: Float>(values: &mut [T], cosines: &mut [T]) -> Result<(), Error> {
    same_length("cosines", cosines.len(), values.len())?;
    sin_cos_on(Cpu::best(), values, cosines);
    Ok(())
}

/// Replaces each value x by x^`exponent`.
///
/// The special cases are those of C's `pow`. A negative x needs a whole exponent, or gives NaN.
/// Both x^0 and 1^y are 1, even for NaN.
///
/// ```
/// let mut values = [10.0, -3.0, 0.0];
/// lanerand::math::pow(&mut values, 3.0);
/// assert_eq!(values, [1000.0, -27.0, 0.0]);
/// ```
pub fn pow<T: Float>(values: &mut [T], exponent: T) {
    pow_on(Cpu::best(), values, exponent);
}

/// Replaces each value x by Φ(x), the chance that a standard normal is below it.
///
/// The lower tail keeps its relative accuracy down through the subnormals, so take Φ(−x) for the
/// upper tail. NaN gives NaN.
pub fn normal_cdf<T: Float>(values: &mut [T]) {
    normal_cdf_on(Cpu::best(), values);
}

/// Replaces each probability p by the x for which Φ(x) = p: the inverse of [`normal_cdf`].
///
/// It is accurate down to the least positive float. 0 and 1 give the infinities, and NaN or a
/// value outside them gives NaN.
///
/// ```
/// let mut values = [0.0, 0.5, 0.975_f64];
/// lanerand::math::normal_quantile(&mut values);
/// assert_eq!(values[..2], [f64::NEG_INFINITY, 0.0]);
/// assert!((values[2] - 1.959963984540054).abs() < 1e-15);
/// ```
pub fn normal_quantile<T: Float>(values: &mut [T]) {
    normal_quantile_on(Cpu::best(), values);
}

/// The result of a rare path, which is compiled once, however many kernels reach it.
#[inline(always)]
fn rarely<S: Simd, R>(simd: S, f: impl FnOnce() -> R) -> R {
    // Were it returned, the common path's result would go through the same place in memory.
    let mut result = None;
    simd.out_of_line(
        #[inline(always)]
        || result = Some(f()),
    );
    result.expect("the closure has run")
}

impl<S: Simd, T: Real> Vector<S, T> {
    /// Horner's rule, with the coefficients lowest first.
    #[inline(always)]
    pub fn polynomial<const N: usize>(self, coefficients: [f64; N]) -> Self {
        let mut sum = self.constant(coefficients[N - 1]);
        for power in (0..N - 1).rev() {
            sum = sum.mul_add(self, coefficients[power]);
            if N > 3 {
                sum = sum.in_step();
            }
        }
        sum
    }

    /// Horner's rule in the square, two coefficients at a time, which halves the chain.
    #[inline(always)]
    pub fn paired_polynomial<const N: usize>(self, pairs: [[f64; 2]; N]) -> Self {
        let mut sum = self.polynomial(pairs[N - 1]);
        for pair in (0..N - 1).rev() {
            sum = sum.mul_add(self * self, self.polynomial(pairs[pair])).in_step();
        }
        sum
    }
}
