//! The standard variates that the continuous distributions are built from.
//!
//! From a word to a normal value is a chain of some 200 cycles, which is more than a CPU can look
//! past. So the work goes in passes over a few vectors, each with a short chain.

use super::kernel::Tile;
use super::lanes::Site;
use super::retry::Slot;
use crate::simd::{Real, Simd, Vector, for_each_block, ones, vectorize};

/// No exponential variate is larger: -ln(2^-64), rounded up.
pub const MAX_EXPONENTIAL: f64 = 44.4;
/// No normal variate is larger in magnitude: sqrt(2 * `MAX_EXPONENTIAL`), rounded up.
pub const MAX_NORMAL: f64 = 9.5;

/// The vectors in one pass.
const PASS: usize = 8;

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
    #[inline(always)]
    fn run<S: Simd, T: Real>(simd: S, tile: &Tile, words: Words, mean: T, out: &mut [T]) {
        let lanes = Vector::<S, T>::LANES;
        let slot = if words == Words::Odd { Slot::Coin } else { Slot::Magnitude };
        let mut begun = [None; PASS];
        for (pass, out) in out.chunks_mut(PASS * lanes).enumerate() {
            for (i, begun) in begun[..out.len().div_ceil(lanes)].iter_mut().enumerate() {
                let at = (pass * PASS + i) * lanes;
                let word = words.at::<S, T>(simd, tile, at);
                *begun = Some(open_unit::<S, T>(tile, Site::Run(at), slot, word).begin_ln());
            }
            for_each_block(
                out,
                lanes,
                #[inline(always)]
                |at, out| {
                    if let Some(begun) = begun[at / lanes % PASS] {
                        (begun.finish() * -Vector::splat(simd, mean)).store(out);
                    }
                },
            );
        }
    }
    vectorize!(tile.cpu(), |simd| run(simd.wide(), tile, words, mean, out));
}

/// Fills `out` with standard normal variates, by Box and Muller's transform (1958).
#[inline(never)]
pub fn normals<T: Real>(tile: &Tile, words: Words, out: &mut [T]) {
    #[inline(always)]
    fn run<S: Simd, T: Real>(simd: S, tile: &Tile, words: Words, out: &mut [T]) {
        let lanes = Vector::<S, T>::LANES;
        let (mut begun, mut squares) = ([None; PASS], [None; PASS]);
        for (pass, out) in out.chunks_mut(PASS * 2 * lanes).enumerate() {
            let count = out.len().div_ceil(2 * lanes);
            for (i, begun) in begun[..count].iter_mut().enumerate() {
                let at = (pass * PASS + i) * 2 * lanes;
                let first = words.at::<S, T>(simd, tile, at);
                let [radius, angle] =
                    first.unzip_unordered(words.at::<S, T>(simd, tile, at + lanes));
                *begun = Some((
                    open_unit::<S, T>(tile, Site::Pairs(at), Slot::Magnitude, radius).begin_ln(),
                    angle,
                ));
            }
            for (begun, square) in begun[..count].iter().zip(&mut squares) {
                if let Some((begun, _)) = begun {
                    *square = Some(begun.finish() * -2.0);
                }
            }
            for_each_block(
                out,
                2 * lanes,
                #[inline(always)]
                |at, out| {
                    let i = at / (2 * lanes) % PASS;
                    if let (Some(square), Some((_, angle))) = (squares[i], begun[i]) {
                        let [even, odd] = on_circle(square.sqrt(), angle);
                        let [first, second] = even.zip_unordered(odd);
                        first.store(out);
                        second.store(&mut out[lanes..]);
                    }
                },
            );
        }
    }
    vectorize!(tile.cpu(), |simd| run(simd.wide(), tile, words, out));
}

/// One standard normal variate from two words: the first of the pair that [`normals`] would make.
#[inline(always)]
pub fn normal<S: Simd, T: Real>(
    tile: &Tile,
    site: Site,
    [first, second]: [Vector<S, T::Bits>; 2],
) -> Vector<S, T> {
    on_circle(radius(open_unit::<S, T>(tile, site, Slot::Magnitude, first).ln_of_normal()), second)
        [0]
}

#[inline(always)]
fn radius<S: Simd, T: Real>(ln_of_unit: Vector<S, T>) -> Vector<S, T> {
    (ln_of_unit * -2.0).sqrt()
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
