use super::kernel::{Kernel, Layout, Tile, buffered};
use super::variates::{MAX_EXPONENTIAL, Words, exponentials};
use super::{Count, probability};
use crate::error::Error;
use crate::simd::{Simd, Vector, for_each_block, vectorize, with_scratch};
use alloc::format;
use core::marker::PhantomData;

/// The number of trials up to and including the first success, by inversion.
///
/// Values start at 1, as in NumPy. `rand_distr` counts the failures, which are one fewer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometric<T> {
    p: f64,
    output: PhantomData<T>,
}

impl<T: Count> Geometric<T> {
    /// From the probability of success.
    ///
    /// # Errors
    ///
    /// `p` must be at most 1, and at least 1.04e-8 for `u32` or 4.44e-14 for `u64`.
    #[inline]
    pub fn new(p: f64) -> Result<Self, Error> {
        probability(p)?;
        let least = MAX_EXPONENTIAL / T::MAX_MEAN;
        if p < least {
            return Err(Error::parameter("p", p, format!("at least {least:.2e} for u{}", T::BITS)));
        }
        Ok(Self { p, output: PhantomData })
    }
}

const TILE: usize = Layout::of::<u64>(1).tile;

impl<T: Count> Kernel for Geometric<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<u64>(1).slower(4);

    fn run(&self, tile: &Tile, out: &mut [T]) {
        with_scratch::<f64, TILE>(out.len(), |waits| {
            exponentials(tile, Words::All, 1.0, &mut waits[..out.len()]);
            vectorize!(tile.cpu(), |simd| count_trials(simd.wide(), self.p, waits, out));
        });
    }
}

#[inline(always)]
fn count_trials<S: Simd, T: Count>(simd: S, p: f64, waits: &[f64], out: &mut [T]) {
    let p = Vector::splat(simd, p);
    let scale = (-(-p).ln_1p()).recip().replace(!p.less(1.0), 0.0);
    for_each_block(
        out,
        Vector::<S, f64>::LANES,
        #[inline(always)]
        |at, out| {
            let failures = (Vector::load(simd, &waits[at..]) * scale).floor();
            (failures.to_integer() + 1).store_as(out, T::truncate);
        },
    );
}

buffered!(Geometric<T: Count>, |this| [this.p.to_bits(), 0]);
