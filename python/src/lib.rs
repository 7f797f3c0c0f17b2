//! The native part of the Python package: an engine that fills contiguous arrays.
//!
//! Shapes, broadcasting and NumPy's conventions are in the Python part.

mod laws;
mod shared;
mod threads;

use lanerand::distr::Bits;
use lanerand::{Engine, Error};
use laws::{Action, Law};
use numpy::{IntoPyArray, PyArray1, PyReadwriteArray1};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use shared::Shared;

/// No step of a shuffle reads more than this does.
const LONGEST_STEP: Bits<u64> = Bits::new();

fn value_error(error: Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// An engine that Python's threads can share.
#[pyclass(frozen, module = "lanerand._native")]
struct Core(Shared);

impl From<Engine> for Core {
    fn from(engine: Engine) -> Self {
        Self(Shared::new(engine))
    }
}

#[pymethods]
impl Core {
    #[new]
    fn new(generator: &str, seed: &Bound<PyAny>) -> PyResult<Self> {
        let generator = generator.parse().map_err(value_error)?;
        Ok(Self::from(if seed.is_none() {
            Engine::from_os(generator).map_err(value_error)?
        } else if let Ok(bytes) = seed.extract() {
            Engine::from_bytes(generator, bytes)
        } else {
            Engine::with_generator(generator, seed.extract()?)
        }))
    }

    #[staticmethod]
    fn from_checkpoint(checkpoint: &[u8]) -> PyResult<Self> {
        Engine::from_checkpoint(checkpoint).map(Self::from).map_err(value_error)
    }

    fn checkpoint(&self) -> Vec<u8> {
        self.0.lock().checkpoint()
    }

    fn generator(&self) -> &'static str {
        self.0.lock().generator().name()
    }

    fn stream(&self, id: u64) -> Self {
        self.0.lock().stream(id).into()
    }

    fn draw<'py>(
        &self,
        name: &str,
        dtype: &str,
        a: &Bound<'py, PyAny>,
        b: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        Law { name, dtype, a, b }.apply(&self.0, Action::Draw)
    }

    fn fill<'py>(
        &self,
        name: &str,
        dtype: &str,
        a: &Bound<'py, PyAny>,
        b: &Bound<'py, PyAny>,
        out: &Bound<'py, PyAny>,
    ) -> PyResult<()> {
        Law { name, dtype, a, b }.apply(&self.0, Action::Fill(out)).map(drop)
    }

    /// Moves past `count` values, and returns an engine that will give them.
    fn reserve<'py>(
        &self,
        name: &str,
        dtype: &str,
        a: &Bound<'py, PyAny>,
        b: &Bound<'py, PyAny>,
        count: u128,
    ) -> PyResult<Bound<'py, PyAny>> {
        Law { name, dtype, a, b }.apply(&self.0, Action::Reserve(count))
    }

    /// With arrays of parameters, whose first element has index `first`. With no `out`, only checks.
    fn fill_each<'py>(
        &self,
        name: &str,
        dtype: &str,
        parameters: [Bound<'py, PyAny>; 2],
        first: usize,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<()> {
        let [a, b] = &parameters;
        Law { name, dtype, a, b }.fill_each(&self.0, first, out)
    }

    /// Shuffles the items, of 1, 2, 4 or 8 bytes, that `bytes` holds.
    fn shuffle(&self, mut bytes: PyReadwriteArray1<u8>, item_size: usize) -> PyResult<()> {
        let bytes = bytes.as_slice_mut()?;
        let mut engine = self.0.with_room(&LONGEST_STEP, bytes.len() / item_size)?;
        match item_size {
            1 => engine.shuffle(bytes),
            2 => engine.shuffle(bytes.as_chunks_mut::<2>().0),
            4 => engine.shuffle(bytes.as_chunks_mut::<4>().0),
            _ => engine.shuffle(bytes.as_chunks_mut::<8>().0),
        }
        Ok(())
    }

    fn sample_distinct<'py>(
        &self,
        py: Python<'py>,
        population: u64,
        count: usize,
    ) -> PyResult<Bound<'py, PyArray1<u64>>> {
        let sample = self.0.with_room(&LONGEST_STEP, count)?.sample_distinct(population, count);
        // The Python part has checked the count against the population.
        let sample = sample
            .map_err(|_| PyMemoryError::new_err(format!("size {count} does not fit in memory")))?;
        Ok(sample.into_pyarray(py))
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::Core;
    #[pymodule_export]
    use super::threads::{get_num_threads, set_num_threads};

    #[pyo3::pyfunction]
    fn backend() -> &'static str {
        lanerand::Backend::best().name()
    }
}
