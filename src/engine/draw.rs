//! Values one at a time.
//!
//! A draw runs its kernel on one lane, so draws of any kinds can alternate. Only a long run of one
//! costly law is made ahead in vectors, and never further ahead than the run is long.
//!
//! An `f32` normal costs forty times as much alone as in a vector. So a run of those goes on across
//! short gaps, such as the uniforms of a Metropolis step, and a pair is made ahead from every word.

use super::Engine;
use crate::kernel::{Draw, Identity, Layout, One, Pair, Part};
use crate::simd::{Backend, Portable, Scalar, Simd, on_one_lane};
use alloc::vec::Vec;
use bytemuck::{Pod, must_cast_slice, must_cast_slice_mut};
use core::ops::Range;

/// Fewer values are not made faster in vectors.
const LEAST_AHEAD: usize = 16;
const MOST_AHEAD: usize = 512;
/// The most bytes that other draws may take between two `f32` normals of a run.
const WIDEST_GAP: u64 = 8;

/// The run of draws that the engine is in. It is a cache: the position moves only as each is taken.
#[derive(Clone, Default)]
pub struct Run {
    law: Identity,
    /// The short position after its last draw.
    end: u64,
    len: usize,
    has_gaps: bool,
    /// The values made ahead from the short position `start`, which begin with a whole pair. With
    /// gaps, `count` more follow from a word later.
    ahead: Vec<u64>,
    start: u64,
    count: usize,
    /// The indices of the values that follow on from the last draw.
    next: Range<usize>,
}

impl Run {
    #[inline(always)]
    pub fn stop(&mut self) {
        (self.len, self.has_gaps, self.count, self.next.end) = (0, false, 0, 0);
    }

    /// Goes on with the `f32` pair at `position`, unless that is too far.
    #[inline(always)]
    fn cross_gap(&mut self, position: u64) {
        if position.wrapping_sub(self.end) > WIDEST_GAP || !position.is_multiple_of(4) {
            return self.stop();
        }
        if !core::mem::replace(&mut self.has_gaps, true) {
            self.count = 0;
        }
        let word = (position.wrapping_sub(self.start) / 4).min(self.count as u64) as usize;
        let first = word % 2 * self.count;
        self.next = first + word / 2 * 2..first + self.count;
    }
}

impl Engine {
    /// For a kernel that is short and has no multiply-add, and so belongs in the caller's loop.
    #[inline(always)]
    pub(crate) fn draw_inline<K: Draw>(&mut self, kernel: &K) -> K::Value {
        self.draw_on(Scalar(Portable), kernel)
    }

    /// For any other. Kernels of one type and equal `parameters` must give equal values.
    #[inline(always)]
    pub(crate) fn draw_in_run<K: Draw<Value: Pod> + 'static, const N: usize>(
        &mut self,
        kernel: &K,
        parameters: [u64; N],
    ) -> K::Value {
        let is_same = self.run.law.switch_to::<K, N>(parameters);
        let position = self.reader.short_position();
        match (is_same, self.run.end == position, K::LAYOUT.pair) {
            (true, true, _) => {}
            (true, false, Some(Pair::Normal)) => self.run.cross_gap(position),
            _ => self.run.stop(),
        }
        self.take_ahead(K::LAYOUT).unwrap_or_else(|| self.draw_anew(kernel))
    }

    #[inline(always)]
    fn take_ahead<T: Pod>(&mut self, layout: Layout) -> Option<T> {
        let index = self.run.next.next()?;
        let value = must_cast_slice(&self.run.ahead)[index];
        let is_second = layout.pair.is_some() && index % 2 == 1;
        self.reader.advance(if is_second { 0 } else { layout.bytes(1) });
        if layout.pair.is_some() {
            self.set_pending(layout.pair.filter(|_| !is_second));
        }
        self.run.end = self.reader.short_position();
        Some(value)
    }

    #[inline(never)]
    fn draw_anew<K: Draw<Value: Pod>>(&mut self, kernel: &K) -> K::Value {
        if self.run.len >= LEAST_AHEAD && self.look_ahead(kernel) {
            return self.take_ahead(K::LAYOUT).expect("values were just made");
        }
        on_one_lane!(self.reader.origin.cpu, |lane| {
            let value = self.draw_on(lane, kernel);
            (self.run.len, self.run.end) = (self.run.len + 1, self.reader.short_position());
            value
        })
    }

    /// Makes values ahead, unless the engine is within a pair or near the stream's end.
    #[cold]
    fn look_ahead<K: Draw<Value: Pod>>(&mut self, kernel: &K) -> bool {
        let count = self.run.len.min(MOST_AHEAD) / 8 * 8;
        let span = self.span(K::LAYOUT, count as u128 + 2);
        let Some(span) = span.ok().filter(|span| !span.mid_pair) else { return false };
        if self.run.has_gaps && self.backend() == Backend::Portable {
            // Its vectors are too slow to throw most of their values away.
            self.run.stop();
            return false;
        }
        // All the words are buffered at once, so that going back to their start is free.
        self.reader.seek(span.start);
        self.reader.tile(K::LAYOUT, count + 2);
        let (run, len) = (&mut self.run, count * size_of::<K::Value>() / 8);
        run.ahead.resize(len << u8::from(run.has_gaps), 0);
        (run.start, run.count, run.next, run.len) = (span.start as u64, count, 0..count, 2 * count);
        for (word, out) in run.ahead.chunks_mut(len).enumerate() {
            self.reader.seek(span.start + 4 * word as u128);
            kernel.fill_from(&mut self.reader, Part::default(), must_cast_slice_mut(out));
        }
        self.reader.seek(span.start);
        true
    }

    #[inline(always)]
    fn draw_on<S: Simd, K: Draw>(&mut self, lane: Scalar<S>, kernel: &K) -> K::Value {
        let is_second = K::LAYOUT.pair.is_some() && self.pending() == K::LAYOUT.pair;
        if is_second {
            self.reader.rewind(K::LAYOUT.bytes(1));
        }
        let value = kernel.one(&self.reader.take(K::LAYOUT, One { lane, is_second }));
        if K::LAYOUT.pair.is_some() {
            self.set_pending(K::LAYOUT.pair.filter(|_| !is_second));
        }
        value
    }
}
