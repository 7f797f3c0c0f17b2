//! The variates that distributions are built from.

mod alias;
pub mod counts;
pub mod doubles;
pub mod gamma;
pub mod integers;
pub mod rejection;
mod transforms;
mod ziggurat;

pub use alias::AliasTable;
#[cfg(feature = "std")]
pub use alias::{AliasSearch, Shares};
pub use transforms::{on_circle, open_unit};

use crate::kernel::{Mode, Param, Retries, Slot, Tile, pass};
use crate::simd::{Real, Simd, Unsigned, Vector};
use bytemuck::{cast, cast_slice_mut};
use ziggurat::Ziggurat;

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
    fn at<S: Simd, W: Unsigned>(self, simd: S, tile: &Tile<impl Mode>, at: usize) -> Vector<S, W> {
        match self {
            Self::All => tile.vector(simd, at),
            Self::Even => tile.even_and_odd(simd, at)[0],
            Self::Odd => tile.even_and_odd(simd, at)[1],
        }
    }
}

/// A scale and then a shift, each rounded, which a variate gets before it is stored.
#[derive(Clone, Copy)]
struct Affine<T> {
    /// Whether it is first made a radius, sqrt(2x). The slow root then runs beside the look-ups.
    of_radius: bool,
    scale: Option<T>,
    shift: Option<T>,
}

impl<T: Real> Affine<T> {
    const NONE: Self = Self { of_radius: false, scale: None, shift: None };

    #[inline(always)]
    fn apply<S: Simd>(self, mut x: Vector<S, T>) -> Vector<S, T> {
        if self.of_radius {
            x = (x + x).sqrt();
        }
        if let Some(scale) = self.scale {
            x = x * Vector::splat(x.simd, scale);
        }
        if let Some(shift) = self.shift {
            x = x + Vector::splat(x.simd, shift);
        }
        x
    }

    /// The scale alone, in a form that needs no branch.
    #[inline(always)]
    fn scaled(self) -> Self {
        Self { scale: self.scale.or(Some(T::round_from(1.0))), ..Self::NONE }
    }

    #[inline(always)]
    fn cast<U: Real>(self) -> Affine<U> {
        Affine {
            of_radius: self.of_radius,
            scale: self.scale.map(cast),
            shift: self.shift.map(cast),
        }
    }
}

/// Fills `out` with exponential variates of the given means.
#[inline(always)]
pub fn exponentials<M: Mode, T: Real>(tile: &Tile<M>, words: Words, mean: Param<T>, out: &mut [T]) {
    let scale = if let Param::Same(mean) = mean { mean } else { T::round_from(1.0) };
    if T::IS_SINGLE {
        transforms::exponentials(tile, words, cast(scale), cast_slice_mut(out));
    } else {
        let affine = Affine { scale: Some(scale.into()), ..Affine::NONE };
        Ziggurat::Exponential.run(tile, words, affine, cast_slice_mut(out));
    }
    if let Param::Each(_) = mean {
        pass!(M, tile, out, [mean], |_, standard| standard * mean);
    }
}

/// Fills `out` with `scale` sqrt(2E), for exponential variates E of one word each.
#[inline(always)]
pub fn radii<M: Mode, T: Real>(tile: &Tile<M>, scale: Param<T>, out: &mut [T]) {
    if let (Param::Same(scale), false) = (scale, T::IS_SINGLE) {
        let affine = Affine { of_radius: true, scale: Some(scale.into()), shift: None };
        return Ziggurat::Exponential.run(tile, Words::All, affine, cast_slice_mut(out));
    }
    exponentials(tile, Words::All, Param::Same(T::round_from(2.0)), out);
    pass!(M, tile, out, [scale], |_, square| square.sqrt() * scale);
}

/// Fills `out` with standard normal variates. In `f32` they come in pairs.
#[inline(always)]
pub fn standard_normals<M: Mode, T: Real>(tile: &Tile<M>, words: Words, out: &mut [T]) {
    affine_normals(tile, words, Affine::NONE, out);
}

/// Fills `out` with normal variates, of one word each.
#[inline(always)]
pub fn normals<M: Mode, T: Real>(tile: &Tile<M>, mean: Param<T>, sd: Param<T>, out: &mut [T]) {
    if let (Param::Same(mean), Param::Same(sd)) = (mean, sd) {
        let is_standard = !M::ONE && (mean.into(), sd.into()) == (0.0, 1.0);
        let affine = Affine { scale: Some(sd), shift: Some(mean), ..Affine::NONE };
        return affine_normals(
            tile,
            Words::All,
            if is_standard { Affine::NONE } else { affine },
            out,
        );
    }
    standard_normals(tile, Words::All, out);
    pass!(M, tile, out, [mean, sd], |_, z| z * sd + mean);
}

#[inline(always)]
fn affine_normals<M: Mode, T: Real>(
    tile: &Tile<M>,
    words: Words,
    affine: Affine<T>,
    out: &mut [T],
) {
    if T::IS_SINGLE {
        transforms::normals(tile, words, affine.cast(), cast_slice_mut(out));
    } else {
        Ziggurat::Normal.run(tile, words, affine.cast(), cast_slice_mut(out));
    }
}

/// The standard exponential variates that [`exponentials`] would make of the odd words `coin`.
#[inline(always)]
pub fn exponential<S: Simd, T: Real>(retries: Retries, coin: Vector<S, T::Bits>) -> Vector<S, T> {
    if T::IS_SINGLE {
        -open_unit::<S, T>(retries, Slot::Coin, coin).ln_unchecked()
    } else {
        Ziggurat::Exponential.variates(retries, Slot::Coin, coin.cast()).cast()
    }
}

/// A standard normal variate in each lane. One of `f64` reads only the first word.
#[inline(always)]
pub fn normal<S: Simd, T: Real>(
    retries: Retries,
    [first, second]: [Vector<S, T::Bits>; 2],
) -> Vector<S, T> {
    if T::IS_SINGLE {
        transforms::normal(retries, [first.cast(), second.cast()]).cast()
    } else {
        Ziggurat::Normal.variates(retries, Slot::Magnitude, first.cast()).cast()
    }
}

/// The middle of the step that the top 23 or 52 bits of `word` pick. Nothing rounds.
#[inline(always)]
pub fn midpoint<S: Simd, T: Real>(word: Vector<S, T::Bits>) -> Vector<S, T> {
    let one_to_two = ((word >> (T::BITS - T::FRACTION_BITS)) | T::bits_of(1.0)).cast::<T>();
    one_to_two - (1.0 - T::EPSILON / 2.0)
}
