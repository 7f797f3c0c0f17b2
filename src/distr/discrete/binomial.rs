use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::fill_by_tiles;
use crate::kernel::{Layout, MAX_TILE, Mode, Param, Parametric, Params, Reader, Rules, Tile};
use crate::simd::Scratch;
use crate::variates::counts::{self, Count, Law, fill_by_table};

/// The number of successes in some trials, exactly: by inversion if the rarer outcome is expected
/// fewer than 32 times, and else by rejection.
///
/// The probability of k in n trials is C(n, k) p^k (1 - p)^(n - k).
///
/// ```
/// use lanerand::prelude::*;
///
/// let heads = Binomial::new(100_u32, 0.5)?.draw(&mut Engine::new(1));
/// assert!((30..70).contains(&heads));
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binomial<T> {
    trials: T,
    p: f64,
}

impl<T: Count> Binomial<T> {
    /// From the number of trials, and the probability of success in each.
    ///
    /// # Errors
    ///
    /// `p` must be between 0 and 1, and `trials` below 2^63. The rarer outcome may be expected
    /// 1e15 times at most.
    #[inline]
    pub fn new(trials: T, p: f64) -> Result<Self, Error> {
        Self { trials, p }.checked()
    }
}

parametric!(Binomial<T: Count> { trials: T, p: f64 });

impl<T: Count> Parametric for Binomial<T> {
    type Parameters = (T, f64);
    type Value = T;
    const LAYOUT: Layout = counts::LAYOUT;

    #[inline(always)]
    fn check(rules: &mut impl Rules, (trials, p): (T, f64)) {
        rules.probability("p", p);
        rules.require(trials.into() < 1 << 63, "trials", trials, "below 2^63");
        let rarer = trials.into() as i64 as f64 * if p > 0.5 { 1.0 - p } else { p };
        let rule = "few enough that the rarer outcome is expected at most 1e15 times";
        rules.require(T::BITS == 32 || rarer <= u64::MAX_MEAN, "trials", trials, rule);
    }

    #[inline(always)]
    fn run<M: Mode>((trials, p): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        let mut room = Scratch::<u64, MAX_TILE>::new();
        counts::run(Law::Binomial(trials.widen(&mut room), p), tile, out);
    }

    #[inline]
    fn fill_with((trials, p): Params<Self>, reader: &mut Reader, out: &mut [T]) {
        if let Param::Same(trials) = trials
            && fill_by_table(Law::Binomial(Param::Same(trials.into()), p), reader, out)
        {
            return;
        }
        fill_by_tiles::<Self>((trials, p), reader, out);
    }
}
