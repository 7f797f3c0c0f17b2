//! Which values the lanes of a vector are working on, and their parameters.

use super::kernel::Tile;
use super::retry::Picked;
use crate::simd::{Lane, Simd, Unsigned, Vector};

/// Which of a tile's values the lanes of a vector are working on.
#[derive(Clone, Copy)]
pub enum Site<'a> {
    /// Consecutive values, from this index.
    Run(usize),
    /// The pairs from the value of this index on, as [`Vector::unzip_unordered`] leaves them.
    Pairs(usize),
    Picked(Picked<'a>),
}

impl Site<'_> {
    /// The index of the value in `lane`, or of the first of its pair.
    #[inline(always)]
    pub fn index<S: Simd, W: Unsigned>(self, simd: S, lane: usize) -> usize {
        match self {
            Self::Run(at) => at + lane,
            Self::Picked(picked) => picked.indices[lane] as usize,
            Self::Pairs(at) => {
                let first = Vector::from_fn(
                    simd,
                    #[inline(always)]
                    |lane| W::truncate(lane as u64),
                );
                let [offsets, _] = first.unzip_unordered(first + Vector::<S, W>::LANES as u64);
                at + offsets.lanes()[lane].into() as usize
            }
        }
    }

    #[inline(always)]
    pub fn attempt(self) -> u32 {
        if let Self::Picked(picked) = self { picked.attempt } else { 0 }
    }

    /// A vector of `f` of each lane's index.
    #[inline(always)]
    pub fn gather<S: Simd, T: Lane>(self, simd: S, f: impl Fn(usize) -> T) -> Vector<S, T> {
        Vector::from_fn(
            simd,
            #[inline(always)]
            |lane| f(self.index::<S, T::Bits>(simd, lane)),
        )
    }
}

/// A parameter of a kernel. Where inlining reveals a constant one, whatever is computed from it
/// moves out of the loop, so one kernel serves both a distribution and its `each`.
#[derive(Clone, Copy)]
pub enum Param<'a, T> {
    Same(T),
    /// For the values of even and of odd index.
    Alternating([T; 2]),
    /// One for each value of the fill.
    Each(&'a [T]),
}

impl<T: Lane> Param<'_, T> {
    /// The parameter of value `index` of the tile. Values beyond the fill borrow a valid one.
    #[inline(always)]
    pub fn one(self, tile: &Tile, index: usize) -> T {
        match self {
            Self::Same(value) => value,
            Self::Alternating(values) => values[index % 2],
            Self::Each(values) => values[tile.first.wrapping_add(index).min(values.len() - 1)],
        }
    }

    #[inline(always)]
    pub fn at<S: Simd>(self, simd: S, tile: &Tile, site: Site) -> Vector<S, T> {
        match (self, site) {
            (Self::Same(value), _) => Vector::splat(simd, value),
            (Self::Alternating([even, odd]), Site::Run(_)) => {
                Vector::splat(simd, even).zip(Vector::splat(simd, odd))[0]
            }
            (Self::Each(values), Site::Run(at)) => {
                let rest = values.get(tile.first.wrapping_add(at)..).unwrap_or_default();
                if rest.len() >= Vector::<S, T>::LANES {
                    Vector::load(simd, rest)
                } else {
                    self.gather(simd, tile, site)
                }
            }
            _ => self.gather(simd, tile, site),
        }
    }

    #[inline(always)]
    fn gather<S: Simd>(self, simd: S, tile: &Tile, site: Site) -> Vector<S, T> {
        let mut vector = Vector::splat(simd, T::zeroed());
        self.gather_into(tile, site, vector.lanes_mut());
        vector
    }

    #[inline(never)]
    fn gather_into(self, tile: &Tile, site: Site, lanes: &mut [T]) {
        for (lane, value) in lanes.iter_mut().enumerate() {
            *value = match site {
                Site::Picked(picked) => self.one(tile, picked.indices[lane] as usize),
                Site::Run(at) | Site::Pairs(at) => self.one(tile, at + lane),
            };
        }
    }
}
