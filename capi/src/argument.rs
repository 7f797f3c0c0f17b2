//! Names, types and arguments as C gives them, and as the catalogue takes them.

use crate::pointer::input;
use crate::status::{Failure, LANERAND_BAD_ARGUMENT, Result, ensure};
use lanerand::catalogue::{self, Entry, Kind, Value, ValueType};
use std::ffi::{c_int, c_void};

/// What is given for a parameter: a number, a number for each value, a list or a matrix.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Argument {
    /// The type of the elements, such as LANERAND_F64. A single number is converted to the
    /// parameter's type.
    pub value_type: c_int,
    /// The first of them.
    pub values: *const c_void,
    /// How many there are.
    pub len: usize,
}

macro_rules! types {
    ($($code:ident $variant:ident $($type:ident)?,)*) => {
        use crate::generated::{$($code),*};

        #[inline]
        pub(crate) fn value_type(code: c_int) -> Result<ValueType> {
            match code {
                $($code => Ok(ValueType::$variant),)*
                _ => Err(Failure::new(LANERAND_BAD_ARGUMENT, format_args!("{code} is no value type"))),
            }
        }

        #[inline]
        pub(crate) fn code(value_type: ValueType) -> c_int {
            match value_type {
                $(ValueType::$variant => $code,)*
            }
        }

        impl Argument {
            /// One element gives a number, unless the parameter `is_list`.
            #[inline]
            pub(crate) unsafe fn read<'a>(self, name: &str, is_list: bool) -> Result<catalogue::Argument<'a>> {
                match value_type(self.value_type)? {
                    $($(ValueType::$variant => Ok(match input::<$type>(name, self.values.cast(), self.len)? {
                        &[number] if !is_list => number.into(),
                        values => values.into(),
                    }),)?)*
                    _ => Err(Failure::new(LANERAND_BAD_ARGUMENT, format_args!("{name} must be a number"))),
                }
            }
        }
    };
}

types! {
    LANERAND_F32 F32 f32, LANERAND_F64 F64 f64,
    LANERAND_U8 U8 u8, LANERAND_U16 U16 u16, LANERAND_U32 U32 u32, LANERAND_U64 U64 u64, LANERAND_U128 U128 u128,
    LANERAND_I8 I8 i8, LANERAND_I16 I16 i16, LANERAND_I32 I32 i32, LANERAND_I64 I64 i64, LANERAND_I128 I128 i128,
    LANERAND_BOOL Bool,
}

#[inline]
pub(crate) fn array<T: Value>(values: *const T, len: usize) -> Argument {
    Argument { value_type: code(T::TYPE), values: values.cast(), len }
}

#[inline]
pub(crate) fn is_list(kind: Kind) -> bool {
    matches!(kind, Kind::List | Kind::Matrix)
}

#[inline]
pub(crate) fn entry(name: &str) -> Result<&'static Entry> {
    // `find` allows for other spellings, which takes longer than a short fill.
    let exact = catalogue::entries().find(|entry| entry.name == name);
    Ok(exact.map_or_else(|| catalogue::find(name), Ok)?)
}

/// The most parameters that a distribution may have.
pub(crate) const MOST: usize = 6;

/// A distribution, a type and arguments.
pub(crate) struct Request<'a> {
    pub entry: &'static Entry,
    pub value_type: ValueType,
    room: [catalogue::Argument<'a>; MOST],
    len: usize,
}

impl<'a> Request<'a> {
    #[inline]
    pub unsafe fn new(entry: &'static Entry, of: c_int, given: &[Argument]) -> Result<Self> {
        let (len, most) = (given.len(), entry.parameters.len());
        ensure!(len <= most, "{} takes at most {most} arguments, but has {len}", entry.name);
        let mut room = [catalogue::Argument::Float(0.0); MOST];
        for ((place, argument), parameter) in
            room[..len].iter_mut().zip(given).zip(entry.parameters)
        {
            *place = argument.read(parameter.name, is_list(parameter.kind))?;
        }
        Ok(Self { entry, value_type: value_type(of)?, room, len })
    }

    #[inline]
    pub fn arguments(&self) -> &[catalogue::Argument<'a>] {
        &self.room[..self.len]
    }

    #[inline]
    pub fn arguments_mut(&mut self) -> &mut [catalogue::Argument<'a>] {
        &mut self.room[..self.len]
    }

    /// Whether a parameter has a number for each value.
    #[inline]
    pub fn varies(&self) -> bool {
        self.arguments().iter().zip(self.entry.parameters).any(|(argument, parameter)| {
            matches!(argument, catalogue::Argument::Slice(_)) && !is_list(parameter.kind)
        })
    }

    #[inline]
    pub fn sampler(&self) -> Result<catalogue::AnySampler<'a>> {
        Ok(self.entry.sampler(self.value_type, self.arguments())?)
    }
}
