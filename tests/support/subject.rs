//! The library's distributions behind one interface, built from the reference's descriptions.

use crate::reference::{Family, Law};
use bytemuck::{CheckedBitPattern, NoUninit};
use lanerand::Error;
use lanerand::prelude::*;

/// How to get values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    Fill,
    ParFill,
    ParVec,
    Draw,
    Iter,
}

pub trait Subject: Sync {
    /// The bits of `len` values. A buffer starts `offset` values into its allocation.
    fn values(&self, rng: &mut Engine, call: Call, len: usize, offset: usize) -> Vec<u128>;
    fn try_skip(&self, rng: &mut Engine, count: u128) -> Result<(), Error>;
}

/// Fills part of a poisoned buffer, and checks that the rest is untouched.
fn in_buffer<T: NoUninit + CheckedBitPattern>(
    len: usize,
    offset: usize,
    fill: impl FnOnce(&mut [T]),
) -> Vec<u128> {
    let bits = |value: &T| {
        bytemuck::bytes_of(value).iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte))
    };
    let poison: T = bytemuck::checked::pod_read_unaligned(&[1; 16][..size_of::<T>()]);
    let mut buffer = vec![poison; offset + len + 70];
    fill(&mut buffer[offset..][..len]);
    let values = buffer.drain(offset..offset + len).map(|value| bits(&value)).collect();
    assert!(buffer.iter().all(|value| bits(value) == bits(&poison)), "written out of bounds");
    values
}

impl<D: Sampler<Output: CheckedBitPattern>> Subject for D {
    fn values(&self, rng: &mut Engine, call: Call, len: usize, offset: usize) -> Vec<u128> {
        in_buffer(len, offset, |out| match call {
            Call::Fill => self.fill(rng, out),
            Call::ParFill => self.par_fill(rng, out),
            Call::ParVec => out.copy_from_slice(&self.par_vec(rng, len)),
            Call::Draw => out.fill_with(|| self.draw(rng)),
            Call::Iter => out.iter_mut().zip(self.iter(rng)).for_each(|(out, value)| *out = value),
        })
    }

    fn try_skip(&self, rng: &mut Engine, count: u128) -> Result<(), Error> {
        Sampler::try_skip(self, rng, count)
    }
}

/// Evaluates `$body` with `$t` as the type that matches `$key`.
macro_rules! typed {
    ($key:expr, $t:ident, $body:expr, $($pattern:pat => $type:ty),*) => {
        match $key {
            $($pattern => {
                type $t = $type;
                $body
            })*
        }
    };
    (float $bytes:expr, $t:ident, $body:expr) => { typed!($bytes, $t, $body, 4 => f32, _ => f64) };
    (count $bytes:expr, $t:ident, $body:expr) => { typed!($bytes, $t, $body, 4 => u32, _ => u64) };
}

pub fn subject(law: &Law) -> Result<Box<dyn Subject>, Error> {
    Ok(match *law {
        Law::Bits { bytes } => {
            typed!(bytes, T, Box::new(Bits::<T>::new()), 1 => u8, 2 => u16, 4 => u32, 8 => u64, _ => u128)
        }
        Law::Int { bytes, signed, low, high } => typed!(
            (bytes, signed), T, Box::new(UniformInt::new(low as T..=high as T)?),
            (1, false) => u8, (2, false) => u16, (4, false) => u32, (8, false) => u64, (_, false) => u128,
            (1, true) => i8, (2, true) => i16, (4, true) => i32, (8, true) => i64, (_, true) => i128
        ),
        Law::Float { bytes, family, a, b } => typed!(float bytes, T, {
            let (a, b) = (a as T, b as T);
            match family {
                Family::Uniform => Box::new(Uniform::new(a, b)?),
                Family::Normal => Box::new(Normal::new(a, b)?),
                Family::LogNormal => Box::new(LogNormal::new(a, b)?),
                Family::Exponential => Box::new(Exponential::new(a)?),
                Family::Gamma => Box::new(Gamma::new(a, b)?),
                Family::Beta => Box::new(Beta::new(a, b)?),
                Family::ChiSquared => Box::new(ChiSquared::new(a)?),
                Family::StudentT => Box::new(StudentT::new(a)?),
                Family::Weibull => Box::new(Weibull::new(a, b)?),
                Family::Laplace => Box::new(Laplace::new(a, b)?),
                Family::Cauchy => Box::new(Cauchy::new(a, b)?),
            }
        }),
        Law::Poisson { bytes, mean } => typed!(count bytes, T, Box::new(Poisson::<T>::new(mean)?)),
        Law::Binomial { bytes, trials, p } => {
            typed!(count bytes, T, Box::new(Binomial::new(trials as T, p)?))
        }
        Law::Geometric { bytes, p } => typed!(count bytes, T, Box::new(Geometric::<T>::new(p)?)),
        Law::Choice { bytes, ref weights } => {
            typed!(count bytes, T, Box::new(Choice::<T>::new(weights)?))
        }
        Law::Bernoulli { p } => Box::new(Bernoulli::new(p)?),
    })
}

/// The values of `each` on valid laws of one kind and type, or `None` if that kind has no `each`.
pub fn each(laws: &[Law], rng: &mut Engine, parallel: bool) -> Option<Vec<u128>> {
    let parameters = laws.iter().map(|law| match *law {
        Law::Float { a, b, .. } => (a, b, 0),
        Law::Poisson { mean: a, .. } | Law::Bernoulli { p: a } => (a, 0.0, 0),
        Law::Binomial { trials, p, .. } => (p, 0.0, trials),
        _ => (0.0, 0.0, 0),
    });
    let (a, b, trials): (Vec<f64>, Vec<f64>, Vec<u64>) = parameters.collect();
    macro_rules! all_as {
        ($values:expr, $t:ty) => {
            &$values.iter().map(|&value| value as $t).collect::<Vec<_>>()
        };
    }
    macro_rules! fill {
        ($each:expr) => {
            in_buffer(laws.len(), 1, |out| match parallel {
                true => $each.unwrap().par_fill(rng, out).unwrap(),
                false => $each.unwrap().fill(rng, out).unwrap(),
            })
        };
    }
    Some(match *laws.first()? {
        Law::Float { bytes, family, .. } => typed!(float bytes, T, match family {
            Family::Normal => fill!(Normal::each(all_as!(a, T), all_as!(b, T))),
            Family::Gamma => fill!(Gamma::each(all_as!(a, T), all_as!(b, T))),
            Family::Exponential => fill!(Exponential::each(all_as!(a, T))),
            _ => return None,
        }),
        Law::Poisson { bytes, .. } => typed!(count bytes, T, fill!(Poisson::<T>::each(&a))),
        Law::Binomial { bytes, .. } => {
            typed!(count bytes, T, fill!(Binomial::each(all_as!(trials, T), &a)))
        }
        Law::Bernoulli { .. } => fill!(Bernoulli::each(&a)),
        _ => return None,
    })
}
