//! The rows of the distributions of floats.

use super::{Row, args, floats, nearly_normal, normal, singles};
use crate::reference::Law;
use statrs::distribution::{self as laws, ContinuousCDF};
use statrs::function::{beta, gamma};

pub const GOLDEN: &str = include_str!("../../data/golden-continuous.txt");

fn huge(law: &Law) -> f64 {
    if law.bytes() == 4 { f32::MAX.into() } else { f64::MAX }
}

fn tiny(law: &Law) -> f64 {
    if law.bytes() == 4 { 1e-33 } else { 1e-300 }
}

fn standard_gamma(shape: f64, x: f64) -> f64 {
    match x {
        _ if shape > 1e5 => nearly_normal(x - shape, shape, 2.0 * shape),
        ..1e-10 => (shape * x.ln() - gamma::ln_gamma(shape + 1.0)).exp(),
        _ => gamma::gamma_lr(shape, x),
    }
}

fn standard_beta(a: f64, b: f64, x: f64) -> f64 {
    match x {
        ..1e-14 => (a * x.ln() - beta::ln_beta(a, b)).exp() / a,
        _ => beta::beta_reg(a, b, x.min(1.0)),
    }
}

pub const ROWS: &[Row] = &[
    Row {
        name: "uniform",
        standard: |_| floats([[1.5, 3.0], [0.0, 1.0]]),
        extreme: |law| floats([[-huge(law), huge(law)], [-tiny(law), tiny(law)], [-7.0, -2.0]]),
        cdf: |law, x| {
            let [low, high] = args(law);
            (x / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0)
        },
    },
    Row {
        name: "normal",
        standard: |_| floats([[1.5, 3.0], [0.0, 1.0]]),
        extreme: |law| floats([[-1e3, 50.0], [0.0, huge(law) / 10.0], [0.0, tiny(law)]]),
        cdf: |law, x| {
            let [mean, sd] = args(law);
            normal((x - mean) / sd)
        },
    },
    Row {
        name: "lognormal",
        standard: |_| floats([[1.5, 3.0]]),
        extreme: |_| floats([[0.0, 0.01], [-20.0, 40.0], [0.0, 400.0]]),
        cdf: |law, x| {
            let [mu, sigma] = args(law);
            normal((x.ln() - mu) / sigma)
        },
    },
    Row {
        name: "exponential",
        standard: |_| singles([1.5]),
        extreme: |law| singles([tiny(law), 1.0 / tiny(law)]),
        cdf: |law, x| laws::Exp::new(law.args[0].float()).unwrap().cdf(x),
    },
    Row {
        name: "exponential-by-mean",
        standard: |_| singles([1.5]),
        extreme: |law| singles([tiny(law), 1.0 / tiny(law)]),
        cdf: |law, x| laws::Exp::new(1.0 / law.args[0].float()).unwrap().cdf(x),
    },
    Row {
        name: "gamma",
        standard: |_| floats([[1.5, 3.0], [0.01, 2.0], [0.5, 2.0], [1.0, 2.0], [40.0, 2.0]]),
        extreme: |law| {
            let small = [1e-4, 0.01, 0.3, 0.4999, 0.5001, 0.9999];
            let shapes = small.into_iter().chain([1.0001, 2.5, 16.3, 16.4, 700.0, 6000.0, 5e5]);
            floats(shapes.map(|shape| [shape, 1.0]).chain([[0.01, 1e30], [3.0, tiny(law)]]))
        },
        cdf: |law, x| match args(law) {
            [shape, scale] if x / scale == 0.0 => {
                (shape * (x.ln() - scale.ln()) - gamma::ln_gamma(shape + 1.0)).exp()
            }
            [shape, scale] => standard_gamma(shape, x / scale),
        },
    },
    Row {
        name: "beta",
        standard: |_| floats([[1.5, 3.0], [0.3, 2.0]]),
        extreme: |_| {
            let small = [[1e-4, 1e-4], [0.01, 0.03], [0.5, 0.5], [0.999, 1.0], [1.0, 1.0]];
            let large = [[2.0, 5.0], [0.1, 1e4], [300.0, 0.7], [1.0, 1e5], [2000.0, 3000.0]];
            floats([small, large].concat())
        },
        cdf: |law, x| {
            let [alpha, beta] = args(law);
            standard_beta(alpha, beta, x)
        },
    },
    Row {
        name: "chi-squared",
        standard: |_| singles([1.5]),
        extreme: |_| singles([0.02, 1.0, 2.0, 3.0, 1000.0]),
        cdf: |law, x| standard_gamma(law.args[0].float() / 2.0, x / 2.0),
    },
    Row {
        name: "student-t",
        standard: |_| singles([1.5, 0.1]),
        extreme: |_| singles([0.005, 0.5, 1.0, 2.0, 30.0, 1e4, 1e19, 1e30]),
        cdf: |law, x| match args(law) {
            [df] if df > 1e7 => normal(x),
            [df] if x.abs() > 1e7 => {
                let ln_tail = df * (df.ln() / 2.0 - x.abs().ln()) - beta::ln_beta(df / 2.0, 0.5);
                if x < 0.0 { ln_tail.exp() / df } else { 1.0 - ln_tail.exp() / df }
            }
            [df] => laws::StudentsT::new(0.0, 1.0, df).unwrap().cdf(x),
        },
    },
    Row {
        name: "weibull",
        standard: |_| floats([[1.5, 3.0]]),
        extreme: |_| floats([[0.005, 1.0], [0.05, 1e20], [0.5, 2.0], [1.0, 1.0], [50.0, 1.0]]),
        cdf: |law, x| {
            let [shape, scale] = args(law);
            -(-((x.ln() - scale.ln()) * shape).exp()).exp_m1()
        },
    },
    Row {
        name: "laplace",
        standard: |_| floats([[1.5, 3.0]]),
        extreme: |law| floats([[0.0, tiny(law)], [-4.0, 1e10]]),
        cdf: |law, x| {
            let [location, scale] = args(law);
            laws::Laplace::new(location, scale).unwrap().cdf(x)
        },
    },
    Row {
        name: "cauchy",
        standard: |_| floats([[1.5, 3.0]]),
        extreme: |law| floats([[0.0, tiny(law)], [-4.0, huge(law) / 1e3]]),
        cdf: |law, x| {
            let [location, scale] = args(law);
            laws::Cauchy::new(location, scale).unwrap().cdf(x)
        },
    },
];
