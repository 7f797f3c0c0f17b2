//! From arguments of any type to the parameters of a constructor.

use super::{Parameter, Slice, Value};
use crate::error::Error;
use crate::kernel::Param;
use alloc::format;
use alloc::string::String;

/// What is given for a [`Parameter`]. `From` makes one of a number or a slice.
///
/// A number is converted: to a float by rounding, and to an integer only if it is exactly that. A
/// slice must have the [parameter's own type](super::Kind::element_type).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Argument<'a> {
    /// A float of either type.
    Float(f64),
    /// An integer of a signed type.
    Signed(i128),
    /// An integer of an unsigned type.
    Unsigned(u128),
    /// An element for each value, or a list.
    Slice(Slice<'a>),
}

impl<'a, T: Value> From<&'a [T]> for Argument<'a> {
    fn from(values: &'a [T]) -> Self {
        Self::Slice(values.into())
    }
}

/// A type that a parameter can have.
pub(super) trait Number: Value {
    fn from_argument(argument: Argument) -> Option<Self>;
}

macro_rules! numbers {
    ($($variant:ident by $convert:ident: $($type:ident),*;)*) => {$($(
        impl From<$type> for Argument<'_> {
            #[inline]
            fn from(number: $type) -> Self {
                Self::$variant(number.into())
            }
        }

        impl Number for $type {
            #[inline]
            fn from_argument(argument: Argument) -> Option<Self> {
                numbers!(@ $convert argument)
            }
        }
    )*)*};
    (@ rounding $argument:ident) => {
        match $argument {
            Argument::Float(number) => Some(number as Self),
            Argument::Signed(number) => Some(number as Self),
            Argument::Unsigned(number) => Some(number as Self),
            Argument::Slice(_) => None,
        }
    };
    (@ exactly $argument:ident) => {
        match $argument {
            Argument::Float(number) => whole(number)?.try_into().ok(),
            Argument::Signed(number) => number.try_into().ok(),
            Argument::Unsigned(number) => number.try_into().ok(),
            Argument::Slice(_) => None,
        }
    };
}

numbers! {
    Float by rounding: f32, f64;
    Signed by exactly: i8, i16, i32, i64, i128;
    Unsigned by exactly: u8, u16, u32, u64, u128;
}

fn whole(number: f64) -> Option<i128> {
    Some(number as i128).filter(|&whole| whole as f64 == number && whole != i128::MAX)
}

/// The arguments of one call, with their parameters.
pub(super) struct Arguments<'call, 'a> {
    parameters: &'static [Parameter],
    given: &'call [Argument<'a>],
}

impl<'call, 'a> Arguments<'call, 'a> {
    #[inline]
    pub fn new(
        parameters: &'static [Parameter],
        given: &'call [Argument<'a>],
    ) -> Result<Self, Error> {
        if given.len() > parameters.len() {
            let rule = format!("at most {}", parameters.len());
            return Err(Error::parameter("the number of arguments", given.len(), rule));
        }
        Ok(Self { parameters, given })
    }

    fn get(&self, index: usize) -> Result<Argument<'a>, Error> {
        let Parameter { name, default, .. } = self.parameters[index];
        let argument = self.given.get(index).copied().or(default.map(Argument::Float));
        argument.ok_or_else(|| Error::parameter(name, format_args!("missing"), "given"))
    }

    /// A number, or one for each value.
    #[inline(never)]
    pub fn param<T: Number>(&self, index: usize) -> Result<Param<'a, T>, Error> {
        let argument = self.get(index)?;
        let param = match argument {
            Argument::Slice(slice) => T::recover(slice).map(Param::Each),
            number => T::from_argument(number).map(Param::Same),
        };
        param.ok_or_else(|| self.mismatch(index, argument, format!("of type {}", T::TYPE)))
    }

    /// One beyond `usize` is given as the largest, for the constructor to refuse.
    pub fn length(&self, index: usize) -> Result<usize, Error> {
        let argument = self.get(index)?;
        let length = u64::from_argument(argument)
            .ok_or_else(|| self.mismatch(index, argument, "one u64".into()))?;
        Ok(length.try_into().unwrap_or(usize::MAX))
    }

    pub fn list(&self, index: usize) -> Result<&'a [f64], Error> {
        match self.get(index)? {
            Argument::Slice(Slice::F64(list)) => Ok(list),
            other => Err(self.mismatch(index, other, "a slice of f64".into())),
        }
    }

    #[cold]
    fn mismatch(&self, index: usize, found: Argument, rule: String) -> Error {
        let found = match found {
            Argument::Float(number) => format!("{number:?}"),
            Argument::Signed(number) => format!("{number}"),
            Argument::Unsigned(number) => format!("{number}"),
            Argument::Slice(slice) => format!("a slice of {}", slice.value_type()),
        };
        Error::parameter(self.parameters[index].name, format_args!("{found}"), rule)
    }
}
