//! Every distribution by name, for programs that learn at run time which they need.
//!
//! ```
//! use lanerand::Engine;
//! use lanerand::catalogue::{self, ValueType};
//!
//! let gamma = catalogue::find("gamma")?;
//! assert_eq!(gamma.parameters[1].name, "scale");
//!
//! // The scale is left at its default.
//! let sampler = gamma.sampler(ValueType::F32, &[2.5.into()])?;
//! let mut values = [0.0_f32; 100];
//! sampler.fill(&mut Engine::new(1), &mut values[..])?;
//! # Ok::<(), lanerand::Error>(())
//! ```
//!
//! The values are those of the distribution's own type. The command and the Python package read
//! this list, and have none of their own.

mod argument;
mod continuous;
mod discrete;
mod entry;
#[cfg(test)]
mod extreme_words;
#[cfg(feature = "std")]
mod lazy_choice;
mod rows;
mod sampler;
mod value;

pub use argument::Argument;
pub use sampler::AnySampler;
pub use value::{Slice, SliceMut, Value, ValueType};

use crate::engine::Engine;
use crate::error::{Error, require};
use crate::kernel::{Layout, check_row_len};
use alloc::format;
use alloc::vec::Vec;
use argument::Arguments;

/// A distribution.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its name in the command, such as `chi-squared`.
    pub name: &'static str,
    /// Other names that [`find`] knows it by.
    pub aliases: &'static [&'static str],
    /// The method of NumPy's `Generator` that has these parameters.
    pub numpy_name: Option<&'static str>,
    /// A phrase for a list of distributions.
    pub summary: &'static str,
    /// In the order of its constructor's arguments.
    pub parameters: &'static [Parameter],
    /// The types that its values can have. The first is the default.
    pub value_types: &'static [ValueType],
    /// Whether its values come in rows, whose length the arguments set.
    pub has_rows: bool,
    /// For each type.
    variants: &'static [Variant],
}

/// A distribution in one type.
#[derive(Debug)]
struct Variant {
    build: for<'a> fn(&Arguments<'_, 'a>) -> Result<AnySampler<'a>, Error>,
    /// That of a row of this length, or else of a value.
    layout: fn(usize) -> Layout,
}

/// A parameter of a distribution.
#[derive(Debug)]
#[non_exhaustive]
pub struct Parameter {
    /// The name that errors use.
    pub name: &'static str,
    /// Its name in NumPy's method, or else the same.
    pub numpy_name: &'static str,
    /// What it takes.
    pub kind: Kind,
    /// Its value where no argument is given.
    pub default: Option<f64>,
}

/// What a parameter takes. Where that is a number, a slice gives each value its own. Among the
/// distributions of rows, only the multinomial takes one, as
/// [its `each`](crate::distr::Multinomial::each) does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A number of the values' own type.
    Value,
    /// An `f64`.
    Float,
    /// A slice of `f64`, of any length, which describes the one law of all values.
    List,
    /// A slice of `f64` that holds a square matrix, row after row.
    Matrix,
    /// One `u64`: the length of a row.
    Length,
}

impl Kind {
    /// The type of the number, or of a slice's elements, when the values are of `value_type`.
    pub fn element_type(self, value_type: ValueType) -> ValueType {
        match self {
            Self::Value => value_type,
            Self::Length => ValueType::U64,
            Self::Float | Self::List | Self::Matrix => ValueType::F64,
        }
    }
}

/// Every distribution.
pub fn entries() -> impl Iterator<Item = &'static Entry> + Clone {
    continuous::ENTRIES.iter().chain(discrete::ENTRIES).chain(rows::ENTRIES)
}

/// The entry of this name or alias, whatever its letter case, hyphens and underscores.
///
/// # Errors
///
/// If there is none. The message lists the names.
pub fn find(name: &str) -> Result<&'static Entry, Error> {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !b"-_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    let is_known = |known: &&str| letters(known).eq(letters(name));
    let found = entries().find(|entry| is_known(&entry.name) || entry.aliases.iter().any(is_known));
    found.ok_or_else(|| {
        let names: Vec<_> = entries().map(|entry| entry.name).collect();
        Error::parameter("distribution", name, format!("one of {}", names.join(", ")))
    })
}

impl Entry {
    /// A sampler of values of this type.
    ///
    /// There is an argument for each parameter, but the last may be left to their defaults.
    ///
    /// # Errors
    ///
    /// If the distribution has no such type, an argument is missing or of the wrong kind, or the
    /// constructor refuses it.
    pub fn sampler<'a>(
        &self,
        value_type: ValueType,
        arguments: &[Argument<'a>],
    ) -> Result<AnySampler<'a>, Error> {
        (self.variant(value_type)?.build)(&Arguments::new(self.parameters, arguments)?)
    }

    /// Moves the engine as if `count` values had been filled, whatever their parameters.
    ///
    /// # Errors
    ///
    /// If the distribution has rows, or no such type, or that would pass the end of the stream.
    pub fn try_skip(
        &self,
        value_type: ValueType,
        rng: &mut Engine,
        count: u128,
    ) -> Result<(), Error> {
        require(!self.has_rows, "distribution", self.name, "one without rows")?;
        rng.skip((self.variant(value_type)?.layout)(1), count)
    }

    /// Moves the engine as if `count` rows of `row_len` values had been filled, whatever their
    /// parameters.
    ///
    /// # Errors
    ///
    /// If the distribution has no rows of that type and length, or that would pass the end of the
    /// stream.
    pub fn try_skip_rows(
        &self,
        value_type: ValueType,
        rng: &mut Engine,
        row_len: usize,
        count: u128,
    ) -> Result<(), Error> {
        require(self.has_rows, "distribution", self.name, "one with rows")?;
        check_row_len("row_len", row_len)?;
        rng.skip((self.variant(value_type)?.layout)(row_len), count)
    }

    fn variant(&self, value_type: ValueType) -> Result<&Variant, Error> {
        let index = self.value_types.iter().position(|&known| known == value_type);
        index.map(|index| &self.variants[index]).ok_or_else(|| {
            let names: Vec<_> = self.value_types.iter().map(|known| known.name()).collect();
            let rule = format!("one of {} for {}", names.join(", "), self.name);
            Error::parameter("type", format_args!("{value_type}"), rule)
        })
    }
}
