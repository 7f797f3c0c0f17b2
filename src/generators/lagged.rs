//! Lagged Fibonacci recurrences on a ring buffer, and the engine's own:
//! x[n] = x[n-58] + x[n-119] + x[n-179] + x[n-256] mod 2^64, of which it gives the top 32 bits.
//!
//! L interleaved lanes are one flat recurrence with every lag times L, so one kernel serves both
//! the engine and a single lane.

use super::Row;
use crate::key::{Blocks, Domain, Key};
use crate::simd::{Cpu, MAX_LANES, vectorize};
use alloc::vec;
use alloc::vec::Vec;

const LANES: usize = 8;
const LONG_LAG: usize = 256;
/// With these the polynomial is primitive. With the often-quoted 55 or 178 it is not.
const SHORT_LAGS: [usize; 3] = [58, 119, 179];

/// Steps x[n] = `combine`(x[n - ring.len()], x[n - lag] for each short lag) once for each element
/// of `out`. The oldest word is `ring[*oldest]`, and newer ones follow it cyclically.
///
/// The work is cut into runs in which no index wraps and no word that is written is read, so that
/// the inner loop vectorises.
#[inline(always)]
pub fn run<W: Copy, O, const N: usize>(
    ring: &mut [W],
    oldest: &mut usize,
    short_lags: [usize; N],
    mut out: &mut [O],
    combine: impl Fn(W, [W; N]) -> W,
    output: impl Fn(W) -> O,
) {
    let size = ring.len();
    while !out.is_empty() {
        let head = *oldest;
        let mut len = out.len().min(size - head);
        for lag in short_lags {
            len = len.min(if lag <= head { lag } else { (lag - head).min(size - lag) });
        }
        let (before, rest) = ring.split_at_mut(head);
        let (written, after) = rest.split_at_mut(len);
        let mut taps: [&[W]; N] = [&[]; N];
        for (tap, lag) in taps.iter_mut().zip(short_lags) {
            *tap = if lag <= head { &before[head - lag..] } else { &after[size - lag - len..] };
        }
        let (now, later) = out.split_at_mut(len);
        run_disjoint(written, taps, now, &combine, &output);
        *oldest = if head + len == size { 0 } else { head + len };
        out = later;
    }
}

#[inline(always)]
fn run_disjoint<W: Copy, O, const N: usize>(
    written: &mut [W],
    mut taps: [&[W]; N],
    out: &mut [O],
    combine: &impl Fn(W, [W; N]) -> W,
    output: &impl Fn(W) -> O,
) {
    let len = written.len();
    let out = &mut out[..len];
    for tap in &mut taps {
        *tap = &tap[..len];
    }
    for i in 0..len {
        let mut terms = [written[i]; N];
        for (term, tap) in terms.iter_mut().zip(taps) {
            *term = tap[i];
        }
        written[i] = combine(written[i], terms);
        out[i] = output(written[i]);
    }
}

/// The coefficients c for which x[n + steps] is the sum of c[i] x[n + i], for i below the long lag.
///
/// This is t^steps modulo the recurrence's polynomial. `add` and `mul` are those of the ring of
/// coefficients, and each of `short_lags` comes with its own coefficient.
#[inline(always)]
pub fn jump_coefficients(
    long_lag: usize,
    short_lags: &[(usize, u64)],
    steps: u128,
    add: impl Fn(u64, u64) -> u64,
    mul: impl Fn(u64, u64) -> u64,
) -> Vec<u64> {
    let (mut power, mut square) = (vec![0; 2 * long_lag], vec![0; 2 * long_lag]);
    power[0] = 1;
    for bit in (0..128 - steps.leading_zeros()).rev() {
        let shift = (steps >> bit & 1) as usize;
        square.fill(0);
        for (i, &factor) in power[..long_lag].iter().enumerate().filter(|(_, c)| **c != 0) {
            // Each cross term occurs twice.
            let (terms, twice) = (&mut square[2 * i + shift..], add(factor, factor));
            terms[0] = add(terms[0], mul(factor, factor));
            if twice != 0 {
                for (term, &other) in terms[1..].iter_mut().zip(&power[i + 1..long_lag]) {
                    *term = add(*term, mul(twice, other));
                }
            }
        }
        for degree in (long_lag..2 * long_lag).rev() {
            let excess = square[degree];
            square[degree - long_lag] = add(square[degree - long_lag], excess);
            for &(lag, coefficient) in short_lags {
                square[degree - lag] = add(square[degree - lag], mul(coefficient, excess));
            }
        }
        (power, square) = (square, power);
    }
    power.truncate(long_lag);
    power
}

#[derive(Clone)]
#[repr(C, align(64))]
pub struct Ring {
    ring: [u64; LANES * LONG_LAG],
    oldest: usize,
}

impl Ring {
    pub fn new(key: Key, cpu: Cpu, row: u128) -> Self {
        let mut lanes = Self { ring: [0; LANES * LONG_LAG], oldest: 0 };
        for (batch, words) in lanes.ring.chunks_mut(2 * MAX_LANES).enumerate() {
            let mut blocks = Blocks::default();
            key.consecutive_blocks(
                cpu,
                Domain::Lanes,
                (batch * MAX_LANES) as u128,
                MAX_LANES,
                &mut blocks,
            );
            for (i, word) in words.iter_mut().enumerate() {
                let (block, half) = (i / 2, i % 2 * 2);
                *word = u64::from(blocks[half][block]) | u64::from(blocks[half + 1][block]) << 32;
            }
        }
        // A lane of only even words would have a short period.
        lanes.ring[..LANES].iter_mut().for_each(|word| *word |= 1);
        if row > 0 {
            let (ring, steps) = (&mut lanes.ring, row * (super::LANES / LANES) as u128);
            vectorize!(cpu, |_simd| jump(ring, steps));
        }
        lanes
    }

    pub fn generate(&mut self, cpu: Cpu, rows: &mut [Row]) {
        let (out, _) = rows.as_flattened_mut().as_chunks_mut();
        let Self { ring, oldest } = self;
        vectorize!(cpu, |_simd| step(ring, oldest, out, |word| ((word >> 32) as u32)
            .to_le_bytes()));
    }
}

#[inline(always)]
fn step<O>(ring: &mut [u64], oldest: &mut usize, out: &mut [O], output: impl Fn(u64) -> O) {
    let sum = |x: u64, [a, b, c]: [u64; 3]| x.wrapping_add(a).wrapping_add(b).wrapping_add(c);
    run(ring, oldest, SHORT_LAGS.map(|lag| lag * LANES), out, sum, output);
}

/// Moves every lane of a ring whose oldest word is first.
#[inline(always)]
fn jump(ring: &mut [u64; LANES * LONG_LAG], steps: u128) {
    let lags = SHORT_LAGS.map(|lag| (lag, 1));
    let jump = jump_coefficients(LONG_LAG, &lags, steps, u64::wrapping_add, u64::wrapping_mul);
    let mut history = ring.repeat(2);
    step(ring, &mut 0, &mut history[LANES * LONG_LAG..], |word| word);
    ring.fill(0);
    for (i, &coefficient) in jump.iter().enumerate() {
        for (word, old) in ring.iter_mut().zip(&history[i * LANES..]) {
            *word = word.wrapping_add(coefficient.wrapping_mul(*old));
        }
    }
}
