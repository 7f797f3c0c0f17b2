//! Shuffling, and sampling without replacement.
//!
//! Both are Fisher and Yates's shuffle from the front: step i swaps place i with one of the places
//! from i on. One word chooses it without bias, whatever the width of `usize`.

use super::Engine;
use crate::error::{Error, require};
use crate::kernel::{Layout, Tile};
use crate::simd::{Mask, Scratch, Simd, Twice, Unsigned, Vector, for_each_block, vectorize};
use crate::variates::integers::{Word, below};
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

/// Up to this population the words have 32 bits. Beyond it too many would be rejected.
const SHORT_WORDS_UP_TO: u64 = 1 << 28;
/// How many steps are prepared at a time.
const RUN: usize = 256;
/// Fewer steps are quicker one by one.
const LEAST_IN_VECTORS: usize = 16;

impl Engine {
    /// Puts `values` in a random order. Every order is equally likely.
    ///
    /// The order depends on the number of values, and not on their type.
    #[track_caller]
    pub fn shuffle<T>(&mut self, values: &mut [T]) {
        let len = values.len();
        self.shuffle_steps(len as u64, 0..len, &mut |first, others| {
            // With its end spelled out, the range of places needs no checks, and the loop unrolls.
            let values = &mut *values;
            assert!(first + others.len() <= values.len());
            for (place, &other) in (first..first + others.len()).zip(others) {
                values.swap(place, other as usize);
            }
        });
    }

    /// `count` different numbers below `population`, in random order.
    ///
    /// They are the first `count` of a [`shuffle`](Self::shuffle) of `0..population`, found in
    /// time and memory in proportion to `count`.
    ///
    /// # Errors
    ///
    /// If `count` is above `population`, or too large for memory.
    #[track_caller]
    pub fn sample_distinct(&mut self, population: u64, count: usize) -> Result<Vec<u64>, Error> {
        require(count as u64 <= population, "count", count, "at most the population")?;
        let zeros = |len: Option<usize>| {
            let zeros = len.and_then(|len| bytemuck::try_zeroed_vec::<u64>(len).ok());
            zeros.ok_or_else(|| Error::parameter("count", count, "small enough for memory"))
        };
        // The places from `count` on are listed only once they are touched, unless they are few.
        let listed =
            if population / 4 <= count as u64 { population.try_into().ok() } else { Some(count) };
        let mut values = zeros(listed)?;
        values.iter_mut().zip(0..).for_each(|(value, number)| *value = number);
        let slots = count.checked_mul(4).and_then(usize::checked_next_power_of_two);
        let mut touched = if values.len() as u64 == population { vec![] } else { zeros(slots)? };
        self.shuffle_steps(population, 0..count, &mut |first, others| {
            for (place, &other) in (first..).zip(others) {
                if other < values.len() as u64 {
                    values.swap(place, other as usize);
                } else {
                    core::mem::swap(&mut values[place], entry(touched.as_chunks_mut().0, other));
                }
            }
        });
        values.truncate(count);
        values.shrink_to_fit();
        Ok(values)
    }

    /// Some steps of a [`shuffle`](Self::shuffle) of `len` values that are not in one slice.
    ///
    /// Step `i` swaps place `i` with one from `i` on. `swap` gets the number of the first of a run of
    /// steps, and the other place of each. Steps `0..a` and then `a..len` make the whole shuffle.
    /// Steps from `len` on make further shuffles, which is quicker than a call for each.
    ///
    /// # Panics
    ///
    /// If `len` is 0 and there are steps, or they pass the end of the stream.
    #[track_caller]
    pub fn shuffle_steps(
        &mut self,
        len: u64,
        steps: Range<usize>,
        swap: &mut dyn FnMut(usize, &[u64]),
    ) {
        assert!(len > 0 || steps.is_empty(), "a shuffle of nothing has no steps");
        match steps.len() {
            0 => {}
            _ if len <= SHORT_WORDS_UP_TO => self.steps_with::<u32>(len, steps, swap),
            _ => self.steps_with::<u64>(len, steps, swap),
        }
    }

