//! Distribution functions that owe nothing to the library: statrs, or a textbook's closed form.

use crate::reference::{Family, Law};
use statrs::distribution::{self as laws, ContinuousCDF, DiscreteCDF};
use statrs::function::{beta, gamma};

pub fn normal(z: f64) -> f64 {
    laws::Normal::standard().cdf(z)
}

/// Edgeworth's series, for laws too wide for statrs. Its error is about the skewness squared.
fn nearly_normal(distance: f64, variance: f64, third_moment: f64) -> f64 {
    let z = distance / variance.sqrt();
    let density = (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt();
    normal(z) - density * (z * z - 1.0) * third_moment / variance.powf(1.5) / 6.0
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

/// P(X <= x).
pub fn cdf(law: &Law, x: f64) -> f64 {
    match *law {
        Law::Float { family, a, b, .. } => match family {
            Family::Uniform => (x / 2.0 - a / 2.0) / (b / 2.0 - a / 2.0),
            Family::Normal => normal((x - a) / b),
            Family::LogNormal => normal((x.ln() - a) / b),
            Family::Exponential => laws::Exp::new(a).unwrap().cdf(x),
            Family::Gamma if x / b == 0.0 => {
                (a * (x.ln() - b.ln()) - gamma::ln_gamma(a + 1.0)).exp()
            }
            Family::Gamma => standard_gamma(a, x / b),
            Family::ChiSquared => standard_gamma(a / 2.0, x / 2.0),
            Family::Beta => standard_beta(a, b, x),
            Family::Laplace => laws::Laplace::new(a, b).unwrap().cdf(x),
            Family::Cauchy => laws::Cauchy::new(a, b).unwrap().cdf(x),
            Family::Weibull => -(-((x.ln() - b.ln()) * a).exp()).exp_m1(),
            Family::StudentT if a > 1e7 => normal(x),
            Family::StudentT if x.abs() > 1e7 => {
                let tail =
                    (a * (a.ln() / 2.0 - x.abs().ln()) - beta::ln_beta(a / 2.0, 0.5)).exp() / a;
                if x < 0.0 { tail } else { 1.0 - tail }
            }
            Family::StudentT => laws::StudentsT::new(0.0, 1.0, a).unwrap().cdf(x),
        },
        Law::Poisson { mean, .. } if mean > 1e5 => nearly_normal(x - mean + 0.5, mean, mean),
        Law::Poisson { mean, .. } => laws::Poisson::new(mean).unwrap().cdf(x as u64),
        Law::Binomial { trials, p, .. } => {
            let (mean, q) = (trials as f64 * p, 1.0 - p);
            match p {
                _ if mean * q > 2e4 => nearly_normal(x - mean + 0.5, mean * q, mean * q * (q - p)),
                ..1e-7 => cdf(&Law::Poisson { bytes: 8, mean }, x),
                _ => laws::Binomial::new(p, trials).unwrap().cdf(x as u64),
            }
        }
        Law::Geometric { p, .. } => laws::Geometric::new(p).unwrap().cdf(x as u64),
        Law::Bernoulli { p } => laws::Bernoulli::new(p).unwrap().cdf(x as u64),
        Law::Choice { ref weights, .. } => {
            let sum = |weights: &[f64]| weights.iter().map(|weight| weight / 1e3).sum::<f64>();
            sum(&weights[..=x as usize]) / sum(weights)
        }
        Law::Bits { bytes } => (x + 1.0) / 256_f64.powi(bytes as i32),
        Law::Int { signed, low, high, .. } => {
            let lowest = if signed { low as i128 as f64 } else { low as f64 };
            (x - lowest + 1.0) / (high.wrapping_sub(low) as f64 + 1.0)
        }
    }
}
