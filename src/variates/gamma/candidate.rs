//! The arithmetic of Marsaglia and Tsang's method: a candidate, its tests, and its value.

use crate::simd::{Mask, Real, Simd, Vector};

/// A shape, with d = shape - 1/3, or 1 more if it is below 1, and c = 1 / sqrt(9 d).
#[derive(Clone, Copy)]
pub(crate) struct Shape<S: Simd, T: Real> {
    pub shape: Vector<S, T>,
    d: Vector<S, T>,
    c: Vector<S, T>,
}

impl<S: Simd, T: Real> Shape<S, T> {
    #[inline(always)]
    pub fn new(shape: Vector<S, T>) -> Self {
        let d = shape + shape.constant(-1.0 / 3.0).replace(shape.less(1.0), 2.0 / 3.0);
        Self { shape, d, c: (d.sqrt() * 3.0).recip() }
    }

    #[inline(always)]
    pub fn candidate(self, z: Vector<S, T>) -> Candidate<S, T> {
        Candidate { d: self.d, z, w: z.mul_add(self.c, 1.0) }
    }
}

/// The candidate d w^3, where w = 1 + c z.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<S: Simd, T: Real> {
    d: Vector<S, T>,
    z: Vector<S, T>,
    w: Vector<S, T>,
}

impl<S: Simd, T: Real> Candidate<S, T> {
    #[inline(always)]
    pub fn value(self) -> Vector<S, T> {
        self.w * self.w * (self.w * self.d)
    }

    /// Lanes that [`margin`](Self::margin) is sure to accept, found without a logarithm.
    ///
    /// With t = w - 1, the chance of rejection is at most (zt)^2 / (12 min(w, 1)). This is within
    /// a fifth of the truth, where the paper's squeeze leaves 8% of candidates undecided.
    #[inline(always)]
    pub fn squeeze(self, coin: Vector<S, T::Bits>) -> Mask<S, T::Bits> {
        let one_to_two = ((coin >> (T::BITS - T::FRACTION_BITS)) | T::bits_of(1.0)).cast::<T>();
        let (room, product) = (one_to_two.mul_add(-12.0, 24.0), self.z.mul_add(self.w, -self.z));
        // The constant is a margin for the rounding here and in the full test.
        product.mul_add(product, 8192.0 * T::EPSILON).less(room * self.w.min(1.0))
    }

    #[inline(always)]
    pub fn is_accepted(self, margin: Vector<S, T>) -> Mask<S, T::Bits> {
        margin.greater(0.0) & self.w.greater(0.0)
    }

    /// The log of the chance of acceptance over `u`.
    #[inline(always)]
    pub fn margin(self, u: Vector<S, T>) -> Vector<S, T> {
        const SERIES: [f64; 10] = {
            let (mut series, mut i) = ([0.0; 10], 0);
            while i < 10 {
                series[i] = if i % 2 == 0 { -1.0 } else { 1.0 } / (i + 4) as f64;
                i += 1;
            }
            series
        };
        // The log of the chance of acceptance is 3d (ln(1 + t) - t + t^2 / 2 - t^3 / 3).
        let t = self.w - 1.0;
        let mut remainder = t.mul_add(t.polynomial([-1.0, 0.5, -1.0 / 3.0]), self.w.ln_unchecked());
        let cancels = self.d.greater(16.0) & t.abs().less(1.0 / 16.0);
        if cancels.any() {
            remainder = remainder.replace(cancels, (t * t) * (t * t) * t.polynomial(SERIES));
        }
        (remainder * 3.0).mul_add(self.d, -u.ln_unchecked())
    }
}

/// What to make of a variate.
#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    /// The variate times a factor.
    Scaled,
    /// Its logarithm times a factor, which must be no larger than its shape. That stays finite
    /// where the variate would underflow. Where the factor is 1 or more, it is the variate itself.
    Logarithm,
}

impl Finish {
    /// A shape below 1 is sampled as shape + 1, and then multiplied by exp(-e / shape) for an
    /// exponential e. The margin by which a candidate is accepted is just such an e.
    #[inline(always)]
    pub(super) fn of<S: Simd, T: Real>(
        self,
        value: Vector<S, T>,
        shape: Vector<S, T>,
        margin: Vector<S, T>,
        factor: Vector<S, T>,
    ) -> Vector<S, T> {
        let boosted = shape.less(1.0);
        let boost = margin.keep(boosted);
        match self {
            Self::Logarithm => value.replace(
                factor.less(1.0),
                value.ln_unchecked() * factor - boost * (factor / shape),
            ),
            Self::Scaled if !boosted.any() => value * factor,
            Self::Scaled => {
                // In two factors, so that a large scale can rescue a value from underflow.
                let root = (boost / shape.abs() * -0.5).exp();
                value * factor * root * root
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{Portable, Scalar};

    /// At the largest coin that the squeeze accepts, the full test must accept too. It must also
    /// be near to refusing, or the squeeze would be of little use.
    fn check<T: Real>() {
        let splat = |x| Vector::splat(Scalar(Portable), T::round_from(x));
        for shape in (0..160).map(|i| 1.0 + 1.3_f64.powi(i - 20)).chain([1.0, 16.3, 16.4]) {
            for z in (-950..=950).map(|i| f64::from(i) / 100.0) {
                let candidate = Shape::new(splat(shape)).candidate(splat(z));
                let word = |coin: u64| splat(0.0).bits().constant(coin);
                let largest = (0..T::BITS).rev().fold(0, |coin, bit| {
                    coin | u64::from(candidate.squeeze(word(coin | 1 << bit)).any()) << bit
                });
                let u = (largest as f64 + 2.0) / 2_f64.powi(T::BITS as i32);
                let accepts = |u| candidate.is_accepted(candidate.margin(splat(u))).any();
                assert!(!candidate.squeeze(word(0)).any() || accepts(u), "{shape} at {z}");
                let loose = z.abs() < 1.0 && accepts(u + (1.0 - u) / 2.0 + 1e-3);
                assert!(!loose, "{shape} at {z}");
            }
        }
    }

    #[test]
    fn the_squeeze_lies_just_below_the_chance_of_acceptance() {
        check::<f32>();
        check::<f64>();
    }
}
