//! Distributions that are a few numbers, any of which may differ from value to value.

use super::{Layout, Mode, Param, Reader, Rules, Tile};
use bytemuck::{NoUninit, Zeroable};
use core::any::TypeId;
use core::fmt::Debug;

/// A [`Param`] for each parameter of `D`.
pub(crate) type Params<'a, D> = <<D as Parametric>::Parameters as Parameters>::Params<'a>;

/// A distribution's rules and algorithm.
pub(crate) trait Parametric: Sized {
    type Parameters: Parameters;
    type Value: NoUninit + Zeroable + Send + Sync;
    const LAYOUT: Layout;
    /// Whether a draw is short and has no multiply-add, so that it belongs in the caller's loop.
    const INLINE: bool = false;

    fn check(rules: &mut impl Rules, parameters: Self::Parameters);

    /// Makes a tile's values. The parameters are valid, and any slices as long as `out`.
    fn run<M: Mode>(params: Params<Self>, tile: &Tile<M>, out: &mut [Self::Value]);

    /// Makes any number of values.
    #[inline(always)]
    fn fill_with(params: Params<Self>, reader: &mut Reader, out: &mut [Self::Value]) {
        fill_by_tiles::<Self>(params, reader, out);
    }
}

/// The catalogue has the compiler make this function in this crate, and other crates reuse that.
#[inline(never)]
pub(crate) fn fill_by_tiles<D: Parametric>(
    params: Params<D>,
    reader: &mut Reader,
    out: &mut [D::Value],
) {
    reader.for_each_tile(
        D::LAYOUT,
        out,
        #[inline(always)]
        |first, tile, out| D::run(D::Parameters::window(params, first, out.len()), tile, out),
    );
}

/// Tells one law from another: a type, and the bits of its parameters.
#[derive(Clone, Copy)]
pub(crate) struct Identity(TypeId, [u64; 4]);

impl Default for Identity {
    fn default() -> Self {
        Self(TypeId::of::<()>(), [0; 4])
    }
}

impl Identity {
    /// Becomes the law of type `D` with these parameters, and returns whether it already was.
    #[inline(always)]
    pub fn switch_to<D: 'static, const N: usize>(&mut self, parameters: [u64; N]) -> bool {
        let mut same = self.0 == TypeId::of::<D>();
        for (kept, parameter) in self.1[..N].iter_mut().zip(parameters) {
            same &= core::mem::replace(kept, parameter) == parameter;
        }
        self.0 = TypeId::of::<D>();
        same
    }
}

/// A tuple of numbers.
pub(crate) trait Parameters: Copy {
    /// A tuple of [`Param`]s.
    type Params<'a>: Copy + Send + Sync + Debug;

    fn same<'a>(self) -> Self::Params<'a>;
    fn get(params: Self::Params<'_>, index: usize) -> Self;
    fn window(params: Self::Params<'_>, first: usize, len: usize) -> Self::Params<'_>;
    fn lens(params: Self::Params<'_>) -> impl Iterator<Item = Option<usize>>;
    /// How many of the first `len` pass `test`, in a loop that the compiler vectorises.
    fn count(params: Self::Params<'_>, len: usize, test: impl Fn(Self) -> bool) -> usize;
}

macro_rules! tuples {
    ($(($($index:tt $type:ident),*))*) => {$(
        impl<$($type: Copy + Send + Sync + Debug + 'static),*> Parameters for ($($type,)*) {
            type Params<'a> = ($(Param<'a, $type>,)*);

            #[inline(always)]
            fn same<'a>(self) -> Self::Params<'a> {
                ($(Param::Same(self.$index),)*)
            }

            #[inline(always)]
            fn get(params: Self::Params<'_>, index: usize) -> Self {
                ($(params.$index.get(index),)*)
            }

            #[inline(always)]
            fn window(params: Self::Params<'_>, first: usize, len: usize) -> Self::Params<'_> {
                ($(params.$index.window(first, len),)*)
            }

            fn lens(params: Self::Params<'_>) -> impl Iterator<Item = Option<usize>> {
                [$(params.$index.len()),*].into_iter()
            }

            #[inline(always)]
            fn count(params: Self::Params<'_>, len: usize, test: impl Fn(Self) -> bool) -> usize {
                const RUN: usize = 128;
                let (repeated, mut passed) = (($([params.$index.get(0); RUN],)*), 0);
                for first in (0..len).step_by(RUN) {
                    let len = RUN.min(len - first);
                    let slices = ($(&match params.$index {
                        Param::Same(_) => &repeated.$index[..],
                        Param::Each(values) => &values[first..],
                    }[..len],)*);
                    for i in 0..len {
                        passed += usize::from(test(($(slices.$index[i],)*)));
                    }
                }
                passed
            }
        }
    )*};
}
tuples!((0 A) (0 A, 1 B) (0 A, 1 B, 2 C) (0 A, 1 B, 2 C, 3 D));
