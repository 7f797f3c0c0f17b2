//! Marsaglia and Tsang's method, for both `Gamma` and `Beta`.
//!
//! A value reads two words. The first ones of a pair make its two normals, and the second ones are
//! the coins that accept or reject them.

use crate::distr::kernel::Tile;
use crate::distr::lanes::{Param, Site};
use crate::distr::retry::{Slot, Undecided};
use crate::distr::variates::{Words, even_and_odd, exponentials, normal, normals, open_unit};
use crate::math::Float;
use crate::simd::{Simd, Twice, Vector, update, vectorize};

/// What to make of a variate.
#[derive(Clone, Copy)]
enum Finish<'a, T> {
    Scaled(Param<'a, T>),
    /// Its logarithm, times this factor.
    Logarithm(T),
}

/// Fills `out` with gamma variates of one shape and scale.
#[inline(never)]
pub fn same<T: Float>(tile: &Tile, shape: T, scale: T, out: &mut [T]) {
    match shape.into() {
        1.0 => exponentials(tile, Words::Odd, scale, out),
        _ => alternating(tile, [shape; 2], scale, out),
    }
}

/// Fills `out` with gamma variates of the two shapes in turn.
#[inline(never)]
pub fn alternating<T: Float>(tile: &Tile, shapes: [T; 2], scale: T, out: &mut [T]) {
    let closed_forms = shapes[0].into() < 1.0;
    let first_pass = |out: &mut [T], undecided: &mut Undecided| {
        vectorize!(tile.cpu(), |simd| {
            let shape = Shape::new(Param::Alternating(shapes).at(Twice(simd), tile, Site::Run(0)));
            squeeze(
                Twice(simd),
                #[inline(always)]
                |_| shape,
                Param::Same(scale),
                closed_forms,
                tile,
                out,
                undecided,
            );
        });
    };
    run(tile, Param::Alternating(shapes), Finish::Scaled(Param::Same(scale)), out, &first_pass);
}

/// Like [`alternating`], but gives their logarithms, times a factor no larger than either shape.
/// Those stay finite where the variates would underflow.
pub fn logarithms<T: Float>(tile: &Tile, shapes: [T; 2], factor: T, out: &mut [T]) {
    let first_pass = |_: &mut [T], undecided: &mut Undecided| undecided.mark_all();
    run(tile, Param::Alternating(shapes), Finish::Logarithm(factor), out, &first_pass);
}

/// Fills `out` with gamma variates that each have their own shape and scale.
pub fn each<T: Float>(tile: &Tile, shapes: &[T], scales: &[T], out: &mut [T]) {
    let first_pass = |out: &mut [T], undecided: &mut Undecided| {
        vectorize!(tile.cpu(), |simd| {
            let (simd, shapes) = (Twice(simd), Param::Each(shapes));
            squeeze(
                simd,
                #[inline(always)]
                |site| Shape::new(shapes.at(simd, tile, site)),
                Param::Each(scales),
                true,
                tile,
                out,
                undecided,
            );
        });
    };
    run(tile, Param::Each(shapes), Finish::Scaled(Param::Each(scales)), out, &first_pass);
}

/// Makes normals, lets `first_pass` turn most of them into values, and settles the rest.
#[inline(never)]
fn run<T: Float>(
    tile: &Tile,
    shape: Param<T>,
    finish: Finish<T>,
    out: &mut [T],
    first_pass: &dyn Fn(&mut [T], &mut Undecided),
) {
    normals(tile, Words::Even, out);
    let undecided = &mut Undecided::new();
    first_pass(out, undecided);
    if undecided.any() {
        vectorize!(tile.cpu(), |simd| settle(simd.wide(), shape, finish, tile, out, undecided));
    }
}

/// Turns each normal into its value where that is sure to be accepted, and marks the others.
///
/// With `closed_forms`, a shape of 0 gives 0, one of 1/2 half the normal's square, and one of 1
/// the exponential of its coin.
#[inline(always)]
fn squeeze<S: Simd, T: Float>(
    simd: S,
    shape_at: impl Fn(Site) -> Shape<S, T>,
    scale: Param<T>,
    closed_forms: bool,
    tile: &Tile,
    out: &mut [T],
    undecided: &mut Undecided,
) {
    update(
        simd,
        out,
        #[inline(always)]
        |at, z| {
            let (site, coin) = (Site::Run(at), even_and_odd::<S, T>(simd, tile, at)[1]);
            let candidate = shape_at(site).candidate(z);
            let mut sure = candidate.squeeze(coin) & !candidate.shape.less(1.0);
            let mut value = candidate.value();
            if closed_forms {
                let shape = candidate.shape.abs();
                let (zero, half, one) = (shape.equals(0.0), shape.equals(0.5), shape.equals(1.0));
                value = value.replace(half, z * z * 0.5).replace(zero, 0.0);
                sure = sure | zero | half | one;
                if one.any() {
                    let u = open_unit::<S, T>(tile, site, Slot::Coin, coin);
                    value = value.replace(one, -u.ln_of_normal());
                }
            }
            undecided.mark(at, (!sure).bitmask());
            z.replace(sure, value * scale.at(simd, tile, site))
        },
    );
}

