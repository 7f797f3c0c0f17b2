//! Walker's alias method (1977), built in integers.

#[cfg(feature = "std")]
mod search;
mod shares;

#[cfg(feature = "std")]
pub use search::AliasSearch;
pub use shares::Shares;

use crate::error::Error;
use crate::kernel::Tile;
use crate::simd::Unsigned;
use alloc::vec;
use alloc::vec::Vec;

/// A power of two of columns. The low bits of a word pick one, and the high bits are a coin.
/// A column holds its alias in its low bits, and the coins that it keeps in its high bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AliasTable(Vec<u64>);

impl From<Shares> for AliasTable {
    fn from(shares: Shares) -> Self {
        Self(match shares {
            Shares::Several(shares) => columns(shares),
            Shares::Only { index, columns } => vec![index as u64; columns],
        })
    }
}

impl AliasTable {
    pub fn new(weights: &[f64]) -> Result<Self, Error> {
        Shares::new(weights).map(Self::from)
    }

    /// The function from a word to the index that it picks.
    #[inline(always)]
    pub fn look_up(&self) -> impl Fn(u64) -> u64 {
        let columns = &self.0[..];
        assert!(!columns.is_empty(), "which lets the compiler drop the bounds check");
        let mask = columns.len() as u64 - 1;
        #[inline(always)]
        move |word| pick(word, mask, columns[(word & mask) as usize])
    }

    /// The index that each word picks.
    #[inline(always)]
    pub fn run<T: Unsigned>(&self, tile: &Tile, out: &mut [T]) {
        let look_up = self.look_up();
        for (out, word) in out.iter_mut().zip(tile.words()) {
            *out = T::truncate(look_up(word));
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

/// The index that a word picks in its column. The mask has the bits of an index.
#[inline(always)]
fn pick(word: u64, mask: u64, column: u64) -> u64 {
    core::hint::select_unpredictable(word | mask < column, word, column) & mask
}

/// The words in a column, of which there are at least two.
#[inline(always)]
fn height(shares: &[u64]) -> u64 {
    1 << (64 - shares.len().trailing_zeros())
}

/// Tops up each short column from a long one, in place, from the last index down.
fn columns(mut shares: Vec<u64>) -> Vec<u64> {
    let (index_bits, height) = (shares.len().trailing_zeros(), height(&shares));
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
