//! Normal and exponential variates in `f32`, by transforming uniforms. A word of 32 bits is too
//! short to pick a layer of a ziggurat as well as a value.
//!
//! From a word to a normal value is a longer chain than a CPU can look past. So the work goes in
//! passes over a few vectors, each with a short chain.

use super::{Words, on_circle, open_unit};
use crate::distr::kernel::Tile;
use crate::distr::lanes::Site;
use crate::distr::retry::Slot;
use crate::simd::{Simd, Vector, for_each_block};

/// The vectors in one pass.
const PASS: usize = 8;

/// Fills `out` with exponential variates of the given mean, by inversion.
#[inline(always)]
pub fn exponentials<S: Simd>(simd: S, tile: &Tile, words: Words, mean: f32, out: &mut [f32]) {
    let lanes = Vector::<S, f32>::LANES;
    let mut begun = [None; PASS];
    for (pass, out) in out.chunks_mut(PASS * lanes).enumerate() {
        for (i, begun) in begun[..out.len().div_ceil(lanes)].iter_mut().enumerate() {
            let at = (pass * PASS + i) * lanes;
            let word = words.at::<S, f32>(simd, tile, at);
            *begun = Some(open_unit::<S, f32>(tile, Site::Run(at), words.slot(), word).begin_ln());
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

/// Fills `out` with standard normal variates in pairs, by Box and Muller's transform (1958).
#[inline(always)]
pub fn normals<S: Simd>(simd: S, tile: &Tile, words: Words, out: &mut [f32]) {
    let lanes = Vector::<S, f32>::LANES;
    let (mut begun, mut squares) = ([None; PASS], [None; PASS]);
    for (pass, out) in out.chunks_mut(PASS * 2 * lanes).enumerate() {
        let count = out.len().div_ceil(2 * lanes);
        for (i, begun) in begun[..count].iter_mut().enumerate() {
            let at = (pass * PASS + i) * 2 * lanes;
            let first = words.at::<S, f32>(simd, tile, at);
            let [radius, angle] = first.unzip_unordered(words.at::<S, f32>(simd, tile, at + lanes));
            *begun = Some((
                open_unit::<S, f32>(tile, Site::Pairs(at), Slot::Magnitude, radius).begin_ln(),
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

/// The first of the pair that [`normals`] would make of these words.
#[inline(always)]
pub fn normal<S: Simd>(
    tile: &Tile,
    site: Site,
    [radius, angle]: [Vector<S, u32>; 2],
) -> Vector<S, f32> {
    let unit = open_unit::<S, f32>(tile, site, Slot::Magnitude, radius);
    on_circle((unit.ln_of_normal() * -2.0).sqrt(), angle)[0]
}
