//! Two gamma variates for each value, for distributions that are made of their ratio.

use super::{Finish, Shapes, by_rejection};
use crate::kernel::{Mode, Param, Retry, Tile};
use crate::simd::{MAX_LANES, Real, Scratch, Simd, Vector};

/// The most values in a tile of such a distribution.
pub const PAIRS_TILE: usize = 1024;

/// The variates in turn. With a shape below 1 both may underflow, so such a pair is held as its
/// logarithms, times the smaller shape.
#[derive(Clone, Copy)]
pub struct Pairs<'a, T>(&'a [T]);

impl<T: Real> Pairs<'_, T> {
    /// The pairs from `at` on, as they are held.
    #[inline(always)]
    pub fn at<S: Simd>(self, simd: S, at: usize) -> [Vector<S, T>; 2] {
        let pairs = &self.0[2 * at..];
        Vector::load(simd, pairs).unzip(Vector::load(simd, &pairs[simd.lanes::<T>()..]))
    }

    /// Numbers in the proportion of each pair from `at` on. `least` is the smaller of its shapes.
    #[inline(always)]
    pub fn in_proportion<S: Simd>(self, at: usize, least: Vector<S, T>) -> [Vector<S, T>; 2] {
        let [x, y] = self.at(least.simd, at);
        let in_logarithms = least.less(1.0);
        if !in_logarithms.any() {
            return [x, y];
        }
        let (smaller, one) = ((-(x - y).abs() / least).exp(), x.constant(1.0));
        [
            x.replace(in_logarithms, one.replace(x.less(y), smaller)),
            y.replace(in_logarithms, smaller.replace(x.less(y), one)),
        ]
    }
}

/// Calls `f` with the pairs of `len` values, each of which has the four words of two gamma values.
#[inline(always)]
pub fn with_pairs<M: Mode, T: Real>(
    tile: &Tile<M>,
    shapes: [Param<T>; 2],
    len: usize,
    f: impl FnOnce(Pairs<T>),
) {
    type Room<T> = Scratch<T, { 2 * PAIRS_TILE }>;
    let (mut room, mut shape_room, mut least_room) = (Room::new(), Room::new(), Room::new());
    let (one, min) = (T::round_from(1.0), |a: T, b: T| if a < b { a } else { b });
    let (shapes, least, any_small) = if let [Param::Same(a), Param::Same(b)] = shapes {
        (Shapes::Alternating([a, b]), Param::Same(min(a, b)), min(a, b) < one)
    } else {
        let (each, least) = (shape_room.take(2 * len), least_room.take(2 * len));
        let (mut any_small, places) = (false, each.as_chunks_mut().0.iter_mut());
        for (at, (each, least)) in places.zip(least.as_chunks_mut().0).enumerate() {
            let (a, b) = (shapes[0].get(at), shapes[1].get(at));
            (*each, *least, any_small) = ([a, b], [min(a, b); 2], any_small | (min(a, b) < one));
        }
        (Shapes::Each(each), Param::Each(least), any_small)
    };
    let (finish, factor) =
        if any_small { (Finish::Logarithm, least) } else { (Finish::Scaled, Param::Same(one)) };
    // Each variate has its own retry bits.
    let halves = Tile { retry: Retry { stride: tile.retry.stride / 2, ..tile.retry }, ..*tile };
    let pairs = room.take_padded(2 * len, if M::ONE { 2 } else { 2 * MAX_LANES });
    by_rejection(&halves, shapes, finish, factor, &mut pairs[..2 * len]);
    f(Pairs(pairs));
}
