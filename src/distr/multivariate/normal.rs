use super::{cholesky, fill_normals, width};
use crate::engine::RowSampler;
use crate::error::{Error, require, same_length};
use crate::kernel::{Layout, Reader, RowKernel, check_row_len, with_room};
use crate::math::Float;
use crate::simd::{MAX_LANES, Simd, Twice, Vector, vectorize};
use crate::variates::MAX_NORMAL;
use alloc::vec;
use alloc::vec::Vec;

/// How many rows share each load from the factor.
const TOGETHER: usize = 4;
/// About how many normals are made at a time, unless that is under `LEAST_ROWS` rows.
const RUN: usize = 3072;
const LEAST_ROWS: usize = 32;

/// Correlated normal values: `mean` + A z, for standard normals z, where A A' is the covariance Σ.
///
/// With y = x - `mean`, the density is in proportion to exp(-y' Σ^-1 y / 2). If Σ is singular, the
/// rows lie in the space that it spans, but for rounding.
///
/// In d dimensions, a row takes d^2 / 2 multiply-adds, or d^2 if A is not lower triangular. The
/// parameters are `f64`, and matrices are flat, row after row. A is rounded to the values' type.
///
/// ```
/// use lanerand::prelude::*;
///
/// let returns = MultivariateNormal::<f64>::new(&[0.0, 0.0], &[1.0, 0.8, 0.8, 4.0])?;
/// let rows = returns.par_vec(&mut Engine::new(1), 100_000)?;
/// let covariance = rows.chunks(2).map(|row| row[0] * row[1]).sum::<f64>() / 1e5;
/// assert!((covariance - 0.8).abs() < 0.03);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct MultivariateNormal<T> {
    /// For each [`MAX_LANES`] coordinates: their means, and then their part of each column of A.
    panels: Vec<[T; MAX_LANES]>,
    /// For each coordinate, how many normals it and those before it depend on.
    reach: Vec<usize>,
}

impl<T: Float> MultivariateNormal<T> {
    /// From the covariance, which may be singular, in time of order d^3.
    ///
    /// A is Cholesky's lower triangle, unless the coordinates before one explain all but 1e-8 of its
    /// variance.
    ///
    /// # Errors
    ///
    /// All numbers must be finite, and small enough that no value overflows. The covariance must be
    /// d by d, symmetric and positive semi-definite. It may miss that by rounding: by 1e-8 of the
    /// variances concerned, and 1e-12 of the largest.
    pub fn new(mean: &[f64], covariance: &[f64]) -> Result<Self, Error> {
        check(mean, "covariance", covariance)?;
        let (len, columns) = (mean.len(), cholesky::factor(covariance, mean.len())?);
        Self::of(mean, ("covariance", covariance), |i, j| {
            columns.get(j * len + i).copied().unwrap_or(0.0)
        })
    }

    /// From A itself, which need not be triangular.
    ///
    /// # Errors
    ///
    /// It must be d by d. All numbers must be finite, and small enough that no value overflows.
    pub fn from_factor(mean: &[f64], factor: &[f64]) -> Result<Self, Error> {
        check(mean, "factor", factor)?;
        Self::of(mean, ("factor", factor), |i, j| factor[i * mean.len() + j])
    }

