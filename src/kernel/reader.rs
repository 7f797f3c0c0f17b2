//! A buffered, seekable reader of a generator's output as one stream of bytes.
//!
//! Only the generator, the key and the position matter to the values. All else is a cache, built
//! when first needed.

use super::retry::Origin;
use super::{Layout, Many, Retry, Tile};
use crate::error::Error;
use crate::generators::{Convert, Generator, ROW_BYTES, Row, State, Unchanged, sfc32};
use crate::key::Key;
use crate::simd::{Cpu, MAX_BYTES};
use alloc::boxed::Box;
use alloc::vec::Vec;
use bytemuck::{must_cast_slice, must_cast_slice_mut};
use core::any::Any;
use core::panic::{RefUnwindSafe, UnwindSafe};

/// The stream's length in bytes: 2^70 words, after which xoshiro's lanes would meet.
pub const END: u128 = 1 << 72;

/// A kernel may read this far past the bytes that it asked for, to complete its last vectors.
pub(super) const SLACK_BYTES: usize = 4 * MAX_BYTES;
/// A run of small reads buffers more and more, up to this.
const READ_AHEAD_ROWS: usize = 16;

const CACHE_LINE: usize = 64;

/// Whatever a kernel last found worth keeping for its next call. A clone starts without it.
#[derive(Default)]
pub struct Memo(pub Option<Box<dyn Any + Send + Sync + UnwindSafe + RefUnwindSafe>>);

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self(None)
    }
}

#[derive(Clone)]
pub struct Reader {
    pub generator: Generator,
    /// Its position is that which the buffer's first byte would have. It may wrap below zero.
    pub origin: Origin,
    pub memo: Memo,
    state: Option<State>,
    /// Empty, or at least [`SLACK_BYTES`] longer than `filled`.
    buffer: Vec<u128>,
    /// The bytes from `start` to `filled` hold the stream: whole rows, or a part of the very first.
    /// They are aligned by hand, since an aligned allocation costs more than a few values do.
    start: usize,
    filled: usize,
    /// The position, counted from the origin. It may lie past `filled`.
    cursor: usize,
}

impl Reader {
    #[inline]
    pub fn new(generator: Generator, key: Key, cpu: Cpu) -> Self {
        let (origin, memo) = (Origin { key, cpu, position: 0 }, Memo::default());
        Self {
            generator,
            origin,
            memo,
            state: None,
            buffer: Vec::new(),
            start: 0,
            filled: 0,
            cursor: 0,
        }
    }

    #[inline]
    pub fn position(&self) -> u128 {
        self.origin.position.wrapping_add(self.cursor as u128)
    }

    /// The low bits of the position, which are cheaper to get. No run of reads can wrap them.
    #[inline]
    pub fn short_position(&self) -> u64 {
        (self.origin.position as u64).wrapping_add(self.cursor as u64)
    }

