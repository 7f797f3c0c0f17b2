//! The rows of the distributions of integers.

use super::{Cases, Row, args, floats, nearly_normal, singles};
use crate::reference::{Arg, Law};
use statrs::distribution::{self as laws, ContinuousCDF, DiscreteCDF};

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

pub fn binomial(trials: f64, p: f64, x: f64) -> f64 {
    let (mean, q) = (trials * p, 1.0 - p);
    match p {
        _ if mean * q > 2e4 => nearly_normal(x - mean + 0.5, mean * q, mean * q * (q - p)),
        ..1e-7 => poisson(mean, x),
        _ => laws::Binomial::new(p, trials as u64).unwrap().cdf(x as u64),
    }
}

fn negative_binomial([n, p]: [f64; 2], x: f64) -> f64 {
    let (mean, variance) = (n * (1.0 - p) / p, n * (1.0 - p) / p / p);
    match p {
        _ if n * (1.0 - p) > 2e4 => {
            nearly_normal(x - mean + 0.5, variance, variance * (2.0 - p) / p)
        }
        0.999_999.. => poisson(mean, x),
        ..1e-5 => laws::Gamma::new(n, p).unwrap().cdf(x + 1.0),
        _ => laws::NegativeBinomial::new(n, p).unwrap().cdf(x as u64),
    }
}

fn hypergeometric([total, good, draws]: [f64; 3], x: f64) -> f64 {
    let (p, share) = (good / total, draws / total);
    let variance = draws * p * (1.0 - p) * (1.0 - share);
    let tilt = (1.0 - 2.0 * p) * (1.0 - 2.0 * share);
    match share {
        _ if variance > 2e4 => nearly_normal(x - draws * p + 0.5, variance, variance * tilt),
        ..1e-5 => binomial(draws, p, x),
        _ => laws::Hypergeometric::new(total as u64, good as u64, draws as u64)
            .unwrap()
            .cdf(x as u64),
    }
}

/// The sum of a smooth, falling term over the whole numbers from 1 to x. Past the first thousand, it is
/// the integral from each less a half, by Simpson's rule in the logarithm.
fn series(term: impl Fn(f64) -> f64, x: f64) -> f64 {
    let head: f64 = (1..=x.min(1000.0) as u32).map(|k| term(k.into())).sum();
    let step = ((x.max(1000.0) + 0.5) / 1000.5).ln() / 1000.0;
    let at = |steps: f64| {
        let k = 1000.5 * (step * steps).exp();
        k * term(k)
    };
    let panel = |i: f64| (at(i) + 4.0 * at(i + 0.5) + at(i + 1.0)) * step / 6.0;
    head + (0..1000).map(f64::from).map(panel).sum::<f64>()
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
        cdf: |law, x| binomial(law.args[0].float(), law.args[1].float(), x),
    },
    Row {
        name: "negative-binomial",
        standard: |_| floats([[5.0, 0.3], [0.7, 0.01], [100.0, 0.6]]),
        extreme: |law| {
            let switches = [[31.99, 0.5], [32.0, 0.5], [4.5, 0.125], [4.5, 0.1249], [1.0, 0.1]];
            let small = [[1e-3, 0.2], [1e-3, 0.01], [0.5, 0.05], [1.0, 0.999], [2.0, 3e-8]];
            let large = [[1e10, 1.0 - 1e-9], [1e12, 1.0 - 1e-10], [1e9, 0.3]];
            counts(
                law,
                floats([&switches[..], &small, &large].concat()),
                floats([[1e12, 0.01], [3.0, 2e-13]]),
            )
        },
        cdf: |law, x| negative_binomial(args(law), x),
    },
    Row {
        name: "hypergeometric",
        standard: |_| floats([[1000.0, 100.0, 300.0], [52.0, 39.0, 5.0], [1e4, 7e3, 6e3]]),
        extreme: |law| {
            let few =
                [[2.0, 1.0, 1.0], [20.0, 19.0, 17.0], [31.0, 15.0, 16.0], [900.0, 3.0, 800.0]];
            let switches = [
                [254.0, 127.0, 127.0],
                [256.0, 128.0, 128.0],
                [4e9, 4e6, 31_900.0],
                [4e9, 4e6, 32_100.0],
            ];
            let many = [[4e9, 2e9, 63.0], [4e9, 2e9, 65.0], [4e9, 1e9, 3e9], [4e9, 1e3, 1e3]];
            let long = [[1e15, 5e14, 5e14], [1e15, 9e14, 20.0], [1e15, 1e7, 1e9], [1e15, 1e8, 1e9]];
            counts(law, floats([few, switches, many].concat()), floats(long))
        },
        cdf: |law, x| hypergeometric(args(law), x),
    },
    Row {
        name: "geometric",
        standard: |_| singles([0.1]),
        extreme: |law| counts(law, singles([0.999, 0.5, 1e-3, 1.04e-8]), singles([4.5e-14])),
        cdf: |law, x| laws::Geometric::new(law.args[0].float()).unwrap().cdf(x as u64),
    },
    Row {
        name: "log-series",
        standard: |_| singles([0.6]),
        extreme: |law| counts(law, singles([1e-3, 0.99, 1.0 - 1.05e-8]), singles([1.0 - 4.5e-14])),
        cdf: |law, x| {
            let [p] = args(law);
            series(|k| p.powf(k) / k, x) / -(-p).ln_1p()
        },
    },
    Row {
        name: "zeta",
        standard: |law| counts(law, singles([3.5]), singles([2.0, 1.001])),
        extreme: |law| {
            let heavy = [1.0 + f64::EPSILON, 1.0056, 1.0057, 1.02, 1.1, 1.5];
            counts(law, singles([3.01, 12.0]), singles(heavy))
        },
        cdf: |law, x| {
            let sum = |x| series(|k| k.powf(-law.args[0].float()), x);
            sum(x) / sum(2_f64.powi(63))
        },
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
