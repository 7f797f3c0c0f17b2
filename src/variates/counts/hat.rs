//! The hat for large means, after Hörmann, "The transformed rejection method for generating Poisson
//! random variables" (1993).
//!
//! ```text
//! loop:
//!     u, coin = uniforms
//!     k = round(x(u))                        # x is near the law's quantile function
//!     if coin < scale * pmf(k) * x'(u): return k
//! ```
//!
//! His transformation x gives way here to a close fit of the normal quantile, with a skew. The
//! right side is then nearly 1, so a squeeze accepts most candidates without the pmf.
//! `scripts/fit_hat.py` gives the formulas and refits the constants. Probabilities come from
//! Loader's saddle-point form (2000), which stays accurate for huge means.

use super::law::{LawLanes, Trials};
use crate::kernel::{Retries, Slot};
use crate::simd::{Mask, Real, Simd, Vector, ones};
use core::f64::consts::{E, TAU};

/// Polynomials in t = 1/4 - u^2, for which z = u NUMERATOR / (t DENOMINATOR) is nearly normal.
const NUMERATOR: [f64; 4] = [6.70493e-6, 0.0162704, 0.731897, 1.51737];
const DENOMINATOR: [f64; 3] = [0.00290365, 0.203748, 1.0];
const WIDENING: f64 = 0.29536;
/// In 1 / sd: the chance of acceptance, for each unit of pmf(k) x'(u).
const SCALE: [f64; 3] = [0.99126, -0.31899, -0.93931];
/// Where |z| is below `CORE`, that chance is at least `SURE` + z (x - k - `BEND` z) / sd.
const SURE: [f64; 3] = [0.98775, 0.02483, -1.40862];
const BEND: f64 = 0.30644;
const CORE: f64 = 2.956;

/// The low bits of a word begin the coin. In the rare case that they cannot decide, more follow.
const COIN_BITS: usize = 12;
const COINS: f64 = (1 << COIN_BITS) as f64;

/// A law in each lane, which is near enough to a binomial of large mean for the hat to cover it.
pub(crate) trait Covered<S: Simd>: Copy {
    fn hat(self) -> Hat<S>;
    /// The probability of k, which may be impossible. Below about e^-600 it is given as zero.
    fn pmf(self, k: Vector<S, f64>) -> Vector<S, f64>;
    /// What to write for an accepted count.
    fn finish(self, count: Vector<S, u64>) -> Vector<S, u64>;
}

/// A function x(u) whose density lies above the probabilities.
#[derive(Clone, Copy)]
pub(crate) struct Hat<S: Simd> {
    /// `ROUNDER` plus the mean's whole part. It is added last, so a huge mean costs no precision.
    whole: Vector<S, f64>,
    /// The rest of x(u) is this quadratic in z.
    quadratic: [Vector<S, f64>; 3],
    inverse_sd: Vector<S, f64>,
}

/// A word's uniform u, with t = 1/4 - u^2 and the ratio z / u.
#[derive(Clone, Copy)]
pub(crate) struct Quantile<S: Simd> {
    u: Vector<S, f64>,
    t: Vector<S, f64>,
    ratio: Vector<S, f64>,
}

#[derive(Clone, Copy)]
pub(crate) struct Candidate<S: Simd> {
    hat: Hat<S>,
    z: Vector<S, f64>,
    x: Vector<S, f64>,
    /// `ROUNDER` plus the count.
    rounded: Vector<S, f64>,
    /// [`Real::INTEGRAL`] plus the coin.
    coin: Vector<S, f64>,
}

impl<S: Simd> Quantile<S> {
    #[inline(always)]
    pub fn new(word: Vector<S, u64>) -> Self {
        let u = ((word >> COIN_BITS) | (1_f64.to_bits() | 1)).cast::<f64>() - 1.5;
        let t = u.mul_add(-u, 0.25);
        Self { u, t, ratio: t.polynomial(NUMERATOR) / (t * t.polynomial(DENOMINATOR)) }
    }

    #[inline(always)]
    pub fn z(self) -> Vector<S, f64> {
        self.u * self.ratio
    }

