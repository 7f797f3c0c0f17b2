//! The passes of Marsaglia and Tsang's method, for both `Gamma` and `Beta`.
//!
//! A value reads two words. The first makes its normal, in `f32` together with that of the other
//! value of its pair. The second is the coin that accepts or rejects it.

use super::candidate::{Finish, Shape};
use crate::distr::kernel::Tile;
use crate::distr::lanes::{Param, Site};
use crate::distr::retry::{Picked, Slot};
use crate::distr::undecided::{MAX_TILE, Undecided};
use crate::distr::variates::{
    Words, even_and_odd, exponential, exponentials, normal, normals, open_unit,
};
use crate::math::Float;
use crate::simd::{MAX_LANES, Simd, Twice, Vector, update, vectorize, with_scratch};

/// Fills `out` with gamma variates of one shape and scale.
#[inline(never)]
pub fn same<T: Float>(tile: &Tile, shape: T, scale: T, out: &mut [T]) {
    match shape.into() {
        0.0 => out.fill(T::zeroed() * scale),
        0.5 => {
            normals(tile, Words::Even, out);
            vectorize!(tile.cpu(), |simd| update(
                simd.wide(),
                out,
                #[inline(always)]
                |_, z| z * z * 0.5 * Vector::splat(z.simd, scale)
            ));
        }
        1.0 => exponentials(tile, Words::Odd, scale, out),
        _ => alternating(tile, [shape; 2], Finish::Scaled(Param::Same(scale)), out),
    }
}

/// Fills `out` with gamma variates of the two shapes in turn, without closed forms.
#[inline(never)]
pub fn alternating<T: Float>(tile: &Tile, shapes: [T; 2], finish: Finish<T>, out: &mut [T]) {
    normals(tile, Words::Even, out);
    let undecided = &mut Undecided::new(out.len());
    let (values, marks, shape) = (&mut *out, &mut *undecided, Param::Alternating(shapes));
    let first_attempt = match finish {
        Finish::Scaled(Param::Same(scale)) if shapes.iter().all(|&shape| shape.into() >= 1.0) => {
            vectorize!(tile.cpu(), |simd| squeeze(
                Twice(simd),
                Param::Alternating(shapes),
                Param::Same(scale),
                tile,
                values,
                marks
            ));
            0
        }
        _ => {
            vectorize!(tile.cpu(), |simd| test_all(
                simd.wide(),
                shapes,
                finish,
                tile,
                values,
                marks
            ));
            1
        }
    };
    let shape = if shapes[0] == shapes[1] { Param::Same(shapes[0]) } else { shape };
    settle(shape, finish, first_attempt, tile, out, undecided);
}

/// Fills `out` with gamma variates that each have their own shape and scale.
#[inline(never)]
pub fn each<T: Float>(tile: &Tile, shapes: &[T], scales: &[T], out: &mut [T]) {
    normals(tile, Words::Even, out);
    let undecided = &mut Undecided::new(out.len());
    let (values, marks) = (&mut *out, &mut *undecided);
    vectorize!(tile.cpu(), |simd| squeeze(
        Twice(simd),
        Param::Each(shapes),
        Param::Each(scales),
        tile,
        values,
        marks
    ));
    settle(Param::Each(shapes), Finish::Scaled(Param::Each(scales)), 0, tile, out, undecided);
}

/// Turns each normal into its value where that is sure to be accepted, and marks the others.
///
/// Where each has its own shape, one of 0 gives 0, one of 1/2 half the normal's square, and one of
/// 1 the exponential of its coin.
#[inline(always)]
fn squeeze<S: Simd, T: Float>(
    simd: S,
    shape: Param<T>,
    scale: Param<T>,
    tile: &Tile,
    out: &mut [T],
    undecided: &mut Undecided,
) {
    let (varies, lanes) = (matches!(shape, Param::Each(_)), Vector::<S, T>::LANES);
    // Each root and reciprocal is begun a step early, since they are slow.
    let mut next = Shape::new(shape.at(simd, tile, Site::Run(0)));
    let mut words = tile.blocks::<S>(2);
    update(
        simd,
        out,
        #[inline(always)]
        |at, z| {
            let (site, candidate) = (Site::Run(at), next.candidate(z));
            let coin = even_and_odd::<S, T>(simd, &words(), 0)[1];
            let (mut value, mut sure) = (candidate.value(), candidate.squeeze(coin));
            if varies {
                next = Shape::new(shape.at(simd, tile, Site::Run(at + lanes)));
                let shape = candidate.shape;
                let (positive, half, one) =
                    (shape.greater(0.0), shape.equals(0.5), shape.equals(1.0));
                (value, sure) =
                    ((value.bits() & positive).cast(), (sure & shape.greater(1.0)) | !positive);
                if (half | one).any() {
                    (value, sure) = (value.replace(half, z * z * 0.5), sure | half | one);
                    if one.any() {
                        value = value.replace(one, exponential::<S, T>(tile, site, coin));
                    }
                }
            }
            undecided.mark(at, !sure);
            z.replace(sure, value * scale.at(simd, tile, site))
        },
    );
}

