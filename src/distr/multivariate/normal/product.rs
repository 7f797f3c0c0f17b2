//! The product of the factor and many rows of normals.

use super::{MultivariateNormal, width};
use crate::kernel::RowKernel;
use crate::math::Float;
use crate::simd::{MAX_LANES, Simd, Vector, update};

/// How many rows share each load from the factor.
pub const TOGETHER: usize = 4;

impl<T: Float> MultivariateNormal<T> {
    /// Turns rows of normals into values, where each vector holds whole rows.
    #[inline(always)]
    pub(super) fn in_place<S: Simd, const LEN: usize>(&self, simd: S, rows: &mut [T]) {
        const { assert!(Vector::<S, T>::LANES.is_multiple_of(LEN)) };
        let mut lines = [Vector::splat(simd, T::zeroed()); 5];
        for (repeated, line) in lines.iter_mut().zip(&self.panels[..=LEN]) {
            *repeated = Vector::from_fn(
                simd,
                #[inline(always)]
                |lane| line.0[lane % LEN],
            );
        }
        update(
            simd,
            rows,
            #[inline(always)]
            |_, normals| {
                let mut sum = normals.constant(0.0);
                for (j, column) in lines[1..=LEN].iter().enumerate() {
                    let z = Vector::from_fn(
                        simd,
                        #[inline(always)]
                        |lane| normals.lanes()[lane / LEN * LEN + j],
                    );
                    sum = column.mul_add(z, sum);
                }
                sum + lines[0]
            },
        );
    }

    /// Writes a row for each row of `normals`, which has enough more to make up [`TOGETHER`].
    ///
    /// A vector that runs past the end of its row spills into the next. So the last coordinates go
    /// first, and each spill is overwritten in its turn.
    #[inline(always)]
    pub(super) fn transform<S: Simd>(&self, simd: S, normals: &[T], out: &mut [T]) {
        let (len, lanes) = (self.len(), simd.lanes::<T>());
        if len == 3 && lanes >= 3 {
            // Spelling out a short length unrolls its loops.
            return self.strip(simd, 3, 0, [3], normals, out);
        }
        for first in (0..len).step_by(2 * lanes).rev() {
            let [near, far] =
                [1, 2].map(|vectors| self.reach[len.min(first + vectors * lanes) - 1]);
            if first + lanes < len {
                self.strip(simd, len, first, [near, far], normals, out);
            } else {
                self.strip(simd, len, first, [near], normals, out);
            }
        }
    }

    /// Writes `N` vectors of each row, from coordinate `first` on. Each has its own reach, so that
    /// most zeros above a triangle are left out.
    #[inline(always)]
    fn strip<S: Simd, const N: usize>(
        &self,
        simd: S,
        len: usize,
        first: usize,
        reaches: [usize; N],
        normals: &[T],
        out: &mut [T],
    ) {
        let (width, lanes, reach) = (width::<T>(len), simd.lanes::<T>(), reaches[N - 1]);
        let (panel, lane) = (self.panel(first), first % MAX_LANES / (2 * lanes) * (2 * lanes));
        let (means, columns) = (&panel[0].0, &panel[1..][..reach]);
        let mut at = first;
        for rows in normals.chunks_exact(TOGETHER * width) {
            let rows: [&[T]; TOGETHER] = core::array::from_fn(|i| &rows[i * width..][..reach]);
            let (mut sums, mut done) = ([[Vector::splat(simd, T::zeroed()); N]; TOGETHER], 0);
            for (open, until) in reaches.into_iter().enumerate() {
                for j in done..until.min(reach) {
                    for v in open..N {
                        let column = Vector::load(simd, &columns[j].0[lane + v * lanes..]);
                        for (sums, row) in sums.iter_mut().zip(rows) {
                            sums[v] = column.mul_add(Vector::splat(simd, row[j]), sums[v]);
                        }
                    }
                }
                done = until;
            }
            for sums in &mut sums {
                for (v, sum) in sums.iter_mut().enumerate() {
                    *sum = *sum + Vector::load(simd, &means[lane + v * lanes..]);
                }
            }
            match out.get_mut(at..at + (TOGETHER - 1) * len + N * lanes) {
                Some(place) => store(sums, len, place),
                None => {
                    let mut spare = [[T::zeroed(); MAX_LANES]; TOGETHER];
                    store(sums, MAX_LANES, spare.as_flattened_mut());
                    store_last(&spare, N * lanes, len, &mut out[at..]);
                }
            }
            at += TOGETHER * len;
        }
    }
}

/// Writes each row's vectors, `step` after those of the row before.
#[inline(always)]
fn store<S: Simd, T: Float, const N: usize>(
    rows: [[Vector<S, T>; N]; TOGETHER],
    step: usize,
    out: &mut [T],
) {
    for (i, row) in rows.iter().enumerate() {
        for (v, vector) in row.iter().enumerate() {
            vector.store(&mut out[i * step + v * Vector::<S, T>::LANES..]);
        }
    }
}

/// The same for the first `count` values of each, as far as `out` has room.
#[cold]
fn store_last<T: Copy>(rows: &[[T; MAX_LANES]], count: usize, step: usize, out: &mut [T]) {
    for (i, row) in rows.iter().enumerate() {
        out.iter_mut().skip(i * step).zip(&row[..count]).for_each(|(out, &value)| *out = value);
    }
}
