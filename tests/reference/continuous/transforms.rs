//! The laws that are a formula in uniform, exponential or normal variates of their own type.

use super::{exponential, midpoint, negate_if_odd, normal, of, open_unit, word};
use crate::reference::math::{Real, exp, exp_m1, ln, two_to};
use crate::reference::stream::Stream;
use crate::reference::{COIN, Law, MAGNITUDE, Recipe};

fn gumbel<T: Real>(stream: &mut Stream, at: u128) -> T {
    let e = exponential::<T>(stream, at);
    if e >= T::of(two_to(-12)) {
        return -ln(e);
    }
    let more = stream.key.retry(at, 0, 0) as u64;
    let p = (more as f64 + 0.5) * two_to(-64) * 0.00024411082510278348;
    let series = (1..=5).rev().fold(0.0, |sum, power| p * (1.0 / f64::from(power) + sum));
    -ln(T::of(series))
}

fn logistic<T: Real>(stream: &mut Stream, at: u128) -> T {
    let word = word::<T>(stream, at);
    let u = open_unit::<T>(word, || stream.key.retry(at, MAGNITUDE, 0));
    negate_if_odd(ln((T::of(2.0) - u) / u), word)
}

fn lomax<T: Real>(stream: &mut Stream, at: u128, least: T, scale: T, shape: T) -> T {
    let (exponent, far) = (exponential::<T>(stream, at) * (T::one() / shape), T::of(80.0));
    let root = exp((exponent.max(far) - far) * T::of(0.5));
    exp_m1(exponent.min(far)).mul_add(scale, least) * root * root
}

fn triangular<T: Real>(u: T, ends_and_mode: [T; 3]) -> T {
    let factor = T::of(if (ends_and_mode[1] - ends_and_mode[0]).is_finite() { 1.0 } else { 0.5 });
    let ([min, max, mode], one) = (ends_and_mode.map(|x| x * factor), T::one());
    let rising = if min < max { (mode - min) / (max - min) } else { T::zero() };
    let value = if u < rising {
        (u * rising).sqrt().mul_add(max - min, min)
    } else {
        ((one - u) * (one - rising)).sqrt().mul_add(min - max, max)
    };
    value / factor
}

fn inverse_gaussian<T: Real>(stream: &mut Stream, at: u128, second: bool, mean: T, shape: T) -> T {
    let (size, one) = (T::BYTES as u128, T::one());
    let t = normal::<T>(stream, at, second, 2 * size).abs() * ((mean / shape).sqrt() * T::of(0.5));
    let q = (t + t).mul_add(t + t.mul_add(t, one).sqrt(), one);
    let u = open_unit::<T>(word::<T>(stream, at + size), || stream.key.retry(at, COIN, 0));
    if u.mul_add(q, u) < one { mean * q } else { mean / q }
}

pub fn recipe<T: Real + 'static>(law: &Law) -> Option<Recipe<'_>> {
    let arg = move |index: usize| T::of(law.args[index].float());
    Some(match law.name {
        "open-unit" => of(1, 0, move |s, at, _| midpoint::<T>(word::<T>(s, at))),
        "gumbel" => of(1, 0, move |s, at, _| gumbel::<T>(s, at) * arg(1) + arg(0)),
        "logistic" => of(1, 0, move |s, at, _| logistic::<T>(s, at) * arg(1) + arg(0)),
        "pareto" => of(1, 0, move |s, at, _| lomax(s, at, arg(0), arg(0), arg(1))),
        "lomax" => of(1, 0, move |s, at, _| lomax(s, at, T::zero(), arg(0), arg(1))),
        "rayleigh" => {
            of(1, 0, move |s, at, _| (exponential::<T>(s, at) * T::of(2.0)).sqrt() * arg(0))
        }
        "triangular" => {
            of(1, 0, move |s, at, _| triangular(midpoint(word::<T>(s, at)), [0, 1, 2].map(arg)))
        }
        "inverse-gaussian" => {
            of(2, 3, move |s, at, second| inverse_gaussian(s, at, second, arg(0), arg(1)))
        }
        _ => return None,
    })
}
