use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Param, Parametric, Params, Retries, Rules, Tile, pass};
use crate::math::Float;
use crate::simd::{Mask, Real, Simd, Vector};
use crate::variates::doubles::{self, in_doubles};
use crate::variates::rejection::{Hat, by_rejection};
use crate::variates::{exponential, midpoint, normal};
use core::f64::consts::{FRAC_PI_8, PI, TAU};

/// The von Mises distribution of angles, from -π to π whatever `mu` is.
///
/// The density is in proportion to exp(`kappa` cos(x - `mu`)). A candidate is uniform up to a `kappa`
/// of π / 8, and normal from there on. At least 63% are accepted, and nearly all under a large `kappa`.
/// A value of `f32` is that of `f64`, rounded.
///
/// ```
/// use lanerand::prelude::*;
///
/// let headings = VonMises::new(1.0, 50.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((Moments::of(&headings).mean() - 1.0).abs() < 0.002);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VonMises<T> {
    mu: T,
    kappa: T,
}

impl<T: Float> VonMises<T> {
    /// From the mean direction, in radians, and the concentration. A `kappa` of 0 gives uniform angles.
    ///
    /// # Errors
    ///
    /// Both must be finite, and `kappa` not negative.
    #[inline]
    pub fn new(mu: T, kappa: T) -> Result<Self, Error> {
        Self { mu, kappa }.checked()
    }
}

parametric!(VonMises<T: Float> { mu: T, kappa: T });

impl<T: Float> Parametric for VonMises<T> {
    type Parameters = (T, T);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<u64>(2).slower(12).in_tiles_of(doubles::TILE);

    #[inline(always)]
    fn check(rules: &mut impl Rules, (mu, kappa): (T, T)) {
        rules.finite("mu", mu);
        rules.not_negative("kappa", kappa);
    }

    #[inline(always)]
    fn run<M: Mode>((mu, kappa): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        in_doubles(
            [mu, kappa],
            out,
            #[inline(always)]
            |params, out| run(tile, params, out),
        );
    }
}

#[inline(always)]
fn run<M: Mode>(tile: &Tile<M>, [mu, kappa]: [Param<f64>; 2], out: &mut [f64]) {
    by_rejection::<M, Deviation, 1>(tile, [kappa], out);
    pass!(M, tile, out, [mu], |_, deviation| {
        let angle = less_whole_turns(mu) + deviation;
        angle.replace(angle.greater(PI), angle - TAU).replace(angle.less(-PI), angle + TAU)
    });
}

/// The same direction, from -4 to 4. Its error is below the last place of `angle`, or near it.
#[inline(always)]
fn less_whole_turns<S: Simd>(mut angle: Vector<S, f64>) -> Vector<S, f64> {
    const TAU_REST: f64 = 2.4492935982947064e-16;
    while angle.abs().greater(4.0).any() {
        let turns = angle.mul_add(1.0 / TAU, f64::ROUNDER) - f64::ROUNDER;
        let rest = turns.mul_add(-TAU_REST, turns.mul_add(-TAU, angle));
        angle = angle.replace(angle.abs().greater(4.0), rest);
    }
    angle
}

/// The angle x from the mean, whose density is exp(-2 kappa sin(x / 2)^2).
///
/// That lies under exp(-p x^2 / 2) for p = 4 kappa / π^2, since sin(x / 2) >= x / π. It does for
/// p = kappa - 14 too, as far out as a normal variate can reach.
struct Deviation;

impl Hat<1> for Deviation {
    /// kappa, and the standard deviation of a normal hat.
    type Constants<S: Simd> = [Vector<S, f64>; 2];

    #[inline(always)]
    fn constants<S: Simd>([kappa]: [Vector<S, f64>; 1]) -> (Self::Constants<S>, Mask<S, u64>) {
        let precision = (kappa * (4.0 / (PI * PI))).max(kappa - 14.0);
        ([kappa, precision.sqrt().recip()], Mask::splat(kappa.simd, true))
    }

    #[inline(always)]
    fn attempt<S: Simd>(
        &[kappa, sd]: &Self::Constants<S>,
        retries: Retries,
        [word, coin]: [Vector<S, u64>; 2],
    ) -> (Vector<S, f64>, Mask<S, u64>) {
        let is_flat = kappa.less(FRAC_PI_8);
        let (mut x, mut z) = ((midpoint::<S, f64>(word) - 0.5) * TAU, kappa.constant(0.0));
        if !is_flat.all() {
            z = normal::<S, f64>(retries, [word; 2]).keep(!is_flat);
            x = (z * sd).replace(is_flat, x);
        }
        // Of a quarter of the angle, so their product is half of sin(x / 2).
        let [sin, cos] = (x * (1.0 / TAU)).sin_cos_right_angles();
        let half_sine = sin * cos;
        let gap = (kappa * half_sine * half_sine).mul_add(8.0, z * z * -0.5);
        (x, x.abs().less(PI) & gap.less(exponential::<S, f64>(retries, coin)))
    }
}
