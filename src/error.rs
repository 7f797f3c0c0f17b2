//! The library's one error type.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use core::fmt::{self, Debug, Display};

/// Why something was refused. Whatever returns an error has left its engine as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A parameter breaks a rule.
    Parameter {
        /// The parameter's name.
        name: &'static str,
        /// Its place in a slice of parameters.
        index: Option<usize>,
        /// The value that was given.
        value: String,
        /// What it must be.
        rule: Cow<'static, str>,
    },
    /// Slices that must be equally long are not.
    Length {
        /// The name of the slice at fault.
        name: &'static str,
        /// Its length.
        len: usize,
        /// The length of the first slice.
        expected: usize,
    },
    /// Moving past this many values would pass the end of the stream.
    Position {
        /// The number of values.
        count: u128,
    },
    /// This CPU lacks the backend of this name.
    Backend(&'static str),
    /// These bytes are no checkpoint that this release can read, for the reason given.
    Checkpoint(String),
    /// The operating system gave no random seed, for the reason given.
    Entropy(String),
}

impl Error {
    #[cold]
    pub(crate) fn parameter(
        name: &'static str,
        value: impl Debug,
        rule: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self::Parameter { name, index: None, value: format!("{value:?}"), rule: rule.into() }
    }

    /// Says which element of a slice a parameter error is about.
    pub(crate) fn at(mut self, at: usize) -> Self {
        if let Self::Parameter { index, .. } = &mut self {
            *index = Some(at);
        }
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Parameter { name, index: None, value, rule } => {
                write!(f, "{name} must be {rule}, but is {value}")
            }
            Self::Parameter { name, index: Some(index), value, rule } => {
                write!(f, "{name} at index {index} must be {rule}, but is {value}")
            }
            Self::Length { name, len, expected } => {
                write!(f, "{name} must have length {expected}, but has length {len}")
            }
            Self::Position { count } => {
                write!(f, "{count} more values would pass the end of the stream, at 2^70 words")
            }
            Self::Backend(name) => write!(f, "this CPU lacks the {name} backend"),
            Self::Checkpoint(reason) => write!(f, "cannot read the checkpoint: {reason}"),
            Self::Entropy(reason) => write!(f, "the operating system gave no seed: {reason}"),
        }
    }
}

impl core::error::Error for Error {}

/// Refuses a parameter unless `holds`.
#[inline]
pub(crate) fn require(
    holds: bool,
    name: &'static str,
    value: impl Debug,
    rule: &'static str,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::parameter(name, value, rule)) }
}

#[inline]
pub(crate) fn same_length(name: &'static str, len: usize, expected: usize) -> Result<(), Error> {
    if len == expected { Ok(()) } else { Err(Error::Length { name, len, expected }) }
}

/// Gives an enum `ALL`, `name`, `Display`, and a `FromStr` that lists the names when it fails.
macro_rules! named {
    ($type:ident, $what:literal, $($variant:ident = $name:literal),*) => {
        impl $type {
            #[doc = concat!("Every ", $what, ".")]
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that `parse` reads, in any letter case.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),*
                }
            }
        }

        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl core::str::FromStr for $type {
            type Err = $crate::error::Error;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|known| known.name().eq_ignore_ascii_case(name));
                found.copied().ok_or_else(|| {
                    let rule = alloc::format!("one of {}", [$($name),*].join(", "));
                    $crate::error::Error::parameter($what, name, rule)
                })
            }
        }
    };
}
pub(crate) use named;
