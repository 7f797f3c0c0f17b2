//! Walker's alias method (1977), built in integers.

use crate::error::{Error, require};
use crate::kernel::largest_weight;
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
        Ok(Self(columns(shares(weights, largest))))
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
        let (index_bits, mut shares) = (self.0.len().ilog2(), alloc::vec![0_u128; self.0.len()]);
        for (index, &column) in self.0.iter().enumerate() {
            let kept = u128::from(column >> index_bits);
            shares[index] += kept;
            shares[column as usize % self.0.len()] += (1 << (64 - index_bits)) - kept;
        }
        shares[..len].iter().map(|&share| share as f64 / (1_u128 << 64) as f64).collect()
    }
}

/// Divides 2^64 words among the weights, and pads with zeros to a power of two.
fn shares(weights: &[f64], largest: f64) -> Vec<u128> {
    // Summing integers neither overflows nor depends on the order.
    const ONE: f64 = (1_u128 << 96) as f64;
    const WORDS: u128 = 1 << 64;
    let total: u128 = weights.iter().map(|weight| (weight / largest * ONE) as u128).sum();
    let per_largest = WORDS as f64 / (total as f64 / ONE);
    let mut shares: Vec<u128> =
        weights.iter().map(|w| (w / largest * per_largest) as u128).collect();
    // Rounding down loses up to a word for each weight, and those are given back one by one.
    let short = WORDS.saturating_sub(shares.iter().sum()) as usize;
    let wanted = shares.iter_mut().zip(weights).filter(|(_, weight)| **weight > 0.0);
    wanted.take(short).for_each(|(share, _)| *share += 1);
    // What is still over or short is an `f64`'s rounding, which matters least to the largest.
    let given: u128 = shares.iter().sum();
    let share = shares.iter_mut().max().expect("there is a weight");
    *share = *share + WORDS - given;
    shares.resize(weights.len().next_power_of_two(), 0);
    shares
}

/// Tops up each short column from a long one.
fn columns(mut shares: Vec<u128>) -> Vec<u64> {
    let index_bits = shares.len().trailing_zeros();
    let height = 1 << (64 - index_bits);
    let mut columns: Vec<u64> = (0..shares.len() as u64).collect();
    let (mut short, mut long): (Vec<_>, Vec<_>) =
        (0..shares.len()).partition(|&i| shares[i] < height);
    while let (Some(column), Some(&donor)) = (short.pop(), long.last()) {
        columns[column] = (shares[column] as u64) << index_bits | donor as u64;
        shares[donor] -= height - shares[column];
        if shares[donor] < height {
            short.extend(long.pop());
        }
    }
    columns
}
