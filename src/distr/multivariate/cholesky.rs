//! A factor of a covariance matrix, in plain arithmetic that is the same on every CPU.
//!
//! ```text
//! for each coordinate p:
//!     column = rest[.., p] / sqrt(rest[p, p])
//!     rest -= column column'
//! ```
//!
//! That is Cholesky's method. It breaks down on a matrix that is singular, or nearly, so there the
//! largest variance that is left goes first, as in Higham, "Analysis of the Cholesky decomposition of
//! a semi-definite matrix" (1990). The matrix is semi-definite if only rounding is left at the end.

use crate::error::{Error, require};
use crate::simd::dispatch;
use alloc::vec;
use alloc::vec::Vec;

/// What may be put down to rounding: shares of a coordinate's variance, and of the largest.
const OF_OWN: f64 = 1e-8;
const OF_LARGEST: f64 = 1e-12;

/// The columns of a matrix A, one after another, for which A A' is the finite `covariance`.
pub fn factor(covariance: &[f64], len: usize) -> Result<Vec<f64>, Error> {
    let variances: Vec<f64> = covariance.iter().step_by(len + 1).copied().collect();
    let largest = variances.iter().copied().fold(0.0, f64::max);
    let slack = |&variance: &f64| libm::sqrt(OF_OWN * variance.max(0.0) + OF_LARGEST * largest);
    let slacks: Vec<f64> = variances.iter().map(slack).collect();
    let is_rounding = |x: f64, (i, j): (usize, usize)| x.abs() <= 2.0 * slacks[i] * slacks[j];
    let lower = || (0..len).flat_map(|i| (0..=i).map(move |j| (i, j)));
    for (i, j) in lower() {
        let (below, above) = (covariance[i * len + j], covariance[j * len + i]);
        require(is_rounding(below - above, (i, j)), "covariance", below, "symmetric")
            .map_err(|error| error.at(i * len + j))?;
    }

    let mut rest = Rest::new(covariance, len);
    for (p, &variance) in variances.iter().enumerate() {
        if rest.variance(p) <= OF_OWN * variance.abs() || !rest.take(p, &slacks) {
            rest = Rest::new(covariance, len);
            rest.take_largest_first(&variances, &slacks);
            break;
        }
    }
    if lower().all(|(i, j)| is_rounding(rest.lower[i * len + j], (i, j))) {
        return Ok(rest.columns);
    }
    let found = format_args!("a matrix with a negative eigenvalue");
    Err(Error::parameter("covariance", found, "positive semi-definite"))
}

/// The part of the covariance that the columns so far do not account for.
struct Rest {
    len: usize,
    /// Row after row. Only the lower triangle is kept up.
    lower: Vec<f64>,
    columns: Vec<f64>,
}

impl Rest {
    fn new(covariance: &[f64], len: usize) -> Self {
        Self { len, lower: covariance.to_vec(), columns: Vec::with_capacity(len * len) }
    }

    fn variance(&self, i: usize) -> f64 {
        self.lower[i * (self.len + 1)]
    }

    fn take_largest_first(&mut self, variances: &[f64], slacks: &[f64]) {
        let noise = 4.0 * f64::EPSILON * self.len as f64;
        let mut open = vec![true; self.len];
        while let Some(p) = (0..self.len)
            .filter(|&i| open[i] && self.variance(i) > noise * variances[i].abs())
            .reduce(|best, i| if self.variance(i) > self.variance(best) { i } else { best })
        {
            open[p] = false;
            self.take(p, slacks);
        }
    }

    /// Makes the column of coordinate `p`, unless it would leave a negative variance.
    fn take(&mut self, p: usize, slacks: &[f64]) -> bool {
        let (len, start, root) = (self.len, self.columns.len(), libm::sqrt(self.variance(p)));
        let place = |i: usize| i.max(p) * len + i.min(p);
        self.columns.extend((0..len).map(|i| self.lower[place(i)] / root));
        let column = &self.columns[start..];
        if !(0..len).all(|i| column[i] * column[i] - self.variance(i) <= slacks[i] * slacks[i]) {
            self.columns.truncate(start);
            return false;
        }
        let first = column.iter().take_while(|&&x| x == 0.0).count();
        dispatch(
            #[inline(always)]
            || {
                for (i, &x) in column.iter().enumerate().filter(|&(_, &x)| x != 0.0) {
                    let row = &mut self.lower[i * len..][first..=i];
                    row.iter_mut().zip(&column[first..]).for_each(|(rest, y)| *rest -= x * y);
                }
            },
        );
        (0..len).for_each(|i| self.lower[place(i)] = 0.0);
        true
    }
}
