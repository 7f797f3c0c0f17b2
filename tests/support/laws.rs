//! Arbitrary laws, from the catalogue.

use crate::reference::{Arg, Law};
use arbitrary::{Result, Unstructured};
use lanerand::catalogue::{self, Kind, Parameter};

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

fn argument(law: &Law, of: &Parameter, input: &mut Unstructured) -> Result<Arg> {
    Ok(match of.kind {
        Kind::List => {
            let list = (0..input.int_in_range(0..=9)?).map(|_| parameter(input).map(f64::abs));
            Arg::List(list.collect::<Result<_>>()?)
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
