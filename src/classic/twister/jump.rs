//! The Mersenne Twister's jump, after Haramoto and others (2008).
//!
//! ```text
//! g    = t^k mod P, by squaring, where P is the characteristic polynomial of a step
//! x[k] = the XOR of x[i] for each term t^i of g, and likewise x[k + 1] ... x[k + n - 1]
//! ```
//!
//! P is that of a whole block, unused bits included: t^31 times the primitive polynomial of degree
//! 19937. So its degree is a whole number of limbs. It has only a few hundred terms, none of them
//! near the leading one, and a remainder can therefore be found several limbs at a time.

use super::Output;
use super::recurrence::{BLOCK_BYTES, Block, Constants, LOWER_BITS};
use crate::simd::{Cpu, dispatch, ones};
use alloc::vec::Vec;
use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use num_bigint::BigUint;

const DEGREE: usize = 8 * BLOCK_BYTES;
const LIMBS: usize = DEGREE / 64;
/// How many limbs of a quotient are found at once. P's second term is at least 311 below its first.
const GROUP: usize = 4;

/// A polynomial over GF(2) of a degree below P's, with t^i in bit i.
type Polynomial = [u64; LIMBS];

/// The terms that come `steps` after these.
pub fn jump<W: Output>(terms: &Block, steps: u128) -> Block {
    let (mut later, mut outputs) = (*terms, Block::zeroed());
    let mut sequence = Vec::with_capacity(DEGREE + Constants::<W>::N);
    for _ in 0..=DEGREE / Constants::<W>::N {
        sequence.extend_from_slice(later.words::<W>());
        later.twist::<W>(Cpu::best(), outputs.words_mut());
    }
    sum_of_runs(&power_of_t(steps, &lower_terms::<W>()), cast_slice(&sequence), size_of::<W>())
}

/// The XOR of the runs of n terms that start at each of `g`'s exponents.
fn sum_of_runs(g: &Polynomial, sequence: &[u8], word_bytes: usize) -> Block {
    /// As much of the sum as stays in registers.
    const PART: usize = BLOCK_BYTES / 13;
    let (starts, mut sum): (Vec<_>, _) = (exponents(g.iter().copied()).collect(), Block::zeroed());
    let parts = cast_slice_mut::<u64, [u8; PART]>(sum.words_mut());
    dispatch(
        #[inline(always)]
        || {
            for (i, part) in parts.iter_mut().enumerate() {
                let mut total = [0; PART];
                for start in &starts {
                    let run = &sequence[start * word_bytes + i * PART..][..PART];
                    total.iter_mut().zip(run).for_each(|(total, byte)| *total ^= byte);
                }
                *part = total;
            }
        },
    );
    sum
}

fn exponents(limbs: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    limbs.enumerate().flat_map(|(i, limb)| ones(limb).map(move |bit| 64 * i + bit))
}

/// The exponents of P but the highest, from Horner's rule on the closed form of
/// Matsumoto and Nishimura (1998).
fn lower_terms<W: Output>() -> Vec<usize> {
    let mut p = BigUint::from(1_u8);
    for bit in 0..W::BITS {
        let lower = usize::from(bit < LOWER_BITS);
        p = (&p << (Constants::<W>::N - lower)) ^ (&p << (Constants::<W>::M - lower));
        p ^= BigUint::from(Constants::<W>::A >> bit & 1);
    }
    exponents((p << LOWER_BITS).iter_u64_digits().take(LIMBS)).collect()
}

fn power_of_t(exponent: u128, lower_terms: &[usize]) -> Polynomial {
    // The exponent's leading bits give a power that needs no reducing.
    let bits = (0..128).find(|bits| exponent >> bits < DEGREE as u128).unwrap_or(128);
    let (mut power, leading) = ([0; LIMBS], (exponent >> bits) as usize);
    power[leading / 64] = 1 << (leading % 64);
    for bit in (0..bits).rev() {
        // Squaring moves t^i to t^2i, which leaves room to multiply by t.
        let times_t = exponent >> bit & 1;
        let mut square = [0; 2 * LIMBS];
        for (limb, &half) in square.iter_mut().zip(cast_slice::<u64, u32>(&power)) {
            *limb = spread(half) << times_t;
        }
        power = dispatch(
            #[inline(always)]
            || remainder(&square, lower_terms),
        );
    }
    power
}

/// Moves bit i to bit 2i.
fn spread(half: u32) -> u64 {
    let step = |x: u64, shift: u32| (x | x << shift) & (u64::MAX / ((1 << shift) + 1));
    [16, 8, 4, 2, 1].into_iter().fold(half.into(), step)
}

/// Long division, from the top. The dividend plus the quotient times P's lower terms is the
/// quotient in its upper half, and the remainder in its lower.
#[inline(always)]
fn remainder(dividend: &[u64; 2 * LIMBS], lower_terms: &[usize]) -> Polynomial {
    // The quotient is in the middle third, so that any shift of it can be read.
    let (mut quotient, mut remainder) = ([0; 3 * LIMBS], [0; LIMBS]);
    for (group, mut sum) in dividend.as_chunks::<GROUP>().0.iter().copied().enumerate().rev() {
        let at = group * GROUP;
        for &term in lower_terms {
            let (limbs, shift) = (&quotient[LIMBS + at - term / 64 - 1..][..=GROUP], term % 64);
            for (i, sum) in sum.iter_mut().enumerate() {
                *sum ^= limbs[i + 1] << shift | limbs[i] >> 1 >> (63 - shift);
            }
        }
        let half = if at < LIMBS { &mut remainder[..] } else { &mut quotient };
        half[at..][..GROUP].copy_from_slice(&sum);
    }
    remainder
}
