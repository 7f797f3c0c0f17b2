//! Measures the errors that the files beside this one state.
//!
//! `cargo test --release --lib accuracy -- --include-ignored --nocapture` prints them.

use crate::simd::{Cpu, Real, Simd, update, vectorize};
use core::ops::{Add, Mul};
use rand::prelude::*;
use std::vec::Vec;

#[derive(Clone, Copy, Debug)]
enum Function {
    Ln,
    Exp,
    Sin,
    Cos,
}

impl Function {
    fn ours<T: Real>(self, values: &mut [T]) {
        vectorize!(Cpu::best(), |simd| update(
            simd.wide(),
            values,
            #[inline(always)]
            |_, x| match self {
                Self::Ln => x.ln(),
                Self::Exp => x.exp(),
                Self::Sin => x.sin_cos_right_angles()[0],
                Self::Cos => x.sin_cos_right_angles()[1],
            }
        ));
    }

    /// The platform's `f64` function, which is as good as exact for `f32`.
    fn platform(self, x: f64) -> f64 {
        match self {
            Self::Ln => x.ln(),
            Self::Exp => x.exp(),
            Self::Sin => (x * core::f64::consts::FRAC_PI_2).sin(),
            Self::Cos => (x * core::f64::consts::FRAC_PI_2).cos(),
        }
    }

    /// How far `y` is from the true value at `x`, by series in twice the precision.
    fn error(self, x: f64, y: f64) -> f64 {
        let angle = Double(core::f64::consts::FRAC_PI_2, 6.123233995736766e-17) * Double(x, 0.0);
        let minus_square = angle * angle * Double(-1.0, 0.0);
        let exact = match self {
            Self::Ln => return (Double::exp(-y) * Double(x, 0.0) + Double(-1.0, 0.0)).0,
            Self::Exp => Double::exp(x),
            Self::Sin => angle * minus_square.series(|n| 2.0 * n * (2.0 * n + 1.0)),
            Self::Cos => minus_square.series(|n| 2.0 * n * (2.0 * n - 1.0)),
        };
        (exact + Double(-y, 0.0)).0
    }

    /// Checks the error in ulp at each input, and reports the worst.
    fn check<T: Real>(self, inputs: impl Iterator<Item = T>) {
        let (mut inputs, mut worst) = (inputs.peekable(), (0.0, T::zeroed()));
        while inputs.peek().is_some() {
            let xs: Vec<T> = inputs.by_ref().take(4096).collect();
            let mut ys = xs.clone();
            self.ours(&mut ys);
            for (&input, &y) in xs.iter().zip(&ys) {
                let (x, y): (f64, f64) = (input.into(), y.into());
                let near = self.platform(x);
                let error = if T::IS_SINGLE { near - y } else { self.error(x, y) };
                let binade = f64::from_bits(near.abs().max(T::MIN_POSITIVE).to_bits() >> 52 << 52);
                let ulps = error.abs() / (binade * T::EPSILON);
                assert!(ulps < 2.0, "{self:?}({input:?}) is {y}, which is {ulps} ulp out");
                if ulps > worst.0 {
                    worst = (ulps, input);
                }
            }
        }
        std::println!("{self:?} f{}: {:.3} ulp at {:?}", T::BITS, worst.0, worst.1);
    }
}

/// A number as the sum of two `f64`s (Dekker, 1971).
#[derive(Clone, Copy)]
struct Double(f64, f64);

impl Add for Double {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let sum = self.0 + other.0;
        let part = sum - self.0;
        let rest = (self.0 - (sum - part)) + (other.0 - part) + self.1 + other.1;
        Self(sum + rest, rest - (sum + rest - sum))
    }
}

impl Mul for Double {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let product = self.0 * other.0;
        Self(product, 0.0)
            + Self(self.0.mul_add(other.0, -product), self.0 * other.1 + self.1 * other.0)
    }
}

impl Double {
    /// 1 + x / d(1) (1 + x / d(2) (1 + ...)).
    fn series(self, divisor: impl Fn(f64) -> f64) -> Self {
        (1..=18).rev().map(|n| divisor(n.into())).fold(Self(1.0, 0.0), |sum, d| {
            sum * self * Self(1.0 / d, (1.0 / d).mul_add(-d, 1.0) / d) + Self(1.0, 0.0)
        })
    }

    fn exp(x: f64) -> Self {
        let k = (x / core::f64::consts::LN_2).round();
        let r =
            Self(x, 0.0) + Self(core::f64::consts::LN_2, 2.3190468138462996e-17) * Self(-k, 0.0);
        r.series(|n| n) * Self(2_f64.powi(k as i32), 0.0)
    }
}

fn check_singles(step: usize) {
    let up_to = |top: f32| (1..=top.to_bits()).step_by(step).map(f32::from_bits);
    Function::Ln.check(up_to(f32::MAX));
    Function::Exp.check(up_to(88.72).chain(up_to(104.0).map(|x| -x)));
    // Both are symmetric to the bit, and no smaller angle occurs.
    Function::Sin.check(up_to(0.5).filter(|&t| t > 5e-20));
    Function::Cos.check(up_to(0.5).filter(|&t| t > 5e-20));
}

fn check_doubles(count: usize) {
    let between = |low: f64, high: f64| {
        let mut rng = SmallRng::seed_from_u64(1);
        (0..count).map(move |_| rng.random_range(low..high))
    };
    Function::Ln.check(between(0.25, 4.0).chain(between(-650.0, 650.0).map(f64::exp)));
    Function::Exp.check(between(-2.0, 2.0).chain(between(-650.0, 700.0)));
    Function::Sin.check(between(0.0, 0.5).chain(between(-44.0, -0.7).map(f64::exp)));
    Function::Cos.check(between(0.0, 0.5));
}

#[test]
fn a_sample_is_within_two_ulp() {
    check_singles(4099);
    check_doubles(50_000);
}

#[test]
#[ignore = "takes minutes"]
fn every_single_and_many_doubles_are_within_two_ulp() {
    check_singles(1);
    check_doubles(10_000_000);
}
