//! Rejection in `f64`, for any hat that makes a candidate of one word and judges it by another.
//!
//! ```text
//! word, coin = the value's two words
//! loop:
//!     candidate, accepted = attempt(word, coin)
//!     if accepted: return candidate
//!     word, coin = the next attempt's retry bits
//! ```

use crate::kernel::{Column, Mode, Param, Retries, Room, Slot, Tile, Undecided};
use crate::simd::{Mask, Simd, Vector, update, vectorize};

/// A method of rejection for a law of `N` parameters.
pub(crate) trait Hat<const N: usize> {
    type Constants<S: Simd>: Copy;

    /// What attempts need of the parameters, and the lanes that this method is for.
    fn constants<S: Simd>(params: [Vector<S, f64>; N]) -> (Self::Constants<S>, Mask<S, u64>);

    /// The candidates, and whether they are accepted.
    fn attempt<S: Simd>(
        constants: &Self::Constants<S>,
        retries: Retries,
        words: [Vector<S, u64>; 2],
    ) -> (Vector<S, f64>, Mask<S, u64>);
}

/// Makes those values of `out` that the hat is for. In a draw, it must be for the value.
#[inline(always)]
pub(crate) fn by_rejection<M: Mode, H: Hat<N>, const N: usize>(
    tile: &Tile<M>,
    params: [Param<f64>; N],
    out: &mut [f64],
) {
    if !M::ONE {
        return fill::<H, N>(&tile.many(), params, out);
    }
    let lane = tile.mode.lane();
    let (constants, _) = H::constants(vectors(
        lane,
        #[inline(always)]
        |i| Vector::splat(lane, params[i].get(0)),
    ));
    let (mut retries, mut words) = (tile.retries(0), tile.even_and_odd(lane, 0));
    out[0] = loop {
        let (value, accepted) = H::attempt(&constants, retries, words);
        if accepted.any() {
            break value.first();
        }
        retries.attempt += 1;
        words = redraw(lane, retries);
    };
}

#[inline(never)]
fn fill<H: Hat<N>, const N: usize>(tile: &Tile, params: [Param<f64>; N], out: &mut [f64]) {
    let mut room = Room::new();
    let rejected = &mut first_attempts::<H, N>(tile, params, out, &mut room);
    vectorize!(tile.cpu(), |simd| rejected.settle(
        simd.wide().lanes::<f64>(),
        1,
        #[inline(always)]
        |picked| {
            let (simd, retries) = (simd.wide(), tile.retry.picked(picked));
            let params = vectors(
                simd,
                #[inline(always)]
                |i| params[i].pick(simd, picked),
            );
            let (value, accepted) =
                H::attempt(&H::constants(params).0, retries, redraw(simd, retries));
            picked.scatter(value.lanes(), out);
            accepted.bitmask().into()
        }
    ));
}

fn first_attempts<'a, H: Hat<N>, const N: usize>(
    tile: &Tile,
    params: [Param<f64>; N],
    out: &mut [f64],
    room: &'a mut Room,
) -> Undecided<'a> {
    let varies = params.iter().any(|param| param.len().is_some());
    vectorize!(tile.cpu(), |simd| {
        let (simd, tile, mut known) = (simd.wide(), &{ *tile }, None);
        let mut rejected = Undecided::new(room, out.len());
        let mut columns = [Column::repeating(Vector::splat(simd, 0.0)); N];
        for (column, param) in columns.iter_mut().zip(params) {
            *column = Column::new(simd, param);
        }
        update(
            simd,
            out,
            #[inline(always)]
            |at, old| {
                let (constants, wanted) = match &known {
                    Some(known) if !varies => known,
                    _ => known.insert(H::constants(vectors(
                        simd,
                        #[inline(always)]
                        |i| columns[i].at(at),
                    ))),
                };
                if !wanted.any() {
                    return old;
                }
                let (value, accepted) =
                    H::attempt(constants, tile.retries(at), tile.even_and_odd(simd, at));
                rejected.mark(at, *wanted & !accepted);
                old.replace(*wanted, value)
            },
        );
        rejected
    })
}

#[inline(always)]
fn redraw<S: Simd>(simd: S, retries: Retries) -> [Vector<S, u64>; 2] {
    let [word, coin, ..] = retries.words(simd, Slot::Words);
    [word, coin]
}

/// Like `array::from_fn`, which is not sure to be inlined.
#[inline(always)]
fn vectors<S: Simd, const N: usize>(
    simd: S,
    f: impl Fn(usize) -> Vector<S, f64>,
) -> [Vector<S, f64>; N] {
    let mut vectors = [Vector::splat(simd, 0.0); N];
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = f(index);
    }
    vectors
}
