//! The sampler behind `Poisson` and `Binomial`, of which the first is the limit of the second.
//!
//! Each value reads one 64-bit word, and is computed in `f64` lanes.

mod inversion;
mod rejection;

use super::kernel::{Layout, Tile};
use super::lanes::Param::{self, Each, Same};
use super::lanes::Site;
use super::retry::{MAX_TILE, Undecided};
use crate::simd::{Simd, Unsigned, Vector, narrowed, vectorize};
use inversion::{Table, Terms};
use rejection::Hat;

/// `u32` or `u64`: the type of a count or an index. Both give the same values.
pub trait Count: Unsigned {
    /// The largest mean of a [`Poisson`](super::Poisson) of this type. Beyond it, values could
    /// overflow a `u32`, or lose their last digit in an `f64`.
    const MAX_MEAN: f64;
}

impl Count for u32 {
    const MAX_MEAN: f64 = 4.29e9;
}

impl Count for u64 {
    const MAX_MEAN: f64 = 1e15;
}

pub const LAYOUT: Layout = Layout::of::<u64>(1).slower(6).rejecting();

/// Inversion takes time in proportion to the mean, and from here on rejection is faster.
const REJECTION_FROM: f64 = 32.0;
/// Inverting fewer values than this does not repay the building of a table.
const TABLE_FROM: usize = 48;

#[derive(Clone, Copy)]
pub enum Law<'a> {
    Poisson(Param<'a, f64>),
    Binomial(Param<'a, u64>, Param<'a, f64>),
}

/// A law in each lane. A binomial is sampled as the count of its rarer outcome.
#[derive(Clone, Copy)]
struct Laws<S: Simd> {
    mean: Vector<S, f64>,
    binomial: Option<Trials<S>>,
}

#[derive(Clone, Copy)]
struct Trials<S: Simd> {
    count: Vector<S, u64>,
    n: Vector<S, f64>,
    /// The probability of the rarer outcome.
    p: Vector<S, f64>,
    /// Where that outcome is failure.
    flipped: Vector<S, u64>,
}

impl Law<'_> {
    #[inline(always)]
    fn at<S: Simd>(self, simd: S, tile: &Tile, site: Site) -> Laws<S> {
        let (count, p) = match self {
            Self::Poisson(mean) => return Laws { mean: mean.at(simd, tile, site), binomial: None },
            Self::Binomial(trials, p) => (trials.at(simd, tile, site), p.at(simd, tile, site)),
        };
        let (n, flipped) = (count.to_float::<f64>(), p.greater(0.5));
        let p = p.replace(flipped, p.constant(1.0) - p);
        Laws { mean: n * p, binomial: Some(Trials { count, n, p, flipped }) }
    }

    #[inline(always)]
    fn is_constant(self) -> bool {
        matches!(self, Self::Poisson(Same(_)) | Self::Binomial(Same(_), _))
    }
}

impl<S: Simd> Laws<S> {
    /// The value for a count of the rarer outcome.
    #[inline(always)]
    fn value(self, rarer: Vector<S, u64>) -> Vector<S, u64> {
        match self.binomial {
            None => rarer,
            Some(trials) => rarer.replace(trials.flipped, trials.count - rarer),
        }
    }
}

pub fn run<T: Count>(law: Law, tile: &Tile, out: &mut [T]) {
    if let Some(table) = table(law, tile, out.len()) {
        return table.run(tile, out);
    }
    narrowed::<u64, T, MAX_TILE>(tile.cpu(), out, T::truncate, |wide| run_wide(law, tile, wide));
}

/// A table for inversion, if the law is one that has it and `len` values repay it.
#[inline(never)]
fn table(law: Law, tile: &Tile, len: usize) -> Option<Table> {
    if !law.is_constant() || len < TABLE_FROM {
        return None;
    }
    let (terms, flip) = vectorize!(tile.cpu(), |simd| {
        let laws = law.at(simd, tile, Site::Run(0));
        let flip = match laws.binomial {
            Some(trials) if trials.flipped.any() => Some(trials.count.lanes()[0]),
            _ => None,
        };
        if laws.mean.less(REJECTION_FROM).any() {
            Some((Terms::new(laws).lane(0), flip))
        } else {
            None
        }
    })?;
    Some(Table::new(terms, flip))
}

#[inline(never)]
fn run_wide(law: Law, tile: &Tile, out: &mut [u64]) {
    let undecided = &mut Undecided::new();
    // Spelling out a law lets the compiler drop the others' code, and hoist what is constant.
    macro_rules! first_attempt {
        ($law:expr, $may_invert:literal) => {{
            let (out, undecided) = (&mut *out, &mut *undecided);
            vectorize!(tile.cpu(), |simd| {
                first_attempt(simd.wide(), $law, $may_invert, tile, out, undecided)
            })
        }};
    }
    match law {
        Law::Poisson(Same(mean)) if mean >= REJECTION_FROM => {
            first_attempt!(Law::Poisson(Same(mean)), false)
        }
        Law::Binomial(Same(n), Same(p)) if n as f64 * p.min(1.0 - p) >= REJECTION_FROM => {
            first_attempt!(Law::Binomial(Same(n), Same(p)), false)
        }
        Law::Poisson(Each(means)) => first_attempt!(Law::Poisson(Each(means)), true),
        _ => first_attempt!(law, true),
    }
    if undecided.any() {
        vectorize!(tile.cpu(), |simd| settle(simd.wide(), law, tile, out, undecided));
    }
}

/// Inverts the small means, if there may be any, and tries the squeeze on the large ones.
#[inline(always)]
fn first_attempt<S: Simd>(
    simd: S,
    law: Law,
    may_invert: bool,
    tile: &Tile,
    out: &mut [u64],
    undecided: &mut Undecided,
) {
    tile.map(
        simd,
        out,
        #[inline(always)]
        |at, word: Vector<S, u64>, out| {
            let laws = law.at(simd, tile, Site::Run(at));
            let small = if may_invert { laws.mean.less(REJECTION_FROM) } else { word.constant(0) };
            let mut rarer = word;
            if !small.all() {
                let candidate = Hat::new(laws).candidate(word);
                undecided.mark(at, (!(candidate.squeeze() | small)).bitmask());
                rarer = candidate.k.to_integer();
            }
            if small.any() {
                rarer = rarer.replace(small, Terms::new(laws).invert(word, small));
            }
            laws.value(rarer).store(out);
        },
    );
}

/// Gives the marked values the full test, and then new candidates until they pass it.
#[inline(always)]
fn settle<S: Simd>(simd: S, law: Law, tile: &Tile, out: &mut [u64], undecided: &Undecided) {
    undecided.settle(
        out.len(),
        Vector::<S, u64>::LANES,
        0,
        #[inline(always)]
        |picked| {
            let site = Site::Picked(picked);
            let word = if picked.attempt == 0 {
                site.gather(
                    simd,
                    #[inline(always)]
                    |index| tile.word(index),
                )
            } else {
                tile.retry.words::<S, u64>(simd, picked, 1)[0]
            };
            let laws = law.at(simd, tile, site);
            let candidate = Hat::new(laws).candidate(word);
            picked.scatter(laws.value(candidate.k.to_integer()).lanes(), out);
            candidate.test(laws, tile, site)
        },
    );
}
