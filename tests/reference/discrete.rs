//! The distributions of integers.

use super::continuous::{exponential, exponential_of, midpoint, scaled_gamma};
use super::math::{exp, exp_m1, horner, ln, ln_1p, two_to};
use super::stream::Stream;
use super::{COIN, Law, Recipe, ziggurat};
use num_bigint::BigUint;
use std::f64::consts::{E, LN_2, TAU};
use std::mem::replace;

/// `words` words of `word` bytes for each value.
fn of<'a, V: Into<u128>>(
    word: usize,
    words: u128,
    value: impl Fn(&mut Stream, u128) -> V + 'a,
) -> Recipe<'a> {
    let value = Box::new(move |stream: &mut _, at, _| value(stream, at).into());
    Recipe { word: word as u128, words, pair: 0, value }
}

pub fn recipe(law: &Law) -> Option<Recipe<'_>> {
    let (bytes, args) = (law.bytes(), &law.args);
    Some(match law.name {
        "bits" => of(bytes, 1, move |s, at| s.read(at, bytes)),
        "int" => of(bytes.max(4), 1, move |s, at| {
            let top = args[1].int().wrapping_sub(args[0].int());
            let offset = match bytes {
                8 => up_to_in_halves(s, at, top as u64),
                _ => up_to(s, at, bytes.max(4), top),
            };
            args[0].int().wrapping_add(offset) & u128::MAX >> (128 - 8 * bytes)
        }),
        "poisson" => of(8, 1, |s, at| count(s, at, args[0].float(), None)),
        "binomial" => of(8, 1, |s, at| binomial(s, at, args[0].int() as u64, args[1].float())),
        "negative-binomial" => {
            of(8, 3, |s, at| negative_binomial(s, at, args[0].float(), args[1].float()))
        }
        "hypergeometric" => {
            of(8, 1, |s, at| hypergeometric(s, at, [0, 1, 2].map(|i| args[i].int() as u64)))
        }
        "geometric" => of(8, 1, |s, at| geometric(s, at, args[0].float())),
        "log-series" => of(8, 2, |s, at| log_series(s, at, args[0].float())),
        "zeta" => of(8, 2, |s, at| zeta(s, at, args[0].float().min(100.0))),
        "choice" => of(8, 1, |s, at| choice(s.read(at, 8) as u64, args[0].list())),
        "bernoulli" => of(2, 1, |s, at| bernoulli(s, at, args[0].float())),
        _ => return None,
    })
}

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

/// The same for a type of 64 bits, from halves of words.
fn up_to_in_halves(stream: &mut Stream, at: u128, top: u64) -> u128 {
    let doublings = (0..).find(|doublings| (u128::from(top) + 1) << doublings > 1 << 47).unwrap();
    let span = (u128::from(top) + 1) << doublings;
    let (key, first, word) = (stream.key, stream.read(at, 8), at / 8);
    let spares = key.derive(9, word / 512 * 32 + word % 128 / 4).0.to_le_bytes();
    let spare = u128::from(spares[(word % 512 / 128 * 4 + word % 4) as usize]);
    let attempt = |attempt| {
        let (bits, tries) = if attempt == 0 { (first, 1) } else { (key.retry(at, 0, attempt), 3) };
        let half = |i: u32| u128::from((bits >> (32 * i)) as u32);
        let (size, place) = match attempt {
            0 if (1 << 32) % span.div_ceil(1 << 32) > 7 << 25 => (1 << 40, half(1) << 8 | spare),
            _ => (1 << 32, half(tries)),
        };
        let blocks = span.div_ceil(size);
        let mut products = (0..tries).map(|i| half(i) * blocks);
        let block = products.find(|product| product % (1 << 32) >= (1 << 32) % blocks)? >> 32;
        Some(block * size + place).filter(|&number| number < span)
    };
    (0..).find_map(attempt).unwrap() >> doublings
}

fn bernoulli(stream: &mut Stream, at: u128, p: f64) -> bool {
    let coin = stream.read(at, 2) << 64 | u128::from(stream.key.retry(at, COIN, 0) as u64);
    coin < (p * two_to(80)) as u128
}

fn geometric(stream: &mut Stream, at: u128, p: f64) -> u64 {
    let scale = if p < 1.0 { 1.0 / -ln_1p(-p) } else { 0.0 };
    (exponential::<f64>(stream, at) * scale) as u64 + 1
}

