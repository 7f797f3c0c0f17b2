//! Measures the errors that the files beside this one state.
//!
//! `cargo test --release --lib accuracy -- --include-ignored --nocapture` prints them.

use super::exact::Double;
use crate::simd::{Cpu, Real, update, vectorize};
use core::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, TAU};
use rand::prelude::*;
use std::vec::Vec;

#[derive(Clone, Copy, Debug)]
enum Function {
    Ln,
    Exp,
    /// The sine (0) or the cosine (1) of so many right angles.
    RightAngles(usize),
    /// The same of so many radians.
    Radians(usize),
    /// With this exponent.
    Pow(f64),
    Cdf,
    Quantile,
}

fn cdf(x: f64) -> f64 {
    libm::erfc(-x * FRAC_1_SQRT_2) / 2.0
}

impl Function {
    fn ours<T: Real + super::Float>(self, values: &mut [T]) {
        match self {
            Self::Ln => super::ln(values),
            Self::Exp => super::exp(values),
            Self::RightAngles(which) => vectorize!(Cpu::best(), |simd| update(
                simd,
                values,
                #[inline(always)]
                |_, x| x.sin_cos_right_angles()[which]
            )),
            Self::Radians(which) => {
                let mut cosines = values.to_vec();
                super::sin_cos(values, &mut cosines).unwrap();
                if which == 1 {
                    values.copy_from_slice(&cosines);
                }
            }
            Self::Pow(exponent) => super::pow(values, T::round_from(exponent)),
            Self::Cdf => super::normal_cdf(values),
            Self::Quantile => super::normal_quantile(values),
        }
    }

    /// The promised bound, in ulp.
    fn bound(self) -> f64 {
        if matches!(self, Self::Cdf | Self::Quantile) { 4.0 } else { 2.0 }
    }

    /// The value at `x`, which is about `y`, by the platform's `f64` functions. That is as good as
    /// exact for `f32`.
    fn platform(self, x: f64, y: f64) -> f64 {
        match self {
            Self::Ln => x.ln(),
            Self::Exp => x.exp(),
            Self::RightAngles(which) => Self::Radians(which).platform(x * FRAC_PI_2, y),
            Self::Radians(which) => [f64::sin, f64::cos][which](x),
            Self::Pow(exponent) => x.powf(exponent),
            Self::Cdf => cdf(x),
            Self::Quantile if x < 1e-300 => y,
            Self::Quantile => {
                let excess = if x < 0.5 { cdf(y) - x } else { 1.0 - x - cdf(-y) };
                y - excess * TAU.sqrt() * (y * y / 2.0).exp()
            }
        }
    }

    /// The relative error of `y` at `x`, in twice the precision.
    fn error(self, x: f64, y: f64) -> f64 {
        let (long_x, long_y) = (Double::from(x), Double::from(y));
        let ratio = match self {
            Self::Ln => long_y / Double::ln(x),
            Self::Exp => long_y.times_exp(-long_x),
            Self::RightAngles(which) => long_y / (Double::RIGHT_ANGLE * x).sin_cos()[which],
            Self::Radians(which) => long_y / Double::sin_cos_of_any(x)[which],
            Self::Pow(exponent) => long_y.times_exp(Double::ln(x) * -exponent),
            Self::Cdf if x < 0.0 => long_y.over_density(x) / Double::mills_ratio(-x),
            Self::Cdf => {
                long_y / (-Double::mills_ratio(x) / Double::from(1.0).over_density(x) + 1.0)
            }
            Self::Quantile => {
                // A step of Newton's method.
                let (size, tail) = (y.abs(), Double::from(x.min(1.0 - x)));
                (tail.over_density(size) - Double::mills_ratio(size)) / size + 1.0
            }
        };
        (ratio - 1.0).0
    }

