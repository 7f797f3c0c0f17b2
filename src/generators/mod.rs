//! The engine's generators: a key and a row number in, rows of 64 words out.
//!
//! The recurrences and their jumps also serve the one-lane generators in `classic`.

mod convert;
pub mod gf2;
pub mod lagged;
pub mod sfc32;
pub mod xoshiro;

pub(crate) use convert::Convert;
pub use convert::Unchanged;

use crate::error::named;
use crate::key::Key;
use crate::simd::{Cpu, Simd, Twice, Vector, vectorize};
use alloc::boxed::Box;

/// The words in a row. This is part of the format, and has nothing to do with the CPU.
pub const LANES: usize = 64;
pub const ROW_BYTES: usize = 4 * LANES;

/// The next 64 words of a stream, at any alignment.
pub type Row = [u8; ROW_BYTES];

/// The recurrence that makes an engine's words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Generator {
    /// 64 lanes of Doty-Humphrey's sfc32, seeded afresh every 1,024 steps. The fastest.
    #[default]
    Sfc32 = 1,
    /// 64 lanes of Blackman and Vigna's xoshiro128** 1.1, each 2^64 steps after the last.
    Xoshiro128StarStar = 2,
    /// 8 lanes of a four-tap additive lagged Fibonacci generator on 64-bit words.
    LaggedFibonacci = 3,
}

named!(
    Generator,
    "generator",
    Sfc32 = "sfc32",
    Xoshiro128StarStar = "xoshiro128ss",
    LaggedFibonacci = "lfg"
);

impl Generator {
    /// Roughly how many rows could be generated in the time that reaching a far row takes.
    pub(crate) fn seek_cost(self) -> usize {
        match self {
            Self::Sfc32 => sfc32::SEGMENT_ROWS / 2,
            Self::Xoshiro128StarStar => 1 << 9,
            Self::LaggedFibonacci => 1 << 15,
        }
    }
}

/// The state of a generator's lanes, ready to produce some row.
#[derive(Clone)]
pub struct State {
    next_row: u128,
    lanes: Recurrence,
}

#[derive(Clone)]
enum Recurrence {
    Sfc32(Box<sfc32::Segment>),
    Xoshiro(Box<xoshiro::XoshiroLanes>),
    Lagged(Box<lagged::Ring>),
}

impl State {
    /// Brings `state` to `row`, by stepping if that is near and by building it anew if not.
    #[inline]
    pub fn reach(
        state: &mut Option<Self>,
        generator: Generator,
        key: Key,
        cpu: Cpu,
        row: u128,
    ) -> &mut Self {
        let near = generator.seek_cost() as u128;
        state.take_if(|state| row.wrapping_sub(state.next_row) > near);
        let state = state.get_or_insert_with(|| Self::new(generator, key, cpu, row));
        if state.next_row < row {
            state.discard(cpu, (row - state.next_row) as usize);
        }
        state
    }

    /// Lanes at `row`, or as near before it as the generator can start.
    fn new(generator: Generator, key: Key, cpu: Cpu, row: u128) -> Self {
        match generator {
            Generator::Sfc32 => {
                let segment = row / sfc32::SEGMENT_ROWS as u128;
                let lanes = Recurrence::Sfc32(Box::new(sfc32::Segment::new(key, cpu, segment)));
                Self { next_row: segment * sfc32::SEGMENT_ROWS as u128, lanes }
            }
            Generator::Xoshiro128StarStar => {
                let lanes =
                    Recurrence::Xoshiro(Box::new(xoshiro::XoshiroLanes::new(key, cpu, row)));
                Self { next_row: row, lanes }
            }
            Generator::LaggedFibonacci => {
                let lanes = Recurrence::Lagged(Box::new(lagged::Ring::new(key, cpu, row)));
                Self { next_row: row, lanes }
            }
        }
    }

    #[inline(never)]
    fn discard(&mut self, cpu: Cpu, count: usize) {
        const ROWS: usize = 16;
        let mut sink = [[0; ROW_BYTES]; ROWS];
        for done in (0..count).step_by(ROWS) {
            self.generate(cpu, Unchanged, &mut sink[..ROWS.min(count - done)]);
        }
    }

    #[inline(never)]
    pub fn generate<C: Convert>(&mut self, cpu: Cpu, convert: C, rows: &mut [Row]) {
        self.next_row += rows.len() as u128;
        match &mut self.lanes {
            Recurrence::Sfc32(segment) => segment.generate(cpu, convert, rows),
            Recurrence::Xoshiro(lanes) => lanes.generate(cpu, convert, rows),
            Recurrence::Lagged(ring) if C::IS_IDENTITY => ring.generate(cpu, rows),
            Recurrence::Lagged(ring) => rows.chunks_mut(16).for_each(|rows| {
                ring.generate(cpu, rows);
                vectorize!(cpu, |simd| convert_in_place(Twice(simd), convert, rows));
            }),
        }
    }
}

#[inline(always)]
fn convert_in_place<S: Simd>(simd: S, convert: impl Convert, rows: &mut [Row]) {
    for bytes in rows.as_flattened_mut().chunks_exact_mut(Vector::<S, u32>::BYTES) {
        convert.apply(Vector::from_bytes(simd, bytes)).store_bytes(bytes);
    }
}

/// A backend narrower than a row walks down this many rows for each group of columns. The CPU can
/// overlap short walks, whose steps each wait for the one before.
const WALK_ROWS: usize = 16;