    fn of(
        mean: &[f64],
        (name, given): (&'static str, &[f64]),
        factor: impl Fn(usize, usize) -> f64,
    ) -> Result<Self, Error> {
        const FITS: &str = "small enough that no value overflows";
        let len = mean.len();
        let mut panels = vec![[T::zeroed(); MAX_LANES]; len.div_ceil(MAX_LANES) * (len + 1)];
        let (mut reach, mut most) = (Vec::with_capacity(len), 0);
        for (i, &mean) in mean.iter().enumerate() {
            require(mean.abs() <= T::MAX, "mean", mean, FITS).map_err(|error| error.at(i))?;
            let (panel, mut largest) = (&mut panels[i / MAX_LANES * (len + 1)..], mean.abs());
            // A mean of +0 hides the sign of a zero sum, which products with 0 could change.
            panel[0][i % MAX_LANES] = T::round_from(mean) + T::zeroed();
            for (j, element) in (0..len).map(|j| (j, factor(i, j))).filter(|(_, x)| *x != 0.0) {
                panel[j + 1][i % MAX_LANES] = T::round_from(element);
                (largest, most) = (largest + MAX_NORMAL * element.abs(), most.max(j + 1));
                if largest > T::MAX {
                    return Err(Error::parameter(name, given[i * len + j], FITS).at(i * len + j));
                }
            }
            reach.push(most);
        }
        Ok(Self { panels, reach })
    }

    /// Writes a row for each row of `normals`, which has enough more to make up [`TOGETHER`].
    ///
    /// A vector that runs past the end of its row spills into the next. So the last coordinates go
    /// first, and each spill is overwritten in its turn.
    #[inline(always)]
    fn transform<S: Simd>(&self, simd: S, normals: &[T], out: &mut [T]) {
        let (len, width, lanes) = (self.len(), width::<T>(self.len()), simd.lanes::<T>());
        for first in (0..len.div_ceil(lanes)).rev().map(|vector| vector * lanes) {
            let reach = self.reach[len.min(first + lanes) - 1];
            let panel = &self.panels[first / MAX_LANES * (len + 1)..];
            let lane = first % MAX_LANES / lanes * lanes;
            let (mean, columns) = (Vector::load(simd, &panel[0][lane..]), &panel[1..][..reach]);
            let mut at = first;
            for rows in normals.chunks_exact(TOGETHER * width) {
                let rows: [&[T]; TOGETHER] = core::array::from_fn(|i| &rows[i * width..][..reach]);
                let mut sums = [mean.constant(0.0); TOGETHER];
                for j in 0..reach {
                    let column = Vector::load(simd, &columns[j][lane..]);
                    for i in 0..TOGETHER {
                        sums[i] = column.mul_add(Vector::splat(simd, rows[i][j]), sums[i]);
                    }
                }
                for sum in sums {
                    match out.get_mut(at..at + lanes) {
                        Some(place) => (sum + mean).store(place),
                        None => store_part(&(sum + mean).to_array(), out, at),
                    }
                    at += len;
                }
            }
        }
    }
}

/// Writes as many of the lanes as `out` has room for from `at` on.
#[cold]
fn store_part<T: Copy>(lanes: &[T], out: &mut [T], at: usize) {
    out.iter_mut().skip(at).zip(lanes).for_each(|(out, &lane)| *out = lane);
}

fn check(mean: &[f64], name: &'static str, matrix: &[f64]) -> Result<(), Error> {
    check_row_len("the length of mean", mean.len())?;
    same_length(name, matrix.len(), mean.len().saturating_mul(mean.len()))?;
    for (name, numbers) in [("mean", mean), (name, matrix)] {
        if let Some(at) = numbers.iter().position(|number| !number.is_finite()) {
            return Err(Error::parameter(name, numbers[at], "finite").at(at));
        }
    }
    Ok(())
}

impl<T: Float> RowKernel for MultivariateNormal<T> {
    type Value = T;

    fn layout(len: usize) -> Layout {
        Layout::of::<T>(1).slower(4).times(width::<T>(len))
    }

    fn len(&self) -> usize {
        self.reach.len()
    }

    fn cost(&self) -> usize {
        Self::layout(self.len()).cost.saturating_mul(1 + self.len() / 32)
    }

    #[inline(never)]
    fn fill_from(&self, reader: &mut Reader, out: &mut [T]) {
        let (len, width) = (self.len(), width::<T>(self.len()));
        let run = (RUN / width).max(LEAST_ROWS).min(out.len() / len).next_multiple_of(TOGETHER);
        with_room(run * width, |room| {
            for out in out.chunks_mut(run * len) {
                let rows = out.len() / len;
                let normals = &mut room[..rows.next_multiple_of(TOGETHER) * width];
                fill_normals(reader, &mut normals[..rows * width]);
                normals[rows * width..].fill(T::zeroed());
                vectorize!(reader.origin.cpu, |simd| self.transform(Twice(simd), normals, out));
            }
        });
    }
}

impl<T: Float> RowSampler for MultivariateNormal<T> {
    type Output = T;
}
