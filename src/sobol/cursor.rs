//! Writing the points as one flat run of floats.
//!
//! ```text
//! point[0] = shift
//! point[n] = point[n - 1] xor direction[trailing zeros of n]
//! ```
//!
//! That step is only as wide as a point, so a point of a few dimensions would waste most of a
//! vector. But the points are linear in the bits of n. Within an aligned block of 2^b points, each
//! is the block's first point xor an offset, and the offsets are the same in every block:
//!
//! ```text
//! value[i] = first[i mod dimensions] xor offsets[i]
//! ```
//!
//! `first` is followed by a repeat of its start, so a whole vector can be loaded from any
//! dimension on. It also carries the exponent of 1, so one subtraction makes the word a fraction.

use super::aligned::Aligned;
use super::directions::{DIGITS, Dimension};
use crate::simd::{Cpu, MAX_LANES, Real, Simd, Unsigned, Vector, ones, vectorize};
use alloc::sync::Arc;

/// A block has at least this many values, and points, to repay the step to the next.
const BLOCK_VALUES: usize = 2048;
const BLOCK_POINTS: usize = 4;

/// The points in one type of float, and the block that was last written.
#[derive(Clone)]
pub struct Cursor<T: Real> {
    tables: Arc<Tables<T>>,
    block: u64,
    first: Aligned<T::Bits>,
}

struct Tables<T: Real> {
    dimensions: usize,
    /// b.
    block_bits: usize,
    /// What a float from 1 to 2 exceeds its value by.
    excess: T,
    offsets: Aligned<T::Bits>,
    /// What each bit of the Gray code of a block's number adds to `first`, in rows as long as that.
    steps: Aligned<T::Bits>,
}

fn gray(n: u64) -> u64 {
    n ^ n >> 1
}

impl<T: Real> Cursor<T> {
    /// A centred value lies half way between those that its digits could give, so is never 0.
    pub fn new(dimensions: &[Dimension], centred: bool) -> Self {
        let count = dimensions.len();
        let points = BLOCK_VALUES.div_ceil(count).next_power_of_two().max(BLOCK_POINTS);
        let (b, width) = (points.ilog2() as usize, (count + MAX_LANES).next_multiple_of(MAX_LANES));
        let word = |digits: u64| T::Bits::truncate(digits >> (DIGITS - T::FRACTION_BITS));

        let mut first = Aligned::zeroed(width);
        let mut offsets = Aligned::zeroed(points * count);
        let mut steps = Aligned::zeroed((DIGITS - b) * width);
        for (column, Dimension { numbers, shift }) in
            dimensions.iter().cycle().take(width).enumerate()
        {
            first[column] = T::Bits::truncate(word(*shift).into() | T::bits_of(1.0));
            // Bit b - 1 of a point's Gray code flips at every step from block to block.
            for (step, number) in steps[column..].iter_mut().step_by(width).zip(&numbers[b..]) {
                *step = word(number ^ numbers[b - 1]);
            }
        }
        for (column, Dimension { numbers, .. }) in dimensions.iter().enumerate() {
            let mut offset = 0;
            for point in 1..points {
                offset ^= numbers[point.trailing_zeros() as usize];
                offsets[point * count + column] = word(offset);
            }
        }
        let excess = T::round_from(if centred { 1.0 - T::EPSILON / 2.0 } else { 1.0 });
        Self {
            tables: Arc::new(Tables { dimensions: count, block_bits: b, excess, offsets, steps }),
            block: 0,
            first,
        }
    }

    /// What the farthest jump costs, as [`threads`](crate::threads) counts.
    pub fn seek_cost(&self) -> usize {
        size_of_val(&self.tables.steps[..])
    }

    /// Writes the values that start `skipped` values after the start of `point`.
    pub fn write(&mut self, cpu: Cpu, point: u64, skipped: usize, out: &mut [T]) {
        vectorize!(cpu, |simd| self.write_on(simd.wide(), point, skipped, out));
    }

    #[inline(always)]
    fn write_on<S: Simd>(&mut self, simd: S, point: u64, skipped: usize, mut out: &mut [T]) {
        let Tables { dimensions, block_bits, excess, ref offsets, ref steps } = *self.tables;
        let (offsets, steps) = (&offsets[..], &steps[..]);
        let (first, lanes) = (&mut self.first[..], simd.lanes::<T>());
        let (point, mut column) = (point + (skipped / dimensions) as u64, skipped % dimensions);
        let (mut block, stride) = (point >> block_bits, lanes % dimensions);
        let wrap = dimensions - stride;
        let mut start = (point - (block << block_bits)) as usize * dimensions + column;
        while !out.is_empty() {
            for bit in ones(gray(self.block ^ block)) {
                let step = steps[bit * first.len()..].chunks_exact(lanes);
                for (words, step) in first.chunks_exact_mut(lanes).zip(step) {
                    (Vector::load(simd, words) ^ Vector::load(simd, step)).store(words);
                }
            }
            let (part, rest) = out.split_at_mut(out.len().min(offsets.len() - start));
            let mut offsets = offsets[start..][..part.len()].chunks_exact(lanes);
            let mut vectors = part.chunks_exact_mut(lanes);
            for (out, offsets) in vectors.by_ref().zip(offsets.by_ref()) {
                let words = Vector::load(simd, &first[column..column + lanes])
                    ^ Vector::load(simd, offsets);
                (words.cast::<T>() - Vector::splat(simd, excess)).store(out);
                column = if column < wrap { column + stride } else { column - wrap };
            }
            let words = first[column..].iter().zip(offsets.remainder());
            for (out, (&word, &offset)) in vectors.into_remainder().iter_mut().zip(words) {
                *out =
                    bytemuck::cast::<_, T>(T::Bits::truncate(word.into() ^ offset.into())) - excess;
            }
            (self.block, block, start, column, out) = (block, block + 1, 0, 0, rest);
        }
    }
}
