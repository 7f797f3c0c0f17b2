//! Functions over arrays, with the same bits on every CPU.

use crate::pointer::{extent, in_place, output, overlap};
use crate::status::{ensure, run};
use lanerand::catalogue::Value;
use lanerand::math::{self, Float};
use std::ffi::c_int;

unsafe fn apply<T>(values: *mut T, count: usize, f: impl FnOnce(&mut [T])) -> c_int {
    run(|| in_place("values", values, count).map(f))
}

unsafe fn sin_cos<T: Float + Value>(values: *mut T, cosines: *mut T, count: usize) -> c_int {
    run(|| {
        let of = |name, start: *mut T| extent(name, start, count, size_of::<T>());
        ensure!(
            !overlap(&of("values", values)?, &of("cosines", cosines)?),
            "values and cosines overlap"
        );
        Ok(math::sin_cos(in_place("values", values, count)?, output("cosines", cosines, count)?)?)
    })
}

/// Replaces each value x by e^x.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_exp_f64(values: *mut f64, count: usize) -> c_int {
    apply(values, count, math::exp)
}

/// The same for `float`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_exp_f32(values: *mut f32, count: usize) -> c_int {
    apply(values, count, math::exp)
}

/// Replaces each value by its natural logarithm.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_ln_f64(values: *mut f64, count: usize) -> c_int {
    apply(values, count, math::ln)
}

/// The same for `float`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_ln_f32(values: *mut f32, count: usize) -> c_int {
    apply(values, count, math::ln)
}

/// Replaces each value by the chance that a standard normal is below it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_normal_cdf_f64(values: *mut f64, count: usize) -> c_int {
    apply(values, count, math::normal_cdf)
}

/// The same for `float`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_normal_cdf_f32(values: *mut f32, count: usize) -> c_int {
    apply(values, count, math::normal_cdf)
}

/// Replaces each probability by the standard normal's quantile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_normal_quantile_f64(values: *mut f64, count: usize) -> c_int {
    apply(values, count, math::normal_quantile)
}

/// The same for `float`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_normal_quantile_f32(values: *mut f32, count: usize) -> c_int {
    apply(values, count, math::normal_quantile)
}

/// Replaces each value x by x^`exponent`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_pow_f64(values: *mut f64, exponent: f64, count: usize) -> c_int {
    apply(values, count, |values| math::pow(values, exponent))
}

/// The same for `float`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_pow_f32(values: *mut f32, exponent: f32, count: usize) -> c_int {
    apply(values, count, |values| math::pow(values, exponent))
}

/// Replaces each angle, in radians, by its sine, and writes its cosine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_sin_cos_f64(
    values: *mut f64,
    cosines: *mut f64,
    count: usize,
) -> c_int {
    sin_cos(values, cosines, count)
}

/// The same for `float`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_sin_cos_f32(
    values: *mut f32,
    cosines: *mut f32,
    count: usize,
) -> c_int {
    sin_cos(values, cosines, count)
}
