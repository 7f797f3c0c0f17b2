//! Small means: the value is the number of cumulative probabilities that a uniform reaches.
//!
//! ```text
//! k, left = 0, u - pmf(0)
//! while left >= 0:
//!     k += 1
//!     left -= pmf(k)        # from pmf(k - 1), by a product
//! ```
//!
//! A vector steps on until all its lanes are negative, and each counts its own steps.

use super::law::{Law, LawLanes};
use crate::kernel::Param::Each;
use crate::kernel::Tile;
use crate::simd::{Mask, Scratch, Simd, Vector, vectorize};

/// With a mean below 32, the chance of this many or more is below 2^-100.
pub const MAX_TERMS: usize = 120;
/// Sums from zero lose accuracy near 1, so uniforms from here on are placed from the other end.
pub const TAIL: f64 = 1.0 - 1.0 / (1 << 20) as f64;
pub const UNIT: f64 = 1.0 / (1_u64 << 63) as f64;
/// Far more than any other way of summing the probabilities can differ by rounding.
pub const DOUBT: f64 = 1e-12;

/// 1 / k!.
pub const INVERSE_FACTORIALS: [f64; MAX_TERMS + 1] = {
    let (mut inverses, mut k) = ([1.0; MAX_TERMS + 1], 1);
    while k <= MAX_TERMS {
        inverses[k] = inverses[k - 1] / k as f64;
        k += 1;
    }
    inverses
};

/// Writes the values of the small means. If they are `mixed` with large ones, it keeps those.
pub fn run(law: Law, mixed: bool, tile: &Tile, out: &mut [u64]) {
    match law {
        // Spelling out the commonest case lets the compiler drop the others' code.
        Law::Poisson(Each(means)) if !mixed => vectorize!(tile.cpu(), |simd| {
            passes(simd.wide(), Law::Poisson(Each(means)), false, tile, out)
        }),
        _ => vectorize!(tile.cpu(), |simd| passes(simd.wide(), law, true, tile, out)),
    }
}

#[inline(always)]
fn passes<S: Simd>(simd: S, law: Law, mixed: bool, tile: &Tile, out: &mut [u64]) {
    const PASS: usize = 256;
    let lanes = Vector::<S, f64>::LANES;
    let (law, mut room) = (law.columns(simd), Scratch::<f64, PASS>::new());
    // In two passes, since a CPU cannot look past a chain as long as the whole.
    for (first, out) in (0..).step_by(PASS).zip(out.chunks_mut(PASS)) {
        let starts = room.take(out.len().next_multiple_of(lanes));
        for (i, start) in starts.chunks_exact_mut(lanes).enumerate() {
            let laws = law.at(first + i * lanes);
            Terms::start(if mixed { laws.only_small() } else { laws }).store(start);
        }
        Tile { bytes: &tile.bytes[8 * first..], ..*tile }.map(
            simd,
            out,
            #[inline(always)]
            |at, word, out| {
                let laws = law.at(first + at);
                let small = if mixed { laws.only_small() } else { laws };
                let terms = Terms::new(small, Vector::load(simd, &starts[at..]));
                let wanted = if mixed { laws.is_small() } else { Mask::splat(simd, true) };
                Vector::load(simd, out).replace(wanted, laws.value(terms.invert(word))).store(out);
            },
        );
    }
}

/// The count of the rarer outcome for each word.
#[inline(always)]
pub fn invert<S: Simd>(laws: LawLanes<S>, word: Vector<S, u64>) -> Vector<S, u64> {
    Terms::new(laws, Terms::start(laws)).invert(word)
}

/// The probabilities of 0, 1, 2 and so on, in a scalar or in each lane of a vector.
///
/// That of k is the first, times the product of `growth` - j `odds` for j below k, over k!.
#[derive(Clone, Copy)]
pub struct Terms<F> {
    /// The first probability, or for a Poisson law its reciprocal.
    start: F,
    /// The mean, for a Poisson law, and else n times `odds`.
    growth: F,
    odds: Option<F>,
}

impl<S: Simd> Terms<Vector<S, f64>> {
    #[inline(always)]
    pub fn start(laws: LawLanes<S>) -> Vector<S, f64> {
        match laws.binomial {
            None => laws.mean,
            Some(trials) => trials.n * (-trials.p).ln_1p(),
        }
        .exp_of_moderate()
    }

