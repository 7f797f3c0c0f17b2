//! The distributions of rows.

mod cholesky;
mod dirichlet;
mod multinomial;
mod normal;
mod unit_sphere;

pub use dirichlet::Dirichlet;
pub use multinomial::Multinomial;
pub use normal::MultivariateNormal;
pub use unit_sphere::UnitSphere;

use crate::distr::Normal;
use crate::kernel::{Param, Parametric, Reader};
use crate::math::Float;
use crate::simd::{Cpu, Real, vectorize};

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
#[inline(always)]
fn normalise<T: Real>(cpu: Cpu, norm: Norm, len: usize, variates: &[T], out: &mut [T]) {
    #[inline(always)]
    fn rows<T: Real>(norm: Norm, len: usize, variates: &[T], out: &mut [T]) {
        for (row, out) in variates.chunks_exact(width::<T>(len)).zip(out.chunks_exact_mut(len)) {
            let term = |x: T| if norm == Norm::Sum { x.into() } else { x.into() * x.into() };
            // Four sums side by side, whatever the backend.
            let (mut sums, (fours, rest)) = ([0.0; 4], row[..len].as_chunks::<4>());
            for four in fours {
                sums = core::array::from_fn(|i| sums[i] + term(four[i]));
            }
            let sum = (sums[0] + sums[2]) + (sums[1] + sums[3]);
            let sum = rest.iter().fold(sum, |sum, &x| sum + term(x));
            let divisor = T::round_from(if norm == Norm::Sum { sum } else { libm::sqrt(sum) });
            out.iter_mut().zip(row).for_each(|(out, &x)| *out = x / divisor);
        }
    }
    // Spelling out a short length unrolls its loops.
    vectorize!(cpu, |_simd| match len {
        3 => rows(norm, 3, variates, out),
        4 => rows(norm, 4, variates, out),
        _ => rows(norm, len, variates, out),
    });
}
