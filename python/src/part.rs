//! A block of a larger array, whose values are runs of the stream with gaps between them.

use crate::errors::value_error;
use crate::fill::{Buffers, CHUNK, Fill};
use crate::interrupt::in_slabs;
use crate::strided::Strided;
use lanerand::Engine;
use pyo3::prelude::*;
use std::ops::Range;

/// Runs that start up to this many values apart are quicker made as one, gaps and all.
const NEAR: usize = 48;

/// Fills the target with runs of equal length. The addresses of `starts` are their places in the
/// stream, counted in draws from the engine's, and they must rise.
pub fn fill(py: Python, rng: &mut Engine, fill: &Fill, starts: &Strided) -> PyResult<()> {
    let (target, run) = (fill.target, fill.target.len / fill.width() / starts.len());
    let width = fill.width();
    let (mut buffers, mut position) = (Buffers::default(), 0);
    // Makes the runs with these numbers, from the place `start` on and `step` apart.
    let mut evenly = |runs: Range<usize>, start: usize, step: usize| {
        let near = fill.varying.is_none() && (1..=NEAR).contains(&step.saturating_mul(width));
        let together = if near { CHUNK / (step * width) } else { 1 };
        for at in runs.clone().step_by(together) {
            let (count, place) = (together.min(runs.end - at), start + (at - runs.start) * step);
            fill.first.try_skip(rng, (place - position) as u128).map_err(value_error)?;
            position = place + (count - 1) * step + run;
            if count == 1 {
                fill.range(rng, at * run..(at + 1) * run, &mut buffers)?;
                continue;
            }
            let bytes = buffers.scratch.fill(fill.first, rng, (position - place) * width)?;
            for (at, bytes) in (at..).zip(bytes.chunks(step * width * target.size)) {
                target.scatter(fill.places(at * run..(at + 1) * run), bytes);
            }
        }
        Ok(())
    };
    in_slabs(py, starts.len(), (run * width).max(NEAR), |slab| {
        py.detach(|| {
            let mut result = Ok(());
            starts.for_each_run(slab.clone(), |runs, start, step| {
                if result.is_ok() {
                    let runs = slab.start + runs.start..slab.start + runs.end;
                    result = evenly(runs, start.addr(), step.unsigned_abs());
                }
            });
            result
        })
    })
}
