//! The format's own ln, exp, sine and cosine, powers, and normal CDF and quantile.

#[path = "coefficients.rs"]
mod coefficients;

use coefficients::{Constants, DOUBLE, FAR_CDF, Rational, SINGLE};
use num_bigint::BigUint;
use num_traits::Float;
use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI, FRAC_PI_2, LN_2, LOG2_E};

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

/// k, f = m - 1 and s = f / (m + 1), where x = 2^k m and m is near 1.
fn split<T: Real>(x: T) -> (T, T, T) {
    let (mut m, mut k, lowest, one) = (x, T::zero(), T::of(FRAC_1_SQRT_2), T::one());
    while m < lowest {
        (m, k) = (m + m, k - one);
    }
    while m >= lowest + lowest {
        (m, k) = (m * T::of(0.5), k + one);
    }
    (k, m - one, (m - one) / (m + one))
}

pub fn ln<T: Real>(x: T) -> T {
    if x.is_nan() || x < T::zero() {
        return T::nan();
    } else if x.is_zero() || x.is_infinite() {
        return if x.is_zero() { T::neg_infinity() } else { x };
    }
    let (k, f, s) = split(x);
    k.mul_add(T::of(LN_2), s.mul_add((s * s).mul_add(horner(s * s, T::LN), -f), f))
}

pub fn ln_1p(x: f64) -> f64 {
    ln(x + 1.0) + (x - (x + 1.0 - 1.0)) / (x + 1.0)
}

/// The whole number nearest to the exact product.
fn round_product<T: Real>(x: T, factor: f64) -> T {
    let rounder = T::of(1.5 * two_to(T::FRACTION as i32));
    x.mul_add(T::of(factor), rounder) - rounder
}

/// (e^r - 1 - r) / r^2.
fn exp_series<T: Real>(r: T) -> T {
    let pairs = T::EXP.chunks(2).rev().map(|pair| horner(r, pair));
    match T::BYTES {
        4 => horner(r, T::EXP),
        _ => pairs.reduce(|sum, pair| sum.mul_add(r * r, pair)).unwrap(),
    }
}

/// k and e^r - 1, where x = k ln(2) + r.
fn reduce<T: Real>(x: T) -> (i32, T) {
    let k = round_product(x, LOG2_E);
    let r = k.mul_add(T::of(-T::LN_2_REST), k.mul_add(T::of(-LN_2), x));
    (k.into() as i32, (r * r).mul_add(exp_series(r), r))
}

/// x 2^k, rounded once.
fn scale<T: Real>(x: T, k: i32) -> T {
    x * T::of(two_to(k / 2)) * T::of(two_to(k - k / 2))
}

pub fn exp<T: Real>(x: T) -> T {
    let limit = if T::BYTES == 4 { 110.0 } else { 800.0 };
    if x.is_nan() {
        return T::nan();
    }
    let (k, excess) = reduce(T::of(x.into().clamp(-limit, limit)));
    scale(excess + T::one(), k)
}

pub fn exp_m1<T: Real>(x: T) -> T {
    let (k, excess) = reduce(x);
    excess.mul_add(T::of(two_to(k)), T::of(two_to(k)) - T::one())
}

/// The sine and the cosine of t right angles.
pub fn sin_cos<T: Real>(t: T) -> (T, T) {
    (t * horner(t * t, T::SIN), horner(t * t, T::COS))
}

fn constants<T: Real>() -> Constants {
    if T::BYTES == 4 { SINGLE } else { DOUBLE }
}

/// The nearest whole number of right angles, mod 4, and the radians that are left.
fn reduce_huge_angle(angle: f64) -> (i64, f64) {
    /// 2 / pi, times 2^1216.
    const DIGITS: &[u8] = b"\
        A2F9836E4E441529FC2757D1F534DDC0DB6295993C439041FE5163ABDEBBC561B7246E3A424DD2E0\
        06492EEA09D1921CFE1DEB1CB129A73EE88235F52EBB4484E99C7026B45F7E413991D639835339F4\
        9C845F8BBDF9283B1FF897FFDE05980FEF2F118B5A0A6D1F6D367ECF27CB09B74F463F669E5FEA2D\
        7527BAC7EBE5F17B3D0739F78A5292EA6BFB5FB11F8D5D0856033046FC7B6BAB";
    let (significand, exponent, _) = angle.integer_decode();
    let digits = BigUint::parse_bytes(DIGITS, 16).unwrap() >> (1216 - 190 - exponent);
    let turns = u128::try_from((digits * significand) >> 64 & BigUint::from(u128::MAX)).unwrap();
    let rest = (turns << 2) as i128;
    let zeros = rest.unsigned_abs().leading_zeros();
    let radians = ((rest.unsigned_abs() << zeros >> 64) * 0xC90F_DAA2_2168_C235) >> 64;
    let signed = (rest.signum() * radians as i128) as f64;
    ((turns >> 126) as i64 + i64::from(rest < 0), signed * two_to(-63 - zeros as i32))
}

