//! The rows of the distributions of rows. Each law here is that of the middle value.

use super::{Cases, Row, discrete, normal, singles};
use crate::reference::{Arg, Law};
use statrs::distribution::{Beta, ContinuousCDF};

fn lists(cases: &[&[&[f64]]]) -> Cases {
    cases.iter().map(|args| args.iter().map(|list| Arg::List(list.to_vec())).collect()).collect()
}

fn trials(cases: &[(u64, &[f64])]) -> Cases {
    let args = |&(trials, weights): &(u64, &[f64])| {
        vec![Arg::Int(trials.into()), Arg::List(weights.to_vec())]
    };
    cases.iter().map(args).collect()
}

/// The middle coordinate's mean, and its row of the matrix.
fn middle(law: &Law) -> (f64, &[f64]) {
    let (mean, matrix) = (law.args[0].list(), law.args[1].list());
    (mean[mean.len() / 2], &matrix[mean.len() / 2 * mean.len()..][..mean.len()])
}

/// The middle number, and the sum of the others.
fn middle_and_rest(list: &[f64]) -> (f64, f64) {
    let (before, after) = (&list[..list.len() / 2], &list[list.len() / 2 + 1..]);
    (list[list.len() / 2], before.iter().chain(after).sum())
}

/// statrs rounds a tiny x to 0, so there this takes the first term of the series.
fn beta(a: f64, b: f64, x: f64) -> f64 {
    match x {
        ..1e-14 => (a * x.max(0.0).ln() - a.ln() - statrs::function::beta::ln_beta(a, b)).exp(),
        _ => Beta::new(a, b).unwrap().cdf(x),
    }
}

pub const ROWS: &[Row] = &[
    Row {
        name: "multivariate-normal",
        standard: |_| {
            let definite = [4.0, 1.2, -0.6, 1.2, 1.0, 0.3, -0.6, 0.3, 2.0];
            let singular = [1.0, 1.0, 0.5, 1.0, 1.0, 0.5, 0.5, 0.5, 3.0];
            lists(&[&[&[1.0, -2.0, 0.0], &definite], &[&[0.0; 3], &singular]])
        },
        extreme: |_| {
            let nearly = |gap: f64| [1.0, 1.0 - gap, 1.0 - gap, 1.0];
            lists(&[
                &[&[3.0], &[0.25]],
                &[&[0.0; 2], &nearly(4e-9)],
                &[&[0.0; 2], &nearly(6e-9)],
                &[&[0.0; 2], &[1e30, 0.5, 0.5, 1e-30]],
                &[&[0.0; 3], &[1e30, 0.0, 1e30, 0.0, 1e-30, 0.0, 1e30, 0.0, 1e30]],
            ])
        },
        cdf: |law, x| {
            let (mean, row) = middle(law);
            normal((x - mean) / row[row.len() / 2].sqrt())
        },
    },
    Row {
        name: "multivariate-normal-by-factor",
        standard: |_| lists(&[&[&[1.0, 2.0], &[0.5, -1.0, 2.0, 0.25]]]),
        extreme: |_| lists(&[&[&[0.0; 2], &[0.0, 0.0, 0.0, 1e30]]]),
        cdf: |law, x| {
            let (mean, row) = middle(law);
            normal((x - mean) / row.iter().map(|a| a * a).sum::<f64>().sqrt())
        },
    },
    Row {
        name: "dirichlet",
        standard: |_| lists(&[&[&[2.0, 0.0, 3.5, 1.0, 0.5]], &[&[0.45, 0.2, 0.35]], &[&[1.0; 4]]]),
        extreme: |_| {
            let switch: &[&[&[f64]]] = &[&[&[0.499, 0.3]], &[&[0.501, 0.3]], &[&[0.5; 3]]];
            let far: &[&[&[f64]]] = &[&[&[1e-4; 4]], &[&[1e-300, 0.01, 0.02]], &[&[500.0, 1e-3]]];
            [lists(switch), lists(far), lists(&[&[&[1e4, 2e4, 5e3]]])].concat()
        },
        cdf: |law, x| {
            let (own, rest) = middle_and_rest(law.args[0].list());
            beta(own, rest, x)
        },
    },
    Row {
        name: "multinomial",
        standard: |_| trials(&[(100, &[0.1, 0.0, 0.25, 0.6, 0.05]), (100_000, &[3.0, 1.0, 2.0])]),
        extreme: |law| {
            let most = if law.bytes() == 8 { 10_u64.pow(15) } else { u32::MAX.into() };
            trials(&[
                (1, &[0.1; 10]),
                (63, &[1.0, 1.0]),
                (64, &[1.0, 1.0]),
                (130, &[1e307; 4]),
                (most, &[1.0, 2.0, 4.0]),
                (most, &[1.0, 3.0 / most as f64]),
            ])
        },
        cdf: |law, x| {
            let (own, rest) = middle_and_rest(law.args[1].list());
            discrete::binomial(law.args[0].int() as f64, own / (own + rest), x)
        },
    },
    Row {
        name: "unit-sphere",
        standard: |_| singles([2.0, 3.0, 5.0]),
        extreme: |_| singles([4.0, 8.0]),
        cdf: |law, x| {
            let shape = (law.args[0].float() - 1.0) / 2.0;
            beta(shape, shape, (x + 1.0) / 2.0)
        },
    },
];
