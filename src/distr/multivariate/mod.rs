//! The distributions of rows.

mod dirichlet;
mod multinomial;
mod normal;
mod unit_sphere;

pub use dirichlet::Dirichlet;
pub use multinomial::{Multinomial, Multinomials};
pub use normal::MultivariateNormal;
pub use unit_sphere::UnitSphere;

use crate::distr::Normal;
use crate::kernel::{Param, Parametric, Reader};
use crate::math::Float;
use crate::simd::{Cpu, Real, Scratch, Simd, Vector, update, vectorize};

/// The variates that a row of `len` floats reads. In `f32` they come in pairs, which no row splits.
fn width<T: Real>(len: usize) -> usize {
    if T::IS_SINGLE { len.next_multiple_of(2) } else { len }
}

fn fill_normals<T: Float>(reader: &mut Reader, out: &mut [T]) {
    let [mean, sd] = [0.0, 1.0].map(|number| Param::Same(T::round_from(number)));
    Normal::fill_with((mean, sd), reader, out);
}

/// What a row is divided by.
#[derive(Clone, Copy, PartialEq)]
enum Norm {
    Sum,
    Euclidean,
}

/// Writes rows of `len` values to `out`: each the start of a row of `variates`, over its norm.
#[inline(never)]
fn normalise<T: Real>(cpu: Cpu, norm: Norm, len: usize, variates: &[T], out: &mut [T]) {
    // Spelling out a short length lets the compiler put several rows in a vector.
    vectorize!(cpu, |simd| match len {
        2 => normalise_on(simd, norm, 2, variates, out),
        3 => normalise_on(simd, norm, 3, variates, out),
        4 => normalise_on(simd, norm, 4, variates, out),
        5 => normalise_on(simd, norm, 5, variates, out),
        _ => normalise_on(simd, norm, len, variates, out),
    });
}

#[inline(always)]
fn normalise_on<S: Simd, T: Real>(simd: S, norm: Norm, len: usize, variates: &[T], out: &mut [T]) {
    const ROWS: usize = 256;
    let (width, mut room) = (width::<T>(len), Scratch::<f64, ROWS>::new());
    for (variates, out) in
        variates.chunks(ROWS.saturating_mul(width)).zip(out.chunks_mut(ROWS.saturating_mul(len)))
    {
        let norms = room.take(out.len() / len);
        for (sum, row) in norms.iter_mut().zip(variates.chunks_exact(width)) {
            *sum = sum_of(norm, &row[..len]);
        }
        if norm == Norm::Euclidean {
            update(
                simd,
                norms,
                #[inline(always)]
                |_, sum: Vector<S, f64>| sum.sqrt(),
            );
        }
        for ((out, row), &norm) in
            out.chunks_exact_mut(len).zip(variates.chunks_exact(width)).zip(&*norms)
        {
            out.iter_mut().zip(row).for_each(|(out, &x)| *out = x / T::round_from(norm));
        }
    }
}

/// Four sums side by side, whatever the backend.
#[inline(always)]
fn sum_of<T: Real>(norm: Norm, row: &[T]) -> f64 {
    let term = |x: T| x.into() * if norm == Norm::Sum { 1.0 } else { x.into() };
    let (mut sums, (fours, rest)) = ([0.0; 4], row.as_chunks::<4>());
    for four in fours {
        sums = core::array::from_fn(|i| sums[i] + term(four[i]));
    }
    rest.iter().fold((sums[0] + sums[2]) + (sums[1] + sums[3]), |sum, &x| sum + term(x))
}
