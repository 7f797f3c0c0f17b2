//! `Moments` in serde's formats, exactly.

use super::Moments;
use alloc::string::String;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Moments")]
struct Stored {
    count: u64,
    origin: Exact,
    offset: Exact,
    squares: Exact,
}

impl Serialize for Moments {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [origin, offset, squares] = [self.origin, self.offset, self.squares].map(Exact);
        Stored { count: self.count, origin, offset, squares }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Moments {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { count, origin, offset, squares } = Stored::deserialize(deserializer)?;
        let moments = Self { count, origin: origin.0, offset: offset.0, squares: squares.0 };
        // Beside a finite mean, squares that are not a number stand for an overflow.
        let mean = moments.mean();
        Ok(if mean.is_finite() && moments.has_overflowed() {
            moments.mended(mean)
        } else {
            moments
        })
    }
}

/// A float in binary formats, and a string of its shortest digits in text.
struct Exact(f64);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => serializer.collect_str(&format_args!("{:?}", self.0)),
            false => serializer.serialize_f64(self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Exact {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        /// Release 0.1.0 wrote numbers, which JSON turns into null if they are not finite.
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a float, or a string that holds one")]
        enum Text {
            Digits(String),
            Number(Option<f64>),
        }
        if !deserializer.is_human_readable() {
            return f64::deserialize(deserializer).map(Self);
        }
        match Text::deserialize(deserializer)? {
            Text::Digits(digits) => digits.parse().map(Self).map_err(de::Error::custom),
            Text::Number(number) => Ok(Self(number.unwrap_or(f64::NAN))),
        }
    }
}