    /// Moves on as if `steps` steps of shuffles of `len` values had been made.
    ///
    /// # Errors
    ///
    /// If that would pass the end of the stream.
    pub fn skip_shuffle(&mut self, len: u64, steps: u128) -> Result<(), Error> {
        let short = len <= SHORT_WORDS_UP_TO;
        self.skip(
            if short { const { Layout::of::<u32>(1) } } else { const { Layout::of::<u64>(1) } },
            steps,
        )
    }

    /// Knowing a run of other places ahead lets the CPU wait for many of them at once.
    #[track_caller]
    fn steps_with<W: Word + Unsigned>(
        &mut self,
        population: u64,
        steps: Range<usize>,
        swap: &mut dyn FnMut(usize, &[u64]),
    ) {
        let layout = const { Layout::of::<W>(1) };
        let span = self.expect_span(layout, steps.len());
        self.reader.seek(span.start);
        let mut room = Scratch::<u64, RUN>::new();
        for first in steps.clone().step_by(RUN) {
            let others = room.take(RUN.min(steps.end - first));
            let tile = &self.reader.tile(layout, others.len());
            other_places::<W>(tile, first as u64 % population, population, others);
            swap(first, others);
            self.reader.advance(layout.bytes(others.len()));
        }
        self.move_past(span);
    }
}

/// For each place i from `first` on, a place from i to below `population`. Place 0 follows the last.
fn other_places<W: Word + Unsigned>(tile: &Tile, first: u64, population: u64, out: &mut [u64]) {
    let (wraps, places) = (out.len() as u64 > population - first, &mut *out);
    if W::BITS == 64
        || places.len() < LEAST_IN_VECTORS
        || !vectorize!(tile.cpu(), |simd| match wraps {
            false => short_places::<_, false>(Twice(simd), tile, first, population, places),
            true => short_places::<_, true>(Twice(simd), tile, first, population, places),
        })
    {
        let mut place = first;
        for (step, (out, word)) in out.iter_mut().zip(tile.words()).enumerate() {
            let span = W::truncate(population - place);
            *out = place + below(span, span, word, tile.retry.skip(step)).into();
            place = if place + 1 == population { 0 } else { place + 1 };
        }
    }
}

/// The same in vectors, for words of 32 bits. Returns false if a word might have to be rejected.
#[inline(always)]
fn short_places<S: Simd, const WRAPS: bool>(
    simd: S,
    tile: &Tile,
    first: u64,
    population: u64,
    out: &mut [u64],
) -> bool {
    let mut place = Vector::<S, u64>::indices(simd) + first;
    let mut step = Vector::<S, u64>::LANES as u64;
    if WRAPS {
        while !place.less(population).all() {
            place = place.replace(!place.less(population), place - population);
        }
        step %= population;
    }
    let (mut doubts, lanes) = (Mask::splat(simd, false), Vector::<S, u64>::LANES);
    let mut blocks = tile.bytes.chunks_exact(4 * lanes);
    for_each_block(
        out,
        lanes,
        #[inline(always)]
        |_, out| {
            let block = blocks.next().expect("a tile has slack").as_chunks().0;
            let word = Vector::<S, u64>::load_narrow(
                simd,
                block,
                #[inline(always)]
                |bytes| u32::from_le_bytes(bytes).into(),
            );
            let span = place.constant(population) - place;
            let product = word.widening_mul(span);
            (place + (product >> 32)).store(out);
            (doubts, place) = (doubts | ((product & 0xFFFF_FFFF) - span).top_bit(), place + step);
            if WRAPS {
                place = place.replace(!place.less(population), place - population);
            }
        },
    );
    !doubts.any()
}

/// The value at `place`, in a half-empty hash table of (place, value) whose free slots hold place
/// 0. The places are uniformly random, so they are their own hash.
fn entry(table: &mut [[u64; 2]], place: u64) -> &mut u64 {
    let mask = table.len() - 1;
    let mut slot = place as usize & mask;
    while table[slot][0] != place && table[slot][0] != 0 {
        slot = (slot + 1) & mask;
    }
    if table[slot][0] == 0 {
        table[slot] = [place, place];
    }
    &mut table[slot][1]
}
