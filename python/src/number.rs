//! Python's numbers, and their way into the types that the library takes.

use crate::errors::{RangeError, type_error};
use bytemuck::Pod;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};
use std::fmt;

/// A number as it was given, before any rounding.
#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Whole(i128),
    Real(f64),
}

impl Number {
    /// Python's own numbers, which need no call of any method. `np.float64` is one.
    #[inline]
    pub fn plain(value: &Bound<PyAny>) -> Option<Self> {
        if let Ok(float) = value.cast_exact::<PyFloat>() {
            Some(Self::Real(float.value()))
        } else if value.is_exact_instance_of::<PyInt>() {
            value.extract::<i64>().ok().map(|whole| Self::Whole(whole.into()))
        } else {
            value.cast::<PyFloat>().ok().map(|float| Self::Real(float.value()))
        }
    }

    /// Any real number.
    pub fn real(name: &str, value: &Bound<PyAny>) -> PyResult<Self> {
        value.extract().map(Self::Real).map_err(|error| {
            match error.is_instance_of::<PyOverflowError>(value.py()) {
                true => RangeError::new_err(format!("{name} is too large for a float")),
                false => type_error(name, "a real number", value),
            }
        })
    }

    /// Any whole number, exactly. A float such as 1e6 will do. One beyond `i128` is left a float.
    pub fn whole(name: &str, value: &Bound<PyAny>) -> PyResult<Self> {
        if !value.is_instance_of::<PyFloat>()
            && let Ok(whole) = value.extract::<i64>()
        {
            return Ok(Self::Whole(whole.into()));
        }
        match value.py().get_type::<PyInt>().call1((value,)) {
            Ok(whole) if whole.eq(value)? => {
                whole.extract().map(Self::Whole).or_else(|_| Self::real(name, &whole))
            }
            _ => Err(type_error(name, "a whole number", value)),
        }
    }

    #[inline(always)]
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => i64::try_from(whole).map_or(whole as f64, |short| short as f64),
            Self::Real(real) => real,
        }
    }

    #[inline(always)]
    fn to_i128(self) -> Option<i128> {
        match self {
            Self::Whole(whole) => Some(whole),
            Self::Real(real) if (real as i32) as f64 == real => Some((real as i32).into()),
            Self::Real(real) => (real.fract() == 0.0).then_some(real as i128),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => write!(f, "{whole}"),
            Self::Real(real) => write!(f, "{real:?}"),
        }
    }
}

/// What a parameter must be, to reach the library unchanged but for rounding.
#[derive(Clone, Copy)]
pub struct Rule<'a> {
    pub name: &'a str,
    /// The range of an integer.
    pub least: i128,
    pub most: i128,
    /// Taken from an integer: 1 for an excluded bound.
    pub excess: i128,
}

impl<'a> Rule<'a> {
    #[inline(always)]
    pub fn for_floats(name: &'a str) -> Self {
        Self { name, least: 0, most: 0, excess: 0 }
    }

    #[cold]
    pub fn error<T: Parameter>(&self, index: Option<usize>, number: Number) -> PyErr {
        let (name, rule) = (named(self.name, index), T::rule(self, number));
        PyValueError::new_err(format!("{name} must be {rule}, but is {number}"))
    }
}

/// A parameter's name, with its index if it is an array.
pub fn named(name: &str, index: Option<usize>) -> String {
    index.map_or_else(|| name.into(), |index| format!("{name} at index {index}"))
}

/// A type in which the library takes parameters.
pub trait Parameter: Pod {
    const IS_F64: bool = false;

    fn convert(number: Number, rule: &Rule) -> Option<Self>;

    /// What a number that did not convert must be.
    fn rule(rule: &Rule, number: Number) -> String {
        match number.to_i128() {
            Some(_) => format!("from {} to {}", rule.least, rule.most),
            None => "a whole number".into(),
        }
    }
}

impl Parameter for f64 {
    const IS_F64: bool = true;

    #[inline(always)]
    fn convert(number: Number, _: &Rule) -> Option<Self> {
        Some(number.to_f64())
    }
}

impl Parameter for f32 {
    #[inline(always)]
    fn convert(number: Number, rule: &Rule) -> Option<Self> {
        let (wide, narrow) = (number.to_f64(), number.to_f64() as f32);
        let overflows = narrow.is_infinite() && wide.is_finite();
        // To a location, zero is a number like any other.
        let vanishes = narrow == 0.0 && wide != 0.0 && rule.name != "loc";
        (!overflows && !vanishes).then_some(narrow)
    }

    fn rule(_: &Rule, _: Number) -> String {
        "within the range of float32".into()
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Parameter for $type {
            #[inline(always)]
            fn convert(number: Number, rule: &Rule) -> Option<Self> {
                let whole = number.to_i128().filter(|whole| (rule.least..=rule.most).contains(whole));
                whole.map(|whole| (whole - rule.excess) as Self)
            }
        }
    )*};
}
integers!(u8, i8, u16, i16, u32, i32, u64, i64, i128);

/// An integer in a range. A float such as 1e6 will do if it is whole.
#[pyfunction]
pub fn whole_number(name: &str, value: &Bound<PyAny>, least: i128, most: i128) -> PyResult<i128> {
    let number = Number::whole(name, value)?;
    let rule = Rule { name, least, most, excess: 0 };
    i128::convert(number, &rule).ok_or_else(|| rule.error::<i128>(None, number))
}
