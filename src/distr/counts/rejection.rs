//! Large means: transformed rejection, after Hörmann, "The transformed rejection method for
//! generating Poisson random variables" (1993).
//!
//! His transformation gains a cubic term and a skew here, so that fewer candidates leave the quick
//! path. `scripts/fit_hat.py` gives the formulas and refits the constants. Probabilities come from
//! Loader's saddle-point form (2000), which stays accurate for huge means.

use super::Laws;
use crate::distr::kernel::Tile;
use crate::distr::lanes::Site;
use crate::distr::retry::Slot;
use crate::simd::{Simd, Vector, ones};
use core::f64::consts::{E, TAU};

/// Where a constant has two parts, the second is divided by the standard deviation.
const LINEAR: [f64; 2] = [2.4284, 0.7503];
const CUBIC: f64 = 3.0914;
const POLE: [f64; 2] = [0.0543, -0.0059];
const SKEW: [f64; 2] = [-0.1815, 1.5576];
const CORE: f64 = 0.4536;
const HEIGHT: [f64; 2] = [1.0688, 0.4723];
const FLOOR: [f64; 2] = [1.0106, -1.3871];

/// The low bits of a word begin the coin. In the rare case that they cannot decide, more follow.
const COIN_BITS: usize = 12;
const COINS: f64 = (1 << COIN_BITS) as f64;

/// A function x(u) whose density lies above the probabilities.
#[derive(Clone, Copy)]
pub struct Hat<S: Simd> {
    /// The mean's whole part is kept aside, so that a huge one costs no precision.
    whole: Vector<S, f64>,
    /// x(u) - `whole` is this cubic in u, plus `pole` u / (1/2 - |u|).
    cubic: [Vector<S, f64>; 4],
    pole: Vector<S, f64>,
    /// The coins that accept, for each unit of pmf(x) x'(u).
    coins_per_unit: Vector<S, f64>,
    /// Smaller coins accept throughout the core.
    sure_coins: Vector<S, f64>,
}

#[derive(Clone, Copy)]
pub struct Candidate<S: Simd> {
    pub k: Vector<S, f64>,
    hat: Hat<S>,
    u: Vector<S, f64>,
    coin: Vector<S, f64>,
}

impl<S: Simd> Hat<S> {
    #[inline(always)]
    pub fn new(Laws { mean, binomial }: Laws<S>) -> Self {
        let (variance, skew) = match binomial {
            None => (mean, mean.constant(1.0)),
            Some(trials) => (mean - mean * trials.p, trials.p.mul_add(-2.0, 1.0)),
        };
        let (whole, sd) = (mean.floor(), variance.sqrt());
        let per_height = sd.constant(COINS) / sd.mul_add(HEIGHT[0], HEIGHT[1]);
        Self {
            whole,
            cubic: [
                skew.mul_add(SKEW[0], mean - whole + 0.5),
                sd.mul_add(LINEAR[0], LINEAR[1]),
                skew * SKEW[1],
                sd * CUBIC,
            ],
            pole: sd.mul_add(POLE[0], POLE[1]),
            coins_per_unit: sd * per_height,
            sure_coins: sd.mul_add(FLOOR[0], FLOOR[1]).mul_add(per_height, -1.0),
        }
    }

    #[inline(always)]
    pub fn candidate(self, word: Vector<S, u64>) -> Candidate<S> {
        const INTEGRAL: f64 = (1_u64 << 52) as f64;
        let u = ((word >> COIN_BITS) | (1_f64.to_bits() | 1)).cast::<f64>() - 1.5;
        let coin = ((word & (COINS as u64 - 1)) | INTEGRAL.to_bits()).cast::<f64>() - INTEGRAL;
        let [c0, c1, c2, c3] = self.cubic;
        let slope = c3.mul_add(u, c2).mul_add(u, c1) + self.pole / (u.constant(0.5) - u.abs());
        Candidate { k: slope.mul_add(u, c0).floor() + self.whole, hat: self, u, coin }
    }
}

impl<S: Simd> Candidate<S> {
    /// Lanes that [`test`](Self::test) is sure to accept.
    #[inline(always)]
    pub fn squeeze(self) -> Vector<S, u64> {
        self.u.abs().less(CORE) & self.coin.less(self.hat.sure_coins)
    }

