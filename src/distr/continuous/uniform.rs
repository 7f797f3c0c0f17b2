use crate::engine::{Each, Sampler};
use crate::error::Error;
use crate::generators::Convert;
use crate::kernel::{Draw, IntoParam, Kernel, Layout, Mode, One, Param, Parametric, Params};
use crate::kernel::{Part, Reader, Rules, Tile, check, fill_by_conversion, pass};
use crate::math::Float;
use crate::simd::{Portable, Real, Scalar, Simd, Vector};

/// Floats from `low` up to but never `high`, on 2^24 (`f32`) or 2^53 (`f64`) even steps.
///
/// The density is 1 / (`high` - `low`). That width may be beyond the type's range.
///
/// ```
/// use lanerand::prelude::*;
///
/// let angles = Uniform::new(0.0_f32, 360.0)?.par_vec(&mut Engine::new(1), 1000);
/// assert!(angles.iter().all(|angle| (0.0..360.0).contains(angle)));
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uniform<T> {
    low: T,
    high: T,
    grid: Grid<T>,
}

impl<T: Float> Uniform<T> {
    /// # Errors
    ///
    /// Both bounds must be finite, and `low` below `high`.
    #[inline]
    pub fn new(low: T, high: T) -> Result<Self, Error> {
        check::<Self>((low, high))?;
        let lane = Scalar(Portable);
        let grid = Grid::new(Vector::splat(lane, low), Vector::splat(lane, high));
        Ok(Self { low, high, grid: grid.map(Vector::first) })
    }

    /// Like [`new`](Self::new), with bounds for each value.
    ///
    /// # Errors
    ///
    /// The slices must be equally long, and the bounds at each index valid for `new`.
    pub fn each<'a>(low: &'a [T], high: &'a [T]) -> Result<Each<'a, Self>, Error> {
        Self::mixed(low, high)
    }

    /// Like [`each`](Self::each), but either bound may be one number for all values.
    ///
    /// # Errors
    ///
    /// As for `each`.
    pub fn mixed<'a>(
        low: impl IntoParam<'a, T>,
        high: impl IntoParam<'a, T>,
    ) -> Result<Each<'a, Self>, Error> {
        Each::new(&["low", "high"], (low.into_param(), high.into_param()))
    }

    /// The least value.
    pub fn low(&self) -> T {
        self.low
    }

    /// The bound that values stay below.
    pub fn high(&self) -> T {
        self.high
    }

    #[inline(always)]
    fn is_scaled(&self) -> bool {
        self.grid.factor.into() != 1.0
    }
}

/// A value is `(low + step * k) * factor` for a whole k, but no more than `top`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Grid<V> {
    low: V,
    step: V,
    /// A power of two. It is 1 unless the width would overflow, or the step lose bits.
    factor: V,
    /// The last float below `high`, since rounding could reach `high` itself.
    top: V,
}

impl<V> Grid<V> {
    #[inline(always)]
    fn map<U>(self, f: impl Fn(V) -> U) -> Grid<U> {
        Grid { low: f(self.low), step: f(self.step), factor: f(self.factor), top: f(self.top) }
    }
}

impl<S: Simd, T: Real> Grid<Vector<S, T>> {
    #[inline(always)]
    fn new(mut low: Vector<S, T>, mut high: Vector<S, T>) -> Self {
        let (top, mut factor) = (high.next_down(), low.constant(1.0));
        let huge = (high - low).greater(T::MAX);
        let tiny = (high - low).less(2.0 * T::INTEGRAL * T::MIN_POSITIVE);
        if (huge | tiny).any() {
            factor = factor.replace(huge, 2.0).replace(tiny, T::EPSILON * T::EPSILON / 4.0);
            (low, high) = (low / factor, high / factor);
        }
        Self { low, step: (high - low) * (T::EPSILON / 2.0), factor, top }
    }

    #[inline(always)]
    fn value(self, word: Vector<S, T::Bits>, is_scaled: bool) -> Vector<S, T> {
        let value = word.top_to_float::<T>() * self.step + self.low;
        if is_scaled { value * self.factor } else { value }.min(self.top)
    }
}

/// For a grid that is not scaled.
impl<T: Real> Convert for Grid<T> {
    #[inline(always)]
    fn apply<S: Simd>(self, words: Vector<S, u32>) -> Vector<S, u32> {
        let grid = self.map(
            #[inline(always)]
            |value| Vector::splat(words.simd, value),
        );
        grid.value(words.cast(), false).cast()
    }
}

/// From 0 to 1, where nothing rounds.
#[derive(Clone, Copy)]
struct Unit<T>(core::marker::PhantomData<T>);

impl<T: Real> Convert for Unit<T> {
    #[inline(always)]
    fn apply<S: Simd>(self, words: Vector<S, u32>) -> Vector<S, u32> {
        (words.cast::<T::Bits>().top_to_float::<T>() * (T::EPSILON / 2.0)).cast()
    }
}

impl<T: Float> Parametric for Uniform<T> {
    type Parameters = (T, T);
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1);

    #[inline(always)]
    fn check(rules: &mut impl Rules, (low, high): (T, T)) {
        rules.finite("low", low);
        rules.finite("high", high);
        rules.require(low < high, "high", high, "above low");
    }

    #[inline(always)]
    fn run<M: Mode>((low, high): Params<Self>, tile: &Tile<M>, out: &mut [T]) {
        pass!(M, tile, out, [low, high], |at, _| {
            Grid::new(low, high).value(tile.vector(low.simd, at), true)
        });
    }
}

impl<T: Float> Kernel for Uniform<T> {
    type Value = T;
    const LAYOUT: Layout = <Self as Parametric>::LAYOUT;

    #[inline(never)]
    fn fill_from(&self, reader: &mut Reader, part: Part, out: &mut [T]) {
        if self.is_scaled() {
            return Self::fill_with((Param::Same(self.low), Param::Same(self.high)), reader, out);
        }
        let out = bytemuck::must_cast_slice_mut(out);
        if (self.low.into(), self.high.into()) == (0.0, 1.0) {
            fill_by_conversion(Unit::<T>(core::marker::PhantomData), reader, part, out);
        } else {
            fill_by_conversion(self.grid, reader, part, out);
        }
    }
}

impl<T: Float> Draw for Uniform<T> {
    #[inline(always)]
    fn one<S: Simd>(&self, tile: &Tile<One<S>>) -> T {
        let lane = tile.mode.lane();
        let grid = self.grid.map(
            #[inline(always)]
            |value| Vector::splat(lane, value),
        );
        grid.value(tile.vector(lane, 0), true).first()
    }
}

impl<T: Float> Sampler for Uniform<T> {
    type Output = T;
}
