//! The format's own ln, exp, sine and cosine.

use num_traits::Float;
use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, LN_2, LOG2_E};

/// `f32` or `f64`.
pub trait Real: Float + Into<f64> {
    const BYTES: usize;
    const BITS: u32 = 8 * Self::BYTES as u32;
    /// The stored bits of the significand.
    const FRACTION: u32;
    const LN: &[f64];
    const EXP: &[f64];
    const SIN: &[f64];
    const COS: &[f64];
    const LN_2_REST: f64;

    /// Rounds to the nearest.
    fn of(value: f64) -> Self;
    fn whole(value: u64) -> Self;
    fn below(self) -> Self;
}

#[rustfmt::skip]
impl Real for f32 {
    const BYTES: usize = 4;
    const FRACTION: u32 = 23;
    const LN: &[f64] = &[0.6666677594184875, 0.3997758626937866, 0.29870694875717163];
    const EXP: &[f64] = &[
        0.4999999403953552, 0.1666652113199234, 0.04166821390390396, 0.008368786424398422,
        0.00138277153018862,
    ];
    const SIN: &[f64] = &[FRAC_PI_2, -0.645966649055481, 0.07971252501010895, -0.004685971420258284];
    const COS: &[f64] = &[1.0, -1.2336976528167725, 0.25360238552093506, -0.020414529368281364];
    const LN_2_REST: f64 = -1.904654323148236e-9;

    fn of(value: f64) -> Self { value as f32 }
    fn whole(value: u64) -> Self { value as f32 }
    fn below(self) -> Self { self.next_down() }
}

#[rustfmt::skip]
impl Real for f64 {
    const BYTES: usize = 8;
    const FRACTION: u32 = 52;
    const LN: &[f64] = &[
        0.6666666666666734, 0.3999999999941705, 0.2857142874189054, 0.2222219862189773,
        0.1818356188946212, 0.15314110852329083, 0.14795364062111957,
    ];
    const EXP: &[f64] = &[
        0.5000000000000011, 0.16666666666666463, 0.041666666666523675, 0.008333333333453655,
        0.0013888888946783139, 0.00019841269621866098, 2.4801486717151515e-5,
        2.755744097196401e-6, 2.7633864967231723e-7, 2.506383440649393e-8,
    ];
    const SIN: &[f64] = &[
        FRAC_PI_2, -0.645964097506228, 0.07969262624527504, -0.004681754119169504,
        0.00016044104873086178, -3.5982794695801196e-6, 5.5852849591495355e-8,
    ];
    const COS: &[f64] = &[
        1.0, -1.2337005501361553, 0.2536695078999563, -0.020863480735805944,
        0.0009192599536112497, -2.5200140946354834e-5, 4.6553064614033046e-7,
    ];
    const LN_2_REST: f64 = 2.3190468138462996e-17;

    fn of(value: f64) -> Self { value }
    fn whole(value: u64) -> Self { value as f64 }
    fn below(self) -> Self { self.next_down() }
}

pub fn horner<T: Real>(x: T, coefficients: &[f64]) -> T {
    coefficients.iter().rev().map(|&c| T::of(c)).reduce(|sum, c| sum.mul_add(x, c)).unwrap()
}

/// 2^n, for a result that is not subnormal.
pub fn two_to(n: i32) -> f64 {
    f64::from_bits(((1023 + n) as u64) << 52)
}

pub fn ln<T: Real>(x: T) -> T {
    if x.is_nan() || x < T::zero() {
        return T::nan();
    } else if x.is_zero() || x.is_infinite() {
        return if x.is_zero() { T::neg_infinity() } else { x };
    }
    let (mut m, mut k, lowest, one) = (x, T::zero(), T::of(FRAC_1_SQRT_2), T::one());
    while m < lowest {
        (m, k) = (m + m, k - one);
    }
    while m >= lowest + lowest {
        (m, k) = (m * T::of(0.5), k + one);
    }
    let (f, s) = (m - one, (m - one) / (m + one));
    k.mul_add(T::of(LN_2), s.mul_add((s * s).mul_add(horner(s * s, T::LN), -f), f))
}

pub fn ln_1p(x: f64) -> f64 {
    ln(x + 1.0) + (x - (x + 1.0 - 1.0)) / (x + 1.0)
}

/// k and e^r - 1, where x = k ln(2) + r.
fn reduce<T: Real>(x: T) -> (i32, T) {
    let rounder = T::of(1.5 * two_to(T::FRACTION as i32));
    let k = x.mul_add(T::of(LOG2_E), rounder) - rounder;
    let r = k.mul_add(T::of(-T::LN_2_REST), k.mul_add(T::of(-LN_2), x));
    let pairs = T::EXP.chunks(2).rev().map(|pair| horner(r, pair));
    let series = match T::BYTES {
        4 => horner(r, T::EXP),
        _ => pairs.reduce(|sum, pair| sum.mul_add(r * r, pair)).unwrap(),
    };
    (k.into() as i32, (r * r).mul_add(series, r))
}

pub fn exp<T: Real>(x: T) -> T {
    let limit = if T::BYTES == 4 { 110.0 } else { 800.0 };
    if x.is_nan() {
        return T::nan();
    }
    let (k, excess) = reduce(T::of(x.into().clamp(-limit, limit)));
    (excess + T::one()) * T::of(two_to(k / 2)) * T::of(two_to(k - k / 2))
}

pub fn exp_m1<T: Real>(x: T) -> T {
    let (k, excess) = reduce(x);
    excess.mul_add(T::of(two_to(k)), T::of(two_to(k)) - T::one())
}

/// The sine and the cosine of t right angles.
pub fn sin_cos<T: Real>(t: T) -> (T, T) {
    (t * horner(t * t, T::SIN), horner(t * t, T::COS))
}
