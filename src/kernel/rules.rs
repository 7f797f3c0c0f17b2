//! Checking parameters.
//!
//! A distribution states its rules once. They are first run without a branch, which vectorises over
//! slices, and only if one fails are they run again, to say which.

use super::{Parameters, Parametric, Params};
use crate::error::Error;
use crate::simd::{Cpu, Real, on_one_lane};
use core::fmt::Debug;

pub(crate) trait Rules {
    /// `rule` completes "`name` must be".
    fn require(&mut self, holds: bool, name: &'static str, value: impl Debug, rule: &'static str);

    #[inline(always)]
    fn finite<T: Real>(&mut self, name: &'static str, value: T) {
        self.require(is_within(value, -T::MAX, T::MAX), name, value, "finite");
    }

    #[inline(always)]
    fn not_negative<T: Real>(&mut self, name: &'static str, value: T) {
        self.require(is_within(value, 0.0, T::MAX), name, value, "finite and not negative");
    }

    /// Subnormals are refused too, since their reciprocals may overflow.
    #[inline(always)]
    fn positive<T: Real>(&mut self, name: &'static str, value: T) {
        let rule = "positive, finite and not subnormal";
        self.require(is_within(value, T::MIN_POSITIVE, T::MAX), name, value, rule);
    }

    #[inline(always)]
    fn probability(&mut self, name: &'static str, value: f64) {
        self.require(is_within(value, 0.0, 1.0), name, value, "between 0 and 1");
    }

    /// Refuses a parameter that lets values reach the magnitude `largest`, if that overflows.
    #[inline(always)]
    fn no_overflow<T: Real>(&mut self, name: &'static str, value: T, largest: f64) {
        self.require(largest <= T::MAX, name, value, "small enough that no value overflows");
    }
}

#[inline(always)]
fn is_within<T: Real>(value: T, least: f64, most: f64) -> bool {
    (T::round_from(least) <= value) & (value <= T::round_from(most))
}

/// Whether every rule has held.
impl Rules for bool {
    #[inline(always)]
    fn require(&mut self, holds: bool, _: &'static str, _: impl Debug, _: &'static str) {
        *self &= holds;
    }
}

/// The error of the first rule that has not.
impl Rules for Result<(), Error> {
    fn require(&mut self, holds: bool, name: &'static str, value: impl Debug, rule: &'static str) {
        if !holds && self.is_ok() {
            *self = Err(Error::parameter(name, value, rule));
        }
    }
}

#[inline(always)]
fn is_valid<D: Parametric>(parameters: D::Parameters) -> bool {
    let mut holds = true;
    D::check(&mut holds, parameters);
    holds
}

#[cold]
#[inline(never)]
fn fault<D: Parametric>(parameters: D::Parameters) -> Error {
    let mut result = Ok(());
    D::check(&mut result, parameters);
    result.expect_err("a rule has failed")
}

#[inline(always)]
pub(crate) fn check<D: Parametric>(parameters: D::Parameters) -> Result<(), Error> {
    if is_valid::<D>(parameters) { Ok(()) } else { Err(fault::<D>(parameters)) }
}

/// Checks parameters whose slices, if any, are `len` long. An error has the first index at fault.
#[inline(never)]
pub(crate) fn check_each<D: Parametric>(
    params: Params<D>,
    len: Option<usize>,
) -> Result<(), Error> {
    let Some(len) = len else { return check::<D>(D::Parameters::get(params, 0)) };
    // The compiler vectorises this. It is a small part of a fill, so AVX-512 gets no version of its own.
    let all_valid = len == 0
        || on_one_lane!(Cpu::best(), |_lane| D::Parameters::count(
            params,
            len,
            #[inline(always)]
            |one| is_valid::<D>(one)
        )) == len;
    if all_valid {
        return Ok(());
    }
    (0..len).try_for_each(|at| check::<D>(D::Parameters::get(params, at)).map_err(|e| e.at(at)))
}
