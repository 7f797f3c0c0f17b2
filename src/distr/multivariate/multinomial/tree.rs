//! A block of a row is halved again and again, and a binomial divides each count between its halves.
//!
//! ```text
//! until each part is one cell:
//!     left half's count = binomial(count, its share of the part's weight)
//! ```
//!
//! The binomials of one level are independent, within a row and across rows, so they fill vectors
//! however long the rows are. A division reads the word of the first cell of its right half, which
//! spaces the words of a level evenly. That leaves a block's first word for its own count.
//!
//! The parts of n rows are numbered as in a heap: the whole blocks are parts n to 2 n - 1, and part i
//! has the halves 2 i and 2 i + 1.

use crate::kernel::{One, Param, Tile};
use crate::simd::{Scratch, dispatch, on_one_lane, vectorize};
use crate::variates::counts::{self, Count, Law};
use bytemuck::{Pod, Zeroable};

/// The most cells in a block. Each block of a row has the same power of two.
pub const BLOCK: usize = 1024;
/// The most cells in a tile, which has one block, or whole rows.
pub const TILE: usize = 4096;
/// So few binomials are quicker on one lane.
const ONE_BY_ONE: usize = 4;
/// So are those of a level in which only one part in this many has any trials.
const SPARSE: usize = 12;

pub fn block_len(len: usize) -> usize {
    len.next_power_of_two().min(BLOCK)
}

/// The chance of the lighter side, since one near 1 would round the other away. Its sign is that of
/// the left side's weight less the right's, or minus if they are equal.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Division(f64);

impl Division {
    #[inline(always)]
    pub fn new(left: f64, right: f64) -> Self {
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

/// Writes the division of each part of some blocks, which have [`BLOCK`] cells at most in all.
/// Each comes with the largest weight of its row. Returns the first's weight, in units of that.
pub fn weigh<'a>(
    blocks: impl ExactSizeIterator<Item = (&'a [f64], f64)>,
    divisions: &mut [Division],
) -> f64 {
    let (rows, cells, mut room) =
        (blocks.len(), divisions.len(), Scratch::<f64, { 2 * BLOCK }>::new());
    let parts = room.take(2 * cells);
    parts[cells..].fill(0.0);
    dispatch(
        #[inline(always)]
        || {
            for (cells, (weights, largest)) in
                parts[cells..].chunks_exact_mut(cells / rows).zip(blocks)
            {
                cells
                    .iter_mut()
                    .zip(weights)
                    .for_each(|(cell, weight)| *cell = weight.abs() / largest);
            }
            let mut end = cells;
            while end > rows {
                let (wholes, halves) = parts[end / 2..].split_at_mut(end / 2);
                let level = wholes.iter_mut().zip(&mut divisions[end / 2..end]);
                for ((whole, division), &[left, right]) in level.zip(halves.as_chunks().0) {
                    (*whole, *division) = (left + right, Division::new(left, right));
                }
                end /= 2;
            }
        },
    );
    parts[rows]
}

/// Turns the trials of some blocks, at the start of `counts`, into the counts of all their cells.
/// The divisions are those of as many blocks, or of one that serves them all.
#[inline]
pub fn spread(tile: &Tile, block: usize, divisions: &[Division], counts: &mut [u64]) {
    let levels = block.ilog2();
    for level in 0..levels {
        let (step, parts) = (block >> level, divisions.len() >> (levels - level));
        let len = counts.len() >> (levels - level);
        divide(tile, [step / 2, step], &divisions[parts..][..parts], &mut counts[..2 * len]);
    }
}

/// Replaces the first half of `counts` by both sides of each. The divisions repeat, and their words
/// are `step` apart from word `first` on.
#[inline]
pub fn divide(tile: &Tile, words: [usize; 2], divisions: &[Division], counts: &mut [u64]) {
    let len = counts.len() / 2;
    if len <= ONE_BY_ONE {
        divide_one_by_one(tile, words, divisions, counts);
    } else {
        divide_many(tile, words, divisions, counts);
    }
}

#[inline(never)]
fn divide_one_by_one(
    tile: &Tile,
    [first, step]: [usize; 2],
    divisions: &[Division],
    counts: &mut [u64],
) {
    let (len, last) = (counts.len() / 2, divisions.len().next_power_of_two() - 1);
    on_one_lane!(tile.cpu(), |lane| for i in (0..len).rev() {
        let mut sides = [0; 2];
        if counts[i] > 0 {
            let (division, mut lighter) = (divisions[i & last], [0]);
            let Tile { bytes, retry, .. } = *tile;
            let one = Tile { mode: One { lane, is_second: false }, bytes, retry };
            let law = Law::Binomial(Param::Same(counts[i]), Param::Same(division.0.abs()));
            counts::run(law, &one.select::<1>(first + i * step, 1, &mut []), &mut lighter);
            sides = division.sides(counts[i], lighter[0]);
        }
        counts[2 * i..][..2].copy_from_slice(&sides);
    });
}

#[inline(never)]
fn divide_many(tile: &Tile, [first, step]: [usize; 2], divisions: &[Division], counts: &mut [u64]) {
    let (len, last) = (counts.len() / 2, divisions.len().next_power_of_two() - 1);
    let wholes = &counts[..len];
    if vectorize!(tile.cpu(), |_simd| wholes.iter().filter(|&&count| count > 0).count())
        <= 1 + len / SPARSE
    {
        return divide_one_by_one(tile, [first, step], divisions, counts);
    }
    let [whole_room, lighter_room] = &mut [const { Scratch::<u64, { TILE / 2 }>::new() }; 2];
    let (mut chance_room, mut word_room) = (
        Scratch::<f64, { TILE / 2 }>::new(),
        Scratch::<u64, { TILE / 2 + Tile::SLACK_WORDS }>::new(),
    );
    let (wholes, chances, lighter) =
        (whole_room.take(len), chance_room.take(len), lighter_room.take(len));
    wholes.copy_from_slice(&counts[..len]);
    chances.iter_mut().enumerate().for_each(|(i, chance)| *chance = divisions[i & last].0.abs());
    let tile = tile.select::<1>(first, step, word_room.take(len + Tile::SLACK_WORDS));
    counts::run(Law::Binomial(Param::Each(wholes), Param::Each(chances)), &tile, lighter);
    for (i, (sides, (&whole, &lighter))) in
        counts.as_chunks_mut().0.iter_mut().zip(wholes.iter().zip(&*lighter)).enumerate()
    {
        *sides = divisions[i & last].sides(whole, lighter);
    }
}

/// Copies each block of `counts` to its row of `len` cells, from cell `first` on, but for padding.
#[inline]
pub fn write<T: Count>(counts: &[u64], block: usize, first: usize, len: usize, out: &mut [T]) {
    for (row, counts) in out.chunks_exact_mut(len).zip(counts.chunks_exact(block)) {
        row[first..].iter_mut().zip(counts).for_each(|(cell, &count)| *cell = T::truncate(count));
    }
}
