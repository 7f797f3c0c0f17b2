//! One engine for many threads, and for the children that they fork.

use crate::errors::value_error;
use lanerand::{Engine, Error};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use spin::mutex::{SpinMutex, SpinMutexGuard};
use spin::relax::Yield;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

type Guard<'a> = SpinMutexGuard<'a, Engine, Yield>;

/// No thread runs a long job or Python code, or waits for the interpreter, while it holds the lock.
pub struct Shared {
    /// C code locks it for each word, and a spin lock takes one atomic step where a mutex takes two.
    engine: SpinMutex<Engine, Yield>,
    /// Whether this is in [`FOREIGN`].
    listed: AtomicBool,
}

type List = BTreeMap<usize, Arc<Shared>>;

/// The engines that C code has used, by address. Only they are ever locked by a thread that is
/// detached from the interpreter, and so only they could be caught mid-step by a fork.
static FOREIGN: Mutex<List> = Mutex::new(BTreeMap::new());

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    pub fn new(engine: Engine) -> Arc<Self> {
        Arc::new(Self { engine: SpinMutex::new(engine), listed: AtomicBool::new(false) })
    }

    #[inline]
    pub fn lock(&self, _: Python) -> Guard<'_> {
        self.engine.lock()
    }

    /// For a thread that need not be attached to the interpreter.
    #[inline]
    pub fn lock_foreign<'a>(self: &'a Arc<Self>) -> Guard<'a> {
        if !self.listed.load(Relaxed) {
            self.list();
        }
        self.engine.lock()
    }

    #[cold]
    fn list(self: &Arc<Self>) {
        lock(&FOREIGN).insert(Arc::as_ptr(self).addr(), self.clone());
        self.listed.store(true, Relaxed);
    }

    /// Undoes the listing that [`lock_foreign`](Self::lock_foreign) made, if any.
    pub fn unlist(self: &Arc<Self>) {
        if self.listed.load(Relaxed) {
            lock(&FOREIGN).remove(&Arc::as_ptr(self).addr());
        }
    }

    /// The engine, for a short job that reads what `skip` passes, if the stream has that much left.
    #[inline]
    pub fn with_room(
        &self,
        py: Python,
        skip: impl FnOnce(&mut Engine) -> Result<(), Error>,
    ) -> PyResult<Guard<'_>> {
        let engine = self.lock(py);
        // Nothing that fits in memory can pass the end from its first half.
        if engine.position() >= 1 << 71 {
            skip(&mut engine.clone()).map_err(value_error)?;
        }
        Ok(engine)
    }

    /// Moves on by `skip`, and returns an engine that will give what was passed.
    pub fn reserve(
        &self,
        py: Python,
        skip: impl FnOnce(&mut Engine) -> Result<(), Error>,
    ) -> PyResult<Engine> {
        let mut engine = self.lock(py);
        let before = engine.clone();
        skip(&mut engine).map(|()| before).map_err(value_error)
    }

    /// Runs a long job on the part of the stream that `skip` passes. Other threads carry on from
    /// the end of that part meanwhile. If none did, a job that finds a bad argument gives it back.
    pub fn lend<T>(
        &self,
        py: Python,
        skip: impl Fn(&mut Engine) -> Result<(), Error>,
        job: impl FnOnce(&mut Engine) -> PyResult<T>,
    ) -> PyResult<T> {
        let start = self.reserve(py, &skip)?;
        let mut reserved = start.clone();
        let result = job(&mut reserved);
        let is_refused =
            result.as_ref().is_err_and(|error| error.is_instance_of::<PyValueError>(py));
        let mut engine = self.lock(py);
        if is_refused {
            let mut end = start.clone();
            if skip(&mut end).is_ok() && *engine == end {
                *engine = start;
            }
        } else if *engine == reserved {
            // These lanes are already where the next values are.
            *engine = reserved;
        }
        result
    }
}

/// The engines' locks come first, and so are let go before the list that keeps them alive.
type Held = (Vec<Guard<'static>>, MutexGuard<'static, List>);

thread_local! {
    static HELD: RefCell<Option<Held>> = const { RefCell::new(None) };
}

/// Has every fork wait until no thread is inside an engine.
#[cfg(unix)]
pub fn guard_forks() {
    extern "C" fn before() {
        let list = lock(&FOREIGN);
        // SAFETY: an engine lives while it is in the list, which `Held` keeps locked for longer.
        let engines = list.values().map(|shared| unsafe { &*Arc::as_ptr(shared) }.engine.lock());
        HELD.set(Some((engines.collect(), list)));
    }

    extern "C" fn after() {
        HELD.set(None);
    }

    // SAFETY: the handlers are plain functions, in a module that Python never unloads.
    unsafe { libc::pthread_atfork(Some(before), Some(after), Some(after)) };
}
