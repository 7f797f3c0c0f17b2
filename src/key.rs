//! Threefry, the keyed function from which all keys, lane states and retry bits derive.
//!
//! This is Threefry4x32-20, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as
//! 1, 2, 3" (2011). Its counter holds an index of 80 bits, a slot, a [`Domain`] and an attempt.

use crate::simd::{Arx, Cpu, MAX_LANES, Simd, Twice, Vector, vectorize};
use core::num::Wrapping;

/// Keeps the uses of one key apart. The numbers are part of the format.
#[derive(Clone, Copy)]
pub enum Domain {
    SeedNumber = 1,
    SeedBytes = 2,
    SeedLength = 3,
    Stream = 4,
    Lanes = 5,
    Retry = 6,
    Job = 7,
    Batch = 8,
    Spare = 9,
}

/// An input of Threefry.
#[derive(Clone, Copy)]
pub struct Counter {
    pub domain: Domain,
    /// Below 2^80.
    pub index: u128,
    pub slot: u8,
    pub attempt: u32,
}

impl Counter {
    #[inline]
    pub fn new(domain: Domain, index: u128) -> Self {
        Self { domain, index, slot: 0, attempt: 0 }
    }

    #[inline(always)]
    fn words(self) -> [u32; 4] {
        let tags = (self.domain as u32) << 24 | u32::from(self.slot) << 16;
        let [low, middle, high, _] = bytemuck::must_cast::<u128, [u32; 4]>(self.index);
        [low, middle, high | tags, self.attempt]
    }
}

/// The first `count` of `steps`, each times `stride`. Those products must be below 2^16.
pub struct Offsets<'a> {
    /// A multiple of [`MAX_LANES`] long.
    pub steps: &'a [u16],
    pub stride: u32,
    pub count: usize,
}

/// Outputs for several counters: `blocks[w][i]` is word `w` for counter `i`.
pub type Blocks<const N: usize = MAX_LANES> = [[u32; N]; 4];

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

/// The 128 bits that identify a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub [u32; 4]);

impl Key {
    /// The key that `index` names within a domain.
    pub fn derive(self, domain: Domain, index: u128) -> Self {
        Self(self.block(Counter::new(domain, index)))
    }

    /// Chains through `bytes` eight at a time, and then through their number.
    pub fn absorb(self, bytes: &[u8]) -> Self {
        let chained = bytes.chunks(8).fold(self, |key, chunk| {
            let mut padded = [0; 16];
            padded[..chunk.len()].copy_from_slice(chunk);
            key.derive(Domain::SeedBytes, u128::from_le_bytes(padded))
        });
        chained.derive(Domain::SeedLength, bytes.len() as u128)
    }

    pub fn block(self, counter: Counter) -> [u32; 4] {
        threefry(self, counter.words().map(Wrapping), Wrapping).map(|word| word.0)
    }

    /// The blocks whose indices are that of `counter` plus each of the offsets.
    /// `out` is flattened [`Blocks`], as long as the steps.
    pub fn blocks(&self, cpu: Cpu, counter: &Counter, offsets: &Offsets, out: &mut [u32]) {
        // Vectors do not pay for one block, and cannot carry out of the index's first word.
        if offsets.count > 1 && counter.index as u32 <= u32::MAX << 16 {
            return vectorize!(cpu, |simd| blocks(Twice(simd), *self, *counter, offsets, out));
        }
        for (at, &step) in offsets.steps[..offsets.count].iter().enumerate() {
            let index = counter.index + u128::from(u32::from(step) * offsets.stride);
            let column = out[at..].iter_mut().step_by(offsets.steps.len());
            column
                .zip(self.block(Counter { index, ..*counter }))
                .for_each(|(out, word)| *out = word);
        }
    }

    /// `count` blocks of a domain, from index `first` on.
    #[inline]
    pub fn consecutive_blocks(
        &self,
        cpu: Cpu,
        domain: Domain,
        first: u128,
        count: usize,
        out: &mut Blocks,
    ) {
        const STEPS: [u16; MAX_LANES] = {
            let (mut steps, mut i) = ([0; _], 0);
            while i < MAX_LANES {
                (steps[i], i) = (i as u16, i + 1);
            }
            steps
        };
        let offsets = Offsets { steps: &STEPS, stride: 1, count };
        self.blocks(cpu, &Counter::new(domain, first), &offsets, out.as_flattened_mut());
    }
}

