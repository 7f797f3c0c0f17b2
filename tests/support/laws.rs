//! Distributions to test: a fixed list, and arbitrary ones.

use crate::reference::{Family, Law};
use arbitrary::{Result, Unstructured};

const FAMILIES: [Family; 11] = {
    use Family::*;
    [
        Uniform,
        Normal,
        LogNormal,
        Exponential,
        Gamma,
        Beta,
        ChiSquared,
        StudentT,
        Weibull,
        Laplace,
        Cauchy,
    ]
};

/// Every distribution, in every type, by every method that it has. The golden values use this list.
pub fn standard() -> Vec<Law> {
    let mut laws = vec![Law::Bernoulli { p: 0.3 }];
    for bytes in [1, 2, 4, 8, 16] {
        let top = u128::MAX >> (128 - 8 * bytes);
        laws.push(Law::Bits { bytes });
        laws.push(Law::Int { bytes, signed: false, low: 1, high: top / 10 * 7 });
        laws.push(Law::Int { bytes, signed: true, low: -100_i128 as u128, high: 100 });
    }
    for bytes in [4, 8] {
        let float = |family, a, b| Law::Float { bytes, family, a, b };
        laws.extend(FAMILIES.map(|family| float(family, 1.5, 3.0)));
        laws.extend([float(Family::Uniform, 0.0, 1.0), float(Family::Normal, 0.0, 1.0)]);
        laws.extend([0.01, 0.5, 1.0, 40.0].map(|shape| float(Family::Gamma, shape, 2.0)));
        laws.extend([float(Family::Beta, 0.3, 2.0), float(Family::StudentT, 0.1, 0.0)]);
        laws.extend([4.0, 32.0, 1e6].map(|mean| Law::Poisson { bytes, mean }));
        laws.extend([(100, 0.3), (100, 0.9), (1000, 0.6)].map(|(trials, p)| Law::Binomial {
            bytes,
            trials,
            p,
        }));
        laws.push(Law::Geometric { bytes, p: 0.1 });
        laws.push(Law::Choice { bytes, weights: vec![1.0, 0.0, 2.5, 4.0, 0.1] });
    }
    laws
}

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

fn probability(input: &mut Unstructured) -> Result<f64> {
    parameter(input).map(|x| if x > 1.0 { 1.0 - 1.0 / x } else { x })
}

/// A number with any count of leading zeros.
pub fn magnitude(input: &mut Unstructured, bits: u32) -> Result<u128> {
    Ok(input.arbitrary::<u128>()? >> (128 - input.int_in_range(1..=bits)?))
}

/// A law of the same kind and type as `like`, with new parameters, which may be invalid.
pub fn varied(like: &Law, input: &mut Unstructured) -> Result<Law> {
    Ok(match *like {
        Law::Bits { bytes } => Law::Bits { bytes },
        Law::Int { bytes, signed, .. } => {
            let (bits, top) = (8 * bytes as u32, u128::MAX >> (128 - 8 * bytes));
            let span = if input.ratio(1, 8)? { top } else { magnitude(input, bits)? };
            let low =
                input.int_in_range(0..=top - span)?.wrapping_sub(u128::from(signed) << (bits - 1));
            Law::Int { bytes, signed, low, high: low.wrapping_add(span) }
        }
        Law::Float { bytes, family, .. } => {
            Law::Float { bytes, family, a: parameter(input)?, b: parameter(input)? }
        }
        Law::Poisson { bytes, .. } => Law::Poisson { bytes, mean: parameter(input)? },
        Law::Binomial { bytes, .. } => {
            let bits = *input.choose(&[8, 8 * bytes as u32])?;
            Law::Binomial { bytes, trials: magnitude(input, bits)? as u64, p: probability(input)? }
        }
        Law::Geometric { bytes, .. } => Law::Geometric { bytes, p: probability(input)? },
        Law::Choice { bytes, .. } => {
            let weights = (0..input.int_in_range(0..=9)?).map(|_| parameter(input).map(f64::abs));
            Law::Choice { bytes, weights: weights.collect::<Result<_>>()? }
        }
        Law::Bernoulli { .. } => Law::Bernoulli { p: probability(input)? },
    })
}

/// A law that may be invalid.
pub fn any(input: &mut Unstructured) -> Result<Law> {
    let law = input.choose_iter(standard())?;
    if input.ratio(1, 4)? { Ok(law) } else { varied(&law, input) }
}
