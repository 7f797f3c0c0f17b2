//! Distributions whose `f32` values are their `f64` values, rounded. Their passes are compiled once.

use crate::kernel::Param;
use crate::simd::{Real, Scratch};
use bytemuck::{cast_slice, cast_slice_mut};

/// The most values in a tile of such a distribution.
pub const TILE: usize = 1024;

/// Room for an `f64` for each of them.
pub type Doubles = Scratch<f64, TILE>;

/// Fills `out` with what `f` makes of the same parameters in `f64`.
#[inline(always)]
pub fn in_doubles<T: Real, const N: usize>(
    params: [Param<T>; N],
    out: &mut [T],
    f: impl FnOnce([Param<f64>; N], &mut [f64]),
) {
    let (mut rooms, mut room) = ([const { Doubles::new() }; N], Doubles::new());
    let mut widened = [Param::Same(0.0); N];
    for ((widened, room), param) in widened.iter_mut().zip(&mut rooms).zip(params) {
        *widened = match param {
            Param::Same(value) => Param::Same(value.into()),
            Param::Each(values) if !T::IS_SINGLE => Param::Each(cast_slice(values)),
            Param::Each(values) => {
                let doubles = room.take(values.len());
                doubles.iter_mut().zip(values).for_each(|(double, &value)| *double = value.into());
                Param::Each(doubles)
            }
        };
    }
    if !T::IS_SINGLE {
        return f(widened, cast_slice_mut(out));
    }
    let doubles = room.take(out.len());
    f(widened, doubles);
    out.iter_mut().zip(doubles).for_each(|(out, double)| *out = T::round_from(*double));
}
