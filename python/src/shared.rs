//! One engine for many Python threads.

use crate::{threads, value_error};
use lanerand::{Engine, Error, Sampler};
use pyo3::prelude::*;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Shorter fills are over before letting go of the interpreter would pay.
const DETACH_FROM: usize = 1 << 14;
/// Handing a job to the pool pays from about this many values, or a quarter as many slow ones.
const POOL_FROM: usize = 1 << 18;

/// The lock is never held while detached from the interpreter, so a fork cannot find it held.
pub struct Shared(Mutex<Engine>);

impl Shared {
    pub fn new(engine: Engine) -> Self {
        Self(Mutex::new(engine))
    }

    pub fn lock(&self) -> MutexGuard<'_, Engine> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Moves past `count` values of `like`, and returns an engine that will give them.
    pub fn reserve(&self, like: &impl Sampler, count: u128) -> Result<Engine, Error> {
        let mut engine = self.lock();
        let before = engine.clone();
        like.try_skip(&mut engine, count).map(|()| before)
    }

    /// The engine, if `count` values of `like` remain in its stream.
    pub fn with_room(&self, like: &impl Sampler, count: usize) -> PyResult<MutexGuard<'_, Engine>> {
        let engine = self.lock();
        // Nothing that fits in memory can pass the end from its first half.
        if engine.position() >= 1 << 71 {
            like.try_skip(&mut engine.clone(), count as u128).map_err(value_error)?;
        }
        Ok(engine)
    }

    /// Runs `fill`, which takes `len` values that read the stream as `like` does. It is told
    /// whether it may use the current thread pool.
    pub fn fill(
        &self,
        py: Python,
        like: &impl Sampler,
        len: usize,
        slow: bool,
        fill: impl FnOnce(&mut Engine, bool) + Send,
    ) -> PyResult<()> {
        if len < DETACH_FROM {
            fill(&mut *self.with_room(like, len)?, false);
            return Ok(());
        }
        let pool = if len >= POOL_FROM >> (2 * u8::from(slow)) { threads::pool(py)? } else { None };
        // Other threads carry on from the end of these values meanwhile.
        let mut reserved = self.reserve(like, len as u128).map_err(value_error)?;
        py.detach(|| match pool {
            Some(pool) => pool.install(|| fill(&mut reserved, true)),
            None => fill(&mut reserved, false),
        });
        // If none did, these lanes are already where the next values are.
        let mut engine = self.lock();
        if *engine == reserved {
            *engine = reserved;
        }
        Ok(())
    }
}
