//! sfc32, Chris Doty-Humphrey's "small fast counting" generator from PractRand.
//!
//! It cannot jump, so the stream is cut into segments that are each seeded from the key.

use super::{LANES, Row, WALK_ROWS};
use crate::key::{Blocks, Domain, Key};
use crate::simd::{Cpu, MAX_LANES, Simd, Vector, Word, vectorize};

pub const SEGMENT_ROWS: usize = 1024;

/// One step. The caller then adds one to the counter.
#[inline(always)]
pub fn step<W: Word>([a, b, c]: &mut [W; 3], counter: W) -> W {
    let out = *a + *b + counter;
    *a = *b ^ (*b >> 9);
    *b = c.add_shifted(3);
    *c = c.rotl(21) + out;
    out
}

/// The lanes of a segment share one counter, which saves a register and an addition in each.
#[derive(Clone)]
pub struct Lanes {
    state: [[u32; LANES]; 3],
    counter: u32,
    key: Key,
    segment: u128,
    rows_left: usize,
}

impl Lanes {
    pub fn new(key: Key, cpu: Cpu, segment: u128) -> Self {
        let (mut state, mut counter) = ([[0; LANES]; 3], 0);
        for first in (0..LANES).step_by(MAX_LANES) {
            let mut blocks = Blocks::default();
            key.consecutive_blocks(
                cpu,
                Domain::Lanes,
                segment * LANES as u128 + first as u128,
                &mut blocks,
            );
            for (words, block) in state.iter_mut().zip(&blocks) {
                words[first..][..MAX_LANES].copy_from_slice(block);
            }
            if first == 0 {
                counter = blocks[3][0];
            }
        }
        Self { state, counter, key, segment, rows_left: SEGMENT_ROWS }
    }

    pub fn generate(&mut self, cpu: Cpu, mut rows: &mut [Row]) {
        while !rows.is_empty() {
            if self.rows_left == 0 {
                *self = Self::new(self.key, cpu, self.segment + 1);
            }
            let (now, later) = rows.split_at_mut(rows.len().min(self.rows_left).min(WALK_ROWS));
            let (state, counter, count) = (&mut self.state, self.counter, now.len());
            vectorize!(cpu, |simd| walk(simd.columns(), state, counter, now));
            self.counter = counter.wrapping_add(count as u32);
            self.rows_left -= count;
            rows = later;
        }
    }
}

#[inline(always)]
fn walk<S: Simd>(simd: S, [a, b, c]: &mut [[u32; LANES]; 3], counter: u32, rows: &mut [Row]) {
    // Broadcasting each from memory takes no arithmetic unit, as counting in a register would.
    let counters: [u32; WALK_ROWS] = core::array::from_fn(|row| counter.wrapping_add(row as u32));
    for group in 0..LANES / Vector::<S, u32>::LANES {
        let lane = group * Vector::<S, u32>::LANES;
        let mut state = [
            Vector::load(simd, &a[lane..]),
            Vector::load(simd, &b[lane..]),
            Vector::load(simd, &c[lane..]),
        ];
        for (row, &counter) in rows.iter_mut().zip(&counters) {
            step(&mut state, Vector::splat(simd, counter)).store_bytes(&mut row[4 * lane..]);
        }
        state[0].store(&mut a[lane..]);
        state[1].store(&mut b[lane..]);
        state[2].store(&mut c[lane..]);
    }
}
