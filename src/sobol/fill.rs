//! Cutting a fill into pieces for threads, and into tiles that stay in the cache.

use super::cursor::Cursor;
use crate::engine::memory::Plan;
use crate::math::normal_quantile_on;
use crate::simd::{Cpu, NonTemporal, Real, Scratch, aligned_part, vectorize};
use crate::threads::{self, Threads};

/// How many uniforms become normals at a time.
const TILE: usize = 4096;
/// How many uniforms wait on the stack for non-temporal stores.
const STAGED: usize = 512;

#[derive(Clone, Copy, PartialEq)]
pub enum Law {
    Uniform,
    Normal,
}

/// A fill that starts at `point`.
#[derive(Clone, Copy)]
pub struct Job {
    pub cpu: Cpu,
    pub point: u64,
    pub law: Law,
    pub threads: Threads,
}

impl Job {
    // These two are not generic, so the kernels are compiled once, in this crate.
    pub fn run_singles(self, cursor: &mut Cursor<f32>, out: &mut [f32]) {
        self.run(cursor, out);
    }

    pub fn run_doubles(self, cursor: &mut Cursor<f64>, out: &mut [f64]) {
        self.run(cursor, out);
    }

    fn run<T: Real>(self, cursor: &mut Cursor<T>, out: &mut [T]) {
        let cost = size_of::<T>() * if self.law == Law::Normal { 6 } else { 1 };
        let piece_len = self.threads.piece_len(out.len(), cost, cursor.seek_cost());
        let plan = Plan::new(out);
        if piece_len == out.len() {
            return self.fill_piece(cursor, 0, out, &plan);
        }
        threads::for_each_piece(out, piece_len, |first, piece| {
            self.fill_piece(&mut cursor.clone(), first, piece, &plan);
        });
    }

    /// `first` is the index of `out[0]` within the whole fill.
    fn fill_piece<T: Real>(
        self,
        cursor: &mut Cursor<T>,
        mut first: usize,
        out: &mut [T],
        plan: &Plan,
    ) {
        let mut write = |out: &mut [T]| {
            cursor.write(self.cpu, self.point, first, out);
            first += out.len();
        };
        if self.law == Law::Normal {
            plan.for_each_part(out, &mut |_, part| {
                for tile in part.chunks_mut(TILE) {
                    write(tile);
                    normal_quantile_on(self.cpu, tile);
                }
            });
        } else if plan.non_temporal {
            let (aligned, mut scratch) = (aligned_part(out), Scratch::<T, STAGED>::new());
            write(&mut out[..aligned.start]);
            let bytes = bytemuck::must_cast_slice_mut(&mut out[aligned.clone()]);
            NonTemporal::for_each_part(bytes, STAGED * size_of::<T>(), |part| {
                let tile = scratch.take(part.len() / size_of::<T>());
                write(tile);
                let bytes = bytemuck::must_cast_slice(tile);
                vectorize!(self.cpu, |simd| part.map(simd, bytes, core::convert::identity));
            });
            write(&mut out[aligned.end..]);
        } else {
            plan.for_each_part(out, &mut |_, part| write(part));
        }
    }
}
