//! A parameter as the caller gave it: a number or an array.
//!
//! Another thread may write an array at any time. So each element is read once, into memory of our
//! own, and only that copy is checked and used.

use crate::dtype::value_type;
use crate::errors::type_error;
use crate::number::{Number, Parameter, Rule};
use crate::shape::Shape;
use crate::strided::{Axis, Strided, axes_of, extent, start_of};
use lanerand::catalogue::ValueType;
use numpy::npyffi::{self, NPY_ARRAY_ALIGNED, NpyTypes, PY_ARRAY_API};
use numpy::{PyArray1, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyList};
use pyo3::{IntoPyObjectExt, intern};
use smallvec::SmallVec;
use std::ops::Range;
use std::ptr::null_mut;

pub enum Given<'py> {
    Scalar(Number),
    /// Aligned, of at least one dimension, and of a type that [`Source`] reads.
    Array(Bound<'py, PyUntypedArray>, Element),
    /// Python's objects, in C order.
    Numbers(Vec<Number>, Shape),
}

#[derive(Clone, Copy)]
pub enum Element {
    F64,
    F32,
    I64,
    U64,
    Number,
}

/// Like `numpy.asarray`, for real numbers or objects. The result is aligned.
#[pyfunction]
pub fn numbers<'py>(name: &str, value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    let py = value.py();
    if let Some(floats) = floats_of_list(value) {
        return Ok(PyArray1::from_slice(py, &floats).as_untyped().clone());
    }
    let flags = NPY_ARRAY_ALIGNED | npyffi::NPY_ARRAY_ENSUREARRAY;
    // SAFETY: the call borrows `value`, and returns a new array, or null and an exception.
    let array: PyResult<Bound<PyUntypedArray>> = unsafe {
        let array =
            PY_ARRAY_API.PyArray_FromAny(py, value.as_ptr(), null_mut(), 0, 0, flags, null_mut());
        Bound::from_owned_ptr_or_err(py, array).map(|array| array.cast_into_unchecked())
    };
    match array {
        Ok(array) if b"biufO".contains(&array.dtype().kind()) => Ok(array),
        Ok(_) => Err(type_error(name, "a real number or an array of them", value)),
        Err(error) if error.is_instance_of::<PyValueError>(py) => {
            Err(PyValueError::new_err(format!("{name} is no array: {}", error.value(py))))
        }
        Err(error) if error.is_instance_of::<PyTypeError>(py) => {
            Err(PyTypeError::new_err(format!("{name} is no array: {}", error.value(py))))
        }
        Err(error) => Err(error),
    }
}

/// The items of a list that holds only floats. NumPy takes far longer to find that out.
fn floats_of_list(value: &Bound<PyAny>) -> Option<Vec<f64>> {
    let items = value.cast_exact::<PyList>().ok()?.to_tuple();
    let class = items.get_borrowed_item(0).ok()?.cast::<PyFloat>().ok()?.get_type_ptr();
    let mut floats = Vec::with_capacity(items.len());
    for item in items.iter_borrowed() {
        // SAFETY: the item has the class of a float.
        let float =
            (item.get_type_ptr() == class).then(|| unsafe { item.cast_unchecked::<PyFloat>() });
        floats.push(float?.value());
    }
    Some(floats)
}

/// A copy of a list or a plain array of floats, unless it has more than `most`.
#[inline]
pub fn short_list(value: &Bound<PyAny>, most: usize) -> Option<Vec<f64>> {
    let Ok(array) = value.cast_exact::<PyUntypedArray>() else {
        return value
            .cast_exact::<PyList>()
            .ok()
            .filter(|list| list.len() <= most)
            .and_then(|_| floats_of_list(value));
    };
    let &[len] = array.shape() else { return None };
    if len > most || !array.is_aligned() || value_type(&array.dtype()) != Some(ValueType::F64) {
        return None;
    }
    let (source, mut floats) = (Source::Array(Strided::of(array), Element::F64), vec![0.0; len]);
    source.read(0, &Rule::for_floats(""), &mut floats).ok().map(|()| floats)
}

