use super::kernel::{Kernel, Layout, Pair, Param, Site, Tile, bits_of, buffered};
use super::retry::{Slot, Undecided};
use super::variates::{normal_pair, normals, open_unit};
use super::{Each, Elementwise, no_overflow, not_negative};
use crate::error::{Error, same_length};
use crate::math::Float;
use crate::simd::{Simd, Unsigned, Vector};

/// The gamma distribution, for every shape.
///
/// By Marsaglia and Tsang, "A simple method for generating gamma variables" (2000).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gamma<T> {
    shape: T,
    scale: T,
}

impl<T: Float> Gamma<T> {
    /// The mean is `shape * scale`. If either is 0, every value is 0.
    ///
    /// # Errors
    ///
    /// Neither may be negative, or so large that a value could overflow.
    #[inline]
    pub fn new(shape: T, scale: T) -> Result<Self, Error> {
        not_negative("shape", shape)?;
        not_negative("scale", scale)?;
        // A bound on d (1 + z / sqrt(9 d))^3 for the largest normal z.
        let largest = 1.5 * shape.into() + 100.0;
        no_overflow("shape", shape, largest)?;
        no_overflow("scale", scale, largest * scale.into())?;
        Ok(Self { shape, scale })
    }

    /// A shape and a scale for each value.
    ///
    /// # Errors
    ///
    /// The slices must be equally long, and each pair valid for [`new`](Self::new).
    pub fn each<'a>(shapes: &'a [T], scales: &'a [T]) -> Result<Each<'a, Self>, Error> {
        same_length("scales", scales.len(), shapes.len())?;
        let checks = shapes.iter().zip(scales).map(|(&shape, &scale)| Self::new(shape, scale));
        Each::new([shapes, scales], checks)
    }
}

/// A gamma variate of scale 1 is `value * exp(-boost / shape)`.
///
/// A shape below 1 is sampled as shape + 1, and brought down by an exponential `boost`. The margin
/// by which a candidate is accepted is just such a variate, so it costs no word.
#[derive(Clone, Copy)]
pub(super) struct Variate<S: Simd, T: Float> {
    pub shape: Vector<S, T>,
    pub value: Vector<S, T>,
    /// Zero in lanes whose shape is at least 1, and `None` if all are.
    pub boost: Option<Vector<S, T>>,
}

/// The candidate d w^3, where w = 1 + z / sqrt(9 d).
#[derive(Clone, Copy)]
struct Candidate<S: Simd, T: Float> {
    shape: Vector<S, T>,
    d: Vector<S, T>,
    z: Vector<S, T>,
    w: Vector<S, T>,
}

impl<S: Simd, T: Float> Candidate<S, T> {
    #[inline(always)]
    fn new(shape: Vector<S, T>, z: Vector<S, T>) -> Self {
        let d = shape + shape.constant(-1.0 / 3.0).replace(shape.less(1.0), 2.0 / 3.0);
        Self { shape, d, z, w: z.mul_add((d.sqrt() * 3.0).recip(), 1.0) }
    }

    #[inline(always)]
    fn variate(self, boost: Option<Vector<S, T>>) -> Variate<S, T> {
        Variate { shape: self.shape, value: self.w * self.w * (self.w * self.d), boost }
    }

    /// Lanes that [`test`](Self::test) is sure to accept, found without a logarithm.
    ///
    /// With t = w - 1, the chance of rejection is at most (zt)^2 / (12 min(w, 1)). This is within
    /// a fifth of the truth, where the paper's squeeze leaves 8% of candidates undecided.
    #[inline(always)]
    fn squeeze(self, coin: Vector<S, T::Bits>) -> Vector<S, T::Bits> {
        let one_to_two = ((coin >> (T::BITS - T::FRACTION_BITS)) | T::bits_of(1.0)).cast::<T>();
        // 12 (1 - u), less a margin for the rounding here and in the full test.
        let room = one_to_two.mul_add(-12.0, 24.0 - 8192.0 * T::EPSILON);
        let product = self.z.mul_add(self.w, -self.z);
        (product * product).less(room * self.w.min(1.0)) & self.w.greater(0.0)
    }

    /// The variate, and the lanes in which the uniform `u` accepts it.
    #[inline(always)]
    fn test(self, u: Vector<S, T>) -> (Variate<S, T>, Vector<S, T::Bits>) {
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
        let margin = (remainder * 3.0).mul_add(self.d, -u.ln_of_normal());
        let boosted = self.shape.less(1.0);
        let boost = if boosted.any() { Some((margin.bits() & boosted).cast()) } else { None };
        (self.variate(boost), margin.greater(0.0) & self.w.greater(0.0))
    }
}

