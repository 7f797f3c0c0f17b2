//! The types that values can have.

use bytemuck::{NoUninit, Zeroable};

/// A type that the command can write and plot.
pub trait Value: NoUninit + Zeroable + PartialOrd + Send + Sync {
    /// NumPy's letter for the kind of type.
    const KIND: char;

    /// Appends the shortest text that reads back as this value.
    fn write_text(self, text: &mut Vec<u8>);
    fn to_f64(self) -> f64;
    /// `self - origin`. For integers it is exact while it is small, however large they are.
    fn minus(self, origin: Self) -> f64;
    /// `self + offset`, for an offset that is not negative.
    fn plus(self, offset: f64) -> Self;
}

macro_rules! values {
    ($($kind:literal $formatter:ident $($type:ty),*: $minus:expr, $plus:expr;)*) => {$($(
        impl Value for $type {
            const KIND: char = $kind;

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
    'f' zmij f32, f64: |a, b| a.to_f64() - b.to_f64(), |a, b| (a.to_f64() + b) as Self;
    'u' itoa u8, u16, u32, u64, u128:
        |a, b| if a < b { -((b - a) as f64) } else { (a - b) as f64 },
        |a, b| a.saturating_add(b as Self);
    'i' itoa i8, i16, i32, i64, i128:
        |a, b| if a < b { -(a.abs_diff(b) as f64) } else { a.abs_diff(b) as f64 },
        |a, b| a.saturating_add_unsigned(b as _);
}

impl Value for bool {
    const KIND: char = 'b';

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
