//! Sine and cosine of any angle in radians.
//!
//! ```text
//! k = the whole number nearest |x| / (pi / 2)
//! r = |x| - k pi / 2
//! swap and negate sin r and cos r as k mod 4 and the sign of x say
//! ```
//!
//! The subtraction can cancel 61 bits, so pi / 2 is the sum of three floats (Cody and Waite). That
//! is too few for a huge angle, which is reduced in integers, lane by lane (Payne and Hanek).
//!
//! Worst errors over every `f32`: sine 1.56 ulp at 4.9465313e31, cosine 1.56 ulp at 88899.47. Among
//! 10 million `f64`s: sine 1.48 ulp at 1745509609.083243, cosine 1.50 ulp at 2.960284753415851e50.
//! `scripts/fit_polynomials.py` refits the coefficients.

use super::rarely;
use crate::simd::{Real, Simd, Unsigned, Vector};
use core::f64::consts::{FRAC_2_PI, FRAC_PI_2};

/// (sin(r) / r - 1) / r^2, in r^2.
const SIN_RADIANS_F32: [f64; 3] =
    [-0.16666653752326965, 0.008332106284797192, -0.00019507884280756116];
const SIN_RADIANS_F64: [f64; 6] = [
    -0.1666666666666663,
    0.008333333333321837,
    -0.00019841269829354131,
    2.7557313536604352e-06,
    -2.505073404503234e-08,
    1.5895411252585164e-10,
];

/// (cos(r) - 1) / r^2, in r^2.
const COS_RADIANS_F32: [f64; 4] =
    [-0.5, 0.04166664555668831, -0.0013887308305129409, 2.4432092686765827e-05];
const COS_RADIANS_F64: [f64; 7] = [
    -0.5,
    0.04166666666666659,
    -0.0013888888888872186,
    2.4801587288295396e-05,
    -2.7557314015127853e-07,
    2.087567808607198e-09,
    -1.135733681237153e-11,
];

/// What rounding pi / 2 to each type loses, and what rounding that loses.
const RIGHT_ANGLE_REST_F32: [f64; 2] = [-4.371138828673793e-08, -1.7151245100058819e-15];
const RIGHT_ANGLE_REST_F64: [f64; 2] = [6.123233995736766e-17, -1.4973849048591698e-33];

/// pi / 2, times 2^63.
const RIGHT_ANGLE_BITS: u128 = 0xC90F_DAA2_2168_C235;
/// The binary digits of 2 / pi. The point follows the first word.
#[rustfmt::skip]
const FRAC_2_PI_BITS: [u64; 20] = [
    0x0000000000000000, 0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041,
    0xFE5163ABDEBBC561, 0xB7246E3A424DD2E0, 0x06492EEA09D1921C, 0xFE1DEB1CB129A73E,
    0xE88235F52EBB4484, 0xE99C7026B45F7E41, 0x3991D639835339F4, 0x9C845F8BBDF9283B,
    0x1FF897FFDE05980F, 0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7, 0x4F463F669E5FEA2D,
    0x7527BAC7EBE5F17B, 0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08, 0x56033046FC7B6BAB,
];

impl<S: Simd, T: Real> Vector<S, T> {
    /// An angle of this magnitude or more is huge.
    const HUGE_ANGLE: f64 = (1_u64 << if T::IS_SINGLE { 15 } else { 40 }) as f64;

    /// The sine and the cosine of any angle, in radians.
    #[inline(always)]
    pub fn sin_cos(self) -> [Self; 2] {
        if self.abs().less(Self::HUGE_ANGLE).all() {
            return self.sin_cos_of_moderate();
        }
        rarely(
            self.simd,
            #[inline(always)]
            move || self.sin_cos_of_any(),
        )
    }

    /// The same for an angle of magnitude below 2^15, or 2^40 in `f64`.
    #[inline(always)]
    pub fn sin_cos_of_moderate(self) -> [Self; 2] {
        let (k, r) = self.abs().reduce_angle();
        self.sin_cos_of_reduced(k, r)
    }

    #[inline(always)]
    fn sin_cos_of_any(self) -> [Self; 2] {
        let (mut k, mut r) = self.abs().reduce_angle();
        for (lane, &size) in self.abs().lanes().iter().enumerate() {
            if (Self::HUGE_ANGLE..f64::INFINITY).contains(&size.into()) {
                let (quadrant, rest) = reduce_huge_angle(size.into());
                k.lanes_mut()[lane] = T::Bits::truncate(quadrant);
                r.lanes_mut()[lane] = T::round_from(rest);
            }
        }
        let [sin, cos] = self.sin_cos_of_reduced(k, r);
        let undefined = !self.abs().less(f64::INFINITY);
        [sin.replace(undefined, f64::NAN), cos.replace(undefined, f64::NAN)]
    }

    /// A word that ends in the low bits of k, and r.
    #[inline(always)]
    fn reduce_angle(self) -> (Vector<S, T::Bits>, Self) {
        let rounded = self.mul_add(FRAC_2_PI, T::ROUNDER);
        let k = rounded - T::ROUNDER;
        let [second, third] =
            if T::IS_SINGLE { RIGHT_ANGLE_REST_F32 } else { RIGHT_ANGLE_REST_F64 };
        (rounded.bits(), k.mul_add(-third, k.mul_add(-second, k.mul_add(-FRAC_PI_2, self))))
    }

    #[inline(always)]
    fn sin_cos_of_reduced(self, k: Vector<S, T::Bits>, r: Self) -> [Self; 2] {
        let z = r * r;
        let (sin, cos) = if T::IS_SINGLE {
            (z.polynomial(SIN_RADIANS_F32), z.polynomial(COS_RADIANS_F32))
        } else {
            (z.polynomial(SIN_RADIANS_F64), z.polynomial(COS_RADIANS_F64))
        };
        let (sin, cos) = ((r * z).mul_add(sin, r), z.mul_add(cos, 1.0));
        // The top bits of these are the lowest two of k.
        let (odd, opposite) = (k << (T::BITS - 1), k << (T::BITS - 2));
        [
            (sin.replace(odd.top_bit(), cos).bits() ^ ((opposite ^ self.bits()) & T::SIGN_MASK))
                .cast(),
            (cos.replace(odd.top_bit(), sin).bits() ^ ((opposite ^ odd) & T::SIGN_MASK)).cast(),
        ]
    }
}

/// k mod 4 and r, for a finite angle of at least 1.
fn reduce_huge_angle(angle: f64) -> (u64, f64) {
    let significand = u128::from(angle.to_bits() & f64::FRACTION_MASK | 1 << 52);
    // Earlier digits of 2 / pi add only whole turns.
    let first = (angle.to_bits() >> 52) as usize - 1013;
    let [high, middle, low] = [0, 1, 2].map(|word| {
        let [a, b] = [0, 1].map(|next| u128::from(FRAC_2_PI_BITS[first / 64 + word + next]));
        significand * ((a << 64 | b) << (first % 64) >> 64)
    });
    // The angle in turns, less whole ones, times 2^128.
    let turns = (high << 64).wrapping_add(middle).wrapping_add(low >> 64);
    let rest = (turns << 2) as i128;
    let zeros = rest.unsigned_abs().leading_zeros();
    let digits = ((rest.unsigned_abs() << zeros >> 64) * RIGHT_ANGLE_BITS) >> 64;
    let size = digits as u64 as f64 * f64::from_bits(u64::from(1023 - 63 - zeros) << 52);
    ((turns.wrapping_add(1 << 125) >> 126) as u64, if rest < 0 { -size } else { size })
}
