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
//!
//! As in LAPACK's `dpstrf`, columns wait to be subtracted together, so that an element of the rest
//! stays in a register for them all. It meets them in the same order, and so has the same bits.

use crate::error::{Error, require};
use crate::simd::{Cpu, Mask, Simd, Twice, Vector, dispatch, vectorize};
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

/// What may be put down to rounding: shares of a coordinate's variance, and of the largest.
const OF_OWN: f64 = 1e-8;
const OF_LARGEST: f64 = 1e-12;
/// The most columns that wait.
const WAITING: usize = 32;
/// How many rows share each load from a column.
const TOGETHER: usize = 4;
/// Rows and columns are padded to a multiple of this, which is whole vectors on any backend.
pub const PADDED: usize = 16;

/// The columns of a matrix A. Those that are left out are 0.
pub struct Factor {
    stride: usize,
    columns: Vec<f64>,
}

impl Factor {
    /// The A for which A A' is the finite `covariance`.
    pub fn new(covariance: &[f64], len: usize) -> Result<Self, Error> {
        let mut rest = Rest::new(covariance, len);
        let variances = rest.variances.clone();
        let largest = variances.iter().copied().fold(0.0, f64::max);
        let slack = |&own: &f64| libm::sqrt(OF_OWN * own.max(0.0) + OF_LARGEST * largest);
        let slacks: Vec<f64> = variances.iter().map(slack).collect();
        rest.check_symmetry(covariance, &slacks)?;

        for (p, &variance) in variances[..len].iter().enumerate() {
            if rest.variances[p] <= OF_OWN * variance.abs() || !rest.take(p, &slacks) {
                rest = Rest::new(covariance, len);
                rest.take_largest_first(&variances[..len], &slacks);
                break;
            }
        }
        rest.catch_up();
        let open = |from: usize| (from..len).filter(|&i| rest.open[i] != 0);
        if open(0).all(|i| open(i).all(|j| is_rounding(rest.row(i)[j], slacks[i], slacks[j]))) {
            return Ok(rest.factor);
        }
        let found = format_args!("a matrix with a negative eigenvalue");
        Err(Error::parameter("covariance", found, "positive semi-definite"))
    }

    /// With its padding of zeros.
    #[inline(always)]
    pub fn column(&self, j: usize) -> Option<&[f64]> {
        self.columns.get(j * self.stride..(j + 1) * self.stride)
    }
}

/// `later` is the slack of the later coordinate.
#[inline(always)]
fn is_rounding(x: f64, earlier: f64, later: f64) -> bool {
    x.abs() <= 2.0 * later * earlier
}

/// The part of the covariance that the columns so far do not account for.
struct Rest {
    len: usize,
    factor: Factor,
    /// Row after row, of which only the upper triangle is kept up. It starts as the transpose of the
    /// covariance's lower one.
    upper: Vec<f64>,
    /// Where the columns start that are yet to be subtracted from `upper`.
    waiting: usize,
    /// The diagonal, for which no column waits.
    variances: Vec<f64>,
    /// All ones for each coordinate that still lacks its column, and else 0.
    open: Vec<u64>,
    first_open: usize,
}

impl Rest {
    fn new(covariance: &[f64], len: usize) -> Self {
        // An odd multiple, so that rows do not compete for the same sets of the cache.
        let stride = (len.div_ceil(PADDED) | 1) * PADDED;
        let mut upper = vec![0.0; len.next_multiple_of(TOGETHER) * stride];
        for (i, row) in upper.chunks_exact_mut(stride).take(len).enumerate() {
            let below = covariance[i * len..].chunks_exact(len).map(|row| row[i]);
            row[i..].iter_mut().zip(below).for_each(|(element, x)| *element = x);
        }
        let (mut variances, mut open) = (vec![0.0; stride], vec![0; stride]);
        variances.iter_mut().zip(covariance.iter().step_by(len + 1)).for_each(|(to, &x)| *to = x);
        open[..len].fill(u64::MAX);
        Self {
            len,
            factor: Factor { stride, columns: Vec::with_capacity(len * stride) },
            upper,
            waiting: 0,
            variances,
            open,
            first_open: 0,
        }
    }

    #[inline(always)]
    fn row(&self, i: usize) -> &[f64] {
        &self.upper[i * self.factor.stride..][..self.len]
    }

    /// Before any column is taken.
    fn check_symmetry(&self, covariance: &[f64], slacks: &[f64]) -> Result<(), Error> {
        let len = self.len;
        dispatch(
            #[inline(always)]
            || {
                for (j, above) in covariance.chunks_exact(len).enumerate() {
                    let (below, above, later) = (&self.row(j)[j..], &above[j..], &slacks[j..len]);
                    let is_equal = |i: usize| is_rounding(below[i] - above[i], later[0], later[i]);
                    if !(0..len - j).fold(true, |all, i| all & is_equal(i)) {
                        (0..len - j).try_for_each(|i| {
                            require(is_equal(i), "covariance", below[i], "symmetric")
                                .map_err(|error| error.at((j + i) * len + j))
                        })?;
                    }
                }
                Ok(())
            },
        )
    }

