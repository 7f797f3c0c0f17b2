use super::{Norm, normalise, width};
use crate::distr::Gamma;
use crate::engine::RowSampler;
use crate::error::{Error, require};
use crate::kernel::{Layout, Param, Parametric, Reader, RowKernel};
use crate::kernel::{check_row_len, largest_weight, with_room};
use crate::math::Float;
use crate::simd::{Cpu, Real, Simd, Vector, update, vectorize};
use crate::variates::gamma::{Finish, Shapes, by_rejection};
use alloc::vec::Vec;

/// About how many gamma variates are made at a time.
const RUN: usize = 2048;

/// Shares that sum to 1: gamma values of the shapes `alpha`, each over the sum of all.
///
/// The density is in proportion to the product of x^(`alpha` - 1) over the row. A share whose
/// `alpha` is 0 is always 0. If every `alpha` is below 1/2, the gamma values could all underflow, so
/// the work is done in logarithms. Shares then round to 0 and 1, and none is NaN.
///
/// ```
/// use lanerand::prelude::*;
///
/// let mut shares = [0.0_f64; 3];
/// Dirichlet::new(&[1e-4, 0.0, 1e-4])?.fill(&mut Engine::new(1), &mut shares)?;
/// assert!(shares[1] == 0.0 && (shares[0] + shares[2] - 1.0).abs() < 1e-15);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Dirichlet<T> {
    len: usize,
    /// One for each variate of a row. A spare variate has the last again.
    shapes: Vec<T>,
    largest: T,
}

impl<T: Float> Dirichlet<T> {
    /// The mean of each share is its `alpha` over their sum. They are rounded to the values' type.
    ///
    /// # Errors
    ///
    /// There must be from 1 to 1e8, none negative, and one positive and not subnormal. Their sum must
    /// be below half of the largest float.
    pub fn new(alpha: &[f64]) -> Result<Self, Error> {
        let len = alpha.len();
        check_row_len("the length of alpha", len)?;
        let (largest, sum) = (largest_weight("alpha", alpha)?, alpha.iter().sum::<f64>());
        let rule = "positive and not subnormal";
        require(largest >= T::MIN_POSITIVE, "the largest alpha", largest, rule)?;
        require(sum < T::MAX / 2.0, "the sum of alpha", sum, "below half of the largest float")?;
        let shapes = (0..width::<T>(len)).map(|i| T::round_from(alpha[i.min(len - 1)].abs()));
        Ok(Self { len, shapes: shapes.collect(), largest: T::round_from(largest) })
    }

    /// The parameter `alpha`, as it was rounded.
    pub fn alpha(&self) -> &[T] {
        &self.shapes[..self.len]
    }

    /// Gamma variates of these shapes, over the largest of their row.
    fn fill_by_logarithms(&self, reader: &mut Reader, shapes: Param<T>, out: &mut [T]) {
        // Under this factor the logarithm for the largest shape is finite. Another may be -∞.
        let factor = Param::Same(self.largest);
        reader.for_each_tile(Gamma::<T>::LAYOUT, out, |first, tile, out| {
            let shapes = match shapes.window(first, out.len()) {
                Param::Same(shape) => Shapes::Alternating([shape; 2]),
                Param::Each(shapes) => Shapes::Each(shapes),
            };
            by_rejection(tile, shapes, Finish::Logarithm, factor, out);
        });
        for row in out.chunks_exact_mut(self.shapes.len()) {
            let most = row[..self.len].iter().fold(row[0], |a, &b| if b > a { b } else { a });
            row.iter_mut().for_each(|logarithm| *logarithm = *logarithm - most);
        }
        exponentiate(reader.origin.cpu, self.largest, out);
    }
}

/// Replaces each x by exp(x / `factor`).
fn exponentiate<T: Real>(cpu: Cpu, factor: T, values: &mut [T]) {
    vectorize!(cpu, |simd| update(
        simd.wide(),
        values,
        #[inline(always)]
        |_, x| (x / Vector::splat(x.simd, factor)).exp()
    ));
}

impl<T: Float> RowKernel for Dirichlet<T> {
    type Value = T;

    fn layout(len: usize) -> Layout {
        Gamma::<T>::LAYOUT.times(width::<T>(len))
    }

    fn len(&self) -> usize {
        self.len
    }

    #[inline(never)]
    fn fill_from(&self, reader: &mut Reader, out: &mut [T]) {
        let (len, width) = (self.len, self.shapes.len());
        let run = (RUN / width).clamp(1, out.len() / len);
        with_room(2 * run * width, |room| {
            let (variates, repeated) = room.split_at_mut(run * width);
            let shapes = if self.shapes.iter().all(|&shape| shape == self.largest) {
                Param::Same(self.largest)
            } else {
                repeated.chunks_exact_mut(width).for_each(|row| row.copy_from_slice(&self.shapes));
                Param::Each(&*repeated)
            };
            for out in out.chunks_mut(run * len) {
                let variates = &mut variates[..out.len() / len * width];
                let (shapes, one) = (shapes.window(0, variates.len()), T::round_from(1.0));
                if self.largest.into() < 0.5 {
                    self.fill_by_logarithms(reader, shapes, variates);
                } else {
                    Gamma::fill_with((shapes, Param::Same(one)), reader, variates);
                }
                normalise(reader.origin.cpu, Norm::Sum, len, variates, out);
            }
        });
    }
}

impl<T: Float> RowSampler for Dirichlet<T> {
    type Output = T;
}
