//! Shuffling, and sampling without replacement.
//!
//! Both are Fisher and Yates's shuffle from the front: step i swaps place i with one of the places
//! from i on, chosen without bias by one 64-bit word, whatever the width of `usize`.

use super::Engine;
use super::fill::retry_at;
use crate::distr::below;
use crate::distr::kernel::Layout;
use crate::error::{Error, require};
use alloc::vec;
use alloc::vec::Vec;

const LAYOUT: Layout = Layout::of::<u64>(1);

impl Engine {
    /// Puts `values` in a random order. Every order is equally likely.
    ///
    /// The order depends on the number of values, and not on their type.
    #[track_caller]
    pub fn shuffle<T>(&mut self, values: &mut [T]) {
        let len = values.len();
        self.steps(len as u64, len, |place, other| values.swap(place, other as usize));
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
        self.steps(population, count, |place, other| {
            if other < values.len() as u64 {
                values.swap(place, other as usize);
            } else {
                core::mem::swap(&mut values[place], entry(touched.as_chunks_mut().0, other));
            }
        });
        values.truncate(count);
        values.shrink_to_fit();
        Ok(values)
    }

    /// Calls `swap` with the two places of each of the first `count` steps.
    #[inline(always)]
    #[track_caller]
    fn steps(&mut self, population: u64, count: usize, mut swap: impl FnMut(usize, u64)) {
        if count == 0 {
            return;
        }
        let span = self.expect_span(LAYOUT, count);
        self.tape.seek(span.start);
        for first in (0..count).step_by(LAYOUT.tile) {
            let (len, retry) = (LAYOUT.tile.min(count - first), retry_at(&self.tape, LAYOUT));
            let words = &self.tape.peek(LAYOUT.bytes(len)).as_chunks().0[..len];
            for (place, &word) in (first..).zip(words) {
                let span = population - place as u64;
                let offset =
                    below(span, span, u64::from_le_bytes(word), || retry.skip(place - first));
                swap(place, place as u64 + offset);
            }
            self.tape.advance(LAYOUT.bytes(len));
        }
        self.move_past(span);
    }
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
