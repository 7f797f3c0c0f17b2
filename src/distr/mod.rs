//! The distributions. Each is a small value whose constructor checks its parameters, and is used
//! through [`Sampler`](crate::Sampler).
//!
//! No value is ever NaN. Parameters that would make a value overflow are refused, except in the
//! heavy tails of [`LogNormal`], [`Weibull`], [`StudentT`] and [`Cauchy`], where a value beyond the
//! type's range rounds to infinity.

mod bernoulli;
mod beta;
mod binomial;
mod bits;
mod cauchy;
mod chi_squared;
mod choice;
mod counts;
mod each;
mod exponential;
#[cfg(test)]
mod extreme_words;
mod gamma;
mod geometric;
mod integer;
mod laplace;
mod log_normal;
mod normal;
mod poisson;
mod student_t;
mod uniform;
mod uniform_int;
mod weibull;

pub(crate) mod kernel;
mod lanes;
pub(crate) mod retry;
mod undecided;
mod variates;

pub use bernoulli::Bernoulli;
pub use beta::Beta;
pub use binomial::Binomial;
pub use bits::Bits;
pub use cauchy::Cauchy;
pub use chi_squared::ChiSquared;
pub use choice::Choice;
pub use counts::Count;
pub use each::Each;
pub(crate) use each::Elementwise;
pub use exponential::Exponential;
pub use gamma::Gamma;
pub use geometric::Geometric;
pub use integer::Integer;
pub(crate) use integer::Word;
pub use laplace::Laplace;
pub use log_normal::LogNormal;
pub use normal::Normal;
pub use poisson::Poisson;
pub use student_t::StudentT;
pub use uniform::Uniform;
pub use uniform_int::UniformInt;
pub(crate) use uniform_int::below;
pub use weibull::Weibull;

use crate::error::{Error, require};
use crate::simd::Real;

#[inline]
fn finite<T: Real>(name: &'static str, value: T) -> Result<(), Error> {
    require(value.into().is_finite(), name, value, "finite")
}

#[inline]
fn not_negative<T: Real>(name: &'static str, value: T) -> Result<(), Error> {
    require((0.0..=T::MAX).contains(&value.into()), name, value, "finite and not negative")
}

/// Subnormals are refused too, since their reciprocals may overflow.
#[inline]
fn positive<T: Real>(name: &'static str, value: T) -> Result<(), Error> {
    let holds = (T::MIN_POSITIVE..=T::MAX).contains(&value.into());
    require(holds, name, value, "positive, finite and not subnormal")
}

#[inline]
fn probability(p: f64) -> Result<(), Error> {
    require((0.0..=1.0).contains(&p), "p", p, "between 0 and 1")
}

/// Refuses a parameter that lets values reach the magnitude `largest`, if that overflows.
#[inline]
fn no_overflow<T: Real>(name: &'static str, value: T, largest: f64) -> Result<(), Error> {
    require(largest <= T::MAX, name, value, "small enough that no value overflows")
}
