use super::Beta;
use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Param, Parametric, Params, Rules, Tile, derived, pass};
use crate::math::Float;
use crate::simd::Scratch;
use crate::variates::gamma::{PAIRS_TILE, with_pairs};

/// The F distribution: the ratio of two chi-squared values, each over its degrees of freedom.
///
/// The density is in proportion to x^(`df1` / 2 - 1) (`df2` + `df1` x)^(-(`df1` + `df2`) / 2), for
/// x > 0. Under small degrees of freedom, a value beyond the type's range rounds to infinity or to 0.
///
/// ```
/// use lanerand::prelude::*;
///
/// let ratios = FisherF::new(5.0, 10.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&ratios).mean() - 1.25).abs() < 0.02);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FisherF<T> {
    df1: T,
    df2: T,
}

impl<T: Float> FisherF<T> {
    /// From the degrees of freedom of the numerator and of the denominator, which need not be whole.
    ///
    /// # Errors
    ///
    /// Both must be positive, and below a hundredth of the largest float.
    #[inline]
    pub fn new(df1: T, df2: T) -> Result<Self, Error> {
        Self { df1, df2 }.checked()
    }
}

parametric!(FisherF<T: Float> { df1: T, df2: T });

impl<T: Float> Parametric for FisherF<T> {
    type Parameters = (T, T);
    type Value = T;
    const LAYOUT: Layout = <Beta<T> as Parametric>::LAYOUT;

    #[inline(always)]
    fn check(rules: &mut impl Rules, (df1, df2): (T, T)) {
        for (name, df) in [("df1", df1), ("df2", df2)] {
            rules.positive(name, df);
            rules.no_overflow(name, df, 100.0 * df.into());
        }
    }

    #[inline(always)]
    fn run<M: Mode>((df1, df2): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        type Room<T> = Scratch<T, PAIRS_TILE>;
        let (mut a_room, mut b_room, mut room) = (Room::new(), Room::new(), Room::new());
        let (a, b) = (half(tile, &mut a_room, df1), half(tile, &mut b_room, df2));
        // Held as the pairs are.
        let factor = derived!(M, tile, room, [df1, df2], {
            let in_logarithms = df1.min(df2).less(2.0);
            if in_logarithms.any() {
                (df2 / df1).replace(in_logarithms, df2.ln_unchecked() - df1.ln_unchecked())
            } else {
                df2 / df1
            }
        });
        with_pairs(
            tile,
            [a, b],
            out.len(),
            #[inline(always)]
            |pairs| {
                pass!(M, tile, out, [a, b, factor], |at, _| {
                    let ([x, y], least) = (pairs.at(a.simd, at), a.min(b));
                    if !least.less(1.0).any() {
                        return x * factor / y;
                    }
                    (x * factor / y).replace(least.less(1.0), ((x - y) / least + factor).exp())
                });
            },
        );
    }
}

#[inline(always)]
fn half<'a, M: Mode, T: Float>(
    tile: &Tile<M>,
    room: &'a mut Scratch<T, PAIRS_TILE>,
    df: Param<T>,
) -> Param<'a, T> {
    derived!(M, tile, room, [df], df * 0.5)
}
