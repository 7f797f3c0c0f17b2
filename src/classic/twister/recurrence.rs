//! The Mersenne Twister's recurrence and tempering, in vectors.
//!
//! ```text
//! y        = the upper bits of x[k], and the lower 31 of x[k + 1]
//! x[k + n] = x[k + m] ^ (y >> 1) ^ (a if y is odd)
//! output   = temper(x[k + n])
//! ```
//!
//! A term needs none of the n - m before it, so consecutive terms fill a vector. A block of n
//! replaces the last in place, and is tempered before it leaves the registers.

use super::Output;
use crate::simd::{Cpu, Simd, Vector, vectorize};
use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use core::marker::PhantomData;

/// The size of n terms, for either width. It is 39 of the widest vectors.
pub const BLOCK_BYTES: usize = 2496;
const VECTOR_BYTES: usize = 64;

/// How many low bits of the oldest term have no effect.
pub const LOWER_BITS: usize = 31;
pub const LOWER_MASK: u64 = (1 << LOWER_BITS) - 1;

/// The constants for words of type `W`, under their letters in the C++ standard.
pub struct Constants<W>(PhantomData<W>);

impl<W: Output> Constants<W> {
    pub const N: usize = BLOCK_BYTES / size_of::<W>();
    pub const M: usize = Self::by_width(397, 156);
    pub const A: u64 = Self::by_width(0x9908_B0DF, 0xB502_6F5A_A966_19E9);
    const U: usize = Self::by_width(11, 29);
    const D: u64 = Self::by_width(0xFFFF_FFFF, 0x5555_5555_5555_5555);
    const S: usize = Self::by_width(7, 17);
    const B: u64 = Self::by_width(0x9D2C_5680, 0x71D6_7FFF_EDA6_0000);
    const T: usize = Self::by_width(15, 37);
    const C: u64 = Self::by_width(0xEFC6_0000, 0xFFF7_EEE0_0000_0000);
    const L: usize = Self::by_width(18, 43);

    pub const fn by_width<T: Copy>(for_32: T, for_64: T) -> T {
        if size_of::<W>() == 4 { for_32 } else { for_64 }
    }
}

/// n words, oldest first, and room after them for a copy of the first vector.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block([u8; BLOCK_BYTES + VECTOR_BYTES]);

impl Block {
    #[inline(always)]
    pub fn words<W: Output>(&self) -> &[W] {
        cast_slice(&self.0[..BLOCK_BYTES])
    }

    #[inline(always)]
    pub fn words_mut<W: Output>(&mut self) -> &mut [W] {
        cast_slice_mut(&mut self.0[..BLOCK_BYTES])
    }

    /// Moves these terms on by as many blocks as `out` holds, and writes their outputs there.
    #[inline]
    pub fn twist<W: Output>(&mut self, cpu: Cpu, out: &mut [W]) {
        /// Not generic, so that it is compiled in this crate.
        #[inline(never)]
        fn compiled(terms: &mut Block, cpu: Cpu, word_bytes: usize, out: &mut [u8]) {
            match word_bytes {
                4 => vectorize!(cpu, |simd| twist::<_, u32>(simd, terms, out)),
                _ => vectorize!(cpu, |simd| twist::<_, u64>(simd, terms, out)),
            }
        }
        compiled(self, cpu, size_of::<W>(), cast_slice_mut(out));
    }

    /// The outputs of these terms.
    pub fn tempered<W: Output>(mut self) -> Self {
        let words = self.words_mut::<W>();
        vectorize!(Cpu::best(), |simd| temper_all(simd, words));
        self
    }
}

#[inline(always)]
fn twist<S: Simd, W: Output>(simd: S, Block(x): &mut Block, out: &mut [u8]) {
    const { assert!(VECTOR_BYTES.is_multiple_of(size_of::<S::Register>())) };
    let (step, middle) = (size_of::<S::Register>(), Constants::<W>::M * size_of::<W>());
    // The first vector whose middle terms are all new ones, at the block's start.
    let wrap = (BLOCK_BYTES - middle).next_multiple_of(step);
    // Hidden from the compiler, which would make two instructions of a merge by a constant.
    let lower = Vector::splat(simd, core::hint::black_box(W::truncate(LOWER_MASK)));
    for out in out.as_chunks_mut().0 {
        twist_vector(lower, x, 0, middle, out);
        // Loads that run over the block's end then find the terms that follow it.
        x.copy_within(..step, BLOCK_BYTES);
        for at in (1..wrap / step).map(|i| i * step) {
            twist_vector(lower, x, at, at + middle, out);
        }
        for at in (wrap / step..BLOCK_BYTES / step).map(|i| i * step) {
            twist_vector(lower, x, at, at + middle - BLOCK_BYTES, out);
        }
    }
}

/// Replaces the terms from byte `at` on, given the byte at which their middle terms start.
#[inline(always)]
fn twist_vector<S: Simd, W: Output>(
    lower: Vector<S, W>,
    x: &mut [u8],
    at: usize,
    middle: usize,
    out: &mut [u8; BLOCK_BYTES],
) {
    let simd = lower.simd;
    let oldest = Vector::<S, W>::from_bytes(simd, &x[at..]);
    let next = Vector::<S, W>::from_bytes(simd, &x[at + size_of::<W>()..]);
    let y = oldest ^ (oldest ^ next) & lower;
    let odd_part = (y.constant(0) - (next & 1)) & Constants::<W>::A;
    let term = Vector::from_bytes(simd, &x[middle..]) ^ (y >> 1 ^ odd_part);
    term.store_bytes(&mut x[at..]);
    temper(term).store_bytes(&mut out[at..]);
}

#[inline(always)]
fn temper_all<S: Simd, W: Output>(simd: S, words: &mut [W]) {
    for words in words.chunks_exact_mut(Vector::<S, W>::LANES) {
        temper(Vector::load(simd, words)).store(words);
    }
}

#[inline(always)]
fn temper<S: Simd, W: Output>(y: Vector<S, W>) -> Vector<S, W> {
    let y = y ^ y >> Constants::<W>::U & Constants::<W>::D;
    let y = y ^ y << Constants::<W>::S & Constants::<W>::B;
    let y = y ^ y << Constants::<W>::T & Constants::<W>::C;
    y ^ y >> Constants::<W>::L
}

#[cfg(test)]
mod tests {
    use super::super::seeding::from_number;
    use super::*;

    #[test]
    fn every_backend_gives_the_outputs_of_rand_mt() {
        fn check<W: Output>(cpu: Cpu, mut expected: impl FnMut() -> W) {
            let (mut terms, mut out) = (from_number::<W>(7), Block::zeroed());
            for _ in 0..3 {
                terms.twist::<W>(cpu, out.words_mut());
                assert!(out.words::<W>().iter().all(|&word| word == expected()), "{cpu:?}");
            }
        }
        for cpu in Cpu::all("the Mersenne Twister") {
            let (mut narrow, mut wide) = (rand_mt::Mt::new(7), rand_mt::Mt64::new(7));
            check(cpu, || narrow.next_u32());
            check(cpu, || wide.next_u64());
        }
    }
}
