//! From weights to whole numbers of words.

use crate::error::{Error, require};
use crate::kernel::largest_weight;
use crate::simd::{Cpu, MAX_LANES, Simd, Twice, Vector, dispatch, vectorize};
use alloc::vec::Vec;
use bytemuck::must_cast_slice;

const WORDS: u128 = 1 << 64;

/// How many of the 2^64 words pick each index. Zeros pad the indices to a power of two.
pub enum Shares {
    /// At least two are above 0.
    Several(Vec<u64>),
    /// One index has them all.
    Only { index: usize, columns: usize },
}

impl Shares {
    pub fn new(weights: &[f64]) -> Result<Self, Error> {
        let len = weights.len();
        require((1..=1 << 31).contains(&len), "the number of weights", len, "from 1 to 2^31")?;
        let largest = largest_weight("weight", weights)?;
        require(largest > 0.0, "the largest weight", largest, "above 0")?;

        let columns = len.next_power_of_two();
        let mut shares = Vec::with_capacity(columns.max(MAX_LANES));
        shares.extend_from_slice(must_cast_slice(weights));
        shares.resize(len.next_multiple_of(MAX_LANES), 0);
        let place = &mut shares[..];
        let given = vectorize!(Cpu::best(), |simd| round_down(Twice(simd), largest, place));
        shares.resize(columns, 0);
        let only = dispatch(
            #[inline(always)]
            || {
                give_back(WORDS.saturating_sub(given) as usize, weights, &mut shares);
                settle_on_largest(&mut shares[..len])
            },
        );
        Ok(only.map_or(Self::Several(shares), |index| Self::Only { index, columns }))
    }
}

/// Replaces the bits of each weight by its share, rounded down, and returns the sum of those.
#[inline(always)]
fn round_down<S: Simd>(simd: S, largest: f64, values: &mut [u64]) -> u128 {
    // Summing integers neither overflows nor depends on the order.
    const ONE: f64 = (1_u128 << 96) as f64;
    let total = sum_whole_parts(
        simd,
        values,
        #[inline(always)]
        |weight| {
            let ratio = weight / largest;
            (ratio.bits(), whole_part(ratio * ONE))
        },
    );
    let per_largest = WORDS as f64 / (total as f64 / ONE);
    sum_whole_parts(
        simd,
        values,
        #[inline(always)]
        |ratio| {
            let [high, low] = whole_part(ratio * per_largest);
            // All 2^64 words are held as one fewer.
            ((high << 48) + low - (high >> 16), [high, low])
        },
    )
}

/// The whole part of numbers from 0 to 2^96, in halves of 48 bits.
#[inline(always)]
fn whole_part<S: Simd>(x: Vector<S, f64>) -> [Vector<S, u64>; 2] {
    const HALF: f64 = (1_u64 << 48) as f64;
    let high = (x * (1.0 / HALF)).floor_to_integer();
    [high, (x - high.to_float::<f64>() * HALF).floor_to_integer()]
}

/// `f` gives what replaces each vector of floats, and a [`whole_part`] to add to the sum.
#[inline(always)]
fn sum_whole_parts<S: Simd>(
    simd: S,
    values: &mut [u64],
    f: impl Fn(Vector<S, f64>) -> (Vector<S, u64>, [Vector<S, u64>; 2]),
) -> u128 {
    let mut sum = 0;
    // The sum of so many halves fits 64 bits.
    for run in values.chunks_mut(1 << 15) {
        let [mut highs, mut lows] = [Vector::splat(simd, 0_u64); 2];
        for block in run.chunks_exact_mut(simd.lanes::<u64>()) {
            let (value, [high, low]) = f(Vector::<S, u64>::load(simd, block).cast());
            value.store(block);
            (highs, lows) = (highs + high, lows + low);
        }
        let [high, low] = [highs.to_array(), lows.to_array()].map(|all| all.iter().sum::<u64>());
        sum += (u128::from(high) << 48) + u128::from(low);
    }
    sum
}

/// Rounding down loses up to a word for each weight. The first weights above 0 each get one back.
#[inline(always)]
fn give_back(mut lost: usize, weights: &[f64], shares: &mut [u64]) {
    for (shares, weights) in shares.chunks_mut(256).zip(weights.chunks(256)) {
        let wanted = weights.iter().filter(|&&weight| weight > 0.0).count();
        let pairs = shares.iter_mut().zip(weights);
        if wanted > lost {
            return pairs
                .filter(|pair| *pair.1 > 0.0)
                .take(lost)
                .for_each(|(share, _)| *share += 1);
        }
        pairs.for_each(|(share, &weight)| *share += u64::from(weight > 0.0));
        lost -= wanted;
    }
}

/// What is still over or short is an `f64`'s rounding, which matters least to the last of the
/// largest shares. Returns its index if it is the only one.
#[inline(always)]
fn settle_on_largest(shares: &mut [u64]) -> Option<usize> {
    let (mut most, mut sum) = (0, 0_u64);
    for &share in &*shares {
        (most, sum) = (most.max(share), sum.wrapping_add(share));
    }
    let at = shares.iter().rposition(|&share| share == most).expect("there is a weight");
    shares[at] = most.wrapping_sub(sum);
    (sum == most).then_some(at)
}
