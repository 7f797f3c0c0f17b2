//! The distribution functions that take more than a line: series, and integrals of the density.

use crate::cases::{args, nearly_normal, normal};
use crate::reference::Law;
use statrs::function::{beta, gamma};
use std::f64::consts::{PI, TAU};

pub fn standard_gamma(shape: f64, x: f64) -> f64 {
    match x {
        _ if shape > 1e5 => nearly_normal(x - shape, shape, 2.0 * shape),
        ..1e-10 => (shape * x.ln() - gamma::ln_gamma(shape + 1.0)).exp(),
        _ => gamma::gamma_lr(shape, x),
    }
}

pub fn standard_beta(a: f64, b: f64, x: f64) -> f64 {
    match x {
        ..1e-14 => (a * x.ln() - beta::ln_beta(a, b)).exp() / a,
        _ => beta::beta_reg(a, b, x.min(1.0)),
    }
}

pub fn triangular(law: &Law, x: f64) -> f64 {
    let ([min, max, mode], x) = (args(law).map(|arg| arg / 2.0), x / 2.0);
    let tail = |end: f64| (x - end) / (max - min) * ((x - end) / (mode - end)).abs();
    match x {
        _ if x <= min => 0.0,
        _ if x >= max => 1.0,
        _ if x < mode => tail(min),
        _ => 1.0 + tail(max),
    }
}

pub fn inverse_gaussian(law: &Law, x: f64) -> f64 {
    let [mean, shape] = args(law);
    let [near, far] = [-1.0, 1.0].map(|sign| (shape / x).sqrt() * (x / mean + sign));
    if far < 20.0 {
        return normal(near) + (2.0 * shape / mean).exp() * normal(-far);
    }
    // Mills's ratio keeps the second term in range.
    let ratio = (1.0 - far.powi(-2) + 3.0 * far.powi(-4)) / far;
    normal(near) + (-near * near / 2.0).exp() / TAU.sqrt() * ratio
}

pub fn fisher_f(law: &Law, x: f64) -> f64 {
    let [a, b] = args(law).map(|df| df / 2.0);
    if b > 1e12 { standard_gamma(a, a * x) } else { gamma_ratio(a, b, x.ln() + a.ln() - b.ln()) }
}

/// The chance that a gamma value of shape `a`, over one of shape `b`, has at most this logarithm.
fn gamma_ratio(a: f64, b: f64, ln_odds: f64) -> f64 {
    let lower = |a: f64, b: f64, ln_odds: f64| match ln_odds {
        ..-40.0 => (a * ln_odds - beta::ln_beta(a, b)).exp() / a,
        _ => standard_beta(a, b, 1.0 / (1.0 + (-ln_odds).exp())),
    };
    if ln_odds < 0.0 { lower(a, b, ln_odds) } else { 1.0 - lower(b, a, -ln_odds) }
}

pub fn noncentral_f(law: &Law, x: f64) -> f64 {
    let [a, b, mean] = args(law).map(|arg| arg / 2.0);
    if mean > 1e12 {
        // The numerator is as good as constant.
        return 1.0 - standard_gamma(b, (a + mean) / a * b / x);
    }
    over_poisson(mean, |n| gamma_ratio(a + n, b, x.ln() + a.ln() - b.ln()))
}

pub fn noncentral_chi_squared(law: &Law, x: f64) -> f64 {
    let [df, noncentrality] = args(law);
    if noncentrality > 1e5 {
        let [mean, half_variance, third] = [1.0, 2.0, 3.0].map(|k| df + k * noncentrality);
        return nearly_normal(x - mean, 2.0 * half_variance, 8.0 * third);
    }
    over_poisson(noncentrality / 2.0, |n| standard_gamma(df / 2.0 + n, x / 2.0))
}

/// The mean of `f` of a Poisson number.
fn over_poisson(mean: f64, f: impl Fn(f64) -> f64) -> f64 {
    let mean = mean.max(1e-300);
    let term = |n: f64| (n * mean.ln() - mean - gamma::ln_gamma(n + 1.0)).exp() * f(n);
    (0..(mean + 10.0 * mean.sqrt() + 20.0) as u32).map(f64::from).map(term).sum()
}

/// The share of a density's mass from `low` to `high` that lies below `x`, by Simpson's rule.
fn share_below(density: impl Fn(f64) -> f64, [low, high]: [f64; 2], x: f64) -> f64 {
    let integral = |from: f64, to: f64| {
        let at = |steps: f64| density(from + (to - from) * (steps / 500.0));
        let panel = |i: f64| at(i) + 4.0 * at(i + 0.5) + at(i + 1.0);
        (0..500).map(f64::from).map(panel).sum::<f64>() * (to - from)
    };
    let x = x.clamp(low, high);
    integral(low, x) / (integral(low, x) + integral(x, high))
}

pub fn von_mises(law: &Law, x: f64) -> f64 {
    let [mu, kappa] = args(law);
    let (mu, reach) = (mu.sin().atan2(mu.cos()), (15.0 / kappa.sqrt()).min(PI));
    let density = |angle: f64| (-2.0 * kappa * (angle / 2.0).sin().powi(2)).exp();
    let unwrapped = |angle: f64| {
        let turns = ((angle - mu) / TAU).round();
        turns + share_below(density, [-reach, reach], angle - mu - turns * TAU)
    };
    unwrapped(x.clamp(-PI, PI)) - unwrapped(-PI)
}

pub fn truncated_normal(law: &Law, x: f64) -> f64 {
    let [mean, sd, low, high] = args(law);
    let mode = mean.clamp(low, high);
    let (a, from_mode) = ((mode - mean) / sd, |x: f64| (x - mode) / sd);
    let reach = (40.0 / a.abs()).min(9.0);
    let range = [from_mode(low).max(-reach), from_mode(high).min(reach)];
    share_below(|t| (-a * t - t * t / 2.0).exp(), range, from_mode(x))
}

/// Sums the `area` of each piece of a table up to a share of its width.
fn tabulated(law: &Law, x: f64, area: impl Fn(usize, f64) -> f64) -> f64 {
    let halves: Vec<f64> = law.args[0].list().iter().map(|place| place / 2.0).collect();
    let below = |x: f64| {
        let share = |ends: &[f64]| match x / 2.0 {
            x if x >= ends[1] => 1.0,
            x => ((x - ends[0]) / (ends[1] - ends[0])).max(0.0),
        };
        halves.windows(2).enumerate().map(|(i, ends)| area(i, share(ends))).sum::<f64>()
    };
    below(x) / below(f64::INFINITY)
}

pub fn histogram(law: &Law, x: f64) -> f64 {
    tabulated(law, x, |bin, share| law.args[1].list()[bin] / 8.0 * share)
}

pub fn piecewise_linear(law: &Law, x: f64) -> f64 {
    let (points, densities) = (law.args[0].list(), law.args[1].list());
    tabulated(law, x, |i, share| {
        let mean_height = densities[i] + (densities[i + 1] - densities[i]) * share / 2.0;
        (points[i + 1] / 16.0 - points[i] / 16.0) * share * mean_height
    })
}