    /// z'(u).
    #[inline(always)]
    pub fn slope(self) -> Vector<S, f64> {
        let Self { u, t, ratio } = self;
        let top = t.polynomial([NUMERATOR[1], 2.0 * NUMERATOR[2], 3.0 * NUMERATOR[3]]);
        let bottom = t.polynomial([DENOMINATOR[0], 2.0 * DENOMINATOR[1], 3.0 * DENOMINATOR[2]]);
        let fall = ratio.mul_add(bottom, -top) / (t * t.polynomial(DENOMINATOR));
        (u * u * 2.0).mul_add(fall, ratio)
    }
}

impl<S: Simd> Hat<S> {
    /// `skew` is the third cumulant over six times the variance.
    #[inline(always)]
    pub fn new(mean: Vector<S, f64>, variance: Vector<S, f64>, skew: Vector<S, f64>) -> Self {
        let (whole, sd) = (mean + f64::ROUNDER, variance.sqrt());
        let quadratic = [mean - (whole - f64::ROUNDER) - skew, sd + WIDENING, skew];
        Self { whole, quadratic, inverse_sd: sd.recip() }
    }

    #[inline(always)]
    pub fn candidate(self, word: Vector<S, u64>, z: Vector<S, f64>) -> Candidate<S> {
        let coin = ((word & (COINS as u64 - 1)) | f64::INTEGRAL.to_bits()).cast();
        let [c0, c1, c2] = self.quadratic;
        let x = c2.mul_add(z, c1).mul_add(z, c0);
        Candidate { hat: self, z, x, rounded: x + self.whole, coin }
    }
}

impl<S: Simd> Candidate<S> {
    /// The count, if it is a possible one.
    #[inline(always)]
    pub fn count(self) -> Vector<S, u64> {
        self.rounded.bits() - f64::ROUNDER.to_bits()
    }

    /// Lanes that [`test`](Self::test) is sure to accept.
    #[inline(always)]
    pub fn squeeze(self) -> Mask<S, u64> {
        self.z.abs().less(CORE) & self.coin.less(self.sure_coins())
    }

    /// [`Real::INTEGRAL`] plus a number of coins that accept. It is lowered by more than it rounds.
    #[inline(always)]
    fn sure_coins(self) -> Vector<S, f64> {
        let (s, z) = (self.hat.inverse_sd, self.z);
        let slant = z * z.mul_add(-BEND, self.x - (self.rounded - self.hat.whole));
        slant.mul_add(s * COINS, s.polynomial(SURE).mul_add(COINS, f64::INTEGRAL - 1.0))
    }

    /// The lanes that are accepted, as a bitmask.
    #[inline(always)]
    pub fn test(self, laws: impl Covered<S>, quantile: Quantile<S>, retries: Retries) -> u32 {
        let room = self.accepting_coins(laws, quantile) - (self.coin - f64::INTEGRAL);
        let mut accepted = room.greater(0.0).bitmask();
        // Far in the tails every coin of 0 is a tie, which keeps those values reachable.
        for lane in ones((accepted & room.less(1.0).bitmask()).into()) {
            let more = retries.bits::<S, u64>(room.simd, lane, Slot::Coin) as u64;
            if more as f64 >= room.to_array()[lane] * (1_u128 << 64) as f64 {
                accepted &= !(1 << lane);
            }
        }
        accepted
    }

    #[inline(always)]
    fn accepting_coins(self, laws: impl Covered<S>, quantile: Quantile<S>) -> Vector<S, f64> {
        let [_, c1, c2] = self.hat.quadratic;
        let slope = quantile.slope() * (c2 * 2.0).mul_add(self.z, c1);
        laws.pmf(self.rounded - f64::ROUNDER)
            * (slope * (self.hat.inverse_sd.polynomial(SCALE) * COINS))
    }
}

impl<S: Simd> Covered<S> for LawLanes<S> {
    #[inline(always)]
    fn hat(self) -> Hat<S> {
        let mean = self.mean;
        match self.binomial {
            None => Hat::new(mean, mean, mean.constant(1.0 / 6.0)),
            Some(Trials { p, .. }) => {
                Hat::new(mean, mean - mean * p, p.mul_add(-1.0 / 3.0, 1.0 / 6.0))
            }
        }
    }

