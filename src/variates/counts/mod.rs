//! Poisson and binomial variates, of which the first are the limit of the second.
//!
//! Each value reads one 64-bit word, and is computed in `f64` lanes: by [`inversion`] if its mean
//! is small, and else by [`rejection`].

mod hat;
pub mod hypergeometric;
mod inversion;
mod law;
pub mod negative_binomial;
mod rejection;
mod search;
mod series;
mod table;

pub use law::Law;
pub use table::fill_by_table;

use crate::kernel::{Layout, Mode, Tile, narrowed};
use crate::simd::{Simd, Unsigned, Vector, vectorize};
use inversion::{DOUBT, TAIL, Terms, UNIT};
use law::LawLanes;
use search::{SEARCH_FROM, search};

/// `u32` or `u64`: the type of a count or an index. Both give the same values.
#[expect(private_bounds, reason = "that seals the trait, and hides what lies under it")]
pub trait Count: Unsigned {
    /// The largest mean of a [`Poisson`](crate::distr::Poisson) of this type. Beyond it, values
    /// could overflow a `u32`, or lose their last digit in an `f64`.
    const MAX_MEAN: f64;
}

impl Count for u32 {
    const MAX_MEAN: f64 = 4.29e9;
}

impl Count for u64 {
    const MAX_MEAN: f64 = 1e15;
}

pub const LAYOUT: Layout = Layout::of::<u64>(1).slower(6).rejecting();

#[inline(always)]
pub fn run<M: Mode, T: Count>(law: Law, tile: &Tile<M>, out: &mut [T]) {
    if !M::ONE {
        let tile = &tile.many();
        return narrowed::<u64, T>(tile.cpu(), out, T::truncate, |wide| run_wide(law, tile, wide));
    }
    let lane = tile.mode.lane();
    let (laws, word) = (law.first(lane), tile.vector(lane, 0));
    let rarer = if laws.is_small().any() {
        invert_one(laws, word)
    } else {
        rejection::one(laws, word, tile.retries(0))
    };
    out[0] = T::truncate(laws.value(rarer).first());
}

/// The count of the rarer outcome under a small mean, on one lane.
#[inline(always)]
fn invert_one<S: Simd>(laws: LawLanes<S>, word: Vector<S, u64>) -> Vector<S, u64> {
    // The probability of 0 is at least 1 less the mean.
    let (mean, u) = (laws.mean.first(), (word >> 1).to_float::<f64>().first() * UNIT);
    if mean < 0.25 && u < TAIL - mean {
        return word.constant(0);
    }
    // With one trial it is just that.
    let has_one_trial = laws.binomial.is_some_and(|trials| trials.count.first() == 1);
    if has_one_trial && u < TAIL && (u + mean - 1.0).abs() > DOUBT {
        return word.constant(u64::from(u + mean > 1.0));
    }
    let terms = Terms::new(laws, Terms::start(laws));
    if mean >= SEARCH_FROM
        && let Some(value) = search(terms.lane(0), mean, word.first())
    {
        return word.constant(value);
    }
    terms.invert(word)
}

#[inline(never)]
fn run_wide(law: Law, tile: &Tile, out: &mut [u64]) {
    let len = out.len();
    let (some_small, some_large) = vectorize!(tile.cpu(), |simd| law.sizes(simd.wide(), len));
    if some_large {
        rejection::run(law, tile, out);
    }
    if some_small {
        inversion::run(law, some_large, tile, out);
    }
}
