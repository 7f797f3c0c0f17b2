//! Rejection without disturbing the stream.
//!
//! A value that needs more words than its fixed share takes them from the keyed function, at its
//! own position in the stream. So no value depends on how many attempts another one took.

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

    /// The 128 bits of an attempt, for each picked value.
    #[inline(always)]
    pub fn blocks<const N: usize>(&self, slot: Slot, picked: Picked, out: &mut Blocks<N>) {
        let Picked { indices, count, attempt } = picked;
        let counter =
            Counter { domain: Domain::Retry, index: self.position, slot: slot as u8, attempt };
        let offsets = Offsets { steps: &indices[..N], stride: self.stride, count };
        self.key.blocks(self.cpu, &counter, &offsets, out.as_flattened_mut());
    }

    /// The same as words, for one vector of values. Words of 64 bits come twice.
    #[inline(always)]
    pub fn words<S: Simd, W: Unsigned>(
        &self,
        simd: S,
        slot: Slot,
        picked: Picked,
    ) -> [Vector<S, W>; 4] {
        // The idle lanes get words that look ordinary, so that they take no slow path.
        let mut blocks = [[0x5555_5555; MAX_LANES]; 4];
        self.blocks(slot, picked, &mut blocks);
        let [a, b, c, d] = rows(simd, &blocks, 0);
        if W::BITS == 32 {
            return [a.cast(), b.cast(), c.cast(), d.cast()];
        }
        let (low, high) = (a.zip(b)[0].cast(), c.zip(d)[0].cast());
        [low, high, low, high]
    }
}

/// The four words of the blocks from `at` on.
#[inline(always)]
pub fn rows<S: Simd, const N: usize>(
    simd: S,
    [a, b, c, d]: &Blocks<N>,
    at: usize,
) -> [Vector<S, u32>; 4] {
    let [a, b, c, d] = [&a[at..], &b[at..], &c[at..], &d[at..]];
    [Vector::load(simd, a), Vector::load(simd, b), Vector::load(simd, c), Vector::load(simd, d)]
}

/// The most values that are picked at a time.
pub const MOST_PICKED: usize = 64;

/// Values gathered side by side, for one attempt.
#[derive(Clone, Copy)]
pub struct Picked<'a> {
    /// Indices within the tile. Those after the first `count` are valid, but idle.
    pub indices: &'a [u16; MOST_PICKED],
    pub count: usize,
    /// Attempt 0 uses the stream's words.
    pub attempt: u32,
}

impl Picked<'_> {
    /// Each value's item, where value i has item `stride` i of `bytes`.
    #[inline(always)]
    pub fn gather<S: Simd, T: Lane>(self, simd: S, bytes: &[u8], stride: usize) -> Vector<S, T> {
        let mut lanes = Vector::splat(simd, T::zeroed());
        self.pick(lanes.lanes_mut(), item_of::<T>(bytes, stride));
        lanes
    }

    /// Sets each lane to `item` of its index. Inlined and unrolled, this would swamp the registers.
    #[inline(never)]
    pub fn pick<T: Copy>(self, lanes: &mut [T], item: impl Fn(usize) -> T) {
        let (busy, idle) = lanes.split_at_mut(self.count);
        for (lane, &index) in busy.iter_mut().zip(self.indices) {
            *lane = item(index.into());
        }
        idle.fill(busy[0]);
    }

    /// Writes each lane to the place of its value.
    #[inline(always)]
    pub fn scatter<T: Copy>(self, lanes: &[T], out: &mut [T]) {
        for (&index, &lane) in self.indices.iter().zip(&lanes[..self.count]) {
            out[index as usize] = lane;
        }
    }
}

/// Made apart from any backend, so that [`Picked::pick`] is compiled for it only once.
fn item_of<T: Lane>(bytes: &[u8], stride: usize) -> impl Fn(usize) -> T {
    move |index| {
        bytemuck::pod_read_unaligned(&bytes[stride * size_of::<T>() * index..][..size_of::<T>()])
    }
}
