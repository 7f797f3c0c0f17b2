//! Any one column of an alias table, without building the others.
//!
//! The table is built in one sweep down the indices, in which each long column tops up short ones
//! until it is short itself. So a column follows from two running sums: what the short columns
//! lack, and what the long ones have to spare.
//!
//! ```text
//! a short column's alias: the first long one by which as much is spared as those before it lack
//! a long column:          gives until more is lacked than is spared so far; its alias is the next
//! ```

use super::{AliasTable, columns, height, pick};
use crate::simd::dispatch;
use alloc::vec;
use alloc::vec::Vec;

/// The running sums are kept for blocks of this many columns.
const BLOCK: usize = 32;

#[derive(Clone, Copy)]
enum Sum {
    Lacked,
    Spared,
}

impl Sum {
    #[inline(always)]
    fn term(self, share: u64, height: u64) -> u64 {
        match self {
            Self::Lacked => height.saturating_sub(share),
            Self::Spared => share.saturating_sub(height),
        }
    }

    #[inline(always)]
    fn of(self, shares: &[u64], height: u64) -> u64 {
        shares.iter().fold(0, |sum, &share| sum.wrapping_add(self.term(share, height)))
    }
}

/// Picks what the [`AliasTable`] of some shares would. It is far quicker to make, and slower to use.
pub struct AliasSearch {
    shares: Vec<u64>,
    /// Both sums over each block and all later ones, and last zeros.
    sums: Vec<[u64; 2]>,
}

impl AliasSearch {
    /// From [`Shares::Several`](super::Shares::Several).
    pub fn new(shares: Vec<u64>) -> Self {
        let (height, mut sums) = (height(&shares), vec![[0; 2]; shares.len().div_ceil(BLOCK) + 1]);
        dispatch(
            #[inline(always)]
            || {
                let [mut lacked, mut spared] = [0; 2];
                for (block, sums) in shares.chunks(BLOCK).zip(&mut sums).rev() {
                    lacked += Sum::Lacked.of(block, height);
                    spared += Sum::Spared.of(block, height);
                    *sums = [lacked, spared];
                }
            },
        );
        Self { shares, sums }
    }

    /// The number of columns.
    pub fn len(&self) -> usize {
        self.shares.len()
    }

    pub fn to_table(&self) -> AliasTable {
        AliasTable(columns(self.shares.clone()))
    }

    /// The index that a word picks.
    pub fn look_up(&self, word: u64) -> u64 {
        let mask = self.len() as u64 - 1;
        pick(word, mask, self.column((word & mask) as usize))
    }

    fn column(&self, index: usize) -> u64 {
        let (share, height) = (self.shares[index], height(&self.shares));
        let next_long = |from: usize| self.shares[..from].iter().rposition(|&next| next >= height);
        let (kept, alias) = if share < height {
            match self.sum_from(Sum::Lacked, index + 1) {
                0 => (share, next_long(self.len())),
                lacked => (share, self.first_above(Sum::Spared, lacked - 1).map(|found| found.0)),
            }
        } else {
            let spared = self.sum_from(Sum::Spared, index);
            match self.first_above(Sum::Lacked, spared) {
                Some((_, lacked)) => (height - (lacked - spared), next_long(index)),
                None => (0, Some(index)),
            }
        };
        kept << self.len().ilog2() | alias.expect("as much is spared as is lacked") as u64
    }

    /// The sum over the columns from `index` on.
    #[inline(always)]
    fn sum_from(&self, sum: Sum, index: usize) -> u64 {
        let block = index.div_ceil(BLOCK);
        let rest = &self.shares[index..self.len().min(block * BLOCK)];
        self.sums[block][sum as usize] + sum.of(rest, height(&self.shares))
    }

    /// The column at which the sweep's sum first passes `bound`, and the sum there.
    #[inline(always)]
    fn first_above(&self, sum: Sum, bound: u64) -> Option<(usize, u64)> {
        let block = self.sums.partition_point(|sums| sums[sum as usize] > bound);
        let (mut total, height) = (self.sums[block][sum as usize], height(&self.shares));
        let passes = |&share: &u64| {
            total += sum.term(share, height);
            total > bound
        };
        let index = self.shares[..self.len().min(block * BLOCK)].iter().rposition(passes)?;
        Some((index, total))
    }
}

#[cfg(test)]
mod tests {
    use super::super::Shares;
    use super::*;
    use crate::distr::UniformInt;
    use crate::{Engine, Sampler};

    /// Small whole weights make exact ties, and columns that are just full.
    #[test]
    fn every_column_is_the_tables() {
        let (mut rng, mut compared) = (Engine::new(1), 0);
        for len in (2..=70).chain([127, 128, 129, 1000]) {
            for (most, power) in [(1, 1), (2, 1), (4, 1), (1000, 1), (1000, 12)].repeat(8) {
                let whole = UniformInt::<u32>::between(0, most).unwrap().par_vec(&mut rng, len);
                let weights: Vec<_> =
                    whole.iter().map(|&x| libm::pow(x.into(), power.into())).collect();
                let Ok(Shares::Several(shares)) = Shares::new(&weights) else { continue };
                let search = AliasSearch::new(shares);
                let found: Vec<_> = (0..search.len()).map(|index| search.column(index)).collect();
                assert_eq!(AliasTable(found), search.to_table(), "{weights:?}");
                compared += 1;
            }
        }
        assert!(compared > 2500);
    }
}
