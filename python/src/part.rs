//! A block of a larger array, whose values are runs of the stream with gaps between them.

use crate::errors::value_error;
use crate::fill::{Buffers, CHUNK, Fill};
use crate::interrupt::in_slabs;
use crate::strided::Strided;
use lanerand::Engine;
use pyo3::prelude::*;
use std::ops::Range;

/// Runs with up to this many values between them are quicker made as one, gaps and all.
const NEAR: usize = 48;
/// The same for uniform values, which cost little more to make than to skip.
const NEAR_IF_UNIFORM: usize = CHUNK / 4;

/// Fills the target with runs of equal length. The addresses of `starts` are their places in the
/// stream, counted in draws from the engine's, and they must rise.
pub fn fill(
    py: Python,
    rng: &mut Engine,
    fill: &Fill,
    starts: &Strided,
    is_uniform: bool,
) -> PyResult<()> {
    let (target, run) = (fill.target, fill.target.len / fill.width() / starts.len());
    let (width, near) = (fill.width(), if is_uniform { NEAR_IF_UNIFORM } else { NEAR });
    let (mut buffers, mut position) = (Buffers::default(), 0);
    // Makes the runs with these numbers, from the place `start` on and `step` apart.
    let mut evenly = |runs: Range<usize>, start: usize, step: usize| {
        let is_near = fill.varying.is_none() && (run..=run + near / width).contains(&step);
        let together = if is_near { (CHUNK / (step * width)).max(1) } else { 1 };
        for at in runs.clone().step_by(together) {
            let (count, place) = (together.min(runs.end - at), start + (at - runs.start) * step);
            fill.first.try_skip(rng, (place - position) as u128).map_err(value_error)?;
            position = place + (count - 1) * step + run;
            if count == 1 {
                fill.range(rng, at * run..(at + 1) * run, &mut buffers)?;
                continue;
            }
            let bytes = buffers.scratch.fill(fill.first, rng, (position - place) * width)?;
            let draw = width * target.size;
            close_gaps(bytes, run * draw, step * draw);
            target.scatter(fill.places(at * run..(at + count) * run), bytes);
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

/// Moves runs of `len` bytes, which start `step` apart, together at the front.
fn close_gaps<T: Copy>(bytes: &mut [T], len: usize, step: usize) {
    #[inline(always)]
    fn close<T: Copy>(bytes: &mut [T], len: usize, step: usize) {
        for at in 1..bytes.len().div_ceil(step) {
            bytes.copy_within(at * step..at * step + len, at * len);
        }
    }
    // A copy of a known length needs no call.
    match len {
        4 => close(bytes, 4, step),
        8 => close(bytes, 8, step),
        16 => close(bytes, 16, step),
        _ => close(bytes, len, step),
    }
}
