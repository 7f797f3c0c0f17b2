//! One call of a sampling method: NumPy's rules for the shapes of its arguments.

use crate::dtype::is_float;
use crate::errors::{tuple, value_error};
use crate::fill::{self, Fill};
use crate::given::Given;
use crate::interrupt::DETACH_FROM;
use crate::job::Job;
use crate::law::Law;
use crate::shape::{self, Shape, widen};
use crate::shared::Shared;
use crate::strided::{Axis, Strided};
use crate::target::Target;
use lanerand::catalogue::{Kind, ValueType};
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// A *draw* is one value, or one row if the law has rows.
pub struct Call<'a, 'py> {
    py: Python<'py>,
    law: &'a Law,
    shown: ValueType,
    pub given: Vec<Given<'py>>,
}

impl<'a, 'py> Call<'a, 'py> {
    pub fn new(
        law: &'a Law,
        parameters: &Bound<'py, PyTuple>,
        dtype: Option<&Bound<'py, PyAny>>,
        out: Option<&Bound<'py, PyUntypedArray>>,
    ) -> PyResult<Self> {
        let (shown, mut given) = (law.dtypes.choose(dtype, out)?.0, Vec::with_capacity(4));
        for (at, value) in parameters.iter_borrowed().enumerate() {
            let (taken, rule) = law.rule(at, shown);
            let mut own = Given::new(rule.name, &value, !is_float(taken))?;
            let (axes, shape) = (law.axes(at), own.shape());
            let fits = shape.len() == axes || shape.len() > axes && law.broadcasts(at);
            if !fits || axes == 2 && shape[0] != shape[1] {
                let (name, kind) = (rule.name, ["one number", "a list", "a square matrix"][axes]);
                let message = format!("{name} must be {kind}, but has shape {}", tuple(shape));
                return Err(PyValueError::new_err(message));
            }
            out.map(|out| own.keep_apart(out)).transpose()?;
            given.push(own);
        }
        Ok(Self { py: parameters.py(), law, shown, given })
    }

    /// A parameter's axes: those that broadcast, and those that each draw takes whole.
    fn axes(&self, at: usize) -> (&[usize], &[usize]) {
        let shape = self.given[at].shape();
        shape.split_at(shape.len() - self.law.axes(at))
    }

    /// The names of the parameters, and the shapes in which they broadcast.
    fn broadcasting(&self) -> impl Iterator<Item = (&str, &[usize])> {
        (0..self.given.len()).map(|at| (self.law.name(at), self.axes(at).0))
    }

    /// The length of a row, if the law has rows: that of its first list, unless it is a parameter.
    fn row_len(&self) -> PyResult<Option<usize>> {
        if !self.law.entry.has_rows {
            return Ok(None);
        }
        for (at, given) in self.given.iter().enumerate() {
            if self.law.entry.parameters[at].kind == Kind::Length {
                let mut len = [0_u64];
                given.source(&[]).read(0, &self.law.rule(at, self.shown).1, &mut len)?;
                return Ok(Some(len[0].try_into().unwrap_or(usize::MAX)));
            }
        }
        Ok((0..self.given.len()).find_map(|at| self.axes(at).1.first().copied()))
    }

    /// The shape of the draws that make up a result of this shape.
    fn draws<'s>(&self, shape: &'s [usize]) -> &'s [usize] {
        &shape[..shape.len().saturating_sub(self.law.entry.has_rows.into())]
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
        let (what, mut shape) = match (size, out) {
            (None, None) => ("", joint.clone()),
            (None, Some(out)) => {
                ("out holds draws of shape", Shape::from_slice(self.draws(out.shape())))
            }
            (Some(size), _) => ("size is", shape::of_size(size)?),
        };
        if !(joint.is_empty() || widen(&mut joint, &shape) && joint == shape) {
            let (shape, joint) = (tuple(&shape), tuple(&self.joint_shape()?));
            let message = format!("{what} {shape}, but the parameters have shape {joint}");
            return Err(PyValueError::new_err(message));
        }
        shape.extend(self.row_len()?);
        out.map(|out| shape::check_out(out, &shape)).transpose()?;
        Ok(shape)
    }

    /// The work of making draws in this shape, to which the parameters broadcast.
    pub fn job(&self, draws: &[usize]) -> Job<'_> {
        let varies = (0..self.given.len()).any(|at| !self.axes(at).0.is_empty());
        let mut job = Job::new(self.law, self.shown, varies);
        for (at, given) in self.given.iter().enumerate() {
            let (outer, inner) = self.axes(at);
            let source = match (varies && self.law.broadcasts(at), inner) {
                (false, _) => given.source(inner),
                (true, []) => given.source(draws),
                (true, _) => given.source(&[draws, inner].concat()),
            };
            job.push(source, inner.iter().product(), !outer.is_empty());
        }
        job
    }

    /// Checks every element of the parameters.
    pub fn check(&self) -> PyResult<()> {
        let shape = self.joint_shape()?;
        match shape::count(&shape, 1)? {
            0 if self.law.entry.has_rows => Ok(()),
            len => fill::check(self.py, &self.job(&shape), len),
        }
    }

    /// A bad parameter leaves `out` as it was, unless it `is_new` and so will never be seen.
    pub fn fill(&self, shared: &Shared, out: &Bound<PyUntypedArray>, is_new: bool) -> PyResult<()> {
        let draws = self.draws(out.shape());
        let (job, target) = (self.job(draws), &Target::of(out));
        if target.len == 0 {
            // NumPy lets the range of no integers be empty.
            let unchecked = self.law.has_bounds() && !is_float(self.shown);
            return if unchecked { Ok(()) } else { self.check() };
        }
        let is_whole = !job.varies || target.len < DETACH_FROM;
        let varying = Some(&job).filter(|_| !is_whole);
        if !is_whole && !is_new {
            self.check()?;
        }
        let len = if is_whole { draws.iter().product() } else { 1 };
        job.with_sampler(self.py, len, |first| Fill { first, varying, target }.all(self.py, shared))
    }

    /// Fills `out` with runs of draws, as one block of an array. The first run is `offset` draws
    /// on from `rng`, and the others are laid out along `axes`, whose strides count draws.
    pub fn fill_part(
        &self,
        mut rng: lanerand::Engine,
        out: &Bound<PyUntypedArray>,
        offset: usize,
        axes: &[Axis],
    ) -> PyResult<()> {
        let starts = Strided::new(std::ptr::without_provenance_mut(offset), axes.iter().copied());
        let job = self.job(self.draws(&self.shape(None, Some(out))?));
        let (varying, target) = (Some(&job).filter(|job| job.varies), &Target::of(out));
        job.with_sampler(self.py, 1, |first| {
            let fill = Fill { first, varying, target };
            if starts.len() > 1 {
                return crate::part::fill(self.py, &mut rng, &fill, &starts, self.law.has_bounds());
            }
            first.try_skip(&mut rng, offset as u128).map_err(value_error)?;
            fill.all(self.py, &Shared::new(rng))
        })
    }
}
