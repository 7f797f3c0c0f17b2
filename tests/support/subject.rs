//! The library's side of a [`Law`], through the catalogue.

use crate::reference::{Arg, Law};
use bytemuck::{CheckedBitPattern, NoUninit};
use lanerand::catalogue::{self, AnySampler, Argument, Value, ValueType};
use lanerand::{Engine, Error};

/// How to get values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    Fill,
    ParFill,
    /// One at a time, which the catalogue does by `draw`.
    Draw,
}

pub struct Subject<'a>(AnySampler<'a>);

/// Evaluates `$body` with `$t` as the type that `$value_type` names.
#[macro_export]
macro_rules! typed {
    ($value_type:expr, $t:ident, $body:expr) => {
        typed!(@ $value_type, $t, $body, F32 f32, F64 f64, Bool bool, U8 u8, U16 u16, U32 u32,
            U64 u64, U128 u128, I8 i8, I16 i16, I32 i32, I64 i64, I128 i128)
    };
    (@ $value_type:expr, $t:ident, $body:expr, $($variant:ident $type:ty),*) => {
        match $value_type {
            $(ValueType::$variant => {
                type $t = $type;
                $body
            })*
        }
    };
}

impl Subject<'_> {
    /// The number of values in a row, or 1 if there are no rows.
    pub fn row_len(&self) -> usize {
        self.0.row_len().unwrap_or(1)
    }

    /// The bits of `len` values, or rows. Their buffer starts `offset` values into its allocation.
    pub fn values(&self, rng: &mut Engine, call: Call, len: usize, offset: usize) -> Vec<u128> {
        typed!(
            self.0.value_type(),
            T,
            in_buffer::<T>(len * self.row_len(), offset, |out| match call {
                Call::Fill => self.0.fill(rng, out).unwrap(),
                Call::ParFill => self.0.par_fill(rng, out).unwrap(),
                Call::Draw =>
                    out.chunks_mut(self.row_len()).for_each(|one| self.0.fill(rng, one).unwrap()),
            })
        )
    }

    pub fn try_skip(&self, rng: &mut Engine, count: u128) -> Result<(), Error> {
        self.0.try_skip(rng, count)
    }
}

/// Fills part of a poisoned buffer, and checks that the rest is untouched.
fn in_buffer<T: NoUninit + CheckedBitPattern>(
    len: usize,
    offset: usize,
    fill: impl FnOnce(&mut [T]),
) -> Vec<u128> {
    let bits = |value: &T| {
        let mut bytes = [0; 16];
        bytes[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(value));
        u128::from_le_bytes(bytes)
    };
    let poison: T = bytemuck::checked::pod_read_unaligned(&[1; 16][..size_of::<T>()]);
    let mut buffer = vec![poison; offset + len + 70];
    fill(&mut buffer[offset..][..len]);
    let values = buffer.drain(offset..offset + len).map(|value| bits(&value)).collect();
    assert!(buffer.iter().all(|value| bits(value) == bits(&poison)), "written out of bounds");
    values
}

fn argument<'a>(law: &Law, arg: &'a Arg) -> Argument<'a> {
    match *arg {
        Arg::Float(number) => number.into(),
        Arg::Int(number) if law.is_signed() => (number as i128).into(),
        Arg::Int(number) => number.into(),
        Arg::List(ref list) => list[..].into(),
    }
}

fn build<'a>(law: &Law, arguments: &[Argument<'a>]) -> Result<Subject<'a>, Error> {
    catalogue::find(law.name)?.sampler(law.value_type.parse()?, arguments).map(Subject)
}

pub fn subject(law: &Law) -> Result<Subject<'_>, Error> {
    build(law, &law.args.iter().map(|arg| argument(law, arg)).collect::<Vec<_>>())
}

/// A parameter's element for each law, in its own type.
trait Column {
    fn argument(&self) -> Argument<'_>;
}

impl<T: Value> Column for Vec<T> {
    fn argument(&self) -> Argument<'_> {
        self[..].into()
    }
}

fn column(laws: &[Law], index: usize, element: ValueType) -> Box<dyn Column> {
    let bits = |law: &Law| match element {
        ValueType::F32 => (law.args[index].float() as f32).to_bits().into(),
        ValueType::F64 => law.args[index].float().to_bits().into(),
        _ => law.args[index].int(),
    };
    typed!(element, T, {
        let read = |bits: u128| {
            bytemuck::checked::pod_read_unaligned(&bits.to_le_bytes()[..size_of::<T>()])
        };
        Box::new(laws.iter().map(bits).map(read).collect::<Vec<T>>())
    })
}

/// The values of valid laws of one name and type, from one fill with parameters for each value.
///
/// The laws repeat after eight at most. A parameter that they share is given as a number, unless
/// `all_slices`. Laws that take lists or have rows give `None`.
pub fn each(laws: &[Law], rng: &mut Engine, call: Call, all_slices: bool) -> Option<Vec<u128>> {
    let first =
        laws.first().filter(|law| !law.args.iter().any(|arg| matches!(arg, Arg::List(_))))?;
    let (entry, value_type) =
        (catalogue::find(first.name).unwrap(), first.value_type.parse().unwrap());
    if entry.has_rows {
        return None;
    }
    let column = |(index, parameter): (usize, &catalogue::Parameter)| {
        // By their text, so that 0 is not -0.
        let differs =
            |law: &Law| format!("{:?}", law.args[index]) != format!("{:?}", first.args[index]);
        (all_slices || laws.iter().take(8).any(differs))
            .then(|| column(laws, index, parameter.kind.element_type(value_type)))
    };
    let columns: Vec<_> = entry.parameters.iter().enumerate().map(column).collect();
    let arguments = columns.iter().zip(&first.args).map(|(column, arg)| match column {
        Some(column) => column.argument(),
        None => argument(first, arg),
    });
    Some(build(first, &arguments.collect::<Vec<_>>()).unwrap().values(rng, call, laws.len(), 1))
}
