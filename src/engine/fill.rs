//! Feeding the stream to a kernel: where a fill starts and ends, and how it is cut up.

use super::tape::{END, Tape};
use super::{Engine, memory};
use crate::distr::kernel::{Kernel, Layout, Pair, Tile};
use crate::distr::retry::Retry;
use crate::error::Error;
use crate::generators::ROW_BYTES;
use crate::simd::{aligned_part, stream};
use crate::threads;
use bytemuck::Zeroable;

/// A kernel whose machine code is made once, in this crate, and not again in each that uses it.
pub trait Compiled: Kernel {
    /// Makes values from the head on, which is at the start of a value or of a pair.
    /// `first` is the index of `out[0]` within the whole fill.
    fn produce(&self, tape: &mut Tape, first: usize, out: &mut [Self::Value]);

    /// The same for whole, aligned vectors, and a kernel that [streams](Kernel::STREAMS).
    fn produce_past_cache(&self, tape: &mut Tape, out: &mut [Self::Value]) {
        stream(out, Self::LAYOUT.tile, |out| {
            let (len, retry) = (Self::LAYOUT.bytes(out.len()), retry_at(tape, Self::LAYOUT));
            self.stream(&Tile { bytes: tape.peek(len), retry, first: 0 }, out);
            tape.advance(len);
        });
    }
}

#[inline(always)]
pub fn produce<K: Kernel>(kernel: &K, tape: &mut Tape, mut first: usize, out: &mut [K::Value]) {
    for out in out.chunks_mut(K::LAYOUT.tile) {
        let (len, retry) = (K::LAYOUT.bytes(out.len()), retry_at(tape, K::LAYOUT));
        kernel.run(&Tile { bytes: tape.peek(len), retry, first }, out);
        tape.advance(len);
        first = first.wrapping_add(out.len());
    }
}

/// The retry words for values from the head on.
#[inline(always)]
pub fn retry_at(tape: &Tape, layout: Layout) -> Retry {
    Retry { key: tape.key, cpu: tape.cpu, position: tape.position(), stride: layout.stride as u32 }
}

/// The part of the stream that some values read.
#[derive(Clone, Copy)]
pub struct Span {
    pub start: u128,
    /// Whether the first value is the second half of the pair at `start`.
    pub mid_pair: bool,
    end: u128,
    pending: Option<Pair>,
}

impl Engine {
    /// Where the next `count` values lie. There must be at least one.
    #[inline(always)]
    pub(super) fn span(&self, layout: Layout, count: u128) -> Result<Span, Error> {
        let (word, stride) = (layout.word as u128, layout.stride as u128);
        let mid_pair = layout.pair.is_some() && self.pending() == layout.pair;
        let position = self.tape.position();
        let start =
            if mid_pair { position - 2 * stride } else { (position + word - 1) & !(word - 1) };
        let values = count.min(2 * END) + u128::from(mid_pair);
        let pending = layout.pair.filter(|_| values % 2 == 1);
        let end = start + (values + u128::from(pending.is_some())) * stride;
        if end > END {
            return Err(Error::Position { count });
        }
        Ok(Span { start, mid_pair, end, pending })
    }

    /// Like [`span`](Self::span), for the methods that cannot return an error.
    #[inline(always)]
    #[track_caller]
    pub(super) fn expect_span(&self, layout: Layout, count: usize) -> Span {
        or_panic(self.span(layout, count as u128))
    }

    #[inline(always)]
    pub(super) fn move_past(&mut self, span: Span) {
        self.tape.seek(span.end);
        self.set_pending(span.pending);
        self.lookahead.clear();
    }

    pub(super) fn skip(&mut self, layout: Layout, count: u128) -> Result<(), Error> {
        if count > 0 {
            self.move_past(self.span(layout, count)?);
        }
        Ok(())
    }

    #[inline]
    #[track_caller]
    pub(super) fn fill_with<K: Compiled>(&mut self, kernel: &K, out: &mut [K::Value]) {
        if size_of_val(out) < memory::LARGE {
            return self.fill_cached(kernel, 0, out);
        }
        self.expect_span(K::LAYOUT, out.len());
        let plan = memory::Plan::new(out);
        self.fill_piece(kernel, 0, out, &plan);
    }

    #[track_caller]
    pub(super) fn par_fill_with<K: Compiled>(&mut self, kernel: &K, out: &mut [K::Value]) {
        let start_cost = self.generator().seek_cost() * ROW_BYTES;
        let piece_len = threads::piece_len(out.len(), K::LAYOUT.cost, start_cost);
        if piece_len == out.len() {
            return self.fill_with(kernel, out);
        }
        self.expect_span(K::LAYOUT, out.len());
        let plan = memory::Plan::new(out);
        let last = threads::for_each_piece(out, piece_len, |first, piece| {
            let mut engine = self.clone();
            or_panic(engine.skip(K::LAYOUT, first as u128));
            engine.fill_piece(kernel, first, piece, &plan);
            engine
        });
        *self = last.expect("there are several pieces");
    }

    fn fill_piece<K: Compiled>(
        &mut self,
        kernel: &K,
        first: usize,
        out: &mut [K::Value],
        plan: &memory::Plan,
    ) {
        if !(K::STREAMS && plan.streaming) {
            return plan
                .for_each_part(out, &mut |at, part| self.fill_cached(kernel, first + at, part));
        }
        let part = aligned_part(out);
        self.fill_cached(kernel, first, &mut out[..part.start]);
        if !part.is_empty() {
            let span = self.expect_span(K::LAYOUT, part.len());
            self.tape.seek(span.start);
            kernel.produce_past_cache(&mut self.tape, &mut out[part.clone()]);
            self.move_past(span);
        }
        self.fill_cached(kernel, first + part.end, &mut out[part.end..]);
    }

    #[inline]
    #[track_caller]
    fn fill_cached<K: Compiled>(&mut self, kernel: &K, first: usize, out: &mut [K::Value]) {
        if out.is_empty() {
            return;
        }
        let span = self.expect_span(K::LAYOUT, out.len());
        self.tape.seek(span.start);
        let done = usize::from(span.mid_pair);
        if span.mid_pair {
            let mut pair = [K::Value::zeroed(); 2];
            kernel.produce(&mut self.tape, first.wrapping_sub(1), &mut pair);
            out[0] = pair[1];
        }
        kernel.produce(&mut self.tape, first + done, &mut out[done..]);
        self.move_past(span);
    }
}

#[inline(always)]
#[track_caller]
pub fn or_panic<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