    #[inline(always)]
    fn pmf(self, k: Vector<S, f64>) -> Vector<S, f64> {
        let Self { mean, binomial } = self;
        let mut possible = k.greater(-0.5);
        if let Some(trials) = binomial {
            possible = possible & !k.greater(trials.n);
        }
        let k = k.replace(!possible, mean);
        let (mut exponent, mut spread) = poisson_parts(k, mean, k - mean);
        if let Some(trials) = binomial {
            // A binomial is two independent Poisson counts, given their sum.
            let (others, others_spread) = poisson_parts(trials.n - k, trials.n - mean, mean - k);
            exponent = exponent + others + stirling_error(trials.n.recip());
            spread = spread * others_spread / (trials.n * TAU);
        }
        possible = possible & exponent.greater(-600.0);
        (exponent.keep(possible).exp_of_moderate() / spread.sqrt()).keep(possible)
    }

    #[inline(always)]
    fn finish(self, count: Vector<S, u64>) -> Vector<S, u64> {
        self.value(count)
    }
}

/// e and s for which a Poisson law gives k the probability exp(e) / sqrt(s).
#[inline(always)]
pub fn poisson_parts<S: Simd>(
    k: Vector<S, f64>,
    mean: Vector<S, f64>,
    distance: Vector<S, f64>,
) -> (Vector<S, f64>, Vector<S, f64>) {
    // The bound matters only for k = 0, where the logarithm is multiplied by zero.
    let deviance = k.mul_add((distance / mean).max(f64::EPSILON - 1.0).ln_1p(), -distance);
    let (error, spread) = factorial_parts(k);
    (-deviance - error, spread)
}

/// r and s for which k! is (k / e)^k exp(r) sqrt(s).
#[inline(always)]
pub fn factorial_parts<S: Simd>(k: Vector<S, f64>) -> (Vector<S, f64>, Vector<S, f64>) {
    /// (k! (e / k)^k)^2, where Stirling's series for it is not yet accurate.
    const SPREADS: [f64; 16] = {
        let (mut spreads, mut k) = ([1.0; 16], 1);
        while k < 16 {
            let (mut root, mut factor) = (1.0, 1);
            while factor <= k {
                root *= factor as f64 * E / k as f64;
                factor += 1;
            }
            spreads[k] = root * root;
            k += 1;
        }
        spreads
    };
    let few = k.less(SPREADS.len() as f64);
    let mut spread = k * TAU;
    if few.any() {
        let index = k.to_integer();
        let listed = Vector::from_fn(
            k.simd,
            #[inline(always)]
            |lane| SPREADS[index.lanes()[lane] as usize % SPREADS.len()],
        );
        spread = spread.replace(few, listed);
    }
    (stirling_error(k.recip().replace(few, 0.0)), spread)
}

/// ln(k!) less Stirling's formula, from 1 / k, for k of at least 16.
#[inline(always)]
fn stirling_error<S: Simd>(inverse: Vector<S, f64>) -> Vector<S, f64> {
    let series = [1.0 / 12.0, -1.0 / 360.0, 1.0 / 1260.0, -1.0 / 1680.0, 1.0 / 1188.0];
    inverse * (inverse * inverse).polynomial(series)
}

#[cfg(test)]
mod tests {
    use super::super::hypergeometric::Urn;
    use super::super::law::{Law, REJECTION_FROM};
    use super::*;
    use crate::kernel::Param;
    use crate::simd::{Cpu, vectorize};
    use statrs::distribution::{Binomial, Discrete, Poisson};
    use statrs::function::factorial::ln_binomial;

