//! Values one at a time.
//!
//! A draw runs its kernel on one lane, so draws of any kinds can alternate. Only a long run of one
//! costly law is made ahead in vectors, and never further ahead than the run is long.

use super::Engine;
use crate::kernel::{Draw, Identity, Layout, One, Part};
use crate::simd::{Portable, Scalar, Simd, on_one_lane};
use alloc::vec::Vec;
use bytemuck::{Pod, must_cast_slice, must_cast_slice_mut};

/// Fewer values are not made faster in vectors.
const LEAST_AHEAD: usize = 16;
const MOST_AHEAD: usize = 512;

/// The run of draws that the engine is in. It is a cache: the position moves only as each is taken.
#[derive(Clone, Default)]
pub struct Run {
    law: Identity,
    /// The short position after its last draw.
    end: u64,
    len: usize,
    /// The values made ahead, which start with a whole pair, and the index of the next.
    ahead: Vec<u64>,
    next: usize,
}

impl Run {
    #[inline(always)]
    pub fn stop(&mut self) {
        self.len = 0;
        self.ahead.clear();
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
        if !is_same || self.run.end != self.reader.short_position() {
            self.run.stop();
        } else if let Some(value) = self.take_ahead(K::LAYOUT) {
            return value;
        }
        self.draw_anew(kernel)
    }

    #[inline(always)]
    fn take_ahead<T: Pod>(&mut self, layout: Layout) -> Option<T> {
        let value = *must_cast_slice(&self.run.ahead).get(self.run.next)?;
        let is_second = layout.pair.is_some() && self.run.next % 2 == 1;
        self.reader.advance(if is_second { 0 } else { layout.bytes(1) });
        if layout.pair.is_some() {
            self.set_pending(layout.pair.filter(|_| !is_second));
        }
        (self.run.next, self.run.end) = (self.run.next + 1, self.reader.short_position());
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
        let Some(span) = self.span(K::LAYOUT, count as u128).ok().filter(|span| !span.mid_pair)
        else {
            return false;
        };
        let Run { ahead, next, len, .. } = &mut self.run;
        ahead.resize(count * size_of::<K::Value>() / 8, 0);
        (*next, *len) = (0, 2 * count);
        self.reader.seek(span.start);
        kernel.fill_from(&mut self.reader, Part::default(), must_cast_slice_mut(ahead));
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
