//! The public face of every distribution of rows, and how its fills are cut up.

use super::span::or_panic;
use super::{Engine, memory};
use crate::error::Error;
use crate::generators::ROW_BYTES;
use crate::kernel::{Layout, Reader, RowKernel};
use crate::threads::{self, Threads};
use alloc::format;
use alloc::vec::Vec;

/// A distribution whose values come in rows, such as the coordinates of a point.
///
/// It fills a flat slice, row after row. As with a [`Sampler`](crate::Sampler), every method walks
/// the same sequence, however the rows are cut into calls. Whatever returns an error has changed
/// neither the engine nor `out`.
///
/// ```
/// use lanerand::prelude::*;
///
/// let sphere = UnitSphere::<f64>::new(3)?;
/// let points = sphere.par_vec(&mut Engine::new(1), 1000)?;
///
/// let (mut rng, mut last) = (Engine::new(1), [0.0; 3]);
/// sphere.skip(&mut rng, 999);
/// sphere.fill(&mut rng, &mut last)?;
/// assert_eq!(last, points[2997..]);
/// # Ok::<(), lanerand::Error>(())
/// ```
///
/// This trait is sealed.
#[expect(private_bounds, reason = "that seals the trait, and hides what lies under it")]
pub trait RowSampler: RowKernel<Value = <Self as RowSampler>::Output> + Sized {
    /// The type of the values in a row.
    type Output: bytemuck::Pod + Send + Sync;

    /// The number of values in a row, which is at least 1.
    fn row_len(&self) -> usize {
        self.len()
    }

    /// Fills `out`, on this thread.
    ///
    /// # Errors
    ///
    /// If `out` is not whole rows, or the stream would end.
    fn fill(&self, rng: &mut Engine, out: &mut [Self::Output]) -> Result<(), Error> {
        rng.fill_rows(self, Threads::One, out)
    }

    /// Fills `out` on rayon's current pool, if it has enough rows for threads to pay.
    ///
    /// # Errors
    ///
    /// As for [`fill`](Self::fill).
    fn par_fill(&self, rng: &mut Engine, out: &mut [Self::Output]) -> Result<(), Error> {
        rng.fill_rows(self, Threads::Pool, out)
    }

    /// A new vector of `rows` rows, filled as by [`par_fill`](Self::par_fill).
    ///
    /// # Errors
    ///
    /// If there is no memory for the vector, or the stream would end.
    fn par_vec(&self, rng: &mut Engine, rows: usize) -> Result<Vec<Self::Output>, Error> {
        let mut values = bytemuck::try_zeroed_vec(rows.saturating_mul(self.len()))
            .map_err(|()| Error::parameter("rows", rows, "few enough for memory"))?;
        self.par_fill(rng, &mut values).map(|()| values)
    }

    /// Moves the engine as if `rows` rows had been filled, in at most logarithmic time.
    ///
    /// # Panics
    ///
    /// If that would pass the end of the stream.
    #[track_caller]
    fn skip(&self, rng: &mut Engine, rows: u128) {
        or_panic(self.try_skip(rng, rows));
    }

    /// Like [`skip`](Self::skip), for a count that comes from outside the program.
    ///
    /// # Errors
    ///
    /// If that would pass the end of the stream.
    fn try_skip(&self, rng: &mut Engine, rows: u128) -> Result<(), Error> {
        rng.skip(Self::layout(self.len()), rows)
    }
}

/// [`RowKernel::fill_from`], which is also told the index of its first value. Behind this type, a
/// fill is compiled once for each type of value.
type Fill<'a, T> = dyn Fn(&mut Reader, usize, &mut [T]) + Sync + 'a;

impl Engine {
    #[inline]
    pub(crate) fn fill_rows<K: RowKernel>(
        &mut self,
        kernel: &K,
        threads: Threads,
        out: &mut [K::Value],
    ) -> Result<(), Error> {
        let mut layout = K::layout(kernel.len());
        layout.cost = kernel.cost();
        self.fill_rows_by(layout, kernel.len(), threads, out, &|reader, _, out| {
            kernel.fill_from(reader, out)
        })
    }

    #[inline(never)]
    pub(crate) fn fill_rows_by<T: Send>(
        &mut self,
        layout: Layout,
        row_len: usize,
        threads: Threads,
        out: &mut [T],
        fill: &Fill<T>,
    ) -> Result<(), Error> {
        if !out.len().is_multiple_of(row_len) {
            let rule = format!("whole rows of {row_len}");
            return Err(Error::parameter("the length of out", out.len(), rule));
        } else if out.is_empty() {
            return Ok(());
        }
        let span = self.span(layout, (out.len() / row_len) as u128)?;
        let plan = memory::Plan::new(out);
        let fill_piece = |reader: &mut Reader, first: usize, piece: &mut [T]| {
            reader.seek(span.start + (first / row_len) as u128 * layout.stride as u128);
            let part_len = (memory::LARGE / 2 / size_of::<T>()).next_multiple_of(row_len);
            for (number, part) in piece.chunks_mut(part_len).enumerate() {
                // The plan would cut a row at the end of a page, so it only gets the pages ready.
                plan.for_each_part(part, &mut |_, _| {});
                fill(reader, first + number * part_len, part);
            }
        };
        let start_cost = self.generator().seek_cost() * ROW_BYTES;
        let piece_len = threads.piece_len(out.len(), layout.cost / row_len, start_cost);
        if piece_len == out.len() {
            fill_piece(&mut self.reader, 0, out);
        } else {
            let last = threads::for_each_piece(
                out,
                piece_len.next_multiple_of(row_len),
                |first, piece| {
                    let mut reader = self.reader.clone();
                    fill_piece(&mut reader, first, piece);
                    reader
                },
            );
            self.reader = last.expect("there is a piece");
        }
        self.move_past(span);
        Ok(())
    }
}
