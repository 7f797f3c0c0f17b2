use super::FisherF;
use super::fisher_f::{half, of_pairs};
use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Many, Mode, Param, Parametric, Params, Rules, Tile, derived, pass};
use crate::math::Float;
use crate::simd::Scratch;
use crate::variates::counts::{self, Count, Law};
use crate::variates::doubles::{self, Doubles, in_doubles};

/// The non-central F distribution: a [`FisherF`] whose numerator is
/// [non-central](super::NoncentralChiSquared).
///
/// A value is one of F with `df1` + 2n and `df2` degrees of freedom, times 1 + 2n / `df1`, for a Poisson
/// number n of mean `noncentrality` / 2. Under small degrees of freedom, a value beyond the type's range
/// rounds to infinity or to 0. A value of `f32` is that of `f64`, rounded.
///
/// ```
/// use lanerand::prelude::*;
///
/// let ratios = NoncentralF::new(5.0, 10.0, 3.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&ratios).mean() - 2.0).abs() < 0.03);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NoncentralF<T> {
    df1: T,
    df2: T,
    noncentrality: T,
}

impl<T: Float> NoncentralF<T> {
    /// The degrees of freedom need not be whole.
    ///
    /// # Errors
    ///
    /// They must suit [`FisherF::new`], and `noncentrality` must be from 0 to 2e15.
    #[inline]
    pub fn new(df1: T, df2: T, noncentrality: T) -> Result<Self, Error> {
        Self { df1, df2, noncentrality }.checked()
    }
}

parametric!(NoncentralF<T: Float> { df1: T, df2: T, noncentrality: T });

impl<T: Float> Parametric for NoncentralF<T> {
    type Parameters = (T, T, T);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<u64>(6).slower(6).in_tiles_of(doubles::TILE);

    #[inline(always)]
    fn check(rules: &mut impl Rules, (df1, df2, noncentrality): (T, T, T)) {
        FisherF::check(rules, (df1, df2));
        rules.not_negative("noncentrality", noncentrality);
        let is_countable = noncentrality.into() <= 2.0 * u64::MAX_MEAN;
        rules.require(is_countable, "noncentrality", noncentrality, "at most 2e15");
    }

    #[inline(always)]
    fn run<M: Mode>((df1, df2, noncentrality): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        in_doubles(
            [df1, df2, noncentrality],
            out,
            #[inline(always)]
            |params, out| run(tile, params, out),
        );
    }
}

/// Each half of a value's words begins with those of a gamma variate. The third word is the count's.
#[inline(always)]
fn run<M: Mode>(tile: &Tile<M>, [df1, df2, noncentrality]: [Param<f64>; 3], out: &mut [f64]) {
    let mut word_room = Scratch::<u64, { 4 * doubles::TILE + Tile::SLACK_WORDS }>::new();
    let mut count_room = Scratch::<u64, { doubles::TILE }>::new();
    let [room, a_room, b_room] = &mut [const { Doubles::new() }; 3];

    let (n, mean) = (count_room.take(out.len()), half(tile, a_room, noncentrality));
    let words = word_room.take(out.len() + Tile::SLACK_WORDS);
    counts::run(Law::Poisson(mean), &tile.select::<1>(2, 6, words), n);
    let n = Param::Each(&*n);
    let more = derived!(M, tile, room, [df1, n], df1 + n.to_float::<f64>() * 2.0);

    let (Tile { bytes, retry, .. }, words) =
        (*tile, word_room.take(4 * out.len() + Tile::SLACK_WORDS));
    let bytes = Tile { mode: Many, bytes, retry }.select::<2>(0, 3, words).bytes;
    let shapes = [half(tile, a_room, more), half(tile, b_room, df2)];
    of_pairs(&Tile { bytes, ..*tile }, [more, df2], shapes, out);
    pass!(M, tile, out, [df1, more], |_, central| central * (more / df1));
}
