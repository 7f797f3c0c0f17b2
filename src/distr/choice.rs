use super::kernel::{Direct, Kernel, Layout, Tile};
use super::retry::Retry;
use super::{Count, not_negative};
use crate::error::{Error, require};
use alloc::vec::Vec;
use core::marker::PhantomData;

/// An index into a list of weights, with probability in proportion to its weight.
///
/// A value costs one word and one look-up, however many weights there are: this is Walker's alias
/// method (1977), built in integers. Probabilities are as precise as an `f64`, down to 2^-64, and an
/// index of weight 0 is never chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice<T> {
    /// A power of two of columns. The low bits of a word pick one, and the high bits are a coin.
    /// A column holds its alias in its low bits, and the coins that it keeps in its high bits.
    columns: Vec<u64>,
    output: PhantomData<T>,
}

impl<T: Count> Choice<T> {
    /// The weights need not sum to 1.
    ///
    /// # Errors
    ///
    /// Each must be finite and not negative, at least one above 0, and there may be 2^31 at most.
    pub fn new(weights: &[f64]) -> Result<Self, Error> {
        let len = weights.len();
        require((1..=1 << 31).contains(&len), "the number of weights", len, "from 1 to 2^31")?;
        for (at, &weight) in weights.iter().enumerate() {
            not_negative("weight", weight).map_err(|error| error.at(at))?;
        }
        let largest = weights.iter().fold(0.0, |a, &b| if b > a { b } else { a });
        require(largest > 0.0, "the largest weight", largest, "above 0")?;
        Ok(Self { columns: columns(shares(weights, largest)), output: PhantomData })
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

#[inline(always)]
fn look_up(columns: &[u64], word: u64) -> u64 {
    let mask = columns.len() as u64 - 1;
    let column = columns[(word & mask) as usize];
    core::hint::select_unpredictable(word | mask < column, word, column) & mask
}

impl<T: Count> Kernel for Choice<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<u64>(1).slower(3);

    fn run(&self, tile: &Tile, out: &mut [T]) {
        let columns = &self.columns[..];
        assert!(!columns.is_empty(), "which lets the compiler drop the bounds check");
        for (out, word) in out.iter_mut().zip(tile.words()) {
            *out = T::truncate(look_up(columns, word));
        }
    }
}

impl<T: Count> Direct for Choice<T> {
    type Word = u64;

    #[inline]
    fn value(&self, word: u64, _: impl FnOnce() -> Retry) -> T {
        T::truncate(look_up(&self.columns, word))
    }
}
