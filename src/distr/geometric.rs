use super::kernel::{Kernel, Layout, Tile, buffered};
use super::undecided::MAX_TILE;
use super::variates::{Words, exponentials};
use super::{Count, probability};
use crate::error::Error;
use crate::simd::{Simd, Vector, narrowed, update, vectorize};
use alloc::format;
use core::marker::PhantomData;

/// The number of trials up to and including the first success, from an exponential value.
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
        // Even the longest wait, of 44.4 means, must stay within the type's range of counts.
        let least = if T::BITS == 32 { 1.04e-8 } else { 4.44e-14 };
        if p < least {
            return Err(Error::parameter("p", p, format!("at least {least:.2e} for u{}", T::BITS)));
        }
        Ok(Self { p, output: PhantomData })
    }
}

impl<T: Count> Kernel for Geometric<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<u64>(1).slower(4).rejecting();

    fn run(&self, tile: &Tile, out: &mut [T]) {
        narrowed::<u64, T, MAX_TILE>(tile.cpu(), out, T::truncate, |wide| run(self.p, tile, wide));
    }
}

fn run(p: f64, tile: &Tile, out: &mut [u64]) {
    let waits = bytemuck::must_cast_slice_mut(out);
    exponentials(tile, Words::All, 1.0, waits);
    vectorize!(tile.cpu(), |simd| {
        let p = Vector::splat(simd.wide(), p);
        let scale = (-(-p).ln_1p()).recip().replace(!p.less(1.0), 0.0);
        update(
            p.simd,
            waits,
            #[inline(always)]
            |_, wait| ((wait * scale).floor().to_integer() + 1).cast(),
        );
    });
}

buffered!(Geometric<T: Count>, |this| [this.p.to_bits(), 0]);
