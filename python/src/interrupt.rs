//! Long jobs that Ctrl-C can stop.

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

/// Shorter jobs, in values, are over before letting go of the interpreter would pay.
pub const DETACH_FROM: usize = 1 << 14;
/// The slowest samplers make this many values in about a tenth of a second.
const FIRST_SLAB: usize = 1 << 20;
/// About how long a signal may have to wait.
const PATIENCE: Duration = Duration::from_millis(100);

/// Calls `work` on consecutive slabs of `0..len`, and handles signals between them. Each item is
/// the work of `weight` values. The slabs grow, since the largest fills are the fastest.
pub fn in_slabs(
    py: Python,
    len: usize,
    weight: usize,
    mut work: impl FnMut(Range<usize>) -> PyResult<()>,
) -> PyResult<()> {
    let (mut done, mut slab) = (0, FIRST_SLAB.div_ceil(weight.max(1)));
    loop {
        let (start, end) = (Instant::now(), done + slab.min(len - done));
        work(done..end)?;
        if end == len {
            return Ok(());
        }
        py.check_signals()?;
        let growth = PATIENCE.div_duration_f64(start.elapsed()).min(64.0);
        // Never far smaller than the first, or a busy interpreter would starve the job.
        (done, slab) =
            (end, ((slab as f64 * growth) as usize).max(FIRST_SLAB / weight.max(1) / 8 + 1));
    }
}

/// Runs a job that cannot be cut up on a thread of its own, which a signal leaves to finish unheard.
pub fn aside<T: Send + 'static>(
    py: Python,
    len: usize,
    job: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    if len <= FIRST_SLAB {
        return Ok(py.detach(job));
    }
    let (sender, mut receiver) = mpsc::channel();
    std::thread::Builder::new()
        .spawn(move || drop(sender.send(job())))
        .map_err(|error| PyOSError::new_err(format!("cannot start a thread: {error}")))?;
    loop {
        let waiting = &mut receiver;
        match py.detach(move || waiting.recv_timeout(PATIENCE)) {
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            result => return Ok(result.expect("the job does not panic")),
        }
    }
}
