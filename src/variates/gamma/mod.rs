//! Gamma variates, by Marsaglia and Tsang, "A simple method for generating gamma variables" (2000).
//!
//! ```text
//! d = shape - 1/3, or 1 more if shape < 1
//! loop:
//!     z, u = a normal, a uniform
//!     w = 1 + z / sqrt(9 d)
//!     margin = z^2 / 2 + d (1 - w^3 + 3 ln w) - ln u
//!     if w > 0 and margin > 0: return d w^3, times exp(-margin / shape) if shape < 1
//! ```
//!
//! A value reads two words. The first makes its normal, in `f32` together with that of the other
//! value of its pair. The second is the coin `u`. A fill makes all its normals, then accepts most
//! by a squeeze that needs no logarithm, and then retries the rest side by side.

mod candidate;
mod pairs;
mod passes;

pub use candidate::Finish;
pub use pairs::{PAIRS_TILE, with_pairs};

use super::{Words, exponentials, normal, open_unit, standard_normals};
use crate::kernel::{Mode, Param, Retries, Slot, Tile, pass};
use crate::simd::{Mask, Real, Simd, Vector};
use candidate::Shape;

/// The shapes of a tile's values.
#[derive(Clone, Copy)]
pub enum Shapes<'a, T> {
    /// For the values of even and of odd index.
    Alternating([T; 2]),
    Each(&'a [T]),
    /// The same, but shapes of 0, 1/2 and 1 get the closed forms that [`gammas`] gives them.
    WithClosedForms(&'a [T]),
}

/// Fills `out` with gamma variates.
///
/// A shape of 0 gives 0, one of 1/2 half the normal's square, and one of 1 the coin's exponential.
#[inline(always)]
pub fn gammas<M: Mode, T: Real>(tile: &Tile<M>, shape: Param<T>, scale: Param<T>, out: &mut [T]) {
    let shapes = match shape {
        Param::Each(shapes) => Shapes::WithClosedForms(shapes),
        Param::Same(shape) => match shape.into() {
            0.0 => return pass!(M, tile, out, [scale], |_, _| scale * 0.0),
            0.5 => {
                standard_normals(tile, Words::Even, out);
                return pass!(M, tile, out, [scale], |_, z| z * z * 0.5 * scale);
            }
            1.0 => return exponentials(tile, Words::Odd, scale, out),
            _ => Shapes::Alternating([shape; 2]),
        },
    };
    by_rejection(tile, shapes, Finish::Scaled, scale, out);
}

/// Fills `out` with gamma variates, each finished with its factor.
#[inline(always)]
pub fn by_rejection<M: Mode, T: Real>(
    tile: &Tile<M>,
    shapes: Shapes<T>,
    finish: Finish,
    factor: Param<T>,
    out: &mut [T],
) {
    standard_normals(tile, Words::Even, out);
    if !M::ONE {
        return passes::run(&tile.many(), shapes, finish, factor, out);
    }
    let lane = tile.mode.lane();
    for (i, out) in out.iter_mut().enumerate() {
        let at = tile.mode.first() + i;
        let (shape, factor) =
            (Vector::splat(lane, shapes.get(i)), Vector::splat(lane, factor.get(i)));
        let mut retries = tile.retries(at);
        let mut draws = (Vector::splat(lane, *out), tile.even_and_odd(lane, at)[1]);
        *out = loop {
            let (value, accepted) = attempt(retries, draws, shape, finish, factor);
            if accepted.any() {
                break value.first();
            }
            retries.attempt += 1;
            draws = redraw(lane, retries);
        };
    }
}

impl<T: Copy> Shapes<'_, T> {
    #[inline(always)]
    fn get(self, index: usize) -> T {
        match self {
            Self::Alternating(shapes) => shapes[index % 2],
            Self::Each(shapes) | Self::WithClosedForms(shapes) => shapes[index],
        }
    }
}

/// A normal and a coin for each lane.
type Draws<S, T> = (Vector<S, T>, Vector<S, <T as crate::simd::Lane>::Bits>);

#[inline(always)]
fn redraw<S: Simd, T: Real>(simd: S, retries: Retries) -> Draws<S, T> {
    let [coin, first, second, _] = retries.words::<S, T::Bits>(simd, Slot::Words);
    (normal::<S, T>(retries, [first, second]), coin)
}

/// The finished candidates, and whether they are accepted.
#[inline(always)]
fn attempt<S: Simd, T: Real>(
    retries: Retries,
    (z, coin): Draws<S, T>,
    shape: Vector<S, T>,
    finish: Finish,
    factor: Vector<S, T>,
) -> (Vector<S, T>, Mask<S, T::Bits>) {
    let candidate = Shape::new(shape).candidate(z);
    // The squeeze often accepts all of a few candidates, and any margin then serves.
    let sure = (candidate.squeeze(coin) & !shape.less(1.0)).bitmask();
    let (mut margin, mut accepted) = (z.constant(1.0), Mask::splat(z.simd, true));
    if (sure.trailing_ones() as usize) < retries.count::<S, T::Bits>(z.simd) {
        margin = candidate.margin(open_unit(retries, Slot::Coin, coin));
        accepted = candidate.is_accepted(margin);
    }
    (finish.of(candidate.value(), shape, margin, factor), accepted)
}
