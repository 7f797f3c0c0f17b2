//! What a sampling method returns.

use crate::call::Call;
use crate::dtype::{is_float, typed};
use crate::errors::value_error;
use crate::fill::Fill;
use crate::law::Law;
use crate::shape::{self, Shape, new_array};
use crate::shared::Shared;
use crate::target::Target;
use lanerand::catalogue::{AnySampler, SliceMut, ValueType};
use numpy::npyffi::PY_ARRAY_API;
use numpy::{PyArrayDescr, PyArrayDescrMethods, PyUntypedArray};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyTuple};
use std::mem::MaybeUninit;

/// One value, a new array, or `out` once it is filled. If this fails, nothing has changed.
#[inline]
pub fn sample<'py>(
    shared: &Shared,
    law: &Law,
    parameters: &Bound<'py, PyTuple>,
    size: Option<&Bound<'py, PyAny>>,
    asked: Option<&Bound<'py, PyAny>>,
    out: Option<&Bound<'py, PyUntypedArray>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, (shown, dtype)) = (parameters.py(), law.dtypes.choose(asked, out)?);
    let draw = |sampler: &AnySampler| draw(shared, sampler, law, *shown, dtype.bind(py), asked);
    let filled = |first: &AnySampler, shape: &[usize]| {
        let array = new_array(shape, dtype.bind(py))?;
        Fill { first, varying: None, target: &Target::of(&array) }.all(py, shared)?;
        Ok(array.into_any())
    };
    if out.is_none() {
        if let Some(sampler) = &law.quick_sampler(parameters, *shown) {
            let Some(size) = size else { return draw(sampler) };
            return filled(sampler, &shape::of_size(size)?);
        }
        if let Some(sampler) = &law.quick_rows(parameters, *shown, &mut Vec::new()) {
            let mut shape = size.map_or(Ok(Shape::new()), shape::of_size)?;
            shape.extend(sampler.row_len());
            return filled(sampler, &shape);
        }
    }
    let call = Call::new(law, parameters, asked, out)?;
    let shape = call.shape(size, out)?;
    if shape.is_empty() && size.is_none() && out.is_none() {
        return call.job(&[]).with_sampler(py, 1, draw);
    }
    let array = out.map_or_else(|| new_array(&shape, dtype.bind(py)), |out| Ok(out.clone()))?;
    call.fill(shared, &array, out.is_none())?;
    Ok(array.into_any())
}

/// One value. Counts and floats are Python's own numbers, but other integers only on request.
#[inline]
fn draw<'py>(
    shared: &Shared,
    sampler: &AnySampler,
    law: &Law,
    shown: ValueType,
    dtype: &Bound<'py, PyArrayDescr>,
    asked: Option<&Bound<PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, mut value) = (dtype.py(), [0_u64]);
    // SAFETY: these are bytes of `value`, to which the library writes only values.
    let bytes: &mut [MaybeUninit<u8>] =
        unsafe { std::slice::from_raw_parts_mut(value.as_mut_ptr().cast(), shown.size().min(8)) };
    let out = SliceMut::from_uninit(sampler.value_type(), bytes).map_err(value_error)?;
    sampler.fill(&mut shared.lock(py), out).map_err(value_error)?;
    let asked_for = |class: fn(Python) -> Bound<_>| asked.is_some_and(|asked| asked.is(class(py)));
    if shown == ValueType::Bool && asked_for(|py| py.get_type::<PyBool>()) {
        (value != [0]).into_bound_py_any(py)
    } else if is_float(shown)
        || shown == ValueType::I64 && !law.has_bounds()
        || asked_for(|py| py.get_type::<PyInt>())
    {
        typed!(shown, T => bytemuck::cast_slice::<_, T>(&value)[0].into_bound_py_any(py))
    } else {
        // SAFETY: `value` starts with a value of the dtype. The call copies it, and returns a new
        // object, or null and an exception.
        unsafe {
            let (data, base) = (value.as_mut_ptr().cast(), std::ptr::null_mut());
            let scalar = PY_ARRAY_API.PyArray_Scalar(py, data, dtype.as_dtype_ptr(), base);
            Bound::from_owned_ptr_or_err(py, scalar)
        }
    }
}
