//! Negative binomial variates: by inversion if the law is short, and else as a Poisson count whose
//! mean is a gamma variate.
//!
//! A value reads three words. The first two are the gamma's, and the last is the count's.

use super::law::REJECTION_FROM;
use super::series::Series;
use super::{Count, Law};
use crate::kernel::{Column, Layout, Many, Mode, Param, Tile, derived, narrowed};
use crate::simd::{Mask, Scratch, Simd, Vector, on_one_lane, update, vectorize};
use crate::variates::gamma::gammas;

const TILE: usize = 2048;
pub const LAYOUT: Layout = Layout::of::<u64>(3).slower(4).in_tiles_of(TILE);

/// The tail falls by about 1 - p a step, so below this it is too long to invert.
const LEAST_INVERTED_P: f64 = 0.125;

#[inline(always)]
fn is_short<S: Simd>(n: Vector<S, f64>, p: Vector<S, f64>) -> Mask<S, u64> {
    (n * (p.constant(1.0) - p)).less(p * REJECTION_FROM) & !p.less(LEAST_INVERTED_P)
}

#[inline(always)]
fn series<S: Simd>(n: Vector<S, f64>, p: Vector<S, f64>) -> Series<S> {
    let first = (n * p.ln_unchecked()).exp_of_moderate();
    Series { first, a: n, b: p.constant(1.0) - p, c: None }
}

/// The failures before `n` successes, each of which has the chance `p`.
#[inline(always)]
pub fn run<M: Mode, T: Count>(n: Param<f64>, p: Param<f64>, tile: &Tile<M>, out: &mut [T]) {
    if !M::ONE {
        let tile = &tile.many();
        return narrowed::<u64, T>(tile.cpu(), out, T::truncate, |wide| run_wide(n, p, tile, wide));
    }
    let lane = tile.mode.lane();
    let (n, p) = (Vector::splat(lane, n.get(0)), Vector::splat(lane, p.get(0)));
    if is_short(n, p).any() {
        out[0] = T::truncate(series(n, p).invert(tile.vector(lane, 2)).first());
    } else {
        let (mut mean, scale) = ([0.0], ((p.constant(1.0) - p) / p).first());
        gammas(tile, Param::Same(n.first()), Param::Same(scale), &mut mean);
        super::run(Law::Poisson(Param::Same(mean[0])), &tile.select::<1>(2, 3, &mut []), out);
    }
}

#[inline(never)]
fn run_wide(n: Param<f64>, p: Param<f64>, tile: &Tile, out: &mut [u64]) {
    let (len, cpu) = (out.len(), tile.cpu());
    let mut word_room = Scratch::<u64, { 2 * TILE + Tile::SLACK_WORDS }>::new();
    let distinct = n.len().or(p.len()).unwrap_or(1);
    let (some_short, all_short) = vectorize!(cpu, |simd| {
        let (n, p, mut found) = (Column::new(simd, n), Column::new(simd, p), (false, true));
        for at in (0..distinct).step_by(simd.lanes::<f64>()) {
            let short = is_short(n.at(at), p.at(at));
            found = (found.0 | short.any(), found.1 & short.all());
        }
        found
    });
    if all_short && distinct == 1 {
        let (n, p) = (n.get(0), p.get(0));
        let law = on_one_lane!(cpu, |lane| series(Vector::splat(lane, n), Vector::splat(lane, p))
            .lane(0));
        return law.run(tile, [2, 3], out);
    }

    let (mut mean_room, mut scale_room) =
        (Scratch::<f64, TILE>::new(), Scratch::<f64, TILE>::new());
    let means = mean_room.take(len);
    if !all_short {
        let scale = derived!(Many, tile, scale_room, [p], (p.constant(1.0) - p) / p);
        let words = tile.select::<2>(0, 3, word_room.take(2 * len + Tile::SLACK_WORDS));
        gammas(&words, n, scale, means);
    }
    let words = &tile.select::<1>(2, 3, word_room.take(len + Tile::SLACK_WORDS));
    if !all_short {
        super::run(Law::Poisson(Param::Each(means)), words, out);
    }
    if some_short {
        vectorize!(cpu, |simd| {
            let simd = simd.wide();
            let (n, p) = (Column::new(simd, n), Column::new(simd, p));
            update(
                simd,
                out,
                #[inline(always)]
                |at, long| {
                    let (n, p) = (n.at(at), p.at(at));
                    let short = is_short(n, p);
                    let law = series(n.keep(short), p).only(short);
                    long.replace(short, law.invert(words.vector(simd, at)))
                },
            );
        });
    }
}