    #[inline]
    pub fn seek(&mut self, position: u128) {
        let cursor = position.wrapping_sub(self.origin.position);
        if (self.start as u128..=self.filled as u128).contains(&cursor) {
            self.cursor = cursor as usize;
        } else {
            (self.start, self.filled, self.cursor) = (0, 0, position as usize % ROW_BYTES);
            self.origin.position = position - self.cursor as u128;
        }
    }

    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.cursor += bytes;
    }

    #[inline]
    pub fn rewind(&mut self, bytes: usize) {
        if self.cursor >= self.start + bytes {
            self.cursor -= bytes;
        } else {
            self.seek(self.position() - bytes as u128);
        }
    }

    /// Moves past the words of one value, or pair, and gives them.
    ///
    /// The cursor is stored once, after all paths have met. That lets the compiler keep it in a
    /// register throughout a loop of calls.
    ///
    /// # Panics
    ///
    /// If they pass the end of the stream.
    #[inline(always)]
    pub fn take<M>(&mut self, layout: Layout, mode: M) -> Tile<'_, M> {
        let (mut at, len) = (self.cursor, layout.bytes(1));
        if !at.is_multiple_of(layout.word) || at + len > self.filled {
            at = self.prepare(layout.word, len);
        }
        self.cursor = at + len;
        let bytes = must_cast_slice(&self.buffer).get(at..at + len);
        let retry = Retry { origin: &self.origin, offset: at, stride: layout.stride };
        Tile { mode, bytes: bytes.expect("the words are buffered"), retry }
    }

    /// Aligns the cursor to a word, buffers `len` bytes, and returns the cursor.
    #[cold]
    fn prepare(&mut self, word: usize, len: usize) -> usize {
        let aligned = (self.cursor + word - 1) & !(word - 1);
        if aligned + len <= self.filled {
            return aligned;
        }
        let end = self.origin.position.wrapping_add((aligned + len) as u128);
        assert!(end <= END, "{}", Error::Position { count: 1 });
        self.cursor = aligned;
        self.refill(len);
        self.cursor
    }

    /// The words of the next `count` values, which must not be none or pass [`END`].
    #[inline(always)]
    pub fn tile(&mut self, layout: Layout, count: usize) -> Tile<'_> {
        let len = layout.bytes(count);
        if self.cursor + len > self.filled {
            self.refill(len);
        }
        let retry = Retry { origin: &self.origin, offset: self.cursor, stride: layout.stride };
        Tile { mode: Many, bytes: &must_cast_slice(&self.buffer)[self.cursor..], retry }
    }

    /// Cuts `out` into tiles, and calls `f` with the index of each, its words and its values.
    #[inline(always)]
    pub fn for_each_tile<T>(
        &mut self,
        layout: Layout,
        out: &mut [T],
        mut f: impl FnMut(usize, &Tile, &mut [T]),
    ) {
        for (number, out) in out.chunks_mut(layout.tile()).enumerate() {
            f(number * layout.tile(), &self.tile(layout, out.len()), out);
            self.advance(layout.bytes(out.len()));
        }
    }

    /// Buffers from the cursor's row on, to at least `len` bytes past the cursor.
    fn refill(&mut self, len: usize) {
        let (Origin { key, cpu, .. }, position) = (self.origin, self.position());
        let (row, within) = (position / ROW_BYTES as u128, position as usize % ROW_BYTES);
        let (passed, buffered) = (self.cursor - within, (self.filled - self.start) / ROW_BYTES);
        let kept = self.filled.saturating_sub(passed) / ROW_BYTES;
        let ahead =
            ((2 * buffered).min(READ_AHEAD_ROWS) as u128).min(END / ROW_BYTES as u128 - row);
        let rows = (within + len).div_ceil(ROW_BYTES).max(ahead as usize);
        let is_new = (row, self.filled) == (0, 0);

        self.reserve(rows);
        let bytes: &mut [u8] = must_cast_slice_mut(&mut self.buffer);
        let start = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE / 16 * 16;
        if kept > 0 {
            bytes.copy_within(passed..passed + kept * ROW_BYTES, start);
        }
        let new_rows = &mut bytes[start..].as_chunks_mut().0[kept..rows];
        // A stream that is made for a few words should not pay for all its lanes.
        let filled =
            if is_new && self.generator == Generator::Sfc32 && within + len <= sfc32::FIRST_BYTES {
                sfc32::first_words(key, cpu, within + len, &mut new_rows[0])
            } else {
                State::reach(&mut self.state, self.generator, key, cpu, row + kept as u128)
                    .generate(cpu, Unchanged, new_rows);
                rows * ROW_BYTES
            };
        (self.start, self.filled, self.cursor) = (start, start + filled, start + within);
        self.origin.position = position.wrapping_sub(self.cursor as u128);
    }

    #[inline]
    fn reserve(&mut self, rows: usize) {
        let len = (CACHE_LINE + rows * ROW_BYTES + SLACK_BYTES) / size_of::<u128>();
        if self.buffer.len() < len {
            // Slack of zeros would look like a far tail, and send kernels down their slow paths.
            self.buffer.resize(len, u128::MAX / 3);
        }
    }

    /// The bytes from the position to the first row that is not yet begun.
    #[inline]
    pub fn buffered(&self) -> usize {
        let end = self.filled.max(self.cursor) - self.start;
        self.start + end.next_multiple_of(ROW_BYTES) - self.cursor
    }

    /// Makes rows without the buffer. The position must be at the start of one.
    #[inline]
    pub fn generate(&mut self, convert: impl Convert, rows: &mut [Row]) {
        if !rows.is_empty() {
            let (Origin { key, cpu, .. }, position) = (self.origin, self.position());
            State::reach(&mut self.state, self.generator, key, cpu, position / ROW_BYTES as u128)
                .generate(cpu, convert, rows);
            self.seek(position + size_of_val(rows) as u128);
        }
    }
}

#[cfg(test)]
impl Reader {
    /// A reader whose next 64 KiB are `pattern`, over and over.
    pub fn repeating(cpu: Cpu, pattern: &[u8], position: u128) -> Self {
        let mut reader = Self::new(Generator::Sfc32, Key([1, 2, 3, 4]), cpu);
        (reader.origin.position, reader.filled) = (position, 1 << 16);
        reader.reserve(reader.filled / ROW_BYTES);
        let bytes: &mut [u8] = must_cast_slice_mut(&mut reader.buffer);
        bytes.iter_mut().zip(pattern.iter().cycle()).for_each(|(byte, &next)| *byte = next);
        reader
    }
}
