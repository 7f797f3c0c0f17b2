//! Whole simulations in parallel, with results that do not depend on the threads.

use super::{Engine, memory};
use crate::kernel::Layout;
use crate::key::Domain;
use crate::threads;
use alloc::vec::Vec;
use core::ops::Range;

impl Engine {
    /// Cuts `0..n` into batches of `batch_len`, runs them on rayon's current pool, and returns
    /// their results in order.
    ///
    /// `batch` gets scratch space, an independent engine of its own, and its part of `0..n`. The
    /// scratch comes from `init_scratch` and is reused between batches, so a result must not
    /// depend on what it held before. Then the results are the same on any number of threads.
    ///
    /// The engine moves on by one word, so that a second call gives new values. No batch's engine
    /// is ever a [`stream`](Self::stream).
    ///
    /// ```
    /// use lanerand::prelude::*;
    ///
    /// let uniform = Uniform::new(0.0_f64, 1.0)?;
    /// let parts = Engine::new(1).par_batches(1_000_000, 2048, Vec::new, |values, rng, range| {
    ///     values.resize(range.len(), 0.0);
    ///     uniform.fill(rng, values);
    ///     Moments::of(values)
    /// });
    /// let total: Moments = parts.into_iter().sum();
    /// assert!((total.mean() - 0.5).abs() < 4.0 * total.standard_error());
    /// # Ok::<(), lanerand::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If `batch_len` is zero, or there is no memory for the results.
    #[track_caller]
    pub fn par_batches<S, R: Send>(
        &mut self,
        n: usize,
        batch_len: usize,
        init_scratch: impl Fn() -> S + Sync,
        batch: impl Fn(&mut S, &mut Self, Range<usize>) -> R + Sync,
    ) -> Vec<R> {
        self.par_batches_in(0..batch_count(n, batch_len), n, batch_len, init_scratch, batch)
    }

    /// Runs only the batches of [`par_batches`](Self::par_batches) whose numbers are in `batches`.
    ///
    /// Processes that start from equal engines can share a job in this way: their results, joined
    /// in order, are those of the whole, and each engine moves as if it had run the whole.
    ///
    /// # Panics
    ///
    /// If `batch_len` is zero, `batches` is not within `0..n.div_ceil(batch_len)`, or there is no
    /// memory for the results.
    #[track_caller]
    pub fn par_batches_in<S, R: Send>(
        &mut self,
        batches: Range<usize>,
        n: usize,
        batch_len: usize,
        init_scratch: impl Fn() -> S + Sync,
        batch: impl Fn(&mut S, &mut Self, Range<usize>) -> R + Sync,
    ) -> Vec<R> {
        let count = batch_count(n, batch_len);
        assert!(
            batches.start <= batches.end && batches.end <= count,
            "batches must be a range within 0..{count}, but is {batches:?}"
        );
        let span = self.expect_span(Layout::of::<u32>(1), 1);
        let job = self.reader.origin.key.derive(Domain::Job, span.start);
        let mut results = memory::vec_with_capacity(batches.len());
        threads::map_into(&mut results, batches, init_scratch, |scratch, number| {
            let mut engine = self.with_key(job.derive(Domain::Batch, number as u128));
            let first = number * batch_len;
            batch(scratch, &mut engine, first..first + batch_len.min(n - first))
        });
        self.move_past(span);
        results
    }
}

#[track_caller]
fn batch_count(n: usize, batch_len: usize) -> usize {
    assert!(batch_len > 0, "batch_len must be at least 1, but is 0");
    n.div_ceil(batch_len)
}
