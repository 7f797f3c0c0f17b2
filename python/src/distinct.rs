//! Sampling without replacement.

use crate::errors::{too_large, value_error};
use crate::given::Given;
use crate::interrupt::{DETACH_FROM, aside};
use crate::number::{Rule, named};
use crate::shared::Shared;
use lanerand::distr::Bits;
use lanerand::{Engine, Error, Sampler};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

type Indices<'py> = Bound<'py, PyArray1<i64>>;

/// `count` different numbers below `population`, which is at least `count`.
pub fn uniform<'py>(
    py: Python<'py>,
    shared: &Shared,
    population: u64,
    count: usize,
) -> PyResult<Indices<'py>> {
    let skip = |rng: &mut Engine| rng.skip_shuffle(population, count as u128);
    let job = move |rng: &mut Engine| {
        rng.sample_distinct(population, count).map_err(|_| too_large(&[count]))
    };
    Ok(bytemuck::cast_vec(run(py, shared, count, skip, job)?).into_pyarray(py))
}

/// `count` different indices of `p`, each drawn in proportion to its weight among those left.
pub fn weighted<'py>(
    shared: &Shared,
    p: &Bound<'py, PyAny>,
    count: usize,
) -> PyResult<Indices<'py>> {
    let (py, p) = (p.py(), Given::new("p", p, false)?);
    let len = p.shape().iter().product();
    let mut weights = bytemuck::try_zeroed_vec(len).map_err(|()| too_large(&[len]))?;
    p.source(p.shape()).read::<f64>(0, &Rule::for_floats("p"), &mut weights)?;
    let skip = |rng: &mut Engine| {
        Bits::<u64>::new().try_skip(rng, if count > 0 { len as u128 } else { 0 })
    };
    let job = move |rng: &mut Engine| {
        rng.sample_weighted(&weights, count).map_err(|error| match error {
            Error::Parameter { index, value, rule, .. } => {
                let name = named(if index.is_some() { "p" } else { "size" }, index);
                PyValueError::new_err(format!("{name} must be {rule}, but is {value}"))
            }
            error => value_error(error),
        })
    };
    let sample = run(py, shared, len, skip, job)?;
    Ok(sample.into_iter().map(|at| at as i64).collect::<Vec<_>>().into_pyarray(py))
}

/// Runs a job of about `len` steps, which reads what `skip` passes unless it fails.
fn run<T: Send + 'static>(
    py: Python,
    shared: &Shared,
    len: usize,
    skip: impl Fn(&mut Engine) -> Result<(), Error>,
    job: impl FnOnce(&mut Engine) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    if len < DETACH_FROM {
        return job(&mut *shared.with_room(py, skip)?);
    }
    shared.lend(py, skip, |rng| {
        let mut rng = rng.clone();
        aside(py, len, move || job(&mut rng))?
    })
}
