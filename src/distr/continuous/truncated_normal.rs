use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{
    Layout, Mode, Param, Parametric, Params, Retries, Rules, Slot, Tile, derived, pass,
};
use crate::math::Float;
use crate::simd::{Mask, Portable, Scalar, Simd, Vector};
use crate::variates::doubles::{self, Doubles, in_doubles};
use crate::variates::rejection::{Hat, by_rejection};
use crate::variates::{exponential, open_unit};

/// A normal distribution, cut down to the values from `low` to `high`.
///
/// Between those the density is in proportion to exp(-z^2 / 2), for z = (x - `mean`) / `sd`. Most
/// intervals are sampled by inversion. One that is 8 deviations out or more, or no wider than 1/16 of
/// one, is sampled as a distance from its nearer bound, so no interval is too far or too narrow. That
/// is by Robert, "Simulation of truncated normal variables" (1995), and accepts 98% of candidates.
///
/// A value may round to either bound. One of `f32` is that of `f64`, rounded.
///
/// ```
/// use lanerand::prelude::*;
///
/// let tail = TruncatedNormal::new(0.0, 1.0, 30.0, f64::INFINITY)?;
/// let values = tail.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&values).mean() - 30.0333).abs() < 0.001);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TruncatedNormal<T> {
    mean: T,
    sd: T,
    low: T,
    high: T,
}

impl<T: Float> TruncatedNormal<T> {
    /// From the mean and the standard deviation before the cut, and the bounds, which may be infinite.
    ///
    /// # Errors
    ///
    /// `mean` must be finite, `sd` positive, and `low` below `high`. No value may be able to overflow,
    /// nor its distance from the mean.
    #[inline]
    pub fn new(mean: T, sd: T, low: T, high: T) -> Result<Self, Error> {
        Self { mean, sd, low, high }.checked()
    }
}

parametric!(TruncatedNormal<T: Float> { mean: T, sd: T, low: T, high: T });

impl<T: Float> Parametric for TruncatedNormal<T> {
    type Parameters = (T, T, T, T);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<u64>(2).slower(6).in_tiles_of(doubles::TILE);

    #[inline(always)]
    fn check(rules: &mut impl Rules, (mean, sd, low, high): (T, T, T, T)) {
        rules.finite("mean", mean);
        rules.positive("sd", sd);
        rules.require(low.into() < f64::INFINITY, "low", low, "a number below infinity");
        rules.require(low < high, "high", high, "above low");
        let below = if mean < high { mean } else { high };
        let mode: f64 = if low < below { below } else { low }.into();
        let distance = (mode - mean.into()).abs();
        rules.require(distance <= T::MAX, "mean", mean, "a finite distance from the bounds");
        rules.no_overflow("sd", sd, mode.abs() + 16.0 * sd.into());
    }

    #[inline(always)]
    fn run<M: Mode>((mean, sd, low, high): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        in_doubles(
            [mean, sd, low, high],
            out,
            #[inline(always)]
            |params, out| run(tile, params, out),
        );
    }
}

/// Under constant parameters only one method runs. Otherwise rejection overwrites its share.
#[inline(always)]
fn run<M: Mode>(tile: &Tile<M>, params: [Param<f64>; 4], out: &mut [f64]) {
    let only_rejection = params.iter().all(|param| param.len().is_none()).then(|| {
        needs_rejection(params.map(|param| Vector::splat(Scalar(Portable), param.get(0)))).any()
    });
    if only_rejection != Some(true) {
        by_inversion(tile, params, out);
    }
    if only_rejection != Some(false) {
        by_rejection::<M, FromBound, 4>(tile, params, out);
    }
}

#[inline(always)]
fn needs_rejection<S: Simd>([mean, sd, low, high]: [Vector<S, f64>; 4]) -> Mask<S, u64> {
    !((low - mean).max(mean - high).less(sd * 8.0) & ((high - low) * 16.0).greater(sd))
}