    fn take_largest_first(&mut self, variances: &[f64], slacks: &[f64]) {
        let noise = 4.0 * f64::EPSILON * variances.len() as f64;
        let mut untried = vec![true; variances.len()];
        while let Some(p) = (0..variances.len())
            .filter(|&i| untried[i] && self.variances[i] > noise * variances[i].abs())
            .reduce(|best, i| if self.variances[i] > self.variances[best] { i } else { best })
        {
            untried[p] = false;
            self.take(p, slacks);
        }
    }

    /// Makes the column of coordinate `p`, unless it would leave a negative variance.
    fn take(&mut self, p: usize, slacks: &[f64]) -> bool {
        let (stride, start) = (self.factor.stride, self.factor.columns.len());
        self.factor.columns.resize(start + stride, 0.0);
        let rest = &mut *self;
        if !vectorize!(Cpu::best(), |simd| rest.make_last_column(Twice(simd), p, slacks)) {
            self.factor.columns.truncate(start);
            return false;
        }
        (self.open[p], self.variances[p]) = (0, 0.0);
        self.first_open += self.open[self.first_open..].iter().take_while(|&&is| is == 0).count();
        if start + stride - self.waiting == WAITING * stride {
            self.catch_up();
        }
        true
    }

    #[inline(always)]
    fn make_last_column<S: Simd>(&mut self, simd: S, p: usize, slacks: &[f64]) -> bool {
        let (stride, len, from) = (self.factor.stride, self.len, self.first_open);
        let waiting = &mut self.factor.columns[self.waiting..];
        let (waiting, column) = waiting.split_at_mut(waiting.len() - stride);
        (from..p).for_each(|i| column[i] = self.upper[i * stride + p]);
        column[p..len].copy_from_slice(&self.upper[p * stride..][p..len]);
        subtract::<S, 1>(simd, waiting, p, from..len, column);

        let (root, mut too_large) = (libm::sqrt(self.variances[p]), Mask::splat(simd, false));
        for at in vectors(simd, from..len) {
            let open = Vector::<S, u64>::load(simd, &self.open[at..]);
            let x = (Vector::load(simd, &column[at..]).bits() & open).cast::<f64>() / root;
            x.store(&mut column[at..]);
            let excess = x * x - Vector::load(simd, &self.variances[at..]);
            let slack = Vector::load(simd, &slacks[at..]);
            too_large = too_large | excess.greater(slack * slack) | excess.is_nan();
        }
        if too_large.any() {
            return false;
        }
        for at in vectors(simd, from..len) {
            let (x, variances) = (Vector::load(simd, &column[at..]), &mut self.variances[at..]);
            (Vector::load(simd, variances) - x * x).store(variances);
        }
        true
    }

    /// Subtracts the columns that wait.
    fn catch_up(&mut self) {
        let (stride, len) = (self.factor.stride, self.len);
        let waiting = &self.factor.columns[self.waiting..];
        let groups = self.upper.chunks_exact_mut(TOGETHER * stride);
        let groups = (0..).step_by(TOGETHER).zip(groups).skip(self.first_open / TOGETHER);
        vectorize!(Cpu::best(), |simd| for (first, rows) in groups {
            let reaches = |column: &[f64]| column[first..][..TOGETHER] != [0.0; TOGETHER];
            if waiting.chunks_exact(stride).any(reaches) {
                subtract::<_, TOGETHER>(Twice(simd), waiting, first, first..len, rows);
            }
        });
        self.waiting = self.factor.columns.len();
    }
}

/// The starts of the whole vectors that cover some places.
#[inline(always)]
fn vectors<S: Simd>(simd: S, places: Range<usize>) -> impl Iterator<Item = usize> {
    let lanes = simd.lanes::<f64>();
    (places.start / lanes..places.end.div_ceil(lanes)).map(move |number| number * lanes)
}

/// Takes each column's outer product from these places of the `ROWS` rows from row `first` on.
#[inline(always)]
fn subtract<S: Simd, const ROWS: usize>(
    simd: S,
    columns: &[f64],
    first: usize,
    places: Range<usize>,
    rows: &mut [f64],
) {
    let stride = rows.len() / ROWS;
    for at in vectors(simd, places) {
        let mut rests = [Vector::splat(simd, 0.0); ROWS];
        for (i, rest) in rests.iter_mut().enumerate() {
            *rest = Vector::load(simd, &rows[i * stride + at..]);
        }
        for column in columns.chunks_exact(stride) {
            let y = Vector::load(simd, &column[at..]);
            for (rest, &x) in rests.iter_mut().zip(&column[first..][..ROWS]) {
                *rest = *rest - y * x;
            }
        }
        for (i, rest) in rests.iter().enumerate() {
            rest.store(&mut rows[i * stride + at..]);
        }
    }
}
