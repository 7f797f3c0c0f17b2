//! Evaluating a ratio of two polynomials.

use crate::simd::{Real, Simd, Vector};
use core::hint::black_box;

/// The coefficients of a numerator and of a denominator, lowest first.
pub type Rational<const N: usize, const D: usize> = ([f64; N], [f64; D]);

impl<S: Simd, T: Real> Vector<S, T> {
    /// The denominator is monic, and has as many terms as the numerator or one more.
    #[inline(always)]
    pub(super) fn rational<const N: usize, const D: usize>(
        self,
        (above, below): &Rational<N, D>,
    ) -> Self {
        if T::IS_SINGLE || Self::LANES < 16 {
            return self.polynomial(*above) / self.polynomial(*below);
        }
        // Unrolled, the compiler would spare registers by running the chains one after another,
        // each waiting on its last step. A loop of unknown length keeps them side by side.
        let steps = black_box(D - 2).min(D - 2);
        let mut top = self.constant(above[N - 1]);
        if N == D {
            top = top.mul_add(self, above[N - 2]);
        }
        let mut bottom = self + below[D - 2];
        for (&above, &below) in above[..steps].iter().zip(&below[..steps]).rev() {
            (top, bottom) = (top.mul_add(self, above), bottom.mul_add(self, below));
        }
        top / bottom
    }
}
