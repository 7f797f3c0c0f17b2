//! Rows that each have their own trials and weights.

use super::tree::{self, BLOCK, Division, block_len};
use super::{Multinomial, check_trials};
use crate::engine::Engine;
use crate::error::{Error, require, same_length};
use crate::kernel::{Reader, RowKernel, check_row_len, largest_unchecked, largest_weight};
use crate::simd::Scratch;
use crate::threads::Threads;
use crate::variates::counts::{self, Count};

/// A [`Multinomial`] with its own parameters for each row, from [`Multinomial::each`].
///
/// Each row is the one that the plain distribution would give in that place.
///
/// ```
/// use lanerand::prelude::*;
///
/// let (trials, weights, mut counts) = ([5_u32, 9], [1.0, 0.0, 0.0, 0.0, 0.5, 0.5], [0; 6]);
/// Multinomial::each(&trials, &weights)?.fill(&mut Engine::new(1), &mut counts)?;
/// assert!(counts[..4] == [5, 0, 0, 0] && counts[4] + counts[5] == 9);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Multinomials<'a, T> {
    trials: &'a [T],
    weights: &'a [f64],
}

impl<T: Count> Multinomial<T> {
    /// From the trials of each row, and the weights row after row.
    ///
    /// # Errors
    ///
    /// There must be a row, and equally many weights for each. Each must suit [`new`](Self::new).
    pub fn each<'a>(trials: &'a [T], weights: &'a [f64]) -> Result<Multinomials<'a, T>, Error> {
        require(!trials.is_empty(), "the number of rows", 0, "at least 1")?;
        let len = weights.len().div_ceil(trials.len());
        check_row_len("the number of weights", len)?;
        same_length("weights", weights.len(), len.saturating_mul(trials.len()))?;
        largest_weight("weight", weights)?;
        for (at, (&trials, row)) in trials.iter().zip(weights.chunks_exact(len)).enumerate() {
            let has_weight = row.iter().any(|&weight| weight > 0.0);
            check_trials(trials)
                .and_then(|()| require(has_weight, "a row's largest weight", 0.0, "above 0"))
                .map_err(|error| error.at(at))?;
        }
        Ok(Multinomials { trials, weights })
    }
}

impl<T: Count> Multinomials<'_, T> {
    /// The number of values in a row, which is at least 1.
    pub fn row_len(&self) -> usize {
        self.weights.len() / self.trials.len()
    }

    /// Fills `out`, on this thread.
    ///
    /// # Errors
    ///
    /// If `out` is not as long as the weights, or the stream would end.
    pub fn fill(&self, rng: &mut Engine, out: &mut [T]) -> Result<(), Error> {
        self.fill_on(rng, Threads::One, out)
    }

    /// Fills `out` on rayon's current pool, with the same values.
    ///
    /// # Errors
    ///
    /// As for [`fill`](Self::fill).
    pub fn par_fill(&self, rng: &mut Engine, out: &mut [T]) -> Result<(), Error> {
        self.fill_on(rng, Threads::Pool, out)
    }

    pub(crate) fn fill_on(
        &self,
        rng: &mut Engine,
        threads: Threads,
        out: &mut [T],
    ) -> Result<(), Error> {
        same_length("out", out.len(), self.weights.len())?;
        let len = self.row_len();
        rng.fill_rows_by(Multinomial::<T>::layout(len), len, threads, out, &|reader, first, out| {
            let (trials, weights) = (&self.trials[first / len..], &self.weights[first..]);
            Self { trials: &trials[..out.len() / len], weights: &weights[..out.len()] }
                .fill_from(reader, out);
        })
    }

    #[inline(never)]
    fn fill_from(&self, reader: &mut Reader, out: &mut [T]) {
        let (len, block) = (self.row_len(), block_len(self.row_len()));
        let run = BLOCK / block;
        let (mut count_room, mut division_room) =
            (Scratch::<u64, BLOCK>::new(), Scratch::<Division, BLOCK>::new());
        let runs = self.trials.chunks(run).zip(self.weights.chunks(run * len));
        for ((trials, weights), out) in runs.zip(out.chunks_mut(run * len)) {
            if len > BLOCK {
                let law = Multinomial::new(trials[0], weights).expect("each row was checked");
                law.fill_from(reader, out);
                continue;
            }
            let cells = trials.len() * block;
            let (counts, divisions) = (count_room.take(cells), division_room.take(cells));
            let rows = weights.chunks_exact(len).map(
                #[inline(always)]
                |row| (row, largest_unchecked(row)),
            );
            tree::weigh(rows, divisions);
            counts.iter_mut().zip(trials).for_each(|(count, &trials)| *count = trials.into());
            tree::spread(&reader.tile(counts::LAYOUT, cells), block, divisions, counts);
            tree::write(counts, block, 0, len, out);
            reader.advance(counts::LAYOUT.bytes(cells));
        }
    }
}