/// Gives the marked values the full test, and then new candidates until they pass it.
#[inline(always)]
fn settle<S: Simd, T: Float>(
    simd: S,
    shape: Param<T>,
    finish: Finish<T>,
    tile: &Tile,
    out: &mut [T],
    undecided: &Undecided,
) {
    undecided.settle(
        out.len(),
        Vector::<S, T>::LANES,
        0,
        #[inline(always)]
        |picked| {
            let site = Site::Picked(picked);
            let (z, coin) = if picked.attempt == 0 {
                let coin = site.gather(
                    simd,
                    #[inline(always)]
                    |index| tile.word(2 * index + 1),
                );
                (
                    site.gather(
                        simd,
                        #[inline(always)]
                        |index| out[index],
                    ),
                    coin,
                )
            } else {
                let [radius, angle, coin, _] = tile.retry.words::<S, T::Bits>(simd, picked, 3);
                (normal::<S, T>(tile, site, [radius, angle]), coin)
            };
            let candidate = Shape::new(shape.at(simd, tile, site)).candidate(z);
            let margin = candidate.margin(open_unit(tile, site, Slot::Coin, coin));

            // A shape below 1 is sampled as shape + 1, and then multiplied by exp(-e / shape) for an
            // exponential e. The margin by which a candidate is accepted is just such an e.
            let boosted = candidate.shape.less(1.0);
            let boost = (margin.bits() & boosted).cast::<T>();
            let value = match finish {
                Finish::Logarithm(factor) => {
                    let factor = Vector::splat(simd, factor);
                    candidate.value().ln_of_normal() * factor - boost * (factor / candidate.shape)
                }
                Finish::Scaled(scale) => {
                    let mut value = candidate.value() * scale.at(simd, tile, site);
                    if boosted.any() {
                        // In two factors, so that a large scale can rescue a value from underflow.
                        let root = (boost / candidate.shape.abs() * -0.5).exp();
                        value = value * root * root;
                    }
                    value
                }
            };
            picked.scatter(value.lanes(), out);
            (margin.greater(0.0) & candidate.w.greater(0.0)).bitmask()
        },
    );
}

/// A shape, with d = shape - 1/3, or 1 more if it is below 1, and c = 1 / sqrt(9 d).
#[derive(Clone, Copy)]
struct Shape<S: Simd, T: Float> {
    shape: Vector<S, T>,
    d: Vector<S, T>,
    c: Vector<S, T>,
}

impl<S: Simd, T: Float> Shape<S, T> {
    #[inline(always)]
    fn new(shape: Vector<S, T>) -> Self {
        let d = shape + shape.constant(-1.0 / 3.0).replace(shape.less(1.0), 2.0 / 3.0);
        Self { shape, d, c: (d.sqrt() * 3.0).recip() }
    }

    #[inline(always)]
    fn candidate(self, z: Vector<S, T>) -> Candidate<S, T> {
        Candidate { shape: self.shape, d: self.d, z, w: z.mul_add(self.c, 1.0) }
    }
}

/// The candidate d w^3, where w = 1 + c z.
#[derive(Clone, Copy)]
struct Candidate<S: Simd, T: Float> {
    shape: Vector<S, T>,
    d: Vector<S, T>,
    z: Vector<S, T>,
    w: Vector<S, T>,
}

impl<S: Simd, T: Float> Candidate<S, T> {
    #[inline(always)]
    fn value(self) -> Vector<S, T> {
        self.w * self.w * (self.w * self.d)
    }

    /// Lanes that [`margin`](Self::margin) is sure to accept, found without a logarithm.
    ///
    /// With t = w - 1, the chance of rejection is at most (zt)^2 / (12 min(w, 1)). This is within
    /// a fifth of the truth, where the paper's squeeze leaves 8% of candidates undecided.
    #[inline(always)]
    fn squeeze(self, coin: Vector<S, T::Bits>) -> Vector<S, T::Bits> {
        let one_to_two = ((coin >> (T::BITS - T::FRACTION_BITS)) | T::bits_of(1.0)).cast::<T>();
        let (room, product) = (one_to_two.mul_add(-12.0, 24.0), self.z.mul_add(self.w, -self.z));
        // The constant is a margin for the rounding here and in the full test.
        product.mul_add(product, 8192.0 * T::EPSILON).less(room * self.w.min(1.0))
    }

    /// The log of the chance of acceptance over `u`. If it and w are positive, `u` accepts.
    #[inline(always)]
    fn margin(self, u: Vector<S, T>) -> Vector<S, T> {
        const SERIES: [f64; 10] = {
            let (mut series, mut i) = ([0.0; 10], 0);
            while i < 10 {
                series[i] = if i % 2 == 0 { -1.0 } else { 1.0 } / (i + 4) as f64;
                i += 1;
            }
            series
        };
        // The log of the chance of acceptance is 3d (ln(1 + t) - t + t^2 / 2 - t^3 / 3).
        let t = self.w - 1.0;
        let mut remainder = t.mul_add(t.polynomial([-1.0, 0.5, -1.0 / 3.0]), self.w.ln_of_normal());
        let cancels = self.d.greater(16.0) & t.abs().less(1.0 / 16.0);
        if cancels.any() {
            remainder = remainder.replace(cancels, (t * t) * (t * t) * t.polynomial(SERIES));
        }
        (remainder * 3.0).mul_add(self.d, -u.ln_of_normal())
    }
}
