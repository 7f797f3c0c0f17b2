//! A row is halved again and again, and a binomial divides each count between its halves.
//!
//! ```text
//! for each block of cells:
//!     count = binomial(trials left, the block's share of the weight left)
//!     until each part is one cell:
//!         left half's count = binomial(count, its share of the part's weight)
//! ```
//!
//! The binomials of one level are independent, within a row and across rows, so they fill vectors
//! however long the rows are. A division reads the word of the first cell of its right half, which
//! spaces the words of a level evenly. That leaves a block's first word for its own count.

use crate::engine::RowSampler;
use crate::error::{Error, require};
use crate::kernel::{Layout, One, Param, Reader, RowKernel, Tile, check_row_len, largest_weight};
use crate::simd::{Scratch, on_one_lane};
use crate::variates::counts::{self, Count, Law};
use alloc::vec;
use alloc::vec::Vec;

/// The most cells in a block. Each block of a row has the same power of two.
const BLOCK: usize = 1024;
/// The most cells in a tile, which has one block, or whole rows.
const TILE: usize = 4096;
/// So few binomials are quicker on one lane.
const ONE_BY_ONE: usize = 4;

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

/// The chance of the lighter side, since one near 1 would round the other away. Its sign is that of
/// the left side's weight less the right's, or minus if they are equal.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Division(f64);

impl Division {
    fn new(left: f64, right: f64) -> Self {
        let chance = left.min(right) / (left + right).max(f64::MIN_POSITIVE);
        Self(if left > right { chance } else { -chance })
    }

    /// The counts of both sides, from that of the lighter.
    #[inline(always)]
    fn sides(self, count: u64, lighter: u64) -> [u64; 2] {
        let left = if self.0.is_sign_negative() { lighter } else { count - lighter };
        [left, count - left]
    }
}

fn block_len(len: usize) -> usize {
    len.next_power_of_two().min(BLOCK)
}

impl<T: Count> Multinomial<T> {
    /// The weights need not sum to 1.
    ///
    /// # Errors
    ///
    /// There must be from 1 to 1e8 weights, each finite and not negative, and one above 0. There may
    /// be 1e15 trials at most.
    pub fn new(trials: T, weights: &[f64]) -> Result<Self, Error> {
        require(trials.into() <= u64::MAX_MEAN as u64, "trials", trials, "at most 1e15")?;
        check_row_len("the number of weights", weights.len())?;
        let (largest, block) = (largest_weight("weight", weights)?, block_len(weights.len()));
        require(largest > 0.0, "the largest weight", largest, "above 0")?;

        let mut divisions = vec![Division(0.0); weights.len().next_multiple_of(block)];
        // Part i has the halves 2 i and 2 i + 1, and part 1 is the block.
        let (mut parts, mut later) = (vec![0.0; 2 * block], 0.0);
        for (weights, divisions) in weights.chunks(block).zip(divisions.chunks_mut(block)).rev() {
            for (i, cell) in parts[block..].iter_mut().enumerate() {
                *cell = weights.get(i).map_or(0.0, |weight| weight.abs() / largest);
            }
            for i in (1..block).rev() {
                divisions[i] = Division::new(parts[2 * i], parts[2 * i + 1]);
                parts[i] = parts[2 * i] + parts[2 * i + 1];
            }
            divisions[0] = Division::new(parts[1], later);
            later += parts[1];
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

/// Replaces the first half of `counts` by both sides of each. The divisions repeat, and their words
/// are `step` apart from word `first` on.
#[inline(never)]
fn divide(tile: &Tile, [first, step]: [usize; 2], divisions: &[Division], counts: &mut [u64]) {
    let (len, last) = (counts.len() / 2, divisions.len() - 1);
    let (mut chance_room, mut lighter_room, mut word_room) = (
        Scratch::<f64, { TILE / 2 }>::new(),
        Scratch::<u64, { TILE / 2 }>::new(),
        Scratch::<u64, { TILE / 2 + Tile::SLACK_WORDS }>::new(),
    );
    if len <= ONE_BY_ONE {
        return on_one_lane!(tile.cpu(), |lane| for i in (0..len).rev() {
            let (division, mut lighter) = (divisions[i & last], [0]);
            let Tile { bytes, retry, .. } = *tile;
            let one = Tile { mode: One { lane, is_second: false }, bytes, retry };
            if counts[i] > 0 {
                let law = Law::Binomial(Param::Same(counts[i]), Param::Same(division.0.abs()));
                counts::run(law, &one.select::<1>(first + i * step, 1, &mut []), &mut lighter);
            }
            let sides = division.sides(counts[i], lighter[0]);
            counts[2 * i..][..2].copy_from_slice(&sides);
        });
    }
    let (chances, lighter) = (chance_room.take(len), lighter_room.take(len));
    chances.iter_mut().enumerate().for_each(|(i, chance)| *chance = divisions[i & last].0.abs());
    let tile = tile.select::<1>(first, step, word_room.take(len + Tile::SLACK_WORDS));
    counts::run(Law::Binomial(Param::Each(&counts[..len]), Param::Each(chances)), &tile, lighter);
    for (i, &lighter) in lighter.iter().enumerate().rev() {
        let sides = divisions[i & last].sides(counts[i], lighter);
        counts[2 * i..][..2].copy_from_slice(&sides);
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
                    divide(tile, [0, block], &divisions[..1], &mut counts[..2]);
                    left = counts[1];
                }
                for parts in (0..block.ilog2()).map(|level| 1 << level) {
                    let (step, counts) = (block / parts, &mut counts[..2 * parts * rows]);
                    divide(tile, [step / 2, step], &divisions[parts..][..parts], counts);
                }
                for (row, counts) in out.chunks_exact_mut(len).zip(counts.chunks_exact(block)) {
                    let cells = row[first..].iter_mut().zip(counts);
                    cells.for_each(|(cell, &count)| *cell = T::truncate(count));
                }
                reader.advance(counts::LAYOUT.bytes(counts.len()));
            }
        }
    }
}

impl<T: Count> RowSampler for Multinomial<T> {
    type Output = T;
}
