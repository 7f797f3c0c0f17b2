use super::gamma::candidate::Finish;
use super::gamma::method;
use super::kernel::{Kernel, Layout, Tile, bits_of, buffered};
use super::lanes::Param;
use super::retry::Retry;
use super::{no_overflow, positive};
use crate::error::Error;
use crate::math::Float;
use crate::simd::{MAX_LANES, Simd, Vector, for_each_block, vectorize, with_scratch};

/// The beta distribution: x / (x + y), for gamma values x and y of the two shapes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beta<T> {
    alpha: T,
    beta: T,
}

impl<T: Float> Beta<T> {
    /// The mean is `alpha / (alpha + beta)`.
    ///
    /// # Errors
    ///
    /// Both must be positive, and below a quarter of the largest float.
    #[inline]
    pub fn new(alpha: T, beta: T) -> Result<Self, Error> {
        for (name, shape) in [("alpha", alpha), ("beta", beta)] {
            positive(name, shape)?;
            no_overflow(name, shape, 4.0 * shape.into())?;
        }
        Ok(Self { alpha, beta })
    }
}

const TILE: usize = 1024;

impl<T: Float> Kernel for Beta<T> {
    type Value = T;
    const LAYOUT: Layout = Layout { tile: TILE, ..Layout::of::<T>(4).slower(5) };

    fn run(&self, tile: &Tile, out: &mut [T]) {
        // With a small shape both gamma values may underflow, so their logarithms are used.
        let least = if self.alpha < self.beta { self.alpha } else { self.beta };
        let log_factor = (least.into() < 1.0).then_some(least);
        // A value's words are those of a pair of gamma values, each with its own retry words.
        let halves = Tile { retry: Retry { stride: tile.retry.stride / 2, ..tile.retry }, ..*tile };
        with_scratch::<T, { 2 * TILE }>(2 * out.len().next_multiple_of(MAX_LANES), |pairs| {
            let (shapes, gammas) = ([self.alpha, self.beta], &mut pairs[..2 * out.len()]);
            let unscaled = Finish::Scaled(Param::Same(T::round_from(1.0)));
            method::alternating(
                &halves,
                shapes,
                log_factor.map_or(unscaled, Finish::Logarithm),
                gammas,
            );
            vectorize!(tile.cpu(), |simd| divide(simd.wide(), log_factor, pairs, out));
        });
    }
}

#[inline(always)]
fn divide<S: Simd, T: Float>(simd: S, log_factor: Option<T>, pairs: &[T], out: &mut [T]) {
    let lanes = Vector::<S, T>::LANES;
    for_each_block(
        out,
        lanes,
        #[inline(always)]
        |at, out| {
            let [mut x, mut y] = Vector::load(simd, &pairs[2 * at..])
                .unzip(Vector::load(simd, &pairs[2 * at + lanes..]));
            if let Some(factor) = log_factor {
                let (smaller, one) =
                    ((-(x - y).abs() / Vector::splat(simd, factor)).exp(), x.constant(1.0));
                (x, y) = (one.replace(x.less(y), smaller), smaller.replace(x.less(y), one));
            }
            // Dividing the smaller part keeps every float near 1 reachable.
            let share = x.min(y) / (x + y);
            share.replace(y.less(x), share.constant(1.0) - share).store(out);
        },
    );
}

buffered!(Beta<T: Float>, |this| bits_of(this.alpha, this.beta));
