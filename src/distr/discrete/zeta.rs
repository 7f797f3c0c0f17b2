use crate::engine::parametric;
use crate::error::Error;
use crate::kernel::{Layout, Mode, Parametric, Params, Retries, Rules, Tile, narrowed};
use crate::simd::{Mask, Simd, Vector};
use crate::variates::counts::Count;
use crate::variates::rejection::{Hat, by_rejection};
use crate::variates::{doubles, exponential};
use bytemuck::cast_slice_mut;
use core::f64::consts::LN_2;
use core::marker::PhantomData;

/// The zeta distribution, which NumPy calls `zipf`: a power law on the whole numbers from 1.
///
/// The probability of k is in proportion to k^-`s`. As in NumPy, the law ends below 2^63, which
/// leaves out 1% of an endless one at an `s` of 1.1. Every number up to there can occur, and not only
/// those that a float can hold.
///
/// ```
/// use lanerand::prelude::*;
///
/// let ranks = Zeta::<u64>::new(2.0)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((60_000..61_600).contains(&ranks.iter().filter(|&&rank| rank == 1).count()));
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zeta<T> {
    s: f64,
    output: PhantomData<T>,
}

impl<T: Count> Zeta<T> {
    /// From the exponent.
    ///
    /// # Errors
    ///
    /// `s` must be finite and above 1. For `u32` it must be at least 3.01, or values could overflow.
    #[inline]
    pub fn new(s: f64) -> Result<Self, Error> {
        Self { s, output: PhantomData }.checked()
    }
}

parametric!(Zeta<T: Count> { s: f64 });

impl<T: Count> Parametric for Zeta<T> {
    type Parameters = (f64,);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<u64>(2).slower(12).in_tiles_of(doubles::TILE);

    #[inline(always)]
    fn check(rules: &mut impl Rules, (s,): (f64,)) {
        rules.finite("s", s);
        match T::BITS {
            32 => rules.require(s >= 3.01, "s", s, "at least 3.01 for u32"),
            _ => rules.require(s > 1.0, "s", s, "above 1"),
        }
    }

    #[inline(always)]
    fn run<M: Mode>((s,): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        if M::ONE {
            let mut bits = [0.0];
            by_rejection::<M, Octaves, 1>(tile, [s], &mut bits);
            out[0] = T::truncate(bits[0].to_bits());
        } else {
            narrowed::<u64, T>(tile.cpu(), out, T::truncate, |wide| {
                by_rejection::<_, Octaves, 1>(&tile.many(), [s], cast_slice_mut(wide));
            });
        }
    }
}

/// A hat that is flat over each octave, and so falls geometrically from one to the next.
///
/// ```text
/// j, rest = divmod(E, (s - 1) ln 2)    # j is geometric, and stays so modulo 64
/// k = 2^j + j random bits
/// accept with the chance (k / 2^j)^-s, by a uniform that is made from the rest
/// ```
///
/// A candidate is the bits of k, in a float's place.
struct Octaves;

/// A smaller fall would leave too few of E's digits in the rest. The hat then falls by this much, and
/// starts higher.
const LEAST_FALL: f64 = 1.0 / 256.0;
const LAST_OCTAVE: u64 = 62;

impl Hat<1> for Octaves {
    /// s, the hat's fall, the law's less that, and the chance that E is below the fall.
    type Constants<S: Simd> = [Vector<S, f64>; 4];

    #[inline(always)]
    fn constants<S: Simd>([s]: [Vector<S, f64>; 1]) -> (Self::Constants<S>, Mask<S, u64>) {
        // No E reaches the second octave from here on.
        let s = s.min(100.0);
        let own = (s - 1.0) * LN_2;
        let fall = own.max(LEAST_FALL);
        ([s, fall, own - fall, -(-fall).exp_m1()], Mask::splat(s.simd, true))
    }

    #[inline(always)]
    fn attempt<S: Simd>(
        &[s, fall, gap, mass]: &Self::Constants<S>,
        retries: Retries,
        [word, coin]: [Vector<S, u64>; 2],
    ) -> (Vector<S, f64>, Mask<S, u64>) {
        let e = exponential::<S, f64>(retries, coin);
        let falls = (e / fall).floor_to_integer();
        let (rest, octave) = (falls.to_float::<f64>().mul_add(-fall, e), falls & 63);
        let is_last_or_before = !octave.greater(LAST_OCTAVE);
        let octave = octave.keep(is_last_or_before);
        let mut least = word.constant(1);
        for bit in 0..6 {
            least = least.replace((octave << (63 - bit)).top_bit(), least << (1 << bit));
        }
        let k = least | (word & (least - 1));
        let ln_ratio = (k.to_float::<f64>() / least.to_float::<f64>()).ln_unchecked();
        let later = (word.constant(LAST_OCTAVE) - octave).to_float::<f64>();
        let chance = later.mul_add(gap, -s * ln_ratio).exp_of_moderate();
        (k.cast(), is_last_or_before & !(-(-rest).exp_m1()).greater(chance * mass))
    }
}
