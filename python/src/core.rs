//! The engine, as Python sees it.

use crate::call::Call;
use crate::dtype::writeable;
use crate::errors::value_error;
use crate::fill::Fill;
use crate::law::Law;
use crate::shared::Shared;
use crate::strided::{Axis, Strided};
use crate::target::Target;
use crate::{bit_generator, distinct, sample, shape, shuffle};
use lanerand::catalogue::ValueType;
use lanerand::{Engine, with_default_float_mode};
use numpy::{PyArray1, PyUntypedArray};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyCapsule, PyList, PyTuple};
use std::sync::Arc;

/// An engine that threads can share.
#[pyclass(frozen, module = "lanerand._native")]
pub struct Core(Arc<Shared>);

impl From<Engine> for Core {
    fn from(engine: Engine) -> Self {
        Self(Shared::new(engine))
    }
}

impl Core {
    pub fn shared(&self) -> &Shared {
        &self.0
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        self.0.unlist();
    }
}

#[pymethods]
impl Core {
    #[new]
    fn new(generator: &str, seed: &Bound<PyAny>) -> PyResult<Self> {
        let generator = generator.parse().map_err(value_error)?;
        Ok(Self::from(match seed.cast::<PyBytes>() {
            Ok(bytes) => Engine::from_bytes(generator, bytes.as_bytes()),
            Err(_) => Engine::with_generator(generator, seed.extract()?),
        }))
    }

    #[staticmethod]
    fn from_checkpoint(checkpoint: &[u8]) -> PyResult<Self> {
        Engine::from_checkpoint(checkpoint).map(Self::from).map_err(value_error)
    }

    fn checkpoint(&self, py: Python) -> Vec<u8> {
        self.0.lock(py).checkpoint()
    }

    fn restore(&self, py: Python, checkpoint: &[u8]) -> PyResult<()> {
        *self.0.lock(py) = Engine::from_checkpoint(checkpoint).map_err(value_error)?;
        Ok(())
    }

    fn generator(&self, py: Python) -> &'static str {
        self.0.lock(py).generator().name()
    }

    fn stream(&self, py: Python, id: u64) -> Self {
        self.0.lock(py).stream(id).into()
    }

    /// Makes this the source of the bit generator that has this capsule, and that must keep it.
    fn connect(&self, capsule: &Bound<PyCapsule>) -> PyResult<()> {
        // SAFETY: a Python object never moves, and `BitGenerator._adopt` keeps this one for good.
        unsafe { bit_generator::connect(capsule, &self.0) }
    }

    /// The bit generator's next number.
    fn next_raw(&self) -> u64 {
        bit_generator::next(&self.0)
    }

    /// What a sampling method gives.
    #[pyo3(signature = (law, parameters, size, dtype, out, /))]
    fn sample<'py>(
        &self,
        law: &Bound<'py, Law>,
        parameters: &Bound<'py, PyTuple>,
        size: Option<&Bound<'py, PyAny>>,
        dtype: Option<&Bound<'py, PyAny>>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let out = out.map(writeable).transpose()?;
        with_default_float_mode(|| sample::sample(&self.0, law.get(), parameters, size, dtype, out))
    }

    /// Fills `out` as one block of an array, and does not move. The first run of values is `offset`
    /// values on, and the others are laid out along `axes` of (length, step in values).
    fn sample_part(
        &self,
        law: &Bound<Law>,
        parameters: &Bound<PyTuple>,
        out: &Bound<PyAny>,
        offset: usize,
        axes: Vec<(usize, isize)>,
    ) -> PyResult<()> {
        let (out, rng) = (writeable(out)?, self.0.lock(law.py()).clone());
        let axes: Vec<_> = axes.iter().map(|&(len, stride)| Axis { len, stride }).collect();
        with_default_float_mode(|| {
            Call::new(law.get(), parameters, None, Some(out))?.fill_part(rng, out, offset, &axes)
        })
    }

    /// Moves past `count` values, or rows of `row_len`, and returns an engine that will give them.
    fn skip(
        &self,
        law: &Bound<Law>,
        dtype: Option<&Bound<PyAny>>,
        count: u128,
        row_len: usize,
    ) -> PyResult<Self> {
        let (py, law) = (law.py(), law.get());
        let made = law.made_as(law.dtypes.choose(dtype, None)?.0);
        self.0
            .reserve(py, |rng| match law.entry.has_rows {
                true => law.entry.try_skip_rows(made, rng, row_len, count),
                false => law.entry.try_skip(made, rng, count),
            })
            .map(Self::from)
    }

    /// Values of a law that has no parameters, as bytes.
    fn bytes<'py>(
        &self,
        law: &Bound<'py, Law>,
        length: &Bound<PyAny>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let len = shape::count(&[shape::length("length", length)?], 1)?;
        let first = &law.get().entry.sampler(ValueType::U8, &[]).map_err(value_error)?;
        // SAFETY: given no source, the first call returns new bytes that are not yet written, or
        // null and an exception. Nothing else sees them until the target has been filled.
        let (bytes, target) = unsafe {
            let new = ffi::PyBytes_FromStringAndSize(std::ptr::null(), len as isize);
            let bytes = Bound::from_owned_ptr_or_err(law.py(), new)?.cast_into_unchecked();
            let (start, axis) = (ffi::PyBytes_AsString(new).cast(), Axis { len, stride: 1 });
            (bytes, &Target::new(Strided::new(start, [axis].into_iter()), 1))
        };
        Fill { first, varying: None, target }.all(law.py(), &self.0).map(|()| bytes)
    }

    /// Gives arrays of one shape one new order along `axis`, or with `apart` one for each lane.
    fn shuffle(&self, arrays: &Bound<PyTuple>, axis: usize, apart: bool) -> PyResult<()> {
        let all = arrays.iter().map(|array| Ok(array.cast_into::<PyUntypedArray>()?));
        let all: smallvec::SmallVec<[_; 2]> = all.collect::<PyResult<_>>()?;
        shuffle::arrays(arrays.py(), &self.0, &all, axis, apart)
    }

    fn shuffle_list(&self, list: &Bound<PyList>) -> PyResult<()> {
        shuffle::list(&self.0, list)
    }

    fn sample_weighted<'py>(
        &self,
        p: &Bound<'py, PyAny>,
        count: usize,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        with_default_float_mode(|| distinct::weighted(&self.0, p, count))
    }

    fn sample_distinct<'py>(
        &self,
        py: Python<'py>,
        population: u64,
        count: &Bound<PyAny>,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        distinct::uniform(py, &self.0, population, shape::length("size", count)?)
    }
}
