use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Parametric, Params, Reader, Rules, Tile, fill_by_tiles};
use crate::variates::counts::{self, Count, Law, fill_by_table};
use core::marker::PhantomData;

/// The Poisson distribution, exactly: by inversion for means below 32, and else by rejection.
///
/// The probability of k is `mean`^k exp(-`mean`) / k!.
///
/// ```
/// use lanerand::prelude::*;
///
/// let calls = Poisson::<u32>::new(4.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((397_000..403_000).contains(&calls.iter().sum::<u32>()));
/// # Ok::<(), lanerand::Error>(())
/// ```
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
        Self { mean, output: PhantomData }.checked()
    }
}

parametric!(Poisson<T: Count> { mean: f64 });

impl<T: Count> Parametric for Poisson<T> {
    type Parameters = (f64,);
    type Value = T;
    const LAYOUT: Layout = counts::LAYOUT;

    #[inline(always)]
    fn check(rules: &mut impl Rules, (mean,): (f64,)) {
        let rule =
            if T::BITS == 32 { "from 0 to 4.29e9 for u32" } else { "from 0 to 1e15 for u64" };
        rules.require((0.0..=T::MAX_MEAN).contains(&mean), "mean", mean, rule);
    }

    #[inline(always)]
    fn run<M: Mode>((mean,): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        counts::run(Law::Poisson(mean), tile, out);
    }

    #[inline]
    fn fill_with((mean,): Params<Self>, reader: &mut Reader, out: &mut [T]) {
        if !fill_by_table(Law::Poisson(mean), reader, out) {
            fill_by_tiles::<Self>((mean,), reader, out);
        }
    }
}
