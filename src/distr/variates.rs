//! The standard variates that the continuous distributions are built from.

use super::kernel::{Site, Tile, ones};
use super::retry::Slot;
use crate::simd::{Real, Simd, Vector};

/// No exponential variate is larger: -ln(2^-64), rounded up.
pub const MAX_EXPONENTIAL: f64 = 44.4;
/// No normal variate is larger in magnitude: sqrt(2 * `MAX_EXPONENTIAL`), rounded up.
pub const MAX_NORMAL: f64 = 9.5;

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
    let (mut refined, word) = (unit, word);
    for lane in ones(coarse.bitmask().into()) {
        let whole: u64 = word.lanes()[lane].into();
        let more = tile.retry.bits(site.index(lane), slot, site.attempt()) as u32;
        let fraction = (f64::from(more) + 0.5) / (1_u64 << 32) as f64;
        refined.lanes_mut()[lane] = T::round_from(((whole >> 1) as f64 + fraction) * step);
    }
    refined
}

/// Minus an exponential variate of mean 1. The caller's next product absorbs the sign.
#[inline(always)]
pub fn ln_of_unit<S: Simd, T: Real>(
    tile: &Tile,
    site: Site,
    word: Vector<S, T::Bits>,
) -> Vector<S, T> {
    open_unit::<S, T>(tile, site, Slot::Magnitude, word).ln_of_normal()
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
    // The top bit lands on a bit of the exponent that is set anyway.
    let one_to_two = ((word >> (T::BITS - T::FRACTION_BITS - 1)) | T::bits_of(1.0)).cast::<T>();
    let [sin, cos] = (one_to_two - 1.5 + T::EPSILON / 2.0).sin_cos_right_angles();
    let radius = radius.negate_if_odd(word);
    [radius * cos.replace(word, sin), radius * sin.replace(word, cos)]
}

/// Two independent standard normal variates, by Box and Muller's transform (1958).
#[inline(always)]
pub fn normal_pair<S: Simd, T: Real>(
    tile: &Tile,
    site: Site,
    [radius, angle]: [Vector<S, T::Bits>; 2],
) -> [Vector<S, T>; 2] {
    on_circle((ln_of_unit::<S, T>(tile, site, radius) * -2.0).sqrt(), angle)
}

/// Two vectors of consecutive standard normal variates, from as many consecutive words.
#[inline(always)]
pub fn normals<S: Simd, T: Real>(
    tile: &Tile,
    at: usize,
    [first, second]: [Vector<S, T::Bits>; 2],
) -> [Vector<S, T>; 2] {
    let [even, odd] = normal_pair::<S, T>(tile, Site::Pairs(at), first.unzip(second));
    even.zip(odd)
}
