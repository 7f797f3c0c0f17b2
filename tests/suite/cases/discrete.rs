//! The rows of the distributions of integers.

use super::{Cases, Row, args, floats, nearly_normal, singles};
use crate::reference::{Arg, Law};
use statrs::distribution::{self as laws, DiscreteCDF};

pub const GOLDEN: &str = include_str!("../../data/golden-discrete.txt");

/// The cases for either type of count, and then those that only `u64` can hold.
fn counts(law: &Law, either: Cases, long: Cases) -> Cases {
    [either, if law.bytes() == 8 { long } else { Vec::new() }].concat()
}

fn poisson(mean: f64, x: f64) -> f64 {
    match mean {
        ..=1e5 => laws::Poisson::new(mean).unwrap().cdf(x as u64),
        _ => nearly_normal(x - mean + 0.5, mean, mean),
    }
}

pub const ROWS: &[Row] = &[
    Row {
        name: "bits",
        standard: |law| if law.is_signed() { Vec::new() } else { floats([[]]) },
        extreme: |_| Vec::new(),
        cdf: |law, x| (x + 1.0) / 256_f64.powi(law.bytes() as i32),
    },
    Row {
        name: "int",
        standard: |law| {
            let most = (u128::MAX >> (128 - 8 * law.bytes())) / 10 * 7;
            let bounds = if law.is_signed() { [-100_i128 as u128, 100] } else { [1, most] };
            vec![bounds.map(Arg::Int).to_vec()]
        },
        extreme: |law| {
            let (min, maxes): (i128, &[u64]) = match law.value_type {
                "u32" => (0, &[2_999_999_999, (1 << 32) - 1, 1 << 31]),
                "u64" => (
                    0,
                    &[
                        (1 << 32) - 1,
                        1 << 32,
                        (1 << 47) - 1,
                        1 << 47,
                        u64::MAX / 19,
                        u64::MAX / 18,
                        1 << 63,
                    ],
                ),
                "i64" => (i64::MIN.into(), &[i64::MAX as u64]),
                _ => (0, &[]),
            };
            maxes.iter().map(|&max| vec![Arg::Int(min as u128), Arg::Int(max.into())]).collect()
        },
        cdf: |law, x| {
            let (min, max) = (law.args[0].int(), law.args[1].int());
            (x - law.number(min) + 1.0) / (max.wrapping_sub(min) as f64 + 1.0)
        },
    },
    Row {
        name: "poisson",
        standard: |_| singles([4.0, 32.0, 1e6]),
        extreme: |law| {
            let either = [1e-4, 0.07, 0.08, 0.5, 10.0, 31.999, 33.5, 100.0, 1000.0, 4.29e9];
            counts(law, singles(either), singles([1e12, 1e15]))
        },
        cdf: |law, x| poisson(law.args[0].float(), x),
    },
    Row {
        name: "binomial",
        standard: |_| floats([[100.0, 0.3], [100.0, 0.9], [1000.0, 0.6]]),
        extreme: |law| {
            let few = [[1.0, 0.5], [7.0, 0.01], [63.0, 0.5], [64.0, 0.5], [64.0, 0.500_001]];
            let many = [[107.0, 0.3], [106.0, 0.7], [1.6e7, 3e-10], [4e9, 7.9e-9], [4e9, 8.1e-9]];
            let long = [(50, 0.5), (62, 1e-17), (62, 1e-18)].map(|(bits, p)| [2_f64.powi(bits), p]);
            counts(
                law,
                floats([&few[..], &many, &[[u32::MAX.into(), 0.99]]].concat()),
                floats(long),
            )
        },
        cdf: |law, x| {
            let [trials, p] = args(law);
            let (mean, q) = (trials * p, 1.0 - p);
            match p {
                _ if mean * q > 2e4 => nearly_normal(x - mean + 0.5, mean * q, mean * q * (q - p)),
                ..1e-7 => poisson(mean, x),
                _ => laws::Binomial::new(p, trials as u64).unwrap().cdf(x as u64),
            }
        },
    },
    Row {
        name: "geometric",
        standard: |_| singles([0.1]),
        extreme: |law| counts(law, singles([0.999, 0.5, 1e-3, 1.04e-8]), singles([4.5e-14])),
        cdf: |law, x| laws::Geometric::new(law.args[0].float()).unwrap().cdf(x as u64),
    },
    Row {
        name: "choice",
        standard: |_| vec![vec![Arg::List(vec![1.0, 0.0, 2.5, 4.0, 0.1])]],
        extreme: |_| {
            let many = (1..=1000).map(|i| f64::from(i % 7 * i)).collect();
            [vec![1e308; 3], vec![1e-3, 1.0], many].map(|weights| vec![Arg::List(weights)]).to_vec()
        },
        cdf: |law, x| {
            let sum = |weights: &[f64]| weights.iter().map(|weight| weight / 1e3).sum::<f64>();
            sum(&law.args[0].list()[..=x as usize]) / sum(law.args[0].list())
        },
    },
    Row {
        name: "bernoulli",
        standard: |_| singles([0.3]),
        extreme: |_| singles([1e-4, 1.5 / 65536.0, 0.5, 0.9999]),
        cdf: |law, x| laws::Bernoulli::new(law.args[0].float()).unwrap().cdf(x as u64),
    },
];
