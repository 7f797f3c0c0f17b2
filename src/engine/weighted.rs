//! Weighted sampling without replacement, after Efraimidis and Spirakis, "Weighted random sampling
//! with a reservoir" (2006).
//!
//! ```text
//! time[i] = exponential / weight[i]
//! return the indices of the `count` earliest times, in order
//! ```

use super::Engine;
use crate::error::Error;
use crate::kernel::{Layout, MAX_TILE, Param, largest_weight};
use crate::simd::Scratch;
use crate::variates::{Words, exponentials};
use alloc::format;
use alloc::vec::Vec;

const LAYOUT: Layout = Layout::of::<u64>(1).rejecting();

impl Engine {
    /// `count` different indices into `weights`, in the order in which they are drawn. Each is drawn
    /// from those that are left, with probability in proportion to its weight.
    ///
    /// For n weights this takes time in proportion to n + `count` log `count`, and memory in
    /// proportion to `count`. A shorter sample is the start of a longer one.
    ///
    /// ```
    /// let winners = lanerand::Engine::new(1).sample_weighted(&[1.0, 0.0, 1e9, 5.0], 3)?;
    /// assert!(winners[0] == 2 && !winners.contains(&1));
    /// # Ok::<(), lanerand::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a weight is negative or not finite, fewer than `count` are above 0, or the stream would end.
    pub fn sample_weighted(&mut self, weights: &[f64], count: usize) -> Result<Vec<usize>, Error> {
        largest_weight("weight", weights)?;
        let positive = weights.iter().filter(|&&weight| weight > 0.0).count();
        if count > positive {
            let rule = format!("at most the number of weights above 0, which is {positive}");
            return Err(Error::parameter("count", count, rule));
        } else if count == 0 {
            return Ok(Vec::new());
        }
        let span = self.span(LAYOUT, weights.len() as u128)?;
        self.reader.seek(span.start);

        // Whenever the list is full it is cut to the earliest, and later times are then passed over.
        let most = 2 * count + 64;
        let (mut earliest, mut bound) = (Vec::with_capacity(most.min(positive)), u64::MAX);
        let mut room = Scratch::<f64, MAX_TILE>::new();
        for (first, weights) in (0..).step_by(LAYOUT.tile()).zip(weights.chunks(LAYOUT.tile())) {
            let variates = room.take(weights.len());
            let tile = &self.reader.tile(LAYOUT, weights.len());
            exponentials(tile, Words::All, Param::Same(1.0), variates);
            for (at, (&variate, &weight)) in variates.iter().zip(weights).enumerate() {
                let time = time(variate, weight);
                if time < bound {
                    earliest.push((time, first + at));
                    if earliest.len() == most {
                        bound = earliest.select_nth_unstable(count).1.0;
                        earliest.truncate(count);
                    }
                }
            }
            self.reader.advance(LAYOUT.bytes(weights.len()));
        }
        self.move_past(span);
        earliest.select_nth_unstable(count - 1);
        earliest[..count].sort_unstable_by_key(|&(time, at)| u128::from(time) << 64 | at as u128);
        Ok(earliest[..count].iter().map(|&(_, index)| index).collect())
    }
}

/// The bits of `variate / weight` as a float without a sign, whose exponent has that bit more and
/// so cannot overflow. A weight of 0 gives the latest time of all.
#[inline(always)]
fn time(variate: f64, weight: f64) -> u64 {
    const FRACTION: u64 = (1 << 52) - 1;
    let (normal, lift) = if weight >= f64::MIN_POSITIVE {
        (weight.to_bits(), 0)
    } else if weight > 0.0 {
        ((weight * (1_u64 << 52) as f64).to_bits(), 52)
    } else {
        return u64::MAX;
    };
    let significand = f64::from_bits(normal & FRACTION | 1_f64.to_bits());
    (variate / significand).to_bits() + ((2047 + lift - (normal >> 52)) << 52)
}
