use super::geometric::{least_chance, trials};
use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Param, Parametric, Params, Rules, Tile, derived, pass};
use crate::variates::counts::Count;
use crate::variates::doubles::{self, Doubles};
use crate::variates::{Words, midpoint};
use core::marker::PhantomData;

/// Fisher's logarithmic series, as of the individuals in each species of a sample.
///
/// The probability of k is in proportion to `p`^k / k, for k from 1. A value is
/// [geometric](super::Geometric), with the chance of success (1 - `p`)^U for a uniform U, as in Kemp,
/// "Efficient generation of logarithmically distributed pseudo-random variables" (1981).
///
/// ```
/// use lanerand::prelude::*;
///
/// let individuals = LogSeries::<u32>::new(0.5)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((143_000..145_500).contains(&individuals.iter().sum::<u32>()));
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LogSeries<T> {
    p: f64,
    output: PhantomData<T>,
}

impl<T: Count> LogSeries<T> {
    /// A `p` of 0 gives 1.
    ///
    /// # Errors
    ///
    /// `p` must not be negative, and 1 - `p` at least 1.04e-8 for `u32` or 4.44e-14 for `u64`.
    #[inline]
    pub fn new(p: f64) -> Result<Self, Error> {
        Self { p, output: PhantomData }.checked()
    }
}

parametric!(LogSeries<T: Count> { p: f64 });

impl<T: Count> Parametric for LogSeries<T> {
    type Parameters = (f64,);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<u64>(2).slower(8).in_tiles_of(doubles::TILE);

    #[inline(always)]
    fn check(rules: &mut impl Rules, (p,): (f64,)) {
        let rule = match T::BITS {
            32 => "at most 1 - 1.04e-8 for u32",
            _ => "at most 1 - 4.44e-14 for u64",
        };
        rules.probability("p", p);
        rules.require(1.0 - p >= least_chance::<T>(), "p", p, rule);
    }

    #[inline(always)]
    fn run<M: Mode>((p,): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        let [room, mean_room] = &mut [const { Doubles::new() }; 2];
        let (rate, means) =
            (derived!(M, tile, room, [p], -(-p).ln_1p()), mean_room.take(out.len()));
        // The odds of a failure, and then the mean wait. Neither loses digits near a chance of 0 or 1.
        pass!(M, tile, means, [rate], |at, _| {
            (midpoint::<_, f64>(tile.even_and_odd(rate.simd, at)[0]) * rate).exp_m1()
        });
        pass!(M, tile, means, [], |_, odds| odds.max(1e-300).recip().ln_1p().recip());
        trials(tile, Words::Odd, Param::Each(means), out);
    }
}
