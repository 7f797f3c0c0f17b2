//! The laws that are made in `f64`, of 64-bit words, and then rounded to their type.

use super::{bits, exponential_of, gamma, midpoint, normal, normals, open_unit, scaled_gamma};
use crate::reference::discrete::{choice, count};
use crate::reference::math::{Real, exp, exp_m1, ln, normal_cdf, normal_quantile, sin_cos, two_to};
use crate::reference::stream::Stream;
use crate::reference::{COIN, Law, Recipe, ziggurat};
use std::f64::consts::{PI, TAU};

fn fisher_f(stream: &mut Stream, at: u128, df1: f64, df2: f64) -> f64 {
    let (a, b) = (df1 * 0.5, df2 * 0.5);
    let least = a.min(b);
    if least == 0.5 || least > 0.5 && (a == 1.0 || b == 1.0) {
        let x = scaled_gamma(stream, at, false, a, 1.0);
        return (x * b) / (scaled_gamma(stream, at + 16, false, b, 1.0) * a);
    }
    f_of_pair(stream, [at, at + 16], df1, df2)
}

fn noncentral_f(stream: &mut Stream, at: u128, [df1, df2, noncentrality]: [f64; 3]) -> f64 {
    let more = df1 + 2.0 * count(stream, at + 16, noncentrality * 0.5, None) as f64;
    f_of_pair(stream, [at, at + 24], more, df2) * (more / df1)
}

fn f_of_pair(stream: &mut Stream, at: [u128; 2], df1: f64, df2: f64) -> f64 {
    let (a, b) = (df1 * 0.5, df2 * 0.5);
    let least = a.min(b);
    let (x, x_boost) = gamma(stream, at[0], false, a);
    let (y, y_boost) = gamma(stream, at[1], false, b);
    if least >= 1.0 {
        return x * (df2 / df1) / y;
    }
    let ln_x = ln(x) * least - x_boost * (least / a);
    let ln_y = ln(y) * least - y_boost * (least / b);
    exp((ln_x - ln_y) / least + (ln(df2) - ln(df1)))
}

fn noncentral_chi_squared(stream: &mut Stream, at: u128, df: f64, noncentrality: f64) -> f64 {
    let z = normal::<f64>(stream, at + 16, false, 0);
    let e = exponential_of::<f64>(stream.read(at + 24, 8) as u64, stream.key, at + 16, COIN);
    let mut chi_squared = |df: f64| match df * 0.5 {
        0.0 => 0.0,
        shape => scaled_gamma(stream, at, false, shape, 2.0),
    };
    let square = |rest: f64| (z + rest.sqrt()) * (z + rest.sqrt());
    if df >= 1.0 {
        chi_squared(df - 1.0) + square(noncentrality)
    } else if 2.0 * e <= noncentrality {
        chi_squared(df + 1.0) + square(noncentrality - 2.0 * e)
    } else {
        chi_squared(df)
    }
}

/// The first candidate whose cost is below its coin's exponential. `candidate` is given a word and
/// the attempt's number, and gives a value and its cost.
fn by_rejection(stream: &mut Stream, at: u128, candidate: impl Fn(u64, u128) -> [f64; 2]) -> f64 {
    let (key, mut words) = (stream.key, stream.read(at, 16));
    for attempt in 0.. {
        if attempt > 0 {
            words = key.retry(at, 0, attempt);
        }
        let [value, cost] = candidate(words as u64, attempt);
        let more = |round: u128| key.retry(at, COIN, round << 16 | attempt);
        if cost < ziggurat::variate(false, (words >> 64) as u64, more) {
            return value;
        }
    }
    unreachable!()
}

fn von_mises(stream: &mut Stream, at: u128, mut mu: f64, kappa: f64) -> f64 {
    let (key, precision) = (stream.key, (kappa * (4.0 / (PI * PI))).max(kappa - 14.0));
    let deviation = by_rejection(stream, at, |word, attempt| {
        let (x, z) = if kappa < PI / 8.0 {
            ((midpoint::<f64>(word) - 0.5) * TAU, 0.0)
        } else {
            let z = normals::<f64>([word, 0], key, at, attempt)[0];
            (z * (1.0 / precision.sqrt()), z)
        };
        let (sin, cos) = sin_cos(x * (1.0 / TAU));
        let cost = (kappa * (sin * cos) * (sin * cos)).mul_add(8.0, z * z * -0.5);
        [x, if x.abs() < PI { cost } else { f64::INFINITY }]
    });
    while mu.abs() > 4.0 {
        let turns = mu.mul_add(1.0 / TAU, 1.5 * two_to(52)) - 1.5 * two_to(52);
        mu = turns.mul_add(-2.4492935982947064e-16, turns.mul_add(-TAU, mu));
    }
    let angle = mu + deviation;
    if angle.abs() > PI { angle - TAU.copysign(angle) } else { angle }
}

fn share_and_rest(word: u64) -> [f64; 2] {
    [word, !word].map(|word| open_unit(word, || unreachable!()))
}

