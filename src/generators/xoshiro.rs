//! xoshiro128** 1.1, from Blackman and Vigna, "Scrambled linear pseudorandom number generators".
//!
//! Lane k is lane 0 after k jumps of 2^64 steps. There must never be more than 64 lanes: one word
//! from each lane along a diagonal obeys a recurrence of degree 64, which a 65th would show.

use super::gf2::{self, Modulus};
use super::{Convert, LANES, Row, WALK_ROWS};
use crate::key::{Domain, Key};
use crate::simd::{Arx, Cpu, Simd, Vector, vectorize};
use core::num::Wrapping;

/// The characteristic polynomial of [`advance`]. Its x^(2^64) is the published `jump`.
pub const MODULUS: Modulus = Modulus(0x00fc65a2_006254b1_1b489db6_de18fc01);

/// The linear half of a step.
#[inline(always)]
pub fn advance<W: Arx>([s0, s1, s2, s3]: [W; 4]) -> [W; 4] {
    let (s2, s3) = (s2 ^ s0, s3 ^ s1);
    [s0 ^ s3, s1 ^ s2, s2 ^ (s1 << 9), s3.rotl(11)]
}

/// The output function, rotl(word * 5, 7) * 9. Version 1.1 applies it to `s1`.
#[inline(always)]
pub fn scramble<W: Arx>(word: W) -> W {
    word.add_shifted(2).rotl(7).add_shifted(3)
}

#[inline(always)]
pub fn advance_one(state: [u32; 4]) -> [u32; 4] {
    advance(state.map(Wrapping)).map(|word| word.0)
}

/// The state of one lane after a jump that [`MODULUS`] computed.
pub fn jump(state: [u32; 4], polynomial: u128) -> [u32; 4] {
    gf2::apply(polynomial, state, advance_one)
}

/// The polynomial that leads from lane 0 to each lane, as hexadecimal digits, lowest first.
static LANE_JUMPS: [[u8; 32]; LANES] = {
    let one_lane = MODULUS.jump(1 << 64);
    let (mut digits, mut jump, mut at) = ([[0; 32]; LANES], 1, 0);
    while at < 32 * LANES {
        digits[at / 32][at % 32] = (jump >> (4 * (at % 32))) as u8 & 15;
        at += 1;
        if at % 32 == 0 {
            jump = MODULUS.multiply(jump, one_lane);
        }
    }
    digits
};

#[derive(Clone)]
pub struct XoshiroLanes([[u32; LANES]; 4]);

impl XoshiroLanes {
    pub fn new(key: Key, cpu: Cpu, row: u128) -> Self {
        let Key(seed) = key.derive(Domain::Lanes, 0);
        let seed = if seed == [0; 4] { [1, 0, 0, 0] } else { seed };
        let first = if row == 0 { seed } else { jump(seed, MODULUS.jump(row)) };
        vectorize!(cpu, |_simd| Self::spread(first))
    }

    /// Plainly, 63 jumps of 128 steps each. But every lane is a sum of the same 128 states, so
    /// they are stepped once, and the sums of each four are tabulated.
    #[inline(always)]
    fn spread(mut state: [u32; 4]) -> Self {
        let mut sums = [[wide::u32x4::ZERO; 16]; 32];
        for sums in &mut sums {
            for bit in [1, 2, 4, 8] {
                for lower in 0..bit {
                    sums[bit + lower] = sums[lower] ^ wide::u32x4::from_array(state);
                }
                state = advance_one(state);
            }
        }
        let mut lanes = [[0; LANES]; 4];
        for (lane, digits) in LANE_JUMPS.iter().enumerate() {
            let mut sum = wide::u32x4::ZERO;
            for (sums, digit) in sums.iter().zip(digits) {
                sum ^= sums[usize::from(digit & 15)];
            }
            for (words, word) in lanes.iter_mut().zip(sum.to_array()) {
                words[lane] = word;
            }
        }
        Self(lanes)
    }

    #[inline]
    pub fn generate(&mut self, cpu: Cpu, convert: impl Convert, rows: &mut [Row]) {
        vectorize!(cpu, |simd| for rows in rows.chunks_mut(WALK_ROWS) {
            walk(simd.columns(), &mut self.0, convert, rows);
        });
    }
}

#[inline(always)]
fn walk<S: Simd>(simd: S, lanes: &mut [[u32; LANES]; 4], convert: impl Convert, rows: &mut [Row]) {
    for group in 0..LANES / Vector::<S, u32>::LANES {
        let lane = group * Vector::<S, u32>::LANES;
        let mut state = [Vector::splat(simd, 0); 4];
        for (vector, words) in state.iter_mut().zip(lanes.iter()) {
            *vector = Vector::load(simd, &words[lane..]);
        }
        for row in rows.iter_mut() {
            convert.apply(scramble(state[1])).store_bytes(&mut row[4 * lane..]);
            state = advance(state);
        }
        for (vector, words) in state.iter().zip(lanes.iter_mut()) {
            vector.store(&mut words[lane..]);
        }
    }
}
