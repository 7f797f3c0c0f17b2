//! Sizes, broadcasting, and new arrays.

use crate::dtype::writeable;
use crate::errors::{too_large, tuple};
use crate::number::Number;
use numpy::npyffi::{self, NpyTypes, PY_ARRAY_API};
use numpy::{PyArrayDescr, PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};
use smallvec::SmallVec;
use std::ptr::null_mut;

pub type Shape = SmallVec<[usize; 4]>;

/// A length of an axis, for an argument of this name.
#[inline]
pub fn length(name: &str, value: &Bound<PyAny>) -> PyResult<usize> {
    match Number::whole(name, value)? {
        number if number.to_f64() < 0.0 => {
            Err(PyValueError::new_err(format!("{name} must be at least 0, but is {number}")))
        }
        Number::Whole(whole) => Ok(whole.try_into().unwrap_or(usize::MAX)),
        Number::Real(_) => Ok(usize::MAX),
    }
}

/// The shape that a `size` argument asks for.
#[inline]
pub fn of_size(size: &Bound<PyAny>) -> PyResult<Shape> {
    if let Ok(tuple) = size.cast_exact::<PyTuple>() {
        return tuple.iter().map(|size| length("size", &size)).collect();
    }
    if !size.is_exact_instance_of::<PyInt>()
        && size.hasattr(pyo3::intern!(size.py(), "__len__"))?
        && !size.is_instance_of::<PyString>()
        && !size.cast::<PyUntypedArray>().is_ok_and(|array| array.ndim() == 0)
    {
        return size.try_iter()?.map(|size| length("size", &size?)).collect();
    }
    Ok(Shape::from_buf_and_len([length("size", size)?, 0, 0, 0], 1))
}

/// Refuses an `out` of any other shape.
#[inline]
pub fn check_out(out: &Bound<PyUntypedArray>, shape: &[usize]) -> PyResult<()> {
    if out.shape() == shape {
        return Ok(());
    }
    let (shape, has) = (tuple(shape), tuple(out.shape()));
    Err(PyValueError::new_err(format!("out must have shape {shape}, but has {has}")))
}

/// Like [`check_out`], for any argument, which must also be [`writeable`].
#[pyfunction(name = "check_out")]
pub fn check_any_out(out: &Bound<PyAny>, shape: Vec<usize>) -> PyResult<()> {
    check_out(writeable(out)?, &shape)
}

/// Widens `shape` so that `other` broadcasts to it. Returns whether it could.
pub fn widen(shape: &mut Shape, other: &[usize]) -> bool {
    while shape.len() < other.len() {
        shape.insert(0, 1);
    }
    shape.iter_mut().rev().zip(other.iter().rev()).all(|(own, &other)| {
        *own = if *own == 1 { other } else { *own };
        other == 1 || other == *own
    })
}

/// The number of items, if their bytes could have addresses.
#[inline]
pub fn count(shape: &[usize], item_size: usize) -> PyResult<usize> {
    let bytes =
        shape.iter().try_fold(item_size.max(1), |bytes, &len| bytes.checked_mul(len.max(1)));
    match bytes.is_some_and(|bytes| isize::try_from(bytes).is_ok()) {
        true => Ok(shape.iter().product()),
        false => Err(too_large(shape)),
    }
}

/// Like `numpy.empty`.
#[inline]
pub fn new_array<'py>(
    shape: &[usize],
    dtype: &Bound<'py, PyArrayDescr>,
) -> PyResult<Bound<'py, PyUntypedArray>> {
    let py = dtype.py();
    count(shape, dtype.itemsize())?;
    // SAFETY: the lengths fit `npy_intp`, and are only read. The call takes over the reference to
    // the dtype, and returns a new array, or null and an exception.
    unsafe {
        let array = PY_ARRAY_API.PyArray_NewFromDescr(
            py,
            npyffi::get_type_object(py, NpyTypes::PyArray_Type),
            dtype.clone().into_dtype_ptr(),
            shape.len().try_into()?,
            shape.as_ptr().cast_mut().cast(),
            null_mut(),
            null_mut(),
            0,
            null_mut(),
        );
        Ok(Bound::from_owned_ptr_or_err(py, array)?.cast_into_unchecked())
    }
}

/// Like `numpy.empty`, with an error that names `size`.
#[pyfunction]
pub fn empty<'py>(
    size: &Bound<PyAny>,
    dtype: &Bound<'py, PyArrayDescr>,
) -> PyResult<Bound<'py, PyUntypedArray>> {
    new_array(&of_size(size)?, dtype)
}

/// The shape that a `size` argument asks for.
#[pyfunction]
pub fn shape_of<'py>(size: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(size.py(), of_size(size)?)
}
