use super::finite;
use super::kernel::{Direct, Kernel, Layout, Tile};
use super::retry::Retry;
use crate::error::{Error, require};
use crate::math::Float;
use crate::simd::{Lines, Simd, Twice, Vector, vectorize};

/// Floats from `low` up to but never `high`, on 2^24 (`f32`) or 2^53 (`f64`) even steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uniform<T> {
    low: T,
    step: T,
    /// The last float below `high`, since rounding could reach `high` itself.
    top: T,
    form: Form,
}

/// A value is `low + step * k` for a whole k, but some ranges need a detour and one a shortcut.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    /// From 0 to 1, where nothing rounds.
    Unit,
    Plain,
    /// The width would overflow or the step lose bits, so `low` and `step` are stored scaled, and
    /// each value is multiplied by this.
    Scaled(f64),
}

impl<T: Float> Uniform<T> {
    /// # Errors
    ///
    /// Both bounds must be finite, and `low` below `high`.
    #[inline]
    pub fn new(low: T, high: T) -> Result<Self, Error> {
        finite("low", low)?;
        finite("high", high)?;
        require(low < high, "high", high, "above low")?;
        let form = match (high - low).into() {
            1.0 if low.into() == 0.0 => Form::Unit,
            f64::INFINITY => Form::Scaled(2.0),
            width if width < 2.0 * T::INTEGRAL * T::MIN_POSITIVE => {
                Form::Scaled(T::EPSILON * T::EPSILON / 4.0)
            }
            _ => Form::Plain,
        };
        let scale = T::round_from(if let Form::Scaled(factor) = form { 1.0 / factor } else { 1.0 });
        let step = (high * scale - low * scale) * T::round_from(T::EPSILON / 2.0);
        Ok(Self { low: low * scale, step, top: high.predecessor(), form })
    }

    #[inline(always)]
    fn values<S: Simd>(self, word: Vector<S, T::Bits>) -> Vector<S, T> {
        let (simd, offset) =
            (word.simd, word.top_to_float::<T>() * Vector::splat(word.simd, self.step));
        let value = match self.form {
            Form::Unit => return offset,
            Form::Plain => offset + Vector::splat(simd, self.low),
            Form::Scaled(factor) => (offset + Vector::splat(simd, self.low)) * factor,
        };
        value.min(Vector::splat(simd, self.top))
    }
}

impl<T: Float> Kernel for Uniform<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1);

    fn run(&self, tile: &Tile, out: &mut [T]) {
        vectorize!(tile.cpu(), |simd| {
            let this = *self;
            tile.map(
                Twice(simd),
                out,
                #[inline(always)]
                |_, word, out| this.values(word).store(out),
            );
        });
    }

    const STREAMS: bool = true;

    fn stream(&self, tile: &Tile, out: Lines<T>) {
        vectorize!(tile.cpu(), |simd| {
            let this = *self;
            out.map(
                simd.wide(),
                tile.bytes,
                #[inline(always)]
                |word| this.values(word),
            );
        });
    }
}

impl<T: Float> Direct for Uniform<T> {
    type Word = T::Bits;

    #[inline]
    fn value(&self, word: T::Bits, _: impl FnOnce() -> Retry) -> T {
        let steps = T::from_integer(word.into() >> T::SPARE_BITS);
        let value = match self.form {
            Form::Unit => return steps * self.step,
            Form::Plain => steps * self.step + self.low,
            Form::Scaled(factor) => (steps * self.step + self.low) * T::round_from(factor),
        };
        if value < self.top { value } else { self.top }
    }
}
