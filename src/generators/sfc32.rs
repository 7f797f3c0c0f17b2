//! sfc32, Chris Doty-Humphrey's "small fast counting" generator from PractRand.
//!
//! It cannot jump, so the stream is cut into segments that are each seeded from the key.

use super::{Convert, LANES, Row, WALK_ROWS};
use crate::key::{Blocks, Domain, Key};
use crate::simd::{Arx, Cpu, MAX_LANES, Simd, Vector, vectorize};
use core::num::Wrapping;

pub const SEGMENT_ROWS: usize = 1024;

/// One step. The caller then adds one to the counter.
#[inline(always)]
pub fn step<W: Arx>([a, b, c]: &mut [W; 3], counter: W) -> W {
    let out = *a + *b + counter;
    *a = *b ^ (*b >> 9);
    *b = c.add_shifted(3);
    *c = c.rotl(21) + out;
    out
}

/// The most that [`first_words`] makes.
pub const FIRST_BYTES: usize = 4 * MAX_LANES;

/// Writes at least the first `len` bytes of a stream, from only the lanes that they are in.
/// Returns how many it wrote.
#[inline]
pub fn first_words(key: Key, cpu: Cpu, len: usize, row: &mut Row) -> usize {
    let (mut blocks, lanes) = (Blocks::default(), len.div_ceil(4).next_multiple_of(MAX_LANES / 2));
    key.consecutive_blocks(cpu, Domain::Lanes, 0, lanes, &mut blocks);
    let [a, b, c, counters] = &blocks;
    for (lane, word) in row.as_chunks_mut().0[..lanes.min(MAX_LANES)].iter_mut().enumerate() {
        let mut state = [Wrapping(a[lane]), Wrapping(b[lane]), Wrapping(c[lane])];
        *word = step(&mut state, Wrapping(counters[0])).0.to_le_bytes();
    }
    4 * lanes
}

/// The lanes of a segment share one counter, which saves a register and an addition in each.
#[derive(Clone)]
pub struct Segment {
    state: [[u32; LANES]; 3],
    counter: u32,
    key: Key,
    number: u128,
    rows_left: usize,
}

impl Segment {
    pub fn new(key: Key, cpu: Cpu, segment: u128) -> Self {
        let (mut state, mut counter) = ([[0; LANES]; 3], 0);
        for first in (0..LANES).step_by(MAX_LANES) {
            let mut blocks = Blocks::default();
            key.consecutive_blocks(
                cpu,
                Domain::Lanes,
                segment * LANES as u128 + first as u128,
                MAX_LANES,
                &mut blocks,
            );
            for (words, block) in state.iter_mut().zip(&blocks) {
                words[first..][..MAX_LANES].copy_from_slice(block);
            }
            if first == 0 {
                counter = blocks[3][0];
            }
        }
        Self { state, counter, key, number: segment, rows_left: SEGMENT_ROWS }
    }

    #[inline]
    pub fn generate(&mut self, cpu: Cpu, convert: impl Convert, mut rows: &mut [Row]) {
        while !rows.is_empty() {
            if self.rows_left == 0 {
                *self = Self::new(self.key, cpu, self.number + 1);
            }
            let (now, later) = rows.split_at_mut(rows.len().min(self.rows_left));
            self.rows_left -= now.len();
            let Self { state, counter, .. } = self;
            // Where registers hold a whole row, a walk need not stop for another group of columns.
            vectorize!(cpu, |simd| match simd.columns().lanes::<u32>() {
                LANES => walks::<_, 64>(simd.columns(), state, counter, convert, now),
                _ => walks::<_, WALK_ROWS>(simd.columns(), state, counter, convert, now),
            });
            rows = later;
        }
    }
}

#[inline(always)]
fn walks<S: Simd, const ROWS: usize>(
    simd: S,
    [a, b, c]: &mut [[u32; LANES]; 3],
    counter: &mut u32,
    convert: impl Convert,
    rows: &mut [Row],
) {
    for rows in rows.chunks_mut(ROWS) {
        // Broadcasting each from memory takes no arithmetic unit, as counting in a register would.
        let counters: [u32; ROWS] = core::array::from_fn(|row| counter.wrapping_add(row as u32));
        for group in 0..LANES / Vector::<S, u32>::LANES {
            let lane = group * Vector::<S, u32>::LANES;
            let mut state = [
                Vector::load(simd, &a[lane..]),
                Vector::load(simd, &b[lane..]),
                Vector::load(simd, &c[lane..]),
            ];
            for (row, &counter) in rows.iter_mut().zip(&counters) {
                let words = step(&mut state, Vector::splat(simd, counter));
                convert.apply(words).store_bytes(&mut row[4 * lane..]);
            }
            state[0].store(&mut a[lane..]);
            state[1].store(&mut b[lane..]);
            state[2].store(&mut c[lane..]);
        }
        *counter = counter.wrapping_add(rows.len() as u32);
    }
}