/// A value is the quantile of the smaller of its two tails, so that both keep their precision.
#[inline(always)]
fn by_inversion<M: Mode>(tile: &Tile<M>, params: [Param<f64>; 4], out: &mut [f64]) {
    let ([mean, sd, low, high], mut rooms) = (params, [Doubles::new(), Doubles::new()]);
    let [low_room, high_room] = &mut rooms;
    let at_low = signed_tail(tile, low_room, [mean, sd, low]);
    let at_high = signed_tail(tile, high_room, [mean, sd, high]);
    pass!(M, tile, out, [at_low, at_high], |at, _| {
        let (zero, one) = (at_low.constant(0.0), at_low.constant(1.0));
        let below = one.replace(at_low.top_bit(), zero) - at_low;
        let above = zero.replace(at_high.top_bit(), one) + at_high;
        let mass = one.keep(at_low.top_bit() & !at_high.top_bit()) + at_low - at_high;
        let [u, rest] = share_and_rest(tile.retries(at), tile.even_and_odd(one.simd, at)[0]);
        let (lower, upper) = (u.mul_add(mass, below), rest.mul_add(mass, above));
        lower.replace(upper.less(lower), -upper)
    });
    pass!(M, tile, out, [mean, sd, low, high], |_, tail| {
        let z = tail.abs().normal_quantile();
        z.replace(tail.top_bit(), -z).mul_add(sd, mean).max(low).min(high)
    });
}

/// The normal law's mass beyond a bound, away from the mean, with the sign of that side.
#[inline(always)]
fn signed_tail<'a, M: Mode>(
    tile: &Tile<M>,
    room: &'a mut Doubles,
    [mean, sd, bound]: [Param<f64>; 3],
) -> Param<'a, f64> {
    derived!(M, tile, room, [mean, sd, bound], {
        let z = (bound - mean) / sd;
        let tail = (-z.abs()).normal_cdf();
        tail.replace(z.top_bit(), -tail)
    })
}

/// A uniform u and 1 - u, each precise down to 2^-64.
#[inline(always)]
fn share_and_rest<S: Simd>(retries: Retries, word: Vector<S, u64>) -> [Vector<S, f64>; 2] {
    [open_unit(retries, Slot::Magnitude, word), open_unit(retries, Slot::Magnitude, !word)]
}

/// The distance t from the nearer bound, in deviations, when that bound is a deviations out.
///
/// The density is exp(-a t - t^2 / 2). A candidate is exponential of rate r, cut off at the other
/// bound, and is accepted with chance exp(-(t + a - r)^2 / 2). r is a, but at least 1/16.
struct FromBound;

#[derive(Clone, Copy)]
struct Exponent<S: Simd> {
    low: Vector<S, f64>,
    high: Vector<S, f64>,
    bound: Vector<S, f64>,
    /// What a standard exponential of 1 adds to the bound, and to t.
    step: Vector<S, f64>,
    deviations: Vector<S, f64>,
    /// The exponential's mass between the bounds.
    mass: Vector<S, f64>,
    /// a - r.
    offset: Vector<S, f64>,
}

impl Hat<4> for FromBound {
    type Constants<S: Simd> = Exponent<S>;

    #[inline(always)]
    fn constants<S: Simd>(params: [Vector<S, f64>; 4]) -> (Exponent<S>, Mask<S, u64>) {
        const LEAST_RATE: f64 = 1.0 / 16.0;
        // Over a smaller share of its mean, an exponential is uniform to the last bit.
        const MOST_WIDTHS: f64 = (1_u64 << 60) as f64;
        let [mean, sd, low, high] = params;
        let (a, width) = ((low - mean).max(mean - high) / sd, high - low);
        let step = (sd / a.max(LEAST_RATE)).min(width * MOST_WIDTHS);
        let is_below = (low - mean).less(mean - high);
        let constants = Exponent {
            low,
            high,
            bound: low.replace(is_below, high),
            step: step.replace(is_below, -step),
            deviations: step / sd,
            mass: -(-(width / step).min(80.0)).exp_m1(),
            offset: (a - LEAST_RATE).min(0.0),
        };
        (constants, needs_rejection(params))
    }

    #[inline(always)]
    fn attempt<S: Simd>(
        &Exponent { low, high, bound, step, deviations, mass, offset }: &Exponent<S>,
        retries: Retries,
        [word, coin]: [Vector<S, u64>; 2],
    ) -> (Vector<S, f64>, Mask<S, u64>) {
        // e = -ln(1 - p), which is precise for p near 0 and near 1.
        let ([u, rest], one) = (share_and_rest(retries, word), low.constant(1.0));
        let (p, is_far) = (u * mass, (u * mass).greater(0.5));
        let left = (one - p).replace(is_far, rest.mul_add(mass, one - mass));
        let e = (p - (one - left)).keep(!is_far) / left - left.ln_unchecked();
        let excess = e.mul_add(deviations, offset);
        let accepted = (excess * excess * 0.5).less(exponential::<S, f64>(retries, coin));
        (e.mul_add(step, bound).max(low).min(high), accepted)
    }
}