fn is_numpy_scalar(value: &Bound<PyAny>, kind: NpyTypes) -> bool {
    // SAFETY: both pointers are to live objects, and the second is to a type.
    unsafe {
        pyo3::ffi::PyObject_TypeCheck(value.as_ptr(), npyffi::get_type_object(value.py(), kind))
            != 0
    }
}

fn is_array_of_one_number(value: &Bound<PyAny>) -> bool {
    let array = value.cast_exact::<PyUntypedArray>();
    array.is_ok_and(|array| array.ndim() == 0 && value_type(&array.dtype()).is_some())
}

/// Python's or NumPy's scalar as a number. With `whole`, no digit is lost on the way.
#[inline(always)]
pub fn scalar(name: &str, value: &Bound<PyAny>, whole: bool) -> Option<PyResult<Number>> {
    match Number::plain(value) {
        Some(Number::Real(_)) if whole => Some(Number::whole(name, value)),
        Some(number) => Some(Ok(number)),
        None => (is_numpy_scalar(value, NpyTypes::PyIntegerArrType_Type)
            || is_numpy_scalar(value, NpyTypes::PyFloatingArrType_Type)
            || is_array_of_one_number(value))
        .then(|| if whole { Number::whole(name, value) } else { Number::real(name, value) }),
    }
}

impl<'py> Given<'py> {
    /// With `whole`, no digit is lost on the way.
    pub fn new(name: &str, value: &Bound<'py, PyAny>, whole: bool) -> PyResult<Self> {
        if let Some(number) = scalar(name, value, whole) {
            return number.map(Self::Scalar);
        }
        let py = value.py();
        let number = |value: &Bound<PyAny>| match whole {
            true => Number::whole(name, value),
            false => Number::real(name, value),
        };
        let mut array = numbers(name, value)?;
        if array.ndim() == 0 {
            return number(&array.get_item(())?).map(Self::Scalar);
        }
        let cast = |array: &Bound<'py, PyUntypedArray>, code, element| {
            Ok(Self::Array(
                array.call_method1(intern!(py, "astype"), (code,))?.cast_into()?,
                element,
            ))
        };
        let dtype = array.dtype();
        match (dtype.kind(), value_type(&dtype)) {
            // NumPy makes floats of a list whose integers fit no one type.
            (b'f', _) if whole && !value.hasattr(intern!(py, "__array__"))? => {
                array = py.import("numpy")?.call_method1("array", (value, "O"))?.cast_into()?;
            }
            (_, Some(ValueType::F64)) => return Ok(Self::Array(array, Element::F64)),
            (_, Some(ValueType::F32)) => return Ok(Self::Array(array, Element::F32)),
            (_, Some(ValueType::I64)) => return Ok(Self::Array(array, Element::I64)),
            (_, Some(ValueType::U64)) => return Ok(Self::Array(array, Element::U64)),
            (b'b' | b'i', _) => return cast(&array, "i8", Element::I64),
            (b'u', _) => return cast(&array, "u8", Element::U64),
            (b'f', _) if !whole || dtype.itemsize() <= 8 => {
                return cast(&array, "f8", Element::F64);
            }
            _ => {}
        }
        let items = array.getattr("flat")?.try_iter()?.map(|item| match item? {
            // The rule for the parameter says what is wrong with a fraction, and where it is.
            item if item.is_instance_of::<PyFloat>() => Number::real(name, &item),
            item => number(&item),
        });
        Ok(Self::Numbers(items.collect::<PyResult<_>>()?, array.shape().into()))
    }

    #[inline]
    pub fn shape(&self) -> &[usize] {
        match self {
            Self::Scalar(_) => &[],
            Self::Array(array, _) => array.shape(),
            Self::Numbers(_, shape) => shape,
        }
    }

    /// A copy, as a number or an array.
    pub fn snapshot(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let object = |number: &Number| match *number {
            Number::Whole(whole) => whole.into_bound_py_any(py),
            Number::Real(real) => real.into_bound_py_any(py),
        };
        match self {
            Self::Scalar(number) => object(number),
            Self::Array(array, _) => array.call_method0("copy"),
            Self::Numbers(numbers, shape) => {
                let objects = numbers.iter().map(object).collect::<PyResult<Vec<_>>>()?;
                let array = py.import("numpy")?.call_method1("array", (objects, "O"))?;
                array.call_method1("reshape", (&shape[..],))
            }
        }
    }

    /// Takes a copy if writing `out` might change an element before it is read.
    pub fn keep_apart(&mut self, out: &Bound<PyUntypedArray>) -> PyResult<()> {
        if let Self::Array(array, _) = self {
            let (own, other) = (extent(array), extent(out));
            let in_step =
                own == other && array.shape() == out.shape() && array.strides() == out.strides();
            if own.start < other.end && other.start < own.end && !in_step {
                *array = array.call_method0("copy")?.cast_into()?;
            }
        }
        Ok(())
    }

    /// The elements, broadcast to `shape`.
    #[inline]
    pub fn source(&self, shape: &[usize]) -> Source<'_> {
        match self {
            Self::Scalar(number) => Source::Scalar(*number),
            Self::Array(array, element) => {
                let axes: SmallVec<[Axis; 4]> = axes_of(array).collect();
                Source::Array(Strided::broadcast(start_of(array), &axes, shape), *element)
            }
            Self::Numbers(numbers, own) => {
                let stride = |at| own[at + 1..].iter().product::<usize>() * size_of::<Number>();
                let axis = |(at, &len)| Axis { len, stride: stride(at) as isize };
                let axes: Vec<_> = own.iter().enumerate().map(axis).collect();
                let start = numbers.as_ptr().cast_mut().cast();
                Source::Array(Strided::broadcast(start, &axes, shape), Element::Number)
            }
        }
    }
}

