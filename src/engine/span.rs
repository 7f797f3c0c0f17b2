//! Where values lie in the stream, which is all that skipping them takes.

use super::Engine;
use crate::error::Error;
use crate::kernel::{END, Layout, Pair};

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
    pub(crate) fn span(&self, layout: Layout, count: u128) -> Result<Span, Error> {
        let (word, stride) = (layout.word as u128, layout.stride as u128);
        let mid_pair = layout.pair.is_some() && self.pending() == layout.pair;
        let position = self.reader.position();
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
        self.reader.seek(span.end);
        self.set_pending(span.pending);
        self.run.stop();
    }

    pub(crate) fn skip(&mut self, layout: Layout, count: u128) -> Result<(), Error> {
        if count > 0 {
            self.move_past(self.span(layout, count)?);
        }
        Ok(())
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