    /// The lanes that are accepted, as a bitmask.
    #[inline(always)]
    pub fn test(self, laws: Laws<S>, tile: &Tile, site: Site) -> u32 {
        let room = self.accepting_coins(laws) - self.coin;
        let mut accepted = room.greater(0.0).bitmask();
        // Far in the tails every coin of 0 is a tie, which keeps those values reachable.
        for lane in ones((accepted & room.less(1.0).bitmask()).into()) {
            let more =
                tile.retry.bits(site.index::<S, u64>(room.simd, lane), Slot::Coin, site.attempt())
                    as u64;
            if more as f64 >= room.to_array()[lane] * (1_u128 << 64) as f64 {
                accepted &= !(1 << lane);
            }
        }
        accepted
    }

    #[inline(always)]
    fn accepting_coins(self, laws: Laws<S>) -> Vector<S, f64> {
        let ([_, c1, c2, c3], u) = (self.hat.cubic, self.u);
        let edge = u.constant(0.5) - u.abs();
        let derivative =
            (c3 * 3.0).mul_add(u, c2 * 2.0).mul_add(u, c1) + self.hat.pole * 0.5 / (edge * edge);
        pmf(laws, self.k) * derivative * self.hat.coins_per_unit
    }
}

/// The probability of k, which may be impossible. Below about e^-600 it is given as zero.
#[inline(always)]
fn pmf<S: Simd>(Laws { mean, binomial }: Laws<S>, k: Vector<S, f64>) -> Vector<S, f64> {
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
    (((exponent.bits() & possible).cast::<f64>().exp() / spread.sqrt()).bits() & possible).cast()
}

/// e and s for which a Poisson law gives k the probability exp(e) / sqrt(s).
#[inline(always)]
fn poisson_parts<S: Simd>(
    k: Vector<S, f64>,
    mean: Vector<S, f64>,
    distance: Vector<S, f64>,
) -> (Vector<S, f64>, Vector<S, f64>) {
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
    // The bound matters only for k = 0, where the logarithm is multiplied by zero.
    let deviance = k.mul_add((distance / mean).max(f64::EPSILON - 1.0).ln_1p(), -distance);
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
    (-deviance - stirling_error(k.recip().replace(few, 0.0)), spread)
}

/// ln(k!) less Stirling's formula, from 1 / k, for k of at least 16.
#[inline(always)]
fn stirling_error<S: Simd>(inverse: Vector<S, f64>) -> Vector<S, f64> {
    let series = [1.0 / 12.0, -1.0 / 360.0, 1.0 / 1260.0, -1.0 / 1680.0, 1.0 / 1188.0];
    inverse * (inverse * inverse).polynomial(series)
}

#[cfg(test)]
mod tests {
    use super::super::{Law, REJECTION_FROM};
    use super::*;
    use crate::distr::lanes::Param;
    use crate::simd::{Cpu, vectorize};
    use statrs::distribution::{Binomial, Discrete, Poisson};

    /// Walks u across its range. The probabilities must be `exact`, the hat must cover them, and
    /// the squeeze must stay below them.
    #[inline(always)]
    fn check<S: Simd>(simd: S, law: Law, exact: Option<&dyn Fn(u64) -> f64>) {
        const STEP: u64 = 1 << 52;
        let laws = law.at(simd, &Tile::of(&[]), Site::Run(0));
        for first in (0..4096).step_by(Vector::<S, u64>::LANES) {
            let word = Vector::from_fn(simd, |lane| (first + lane as u64) * STEP + STEP / 2);
            let candidate = Hat::new(laws).candidate(word);
            let (coins, sure) = (candidate.accepting_coins(laws), candidate.hat.sure_coins + 1.0);
            assert!(coins.less(COINS).all(), "hat at {:?}", candidate.k.lanes());
            assert!(
                (sure.less(coins) | !candidate.u.abs().less(CORE)).all(),
                "{:?}",
                candidate.k.lanes()
            );
            let probabilities = pmf(laws, candidate.k);
            for (&k, &ours) in candidate.k.lanes().iter().zip(probabilities.lanes()) {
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
                Law::Poisson(Param::Same(mean)),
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
                    law,
                    (trials < 10_000).then_some(exact)
                ));
            }
        }
    }
}
