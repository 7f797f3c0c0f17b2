use super::counts::{self, Count, Law};
use super::kernel::{Kernel, Layout, Tile, buffered};
use super::lanes::Param;
use super::{Each, Elementwise};
use crate::error::Error;
use core::marker::PhantomData;

/// The Poisson distribution, exactly: by inversion for means below 32, and else by rejection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Poisson<T> {
    mean: f64,
    output: PhantomData<T>,
}

impl<T: Count> Poisson<T> {
    /// A mean of 0 gives 0.
    ///
    /// # Errors
    ///
    /// The mean must be from 0 to 4.29e9 for `u32`, or to 1e15 for `u64`.
    #[inline]
    pub fn new(mean: f64) -> Result<Self, Error> {
        if !(0.0..=T::MAX_MEAN).contains(&mean) {
            let rule = alloc::format!("from 0 to {:e} for u{}", T::MAX_MEAN, T::BITS);
            return Err(Error::parameter("mean", mean, rule));
        }
        Ok(Self { mean, output: PhantomData })
    }

    /// A mean for each value.
    ///
    /// # Errors
    ///
    /// Each must be valid for [`new`](Self::new).
    pub fn each(means: &[f64]) -> Result<Each<'_, Self>, Error> {
        Each::new(
            means,
            means.iter().copied(),
            |mean| (0.0..=T::MAX_MEAN).contains(&mean),
            Self::new,
        )
    }
}

impl<T: Count> Kernel for Poisson<T> {
    type Value = T;
    const LAYOUT: Layout = counts::LAYOUT;

    fn run(&self, tile: &Tile, out: &mut [T]) {
        counts::run(Law::Poisson(Param::Same(self.mean)), tile, out);
    }
}

impl<T: Count> Elementwise for Poisson<T> {
    type Slices<'a> = &'a [f64];

    fn run_each(means: &[f64], tile: &Tile, out: &mut [T]) {
        counts::run(Law::Poisson(Param::Each(means)), tile, out);
    }
}

buffered!(Poisson<T: Count>, |this| [this.mean.to_bits(), 0]);
