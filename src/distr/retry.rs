//! Rejection without disturbing the stream.
//!
//! A value that needs more words than its fixed share takes them from the keyed function, at its
//! own position in the stream. So no value depends on how many attempts another one took.

use crate::key::{Blocks, Counter, Domain, Key, Offsets};
use crate::simd::{Cpu, MAX_LANES, Simd, Unsigned, Vector, ones};

/// The most values in a tile of a kernel that rejects.
pub const MAX_TILE: usize = 2048;

/// Keeps apart the words that one attempt at one value may need. The numbers are in the format.
#[derive(Clone, Copy)]
pub enum Slot {
    /// The attempt's words. Those beyond 128 bits come from slot 1.
    Words = 0,
    /// More bits for a uniform that sets a magnitude.
    Magnitude = 2,
    /// More bits for a uniform that is compared with a probability.
    Coin = 3,
}

/// The source of extra words for the values of a tile.
#[derive(Clone, Copy)]
pub struct Retry {
    pub key: Key,
    pub cpu: Cpu,
    /// The stream position of the tile's first value, and the distance to each next one.
    pub position: u128,
    pub stride: u32,
}

impl Retry {
    /// The source for the values from `index` on.
    #[inline]
    pub fn skip(&self, index: usize) -> Self {
        Self { position: self.position + index as u128 * u128::from(self.stride), ..*self }
    }

    /// 128 bits for value `index`.
    #[cold]
    pub fn bits(&self, index: usize, slot: Slot, attempt: u32) -> u128 {
        let index = self.skip(index).position;
        let counter = Counter { domain: Domain::Retry, index, slot: slot as u8, attempt };
        bytemuck::must_cast(self.key.block(counter))
    }

    /// The words of an attempt, for each picked value. Only the first `needed` are random.
    #[inline(always)]
    pub fn words<S: Simd, W: Unsigned>(
        &self,
        simd: S,
        picked: Picked,
        needed: usize,
    ) -> [Vector<S, W>; 4] {
        let [a, b, c, d] = self.block(simd, picked, 0);
        if W::BITS == 32 {
            return [a.cast(), b.cast(), c.cast(), d.cast()];
        }
        let [e, f, g, h] = if needed > 2 { self.block(simd, picked, 1) } else { [a, b, c, d] };
        [a.zip(b)[0].cast(), c.zip(d)[0].cast(), e.zip(f)[0].cast(), g.zip(h)[0].cast()]
    }

    #[inline(always)]
    fn block<S: Simd>(&self, simd: S, picked: Picked, slot: u8) -> [Vector<S, u32>; 4] {
        let Picked { indices, count, attempt } = picked;
        let counter = Counter { domain: Domain::Retry, index: self.position, slot, attempt };
        let offsets = Offsets { steps: indices, stride: self.stride, count };
        // The idle lanes get words that look ordinary, so that they take no slow path.
        let mut out: Blocks = [[0x5555_5555; MAX_LANES]; 4];
        self.key.blocks(self.cpu, &counter, &offsets, &mut out);
        let [a, b, c, d] = &out;
        [Vector::load(simd, a), Vector::load(simd, b), Vector::load(simd, c), Vector::load(simd, d)]
    }
}

/// Values gathered into the lanes of one vector, for one attempt.
#[derive(Clone, Copy)]
pub struct Picked<'a> {
    /// Indices within the tile. Those after the first `count` are valid, but idle.
    pub indices: &'a [u32; MAX_LANES],
    pub count: usize,
    /// Attempt 0 uses the stream's words.
    pub attempt: u32,
}

impl Picked<'_> {
    /// Writes each lane to the place of its value.
    #[inline(always)]
    pub fn scatter<T: Copy>(self, lanes: &[T], out: &mut [T]) {
        for (&index, &lane) in self.indices.iter().zip(&lanes[..self.count]) {
            out[index as usize] = lane;
        }
    }
}

/// The values of a tile that a first, quick pass could not finish.
pub struct Undecided([u64; MAX_TILE / 64]);

impl Undecided {
    /// How many values are retried together.
    const BATCH: usize = 448;

    #[inline(always)]
    pub fn new() -> Self {
        Self([0; _])
    }

    /// Marks the values from `at` on, which must be a multiple of the mask's number of lanes.
    #[inline(always)]
    pub fn mark(&mut self, at: usize, mask: u32) {
        self.0[at / 64 % (MAX_TILE / 64)] |= u64::from(mask) << (at % 64);
    }

    pub fn mark_all(&mut self) {
        self.0.fill(u64::MAX);
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        self.0.iter().fold(0, |all, bits| all | bits) != 0
    }

    /// Gives the marked values below `len` to `attempt`, `lanes` at a time, until it has accepted
    /// them all. It returns a mask of the lanes that it accepts.
    #[inline(always)]
    pub fn settle(
        &self,
        len: usize,
        lanes: usize,
        first_attempt: u32,
        mut attempt: impl FnMut(Picked) -> u32,
    ) {
        let (mut queue, mut next_word) = ([0; Self::BATCH + 64 + MAX_LANES], 0);
        while 64 * next_word < len {
            let mut queued = self.enqueue(&mut next_word, len, &mut queue);
            let mut number = first_attempt;
            while queued > 0 {
                let (mut at, mut kept) = (0, 0);
                while at < queued {
                    let indices = queue[at..].first_chunk().expect("the queue has slack");
                    let count = lanes.min(queued - at);
                    let accepted = attempt(Picked { indices, count, attempt: number });
                    for lane in ones(u64::from(!accepted) & ((1 << count) - 1)) {
                        queue[kept] = queue[at + lane];
                        kept += 1;
                    }
                    at += lanes;
                }
                (queued, number) = (kept, number + 1);
            }
        }
    }

    /// Lists marked values until a batch is full, and returns their number.
    #[inline(never)]
    fn enqueue(&self, next_word: &mut usize, len: usize, queue: &mut [u32]) -> usize {
        let mut queued = 0;
        while 64 * *next_word < len && queued < Self::BATCH {
            let first = 64 * *next_word;
            for bit in ones(self.0[*next_word] & u64::MAX >> (first + 64).saturating_sub(len)) {
                queue[queued] = (first + bit) as u32;
                queued += 1;
            }
            *next_word += 1;
        }
        queued
    }
}
