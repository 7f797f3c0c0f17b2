use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{
    Layout, MAX_TILE, Mode, Param, Parametric, Params, Rules, Tile, derived, on_lanes,
};
use crate::simd::{MAX_LANES, Scratch, Simd, Vector, for_each_block};
use crate::variates::counts::Count;
use crate::variates::{Words, exponentials};
use core::marker::PhantomData;

/// The number of trials up to and including the first success, from an exponential value.
///
/// The probability of k is (1 - p)^(k - 1) p. Values start at 1, as in NumPy. `rand_distr` counts
/// the failures, which are one fewer.
///
/// ```
/// use lanerand::prelude::*;
///
/// let rolls = Geometric::<u32>::new(1.0 / 6.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((590_000..610_000).contains(&rolls.iter().sum::<u32>()));
/// # Ok::<(), lanerand::Error>(())
/// ```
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
        Self { p, output: PhantomData }.checked()
    }
}

parametric!(Geometric<T: Count> { p: f64 });

impl<T: Count> Parametric for Geometric<T> {
    type Parameters = (f64,);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<u64>(1).slower(4).rejecting();

    #[inline(always)]
    fn check(rules: &mut impl Rules, (p,): (f64,)) {
        rules.probability("p", p);
        let rule = match T::BITS {
            32 => "at least 1.04e-8 for u32",
            _ => "at least 4.44e-14 for u64",
        };
        rules.require(p >= least_chance::<T>(), "p", p, rule);
    }

    #[inline(always)]
    fn run<M: Mode>((p,): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        let mut room = Scratch::<_, MAX_TILE>::new();
        let mean = derived!(M, tile, room, [p], (-(-p).ln_1p()).recip().keep(p.less(1.0)));
        trials(tile, Words::All, mean, out);
    }
}

/// Even the longest wait, of 44.4 means, must stay within the type's range of counts.
#[inline(always)]
pub(super) fn least_chance<T: Count>() -> f64 {
    if T::BITS == 32 { 1.04e-8 } else { 4.44e-14 }
}

/// Fills `out` with one more than the whole parts of exponential waits.
#[inline(always)]
pub(super) fn trials<M: Mode, T: Count>(
    tile: &Tile<M>,
    words: Words,
    mean: Param<f64>,
    out: &mut [T],
) {
    let mut room = Scratch::<_, MAX_TILE>::new();
    let waits = room.take_padded(out.len(), if M::ONE { 1 } else { MAX_LANES });
    exponentials(tile, words, mean, &mut waits[..out.len()]);
    on_lanes!(M, tile, |simd| for_each_block(
        out,
        simd.lanes::<f64>(),
        #[inline(always)]
        |at, out| (Vector::<_, f64>::load(simd, &waits[at..]).floor_to_integer() + 1)
            .store_low(out),
    ));
}
