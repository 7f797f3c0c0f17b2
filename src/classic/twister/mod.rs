//! The Mersenne Twister, which hands out its outputs from whole blocks.

mod jump;
mod recurrence;
mod seeding;

use super::{Classic, Output, full_width, par_fill_with};
use crate::error::{Error, require, same_length};
use crate::simd::{Cpu, dispatch};
use alloc::vec::Vec;
use bytemuck::{Zeroable, must_cast_slice_mut};
use core::fmt;
use core::marker::PhantomData;
use recurrence::{Block, Constants};

/// Matsumoto and Nishimura's Mersenne Twister, on `u32` or `u64`. The default seed is C++'s, 5489.
///
/// ```
/// use lanerand::classic::{Classic, Mt19937};
///
/// // The 10,000th output of `std::mt19937`, which the C++ standard gives.
/// let mut rng = Mt19937::default();
/// rng.advance(9999);
/// assert_eq!(rng.next(), 4_123_659_995);
///
/// // `random.seed(42)` in Python and `np.random.seed(42)` in NumPy, and then `random()`.
/// assert_eq!(Mt19937::from_python_seed(42).next_f64(), 0.6394267984578837);
/// assert_eq!(Mt19937::from_seed(42).next_f64(), 0.3745401188473625);
/// ```
#[derive(Clone)]
pub struct MersenneTwister<W> {
    terms: Block,
    /// The terms, tempered. The first `used` have been given out, and may be stale.
    outputs: Block,
    used: usize,
    word: PhantomData<W>,
}

/// C++'s `std::mt19937`, Python's `random`, and NumPy's `RandomState`.
pub type Mt19937 = MersenneTwister<u32>;
/// C++'s `std::mt19937_64`.
pub type Mt19937_64 = MersenneTwister<u64>;

/// Twisting this many blocks takes about as long as the shortest jump.
const BLOCKS_PER_JUMP: u128 = 4000;

impl<W: Output> MersenneTwister<W> {
    /// How many terms the state has: 624, or 312 of 64 bits.
    pub const TERMS: usize = Constants::<W>::N;

    fn starting_after(terms: Block) -> Self {
        Self { terms, outputs: Block::zeroed(), used: Self::TERMS, word: PhantomData }
    }

    /// As C++ and NumPy's `RandomState` seed from a number: the authors' `init_genrand`.
    pub fn from_seed(seed: W) -> Self {
        Self::starting_after(seeding::from_number::<W>(seed.into()))
    }

    /// As C++ seeds from a `std::seed_seq` of these numbers.
    pub fn from_seed_seq(seeds: &[u32]) -> Self {
        Self::starting_after(seeding::from_seed_seq::<W>(seeds))
    }

    /// As NumPy's `RandomState` seeds from a list: the authors' `init_by_array`.
    ///
    /// # Errors
    ///
    /// If the key is empty.
    pub fn from_key(key: &[W]) -> Result<Self, Error> {
        require(!key.is_empty(), "key", key, "at least one word")?;
        Ok(Self::starting_after(seeding::from_key(key)))
    }

    /// From the terms, and the number of their outputs that are used up. Python's `getstate`,
    /// NumPy's `get_state` and libstdc++'s `<<` give these two.
    ///
    /// # Errors
    ///
    /// If there is another number of terms, `position` is above it, or the terms are stuck at zero.
    pub fn from_state(terms: &[W], position: usize) -> Result<Self, Error> {
        same_length("state", terms.len(), Self::TERMS)?;
        require(position <= Self::TERMS, "position", position, "at most the number of terms")?;
        let rule = "other than zero, which is stuck";
        require(
            !seeding::is_stuck(terms),
            "state",
            format_args!("all zero where it counts"),
            rule,
        )?;
        let mut block = Block::zeroed();
        block.words_mut().copy_from_slice(terms);
        Ok(Self { outputs: block.tempered::<W>(), used: position, ..Self::starting_after(block) })
    }

    /// The terms and the position that [`from_state`](Self::from_state) takes.
    pub fn state(&self) -> (&[W], usize) {
        (self.terms.words(), self.used)
    }

    /// The next `len` outputs, which must be in this block.
    #[inline]
    fn take(&mut self, len: usize) -> &[W] {
        self.used += len;
        &self.outputs.words()[self.used - len..self.used]
    }

    #[cold]
    fn refill(&mut self) {
        self.terms.twist::<W>(Cpu::best(), self.outputs.words_mut());
        self.used = 0;
    }
}

