use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Param, Parametric, Params, Rules, Tile, derived, pass};
use crate::math::Float;
use crate::simd::Scratch;
use crate::variates::doubles::{self, Doubles, in_doubles};
use crate::variates::gamma::{gammas, with_pairs};

/// The F distribution: the ratio of two chi-squared values, each over its degrees of freedom.
///
/// The density is in proportion to x^(`df1` / 2 - 1) (`df2` + `df1` x)^(-(`df1` + `df2`) / 2), for
/// x > 0. Under small degrees of freedom, a value beyond the type's range rounds to infinity or to 0.
/// A value of `f32` is that of `f64`, rounded.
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
    const LAYOUT: Layout = Layout::of::<u64>(4).slower(5).in_tiles_of(doubles::TILE);

    #[inline(always)]
    fn check(rules: &mut impl Rules, (df1, df2): (T, T)) {
        for (name, df) in [("df1", df1), ("df2", df2)] {
            rules.positive(name, df);
            rules.no_overflow(name, df, 100.0 * df.into());
        }
    }

    #[inline(always)]
    fn run<M: Mode>((df1, df2): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        in_doubles(
            [df1, df2],
            out,
            #[inline(always)]
            |params, out| run(tile, params, out),
        );
    }
}

/// The two gamma variates are made as a pair, unless one has a closed form and neither can underflow.
#[inline(always)]
fn run<M: Mode>(tile: &Tile<M>, [df1, df2]: [Param<f64>; 2], out: &mut [f64]) {
    let [a_room, b_room, room] = &mut [const { Doubles::new() }; 3];
    let (a, b) = (half(tile, a_room, df1), half(tile, b_room, df2));
    // 1 where they are made apart, and else 0.
    let apart = derived!(M, tile, room, [a, b], {
        let is_closed = a.min(b).equals(0.5) | a.equals(1.0) | b.equals(1.0);
        a.constant(1.0).keep(is_closed & !a.min(b).less(0.5))
    });
    if apart != Param::Same(1.0) {
        of_pairs(tile, [df1, df2], [a, b], out);
    }
    if matches!(apart, Param::Same(1.0)) || matches!(apart, Param::Each(all) if all.contains(&1.0))
    {
        let mut room = Scratch::<u64, { 2 * doubles::TILE + Tile::SLACK_WORDS }>::new();
        let words = room.take(2 * out.len() + Tile::SLACK_WORDS);
        let (mut x_room, mut y_room) = (Doubles::new(), Doubles::new());
        let (x, y) = (x_room.take(out.len()), y_room.take(out.len()));
        for (first, shape, out) in [(0, a, &mut *x), (2, b, &mut *y)] {
            gammas(&tile.select::<2>(first, 4, words), shape, Param::Same(1.0), out);
        }
        let (x, y) = (Param::Each(&*x), Param::Each(&*y));
        pass!(M, tile, out, [apart, a, b, x, y], |_, old| {
            old.replace(apart.greater(0.0), (x * b) / (y * a))
        });
    }
}

/// From the gamma variates of shapes `a` and `b`, which are half the degrees of freedom.
#[inline(always)]
pub(super) fn of_pairs<M: Mode>(
    tile: &Tile<M>,
    [df1, df2]: [Param<f64>; 2],
    [a, b]: [Param<f64>; 2],
    out: &mut [f64],
) {
    let mut room = Doubles::new();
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

#[inline(always)]
pub(super) fn half<'a, M: Mode>(
    tile: &Tile<M>,
    room: &'a mut Doubles,
    df: Param<f64>,
) -> Param<'a, f64> {
    derived!(M, tile, room, [df], df * 0.5)
}
