use super::Count;
use super::kernel::{Kernel, Layout, Site, Tile, buffered};
use super::probability;
use super::variates::{MAX_EXPONENTIAL, ln_of_unit};
use crate::error::Error;
use crate::simd::{Simd, Vector};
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

impl<T: Count> Kernel for Geometric<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<u64>(1).slower(4);

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, tile: &Tile, out: &mut [T]) {
        let p = Vector::splat(simd, self.p);
        let scale = (-p).ln_1p().recip().replace(!p.less(1.0), 0.0);
        tile.blocks::<S, u64, T, 1, 1>(
            simd,
            out,
            #[inline(always)]
            |at, [word], out| {
                let failures = (ln_of_unit::<S, f64>(tile, Site::Run(at), word) * scale).floor();
                (failures.to_integer() + 1).store_as(out, T::truncate);
            },
        );
    }
}

buffered!(Geometric<T: Count>, |this| [this.p.to_bits(), 0]);
