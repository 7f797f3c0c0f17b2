//! The thread pool. It is not rayon's global one, which would hang in a forked child.

use crate::interrupt::{DETACH_FROM, in_slabs};
use crate::shared::lock;
use lanerand::with_default_float_mode;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard};

/// Handing a job to the pool pays from about this many values.
const POOL_FROM: usize = 1 << 17;

struct Settings {
    /// Zero for rayon's default.
    threads: usize,
    /// The pool, and the process that its threads are in.
    pool: Option<(Arc<ThreadPool>, u32)>,
}

/// Locked only by a thread that is attached to the interpreter, and so never during a fork.
fn settings(_: Python) -> MutexGuard<'static, Settings> {
    static SETTINGS: Mutex<Settings> = Mutex::new(Settings { threads: 0, pool: None });
    let mut settings = lock(&SETTINGS);
    // A parent's pool cannot even be dropped, since its locks may have been held at the fork.
    std::mem::forget(settings.pool.take_if(|(_, process)| *process != std::process::id()));
    settings
}

/// The pool, unless there is to be only one thread.
fn pool(py: Python) -> PyResult<Option<Arc<ThreadPool>>> {
    let mut settings = settings(py);
    if settings.pool.is_none() && settings.threads != 1 {
        // The threads inherit this one's floating-point mode.
        let builder = ThreadPoolBuilder::new().num_threads(settings.threads);
        let pool = with_default_float_mode(|| builder.build());
        let pool =
            pool.map_err(|error| PyOSError::new_err(format!("cannot start threads: {error}")))?;
        settings.pool = Some((Arc::new(pool), std::process::id()));
    }
    Ok(settings
        .pool
        .as_ref()
        .map(|(pool, _)| pool.clone())
        .filter(|pool| pool.current_num_threads() > 1))
}

/// The pool, if a job of `len` values should use it.
pub fn pool_for(py: Python, len: usize) -> PyResult<Option<Arc<ThreadPool>>> {
    if len < POOL_FROM { Ok(None) } else { pool(py) }
}

/// Calls `work` on pieces of `range`, one for each thread, where an item is `weight` values.
/// Gives the first error, or the last result.
pub fn in_pieces<R: Send>(
    pool: Option<&ThreadPool>,
    range: Range<usize>,
    weight: usize,
    work: impl Fn(Range<usize>) -> PyResult<R> + Sync,
) -> PyResult<R> {
    let Some(pool) = pool else { return work(range) };
    let len =
        range.len().div_ceil(pool.current_num_threads()).max((POOL_FROM / 4).div_ceil(weight));
    let pieces = range.clone().into_par_iter().step_by(len);
    let results = pieces.map(|start| work(start..range.end.min(start + len)));
    pool.install(|| results.reduce_with(Result::and)).unwrap_or_else(|| work(range.clone()))
}

/// Calls `work` on pieces of `0..len`, where an item is `weight` values. A long job lets go of the
/// interpreter, uses the pool, and stops for a signal.
pub fn for_pieces(
    py: Python,
    len: usize,
    weight: usize,
    work: impl Fn(Range<usize>) -> PyResult<()> + Sync,
) -> PyResult<()> {
    if len * weight < DETACH_FROM {
        return work(0..len);
    }
    let pool = pool_for(py, len * weight)?;
    in_slabs(py, len, weight, |slab| py.detach(|| in_pieces(pool.as_deref(), slab, weight, &work)))
}

#[pyfunction]
pub fn get_num_threads(py: Python) -> PyResult<usize> {
    Ok(pool(py)?.map_or(1, |pool| pool.current_num_threads()))
}

#[pyfunction]
pub fn set_num_threads(py: Python, threads: usize) {
    *settings(py) = Settings { threads, pool: None };
}
