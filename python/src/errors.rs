//! Python's exceptions.

use lanerand::Error;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(lanerand._errors, RangeError);
import_exception!(lanerand._errors, SizeError);

#[cold]
pub fn value_error(error: Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

#[cold]
pub fn type_error(name: &str, rule: &str, value: &Bound<PyAny>) -> PyErr {
    PyTypeError::new_err(format!("{name} must be {rule}, but is {value:?}"))
}

#[cold]
pub fn too_large(shape: &[usize]) -> PyErr {
    SizeError::new_err(format!("size {} does not fit in memory", tuple(shape)))
}

/// A shape as Python writes it.
pub fn tuple(shape: &[usize]) -> String {
    let lengths: Vec<_> = shape.iter().map(usize::to_string).collect();
    format!("({}{})", lengths.join(", "), if shape.len() == 1 { "," } else { "" })
}
