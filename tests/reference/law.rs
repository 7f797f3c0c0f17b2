//! A description of a distribution: its name, the type of its values, and its arguments.

use super::stream::Stream;

#[derive(Clone, Debug, PartialEq)]
pub enum Arg {
    Float(f64),
    /// Sign-extended, if the law's type is signed.
    Int(u128),
    List(Vec<f64>),
}

impl Arg {
    pub fn float(&self) -> f64 {
        let Self::Float(number) = self else { panic!("{self:?} is no float") };
        *number
    }

    pub fn int(&self) -> u128 {
        if let Self::Int(number) = self { *number } else { self.float() as i128 as u128 }
    }

    pub fn list(&self) -> &[f64] {
        let Self::List(list) = self else { panic!("{self:?} is no list") };
        list
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Law {
    pub name: &'static str,
    /// Such as "f32".
    pub value_type: &'static str,
    pub args: Vec<Arg>,
}

impl Law {
    /// The size of a value.
    pub fn bytes(&self) -> usize {
        self.value_type[1..].parse().map_or(1, |bits: usize| bits / 8)
    }

    pub fn is_float(&self) -> bool {
        self.value_type.starts_with('f')
    }

    pub fn is_signed(&self) -> bool {
        self.value_type.starts_with('i')
    }

    /// The value that has these bits.
    pub fn number(&self, bits: u128) -> f64 {
        let spare = 128 - 8 * self.bytes();
        match self.value_type {
            "f32" => f32::from_bits(bits as u32).into(),
            "f64" => f64::from_bits(bits as u64),
            _ if self.is_signed() => ((bits << spare) as i128 >> spare) as f64,
            _ => bits as f64,
        }
    }
}

/// The bits of the value at an address, given whether it is the second of a pair.
type Value<'a> = dyn Fn(&mut Stream, u128, bool) -> u128 + 'a;

/// How a law reads the stream, and what it makes of it.
pub struct Recipe<'a> {
    /// The size of a word.
    pub word: u128,
    /// The words for each value.
    pub words: u128,
    /// The kind of pair, or 0.
    pub pair: u8,
    pub value: Box<Value<'a>>,
}
