//! The types that values can have.

use crate::number::{float, integer};
use anyhow::Result;
use bytemuck::{NoUninit, Zeroable};
use lanerand::catalogue::{self, Argument};

/// A type that the command can write and plot.
pub trait Value: catalogue::Value + NoUninit + Zeroable + PartialOrd {
    /// NumPy's letter for the kind of type.
    const KIND: char;

    /// A parameter of this type.
    fn read(text: &str) -> Result<Argument<'static>>;
    /// Appends the shortest text that reads back as this value.
    fn write_text(self, text: &mut Vec<u8>);
    fn to_f64(self) -> f64;
    /// `self - origin`. For integers it is exact while it is small, however large they are.
    fn minus(self, origin: Self) -> f64;
    /// `self + offset`, for an offset that is not negative.
    fn plus(self, offset: f64) -> Self;
}

/// Evaluates an expression in which `T` is the type that a `ValueType` names.
macro_rules! with_type {
    ($type:expr, $T:ident => $body:expr) => {
        with_type!($type, $T => $body; F32 f32, F64 f64, U8 u8, U16 u16, U32 u32, U64 u64, U128 u128,
            I8 i8, I16 i16, I32 i32, I64 i64, I128 i128, Bool bool)
    };
    ($type:expr, $T:ident => $body:expr; $($variant:ident $named:ty),*) => {
        match $type {
            $(lanerand::catalogue::ValueType::$variant => {
                type $T = $named;
                $body
            })*
        }
    };
}
pub(crate) use with_type;

macro_rules! values {
    ($($kind:literal $parser:ident $formatter:ident $($type:ty),*: $minus:expr, $plus:expr;)*) => {$($(
        impl Value for $type {
            const KIND: char = $kind;

            fn read(text: &str) -> Result<Argument<'static>> {
                Ok($parser::<Self>(text)?.into())
            }

            fn write_text(self, text: &mut Vec<u8>) {
                text.extend_from_slice($formatter::Buffer::new().format(self).as_bytes());
            }

            fn to_f64(self) -> f64 {
                self as f64
            }

            fn minus(self, origin: Self) -> f64 {
                ($minus as fn(Self, Self) -> f64)(self, origin)
            }

            fn plus(self, offset: f64) -> Self {
                ($plus as fn(Self, f64) -> Self)(self, offset)
            }
        }
    )*)*};
}

values! {
    'f' float zmij f32, f64: |a, b| a.to_f64() - b.to_f64(), |a, b| (a.to_f64() + b) as Self;
    'u' integer itoa u8, u16, u32, u64, u128:
        |a, b| if a < b { -((b - a) as f64) } else { (a - b) as f64 },
        |a, b| a.saturating_add(b as Self);
    'i' integer itoa i8, i16, i32, i64, i128:
        |a, b| if a < b { -(a.abs_diff(b) as f64) } else { a.abs_diff(b) as f64 },
        |a, b| a.saturating_add_unsigned(b as _);
}

impl Value for bool {
    const KIND: char = 'b';

    fn read(text: &str) -> Result<Argument<'static>> {
        u8::read(text)
    }

    fn write_text(self, text: &mut Vec<u8>) {
        text.push(b'0' + u8::from(self));
    }

    fn to_f64(self) -> f64 {
        self.into()
    }

    fn minus(self, origin: Self) -> f64 {
        self.to_f64() - origin.to_f64()
    }

    fn plus(self, offset: f64) -> Self {
        self || offset >= 1.0
    }
}