fn inverted_normal(word: u64, a: f64, b: f64) -> f64 {
    let ([u, rest], [beyond_a, beyond_b]) =
        (share_and_rest(word), [a, b].map(|z| normal_cdf(-z.abs())));
    let (below, mass, above) = match [a, b].map(f64::is_sign_negative) {
        [false, _] => (1.0 - beyond_a, beyond_a - beyond_b, beyond_b),
        [_, false] => (beyond_a, 1.0 - beyond_a - beyond_b, beyond_b),
        _ => (beyond_a, beyond_b - beyond_a, 1.0 - beyond_b),
    };
    let (lower, upper) = (u.mul_add(mass, below), rest.mul_add(mass, above));
    if upper < lower { -normal_quantile(upper) } else { normal_quantile(lower) }
}

fn truncated_normal(stream: &mut Stream, at: u128, [mean, sd, low, high]: [f64; 4]) -> f64 {
    let (distance, width) = ((low - mean).max(mean - high), high - low);
    if distance < 8.0 * sd && 16.0 * width > sd {
        let z = inverted_normal(stream.read(at, 8) as u64, (low - mean) / sd, (high - mean) / sd);
        return within(z.mul_add(sd, mean), low, high);
    }
    let a = distance / sd;
    let step = (sd / a.max(1.0 / 16.0)).min(width * two_to(60));
    let mass = -exp_m1(-(width / step).min(80.0));
    by_rejection(stream, at, |word, _| {
        let [u, rest] = share_and_rest(word);
        let e = match u * mass {
            p @ ..=0.5 => (p - (1.0 - (1.0 - p))) / (1.0 - p) - ln(1.0 - p),
            _ => 0.0 - ln(rest.mul_add(mass, 1.0 - mass)),
        };
        let value =
            if low - mean < mean - high { e.mul_add(-step, high) } else { e.mul_add(step, low) };
        let excess = e.mul_add(step / sd, (a - 1.0 / 16.0).min(0.0));
        [within(value, low, high), excess * excess * 0.5]
    })
}

/// A value that equals a bound takes that bound's sign of zero.
fn within(value: f64, low: f64, high: f64) -> f64 {
    let value = if value > low { value } else { low };
    if value < high { value } else { high }
}

fn between(from: f64, to: f64, share: f64) -> f64 {
    let [low, high] = [from < to, from > to].map(|is_from| if is_from { from } else { to });
    within(from * (1.0 - share) + to * share, low, high)
}

fn histogram<T: Real>(words: u128, edges: &[f64], weights: &[f64]) -> f64 {
    let bin = choice(words as u64, weights) as usize;
    let (first, last) = (T::of(edges[bin]), T::of(edges[bin + 1]).below());
    let last = if last > first { last } else { first };
    between(first.into(), last.into(), midpoint((words >> 64) as u64))
}

fn piecewise_linear<T: Real>(words: u128, points: &[f64], densities: &[f64]) -> f64 {
    let highest = densities.iter().copied().fold(0.0, f64::max);
    let factor = if (points[points.len() - 1] - points[0]).is_finite() { 1.0 } else { 0.5 };
    // Triangle 2i falls from point i to the next, and triangle 2i + 1 rises to that.
    let peak = |triangle: usize| triangle.div_ceil(2);
    let area = |i: usize| {
        densities[peak(i)] / highest * (points[i / 2 + 1] * factor - points[i / 2] * factor)
    };
    let areas: Vec<f64> = (0..2 * (points.len() - 1)).map(area).collect();
    let triangle = choice(words as u64, &areas) as usize;
    let [foot, peak] = [peak(triangle ^ 1), peak(triangle)].map(|i| T::of(points[i]).into());
    between(foot, peak, midpoint::<f64>((words >> 64) as u64).sqrt())
}

fn of<'a, T: Real>(words: u128, value: impl Fn(&mut Stream, u128) -> f64 + 'a) -> Recipe<'a> {
    let value = Box::new(move |stream: &mut _, at, _| bits(T::of(value(stream, at))));
    Recipe { word: 8, words, pair: 0, value }
}

pub fn recipe<T: Real + 'static>(law: &Law) -> Option<Recipe<'_>> {
    let arg = move |index: usize| T::of(law.args[index].float()).into();
    let list = move |index: usize| law.args[index].list();
    Some(match law.name {
        "noncentral-chi-squared" => {
            of::<T>(4, move |s, at| noncentral_chi_squared(s, at, arg(0), arg(1)))
        }
        "fisher-f" => of::<T>(4, move |s, at| fisher_f(s, at, arg(0), arg(1))),
        "noncentral-f" => of::<T>(6, move |s, at| noncentral_f(s, at, [0, 1, 2].map(arg))),
        "von-mises" => of::<T>(2, move |s, at| von_mises(s, at, arg(0), arg(1))),
        "truncated-normal" => {
            of::<T>(2, move |s, at| truncated_normal(s, at, [0, 1, 2, 3].map(arg)))
        }
        "histogram" => of::<T>(2, move |s, at| histogram::<T>(s.read(at, 16), list(0), list(1))),
        "piecewise-linear" => {
            of::<T>(2, move |s, at| piecewise_linear::<T>(s.read(at, 16), list(0), list(1)))
        }
        _ => return None,
    })
}