fn log_series(stream: &mut Stream, at: u128, p: f64) -> u64 {
    let odds = exp_m1(midpoint::<f64>(stream.read(at, 8) as u64) * -ln_1p(-p));
    let e = exponential_of::<f64>(stream.read(at + 8, 8) as u64, stream.key, at, COIN);
    (e * (1.0 / ln_1p(1.0 / odds.max(1e-300)))) as u64 + 1
}

fn zeta(stream: &mut Stream, at: u128, s: f64) -> u64 {
    let (key, first, own) = (stream.key, stream.read(at, 16), (s - 1.0) * LN_2);
    let fall = own.max(1.0 / 256.0);
    let attempt = |attempt| {
        let words = if attempt == 0 { first } else { key.retry(at, 0, attempt) };
        let more = |round: u128| key.retry(at, COIN, round << 16 | attempt);
        let e = ziggurat::variate(false, (words >> 64) as u64, more);
        let falls = (e / fall).floor();
        let (octave, rest) = (falls % 64.0, falls.mul_add(-fall, e));
        let least = 1 << octave as u32;
        let k = least + words as u64 % least;
        let chance = exp((62.0 - octave).mul_add(own - fall, -s * ln(k as f64 / least as f64)));
        (octave < 63.0 && -exp_m1(-rest) <= chance * -exp_m1(-fall)).then_some(k)
    };
    (0..).find_map(attempt).unwrap()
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
    if mean < 32.0 {
        return invert(stream.read(at, 8) as u64, mean, binomial);
    }
    let (variance, skew) = binomial
        .map_or((mean, 1.0 / 6.0), |(_, p)| (mean - mean * p, p.mul_add(-1.0 / 3.0, 1.0 / 6.0)));
    reject(stream, at, [mean, variance, skew], |k| pmf(k, mean, binomial.map(|(n, _)| n)))
}

fn negative_binomial(stream: &mut Stream, at: u128, n: f64, p: f64) -> u64 {
    let q = 1.0 - p;
    if n * q < 32.0 * p && p >= 0.125 {
        let ratio = |k: f64| (n + k) * q * (1.0 / (k + 1.0));
        return invert_series(stream.read(at + 16, 8) as u64, exp(n * ln(p)), ratio);
    }
    let mean = scaled_gamma(stream, at, false, n, q / p);
    count(stream, at + 16, mean, None)
}

fn hypergeometric(stream: &mut Stream, at: u128, [total, good, draws]: [u64; 3]) -> u64 {
    if 2 * draws > total {
        return good - hypergeometric(stream, at, [total, good, total - draws]);
    } else if 2 * good > total {
        return draws - hypergeometric(stream, at, [total, total - good, draws]);
    } else if good.min(draws) == 0 {
        return 0;
    }
    let [total, good, draws] = [total, good, draws].map(|count| count as f64);
    let (p, share, neither) = (good * (1.0 / total), draws * (1.0 / total), total - good - draws);
    let (mean, tilt) = (p * draws, (1.0 - 2.0 * p) * (1.0 - 2.0 * share));
    let variance = mean * ((1.0 - p) * (1.0 - share));
    let pmf = |k: f64| {
        if k < 0.0 || k > good.min(draws) {
            return 0.0;
        }
        let ((mut exponent, mut below), mut above) = (poisson(total, total, 0.0), 1.0);
        for (cell, margin) in [
            (poisson(k, mean, k - mean), good),
            (poisson(good - k, good - mean, mean - k), total - good),
            (poisson(draws - k, draws - mean, mean - k), draws),
            (poisson(neither + k, neither + mean, k - mean), total - draws),
        ] {
            let margin = poisson(margin, margin, 0.0);
            exponent += cell.0 - margin.0;
            (below, above) = (below * cell.1, above * margin.1);
        }
        if exponent > -600.0 { exp(exponent) * (above / below).sqrt() } else { 0.0 }
    };
    if variance >= 16.0 * (1.0 + tilt) {
        return reject(stream, at, [mean, variance, tilt * (1.0 / 6.0)], pmf);
    }
    let ratio = |k: f64| (good - k) * (draws - k) / ((neither + 1.0 + k) * (k + 1.0));
    invert_series(stream.read(at, 8) as u64, pmf(0.0), ratio)
}

/// `ratio` gives the probability of k + 1 over that of k.
fn invert_series(word: u64, first: f64, ratio: impl Fn(f64) -> f64) -> u64 {
    let mut terms = (0..640).scan(first, |term, k| Some(replace(term, *term * ratio(k.into()))));
    let (u, mut sum) = ((word >> 1) as f64 * two_to(-63), 0.0);
    let mut add = |term: f64| {
        sum += term;
        sum
    };
    if u < 1.0 - two_to(-20) {
        return terms.position(|term| add(term) >= u).unwrap() as u64;
    }
    let (terms, beyond): (Vec<_>, _) = (terms.collect(), (!word as f64 + 0.5) * two_to(-64));
    terms.into_iter().rposition(|term| add(term) > beyond).unwrap() as u64
}

