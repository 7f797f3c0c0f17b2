//! Arbitrary laws, from the catalogue.

use crate::reference::{Arg, Law};
use arbitrary::{Result, Unstructured};
use lanerand::catalogue::{self, Kind, Parameter};
use rand::prelude::*;

/// A parameter that is often ordinary, often at a switch between methods, and sometimes anything.
fn parameter(input: &mut Unstructured) -> Result<f64> {
    const EDGES: [f64; 14] =
        [0.0, -0.0, 0.5, 1.0, 2.0, 16.33, 32.0, 1e-40, 1e-310, 3e38, 1e308, 4.29e9, 1e15, 1e20];
    Ok(match input.int_in_range(0..=7)? {
        0 => input.arbitrary()?,
        1 => *input.choose(&EDGES)?,
        2 => f64::from_bits(
            input.choose(&EDGES)?.to_bits().wrapping_add_signed(input.int_in_range(-1..=1)?),
        ),
        3 => -*input.choose(&EDGES)?,
        4 => f64::from_bits(input.int_in_range(980 << 52..=1075 << 52)?),
        5 => f64::from(input.arbitrary::<u16>()?) / 65535.0,
        _ => f64::from(input.arbitrary::<u16>()?) / 1000.0,
    })
}

/// A number with any count of leading zeros.
pub fn magnitude(input: &mut Unstructured, bits: u32) -> Result<u128> {
    Ok(input.arbitrary::<u128>()? >> (128 - input.int_in_range(1..=bits)?))
}

/// An integer of the law's type. Half the time it lies a little above the one before it.
fn integer(law: &Law, input: &mut Unstructured) -> Result<u128> {
    let bits = 8 * law.bytes() as u32;
    let size = *input.choose(&[8, bits])?;
    let number = match (law.args.last(), input.int_in_range(0..=7)?) {
        (Some(Arg::Int(before)), 0..=3) => before.wrapping_add(magnitude(input, size)?),
        (_, 4) => *input.choose(&[u128::MAX, 1 << (bits - 1), (1 << (bits - 1)) - 1])?,
        (_, 5) => magnitude(input, size)?.wrapping_neg(),
        _ => magnitude(input, size)?,
    } << (128 - bits);
    Ok(if law.is_signed() {
        (number as i128 >> (128 - bits)) as u128
    } else {
        number >> (128 - bits)
    })
}

/// Numbers without a sign. Some lists repeat until they are longer than any vector, and some have
/// only numbers below 1.
pub fn list(input: &mut Unstructured) -> Result<Vec<f64>> {
    let list = (0..input.int_in_range(0..=9)?).map(|_| parameter(input).map(f64::abs));
    let list = list.collect::<Result<Vec<_>>>()?;
    Ok(match input.int_in_range(0..=7)? {
        0 => list.into_iter().cycle().take(input.int_in_range(10..=40)?).collect(),
        1 => list.into_iter().map(|x| if x > 1.0 { 1.0 / x } else { x }).collect(),
        _ => list,
    })
}

/// A square matrix A of any rank, which may be triangular, or else the covariance A A'.
fn matrix(len: usize, is_covariance: bool, input: &mut Unstructured) -> Result<Vec<f64>> {
    let (rank, is_lower) = (input.int_in_range(0..=2 * len)?, input.arbitrary::<bool>()?);
    let scale = if input.ratio(1, 4)? { parameter(input)? } else { 1.0 };
    let mut rng = StdRng::seed_from_u64(input.arbitrary()?);
    let element = |at: usize| {
        let is_zero = at % len >= rank || is_lower && at % len > at / len;
        if is_zero { 0.0 } else { scale * f64::from(rng.random_range(-20..=20)) / 7.0 }
    };
    let factor: Vec<f64> = (0..len * len).map(element).collect();
    let product =
        |at| (0..len).map(|k| factor[at / len * len + k] * factor[at % len * len + k]).sum();
    Ok(if is_covariance { (0..len * len).map(product).collect() } else { factor })
}

fn argument(law: &Law, of: &Parameter, input: &mut Unstructured) -> Result<Arg> {
    Ok(match of.kind {
        Kind::List if matches!(of.name, "edges" | "points") => {
            let places = (0..input.int_in_range(1..=9)?).map(|_| parameter(input));
            let mut places = places.collect::<Result<Vec<_>>>()?;
            places.sort_by(f64::total_cmp);
            Arg::List(places)
        }
        Kind::List if matches!(law.name, "histogram" | "piecewise-linear") => {
            let len = law.args[0].list().len() - usize::from(law.name == "histogram");
            Arg::List((0..len).map(|_| parameter(input).map(f64::abs)).collect::<Result<_>>()?)
        }
        Kind::List => Arg::List(list(input)?),
        Kind::Matrix => {
            Arg::List(matrix(law.args[0].list().len(), of.name == "covariance", input)?)
        }
        Kind::Length => Arg::Int(magnitude(input, 6)?),
        Kind::Value if matches!(of.name, "good" | "draws") => {
            let share = if input.arbitrary()? { input.arbitrary()? } else { magnitude(input, 64)? };
            Arg::Int(share % (law.args[0].int() + 1))
        }
        Kind::Value if !law.is_float() => Arg::Int(integer(law, input)?),
        _ if of.name == "p" => {
            Arg::Float(parameter(input).map(|x| if x > 1.0 { 1.0 - 1.0 / x } else { x })?)
        }
        _ => Arg::Float(parameter(input)?),
    })
}

/// A law of the same name and type as `like`, with new arguments. They may be invalid.
pub fn varied(like: &Law, input: &mut Unstructured) -> Result<Law> {
    let mut law = like.clone();
    for _ in 0..4 {
        law.args.clear();
        for parameter in catalogue::find(law.name).unwrap().parameters {
            law.args.push(argument(&law, parameter, input)?);
        }
        if super::subject::subject(&law).is_ok() {
            break;
        }
    }
    Ok(law)
}

/// A law that may be invalid.
pub fn any(input: &mut Unstructured) -> Result<Law> {
    let entry = input.choose_iter(catalogue::entries().collect::<Vec<_>>())?;
    let value_type = input.choose(entry.value_types)?.name();
    varied(&Law { name: entry.name, value_type, args: Vec::new() }, input)
}