/// Gives every normal the full test, whose margin a shape below 1 needs, and marks the rejected.
#[inline(always)]
fn test_all<S: Simd, T: Float>(
    simd: S,
    shapes: [T; 2],
    finish: Finish<T>,
    tile: &Tile,
    out: &mut [T],
    undecided: &mut Undecided,
) {
    let shape = Shape::new(Param::Alternating(shapes).at(simd, tile, Site::Run(0)));
    with_scratch::<T, MAX_TILE>(
        out.len().next_multiple_of(MAX_LANES),
        #[inline(always)]
        |margins| {
            update(
                simd,
                out,
                #[inline(always)]
                |at, z| {
                    let (candidate, coin) =
                        (shape.candidate(z), even_and_odd::<S, T>(simd, tile, at)[1]);
                    let margin = candidate.margin(open_unit(tile, Site::Run(at), Slot::Coin, coin));
                    margin.store(&mut margins[at..]);
                    undecided.mark(at, !candidate.is_accepted(margin));
                    candidate.value()
                },
            );
            update(
                simd,
                out,
                #[inline(always)]
                |at, value| {
                    finish.of(
                        value,
                        shape.shape,
                        Vector::load(simd, &margins[at..]),
                        tile,
                        Site::Run(at),
                    )
                },
            );
        },
    );
}

/// Gives the marked values the full test, with new candidates after attempt 0, until they pass it.
#[inline(never)]
fn settle<T: Float>(
    shape: Param<T>,
    finish: Finish<T>,
    first_attempt: u32,
    tile: &Tile,
    out: &mut [T],
    undecided: &mut Undecided,
) {
    #[inline(always)]
    fn attempt<S: Simd, T: Float>(
        simd: S,
        shape: Param<T>,
        finish: Finish<T>,
        tile: &Tile,
        picked: Picked,
        out: &mut [T],
    ) -> u32 {
        let site = Site::Picked(picked);
        let (z, coin) = if picked.attempt == 0 {
            let coins = &tile.bytes[size_of::<T>()..];
            (picked.gather(simd, bytemuck::must_cast_slice(out), 1), picked.gather(simd, coins, 2))
        } else {
            let [coin, first, second, _] =
                tile.retry.words::<S, T::Bits>(simd, Slot::Words, picked);
            (normal::<S, T>(tile, site, [first, second]), coin)
        };
        let candidate = Shape::new(shape.at(simd, tile, site)).candidate(z);
        // The squeeze often accepts all of a retry's few candidates, and any margin then serves.
        let sure = (candidate.squeeze(coin) & !candidate.shape.less(1.0)).bitmask();
        let margin = if sure.trailing_ones() as usize >= picked.count {
            z.constant(1.0)
        } else {
            candidate.margin(open_unit(tile, site, Slot::Coin, coin))
        };
        picked.scatter(
            finish.of(candidate.value(), candidate.shape, margin, tile, site).lanes(),
            out,
        );
        candidate.is_accepted(margin).bitmask()
    }
    if undecided.any() {
        vectorize!(tile.cpu(), |simd| {
            let lanes = Vector::splat(simd.wide(), T::zeroed()).lanes().len();
            undecided.settle(
                lanes,
                first_attempt,
                #[inline(always)]
                |picked| attempt(simd.wide(), shape, finish, tile, picked, out).into(),
            );
        });
    }
}