    /// Checks the error in ulp at each input, and reports the worst.
    fn check<T: Real + super::Float>(self, inputs: impl Iterator<Item = T>) {
        let (mut inputs, mut worst) = (inputs.peekable(), (0.0, T::zeroed()));
        while inputs.peek().is_some() {
            let xs: Vec<T> = inputs.by_ref().take(4096).collect();
            let mut ys = xs.clone();
            self.ours(&mut ys);
            for (&input, &y) in xs.iter().zip(&ys) {
                let (x, y): (f64, f64) = (input.into(), y.into());
                let near = self.platform(x, y);
                let binade = f64::from_bits(near.abs().max(T::MIN_POSITIVE).to_bits() >> 52 << 52);
                let error = if T::IS_SINGLE {
                    (near - y) / binade
                } else {
                    near / binade * self.error(x, y)
                };
                let ulps = error.abs() / T::EPSILON;
                assert!(ulps < self.bound(), "{self:?}({input:?}) is {y}, which is {ulps} ulp out");
                if ulps > worst.0 {
                    worst = (ulps, input);
                }
            }
        }
        std::println!("{self:?} f{}: {:.3} ulp at {:?}", T::BITS, worst.0, worst.1);
    }
}

/// Exponents that both types hold. With the largest two, the extreme results come from a base near
/// sqrt(2) or its inverse, where the logarithm is least accurate.
const EXPONENTS: [f64; 6] = [0.34375, -1.0, 1.703125, -20.5, 254.0, -2040.0];

fn check_singles(step: usize) {
    let between =
        |low: f32, high: f32| (low.to_bits()..=high.to_bits()).step_by(step).map(f32::from_bits);
    let up_to = |top: f32| between(f32::from_bits(1), top);
    Function::Ln.check(up_to(f32::MAX));
    Function::Exp.check(up_to(88.72).chain(up_to(104.0).map(|x| -x)));
    for which in 0..2 {
        // Both are symmetric to the bit, and no smaller angle occurs.
        Function::RightAngles(which).check(between(5e-20, 0.5));
        Function::Radians(which).check(up_to(f32::MAX));
    }
    for exponent in EXPONENTS {
        let [a, b] = [-104.0, 88.7].map(|end| (end / exponent).exp().clamp(1e-45, 3.4e38) as f32);
        Function::Pow(exponent).check(between(a.min(b), a.max(b)).step_by(7));
    }
    // Nearer to zero the result is 1/2.
    Function::Cdf.check(between(1e-9, 15.0).flat_map(|x| [x, -x]));
    Function::Quantile.check(up_to(1_f32.next_down()));
}

fn uniform(count: usize, low: f64, high: f64) -> impl Iterator<Item = f64> {
    let mut rng = SmallRng::seed_from_u64(1);
    (0..count).map(move |_| rng.random_range(low..high))
}

fn check_doubles(count: usize) {
    let between = |low, high| uniform(count, low, high);
    let exp_between = |low: f64, high: f64| between(low, high).map(f64::exp);
    Function::Ln.check(between(0.25, 4.0).chain(exp_between(-650.0, 650.0)));
    Function::Exp.check(between(-2.0, 2.0).chain(between(-650.0, 700.0)));
    Function::RightAngles(0).check(between(0.0, 0.5).chain(exp_between(-44.0, -0.7)));
    Function::RightAngles(1).check(between(0.0, 0.5));

    // These true values are slower.
    let between = |low, high| uniform(count / 4, low, high);
    let exp_between = |low: f64, high: f64| between(low, high).map(f64::exp);
    for which in 0..2 {
        let near_axes = exp_between(0.0, 30.0).map(|k| k.round() * FRAC_PI_2);
        let angles = between(0.0, 10.0).chain(exp_between(-20.0, 30.0)).chain(near_axes);
        Function::Radians(which).check(angles.chain(exp_between(27.0, 709.0)));
    }
    for exponent in EXPONENTS {
        let [a, b] = [-744.0, 709.0].map(|end| (end / exponent).clamp(-744.0, 709.0));
        Function::Pow(exponent).check(exp_between(a.min(b), a.max(b)));
    }
    Function::Cdf.check(between(-4.0, 9.0).chain(between(-38.4, -4.0)));
    let tails = exp_between(-12.0, -1.0).chain(exp_between(-744.0, -8.0));
    Function::Quantile.check(between(0.0, 1.0).chain(tails));
}

#[test]
fn a_sample_is_within_the_bounds() {
    check_singles(4099);
    check_doubles(20_000);
}

#[test]
#[ignore = "takes minutes"]
fn every_single_is_within_the_bounds() {
    check_singles(1);
}

#[test]
#[ignore = "takes minutes"]
fn many_doubles_are_within_the_bounds() {
    check_doubles(10_000_000);
}
