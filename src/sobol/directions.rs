//! The direction numbers of each dimension, and their scrambling.
//!
//! `joe-kuo.bin` is Joe and Kuo's table, under the licence beside it. `scripts/pack_sobol.py` makes
//! it. It is a stream of bits, lowest first, with these fields for each dimension after the first:
//!
//! | bits | hold |
//! | --- | --- |
//! | 1 | how much the degree s of the primitive polynomial exceeds the last |
//! | s − 1 | its coefficients of x to x^(s − 1) |
//! | 0, 1, … s − 1 | the odd numbers m₀, m₁, … less their last bit |

use crate::simd::{Cpu, ones, vectorize};
use alloc::vec::Vec;

/// The binary digits of a coordinate, and so the number of direction numbers too.
pub const DIGITS: usize = 52;

static TABLE: &[u8] = include_bytes!("joe-kuo.bin");

/// One coordinate. Point n has `shift`, xor `numbers[k]` for each bit k of the Gray code of n.
#[derive(Clone, Copy)]
pub struct Dimension {
    pub numbers: [u64; DIGITS],
    pub shift: u64,
}

impl Dimension {
    /// The first `count` dimensions, unscrambled.
    pub fn first(count: usize) -> Vec<Self> {
        let (mut at, mut degree) = (0, 0);
        let mut read = |width: usize| {
            let window = u32::from_le_bytes(*TABLE[at / 8..].first_chunk().expect("it is padded"));
            let field = window >> (at % 8) & ((1 << width) - 1);
            at += width;
            u64::from(field)
        };
        let mut dimensions = Vec::with_capacity(count);
        // Van der Corput's sequence.
        let mut numbers = core::array::from_fn(|k| 1 << (DIGITS - 1 - k));
        dimensions.push(Self { numbers, shift: 0 });
        for _ in 1..count {
            degree += read(1) as usize;
            let polynomial = read(degree - 1) << 1 | 1;
            for (k, number) in numbers[..degree].iter_mut().enumerate() {
                *number = (read(k) << 1 | 1) << (DIGITS - 1 - k);
            }
            // Bratley and Fox's recurrence.
            for k in degree..DIGITS {
                let earlier = &numbers[k - degree..k];
                numbers[k] =
                    ones(polynomial).fold(earlier[0] >> degree, |sum, power| sum ^ earlier[power]);
            }
            dimensions.push(Self { numbers, shift: 0 });
        }
        dimensions
    }

    /// Multiplies the digits by a random lower-triangular matrix with ones on its diagonal, and
    /// picks a random shift (Matoušek, 1998).
    ///
    /// Word `i` gives what digit `i` adds to the later digits. The last digit has none to add to,
    /// so its word is the shift.
    pub fn scramble(&mut self, cpu: Cpu, words: &[u64; DIGITS]) {
        let (plain, scrambled) = (self.numbers, &mut self.numbers);
        vectorize!(cpu, |_simd| {
            let mut sums = plain;
            for (place, word) in words.iter().rev().enumerate() {
                let column = word & ((1 << place) - 1);
                for (sum, number) in sums.iter_mut().zip(&plain) {
                    *sum ^= column & (number >> place & 1).wrapping_neg();
                }
            }
            *scrambled = sums;
        });
        self.shift = words[DIGITS - 1] & ((1 << DIGITS) - 1);
    }
}
