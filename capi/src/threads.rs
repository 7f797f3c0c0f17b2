//! The thread pool. It is not rayon's global one, which would hang in a forked child.

use crate::status::{Failure, LANERAND_SYSTEM_ERROR, Result, ensure, run};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::ffi::c_int;
use std::ptr::null_mut;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicI32, AtomicPtr};
use std::sync::{Arc, Mutex, PoisonError};

/// A shorter fill would spend too much of its time on the way to the pool and back.
const LEAST_BYTES: usize = 1 << 20;

/// A pool, and the setting that it was made for.
type Slot = Mutex<Option<(Arc<ThreadPool>, c_int)>>;

static THREADS: AtomicI32 = AtomicI32::new(1);
/// Null, or leaked. A forked child starts a new one, since the old one's locks may be held for ever.
static SLOT: AtomicPtr<Slot> = AtomicPtr::new(null_mut());

/// Lets all fills of a MiB or more use this many threads, or with 0 one for each core. The default
/// is 1, which starts none. No value changes.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_set_threads(threads: c_int) -> c_int {
    run(|| {
        ensure!((0..=1024).contains(&threads), "threads must be from 0 to 1024, but is {threads}");
        THREADS.store(threads, Relaxed);
        Ok(())
    })
}

/// Calls `fill`, which writes this many bytes, and tells it whether it is on the pool.
#[inline(always)]
pub(crate) fn on_threads(bytes: usize, fill: impl FnOnce(bool) -> Result + Send) -> Result {
    if bytes < LEAST_BYTES || THREADS.load(Relaxed) == 1 {
        return fill(false);
    }
    pool()?.install(|| fill(true))
}

#[cold]
fn pool() -> Result<Arc<ThreadPool>> {
    let threads = THREADS.load(Relaxed);
    let mut slot = slot().lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((pool, _)) = slot.as_ref().filter(|(_, setting)| *setting == threads) {
        return Ok(pool.clone());
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads as usize).build().map_err(|error| {
        Failure::new(LANERAND_SYSTEM_ERROR, format_args!("cannot start threads: {error}"))
    })?;
    Ok(slot.insert((Arc::new(pool), threads)).0.clone())
}

fn slot() -> &'static Slot {
    if SLOT.load(Acquire).is_null() {
        #[cfg(unix)]
        {
            extern "C" fn forget() {
                SLOT.store(null_mut(), Relaxed);
            }
            // SAFETY: the handler only stores to an atomic, which a forked child may do.
            unsafe { libc::pthread_atfork(None, None, Some(forget)) };
        }
        let new = Box::into_raw(Box::default());
        if SLOT.compare_exchange(null_mut(), new, AcqRel, Acquire).is_err() {
            // SAFETY: another thread was first, so no other has seen this box.
            drop(unsafe { Box::from_raw(new) });
        }
    }
    // SAFETY: it is now a box that is never freed. Only a fork clears it, and not in this process.
    unsafe { &*SLOT.load(Acquire) }
}