    #[inline(always)]
    pub fn new(laws: LawLanes<S>, start: Vector<S, f64>) -> Self {
        let Some(trials) = laws.binomial else {
            return Self { start, growth: laws.mean.abs(), odds: None };
        };
        let odds = trials.p / (trials.p.constant(1.0) - trials.p);
        Self { start, growth: trials.n * odds, odds: Some(odds) }
    }

    #[inline(always)]
    pub fn lane(self, lane: usize) -> Terms<f64> {
        let odds = self.odds.map(
            #[inline(always)]
            |odds| odds.to_array()[lane],
        );
        Terms { start: self.start.to_array()[lane], growth: self.growth.to_array()[lane], odds }
    }

    /// The value for each word.
    #[inline(always)]
    pub fn invert(self, word: Vector<S, u64>) -> Vector<S, u64> {
        let u = ((word >> 1).to_float::<f64>() * UNIT).min(TAIL);
        let in_tail = !u.less(TAIL);
        let value = match self.odds {
            // What is left of u is kept in units of k! times the probability of k, which makes a
            // step one operation.
            None => {
                let shrink = self.growth.recip();
                count(
                    u.mul_add(self.start, -1.0),
                    #[inline(always)]
                    |left, k| left.mul_add(shrink, -INVERSE_FACTORIALS[k + 1]),
                )
            }
            Some(odds) => {
                let (mut product, mut steps) = (self.start, odds.constant(0.0));
                count(
                    u - self.start,
                    #[inline(always)]
                    |left, k| {
                        (product, steps) = (product * (self.growth - odds * steps), steps + 1.0);
                        product.mul_add(-INVERSE_FACTORIALS[k + 1], left)
                    },
                )
            }
        };
        value.replace_each(
            in_tail,
            #[inline(always)]
            |lane| self.lane(lane).invert_tail(word.to_array()[lane]),
        )
    }
}

/// How many steps it takes to make `left` negative.
#[inline(always)]
fn count<S: Simd>(
    mut left: Vector<S, f64>,
    mut step: impl FnMut(Vector<S, f64>, usize) -> Vector<S, f64>,
) -> Vector<S, u64> {
    let (mut steps, mut surplus) = (0, left.bits().constant(0));
    // A mispredicted exit costs more than a few steps too many.
    while steps < MAX_TERMS && (steps == 0 || !left.top_bit().all()) {
        for k in steps..steps + 4 {
            surplus = surplus + (left.bits() >> 63);
            left = step(left, k);
        }
        steps += 4;
    }
    surplus.constant(steps as u64) - surplus
}

impl Terms<f64> {
    /// One over the probability of 0.
    #[inline(always)]
    pub fn inverse_of_first(self) -> f64 {
        if self.odds.is_some() { 1.0 / self.start } else { self.start }
    }

    /// For k and the next three, the probability of k + 1 over that of k, times k + 1.
    #[inline(always)]
    pub fn factors(self, k: f64) -> [f64; 4] {
        let Some(odds) = self.odds else { return [self.growth; 4] };
        let first = self.growth - odds * k;
        [first, first - odds, first - 2.0 * odds, first - 3.0 * odds]
    }

    /// They are exactly zero past the last trial.
    pub fn probabilities(self) -> impl Iterator<Item = f64> {
        let mut product = if self.odds.is_some() { self.start } else { 1.0 / self.start };
        INVERSE_FACTORIALS[..MAX_TERMS].iter().enumerate().map(move |(k, inverse)| {
            let probability = product * inverse;
            product *= self.growth - self.odds.unwrap_or(0.0) * k as f64;
            probability
        })
    }

    /// Sums from the far end, where 1 - u is resolved to 2^-64.
    #[cold]
    fn invert_tail(self, word: u64) -> u64 {
        let mut terms = [0.0; MAX_TERMS];
        terms.iter_mut().zip(self.probabilities()).for_each(|(term, p)| *term = p);
        let (beyond, mut sum) = ((!word as f64 + 0.5) * (UNIT / 2.0), 0.0);
        let passes = |term: &f64| {
            sum += term;
            sum > beyond
        };
        terms.iter().rposition(passes).unwrap_or(0) as u64
    }
}
