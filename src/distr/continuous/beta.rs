use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Parametric, Params, Rules, Tile, pass};
use crate::math::Float;
use crate::variates::gamma::{PAIRS_TILE, with_pairs};

/// The beta distribution: x / (x + y), for gamma values x and y of the two shapes.
///
/// The density is x^(`alpha` - 1) (1 - x)^(`beta` - 1) / B(`alpha`, `beta`), between 0 and 1.
/// Under small shapes, values round to 0 or 1.
///
/// ```
/// use lanerand::prelude::*;
///
/// let shares = Beta::new(2.0, 6.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&shares).mean() - 0.25).abs() < 0.002);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beta<T> {
    alpha: T,
    beta: T,
}

impl<T: Float> Beta<T> {
    /// The mean is `alpha / (alpha + beta)`.
    ///
    /// # Errors
    ///
    /// Both must be positive, and below a quarter of the largest float.
    #[inline]
    pub fn new(alpha: T, beta: T) -> Result<Self, Error> {
        Self { alpha, beta }.checked()
    }
}

parametric!(Beta<T: Float> { alpha: T, beta: T });

impl<T: Float> Parametric for Beta<T> {
    type Parameters = (T, T);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(4).slower(5).in_tiles_of(PAIRS_TILE);

    #[inline(always)]
    fn check(rules: &mut impl Rules, (alpha, beta): (T, T)) {
        for (name, shape) in [("alpha", alpha), ("beta", beta)] {
            rules.positive(name, shape);
            rules.no_overflow(name, shape, 4.0 * shape.into());
        }
    }

    #[inline(always)]
    fn run<M: Mode>((alpha, beta): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        with_pairs(
            tile,
            [alpha, beta],
            out.len(),
            #[inline(always)]
            |pairs| {
                pass!(M, tile, out, [alpha, beta], |at, _| {
                    let [x, y] = pairs.in_proportion(at, alpha.min(beta));
                    // Dividing the smaller part keeps every float near 1 reachable.
                    let share = x.min(y) / (x + y);
                    share.replace(y.less(x), share.constant(1.0) - share)
                });
            },
        );
    }
}
