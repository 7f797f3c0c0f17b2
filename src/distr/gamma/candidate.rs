//! The arithmetic of Marsaglia and Tsang's method: a candidate, its tests, and its value.

use crate::distr::kernel::Tile;
use crate::distr::lanes::{Param, Site};
use crate::math::Float;
use crate::simd::{Simd, Vector};

/// A shape, with d = shape - 1/3, or 1 more if it is below 1, and c = 1 / sqrt(9 d).
#[derive(Clone, Copy)]
pub struct Shape<S: Simd, T: Float> {
    pub shape: Vector<S, T>,
    d: Vector<S, T>,
    c: Vector<S, T>,
}

impl<S: Simd, T: Float> Shape<S, T> {
    #[inline(always)]
    pub fn new(shape: Vector<S, T>) -> Self {
        let d = shape + shape.constant(-1.0 / 3.0).replace(shape.less(1.0), 2.0 / 3.0);
        Self { shape, d, c: (d.sqrt() * 3.0).recip() }
    }

    #[inline(always)]
    pub fn candidate(self, z: Vector<S, T>) -> Candidate<S, T> {
        Candidate { shape: self.shape, d: self.d, z, w: z.mul_add(self.c, 1.0) }
    }
}

/// The candidate d w^3, where w = 1 + c z.
#[derive(Clone, Copy)]
pub struct Candidate<S: Simd, T: Float> {
    pub shape: Vector<S, T>,
    d: Vector<S, T>,
    z: Vector<S, T>,
    w: Vector<S, T>,
}

impl<S: Simd, T: Float> Candidate<S, T> {
    #[inline(always)]
    pub fn value(self) -> Vector<S, T> {
        self.w * self.w * (self.w * self.d)
    }

    /// Lanes that [`margin`](Self::margin) is sure to accept, found without a logarithm.
    ///
    /// With t = w - 1, the chance of rejection is at most (zt)^2 / (12 min(w, 1)). This is within
    /// a fifth of the truth, where the paper's squeeze leaves 8% of candidates undecided.
    #[inline(always)]
    pub fn squeeze(self, coin: Vector<S, T::Bits>) -> Vector<S, T::Bits> {
        let one_to_two = ((coin >> (T::BITS - T::FRACTION_BITS)) | T::bits_of(1.0)).cast::<T>();
        let (room, product) = (one_to_two.mul_add(-12.0, 24.0), self.z.mul_add(self.w, -self.z));
        // The constant is a margin for the rounding here and in the full test.
        product.mul_add(product, 8192.0 * T::EPSILON).less(room * self.w.min(1.0))
    }

    #[inline(always)]
    pub fn is_accepted(self, margin: Vector<S, T>) -> Vector<S, T::Bits> {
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
        let mut remainder = t.mul_add(t.polynomial([-1.0, 0.5, -1.0 / 3.0]), self.w.ln_of_normal());
        let cancels = self.d.greater(16.0) & t.abs().less(1.0 / 16.0);
        if cancels.any() {
            remainder = remainder.replace(cancels, (t * t) * (t * t) * t.polynomial(SERIES));
        }
        (remainder * 3.0).mul_add(self.d, -u.ln_of_normal())
    }
}

/// What to make of a variate.
#[derive(Clone, Copy)]
pub enum Finish<'a, T> {
    Scaled(Param<'a, T>),
    /// Its logarithm, times a factor no larger than its shape. That stays finite where it would
    /// underflow.
    Logarithm(T),
}

impl<T: Float> Finish<'_, T> {
    /// A shape below 1 is sampled as shape + 1, and then multiplied by exp(-e / shape) for an
    /// exponential e. The margin by which a candidate is accepted is just such an e.
    #[inline(always)]
    pub fn of<S: Simd>(
        self,
        value: Vector<S, T>,
        shape: Vector<S, T>,
        margin: Vector<S, T>,
        tile: &Tile,
        site: Site,
    ) -> Vector<S, T> {
        let (simd, boosted) = (value.simd, shape.less(1.0));
        let boost = (margin.bits() & boosted).cast::<T>();
        match self {
            Self::Logarithm(factor) => {
                let factor = Vector::splat(simd, factor);
                value.ln_of_normal() * factor - boost * (factor / shape)
            }
            Self::Scaled(scale) => {
                let value = value * scale.at(simd, tile, site);
                if !boosted.any() {
                    return value;
                }
                // In two factors, so that a large scale can rescue a value from underflow.
                let root = (boost / shape * -0.5).exp();
                value * root * root
            }
        }
    }
}
