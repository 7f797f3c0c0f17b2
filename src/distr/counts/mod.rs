//! The sampler behind `Poisson` and `Binomial`, of which the first is the limit of the second.
//!
//! Each value reads one 64-bit word, and is computed in `f64` lanes.

mod inversion;
mod rejection;

use super::kernel::{Layout, Param, Site, Tile};
use super::retry::Undecided;
use crate::simd::{Simd, Unsigned, Vector};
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
pub enum Law<'a, T> {
    Poisson(Param<'a, f64>),
    Binomial(Param<'a, T>, Param<'a, f64>),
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

impl<T: Count> Law<'_, T> {
    #[inline(always)]
    fn at<S: Simd>(self, simd: S, tile: &Tile, site: Site) -> Laws<S> {
        let (trials, p) = match self {
            Self::Poisson(mean) => return Laws { mean: mean.at(simd, tile, site), binomial: None },
            Self::Binomial(trials, p) => (trials, p.at(simd, tile, site)),
        };
        let count = match trials {
            Param::Same(trials) => Vector::splat(simd, trials.into()),
            _ => Vector::from_fn(
                simd,
                #[inline(always)]
                |lane| trials.one(tile, site.index(lane)).into(),
            ),
        };
        let (n, flipped) = (count.to_float::<f64>(), p.greater(0.5));
        let p = p.replace(flipped, p.constant(1.0) - p);
        Laws { mean: n * p, binomial: Some(Trials { count, n, p, flipped }) }
    }

    #[inline(always)]
    fn is_constant(self) -> bool {
        matches!(self, Self::Poisson(Param::Same(_)) | Self::Binomial(Param::Same(_), _))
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

#[inline(always)]
pub fn run<S: Simd, T: Count>(simd: S, law: Law<T>, tile: &Tile, out: &mut [T]) {
    if law.is_constant() && out.len() >= TABLE_FROM {
        let laws = law.at(simd, tile, Site::Run(0));
        if laws.mean.less(REJECTION_FROM).any() {
            let flip = laws.binomial.and_then(
                #[inline(always)]
                |trials| trials.flipped.any().then_some(trials.count.lanes()[0]),
            );
            return Table::run(Terms::new(laws).lane(0), flip, tile, out);
        }
    }

    let mut undecided = Undecided::new();
    tile.blocks::<S, u64, T, 1, 1>(
        simd,
        out,
        #[inline(always)]
        |at, [word], out| {
            let laws = law.at(simd, tile, Site::Run(at));
            let small = laws.mean.less(REJECTION_FROM);
            let mut rarer = word;
            if !small.all() {
                let candidate = Hat::new(laws).candidate(word);
                undecided.mark(at, (!(candidate.squeeze() | small)).bitmask());
                rarer = candidate.k.to_integer();
            }
            if small.any() {
                rarer = rarer.replace(small, Terms::new(laws).invert(word, small));
            }
            laws.value(rarer).store_as(out, T::truncate);
        },
    );
    undecided.settle(
        out.len(),
        Vector::<S, u64>::LANES,
        0,
        #[inline(always)]
        |picked| {
            let site = Site::Picked(picked);
            let word = if picked.attempt == 0 {
                tile.gather(simd, site, 1, 0)
            } else {
                tile.retry.words::<S, u64>(simd, picked, 1)[0]
            };
            let laws = law.at(simd, tile, site);
            let candidate = Hat::new(laws).candidate(word);
            picked.scatter(laws.value(candidate.k.to_integer()).lanes(), out, T::truncate);
            candidate.test(laws, tile, site)
        },
    );
}
