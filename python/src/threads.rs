//! The thread pool. It is not rayon's global one, which would hang in a forked child.

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

struct Settings {
    /// Zero for rayon's default.
    threads: usize,
    /// The pool, and the process that its threads are in.
    pool: Option<(Arc<ThreadPool>, u32)>,
}

/// Locked only by a thread that is attached to the interpreter, and so never during a fork.
fn settings(_: Python) -> MutexGuard<'static, Settings> {
    static SETTINGS: Mutex<Settings> = Mutex::new(Settings { threads: 0, pool: None });
    let mut settings = SETTINGS.lock().unwrap_or_else(PoisonError::into_inner);
    // A parent's pool cannot even be dropped, since its locks may have been held at the fork.
    std::mem::forget(settings.pool.take_if(|(_, process)| *process != std::process::id()));
    settings
}

/// The pool, unless there is to be only one thread.
pub fn pool(py: Python) -> PyResult<Option<Arc<ThreadPool>>> {
    let mut settings = settings(py);
    if settings.pool.is_none() && settings.threads != 1 {
        let pool = ThreadPoolBuilder::new().num_threads(settings.threads).build();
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

#[pyfunction]
pub fn get_num_threads(py: Python) -> PyResult<usize> {
    Ok(pool(py)?.map_or(1, |pool| pool.current_num_threads()))
}

#[pyfunction]
pub fn set_num_threads(py: Python, threads: usize) {
    *settings(py) = Settings { threads, pool: None };
}