impl Mt19937 {
    /// Python's `random.seed` of an integer. It drops the sign. For a longer integer, give
    /// [`from_key`](Self::from_key) its words, lowest first.
    pub fn from_python_seed(seed: u128) -> Self {
        Self::starting_after(seeding::from_key(&seeding::python_key(&seed.to_le_bytes())))
    }

    /// Python's `random.seed` of a `str` or of `bytes`.
    pub fn from_python_text(text: impl AsRef<[u8]>) -> Self {
        let (text, hash) = (text.as_ref(), hmac_sha512::Hash::hash(&text));
        let integer: Vec<u8> = text.iter().copied().chain(hash).rev().collect();
        Self::starting_after(seeding::from_key(&seeding::python_key(&integer)))
    }

    /// A float in [0, 1) with 53 bits from two outputs: `random()` in Python and NumPy.
    #[inline]
    pub fn next_f64(&mut self) -> f64 {
        float_of(u64::from(self.next()) | u64::from(self.next()) << 32)
    }

    /// Fills `out` as by [`next_f64`](Self::next_f64).
    pub fn fill_f64(&mut self, out: &mut [f64]) {
        for chunk in out.chunks_mut(4 * Self::TERMS) {
            self.fill(must_cast_slice_mut(chunk));
            dispatch(
                #[inline(always)]
                || chunk.iter_mut().for_each(|pair| *pair = float_of(pair.to_bits())),
            );
        }
    }

    /// The same floats, on rayon's current pool if `out` is long enough for that to pay.
    pub fn par_fill_f64(&mut self, out: &mut [f64]) {
        par_fill_with(self, out, Self::fill_f64);
    }
}

/// The top 27 bits of the first output and the top 26 of the second, over 2^53. Each part becomes
/// the fraction of a float, since few CPUs convert vectors of 64-bit integers.
#[inline(always)]
fn float_of(pair: u64) -> f64 {
    let high = f64::from_bits(1_f64.to_bits() | (pair & 0xFFFF_FFE0) << 20);
    let low = f64::from_bits(0.5_f64.to_bits() | pair >> 38);
    high - 1.5 + low
}

impl<W: Output> Classic for MersenneTwister<W> {
    type Output = W;
    const BITS: u32 = W::BITS as u32;

    #[inline]
    fn next(&mut self) -> W {
        if self.used >= Self::TERMS {
            self.refill();
        }
        self.take(1)[0]
    }

    fn fill(&mut self, out: &mut [W]) {
        let (head, rest) = out.split_at_mut(out.len().min(Self::TERMS - self.used));
        let (blocks, tail) = rest.split_at_mut(rest.len() / Self::TERMS * Self::TERMS);
        head.copy_from_slice(self.take(head.len()));
        if !blocks.is_empty() {
            self.terms.twist(Cpu::best(), blocks);
        }
        if !tail.is_empty() {
            self.refill();
            tail.copy_from_slice(self.take(tail.len()));
        }
    }

    /// It leaves the same [`state`](Self::state) as `n` outputs would.
    fn advance(&mut self, n: u128) {
        let Some(beyond) = n.checked_sub((Self::TERMS + 1 - self.used) as u128) else {
            self.used += n as usize;
            return;
        };
        let (blocks, last) = (beyond / Self::TERMS as u128, beyond % Self::TERMS as u128);
        if blocks < BLOCKS_PER_JUMP {
            (0..blocks).for_each(|_| self.refill());
        } else {
            self.terms = jump::jump::<W>(&self.terms, beyond - last);
        }
        self.refill();
        self.used = last as usize + 1;
    }

    fn jump_cost(&self) -> Option<usize> {
        Some(1_000_000)
    }
}

impl<W: Output> Default for MersenneTwister<W> {
    fn default() -> Self {
        Self::from_seed(W::truncate(5489))
    }
}

impl<W: Output> PartialEq for MersenneTwister<W> {
    fn eq(&self, other: &Self) -> bool {
        self.state() == other.state()
    }
}

impl<W: Output> Eq for MersenneTwister<W> {}

impl<W: Output> fmt::Debug for MersenneTwister<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (terms, position) = self.state();
        f.debug_struct("MersenneTwister")
            .field("terms", &terms)
            .field("position", &position)
            .finish()
    }
}

full_width!(MersenneTwister<W> where W: Output);
