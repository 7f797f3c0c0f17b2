//! The distributions of integers.

use super::continuous::exponential;
use super::math::{exp, horner, ln_1p, two_to};
use super::stream::Stream;
use num_bigint::BigUint;
use std::f64::consts::{E, TAU};

/// Uniform from 0 to `top` inclusive, from words of `bytes` bytes.
pub fn up_to(stream: &mut Stream, at: u128, bytes: usize, top: u128) -> u128 {
    let (key, span, words) =
        (stream.key, BigUint::from(top) + 1_u8, BigUint::from(1_u8) << (8 * bytes));
    let retries = (1..).flat_map(|attempt| {
        key.retry(at, 0, attempt)
            .to_le_bytes()
            .chunks(bytes)
            .map(BigUint::from_bytes_le)
            .collect::<Vec<_>>()
    });
    let mut products =
        std::iter::once(stream.read(at, bytes).into()).chain(retries).map(|word| word * &span);
    let accepted = products.find(|product| product % &words >= &words % &span).unwrap();
    (accepted / words).try_into().unwrap()
}

pub fn bernoulli(stream: &mut Stream, at: u128, p: f64) -> bool {
    let coin = stream.read(at, 2) << 64 | u128::from(stream.key.retry(at, 3, 0) as u64);
    coin < (p * two_to(80)) as u128
}

pub fn geometric(stream: &mut Stream, at: u128, p: f64) -> u64 {
    let scale = if p < 1.0 { 1.0 / -ln_1p(-p) } else { 0.0 };
    (exponential::<f64>(stream, at) * scale) as u64 + 1
}

pub fn choice(word: u64, weights: &[f64]) -> u64 {
    let largest = weights.iter().copied().fold(0.0, f64::max);
    let total: u128 = weights.iter().map(|weight| (weight / largest * two_to(96)) as u128).sum();
    let per_largest = two_to(160) / total as f64;
    let mut shares: Vec<i128> =
        weights.iter().map(|weight| (weight / largest * per_largest) as i128).collect();
    for i in 0..shares.len() {
        shares[i] += i128::from(weights[i] > 0.0 && shares.iter().sum::<i128>() < 1 << 64);
    }
    let last_largest = (0..shares.len()).max_by_key(|&i| shares[i]).unwrap();
    shares[last_largest] += (1 << 64) - shares.iter().sum::<i128>();

    let count = weights.len().next_power_of_two();
    shares.resize(count, 0);
    let (height, wanted, coin) =
        ((1 << 64) / count as i128, word as usize % count, word / count as u64);
    let (mut short, mut long): (Vec<usize>, Vec<usize>) =
        (0..count).partition(|&i| shares[i] < height);
    while let Some(column) = short.pop() {
        let donor = *long.last().unwrap();
        if column == wanted && i128::from(coin) >= shares[column] {
            return donor as u64;
        }
        shares[donor] -= height - shares[column];
        if shares[donor] < height {
            short.push(long.pop().unwrap());
        }
    }
    wanted as u64
}

pub fn binomial(stream: &mut Stream, at: u128, trials: u64, p: f64) -> u64 {
    let (n, rarer) = (trials as f64, if p > 0.5 { 1.0 - p } else { p });
    let count = count(stream, at, n * rarer, Some((n, rarer)));
    if p > 0.5 { trials - count } else { count }
}

/// A Poisson count, or a binomial one if there are trials and a probability.
pub fn count(stream: &mut Stream, at: u128, mean: f64, binomial: Option<(f64, f64)>) -> u64 {
    let (key, first) = (stream.key, stream.read(at, 8) as u64);
    if mean < 32.0 {
        return invert(first, mean, binomial);
    }
    let (variance, skew) =
        binomial.map_or((mean, 1.0), |(_, p)| (mean - mean * p, p.mul_add(-2.0, 1.0)));
    let sd = variance.sqrt();
    let c0 = skew.mul_add(-0.1815, mean - mean.floor() + 0.5);
    let (c1, c2, c3) = (sd.mul_add(2.4284, 0.7503), skew * 1.5576, sd * 3.0914);
    let (pole, height) = (sd.mul_add(0.0543, -0.0059), sd.mul_add(1.0688, 0.4723));
    let attempt = |attempt| {
        let word = if attempt == 0 { first } else { key.retry(at, 0, attempt) as u64 };
        let u = (word >> 12 | 1) as f64 * two_to(-52) - 0.5;
        let edge = 0.5 - u.abs();
        let k =
            (c3.mul_add(u, c2).mul_add(u, c1) + pole / edge).mul_add(u, c0).floor() + mean.floor();
        let slope = (c3 * 3.0).mul_add(u, c2 * 2.0).mul_add(u, c1) + pole * 0.5 / (edge * edge);
        let room = pmf(k, mean, binomial.map(|(n, _)| n)) * slope * (sd * (4096.0 / height))
            - (word % 4096) as f64;
        let accepted = room >= 1.0 || (key.retry(at, 3, attempt) as u64 as f64) < room * two_to(64);
        accepted.then_some(k as u64)
    };
    (0..).find_map(attempt).unwrap()
}

fn invert(word: u64, mean: f64, binomial: Option<(f64, f64)>) -> u64 {
    let (ln_first, growth, odds) = match binomial {
        None => (-mean, mean, 0.0),
        Some((n, p)) => (n * ln_1p(-p), n * (p / (1.0 - p)), p / (1.0 - p)),
    };
    let mut terms = vec![exp(ln_first)];
    for k in 0..119 {
        terms.push(terms[k] * ((growth - odds * k as f64) * (1.0 / (k + 1) as f64)));
    }
    let (u, mut sum) = ((word >> 1) as f64 * two_to(-63), 0.0);
    let mut add = |term: &f64| {
        sum += term;
        sum
    };
    if u < 1.0 - two_to(-20) {
        return terms.iter().position(|term| add(term) >= u).unwrap() as u64;
    }
    terms.iter().rposition(|term| add(term) > (!word as f64 + 0.5) * two_to(-64)).unwrap() as u64
}

fn pmf(k: f64, mean: f64, trials: Option<f64>) -> f64 {
    let stirling = |k: f64| {
        let series = [1.0 / 12.0, -1.0 / 360.0, 1.0 / 1260.0, -1.0 / 1680.0, 1.0 / 1188.0];
        1.0 / k * horner(1.0 / k * (1.0 / k), &series)
    };
    let poisson = |k: f64, mean: f64, distance: f64| {
        let deviance = k.mul_add(ln_1p((distance / mean).max(f64::EPSILON - 1.0)), -distance);
        if k >= 16.0 {
            return (-deviance - stirling(k), k * TAU);
        }
        let root = (1..=k as u32).fold(1.0, |root, factor| root * (f64::from(factor) * E / k));
        (-deviance, root * root)
    };
    if k < 0.0 || trials.is_some_and(|n| k > n) {
        return 0.0;
    }
    let (mut exponent, mut spread) = poisson(k, mean, k - mean);
    if let Some(n) = trials {
        let others = poisson(n - k, n - mean, mean - k);
        (exponent, spread) = (exponent + others.0 + stirling(n), spread * others.1 / (n * TAU));
    }
    if exponent > -600.0 { exp(exponent) / spread.sqrt() } else { 0.0 }
}
