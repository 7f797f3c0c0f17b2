//! Sobol points and the Brownian bridge, which work on whole rows of a contiguous array.

use crate::core::Core;
use crate::dtype::{value_type, writeable};
use crate::errors::value_error;
use crate::given::Given;
use crate::interrupt::DETACH_FROM;
use crate::number::{Parameter, Rule};
use crate::shared::lock;
use crate::target::Target;
use crate::threads;
use lanerand::catalogue::{SliceMut, ValueType};
use lanerand::math::Float;
use lanerand::{BrownianBridge, Sobol, with_default_float_mode};
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use std::ops::Range;
use std::sync::Mutex;

/// A Sobol sequence that threads can share. The lock is held only while attached.
#[pyclass(frozen, module = "lanerand._native")]
pub struct Points(Mutex<Sobol>);

#[pymethods]
impl Points {
    /// Scrambled from `core`, if there is one. Also gives the checkpoint that it had.
    #[staticmethod]
    fn new(
        py: Python,
        dimensions: usize,
        core: Option<&Core>,
    ) -> PyResult<(Self, Option<Vec<u8>>)> {
        let mut rng = core.map(|core| core.shared().lock(py));
        let checkpoint = rng.as_ref().map(|rng| rng.checkpoint());
        let sobol = match &mut rng {
            Some(rng) => Sobol::scrambled(dimensions, rng),
            None => Sobol::unscrambled(dimensions),
        };
        Ok((Self(Mutex::new(sobol.map_err(value_error)?)), checkpoint))
    }

    /// Moves past `count` points, and returns the position of the first.
    fn skip(&self, count: u64) -> PyResult<u64> {
        let mut sobol = lock(&self.0);
        let position = sobol.position();
        sobol.skip(count).map(|()| position).map_err(value_error)
    }

    fn reset(&self) {
        lock(&self.0).reset();
    }

    /// Fills `out` with the next points, or with `first` those from that position on.
    fn fill(&self, out: &Bound<PyAny>, normal: bool, first: Option<u64>) -> PyResult<()> {
        let (py, out, width) = (out.py(), writeable(out)?, lock(&self.0).dimensions());
        let (target, value_type) = rows_of(out, width)?;
        let fill = |sobol: &mut Sobol, rows: Range<usize>| {
            target.in_place(rows.start * width..rows.end * width, value_type, |out| match out {
                SliceMut::F32(out) if normal => sobol.fill_normal(out),
                SliceMut::F64(out) if normal => sobol.fill_normal(out),
                SliceMut::F32(out) => sobol.fill(out),
                SliceMut::F64(out) => sobol.fill(out),
                _ => unreachable!("the rows are floats"),
            })
        };
        let count = target.len / width;
        with_default_float_mode(|| {
            if first.is_none() && target.len < DETACH_FROM {
                return fill(&mut lock(&self.0), 0..count);
            }
            let first = first.map_or_else(|| self.skip(count as u64), Ok)?;
            let mut start = lock(&self.0).clone();
            start.reset();
            threads::for_pieces(py, count, width, |rows| {
                let mut sobol = start.clone();
                sobol.skip(first + rows.start as u64).map_err(value_error)?;
                fill(&mut sobol, rows)
            })
        })
    }
}

/// Replaces each row of standard normals by a path's values at `times`.
#[pyfunction]
pub fn bridge(times: &Bound<PyAny>, rows: &Bound<PyAny>) -> PyResult<()> {
    fn build<T: Float + Parameter>(times: &Given, len: usize) -> PyResult<BrownianBridge<T>> {
        let mut own = bytemuck::zeroed_vec(len);
        times.source(times.shape()).read(0, &Rule::for_floats("times"), &mut own)?;
        BrownianBridge::new(&own).map_err(value_error)
    }
    with_default_float_mode(|| {
        let (py, times) = (times.py(), Given::new("times", times, false)?);
        let &[width @ (1..)] = times.shape() else {
            return Err(PyValueError::new_err("times must have one dimension, and not be empty"));
        };
        let (target, value_type) = rows_of(writeable(rows)?, width)?;
        let single = (value_type == ValueType::F32).then(|| build(&times, width)).transpose()?;
        let double = (value_type == ValueType::F64).then(|| build(&times, width)).transpose()?;
        threads::for_pieces(py, target.len / width, width, |rows| {
            target.in_place(rows.start * width..rows.end * width, value_type, |rows| {
                match (rows, &single, &double) {
                    (SliceMut::F32(rows), Some(bridge), _) => bridge.transform(rows),
                    (SliceMut::F64(rows), _, Some(bridge)) => bridge.transform(rows),
                    _ => unreachable!("the rows are floats"),
                }
            })
        })
    })
}

fn rows_of<'a>(out: &'a Bound<PyUntypedArray>, width: usize) -> PyResult<(Target<'a>, ValueType)> {
    let floats = value_type(&out.dtype()).filter(|&found| crate::dtype::is_float(found));
    let floats = floats.ok_or_else(|| PyTypeError::new_err("out must be float64 or float32"))?;
    match Target::of(out) {
        target if target.direct && out.shape().last() == Some(&width) => Ok((target, floats)),
        _ => Err(PyValueError::new_err(format!("out must be C-contiguous, in rows of {width}"))),
    }
}
