//! Feeding the stream to a kernel: how a fill is cut up among threads and pages.

use super::span::or_panic;
use super::{Engine, memory};
use crate::error::Error;
use crate::generators::ROW_BYTES;
use crate::kernel::{Kernel, Layout, Part, Reader};
use crate::threads::{self, Threads};
use bytemuck::Zeroable;

/// [`Kernel::fill_from`]. Behind this type, a long fill is compiled once for each type of value.
type Fill<'a, T> = dyn Fn(&mut Reader, Part, &mut [T]) + Sync + 'a;

impl Engine {
    #[inline]
    #[track_caller]
    pub(crate) fn fill_with<K: Kernel>(
        &mut self,
        kernel: &K,
        threads: Threads,
        out: &mut [K::Value],
    ) {
        self.fill_by(K::LAYOUT, threads, out, |reader, part, out| {
            kernel.fill_from(reader, part, out)
        });
    }

    /// The same, unless the stream would end.
    #[inline]
    pub(crate) fn try_fill_with<K: Kernel>(
        &mut self,
        kernel: &K,
        threads: Threads,
        out: &mut [K::Value],
    ) -> Result<(), Error> {
        if !out.is_empty() {
            self.span(K::LAYOUT, out.len() as u128)?;
            self.fill_with(kernel, threads, out);
        }
        Ok(())
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn fill_by<T: Copy + Zeroable + Send>(
        &mut self,
        layout: Layout,
        threads: Threads,
        out: &mut [T],
        fill: impl Fn(&mut Reader, Part, &mut [T]) + Sync,
    ) {
        if threads == Threads::One && size_of_val(out) < memory::LARGE {
            self.fill_part(layout, Part::default(), out, &fill);
        } else {
            self.fill_long(layout, threads, out, &fill);
        }
    }

    #[inline(never)]
    #[track_caller]
    fn fill_long<T: Copy + Zeroable + Send>(
        &mut self,
        layout: Layout,
        threads: Threads,
        out: &mut [T],
        fill: &Fill<T>,
    ) {
        if out.is_empty() {
            return;
        }
        self.expect_span(layout, out.len());
        let plan = memory::Plan::new(out);
        let fill_piece = |engine: &mut Self, first: usize, piece: &mut [T]| {
            plan.for_each_part(piece, &mut |at, out| {
                let part = Part { first: first + at, non_temporal: plan.non_temporal };
                engine.fill_part(layout, part, out, fill);
            });
        };
        let start_cost = self.generator().seek_cost() * ROW_BYTES;
        let piece_len = threads.piece_len(out.len(), layout.cost, start_cost);
        if piece_len == out.len() {
            return fill_piece(self, 0, out);
        }
        let last = threads::for_each_piece(out, piece_len, |first, piece| {
            let mut engine = self.clone();
            or_panic(engine.skip(layout, first as u128));
            fill_piece(&mut engine, first, piece);
            engine
        });
        *self = last.expect("there are several pieces");
    }

    #[inline(always)]
    #[track_caller]
    fn fill_part<T: Copy + Zeroable>(
        &mut self,
        layout: Layout,
        mut part: Part,
        mut out: &mut [T],
        fill: &(impl Fn(&mut Reader, Part, &mut [T]) + ?Sized),
    ) {
        if out.is_empty() {
            return;
        }
        let span = self.expect_span(layout, out.len());
        self.reader.seek(span.start);
        if span.mid_pair {
            let mut pair = [T::zeroed(); 2];
            fill(&mut self.reader, Part { first: part.first.wrapping_sub(1), ..part }, &mut pair);
            out[0] = pair[1];
            (out, part.first) = (&mut out[1..], part.first + 1);
        }
        fill(&mut self.reader, part, out);
        self.move_past(span);
    }
}
