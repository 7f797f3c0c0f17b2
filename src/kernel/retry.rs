//! Rejection without disturbing the stream.
//!
//! A value that needs more words than its fixed share takes them from Threefry, with its own
//! position in the stream as the counter. So no value depends on how many attempts another took.

use crate::key::{Blocks, Counter, Domain, Key, Offsets};
use crate::simd::{Cpu, Lane, MAX_LANES, Simd, Unsigned, Vector};

/// Keeps apart the words that one attempt at one value may need. The numbers are in the format.
#[derive(Clone, Copy)]
pub enum Slot {
    /// The attempt's words.
    Words = 0,
    /// More bits for a uniform that sets a magnitude.
    Magnitude = 1,
    /// More bits for a uniform that is compared with a probability.
    Coin = 2,
}

/// A stream, and a position in it from which offsets are counted.
#[derive(Clone, Copy)]
pub struct Origin {
    pub key: Key,
    pub cpu: Cpu,
    pub position: u128,
}

/// The source of retry bits for the values of a tile.
#[derive(Clone, Copy)]
pub struct Retry<'a> {
    pub origin: &'a Origin,
    /// The bytes from there to the first value, and from each value to the next.
    pub offset: usize,
    pub stride: usize,
}

impl<'a> Retry<'a> {
    /// The position of the first value.
    #[inline(always)]
    pub fn position(self) -> u128 {
        self.origin.position.wrapping_add(self.offset as u128)
    }

    /// The source for the values from `index` on.
    #[inline(always)]
    pub fn skip(self, index: usize) -> Self {
        Self { offset: self.offset + index * self.stride, ..self }
    }

    #[inline(always)]
    fn counter(self, slot: Slot, attempt: u32) -> Counter {
        Counter { domain: Domain::Retry, index: self.position(), slot: slot as u8, attempt }
    }

    /// 128 bits for the first value.
    #[cold]
    pub fn bits(self, slot: Slot, attempt: u32) -> u128 {
        bytemuck::must_cast(self.origin.key.block(self.counter(slot, attempt)))
    }

    /// The 128 bits of an attempt, for each picked value.
    #[inline(always)]
    pub fn blocks<const N: usize>(self, slot: Slot, picked: Picked, out: &mut Blocks<N>) {
        let Picked { indices, count, attempt } = picked;
        let offsets = Offsets { steps: &indices[..N], stride: self.stride as u32, count };
        let Origin { key, cpu, .. } = self.origin;
        key.blocks(*cpu, &self.counter(slot, attempt), &offsets, out.as_flattened_mut());
    }

    /// For the first attempts at consecutive values, from `at` on.
    #[inline(always)]
    pub fn run(self, at: usize) -> Retries<'a> {
        Retries { source: self.skip(at), order: Order::Run, attempt: 0 }
    }

    /// The same for pairs, in the order that [`Vector::unzip_unordered`] leaves them.
    #[inline(always)]
    pub fn pairs(self, at: usize) -> Retries<'a> {
        Retries { order: Order::Pairs, ..self.run(at) }
    }

    #[inline(always)]
    pub fn picked(self, Picked { indices, count, attempt }: Picked<'a>) -> Retries<'a> {
        Retries { source: self, order: Order::Picked(indices, count), attempt }
    }
}

/// The retry bits of one attempt at the values in a vector's lanes.
#[derive(Clone, Copy)]
pub struct Retries<'a> {
    source: Retry<'a>,
    order: Order<'a>,
    /// Attempt 0 uses the stream's words.
    pub attempt: u32,
}

#[derive(Clone, Copy)]
enum Order<'a> {
    Run,
    Pairs,
    Picked(&'a [u16; MOST_PICKED], usize),
}

impl<'a> Retries<'a> {
    /// The index of the value in `lane`, or of the first of its pair.
    #[inline(always)]
    fn index<S: Simd, W: Unsigned>(self, simd: S, lane: usize) -> usize {
        match self.order {
            Order::Run => lane,
            Order::Picked(indices, _) => indices[lane].into(),
            Order::Pairs => {
                let first = Vector::<S, W>::indices(simd);
                let [offsets, _] = first.unzip_unordered(first + simd.lanes::<W>() as u64);
                offsets.lanes()[lane].into() as usize
            }
        }
    }