/// A parameter for each value, which can be read without the interpreter.
pub enum Source<'a> {
    Scalar(Number),
    Array(Strided<'a>, Element),
}

impl Source<'_> {
    /// Converts the elements from `first` on.
    #[inline]
    pub fn read<T: Parameter>(&self, first: usize, rule: &Rule, out: &mut [T]) -> PyResult<()> {
        let (items, element) = match self {
            Self::Array(items, element) => (items, element),
            Self::Scalar(number) => {
                out.fill(T::convert(*number, rule).ok_or_else(|| rule.error::<T>(None, *number))?);
                return Ok(());
            }
        };
        let range = first..first + out.len();
        if let (Element::F64, true) = (element, T::IS_F64 && items.is_contiguous(8)) {
            assert!(range.end <= items.len());
            let from = items.start.cast::<T>().wrapping_add(first);
            // SAFETY: these are aligned elements of the array, and `out` is memory of our own.
            unsafe { from.copy_to_nonoverlapping(out.as_mut_ptr(), out.len()) };
            return Ok(());
        }
        // SAFETY: `Given` made the view, of aligned elements of this type.
        let refused = unsafe {
            match element {
                Element::F64 => gather(items, range, rule, out, Number::Real),
                Element::F32 => gather(items, range, rule, out, |x: f32| Number::Real(x.into())),
                Element::I64 => gather(items, range, rule, out, |x: i64| Number::Whole(x.into())),
                Element::U64 => gather(items, range, rule, out, |x: u64| Number::Whole(x.into())),
                Element::Number => gather(items, range, rule, out, |number: Number| number),
            }
        };
        refused.map_or(Ok(()), |(at, number)| Err(rule.error::<T>(Some(first + at), number)))
    }
}

/// Returns the first element that does not convert, if any, and its place.
///
/// # Safety
///
/// The items must be aligned values of type `S`.
#[inline(never)]
unsafe fn gather<S: Copy, T: Parameter>(
    items: &Strided,
    range: Range<usize>,
    rule: &Rule,
    out: &mut [T],
    number: impl Fn(S) -> Number,
) -> Option<(usize, Number)> {
    let (mut refused, rule) = (None, *rule);
    items.for_each_run(range, |places, mut item, stride| {
        let first = places.start;
        for (at, out) in out[places].iter_mut().enumerate() {
            // SAFETY: the caller's promise. The read is volatile, so it is made only once.
            let number = number(unsafe { item.cast::<S>().read_volatile() });
            match T::convert(number, &rule) {
                Some(value) => *out = value,
                None => return refused = refused.or(Some((first + at, number))),
            }
            item = item.wrapping_offset(stride);
        }
    });
    refused
}
