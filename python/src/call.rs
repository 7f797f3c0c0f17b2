//! One call of a sampling method: NumPy's rules for its arguments and its result.

use crate::dtype::{is_float, typed};
use crate::errors::{tuple, value_error};
use crate::fill::{self, Fill};
use crate::given::Given;
use crate::interrupt::DETACH_FROM;
use crate::job::{Columns, Job};
use crate::law::Law;
use crate::shape::{self, Shape, new_array, widen};
use crate::shared::Shared;
use crate::strided::{Axis, Strided};
use crate::target::Target;
use lanerand::catalogue::{AnySampler, SliceMut, ValueType};
use numpy::npyffi::PY_ARRAY_API;
use numpy::{PyArrayDescr, PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyTuple};
use std::mem::MaybeUninit;

pub struct Call<'a, 'py> {
    law: &'a Law,
    dtype: &'a Bound<'py, PyArrayDescr>,
    shown: ValueType,
    pub given: Vec<Given<'py>>,
}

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
    if out.is_none()
        && let Some(first) = &law.quick_sampler(parameters, *shown)
    {
        let Some(size) = size else { return draw(first) };
        let array = new_array(&shape::of_size(size)?, dtype.bind(py))?;
        Fill { first, varying: None, target: &Target::of(&array) }.all(py, shared)?;
        return Ok(array.into_any());
    }
    let call = Call::new(law, parameters, asked, out)?;
    let shape = call.shape(size, out)?;
    if shape.is_empty() && size.is_none() && out.is_none() {
        return draw(&call.job(&[]).sampler(0..1, &mut Columns::new())?);
    }
    let array = out.map_or_else(|| new_array(&shape, call.dtype), |out| Ok(out.clone()))?;
    call.fill(shared, &array)?;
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
        || shown == ValueType::I64 && law.bounds.is_none()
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

impl<'a, 'py> Call<'a, 'py> {
    pub fn new(
        law: &'a Law,
        parameters: &Bound<'py, PyTuple>,
        dtype: Option<&Bound<'py, PyAny>>,
        out: Option<&Bound<'py, PyUntypedArray>>,
    ) -> PyResult<Self> {
        let (shown, dtype) = law.dtypes.choose(dtype, out)?;
        let mut given = Vec::with_capacity(parameters.len());
        for (at, value) in parameters.iter_borrowed().enumerate() {
            let (taken, rule) = law.rule(at, *shown);
            given.push(Given::new(rule.name, &value, !is_float(taken))?);
            out.map(|out| given[at].keep_apart(out)).transpose()?;
        }
        Ok(Self { law, dtype: dtype.bind(parameters.py()), shown: *shown, given })
    }

    /// The parameters that broadcast, with their names.
    fn broadcasting(&self) -> impl Iterator<Item = (&str, &[usize])> {
        let all = self.given.iter().enumerate().filter(|&(at, _)| !self.law.is_list(at));
        all.map(|(at, given)| (self.law.name(at), given.shape()))
    }

    /// The shape to which the parameters broadcast.
    fn joint_shape(&self) -> PyResult<Shape> {
        let mut shape = Shape::new();
        if self.broadcasting().all(|(_, own)| widen(&mut shape, own)) {
            return Ok(shape);
        }
        let shapes = self.broadcasting().map(|(name, shape)| (name, tuple(shape)));
        let (names, shapes): (Vec<_>, Vec<_>) = shapes.unzip();
        let (names, shapes) = (names.join(" and "), shapes.join(" and "));
        Err(PyValueError::new_err(format!("{names} have shapes {shapes}, which do not broadcast")))
    }

    /// The shape of the values, which must suit the parameters.
    pub fn shape(
        &self,
        size: Option<&Bound<PyAny>>,
        out: Option<&Bound<PyUntypedArray>>,
    ) -> PyResult<Shape> {
        let mut joint = self.joint_shape()?;
        let (what, shape) = match (size, out) {
            (None, None) => return Ok(joint),
            (None, Some(out)) => ("out has shape", out.shape().into()),
            (Some(size), _) => ("size is", shape::of_size(size)?),
        };
        if let Some(out) = out.filter(|out| out.shape() != &shape[..]) {
            let (size, has) = (tuple(&shape), tuple(out.shape()));
            return Err(PyValueError::new_err(format!("size is {size}, but out has shape {has}")));
        }
        if joint.is_empty() || widen(&mut joint, &shape) && joint == shape {
            return Ok(shape);
        }
        let (shape, joint) = (tuple(&shape), tuple(&self.joint_shape()?));
        Err(PyValueError::new_err(format!("{what} {shape}, but the parameters have shape {joint}")))
    }

    /// The work of making values in this shape, to which the parameters broadcast.
    fn job(&self, shape: &[usize]) -> Job<'_> {
        let sources = self.given.iter().enumerate().map(|(at, given)| {
            given.source(if self.law.is_list(at) { given.shape() } else { shape })
        });
        Job::new(self.law, self.shown, sources.collect())
    }

    /// Checks every element of the parameters.
    pub fn check(&self) -> PyResult<()> {
        let shape = self.joint_shape()?;
        fill::check(self.dtype.py(), &self.job(&shape), shape::count(&shape, 1)?)
    }

    fn fill(&self, shared: &Shared, out: &Bound<PyUntypedArray>) -> PyResult<()> {
        let (job, target) = (self.job(out.shape()), &Target::of(out));
        if target.len == 0 {
            // NumPy lets the range of no integers be empty.
            return if self.law.bounds.is_some() && !is_float(self.shown) {
                Ok(())
            } else {
                self.check()
            };
        }
        let varying = Some(&job).filter(|job| job.varies && target.len >= DETACH_FROM);
        varying.map(|_| self.check()).transpose()?;
        let mut columns = Columns::new();
        let first =
            &job.sampler(0..if varying.is_some() { 1 } else { target.len }, &mut columns)?;
        Fill { first, varying, target }.all(out.py(), shared)
    }

    /// Fills `out` with runs of values, as one block of an array. The first run is `offset` values
    /// on from `rng`, and the others are laid out along `axes`, whose strides count values.
    pub fn fill_part(
        &self,
        mut rng: lanerand::Engine,
        out: &Bound<PyUntypedArray>,
        offset: usize,
        axes: &[Axis],
    ) -> PyResult<()> {
        let starts = Strided::new(std::ptr::without_provenance_mut(offset), axes.iter().copied());
        let (job, mut columns) = (self.job(&self.shape(None, Some(out))?), Columns::new());
        let (first, varying) =
            (&job.sampler(0..1, &mut columns)?, Some(&job).filter(|job| job.varies));
        let fill = Fill { first, varying, target: &Target::of(out) };
        if starts.len() > 1 {
            return crate::part::fill(out.py(), &mut rng, &fill, &starts);
        }
        first.try_skip(&mut rng, offset as u128).map_err(value_error)?;
        fill.all(out.py(), &Shared::new(rng))
    }
}
