//! Sine and cosine within an eighth of a turn. Random angles need no range reduction: spare bits
//! of the word pick the octant.
//!
//! Worst errors over every `f32` that occurs: sine 1.61 ulp at 0.0024863724, cosine 1.35 ulp at
//! 0.463591. Among 10 million `f64`s or more: sine 1.49 ulp at 0.3325389919684939, cosine 1.26 ulp
//! at 0.4868478009520756.
//! `scripts/fit_polynomials.py` refits the coefficients.

use crate::simd::{Real, Simd, Vector};
use core::f64::consts::FRAC_PI_2;

/// sin(t pi / 2) / t, in t^2.
const SIN_F32: [f64; 4] =
    [FRAC_PI_2, -0.645966649055481, 0.07971252501010895, -0.004685971420258284];
const SIN_F64: [f64; 7] = [
    FRAC_PI_2,
    -0.645964097506228,
    0.07969262624527504,
    -0.004681754119169504,
    0.00016044104873086178,
    -3.5982794695801196e-06,
    5.5852849591495355e-08,
];

/// (cos(t pi / 2) - 1) / t^2, in t^2.
const COS_F32: [f64; 3] = [-1.2336976528167725, 0.25360238552093506, -0.020414529368281364];
const COS_F64: [f64; 6] = [
    -1.2337005501361553,
    0.2536695078999563,
    -0.020863480735805944,
    0.0009192599536112497,
    -2.5200140946354834e-05,
    4.6553064614033046e-07,
];

impl<S: Simd, T: Real> Vector<S, T> {
    /// The sine and the cosine of t right angles, for |t| <= 1/2.
    #[inline(always)]
    pub fn sin_cos_right_angles(self) -> [Self; 2] {
        let z = self * self;
        let (sin, cos) = if T::IS_SINGLE {
            (z.polynomial(SIN_F32), z.polynomial(COS_F32))
        } else {
            (z.polynomial(SIN_F64), z.polynomial(COS_F64))
        };
        [self * sin, z.mul_add(cos, 1.0)]
    }
}
