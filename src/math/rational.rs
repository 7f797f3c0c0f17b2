//! Evaluating a ratio of two polynomials.

use crate::simd::{Real, Simd, Vector};

/// The coefficients of a numerator and of a denominator, lowest first.
pub type Rational<const N: usize, const D: usize> = ([f64; N], [f64; D]);

impl<S: Simd, T: Real> Vector<S, T> {
    /// The denominator has at least as many terms as the numerator.
    #[inline(always)]
    pub(super) fn rational<const N: usize, const D: usize>(
        self,
        (above, below): &Rational<N, D>,
    ) -> Self {
        let (mut top, mut bottom) = (self.constant(above[N - 1]), self.constant(below[D - 1]));
        // Side by side, so that twice as many chains keep the CPU busy.
        for power in (0..D - 1).rev() {
            if power < N - 1 {
                top = top.mul_add(self, above[power]).in_step();
            }
            bottom = bottom.mul_add(self, below[power]).in_step();
        }
        top / bottom
    }
}
