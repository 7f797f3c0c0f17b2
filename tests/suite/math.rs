//! The slice functions of `math`, on the best backend. `src/math` holds the others to that one.

use crate::golden::hash;
use crate::reference::math::{self as reference, Real};
use lanerand::math::{self, Float};
use lanerand::prelude::*;

const FUNCTIONS: [&str; 5] = ["sin", "cos", "pow", "normal_cdf", "normal_quantile"];

/// `y` is the exponent, for `pow`.
fn ours<T: Float>(function: &str, inputs: &[T], y: T) -> Vec<T> {
    let (mut values, mut other) = (inputs.to_vec(), inputs.to_vec());
    match function {
        "exp" => math::exp(&mut values),
        "ln" => math::ln(&mut values),
        "sin" => math::sin_cos(&mut values, &mut other).unwrap(),
        "cos" => math::sin_cos(&mut other, &mut values).unwrap(),
        "pow" => math::pow(&mut values, y),
        "normal_cdf" => math::normal_cdf(&mut values),
        "normal_quantile" => math::normal_quantile(&mut values),
        _ => panic!("there is no {function}"),
    }
    values
}

fn bits<T: Real>(value: T) -> u64 {
    value.into().to_bits()
}

/// Each kind of value that C's functions tell apart, with both signs.
fn special<T: Real>() -> Vec<T> {
    let (odd, infinity) = (T::epsilon().recip() + T::one(), T::infinity());
    let ends = [-T::zero().below(), T::min_positive_value(), T::max_value(), infinity, T::nan()];
    let plain = [0.0, 0.5, 1.0, 1.5, 2.0, 3.0].map(T::of);
    let wholes = [odd, odd + odd, odd * T::of(0.5), T::one().below()];
    [&ends[..], &plain, &wholes].concat().into_iter().flat_map(|x| [x, -x]).collect()
}

fn inputs<T: Real + Float>() -> Vec<T> {
    let (mut rng, mut values) = (Engine::new(2027), special());
    for (low, high) in [(0.0, 1.0), (-8.0, 8.0), (-40.0, 40.0), (0.0, 1e5), (0.0, 2e12)] {
        values.extend(Uniform::new(T::of(low), T::of(high)).unwrap().par_vec(&mut rng, 3001));
    }
    values.extend(bytemuck::cast_slice::<u64, T>(&Bits::new().par_vec(&mut rng, 3000)));
    values
}

fn against_reference<T: Real + Float>() {
    let inputs = inputs::<T>();
    for function in FUNCTIONS {
        let exponents: &[f64] =
            if function == "pow" { &[1.7, -3.0, 24.0, 1e-3, -700.5] } else { &[0.0] };
        for y in exponents.iter().map(|&y| T::of(y)) {
            let parts = inputs.chunks(77).flat_map(|part| ours(function, part, y));
            for (&x, value) in inputs.iter().zip(parts) {
                let expected = match function {
                    "sin" => reference::sin_cos_radians(x).0,
                    "cos" => reference::sin_cos_radians(x).1,
                    "pow" => reference::pow(x, y),
                    "normal_cdf" => reference::normal_cdf(x),
                    _ => reference::normal_quantile(x),
                };
                assert_eq!(bits(value), bits(expected), "{function}({x:?}, {y:?})");
            }
        }
    }
}

#[test]
fn each_function_follows_the_reference() {
    against_reference::<f32>();
    against_reference::<f64>();
}

#[test]
fn golden_values_are_unchanged() {
    fn hash_of<T: Real + Float>(function: &str) -> u64 {
        hash(ours(function, &inputs(), T::of(1.7)).into_iter().map(|value| bits(value).into()))
    }
    let line =
        |name| format!("{:016x} {:016x} {name}\n", hash_of::<f32>(name), hash_of::<f64>(name));
    let lines = FUNCTIONS.map(line).concat();
    assert!(lines == include_str!("../data/golden-math.txt"), "not golden-math.txt:\n{lines}");
}

/// How many ulp `function` is from a true value, given as its nearest float and so many ulp more.
fn ulps<T: Real + Float>(function: &str, numbers: &[f64]) -> f64 {
    let [x, .., near, more] = *numbers else { panic!("a line is short") };
    let value = ours(function, &[T::of(x)], T::of(numbers[1]))[0];
    let ulp = -(-T::of(near.abs())).below().into() - near.abs();
    ((value.into() - near) / ulp - more).abs()
}

#[test]
fn results_are_within_their_bounds_of_mpmath() {
    for line in include_str!("../data/mpmath.txt").lines() {
        let words: Vec<&str> = line.split(' ').collect();
        let numbers: Vec<f64> = words[2..].iter().map(|word| word.parse().unwrap()).collect();
        let error = if words[0] == "f32" { ulps::<f32> } else { ulps::<f64> }(words[1], &numbers);
        assert!(error < if words[1].starts_with("normal") { 4.0 } else { 2.0 }, "{line}: {error}");
    }
}

fn special_cases<T: Real + Float>() {
    let same = |ours: T, platform: T| {
        let near =
            ours.is_normal() && (ours / platform - T::one()).abs() <= T::epsilon() * T::of(2.0);
        near || bits(ours) == bits(if platform.is_nan() { T::nan() } else { platform })
    };
    let (xs, zero) = (special::<T>(), T::zero());
    for (i, &x) in xs.iter().enumerate() {
        assert!(same(ours("sin", &xs, zero)[i], x.sin()), "sin({x:?})");
        assert!(same(ours("cos", &xs, zero)[i], x.cos()), "cos({x:?})");
        for &y in &xs {
            assert!(same(ours("pow", &xs, y)[i], x.powf(y)), "pow({x:?}, {y:?})");
            assert_eq!(bits(ours("pow", &[x], y)[0]), bits(reference::pow(x, y)), "{x:?}, {y:?}");
        }
    }
    let (inf, nan) = (f64::INFINITY, f64::NAN);
    let exactly = |function, cases: &[(f64, f64)]| {
        for &(x, y) in cases {
            assert_eq!(bits(ours(function, &[T::of(x)], zero)[0]), y.to_bits(), "{function}({x})");
        }
    };
    exactly(
        "normal_cdf",
        &[(-inf, 0.0), (-39.0, 0.0), (-0.0, 0.5), (9.0, 1.0), (inf, 1.0), (-nan, nan)],
    );
    exactly("normal_quantile", &[(0.0, -inf), (-0.0, -inf), (0.5, 0.0), (1.0, inf)]);
    exactly("normal_quantile", &[-1e-40, 1.000001, inf, -inf, -nan].map(|p| (p, nan)));
}

#[test]
fn special_cases_are_those_of_c() {
    special_cases::<f32>();
    special_cases::<f64>();
}

#[test]
fn small_whole_powers_are_exact() {
    for (x, y) in (2..=100_u64).flat_map(|x| (1..=8).map(move |y| (x, y))) {
        if let power @ ..0x20_0000_0000_0000 = x.pow(y) {
            assert_eq!(ours("pow", &[x as f64], y.into()), [power as f64], "{x}^{y}");
        }
    }
}

#[test]
fn sin_cos_refuses_slices_of_two_lengths() {
    let mut angles = [1.0; 3];
    let error = math::sin_cos(&mut angles, &mut [0.0; 2]).unwrap_err();
    assert_eq!(error.to_string(), "cosines must have length 3, but has length 2");
    assert_eq!(angles, [1.0; 3]);
}
