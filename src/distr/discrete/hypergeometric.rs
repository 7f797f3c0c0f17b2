use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Parametric, Params, Rules, Tile};
use crate::simd::Scratch;
use crate::variates::counts::{Count, hypergeometric};

/// The number of good items among some that are drawn without replacement, exactly.
///
/// The probability of k is C(`good`, k) C(`total` - `good`, `draws` - k) / C(`total`, `draws`).
/// Values come by inversion if the variance is below 16 to 32, according to the skew, and else by
/// rejection.
///
/// ```
/// use lanerand::prelude::*;
///
/// let hearts = Hypergeometric::new(52_u32, 13, 5)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((124_000..126_000).contains(&hearts.iter().sum::<u32>()));
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hypergeometric<T> {
    total: T,
    good: T,
    draws: T,
}

impl<T: Count> Hypergeometric<T> {
    /// From the number of all items, of the good ones, and of those that are drawn.
    ///
    /// # Errors
    ///
    /// `total` may be 1e15 at most, and neither of the others may be above it.
    #[inline]
    pub fn new(total: T, good: T, draws: T) -> Result<Self, Error> {
        Self { total, good, draws }.checked()
    }
}

parametric!(Hypergeometric<T: Count> { total: T, good: T, draws: T });

impl<T: Count> Parametric for Hypergeometric<T> {
    type Parameters = (T, T, T);
    type Value = T;
    const LAYOUT: Layout = hypergeometric::LAYOUT;

    #[inline(always)]
    fn check(rules: &mut impl Rules, (total, good, draws): (T, T, T)) {
        rules.require(total.into() <= u64::MAX_MEAN as u64, "total", total, "at most 1e15");
        rules.require(good <= total, "good", good, "at most the total");
        rules.require(draws <= total, "draws", draws, "at most the total");
    }

    #[inline(always)]
    fn run<M: Mode>((total, good, draws): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        type Room = Scratch<u64, { hypergeometric::TILE }>;
        let (mut a, mut b, mut c) = (Room::new(), Room::new(), Room::new());
        hypergeometric::run(
            [total.widen(&mut a), good.widen(&mut b), draws.widen(&mut c)],
            tile,
            out,
        );
    }
}
