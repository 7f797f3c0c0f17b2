//! The loops that apply each function to a slice, on a given backend.

use crate::simd::{Cpu, MAX_LANES, Real, Simd, Vector, update, vectorize};
use bytemuck::{cast, cast_slice_mut};

/// Defines a generic function that only picks one of two that are not. So each loop is compiled
/// once, here, and not again in every crate that uses it.
macro_rules! compiled_once {
    ($name:ident($values:ident $(, &mut $slice:ident)? $(; $scalar:ident)?) = |$simd:ident| $body:expr) => {
        #[inline]
        pub fn $name<T: Real>(cpu: Cpu, $values: &mut [T] $(, $slice: &mut [T])? $(, $scalar: T)?) {
            #[inline(always)]
            fn run<T: Real>(cpu: Cpu, $values: &mut [T] $(, $slice: &mut [T])? $(, $scalar: T)?) {
                vectorize!(cpu, |$simd| $body);
            }
            #[inline(never)]
            fn single(cpu: Cpu, $values: &mut [f32] $(, $slice: &mut [f32])? $(, $scalar: f32)?) {
                run(cpu, $values $(, $slice)? $(, $scalar)?);
            }
            #[inline(never)]
            fn double(cpu: Cpu, $values: &mut [f64] $(, $slice: &mut [f64])? $(, $scalar: f64)?) {
                run(cpu, $values $(, $slice)? $(, $scalar)?);
            }
            if T::IS_SINGLE {
                single(cpu, cast_slice_mut($values) $(, cast_slice_mut($slice))? $(, cast($scalar))?);
            } else {
                double(cpu, cast_slice_mut($values) $(, cast_slice_mut($slice))? $(, cast($scalar))?);
            }
        }
    };
}

compiled_once!(
    exp_on(values) = |simd| update(
        simd.wide(),
        values,
        #[inline(always)]
        |_, x| x.exp()
    )
);
compiled_once!(
    ln_on(values) = |simd| update(
        simd.wide(),
        values,
        #[inline(always)]
        |_, x| x.ln()
    )
);
compiled_once!(sin_cos_on(values, &mut cosines) = |simd| sin_cos(simd.wide(), values, cosines));
compiled_once!(pow_on(values; exponent) = |simd| update(
    simd.wide(),
    values,
    #[inline(always)]
    |_, x| x.pow(Vector::splat(x.simd, exponent)),
));
compiled_once!(
    normal_cdf_on(values) = |simd| pipelined(
        simd.wide(),
        values,
        #[inline(always)]
        |x| x.abs().cdf_correction(),
        #[inline(always)]
        |x, _| x.near_bell(),
        #[inline(always)]
        |x, correction, bell| x.finish_cdf(correction, bell),
    )
);
compiled_once!(
    normal_quantile_on(values) = |simd| pipelined(
        simd.wide(),
        values,
        #[inline(always)]
        |p| p.quantile_variable(),
        #[inline(always)]
        |_, t| t.quantile_correction(),
        #[inline(always)]
        |p, t, correction| p.finish_quantile(t, correction),
    )
);

/// Replaces each angle by its sine, and writes its cosine to the same place in `cosines`.
#[inline(always)]
fn sin_cos<S: Simd, T: Real>(simd: S, angles: &mut [T], cosines: &mut [T]) {
    update(
        simd,
        angles,
        #[inline(always)]
        |at, angle| {
            let ([sin, cos], rest) = (angle.sin_cos(), &mut cosines[at..]);
            if rest.len() >= simd.lanes::<T>() {
                cos.store(rest);
            } else {
                rest.copy_from_slice(&cos.to_array()[..rest.len()]);
            }
            sin
        },
    );
}

/// Replaces each vector x by `third(x, a, b)`, where a is `first(x)` and b is `second(x, a)`.
///
/// Each stage runs one vector ahead of the next, so none waits for the division or the square root
/// that the one before ends in. The whole chain is too long for the CPU to overlap by itself.
#[inline(always)]
fn pipelined<S: Simd, T: Real>(
    simd: S,
    values: &mut [T],
    first: impl Fn(Vector<S, T>) -> Vector<S, T>,
    second: impl Fn(Vector<S, T>, Vector<S, T>) -> Vector<S, T>,
    third: impl Fn(Vector<S, T>, Vector<S, T>, Vector<S, T>) -> Vector<S, T>,
) {
    let lanes = simd.lanes::<T>();
    let (whole, rest) = values.split_at_mut(values.len() / lanes * lanes);
    let mut padded = [T::round_from(0.5); MAX_LANES];
    padded[..rest.len()].copy_from_slice(rest);
    // Were these variables, the compiler would move each stage down to where its result is used.
    let [mut a, mut b] = [[Vector::splat(simd, T::zeroed()); 4]; 2];
    for part in [whole, &mut padded[..rest.len().next_multiple_of(lanes)]] {
        let count = part.len() / lanes;
        for step in 0..count + 2 {
            let [i, j, k] = [step, step.wrapping_sub(1), step.wrapping_sub(2)];
            if i < count {
                a[i % 4] = first(Vector::load(simd, &part[i * lanes..]));
            }
            if j < count {
                b[j % 4] = second(Vector::load(simd, &part[j * lanes..]), a[j % 4]);
            }
            if k < count {
                let block = &mut part[k * lanes..][..lanes];
                third(Vector::load(simd, block), a[k % 4], b[k % 4]).store(block);
            }
        }
    }
    rest.copy_from_slice(&padded[..rest.len()]);
}