/// Transformed rejection.
fn reject(
    stream: &mut Stream,
    at: u128,
    [mean, variance, skew]: [f64; 3],
    pmf: impl Fn(f64) -> f64,
) -> u64 {
    let (key, first) = (stream.key, stream.read(at, 8) as u64);
    let (sd, whole) = (variance.sqrt(), mean.round_ties_even());
    let x = [mean - whole - skew, sd + 0.29536, skew];
    let scale = horner(1.0 / sd, &[0.99126, -0.31899, -0.93931]) * 4096.0;
    let (top, bottom) = ([6.70493e-6, 0.0162704, 0.731897, 1.51737], [0.00290365, 0.203748, 1.0]);
    let attempt = |attempt| {
        let word = if attempt == 0 { first } else { key.retry(at, 0, attempt) as u64 };
        let u = (word >> 12 | 1) as f64 * two_to(-52) - 0.5;
        let t = u.mul_add(-u, 0.25);
        let ratio = horner(t, &top) / (t * horner(t, &bottom));
        let k = (horner(u * ratio, &x) + (whole + 1.5 * two_to(52))) - 1.5 * two_to(52);
        let derivative = |c: &[f64]| horner(t, &[c[0], 2.0 * c[1], 3.0 * c[2]]);
        let fall =
            ratio.mul_add(derivative(&bottom), -derivative(&top[1..])) / (t * horner(t, &bottom));
        let slope = (2.0 * u * u).mul_add(fall, ratio) * horner(u * ratio, &[x[1], 2.0 * skew]);
        let room = pmf(k) * (slope * scale) - (word % 4096) as f64;
        let accepted =
            room >= 1.0 || (key.retry(at, COIN, attempt) as u64 as f64) < room * two_to(64);
        accepted.then_some(k as u64)
    };
    (0..).find_map(attempt).unwrap()
}

fn invert(word: u64, mean: f64, binomial: Option<(f64, f64)>) -> u64 {
    let (first, growth, odds) = match binomial {
        None => (1.0 / exp(mean), mean.abs(), 0.0),
        Some((n, p)) => (exp(n * ln_1p(-p)), n * (p / (1.0 - p)), p / (1.0 - p)),
    };
    let (mut products, mut inverse_factorials) = (vec![first], vec![1.0]);
    for k in 0..119 {
        products.push(products[k] * (growth - odds * k as f64));
        inverse_factorials.push(inverse_factorials[k] / (k + 1) as f64);
    }
    let (u, mut terms) =
        ((word >> 1) as f64 * two_to(-63), products.iter().zip(inverse_factorials));
    if u >= 1.0 - two_to(-20) {
        let (beyond, mut sum) = ((!word as f64 + 0.5) * two_to(-64), 0.0);
        let passes = |(product, inverse)| {
            sum += product * inverse;
            sum > beyond
        };
        return terms.rposition(passes).unwrap() as u64;
    }
    let mut left = if binomial.is_some() { u - first } else { u.mul_add(exp(mean), -1.0) };
    let mut steps = 0;
    for (product, inverse) in terms.skip(1) {
        if left < 0.0 {
            break;
        }
        left = match binomial {
            None => left.mul_add(1.0 / growth, -inverse),
            Some(_) => product.mul_add(-inverse, left),
        };
        steps += 1;
    }
    steps
}

fn stirling(k: f64) -> f64 {
    let series = [1.0 / 12.0, -1.0 / 360.0, 1.0 / 1260.0, -1.0 / 1680.0, 1.0 / 1188.0];
    1.0 / k * horner(1.0 / k * (1.0 / k), &series)
}

/// e and s for which a Poisson law gives k the probability exp(e) / sqrt(s).
fn poisson(k: f64, mean: f64, distance: f64) -> (f64, f64) {
    let deviance = k.mul_add(ln_1p((distance / mean).max(f64::EPSILON - 1.0)), -distance);
    if k >= 16.0 {
        return (-deviance - stirling(k), k * TAU);
    }
    let root = (1..=k as u32).fold(1.0, |root, factor| root * (f64::from(factor) * E / k));
    (-deviance, root * root)
}

fn pmf(k: f64, mean: f64, trials: Option<f64>) -> f64 {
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
