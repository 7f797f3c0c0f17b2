//! Variates that are a function of their words, with nothing rejected.
//!
//! Normals and exponentials in `f32` are made so, since a word of 32 bits is too short to pick a
//! layer of a ziggurat as well as a value:
//!
//! ```text
//! exponential = -ln(open_unit(word))
//! two normals = on_circle(sqrt(2 exponential), next word)      # Box and Muller (1958)
//! ```
//!
//! From a word to a normal value is a longer chain than a CPU can look past. So a fill goes in
//! two passes over a few vectors, which meet at the logarithm's division.

use super::{Affine, Words};
use crate::kernel::{Mode, Retries, Slot, Tile};
use crate::key::rows;
use crate::math::Logarithm;
use crate::simd::{MAX_LANES, Real, Scratch, Simd, Vector, for_each_block, ones, vectorize};

/// The vectors of exponentials, and of pairs of normals, in one pass. Both were found by timing.
const PASS: usize = 16;
const PAIRS_PASS: usize = 4;

/// Uniform from 2^-64 to just below 1, from all but the lowest bit of `word`.
///
/// Small values make the tails, so an `f32` below 2^-20 gets 32 retry bits more.
#[inline(always)]
pub fn open_unit<S: Simd, T: Real>(
    retries: Retries,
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
        let (whole, more) =
            (words[lane].into() >> 1, retries.bits::<S, T::Bits>(word.simd, lane, slot));
        let fraction = (f64::from(more as u32) + 0.5) / (1_u64 << 32) as f64;
        refined[lane] = T::round_from((whole as f64 + fraction) * step);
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
    let (radius, swap) = (radius.negate_if_odd(word), word.top_bit());
    if S::IS_SCALAR {
        // A choice between two floats would be compiled as a branch, and mispredicted half the time.
        let (both, first) = ([cos, sin], core::hint::black_box(swap.bitmask()) as usize % 2);
        return [radius * both[first], radius * both[1 - first]];
    }
    [radius * cos.replace(swap, sin), radius * sin.replace(swap, cos)]
}

/// The first of the pair that these words make.
#[inline(always)]
pub(super) fn normal<S: Simd>(
    retries: Retries,
    [radius, angle]: [Vector<S, u32>; 2],
) -> Vector<S, f32> {
    let unit = open_unit::<S, f32>(retries, Slot::Magnitude, radius);
    on_circle((unit.ln_unchecked() * -2.0).sqrt(), angle)[0]
}

#[inline(always)]
pub(super) fn exponentials<M: Mode>(tile: &Tile<M>, words: Words, mean: f32, out: &mut [f32]) {
    if !M::ONE {
        return fill_exponentials(&tile.many(), words, mean, out);
    }
    let lane = tile.mode.lane();
    for (at, out) in (tile.mode.first()..).zip(out) {
        let unit = open_unit::<_, f32>(tile.retries(at), words.slot(), words.at(lane, tile, at));
        *out = unit.ln_unchecked().first() * -mean;
    }
}

#[inline(always)]
pub(super) fn normals<M: Mode>(tile: &Tile<M>, words: Words, affine: Affine<f32>, out: &mut [f32]) {
    if !M::ONE {
        return fill_normals(&tile.many(), words, affine, out);
    }
    let lane = tile.mode.lane();
    let [radius, angle] = [words.at(lane, tile, 0), words.at(lane, tile, 1)];
    for (at, out) in (tile.mode.first()..).zip(out) {
        // The angle's top bit swaps the pair.
        *out = affine.apply(normal(tile.retries(0), [radius, angle ^ (at as u64) << 31])).first();
    }
}

/// Room for the three parts of a logarithm half done, and for an angle.
type Begun = [[u32; MAX_LANES]; 4];

#[inline(always)]
fn begin<S: Simd>(unit: Vector<S, f32>, [a, b, c, _]: &mut Begun) {
    let Logarithm { exponent, f, s } = unit.begin_ln();
    exponent.store(a);
    f.bits().store(b);
    s.bits().store(c);
}

#[inline(always)]
fn finish<S: Simd>(simd: S, begun: &Begun) -> Vector<S, f32> {
    let [exponent, f, s, _] = rows(simd, begun, 0);
    Logarithm { exponent, f: f.cast(), s: s.cast() }.finish()
}

#[inline(never)]
fn fill_exponentials(tile: &Tile, words: Words, mean: f32, out: &mut [f32]) {
    vectorize!(tile.cpu(), |simd| {
        let (simd, tile) = (simd.wide(), &{ *tile });
        let lanes = simd.lanes::<f32>();
        let mut room = Scratch::<Begun, PASS>::new();
        let begun = room.take(PASS);
        for (pass, out) in out.chunks_mut(PASS * lanes).enumerate() {
            for (i, begun) in begun[..out.len().div_ceil(lanes)].iter_mut().enumerate() {
                let at = (pass * PASS + i) * lanes;
                let word = words.at(simd, tile, at);
                begin(open_unit(tile.retries(at), words.slot(), word), begun);
            }
            for_each_block(
                out,
                lanes,
                #[inline(always)]
                |at, out| {
                    (finish(simd, &begun[at / lanes % PASS]) * Vector::splat(simd, -mean))
                        .store(out)
                },
            );
        }
    });
}

#[inline(never)]
fn fill_normals(tile: &Tile, words: Words, affine: Affine<f32>, out: &mut [f32]) {
    vectorize!(tile.cpu(), |simd| {
        let (simd, tile) = (simd.wide(), &{ *tile });
        let (lanes, mut room) = (simd.lanes::<f32>(), Scratch::<Begun, PAIRS_PASS>::new());
        let begun = room.take(PAIRS_PASS);
        for (pass, out) in out.chunks_mut(PAIRS_PASS * 2 * lanes).enumerate() {
            let count = out.len().div_ceil(2 * lanes);
            for (i, begun) in begun[..count].iter_mut().enumerate() {
                let at = (pass * PAIRS_PASS + i) * 2 * lanes;
                let first = words.at::<_, u32>(simd, tile, at);
                let [radius, angle] = first.unzip_unordered(words.at(simd, tile, at + lanes));
                begin(open_unit(tile.retry.pairs(at), Slot::Magnitude, radius), begun);
                angle.store(&mut begun[3]);
            }
            for_each_block(
                out,
                2 * lanes,
                #[inline(always)]
                |at, out| {
                    let begun = &begun[at / (2 * lanes) % PAIRS_PASS];
                    let radius = (finish(simd, begun) * -2.0).sqrt();
                    let [even, odd] = on_circle(radius, Vector::load(simd, &begun[3]));
                    let [first, second] = affine.apply(even).zip_unordered(affine.apply(odd));
                    first.store(out);
                    second.store(&mut out[lanes..]);
                },
            );
        }
    });
}
