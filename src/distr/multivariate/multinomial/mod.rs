//! A row is cut into blocks, whose counts a [`tree`] of binomials spreads over their cells.
//!
//! ```text
//! for each block of cells:
//!     count = binomial(trials left, the block's share of the weight left)
//! ```

mod each;
mod tree;

pub use each::Multinomials;

use crate::engine::RowSampler;
use crate::error::{Error, require};
use crate::kernel::{Layout, Reader, RowKernel, check_row_len, largest_weight};
use crate::simd::Scratch;
use crate::variates::counts::{self, Count};
use alloc::vec::Vec;
use bytemuck::zeroed_vec;
use tree::{BLOCK, Division, TILE, block_len};

/// How many of some trials fall in each cell, exactly.
///
/// The probability of counts k that sum to n is n! times the product of p^k / k! over the row, where
/// p is a cell's share of the weights. Every row sums to the trials, and a cell of weight 0 gets
/// none. The time is in proportion to the cells, whatever the trials.
///
/// ```
/// use lanerand::prelude::*;
///
/// let mut votes = [0; 3];
/// Multinomial::new(1000_u32, &[0.7, 0.3, 0.0])?.fill(&mut Engine::new(1), &mut votes)?;
/// assert!(votes[0] > 600 && votes[0] + votes[1] == 1000);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Multinomial<T> {
    trials: T,
    weights: Vec<f64>,
    /// For each block: the division between it and the later ones, and then its own, level by level.
    divisions: Vec<Division>,
}

#[inline]
fn check_trials<T: Count>(trials: T) -> Result<(), Error> {
    require(trials.into() <= u64::MAX_MEAN as u64, "trials", trials, "at most 1e15")
}

impl<T: Count> Multinomial<T> {
    /// The weights need not sum to 1.
    ///
    /// # Errors
    ///
    /// There must be from 1 to 1e8 weights, each finite and not negative, and one above 0. There may
    /// be 1e15 trials at most.
    pub fn new(trials: T, weights: &[f64]) -> Result<Self, Error> {
        check_trials(trials)?;
        check_row_len("the number of weights", weights.len())?;
        let (largest, block) = (largest_weight("weight", weights)?, block_len(weights.len()));
        require(largest > 0.0, "the largest weight", largest, "above 0")?;

        let (mut divisions, mut later) = (zeroed_vec(weights.len().next_multiple_of(block)), 0.0);
        for (weights, divisions) in weights.chunks(block).zip(divisions.chunks_mut(block)).rev() {
            let own = tree::weigh([(weights, largest)].into_iter(), divisions);
            divisions[0] = Division::new(own, later);
            later += own;
        }
        Ok(Self { trials, weights: weights.to_vec(), divisions })
    }

    /// The parameter `trials`.
    pub fn trials(&self) -> T {
        self.trials
    }

    /// The parameter `weights`.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }
}

impl<T: Count> RowKernel for Multinomial<T> {
    type Value = T;

    fn layout(len: usize) -> Layout {
        counts::LAYOUT.slower(3).times(len.next_multiple_of(block_len(len)))
    }

    fn len(&self) -> usize {
        self.weights.len()
    }

    #[inline(never)]
    fn fill_from(&self, reader: &mut Reader, out: &mut [T]) {
        let (len, block, mut room) =
            (self.len(), block_len(self.len()), Scratch::<u64, TILE>::new());
        let run = if len <= BLOCK { TILE / block } else { 1 };
        for out in out.chunks_mut(run * len) {
            let (rows, mut left) = (out.len() / len, self.trials.into());
            let counts = room.take(rows * block);
            for (first, divisions) in (0..).step_by(block).zip(self.divisions.chunks(block)) {
                let tile = &reader.tile(counts::LAYOUT, counts.len());
                counts[..rows].fill(left);
                if first + block < len {
                    tree::divide(tile, [0, block], &divisions[..1], &mut counts[..2]);
                    left = counts[1];
                }
                tree::spread(tile, block, divisions, counts);
                tree::write(counts, block, first, len, out);
                reader.advance(counts::LAYOUT.bytes(counts.len()));
            }
        }
    }
}

impl<T: Count> RowSampler for Multinomial<T> {
    type Output = T;
}
