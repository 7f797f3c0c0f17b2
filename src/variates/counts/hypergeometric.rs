//! Hypergeometric variates: by inversion if the law is narrow, and else under the binomial's hat.
//!
//! The count is a sum of independent trials with unequal chances, so it is near a binomial of the
//! same variance and skew. The hat serves wherever that binomial's mean is large enough for it.

use super::Count;
use super::hat::{Covered, Hat, factorial_parts, poisson_parts};
use super::law::REJECTION_FROM;
use super::rejection::{self, Laws};
use super::series::Series;
use crate::kernel::{Column, Layout, Mode, Param, Picked, Room, Tile, Undecided, narrowed};
use crate::simd::{Mask, Simd, Vector, on_one_lane, update, vectorize};

pub const TILE: usize = 2048;
pub const LAYOUT: Layout = Layout::of::<u64>(1).slower(8).in_tiles_of(TILE);

/// The total, the good and the draws.
pub type Urns<'a> = [Param<'a, u64>; 3];

/// An urn in each lane, whose good items and whose draws are each at most half of it.
///
/// Any other is sampled as such a one, by counting the bad items, or those left behind.
#[derive(Clone, Copy)]
pub(super) struct Urn<S: Simd> {
    total: Vector<S, f64>,
    good: Vector<S, f64>,
    draws: Vector<S, f64>,
    mean: Vector<S, f64>,
    variance: Vector<S, f64>,
    /// The third cumulant over the variance, but for a share of order 1 / `total`.
    tilt: Vector<S, f64>,
}

impl<S: Simd> Urn<S> {
    #[inline(always)]
    pub fn new([total, good, draws]: [Vector<S, u64>; 3]) -> Self {
        let (total, good, draws) =
            (total.to_float::<f64>(), good.to_float::<f64>(), draws.to_float::<f64>());
        let (good, draws) = (good.min(total - good), draws.min(total - draws));
        let (one, inverse) = (total.constant(1.0), total.max(1.0).recip());
        let (p, share) = (good * inverse, draws * inverse);
        let (mean, tilt) = (p * draws, (one - p * 2.0) * (one - share * 2.0));
        Self { total, good, draws, mean, variance: mean * ((one - p) * (one - share)), tilt }
    }

    #[inline(always)]
    pub fn is_narrow(self) -> Mask<S, u64> {
        self.variance.less((self.tilt + 1.0) * (REJECTION_FROM / 2.0))
    }

    /// The laws of the narrow lanes.
    #[inline(always)]
    fn series(self) -> Series<S> {
        let Self { total, good, draws, .. } = self;
        let (first, c) = (self.pmf(good.constant(0.0)), Some(total - good - draws + 1.0));
        Series { first, a: good, b: draws, c }.only(self.is_narrow() & self.mean.greater(0.0))
    }
}

impl<S: Simd> Covered<S> for Urn<S> {
    #[inline(always)]
    fn hat(self) -> Hat<S> {
        Hat::new(self.mean, self.variance, self.tilt * (1.0 / 6.0))
    }

    /// The good and the bad, drawn and not, are four Poisson counts, given their sums each way.
    #[inline(always)]
    fn pmf(self, k: Vector<S, f64>) -> Vector<S, f64> {
        let Self { total, good, draws, mean, .. } = self;
        let possible = k.greater(-0.5) & !k.greater(good.min(draws));
        let (k, zero, one) = (k.keep(possible), k.constant(0.0), k.constant(1.0));
        let (error, mut spread) = factorial_parts(total);
        let (mut exponent, mut margins_spread) = (-error, one);
        let cells = [(zero, 1.0), (good, -1.0), (draws, -1.0), (total - good - draws, 1.0)];
        for (&(base, sign), &margin) in
            cells.iter().zip(&[good, total - good, draws, total - draws])
        {
            let cell = poisson_parts(base + k * sign, base + mean * sign, (k - mean) * sign);
            let margin = factorial_parts(margin);
            (exponent, spread) = (exponent + (cell.0 + margin.0), spread * cell.1);
            margins_spread = margins_spread * margin.1;
        }
        let possible = possible & exponent.greater(-600.0);
        (exponent.keep(possible).exp_of_moderate() * (margins_spread / spread).sqrt())
            .keep(possible)
    }

    #[inline(always)]
    fn finish(self, count: Vector<S, u64>) -> Vector<S, u64> {
        count
    }
}

impl Laws for Urns<'_> {
    #[inline(always)]
    fn of_picked<S: Simd>(self, simd: S, picked: Picked) -> impl Covered<S> {
        let [total, good, draws] = self;
        Urn::new([total.pick(simd, picked), good.pick(simd, picked), draws.pick(simd, picked)])
    }
}

