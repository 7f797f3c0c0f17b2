//! The only code that knows of threads. Without the `rayon` feature it runs on the calling one.

use alloc::vec::Vec;
use core::ops::Range;
#[cfg(feature = "rayon")]
use rayon::prelude::*;

/// Costs are in units of the time to generate one byte, of which a nanosecond is about this many.
pub const COST_PER_NANOSECOND: usize = 32;
/// The least work that repays waking a thread.
const WAKE_COST: usize = 1 << 20;
/// Several pieces for each thread even out the threads' speeds.
const PIECES_PER_THREAD: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Threads {
    One,
    /// Rayon's current pool, where that pays.
    Pool,
}

impl Threads {
    /// How long to make the pieces of `len` values that cost `cost` each, when starting a piece costs
    /// `start_cost`. Gives `len` if threads would not pay.
    pub fn piece_len(self, len: usize, cost: usize, start_cost: usize) -> usize {
        // A fuzzer gets through more inputs if short fills are cut up as long ones are.
        let work = len.saturating_mul(cost).saturating_mul(if cfg!(fuzzing) { 64 } else { 1 });
        let affordable = work / WAKE_COST.saturating_add(start_cost);
        if self == Self::One || affordable < 2 {
            return len;
        }
        // Only now, since asking starts rayon's pool.
        #[cfg(feature = "rayon")]
        let threads = rayon::current_num_threads();
        #[cfg(not(feature = "rayon"))]
        let threads = 1;
        // A thread gets more than one piece only if their starts stay a small part of its work.
        let cheap_starts = work / threads / WAKE_COST.saturating_add(start_cost.saturating_mul(32));
        let rounds = if threads == 1 { 1 } else { cheap_starts.clamp(1, PIECES_PER_THREAD) };
        len.div_ceil(affordable.min(threads * rounds)).next_multiple_of(4096).min(len)
    }
}

/// Calls `f` with each piece of `out` and the index of its first element. Returns the last result.
pub fn for_each_piece<T: Send, R: Send>(
    out: &mut [T],
    piece_len: usize,
    f: impl Fn(usize, &mut [T]) -> R + Sync,
) -> Option<R> {
    let run = |(index, piece)| f(index * piece_len, piece);
    #[cfg(feature = "rayon")]
    return out
        .par_chunks_mut(piece_len)
        .with_max_len(1)
        .enumerate()
        .map(run)
        .reduce_with(|_, last| last);
    #[cfg(not(feature = "rayon"))]
    return out.chunks_mut(piece_len).enumerate().map(run).reduce(|_, last| last);
}

/// Gives the empty `results` that of `f` for each index, in order. Calls on one thread share a
/// value from `init`.
pub fn map_into<S, R: Send>(
    results: &mut Vec<R>,
    indices: Range<usize>,
    init: impl Fn() -> S + Sync,
    f: impl Fn(&mut S, usize) -> R + Sync,
) {
    #[cfg(feature = "rayon")]
    indices.into_par_iter().map_init(&init, &f).collect_into_vec(results);
    #[cfg(not(feature = "rayon"))]
    {
        let mut scratch = init();
        results.extend(indices.map(|index| f(&mut scratch, index)));
    }
}
