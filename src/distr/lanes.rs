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
                let first = Vector::<S, W>::indices(simd);
                let [offsets, _] = first.unzip_unordered(first + Vector::<S, W>::LANES as u64);
                at + offsets.lanes()[lane].into() as usize
            }
        }
    }

    #[inline(always)]
    pub fn attempt(self) -> u32 {
        if let Self::Picked(picked) = self { picked.attempt } else { 0 }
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
    #[inline(always)]
    pub fn at<S: Simd>(self, simd: S, tile: &Tile, site: Site) -> Vector<S, T> {
        let mut lanes = Vector::splat(simd, T::zeroed());
        match (self, site) {
            (Self::Same(value), _) => return Vector::splat(simd, value),
            (Self::Alternating(values), Site::Picked(picked)) => {
                picked.pick(lanes.lanes_mut(), |index| values[index % 2]);
            }
            (Self::Alternating([even, odd]), _) => {
                return Vector::splat(simd, even).zip(Vector::splat(simd, odd))[0];
            }
            (Self::Each(values), Site::Picked(picked)) => {
                picked.pick(lanes.lanes_mut(), |index| nearest(values, tile.first, index));
            }
            (Self::Each(values), Site::Run(at) | Site::Pairs(at)) => {
                let from = tile.first.wrapping_add(at);
                if from < values.len().saturating_sub(Vector::<S, T>::LANES - 1) {
                    return Vector::load(simd, &values[from..]);
                }
                pad(values, from, lanes.lanes_mut());
            }
        }
        lanes
    }
}

/// The parameter of a value. One beyond the fill borrows a valid one.
#[inline(always)]
fn nearest<T: Copy>(values: &[T], first: usize, index: usize) -> T {
    values[first.wrapping_add(index).min(values.len() - 1)]
}

#[cold]
fn pad<T: Copy>(values: &[T], first: usize, lanes: &mut [T]) {
    for (index, lane) in lanes.iter_mut().enumerate() {
        *lane = nearest(values, first, index);
    }
}