#[inline(always)]
fn blocks<S: Simd>(
    simd: S,
    key: Key,
    counter: Counter,
    &Offsets { steps, stride, count }: &Offsets,
    out: &mut [u32],
) {
    let [low, middle, high, attempt] = counter.words();
    let mut at = 0;
    while at < count {
        let low =
            Vector::load_narrow(simd, &steps[at..], u32::from) * u64::from(stride) + u64::from(low);
        let input = [
            low,
            Vector::splat(simd, middle),
            Vector::splat(simd, high),
            Vector::splat(simd, attempt),
        ];
        let output = threefry(
            key,
            input,
            #[inline(always)]
            |word| Vector::splat(simd, word),
        );
        for (row, word) in output.iter().enumerate() {
            word.store(&mut out[row * steps.len() + at..]);
        }
        at += Vector::<S, u32>::LANES;
    }
}

#[inline(always)]
fn threefry<W: Arx>(Key(key): Key, counter: [W; 4], splat: impl Fn(u32) -> W) -> [W; 4] {
    const ROTATIONS: [[usize; 8]; 2] =
        [[10, 26, 11, 21, 13, 27, 23, 5], [6, 20, 17, 11, 25, 10, 18, 20]];
    let key = [key[0], key[1], key[2], key[3], 0x1BD1_1BDA ^ key[0] ^ key[1] ^ key[2] ^ key[3]];

    let [mut a, mut b, mut c, mut d] = counter;
    macro_rules! add_key {
        ($n:literal) => {
            a = a + splat(key[$n % 5]);
            b = b + splat(key[($n + 1) % 5]);
            c = c + splat(key[($n + 2) % 5]);
            d = d + splat(key[($n + 3) % 5].wrapping_add($n));
        };
    }
    // Unrolled by a macro, since every rotation must be a constant.
    macro_rules! four_rounds_and_key {
        ($($n:literal)*) => {$(
            let r = ROTATIONS[($n + 1) % 2];
            (a, b, c, d) = mix(a, b, c, d, r[0], r[1]);
            (a, d, c, b) = mix(a, d, c, b, r[2], r[3]);
            (a, b, c, d) = mix(a, b, c, d, r[4], r[5]);
            (a, d, c, b) = mix(a, d, c, b, r[6], r[7]);
            add_key!($n);
        )*};
    }
    add_key!(0);
    four_rounds_and_key!(1 2 3 4 5);
    [a, b, c, d]
}

#[inline(always)]
fn mix<W: Arx>(a: W, b: W, c: W, d: W, first: usize, second: usize) -> (W, W, W, W) {
    let (a, c) = (a + b, c + d);
    (a, b.rotl(first) ^ a, c, d.rotl(second) ^ c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_are_right_where_their_indices_carry() {
        let (key, steps) = (Key([1, 2, 3, 4]), core::array::from_fn::<_, 32, _>(|i| 65 * i as u16));
        for before in [0, 1, 1000, 64_480, 65_535, 65_536, 65_537] {
            let (counter, mut out) =
                (Counter::new(Domain::Retry, (1 << 64) - before), [[0; 32]; 4]);
            let offsets = Offsets { steps: &steps, stride: 32, count: 32 };
            key.blocks(Cpu::best(), &counter, &offsets, out.as_flattened_mut());
            for (i, step) in steps.into_iter().enumerate() {
                let index = counter.index + 32 * u128::from(step);
                assert_eq!(out.map(|row| row[i]), key.block(Counter { index, ..counter }));
            }
        }
    }

    /// From Random123's `kat_vectors`.
    #[test]
    fn threefry_gives_the_published_answers() {
        let block = |word| threefry(Key([word; 4]), [Wrapping(word); 4], Wrapping).map(|out| out.0);
        assert_eq!(block(0), [0x9c6ca96a, 0xe17eae66, 0xfc10ecd4, 0x5256a7d8]);
        assert_eq!(block(u32::MAX), [0x2a881696, 0x57012287, 0xf6c7446e, 0xa16a6732]);
    }
}