/// Fills `out` with `finish` of gamma variates. Two values read four words: the radius of their
/// normals, the first one's coin, the angle, and the second one's coin.
#[inline(always)]
pub(super) fn run<S: Simd, T: Float>(
    simd: S,
    shape: Param<T>,
    tile: &Tile,
    out: &mut [T],
    finish: impl Fn(Site, Variate<S, T>) -> Vector<S, T>,
) {
    let lanes = Vector::<S, T>::LANES;
    let mut undecided = Undecided::new();
    tile.blocks::<S, T::Bits, T, 4, 2>(
        simd,
        out,
        #[inline(always)]
        |at, [a, b, c, d], out| {
            let ([a, first_coins], [c, second_coins]) = (a.unzip(b), c.unzip(d));
            let (z, coins) = (normals::<S, T>(tile, at, [a, c]), [first_coins, second_coins]);
            for half in 0..2 {
                let site = Site::Run(at + half * lanes);
                let candidate = Candidate::new(shape.at(simd, tile, site), z[half]);
                let (variate, accepted) = if candidate.shape.less(1.0).any() {
                    candidate.test(open_unit(tile, site, Slot::Coin, coins[half]))
                } else {
                    (candidate.variate(None), candidate.squeeze(coins[half]))
                };
                finish(site, variate).store(&mut out[half * lanes..]);
                undecided.mark(at + half * lanes, (!accepted).bitmask());
            }
        },
    );
    undecided.settle(
        out.len(),
        lanes,
        0,
        #[inline(always)]
        |picked| {
            let site = Site::Picked(picked);
            let (pair_site, [radius, angle, coin, second]) = if picked.attempt == 0 {
                let pairs = Site::PickedPairs(picked);
                let second = Vector::from_fn(
                    simd,
                    #[inline(always)]
                    |lane| T::Bits::truncate((site.index(lane) as u64) << (T::BITS - 1)),
                );
                let (radius, angle) =
                    (tile.gather(simd, pairs, 2, 0), tile.gather(simd, pairs, 2, 2));
                (pairs, [radius, angle, tile.gather(simd, site, 2, 1), second])
            } else {
                let [radius, angle, coin, _] = tile.retry.words::<S, T::Bits>(simd, picked, 3);
                (site, [radius, angle, coin, coin.constant(0)])
            };
            let [z, other] = normal_pair::<S, T>(tile, pair_site, [radius, angle]);
            let candidate = Candidate::new(shape.at(simd, tile, site), z.replace(second, other));
            let (variate, accepted) = candidate.test(open_unit(tile, site, Slot::Coin, coin));
            picked.scatter(finish(site, variate).lanes(), out, |value| value);
            accepted.bitmask()
        },
    );
}

#[inline(always)]
fn run_scaled<S: Simd, T: Float>(
    simd: S,
    [shape, scale]: [Param<T>; 2],
    tile: &Tile,
    out: &mut [T],
) {
    run(
        simd,
        shape,
        tile,
        out,
        #[inline(always)]
        |site, Variate { shape, value, boost }| {
            let value = value * scale.at(simd, tile, site);
            let Some(boost) = boost else { return value };
            // In two factors, so that a large scale can still rescue a value from underflow.
            let root = (boost / shape.abs() * -0.5).exp();
            value * root * root
        },
    );
}

impl<T: Float> Kernel for Gamma<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(2).slower(5).rejecting().paired(if T::IS_SINGLE {
        Pair::Gamma32
    } else {
        Pair::Gamma64
    });

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, tile: &Tile, out: &mut [T]) {
        run_scaled(simd, [Param::Same(self.shape), Param::Same(self.scale)], tile, out);
    }
}

impl<T: Float> Elementwise for Gamma<T> {
    type Slices<'a> = [&'a [T]; 2];

    #[inline(always)]
    fn run_each<S: Simd>(simd: S, [shapes, scales]: [&[T]; 2], tile: &Tile, out: &mut [T]) {
        run_scaled(simd, [Param::Each(shapes), Param::Each(scales)], tile, out);
    }
}

buffered!(Gamma<T: Float>, |this| bits_of(this.shape, this.scale));
