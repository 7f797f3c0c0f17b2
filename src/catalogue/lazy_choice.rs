//! A [`Choice`](crate::distr::Choice) for a caller that may want only a few values of its weights.

use crate::distr::Choice;
use crate::engine::Sampler;
use crate::error::Error;
use crate::kernel::{Draw, Kernel, Layout, One, Part, Reader, Tile};
use crate::simd::Simd;
use crate::variates::counts::Count;
use crate::variates::{AliasSearch, AliasTable, Shares};
use core::marker::PhantomData;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::OnceLock;

/// About how many searches take as long as building so many columns. A large search misses the cache.
fn searches_in_a_build(columns: usize) -> usize {
    columns / (columns >> 15).clamp(8, 48)
}

/// It searches until that has cost as much as the table would, and then builds the table.
pub enum LazyChoice<T> {
    Built(AliasTable, PhantomData<T>),
    Searched { search: AliasSearch, asked: AtomicUsize, table: OnceLock<AliasTable> },
}

impl<T> LazyChoice<T> {
    pub fn new(weights: &[f64]) -> Result<Self, Error> {
        Ok(match Shares::new(weights)? {
            Shares::Several(shares) => Self::Searched {
                search: AliasSearch::new(shares),
                asked: AtomicUsize::new(0),
                table: OnceLock::new(),
            },
            only => Self::Built(only.into(), PhantomData),
        })
    }

    /// The way to make `count` more values.
    ///
    /// Only the call that passes the limit builds, and other threads search meanwhile. So none ever
    /// waits, as a forked child would for good.
    fn table_for(&self, count: usize) -> Result<&AliasTable, &AliasSearch> {
        match self {
            Self::Built(table, _) => Ok(table),
            Self::Searched { search, asked, table } => table.get().map(Ok).unwrap_or_else(|| {
                let (before, limit) =
                    (asked.fetch_add(count, Relaxed), searches_in_a_build(search.len()));
                match before <= limit && count > limit - before {
                    true => Ok(table.get_or_init(|| search.to_table())),
                    false => Err(search),
                }
            }),
        }
    }
}

impl<T: Count> Kernel for LazyChoice<T> {
    type Value = T;
    const LAYOUT: Layout = Choice::<T>::LAYOUT;

    #[inline(never)]
    fn fill_from(&self, reader: &mut Reader, _: Part, out: &mut [T]) {
        let len = out.len();
        reader.for_each_tile(Self::LAYOUT, out, |first, tile, out| {
            // The first tile asks for them all.
            match self.table_for(if first == 0 { len } else { 0 }) {
                Ok(table) => table.run(tile, out),
                Err(search) => {
                    for (out, word) in out.iter_mut().zip(tile.words()) {
                        *out = T::truncate(search.look_up(word));
                    }
                }
            }
        });
    }
}

impl<T: Count> Draw for LazyChoice<T> {
    #[inline(always)]
    fn one<S: Simd>(&self, tile: &Tile<One<S>>) -> T {
        T::truncate(match self.table_for(1) {
            Ok(table) => table.look_up()(tile.word(0)),
            Err(search) => search.look_up(tile.word(0)),
        })
    }
}

impl<T: Count> Sampler for LazyChoice<T> {
    type Output = T;
}
