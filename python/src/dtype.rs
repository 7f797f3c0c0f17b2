//! NumPy's dtypes, and the library's types of value.

use crate::errors::type_error;
use crate::strided::{is_writeable, may_overlap_itself};
use lanerand::catalogue::ValueType;
use numpy::{PyArrayDescr, PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

/// Evaluates `$body` with `$t` as the Rust type that holds a [`ValueType`].
macro_rules! typed {
    ($value_type:expr, $t:ident => $body:expr) => {
        $crate::dtype::typed!($value_type, $t => $body; F64 f64, F32 f32, I64 i64, U64 u64,
            I32 i32, U32 u32, I16 i16, U16 u16, I8 i8, U8 u8, Bool u8)
    };
    ($value_type:expr, $t:ident => $body:expr; $($variant:ident $type:ty),*) => {
        match $value_type {
            $(ValueType::$variant => {
                type $t = $type;
                $body
            })*
            _ => unreachable!("NumPy has no wider type"),
        }
    };
}
pub(crate) use typed;

/// The type of a dtype that is a number in the machine's byte order.
#[inline]
pub fn value_type(dtype: &Bound<PyArrayDescr>) -> Option<ValueType> {
    let found = match (dtype.kind(), dtype.itemsize()) {
        (b'f', 8) => ValueType::F64,
        (b'f', 4) => ValueType::F32,
        (b'i', 8) => ValueType::I64,
        (b'u', 8) => ValueType::U64,
        (b'i', 4) => ValueType::I32,
        (b'u', 4) => ValueType::U32,
        (b'i', 2) => ValueType::I16,
        (b'u', 2) => ValueType::U16,
        (b'i', 1) => ValueType::I8,
        (b'u', 1) => ValueType::U8,
        (b'b', 1) => ValueType::Bool,
        _ => return None,
    };
    (dtype.is_native_byteorder() != Some(false)).then_some(found)
}

#[inline]
pub fn is_float(value_type: ValueType) -> bool {
    matches!(value_type, ValueType::F32 | ValueType::F64)
}

/// The least and the most that an integer type holds.
#[inline]
pub fn limits(value_type: ValueType) -> (i128, i128) {
    match value_type {
        ValueType::Bool => (0, 1),
        _ => typed!(value_type, T => (T::MIN as i128, T::MAX as i128)),
    }
}

/// The dtypes that a method can give, with the default first.
pub struct Dtypes(Vec<(ValueType, Py<PyArrayDescr>)>);

impl Dtypes {
    /// Leaves out the types that NumPy lacks.
    pub fn new(py: Python, types: &[ValueType]) -> PyResult<Self> {
        let dtypes = types.iter().filter(|known| known.size() <= 8).map(|&known| {
            let code = format!("{}{}", &known.name()[..1], known.size());
            Ok((known, PyArrayDescr::new(py, code)?.unbind()))
        });
        dtypes.collect::<PyResult<_>>().map(Self)
    }

    /// The dtype that was asked for, or that of `out`, or the default.
    #[inline]
    pub fn choose(
        &self,
        dtype: Option<&Bound<PyAny>>,
        out: Option<&Bound<PyUntypedArray>>,
    ) -> PyResult<&(ValueType, Py<PyArrayDescr>)> {
        let (what, asked) = match (dtype, out) {
            (None, None) => return Ok(&self.0[0]),
            (None, Some(out)) => ("the dtype of out", out.dtype()),
            (Some(dtype), _) => {
                let asked = PyArrayDescr::new(dtype.py(), dtype);
                ("dtype", asked.map_err(|_| type_error("dtype", "a NumPy dtype", dtype))?)
            }
        };
        let wanted = value_type(&asked);
        let Some(found) = self.0.iter().find(|(known, _)| Some(*known) == wanted) else {
            let names: Vec<_> = self.0.iter().map(|(_, known)| known.to_string()).collect();
            let names = names.join(" or ");
            return Err(PyTypeError::new_err(format!("{what} must be {names}, but is {asked}")));
        };
        match out.map(|out| out.dtype()) {
            Some(has) if value_type(&has) != wanted => {
                Err(PyTypeError::new_err(format!("out must have dtype {asked}, but has {has}")))
            }
            _ => Ok(found),
        }
    }
}

/// An `out` argument as an array that may be written.
#[inline]
pub fn writeable<'a, 'py>(out: &'a Bound<'py, PyAny>) -> PyResult<&'a Bound<'py, PyUntypedArray>> {
    let Ok(array) = out.cast() else {
        let name = out.get_type().name()?;
        return Err(PyTypeError::new_err(format!("out must be a NumPy array, not {name}")));
    };
    if !is_writeable(array) {
        return Err(PyValueError::new_err("out must be writeable, but is read-only"));
    }
    if may_overlap_itself(array) {
        return Err(PyValueError::new_err("out must not overlap itself"));
    }
    Ok(array)
}