pub fn sin_cos_radians<T: Real>(x: T) -> (T, T) {
    if !x.is_finite() {
        return (T::nan(), T::nan());
    }
    let Constants { sin, cos, right_angle_rest: [second, third], .. } = constants::<T>();
    let (k, r) = if x.abs().into() < two_to(if T::BYTES == 4 { 15 } else { 40 }) {
        let k = round_product(x.abs(), FRAC_2_PI);
        let parts = [FRAC_PI_2, second, third];
        (k.into() as i64, parts.iter().fold(x.abs(), |r, &part| k.mul_add(T::of(-part), r)))
    } else {
        let (k, r) = reduce_huge_angle(x.abs().into());
        (k, T::of(r))
    };
    let (sin, cos) = ((r * (r * r)).mul_add(horner(r * r, sin), r), horner(r * r, cos));
    let (sin, cos) = [(sin, cos), (cos, -sin), (-sin, -cos), (-cos, sin)][(k % 4) as usize];
    (if x.is_sign_negative() { -sin } else { sin }, cos)
}

/// k, and r in two parts, where a b = k ln(2) + r.
fn reduce_product<T: Real>(a: T, b: T) -> (i32, T, T) {
    let (k, [short, rest]) = (round_product(a * b, LOG2_E), constants::<T>().ln_2.map(T::of));
    (k.into() as i32, a.mul_add(b, k * -short), k * -rest)
}

/// The logarithm as a sum of two floats.
fn long_ln<T: Real>(x: T) -> (T, T) {
    let (k, f, s) = split(x);
    let (two_thirds, [short, rest]) = (T::of(2.0 / 3.0), constants::<T>().ln_2.map(T::of));
    let (z, twice, cube) = (s * s, s + s, s * s * s);
    let cube_lost = s.mul_add(s, -z).mul_add(s, z.mul_add(s, -cube));
    let s_lost = s.mul_add(-f, f - twice) / (s + T::one());
    let two_terms = cube.mul_add(two_thirds, twice);
    let large = k.mul_add(short, two_terms);
    let lost = cube.mul_add(two_thirds, twice - two_terms) + (k.mul_add(short, -large) + two_terms);
    let small = k.mul_add(rest, cube_lost.mul_add(two_thirds, lost + s_lost));
    let small = cube.mul_add(horner(z, constants::<T>().long_ln), small);
    (large + small, large - (large + small) + small)
}

pub fn pow<T: Real>(x: T, y: T) -> T {
    let (zero, one) = (T::zero(), T::one());
    if x == one || y == zero {
        return one;
    } else if x.is_nan() || y.is_nan() || x < zero && x.is_finite() && y != y.floor() {
        return T::nan();
    }
    let sign = if x.is_sign_negative() && (y % T::of(2.0)).abs() == one { -one } else { one };
    let x = x.abs();
    let (high, low) = if x == zero || x.is_infinite() { (ln(x), zero) } else { long_ln(x) };
    if x == one {
        return sign;
    } else if (y * high).abs().into() > if T::BYTES == 4 { 105.0 } else { 750.0 } {
        return sign * if y * high > zero { T::infinity() } else { zero };
    }
    let (k, r, r_rest) = reduce_product(y, high);
    let r_rest = y.mul_add(low, r_rest);
    let (whole, sum) = (r + r_rest, r + one);
    sign * scale(sum + (whole * whole).mul_add(exp_series(whole), r - (sum - one) + r_rest), k)
}

const SQRT_2_PI: f64 = 2.5066282746310007;

fn rational<T: Real>(x: T, [above, below]: Rational) -> T {
    horner(x, above) / horner(x, below)
}

pub fn normal_cdf<T: Real>(x: T) -> T {
    if x.is_nan() {
        return T::nan();
    }
    let a = x.abs().min(T::of(if T::BYTES == 4 { 14.4 } else { 38.6 }));
    let is_far = T::BYTES == 8 && a.into() >= 8.0;
    let correction = rational(a, if is_far { FAR_CDF } else { constants::<T>().cdf });
    let (k, r, r_rest) = reduce_product(a, a * T::of(-0.5));
    let r = r + r_rest;
    let divisor = a.mul_add(T::of(SQRT_2_PI), a.mul_add(-correction, T::of(2.0)));
    let tail = scale(((r * r).mul_add(exp_series(r), r) + T::one()) / divisor, k);
    if x > T::zero() { T::one() - tail } else { tail }
}

pub fn normal_quantile<T: Real>(p: T) -> T {
    if !(0.0..=1.0).contains(&p.into()) {
        return T::nan();
    }
    let (t, half) = (p.mul_add(-p, p).sqrt(), T::of(0.5));
    if t > T::of(0.02) {
        let slope = rational(t, constants::<T>().centre) + T::of(4.0);
        let ratio = slope.mul_add(half - t, T::of(SQRT_2_PI));
        return p.mul_add(ratio, ratio * -half);
    }
    let r = (ln(p.min(T::one() - p)) * T::of(-2.0)).sqrt();
    let size = if r.is_infinite() { r } else { r - rational(r, constants::<T>().tail) };
    if p < half { -size } else { size }
}
