//! Walker's alias method (1977), built in integers.

use crate::error::{Error, require};
use crate::kernel::largest_weight;
use alloc::vec;
use alloc::vec::Vec;

/// A power of two of columns. The low bits of a word pick one, and the high bits are a coin.
/// A column holds its alias in its low bits, and the coins that it keeps in its high bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AliasTable(Vec<u64>);

impl AliasTable {
    pub fn new(weights: &[f64]) -> Result<Self, Error> {
        let len = weights.len();
        require((1..=1 << 31).contains(&len), "the number of weights", len, "from 1 to 2^31")?;
        let largest = largest_weight("weight", weights)?;
        require(largest > 0.0, "the largest weight", largest, "above 0")?;
        Ok(Self(match shares(weights, largest) {
            Ok(shares) => columns(shares),
            Err(only) => vec![only as u64; len.next_power_of_two()],
        }))
    }

    /// The function from a word to the index that it picks.
    #[inline(always)]
    pub fn look_up(&self) -> impl Fn(u64) -> u64 {
        let columns = &self.0[..];
        assert!(!columns.is_empty(), "which lets the compiler drop the bounds check");
        let mask = columns.len() as u64 - 1;
        #[inline(always)]
        move |word| {
            let column = columns[(word & mask) as usize];
            core::hint::select_unpredictable(word | mask < column, word, column) & mask
        }
    }

    /// The share of all words that picks each of the first `len` indices.
    pub fn probabilities(&self, len: usize) -> Vec<f64> {
        let (index_bits, mut shares) = (self.0.len().ilog2(), vec![0_u128; self.0.len()]);
        for (index, &column) in self.0.iter().enumerate() {
            let kept = u128::from(column >> index_bits);
            shares[index] += kept;
            shares[column as usize % self.0.len()] += (1 << (64 - index_bits)) - kept;
        }
        shares[..len].iter().map(|&share| share as f64 / (1_u128 << 64) as f64).collect()
    }
}

/// The same as `x as u128`, for `x` from 0 to 2^96, but with no call.
#[inline(always)]
fn whole_part(x: f64) -> u128 {
    const HALF: f64 = (1_u64 << 48) as f64;
    let high = (x / HALF) as i64;
    ((high as u128) << 48) + (x - high as f64 * HALF) as i64 as u128
}

/// Divides 2^64 words among the weights, and pads with zeros to a power of two. If one weight gets
/// them all, the error is its index.
fn shares(weights: &[f64], largest: f64) -> Result<Vec<u64>, usize> {
    // Summing integers neither overflows nor depends on the order.
    const ONE: f64 = (1_u128 << 96) as f64;
    const WORDS: u128 = 1 << 64;
    let total: u128 = weights.iter().map(|weight| whole_part(weight / largest * ONE)).sum();
    let per_largest = WORDS as f64 / (total as f64 / ONE);
    let (mut shares, mut given) = (vec![0; weights.len().next_power_of_two()], 0);
    for (share, weight) in shares.iter_mut().zip(weights) {
        let words = whole_part(weight / largest * per_largest);
        (*share, given) = (words.try_into().unwrap_or(u64::MAX), given + words);
    }
    // Rounding down loses up to a word for each weight, and those are given back one by one.
    let wanted = shares.iter_mut().zip(weights).filter(|(_, weight)| **weight > 0.0);
    wanted.take(WORDS.saturating_sub(given) as usize).for_each(|(share, _)| *share += 1);
    // What is still over or short is an `f64`'s rounding, which matters least to the largest.
    let most = shares.iter().copied().max();
    let at = shares.iter().rposition(|&share| Some(share) == most).expect("there is a weight");
    shares[at] = 0;
    match shares.iter().sum::<u64>() {
        0 => return Err(at),
        others => shares[at] = others.wrapping_neg(),
    }
    Ok(shares)
}

/// Tops up each short column from a long one, in place. There are at least two.
fn columns(mut shares: Vec<u64>) -> Vec<u64> {
    let index_bits = shares.len().trailing_zeros();
    let height = 1 << (64 - index_bits);
    // Two stacks of indices: the short columns are below `short`, and the long ones from `long` on.
    let (mut stacks, mut short, mut long) = (vec![0; shares.len()], 0, shares.len());
    for (index, &share) in (0_u32..).zip(&shares) {
        (stacks[short], stacks[long - 1]) = (index, index);
        short += usize::from(share < height);
        long -= usize::from(share >= height);
    }
    while short > 0 {
        let (column, donor) = (stacks[short - 1] as usize, stacks[long] as usize);
        shares[donor] -= height - shares[column];
        shares[column] = shares[column] << index_bits | donor as u64;
        if shares[donor] < height {
            (stacks[short - 1], long) = (donor as u32, long + 1);
        } else {
            short -= 1;
        }
    }
    stacks[long..].iter().for_each(|&full| shares[full as usize] = full.into());
    shares
}
