mod cholesky;
mod product;

use super::{fill_normals, width};
use crate::engine::RowSampler;
use crate::error::{Error, require, same_length};
use crate::kernel::{Layout, MAX_TILE, Reader, RowKernel, check_row_len, with_room};
use crate::math::Float;
use crate::simd::{MAX_LANES, Twice, dispatch, vectorize};
use crate::variates::MAX_NORMAL;
use alloc::vec::Vec;
use cholesky::{Factor, PADDED};
use product::TOGETHER;

/// A tile of normals is made at a time, unless that is fewer rows than this.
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
    panels: Vec<Line<T>>,
    /// For each coordinate, how many normals it and those before it depend on.
    reach: Vec<usize>,
}

/// Aligned, so that no vector is loaded from two cache lines.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
struct Line<T>([T; MAX_LANES]);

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
        let factor = Factor::new(covariance, mean.len())?;
        Self::of(
            mean,
            ("covariance", covariance),
            #[inline(always)]
            |first, j| {
                let (mut part, column) = ([0.0; MAX_LANES], factor.column(j).unwrap_or_default());
                let runs = column.as_chunks::<PADDED>().0.iter().skip(first / PADDED);
                part.as_chunks_mut().0.iter_mut().zip(runs).for_each(|(to, from)| *to = *from);
                part
            },
        )
    }

    /// From A itself, which need not be triangular.
    ///
    /// # Errors
    ///
    /// It must be d by d. All numbers must be finite, and small enough that no value overflows.
    pub fn from_factor(mean: &[f64], factor: &[f64]) -> Result<Self, Error> {
        check(mean, "factor", factor)?;
        Self::of(
            mean,
            ("factor", factor),
            #[inline(always)]
            |first, j| {
                let (mut part, rows) =
                    ([0.0; MAX_LANES], factor[first * mean.len()..].chunks_exact(mean.len()));
                part.iter_mut().zip(rows).for_each(|(element, row)| *element = row[j]);
                part
            },
        )
    }

    /// The parameter `mean`, as it was rounded.
    pub fn mean(&self) -> Vec<T> {
        (0..self.len()).map(|i| self.panel(i)[0].0[i % MAX_LANES]).collect()
    }

    /// The matrix A, as it was rounded, row after row.
    pub fn factor(&self) -> Vec<T> {
        let row = |i| self.panel(i)[1..].iter().map(move |column| column.0[i % MAX_LANES]);
        (0..self.len()).flat_map(row).collect()
    }

    /// The panel that holds a coordinate.
    #[inline(always)]
    fn panel(&self, coordinate: usize) -> &[Line<T>] {
        &self.panels[coordinate / MAX_LANES * (self.len() + 1)..][..=self.len()]
    }

    /// `read(first, j)` is column j of the panel of A that starts at row `first`.
    fn of(
        mean: &[f64],
        (name, given): (&'static str, &[f64]),
        read: impl Fn(usize, usize) -> [f64; MAX_LANES],
    ) -> Result<Self, Error> {
        const FITS: &str = "small enough that no value overflows";
        let len = mean.len();
        let mut panels = Vec::with_capacity(len.div_ceil(MAX_LANES) * (len + 1));
        let mut reach = Vec::with_capacity(len);
        for (first, means) in (0..).step_by(MAX_LANES).zip(mean.chunks(MAX_LANES)) {
            let (largest, reaches) = Self::push_panel(
                &mut panels,
                means,
                len,
                #[inline(always)]
                |j| read(first, j),
            );
            for (lane, (i, &mean)) in (first..).zip(means).enumerate() {
                require(mean.abs() <= T::MAX, "mean", mean, FITS).map_err(|error| error.at(i))?;
                if largest[lane] > T::MAX {
                    let mut largest = mean.abs();
                    let fits = |&j: &usize| {
                        largest += MAX_NORMAL * read(first, j)[lane].abs();
                        largest <= T::MAX
                    };
                    let at = i * len + (0..len).take_while(fits).count();
                    return Err(Error::parameter(name, given[at], FITS).at(at));
                }
                reach.push(reaches[lane].max(reach.last().copied().unwrap_or(0)));
            }
        }
        Ok(Self { panels, reach })
    }

    /// Adds a panel of `len` columns. Returns the largest value that each of its coordinates could
    /// have, and how many normals it depends on.
    fn push_panel(
        panels: &mut Vec<Line<T>>,
        means: &[f64],
        len: usize,
        read: impl Fn(usize) -> [f64; MAX_LANES],
    ) -> ([f64; MAX_LANES], [usize; MAX_LANES]) {
        let mut part = [0.0; MAX_LANES];
        part[..means.len()].copy_from_slice(means);
        // A mean of +0 hides the sign of a zero sum, which products with 0 could change.
        panels.push(Line(part.map(|mean| T::round_from(mean) + T::zeroed())));
        dispatch(
            #[inline(always)]
            move || {
                let (mut largest, mut reaches) = (part.map(f64::abs), [0; MAX_LANES]);
                for j in 0..len {
                    let mut line = [T::zeroed(); MAX_LANES];
                    for (lane, &element) in read(j).iter().enumerate() {
                        line[lane] = T::round_from(element);
                        largest[lane] += MAX_NORMAL * element.abs();
                        reaches[lane] = if element == 0.0 { reaches[lane] } else { j + 1 };
                    }
                    panels.push(Line(line));
                }
                (largest, reaches)
            },
        )
    }
}

fn check(mean: &[f64], name: &'static str, matrix: &[f64]) -> Result<(), Error> {
    check_row_len("the length of mean", mean.len())?;
    same_length(name, matrix.len(), mean.len().saturating_mul(mean.len()))?;
    for (name, numbers) in [("mean", mean), (name, matrix)] {
        let are_finite = dispatch(
            #[inline(always)]
            || numbers.iter().fold(true, |all, number| all & number.is_finite()),
        );
        if !are_finite && let Some(at) = numbers.iter().position(|number| !number.is_finite()) {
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
        if let 2 | 4 = len {
            for out in out.chunks_mut(MAX_TILE) {
                fill_normals(reader, out);
                vectorize!(reader.origin.cpu, |simd| match len {
                    2 => self.in_place::<_, 2>(Twice(simd), out),
                    _ => self.in_place::<_, 4>(Twice(simd), out),
                });
            }
            return;
        }
        let most = (MAX_TILE / width / TOGETHER * TOGETHER).max(LEAST_ROWS);
        let run = most.min(out.len() / len).next_multiple_of(TOGETHER);
        with_room(run * width, |room| {
            for out in out.chunks_mut(run * len) {
                let rows = out.len() / len;
                let normals = &mut room[..rows.next_multiple_of(TOGETHER) * width];
                fill_normals(reader, &mut normals[..rows * width]);
                normals[rows * width..].fill(T::zeroed());
                vectorize!(reader.origin.cpu, |simd| self.transform(simd, normals, out));
            }
        });
    }
}

impl<T: Float> RowSampler for MultivariateNormal<T> {
    type Output = T;
}