    /// The source for the value in one lane of `W`s.
    #[inline(always)]
    pub fn lane<S: Simd, W: Unsigned>(self, simd: S, lane: usize) -> Retry<'a> {
        self.source.skip(self.index::<S, W>(simd, lane))
    }

    /// 128 bits for the value in one lane of `W`s.
    #[inline(always)]
    pub fn bits<S: Simd, W: Unsigned>(self, simd: S, lane: usize, slot: Slot) -> u128 {
        self.lane::<S, W>(simd, lane).bits(slot, self.attempt)
    }

    /// How many of the lanes hold a value that is wanted.
    #[inline(always)]
    pub fn count<S: Simd, W: Unsigned>(self, simd: S) -> usize {
        if let Order::Picked(_, count) = self.order { count } else { simd.lanes::<W>() }
    }

    /// 128 bits for each lane, as words. Words of 64 bits come twice.
    #[inline(always)]
    pub fn words<S: Simd, W: Unsigned>(self, simd: S, slot: Slot) -> [Vector<S, W>; 4] {
        if S::IS_SCALAR {
            let bits = self.bits::<S, W>(simd, 0, slot);
            let mut words = [Vector::splat(simd, W::zeroed()); 4];
            for (i, word) in words.iter_mut().enumerate() {
                *word = Vector::splat(simd, W::truncate((bits >> (i * W::BITS % 128)) as u64));
            }
            return words;
        }
        let listed;
        let indices = match self.order {
            Order::Picked(indices, _) => indices,
            _ => {
                let lanes = simd.lanes::<W>();
                listed = core::array::from_fn(|lane| self.index::<S, W>(simd, lane % lanes) as u16);
                &listed
            }
        };
        // The idle lanes get words that look ordinary, so that they take no slow path.
        let mut blocks = [[0x5555_5555; MAX_LANES]; 4];
        let picked = Picked { indices, count: self.count::<S, W>(simd), attempt: self.attempt };
        self.source.blocks(slot, picked, &mut blocks);
        let mut rows = [Vector::splat(simd, W::zeroed()); 4];
        for (row, words) in rows.iter_mut().zip(&blocks) {
            *row = Vector::load_narrow(
                simd,
                words,
                #[inline(always)]
                |word| W::truncate(word.into()),
            );
        }
        if W::BITS == 32 {
            return rows;
        }
        let (low, high) = (rows[0] | rows[1] << 32, rows[2] | rows[3] << 32);
        [low, high, low, high]
    }
}

/// The most values that are picked at a time.
pub const MOST_PICKED: usize = 64;

/// Values gathered side by side, for one attempt.
#[derive(Clone, Copy)]
pub struct Picked<'a> {
    /// Indices within the tile. Those after the first `count` are valid, but idle.
    pub indices: &'a [u16; MOST_PICKED],
    pub count: usize,
    pub attempt: u32,
}

impl Picked<'_> {
    /// Each value's item, where value i has item `stride` i of `bytes`.
    #[inline(always)]
    pub fn gather<S: Simd, T: Lane>(self, simd: S, bytes: &[u8], stride: usize) -> Vector<S, T> {
        let mut lanes = Vector::splat(simd, T::zeroed());
        self.gather_into(lanes.lanes_mut(), bytes, stride);
        lanes
    }

    /// Inlined and unrolled, this would swamp the registers.
    #[inline(never)]
    fn gather_into<T: Lane>(self, lanes: &mut [T], bytes: &[u8], stride: usize) {
        for (lane, &index) in lanes.iter_mut().zip(self.indices) {
            let item = &bytes[stride * size_of::<T>() * usize::from(index)..][..size_of::<T>()];
            *lane = bytemuck::pod_read_unaligned(item);
        }
    }

    /// Writes each lane to the place of its value.
    #[inline(always)]
    pub fn scatter<T: Copy>(self, lanes: &[T], out: &mut [T]) {
        for (&index, &lane) in self.indices.iter().zip(&lanes[..self.count]) {
            out[index as usize] = lane;
        }
    }
}
