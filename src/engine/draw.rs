//! Values one at a time.

use super::fill::{Compiled, or_panic, retry_at};
use super::tape::{END, Tape};
use super::{Engine, Sampler};
use crate::distr::kernel::{Buffered, Direct};
use crate::error::Error;
use crate::simd::{Lane, Unsigned, with_scratch};
use alloc::vec::Vec;
use core::any::TypeId;

/// Values made ahead of the position. They are a cache: the position moves only as each is taken.
#[derive(Clone)]
pub struct Lookahead {
    /// The bits of each value. A pair starts at an even index.
    values: Vec<u64>,
    next: usize,
    source: (TypeId, [u64; 2]),
}

impl Lookahead {
    /// No more than the smallest tile, so that the words stay in the tape's buffer.
    const MOST: usize = 256;

    #[inline]
    pub fn new() -> Self {
        Self { values: Vec::new(), next: 0, source: (TypeId::of::<()>(), [0; 2]) }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.values.clear();
    }
}

impl Engine {
    #[inline(always)]
    #[track_caller]
    pub(super) fn draw_direct<K: Direct>(&mut self, kernel: &K) -> K::Value {
        let word = self.tape.word(|tape| prepare_word(tape, size_of::<K::Word>()));
        kernel.value(word, || {
            let mut retry = retry_at(&self.tape, K::LAYOUT);
            retry.position -= size_of::<K::Word>() as u128;
            retry
        })
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn draw_buffered<K: Buffered<Source: Compiled + 'static>>(
        &mut self,
        kernel: &K,
    ) -> K::Value {
        let source = (TypeId::of::<K::Source>(), kernel.identity());
        let ahead = &self.lookahead;
        let continues = ahead.source == source && self.mark == self.tape.short_position();
        let bits = match ahead.values.get(ahead.next) {
            Some(&bits) if continues => bits,
            _ => self.look_ahead(&kernel.source(), source, continues),
        };
        let layout = K::LAYOUT;
        let starts_group = layout.pair.is_none() || self.lookahead.next.is_multiple_of(2);
        self.tape.advance(if starts_group { layout.bytes(1) } else { 0 });
        self.set_pending(layout.pair.filter(|_| starts_group));
        self.lookahead.next += 1;
        kernel.finish(bytemuck::cast(<K::Value as Lane>::Bits::truncate(bits)))
    }

    /// For the distributions that are direct in `f64`, but not in `f32`.
    #[inline(always)]
    #[track_caller]
    pub(super) fn draw_by_type<K: Direct + Buffered<Source: Compiled + 'static>>(
        &mut self,
        kernel: &K,
    ) -> K::Value {
        if size_of::<K::Value>() == 8 {
            self.draw_direct(kernel)
        } else {
            self.draw_buffered(kernel)
        }
    }

    /// Refills the lookahead, with more values each time that a run continues. Returns the next.
    #[cold]
    #[track_caller]
    fn look_ahead<K: Compiled<Value: Lane>>(
        &mut self,
        kernel: &K,
        source: (TypeId, [u64; 2]),
        continues: bool,
    ) -> u64 {
        let span = self.expect_span(K::LAYOUT, 1);
        let wanted = (8 * self.lookahead.values.len()).clamp(2, Lookahead::MOST);
        let count = match continues && self.span(K::LAYOUT, wanted as u128).is_ok() {
            true => wanted,
            false => 1 + usize::from(K::LAYOUT.pair.is_some()),
        };
        let bits = |value| -> u64 { bytemuck::cast::<_, <K::Value as Lane>::Bits>(value).into() };
        let (tape, ahead) = (&mut self.tape, &mut self.lookahead);
        tape.seek(span.start);
        ahead.clear();
        with_scratch::<K::Value, { Lookahead::MOST }>(count, |values| {
            kernel.produce(tape, 0, values);
            ahead.values.extend(values.iter().copied().map(bits));
        });
        tape.seek(span.start + if span.mid_pair { K::LAYOUT.bytes(1) as u128 } else { 0 });
        (ahead.next, ahead.source) = (usize::from(span.mid_pair), source);
        ahead.values[ahead.next]
    }
}

#[cold]
fn prepare_word(tape: &mut Tape, size: usize) {
    let start = (tape.position() + size as u128 - 1) & !(size as u128 - 1);
    or_panic(if start < END { Ok(()) } else { Err(Error::Position { count: 1 }) });
    tape.seek(start);
    tape.peek(size);
}

/// The endless iterator of [`Sampler::iter`].
#[derive(Debug)]
pub struct Values<'a, D> {
    pub(super) sampler: &'a D,
    pub(super) rng: &'a mut Engine,
}

impl<D: Sampler> Iterator for Values<'_, D> {
    type Item = D::Output;

    #[inline]
    fn next(&mut self) -> Option<D::Output> {
        Some(self.sampler.draw(self.rng))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }

    fn nth(&mut self, n: usize) -> Option<D::Output> {
        self.sampler.skip(self.rng, n as u128);
        self.next()
    }
}
