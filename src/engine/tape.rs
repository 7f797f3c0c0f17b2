//! A generator's output as one stream of bytes, with a movable head.
//!
//! Only the generator, the key and the position matter to the values. The lanes and the buffer are
//! caches, built when first needed.

use crate::generators::{Generator, Lanes, ROW_BYTES, Row};
use crate::key::Key;
use crate::simd::{Cpu, MAX_BYTES};
use alloc::vec::Vec;
use bytemuck::{Pod, Zeroable};

/// The stream's length in bytes: 2^70 words, after which xoshiro's lanes would meet.
pub const END: u128 = 1 << 72;

/// A kernel may read this far past the bytes that it asked for, to complete its last vectors.
const SLACK_BYTES: usize = 4 * MAX_BYTES;
/// A run of small reads buffers more and more, up to this.
const READ_AHEAD_ROWS: usize = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct AlignedRow(Row);

#[derive(Clone)]
pub struct Tape {
    pub generator: Generator,
    pub key: Key,
    pub cpu: Cpu,
    lanes: Option<Lanes>,
    /// Empty, or at least [`SLACK_BYTES`] longer than `filled`.
    buffer: Vec<AlignedRow>,
    /// The position of the buffer's first byte: a whole number of rows.
    base: u128,
    /// How many bytes of the buffer hold the stream: a whole number of rows.
    filled: usize,
    /// The position, counted from `base`. It may lie past `filled`.
    cursor: usize,
}

impl Tape {
    #[inline]
    pub fn new(generator: Generator, key: Key, cpu: Cpu) -> Self {
        Self { generator, key, cpu, lanes: None, buffer: Vec::new(), base: 0, filled: 0, cursor: 0 }
    }

    #[inline]
    pub fn position(&self) -> u128 {
        self.base + self.cursor as u128
    }

    /// The low bits of the position, which are cheaper to get. No run of reads can wrap them.
    #[inline]
    pub fn short_position(&self) -> u64 {
        (self.base as u64).wrapping_add(self.cursor as u64)
    }

    #[inline]
    pub fn seek(&mut self, position: u128) {
        if position.wrapping_sub(self.base) <= self.filled as u128 {
            self.cursor = (position - self.base) as usize;
        } else {
            self.cursor = position as usize % ROW_BYTES;
            (self.base, self.filled) = (position - self.cursor as u128, 0);
        }
    }

    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.cursor += bytes;
    }

    /// Reads a word, after `prepare` has aligned the head to it and buffered it, if need be.
    ///
    /// The cursor is stored once, after both paths have met. That lets the compiler keep it in a
    /// register throughout a loop of calls.
    #[inline(always)]
    pub fn word<W: Pod>(&mut self, prepare: impl FnOnce(&mut Self)) -> W {
        let mut at = self.cursor;
        if !at.is_multiple_of(size_of::<W>()) || at >= self.filled {
            prepare(self);
            at = self.cursor;
        }
        self.cursor = at + size_of::<W>();
        bytemuck::must_cast_slice(&self.buffer)[at / size_of::<W>()]
    }

    /// The next `len` bytes, which must not be zero or pass [`END`], and then slack.
    #[inline]
    pub fn peek(&mut self, len: usize) -> &[u8] {
        if self.cursor + len > self.filled {
            self.refill(len);
        }
        &bytemuck::must_cast_slice(&self.buffer)[self.cursor..]
    }

    fn refill(&mut self, len: usize) {
        let (passed, buffered) = (self.cursor / ROW_BYTES, self.filled / ROW_BYTES);
        let kept = buffered.saturating_sub(passed);
        if kept > 0 {
            self.buffer.copy_within(passed..buffered, 0);
        }
        self.base += (passed * ROW_BYTES) as u128;
        self.cursor %= ROW_BYTES;

        let rows_to_end = (END - self.base) / ROW_BYTES as u128;
        let ahead = ((2 * buffered).min(READ_AHEAD_ROWS) as u128).min(rows_to_end) as usize;
        let rows = (self.cursor + len).div_ceil(ROW_BYTES).max(ahead);
        let capacity = rows + SLACK_BYTES / ROW_BYTES;
        if self.buffer.len() < capacity {
            // Slack of zeros would look like a far tail, and send kernels down their slow paths.
            self.buffer.resize(capacity, AlignedRow([0x55; ROW_BYTES]));
        }
        self.filled = rows * ROW_BYTES;
        let first = self.base / ROW_BYTES as u128 + kept as u128;
        Lanes::reach(&mut self.lanes, self.generator, self.key, self.cpu, first)
            .generate(self.cpu, bytemuck::must_cast_slice_mut(&mut self.buffer[kept..rows]));
    }

    /// Reads bytes that do not pass [`END`]. Whole rows of a long read skip the buffer.
    #[inline]
    pub fn read(&mut self, out: &mut [u8]) {
        let buffered = self.filled.max(self.cursor.next_multiple_of(ROW_BYTES)) - self.cursor;
        if out.len() < buffered + 4 * ROW_BYTES {
            return self.copy(out);
        }
        let (head, rest) = out.split_at_mut(buffered);
        let (rows, tail) = rest.as_chunks_mut::<ROW_BYTES>();
        self.copy(head);
        let position = self.position();
        let first = position / ROW_BYTES as u128;
        Lanes::reach(&mut self.lanes, self.generator, self.key, self.cpu, first)
            .generate(self.cpu, rows);
        self.seek(position + size_of_val(rows) as u128);
        self.copy(tail);
    }

    #[inline]
    fn copy(&mut self, out: &mut [u8]) {
        if !out.is_empty() {
            out.copy_from_slice(&self.peek(out.len())[..out.len()]);
            self.advance(out.len());
        }
    }
}