/// The good items drawn, from the count in the [`Urn`] of these parameters.
#[inline(always)]
fn value<S: Simd>([total, good, draws]: [Vector<S, u64>; 3], k: Vector<S, u64>) -> Vector<S, u64> {
    let (most_good, most_drawn) =
        ((total - good - good).top_bit(), (total - draws - draws).top_bit());
    let k = k.replace(most_good, draws.replace(most_drawn, total - draws) - k);
    k.replace(most_drawn, good - k)
}

#[inline(always)]
fn first<S: Simd>(simd: S, [total, good, draws]: Urns) -> [Vector<S, u64>; 3] {
    let (total, good, draws) = (total.get(0), good.get(0), draws.get(0));
    [Vector::splat(simd, total), Vector::splat(simd, good), Vector::splat(simd, draws)]
}

/// [`Urns`], ready to be read in vectors.
struct Columns<'a, S: Simd>([Column<'a, S, u64>; 3]);

impl<'a, S: Simd> Columns<'a, S> {
    #[inline(always)]
    fn new(simd: S, [total, good, draws]: Urns<'a>) -> Self {
        Self([Column::new(simd, total), Column::new(simd, good), Column::new(simd, draws)])
    }

    #[inline(always)]
    fn at(&self, at: usize) -> [Vector<S, u64>; 3] {
        [self.0[0].at(at), self.0[1].at(at), self.0[2].at(at)]
    }
}

#[inline(always)]
pub fn run<M: Mode, T: Count>(urns: Urns, tile: &Tile<M>, out: &mut [T]) {
    if !M::ONE {
        let tile = &tile.many();
        return narrowed::<u64, T>(tile.cpu(), out, T::truncate, |wide| run_wide(urns, tile, wide));
    }
    let lane = tile.mode.lane();
    let (given, word) = (first(lane, urns), tile.vector(lane, 0));
    let urn = Urn::new(given);
    let k = match urn.is_narrow().any() {
        true => urn.series().invert(word),
        false => rejection::one(urn, word, tile.retries(0)),
    };
    out[0] = T::truncate(value(given, k).first());
}

#[inline(never)]
fn run_wide(urns: Urns, tile: &Tile, out: &mut [u64]) {
    let (cpu, is_constant) = (tile.cpu(), urns.iter().all(|param| param.len().is_none()));
    let distinct = if is_constant { 1 } else { out.len() };
    let (some_narrow, all_narrow) = vectorize!(cpu, |simd| {
        let (columns, mut found) = (Columns::new(simd, urns), (false, true));
        for at in (0..distinct).step_by(simd.lanes::<f64>()) {
            let narrow = Urn::new(columns.at(at)).is_narrow();
            found = (found.0 | narrow.any(), found.1 & narrow.all());
        }
        found
    });
    if !all_narrow {
        by_rejection(urns, is_constant, tile, out);
    }
    if some_narrow && is_constant {
        let law = on_one_lane!(cpu, |lane| Urn::new(first(lane, urns)).series().lane(0));
        law.run(tile, [0, 1], out);
    } else if some_narrow {
        by_inversion(urns, tile, out);
    }
    vectorize!(cpu, |simd| {
        let columns = Columns::new(simd, urns);
        update(
            simd,
            out,
            #[inline(always)]
            |at, k| value(columns.at(at), k),
        );
    });
}

/// Writes the counts of the narrow urns, and keeps the others.
fn by_inversion(urns: Urns, tile: &Tile, out: &mut [u64]) {
    vectorize!(tile.cpu(), |simd| {
        let simd = simd.wide();
        let columns = Columns::new(simd, urns);
        update(
            simd,
            out,
            #[inline(always)]
            |at, wide| {
                let urn = Urn::new(columns.at(at));
                wide.replace(urn.is_narrow(), urn.series().invert(tile.vector(simd, at)))
            },
        );
    });
}

/// Writes the counts of the wide urns, and anything at all for the others.
fn by_rejection(urns: Urns, is_constant: bool, tile: &Tile, out: &mut [u64]) {
    let (room, counts) = (&mut Room::new(), &mut *out);
    let mut undecided = vectorize!(tile.cpu(), |simd| {
        let (simd, mut undecided) = (simd.wide(), Undecided::new(room, counts.len()));
        rejection::quantiles(simd, tile, counts);
        let (columns, mut law) = (Columns::new(simd, urns), None);
        tile.map(
            simd,
            counts,
            #[inline(always)]
            |at, word, out| {
                let (hat, narrow) = match law {
                    Some(law) if is_constant => law,
                    _ => {
                        let urn = Urn::new(columns.at(at));
                        *law.insert((urn.hat(), urn.is_narrow()))
                    }
                };
                let candidate = hat.candidate(word, Vector::load(simd, out).cast());
                undecided.mark(at, !(candidate.squeeze() | narrow));
                candidate.count().store(out);
            },
        );
        undecided
    });
    if undecided.any() {
        rejection::settle(urns, tile, out, &mut undecided);
    }
}