    /// Walks u across its range. The probabilities must be `exact`, the hat must cover them, and
    /// the squeeze must stay below them.
    #[inline(always)]
    fn check<S: Simd>(simd: S, laws: impl Covered<S>, exact: Option<&dyn Fn(u64) -> f64>) {
        for first in (0..4096).step_by(Vector::<S, u64>::LANES) {
            // The steps get finer toward both ends.
            let share = |step: usize| 0.5 + 0.5 * (step as f64 / 300.0 - 6.8).tanh();
            let word = Vector::from_fn(simd, |lane| (share(first + lane) * 2_f64.powi(64)) as u64);
            let quantile = Quantile::new(word);
            let candidate = laws.hat().candidate(word, quantile.z());
            let (coins, k) =
                (candidate.accepting_coins(laws, quantile), candidate.rounded - f64::ROUNDER);
            let (sure, core) =
                (candidate.sure_coins() - f64::INTEGRAL, candidate.z.abs().less(CORE));
            assert!(coins.less(COINS).all(), "hat at {:?}", k.lanes());
            assert!((sure.less(coins) | !core).all(), "squeeze at {:?}", k.lanes());
            let probabilities = laws.pmf(k);
            for (&k, &ours) in k.lanes().iter().zip(probabilities.lanes()) {
                let Some(exact) = exact else { break };
                let theirs = if k < 0.0 { 0.0 } else { exact(k as u64) };
                assert!((ours - theirs).abs() <= 1e-9 * theirs + 1e-200, "{ours} {theirs} at {k}");
            }
        }
    }

    #[test]
    fn the_hat_and_the_squeeze_bound_the_probabilities() {
        let near = (0..400).map(|i| REJECTION_FROM + f64::from(i) * 0.13);
        let far = (0..200).map(|i| 80.0 * 1.162_f64.powi(i));
        for mean in near.chain(far) {
            let poisson = Poisson::new(mean).unwrap();
            let exact: &dyn Fn(u64) -> f64 = &|k| poisson.pmf(k);
            vectorize!(Cpu::best(), |simd| check(
                simd,
                Law::Poisson(Param::Same(mean)).first(simd),
                (mean < 1e4).then_some(exact)
            ));
            for rough_p in [0.001, 0.05, 0.15, 0.25, 0.35, 0.45, 0.5] {
                let trials = (mean / rough_p).ceil() as u64;
                let p = mean / trials as f64;
                let binomial = Binomial::new(p, trials).unwrap();
                let exact: &dyn Fn(u64) -> f64 = &|k| binomial.ln_pmf(k).exp();
                let law = Law::Binomial(Param::Same(trials), Param::Same(p));
                vectorize!(Cpu::best(), |simd| check(
                    simd,
                    law.first(simd),
                    (trials < 10_000).then_some(exact)
                ));
            }
        }
    }

    #[test]
    fn they_bound_those_of_wide_urns_too() {
        let (shares, mut checked) = ([0.5, 0.4, 0.3, 0.15, 0.03, 1e-4], 0);
        for (p, share) in (0..6).flat_map(|i| (0..=i).map(move |j| (shares[i], shares[j]))) {
            let tilt = (1.0 - 2.0 * p) * (1.0 - 2.0 * share);
            let least = 16.0 * (1.0 + tilt) / (p * (1.0 - p) * share * (1.0 - share));
            let near = (0..40).map(|i| 1.0 + f64::from(i) * 0.011);
            for times in near.chain((1..30).map(|i| 1.4 * 1.2_f64.powi(i * i / 6 + i))) {
                let size = (least * times).min(1e15);
                let [total, good, draws] = [size, size * p, size * share].map(|x| x as u64);
                let ways = |k| ln_binomial(good, k) + ln_binomial(total - good, draws - k);
                let exact: &dyn Fn(u64) -> f64 = &|k| match k <= good.min(draws) {
                    true => (ways(k) - ln_binomial(total, draws)).exp(),
                    false => 0.0,
                };
                checked += vectorize!(Cpu::best(), |simd| {
                    let urn = Urn::new([total, good, draws].map(|x| Vector::splat(simd, x)));
                    let is_wide = !urn.is_narrow().any();
                    if is_wide {
                        check(simd, urn, (total < 10_000).then_some(exact));
                    }
                    u32::from(is_wide)
                });
            }
        }
        assert!(checked > 1300, "{checked}");
    }
}
