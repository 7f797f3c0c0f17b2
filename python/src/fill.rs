//! Getting values into a target, in C order, on as many threads as pay.

use crate::errors::value_error;
use crate::interrupt::{DETACH_FROM, in_slabs};
use crate::job::{Columns, Job};
use crate::shared::Shared;
use crate::target::{Scratch, Target};
use crate::threads;
use lanerand::Engine;
use lanerand::catalogue::AnySampler;
use pyo3::prelude::*;
use std::ops::Range;

/// How many values' parameters, or values, are copied at a time. They stay in the cache.
pub const CHUNK: usize = 1 << 13;

pub fn chunks(range: Range<usize>, len: usize) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(len).map(move |start| start..range.end.min(start + len))
}

/// Checks the parameters of a job's `len` draws.
pub fn check(py: Python, job: &Job, len: usize) -> PyResult<()> {
    if len == 0 {
        return job.sampler(0..0, &mut Columns::new()).map(drop);
    }
    threads::for_pieces(py, len, job.weight(), |range| {
        let mut columns = Columns::new();
        chunks(range, job.reach()).try_for_each(|chunk| job.sampler(chunk, &mut columns).map(drop))
    })
}

/// A target, and where its values come from.
pub struct Fill<'a> {
    /// The sampler of the first values, and of all unless there is a `varying` job.
    pub first: &'a AnySampler<'a>,
    pub varying: Option<&'a Job<'a>>,
    pub target: &'a Target<'a>,
}

/// What one thread needs for a fill.
#[derive(Default)]
pub struct Buffers {
    columns: Columns,
    pub scratch: Scratch,
}

impl Fill<'_> {
    /// How many values a draw has.
    pub fn width(&self) -> usize {
        self.first.row_len().unwrap_or(1)
    }

    /// The places in the target of some draws' values.
    pub fn places(&self, draws: Range<usize>) -> Range<usize> {
        draws.start * self.width()..draws.end * self.width()
    }

    /// Makes some of the draws, on this thread.
    pub fn range(
        &self,
        rng: &mut Engine,
        draws: Range<usize>,
        buffers: &mut Buffers,
    ) -> PyResult<()> {
        let Buffers { columns, scratch } = buffers;
        let mut write = |sampler: &AnySampler, draws| {
            self.target.write(sampler, rng, self.places(draws), scratch, None)
        };
        match self.varying {
            None if self.target.direct => write(self.first, draws),
            None => chunks(draws, CHUNK.div_ceil(self.width()))
                .try_for_each(|chunk| write(self.first, chunk)),
            Some(job) => chunks(draws, job.reach())
                .try_for_each(|chunk| write(&job.sampler(chunk.clone(), columns)?, chunk)),
        }
    }

    /// Fills all of the target.
    #[inline]
    pub fn all(&self, py: Python, shared: &Shared) -> PyResult<()> {
        let len = self.target.len;
        if len < DETACH_FROM && self.varying.is_none() {
            let scratch = &mut Scratch::default();
            return self.target.write(self.first, &mut shared.lock(py), 0..len, scratch, None);
        }
        self.detached(py, shared)
    }

    fn detached(&self, py: Python, shared: &Shared) -> PyResult<()> {
        let Self { first, target, .. } = *self;
        let (len, weight) = (target.len / self.width(), self.width());
        let pool = threads::pool_for(py, len * weight)?;
        let slab = |rng: &mut Engine, slab: Range<usize>| {
            if target.direct && self.varying.is_none() {
                return target.write(
                    first,
                    rng,
                    self.places(slab),
                    &mut Scratch::default(),
                    pool.as_deref(),
                );
            }
            *rng = threads::in_pieces(pool.as_deref(), slab.clone(), weight, |piece| {
                let mut rng = rng.clone();
                first
                    .try_skip(&mut rng, (piece.start - slab.start) as u128)
                    .map_err(value_error)?;
                self.range(&mut rng, piece, &mut Buffers::default()).map(|()| rng)
            })?;
            Ok(())
        };
        let skip = |rng: &mut Engine| first.try_skip(rng, len as u128);
        shared
            .lend(py, skip, |rng| in_slabs(py, len, weight, |range| py.detach(|| slab(rng, range))))
    }
}
