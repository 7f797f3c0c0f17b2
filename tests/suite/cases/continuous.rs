//! The rows of the distributions of floats.

mod cdfs;

use super::{Cases, Row, args, floats, normal, singles};
use crate::reference::{Arg, Law};
use cdfs::{standard_beta, standard_gamma};
use statrs::distribution::{self as laws, ContinuousCDF};
use statrs::function::{beta, gamma};

pub const GOLDEN: &str = include_str!("../../data/golden-continuous.txt");

const INFINITY: f64 = f64::INFINITY;

fn huge(law: &Law) -> f64 {
    if law.bytes() == 4 { f32::MAX.into() } else { f64::MAX }
}

fn tiny(law: &Law) -> f64 {
    if law.bytes() == 4 { 1e-33 } else { 1e-300 }
}

fn tables<const N: usize>(cases: [[&[f64]; 2]; N]) -> Cases {
    cases.map(|lists| lists.map(|list| Arg::List(list.to_vec())).to_vec()).to_vec()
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
    Row { name: "open-unit", standard: |_| floats([[]]), extreme: |_| Vec::new(), cdf: |_, x| x },
    Row {
        name: "gumbel",
        standard: |_| floats([[1.5, 3.0]]),
        extreme: |law| floats([[0.0, tiny(law)], [-4.0, huge(law) / 100.0]]),
        cdf: |law, x| {
            let [location, scale] = args(law);
            laws::Gumbel::new(location, scale).unwrap().cdf(x)
        },
    },
    Row {
        name: "logistic",
        standard: |_| floats([[1.5, 3.0]]),
        extreme: |law| floats([[0.0, tiny(law)], [-4.0, huge(law) / 100.0]]),
        cdf: |law, x| {
            let [location, scale] = args(law);
            1.0 / (1.0 + ((location - x) / scale).exp())
        },
    },
    Row {
        name: "pareto",
        standard: |_| floats([[1.5, 3.0]]),
        extreme: |law| floats([[tiny(law), 0.003], [2.0, 0.05], [1.0, 50.0]]),
        cdf: |law, x| {
            let [scale, shape] = args(law);
            -((scale.ln() - x.ln()) * shape).exp_m1()
        },
    },
    Row {
        name: "lomax",
        standard: |_| floats([[1.5, 3.0], [1.0, 0.05]]),
        extreme: |law| floats([[tiny(law), 0.003], [1.0, 1e20], [1e20, 1e25]]),
        cdf: |law, x| match args(law) {
            [scale, shape] if x / scale > 1e20 => -((scale.ln() - x.ln()) * shape).exp_m1(),
            [scale, shape] => -(-(x / scale).ln_1p() * shape).exp_m1(),
        },
    },
    Row {
        name: "rayleigh",
        standard: |_| singles([1.5]),
        extreme: |law| singles([tiny(law), huge(law) / 10.0]),
        cdf: |law, x| -(-(x / law.args[0].float()).powi(2) / 2.0).exp_m1(),
    },
    Row {
        name: "triangular",
        standard: |_| floats([[1.5, 9.0, 3.0], [-1.0, 0.0, 0.0]]),
        extreme: |law| {
            let (huge, tiny) = (huge(law), tiny(law));
            floats([
                [0.0, 1.0, 0.0],
                [0.0, 1.0, 1e-4],
                [-huge, huge, huge / 2.0],
                [-tiny, tiny, 0.0],
            ])
        },
        cdf: cdfs::triangular,
    },
    Row {
        name: "inverse-gaussian",
        standard: |_| floats([[1.5, 3.0]]),
        extreme: |law| floats([[1e9, 1.0], [1.0, 1e-30], [1.0, 0.01], [1.0, 2e3], [tiny(law); 2]]),
        cdf: cdfs::inverse_gaussian,
    },
    Row {
        name: "fisher-f",
        standard: |_| floats([[1.5, 3.0], [5.0, 10.0], [1.0, 7.0]]),
        extreme: |_| {
            let small = [[0.01, 0.02], [0.02, 1e4], [1e4, 0.02], [1.0, 1.0], [1.999, 2.0]];
            let large = [[2.0, 2.0], [7.0, 1.999], [1.0, 1e30], [3.0, 1e30], [900.0, 2e3]];
            floats([&small[..], &large, &[[2.0, 0.999], [1.001, 1.0]]].concat())
        },
        cdf: cdfs::fisher_f,
    },
    Row {
        name: "noncentral-chi-squared",
        standard: |_| floats([[1.5, 3.0], [0.5, 3.0], [7.0, 0.0]]),
        extreme: |_| {
            let few = [[0.01, 0.0], [0.01, 1.0], [0.3, 200.0], [0.9999, 2.0], [0.5, 4e6]];
            let many = [[1.0, 2.0], [1.0001, 0.0], [2.0, 1e-9], [3.0, 2.0], [500.0, 4e6]];
            floats([few, many].concat())
        },
        cdf: cdfs::noncentral_chi_squared,
    },
    Row {
        name: "noncentral-f",
        standard: |_| floats([[3.0, 9.0, 2.0], [0.5, 1.5, 100.0]]),
        extreme: |_| {
            let few = [[0.01, 0.02, 0.0], [0.01, 0.02, 1.0], [0.02, 300.0, 0.5], [1.0, 1.0, 1e-9]];
            let many =
                [[2.0, 2.0, 63.9], [1.999, 2.0, 64.0], [900.0, 2e3, 300.0], [4.0, 7.0, 1e15]];
            floats([few, many].concat())
        },
        cdf: cdfs::noncentral_f,
    },
    Row {
        name: "von-mises",
        standard: |_| floats([[1.5, 3.0], [-40.0, 0.2], [0.0, 100.0]]),
        extreme: |law| {
            let kappas = [0.0, 1e-9, 0.392, 0.393, 1.0, 23.5, 23.6, 40.0, 1e9, huge(law) / 2.0];
            let turned = [[3.1, 30.0], [-3.99, 2.0], [4.01, 2.0], [1e13, 5.0]];
            floats(kappas.map(|kappa| [0.0, kappa]).into_iter().chain(turned))
        },
        cdf: cdfs::von_mises,
    },
    Row {
        name: "truncated-normal",
        standard: |_| {
            floats([[1.5, 3.0, -1.0, 9.0], [30.0, 2.0, -INFINITY, 0.0], [0.0, 1.0, -0.01, 0.03]])
        },
        extreme: |law| {
            let unbounded = [-INFINITY, 0.0, 3.5].map(|low| [low, INFINITY]);
            let bounded =
                [[-3.0, -2.0], [0.0, 1e-9], [-1e-30, 1e-30], [0.0, 0.0624], [0.0, 0.0626]];
            let standard =
                unbounded.into_iter().chain(bounded).map(|[low, high]| [0.0, 1.0, low, high]);
            // With a bound at 0, where floats are dense.
            let far = [7.99, 8.01, 30.0, 1e9].map(|distance| [-distance, 1.0, 0.0, 1.0]);
            let others =
                [[7.9, 1.0, -0.07, 0.0], [5.0, 1.0, -0.06, 0.0], [0.0, tiny(law), 0.0, 1.0]];
            let doubles = [[0.0, 1.0, 30.0, 31.0], [0.0, 1.0, 1.0, 1.0 + 1e-9]];
            floats(
                standard
                    .chain(far)
                    .chain(others)
                    .chain(doubles.into_iter().filter(|_| law.bytes() == 8)),
            )
        },
        cdf: cdfs::truncated_normal,
    },
    Row {
        name: "histogram",
        standard: |_| tables([[&[-1.0, 0.5, 2.0, 2.25, 7.0], &[3.0, 0.0, 1.0, 2.5]]]),
        extreme: |law| {
            let edges: Vec<f64> = (0..=1000).map(|i| f64::from(i * i)).collect();
            let weights: Vec<f64> = (0..1000).map(|i| f64::from(i % 7)).collect();
            tables([
                [&edges, &weights],
                [&[-huge(law), huge(law)], &[1e-300]],
                [&[0.0, 1.0, 3.0], &[1e308; 2]],
            ])
        },
        cdf: cdfs::histogram,
    },
    Row {
        name: "piecewise-linear",
        standard: |_| tables([[&[-1.0, 0.5, 0.5, 2.0, 3.0, 7.0], &[1.0, 3.0, 0.5, 0.0, 0.0, 2.0]]]),
        extreme: |law| {
            let points: Vec<f64> = (0..1000).map(|i| f64::from(i) / 64.0).collect();
            let densities: Vec<f64> = points.iter().map(|x| (-x).exp()).collect();
            tables([
                [&points, &densities],
                [&[-huge(law), huge(law)], &[1.0, 3.0]],
                [&[0.0, tiny(law)], &[1e308, 0.0]],
            ])
        },
        cdf: cdfs::piecewise_linear,
    },
];
