use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Param, Parametric, Params, Rules, Tile, derived, pass};
use crate::math::Float;
use crate::simd::Scratch;
use crate::variates::doubles::{self, Doubles, in_doubles};
use crate::variates::gamma::gammas;
use crate::variates::{Words, exponentials, standard_normals};

/// The non-central chi-squared distribution: a sum of `df` squared normal values, whose squared means
/// add up to `noncentrality`.
///
/// The density is that of a chi-squared law with `df` + 2n degrees of freedom, averaged over a Poisson
/// number n of mean `noncentrality` / 2. No such number is drawn, so no noncentrality costs more than
/// another. A value of `f32` is that of `f64`, rounded.
///
/// ```
/// use lanerand::prelude::*;
///
/// let powers = NoncentralChiSquared::new(0.5, 4.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&powers).mean() - 4.5).abs() < 0.05);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NoncentralChiSquared<T> {
    df: T,
    noncentrality: T,
}

impl<T: Float> NoncentralChiSquared<T> {
    /// The mean is `df + noncentrality`. The degrees of freedom need not be whole.
    ///
    /// # Errors
    ///
    /// `df` must be positive, `noncentrality` not negative, and neither so large that a value could
    /// overflow.
    #[inline]
    pub fn new(df: T, noncentrality: T) -> Result<Self, Error> {
        Self { df, noncentrality }.checked()
    }
}

parametric!(NoncentralChiSquared<T: Float> { df: T, noncentrality: T });

impl<T: Float> Parametric for NoncentralChiSquared<T> {
    type Parameters = (T, T);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<u64>(4).slower(5).in_tiles_of(doubles::TILE);

    #[inline(always)]
    fn check(rules: &mut impl Rules, (df, noncentrality): (T, T)) {
        rules.positive("df", df);
        rules.no_overflow("df", df, 2.0 * df.into());
        rules.not_negative("noncentrality", noncentrality);
        rules.no_overflow("noncentrality", noncentrality, 2.0 * (df.into() + noncentrality.into()));
    }

    #[inline(always)]
    fn run<M: Mode>((df, noncentrality): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        in_doubles(
            [df, noncentrality],
            out,
            #[inline(always)]
            |params, out| run(tile, params, out),
        );
    }
}

/// From 1 degree of freedom on, one normal z can carry all the noncentrality λ. Below that, the
/// Poisson process's first arrival, at an exponential E, either adds 2 degrees or never comes:
///
/// ```text
/// if df >= 1:      chi2(df - 1) + (z + sqrt(λ))^2
/// else if 2E < λ:  chi2(df + 1) + (z + sqrt(λ - 2E))^2
/// else:            chi2(df)
/// ```
#[inline(always)]
fn run<M: Mode>(tile: &Tile<M>, [df, noncentrality]: [Param<f64>; 2], out: &mut [f64]) {
    let mut room = Scratch::<u64, { 2 * doubles::TILE + Tile::SLACK_WORDS }>::new();
    let (words, two) = (room.take(2 * out.len() + Tile::SLACK_WORDS), Param::Same(2.0));
    let (mut normals, mut rests, mut shapes) = (Doubles::new(), Doubles::new(), Doubles::new());
    let (second, normals) = (tile.select::<2>(2, 4, words), normals.take(out.len()));
    standard_normals(&second, Words::Even, normals);
    let is_direct = matches!(df, Param::Same(1.0..));
    // What is left of the noncentrality, or a negative number if there is no normal.
    let rest = if is_direct {
        noncentrality
    } else {
        let rests = rests.take(out.len());
        exponentials(&second, Words::Odd, two, rests);
        pass!(M, tile, rests, [df, noncentrality], |_, e| noncentrality - e.keep(df.less(1.0)));
        Param::Each(rests)
    };
    // A constant shape is faster, and only below 1 degree does the rest bear on it.
    let sign = if is_direct { two } else { rest };
    let shape = derived!(M, tile, shapes, [df, sign], {
        let change = df.constant(-1.0).replace(df.less(1.0), 1.0);
        (df + change.keep(!sign.less(0.0))) * 0.5
    });
    gammas(&tile.select::<2>(0, 4, words), shape, two, out);
    let z = Param::Each(&*normals);
    pass!(M, tile, out, [z, rest], |_, central| {
        let shifted = z + rest.abs().sqrt();
        central + (shifted * shifted).keep(!rest.less(0.0))
    });
}
