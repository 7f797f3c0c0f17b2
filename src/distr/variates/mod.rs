//! The standard variates that the continuous distributions are built from.

mod singles;
mod ziggurat;

use super::kernel::Tile;
use super::lanes::Site;
use super::retry::Slot;
use crate::simd::{Real, Simd, Vector, ones, vectorize};
use bytemuck::{cast, cast_slice_mut};
pub use ziggurat::Ziggurat;

/// No exponential variate is larger: -ln(2^-64), rounded up.
pub const MAX_EXPONENTIAL: f64 = 44.4;
/// No normal variate is larger in magnitude: sqrt(2 * `MAX_EXPONENTIAL`), rounded up.
pub const MAX_NORMAL: f64 = 9.5;

/// Which of a tile's words a variate reads.
#[derive(Clone, Copy, PartialEq)]
pub enum Words {
    All,
    /// The first of each value's two.
    Even,
    /// The second, which is otherwise a coin.
    Odd,
}

impl Words {
    /// The words of each value.
    #[inline(always)]
    fn stride(self) -> usize {
        if self == Self::All { 1 } else { 2 }
    }

    /// Which word a value reads.
    #[inline(always)]
    fn index(self, value: usize) -> usize {
        self.stride() * value + usize::from(self == Self::Odd)
    }

    /// Where a variate gets more bits.
    #[inline(always)]
    fn slot(self) -> Slot {
        if self == Self::Odd { Slot::Coin } else { Slot::Magnitude }
    }

    /// The words of the values from `at` on.
    #[inline(always)]
    fn at<S: Simd, T: Real>(self, simd: S, tile: &Tile, at: usize) -> Vector<S, T::Bits> {
        match self {
            Self::All => tile.vector(simd, at),
            Self::Even => even_and_odd::<S, T>(simd, tile, at)[0],
            Self::Odd => even_and_odd::<S, T>(simd, tile, at)[1],
        }
    }
}

/// The first and the second words of the values from `at` on, when each value has two.
#[inline(always)]
pub fn even_and_odd<S: Simd, T: Real>(simd: S, tile: &Tile, at: usize) -> [Vector<S, T::Bits>; 2] {
    tile.vector(simd, 2 * at).unzip(tile.vector(simd, 2 * at + Vector::<S, T>::LANES))
}

/// Fills `out` with exponential variates of the given mean.
#[inline(never)]
pub fn exponentials<T: Real>(tile: &Tile, words: Words, mean: T, out: &mut [T]) {
    if T::IS_SINGLE {
        let (mean, out) = (cast(mean), cast_slice_mut(out));
        return vectorize!(tile.cpu(), |simd| singles::exponentials(
            simd.wide(),
            tile,
            words,
            mean,
            out
        ));
    }
    Ziggurat::Exponential.fill(tile, words, mean.into(), cast_slice_mut(out));
}

/// Fills `out` with standard normal variates.
#[inline(never)]
pub fn normals<T: Real>(tile: &Tile, words: Words, out: &mut [T]) {
    if T::IS_SINGLE {
        let out = cast_slice_mut(out);
        return vectorize!(tile.cpu(), |simd| singles::normals(simd.wide(), tile, words, out));
    }
    Ziggurat::Normal.fill(tile, words, 1.0, cast_slice_mut(out));
}

/// The standard exponential variates that [`exponentials`] would make of the odd words `coin`.
#[inline(always)]
pub fn exponential<S: Simd, T: Real>(
    tile: &Tile,
    site: Site,
    coin: Vector<S, T::Bits>,
) -> Vector<S, T> {
    if T::IS_SINGLE {
        -open_unit::<S, T>(tile, site, Slot::Coin, coin).ln_of_normal()
    } else {
        Ziggurat::Exponential.variates(tile, site, Slot::Coin, coin.cast()).cast()
    }
}

/// A standard normal variate in each lane. One of `f64` reads only the first word.
#[inline(always)]
pub fn normal<S: Simd, T: Real>(
    tile: &Tile,
    site: Site,
    [first, second]: [Vector<S, T::Bits>; 2],
) -> Vector<S, T> {
    if T::IS_SINGLE {
        singles::normal(tile, site, [first.cast(), second.cast()]).cast()
    } else {
        Ziggurat::Normal.variates(tile, site, Slot::Magnitude, first.cast()).cast()
    }
}

/// Uniform from 2^-64 to just below 1, from all but the lowest bit of `word`.
///
/// Small values make the tails, so an `f32` below 2^-20 gets 32 more bits from the keyed function.
#[inline(always)]
pub fn open_unit<S: Simd, T: Real>(
    tile: &Tile,
    site: Site,
    slot: Slot,
    word: Vector<S, T::Bits>,
) -> Vector<S, T> {
    let step = 1.0 / T::SIGN_MASK as f64;
    // A factor just below one keeps the largest words from rounding up to 1.
    let unit = (word >> 1).to_float::<T>().mul_add(step * (1.0 - T::EPSILON / 2.0), step / 2.0);
    let coarse = unit.less(2048.0 * step);
    if !T::IS_SINGLE || !coarse.any() {
        return unit;
    }
    let (mut refined, words) = (unit.to_array(), word.to_array());
    for lane in ones(coarse.bitmask().into()) {
        let whole: u64 = words[lane].into();
        let more =
            tile.retry.bits(site.index::<S, T::Bits>(word.simd, lane), slot, site.attempt()) as u32;
        let fraction = (f64::from(more) + 0.5) / (1_u64 << 32) as f64;
        refined[lane] = T::round_from(((whole >> 1) as f64 + fraction) * step);
    }
    Vector::load(word.simd, &refined)
}

/// The coordinates of a uniform point on the circle of this radius. Neither is zero.
///
/// The middle bits of `word` give an angle within 45 degrees of one axis. The top bit swaps the
/// axes and the lowest bit reflects through the origin, which covers the circle.
#[inline(always)]
pub fn on_circle<S: Simd, T: Real>(
    radius: Vector<S, T>,
    word: Vector<S, T::Bits>,
) -> [Vector<S, T>; 2] {
    // The top bit lands on a bit of the exponent that is set anyway. Setting the last bit keeps
    // the angles symmetric, and off the axis.
    let one_to_two = ((word >> T::SPARE_BITS) | (T::bits_of(1.0) | 1)).cast::<T>();
    let [sin, cos] = (one_to_two - 1.5).sin_cos_right_angles();
    let radius = radius.negate_if_odd(word);
    [radius * cos.replace(word, sin), radius * sin.replace(word, cos)]
}
