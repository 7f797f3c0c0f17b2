//! Weighted sampling without replacement, after Efraimidis and Spirakis, "Weighted random sampling
//! with a reservoir" (2006).
//!
//! ```text
//! time[i] = exponential / weight[i]
//! return the indices of the `count` earliest times, in order
//! ```

use super::Engine;
use crate::error::Error;
use crate::kernel::{Column, Layout, MAX_TILE, Param, largest_weight};
use crate::simd::{MAX_LANES, Real, Scratch, Simd, Twice, Vector, dispatch, ones, vectorize};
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
        let positive = dispatch(
            #[inline(always)]
            || weights.iter().filter(|&&weight| weight > 0.0).count(),
        );
        if count > positive {
            let rule = format!("at most the number of weights above 0, which is {positive}");
            return Err(Error::parameter("count", count, rule));
        } else if count == 0 {
            return Ok(Vec::new());
        }
        let span = self.span(LAYOUT, weights.len() as u128)?;
        self.reader.seek(span.start);

        let earliest = &mut Earliest::new(count, positive);
        let mut room = Scratch::<f64, MAX_TILE>::new();
        for (first, weights) in (0..).step_by(LAYOUT.tile()).zip(weights.chunks(LAYOUT.tile())) {
            let variates = room.take_padded(weights.len(), MAX_LANES);
            let tile = &self.reader.tile(LAYOUT, weights.len());
            exponentials(tile, Words::All, Param::Same(1.0), &mut variates[..weights.len()]);
            let earliest = &mut *earliest;
            vectorize!(tile.cpu(), |simd| earliest.offer(Twice(simd), first, variates, weights));
            self.reader.advance(LAYOUT.bytes(weights.len()));
        }
        self.move_past(span);
        earliest.cut();
        earliest.keys.sort_unstable();
        Ok(earliest.keys.iter().map(|&key| key as usize).collect())
    }
}

/// The `count` earliest times so far, and some later ones.
struct Earliest {
    count: usize,
    /// Each is a time, above its index.
    keys: Vec<u128>,
    /// No time from this on can be among the earliest.
    bound: u64,
}

impl Earliest {
    fn new(count: usize, positive: usize) -> Self {
        Self {
            count,
            keys: Vec::with_capacity(positive.min(2 * count + 2 * MAX_LANES)),
            bound: u64::MAX,
        }
    }

    /// Takes in the weights from index `first` on. Their variates are padded to whole vectors.
    #[inline(always)]
    fn offer<S: Simd>(&mut self, simd: S, first: usize, variates: &[f64], weights: &[f64]) {
        let column = Column::new(simd, Param::Each(weights));
        for at in (0..weights.len()).step_by(simd.lanes::<f64>()) {
            let times = times(Vector::load(simd, &variates[at..]), column.at(at));
            let early = times.less(self.bound);
            if early.any() {
                let times = times.to_array();
                for lane in ones(early.bitmask().into()).filter(|lane| at + lane < weights.len()) {
                    self.keys.push(u128::from(times[lane]) << 64 | (first + at + lane) as u128);
                }
                if self.keys.len() >= 2 * self.count {
                    self.cut();
                }
            }
        }
    }

    /// Keeps only the `count` earliest.
    fn cut(&mut self) {
        self.bound = (*self.keys.select_nth_unstable(self.count - 1).1 >> 64) as u64;
        self.keys.truncate(self.count);
    }
}

/// The bits of `variate / weight` as a float without a sign, whose exponent has that bit more and
/// so cannot overflow. A weight of 0 gives the latest time of all.
#[inline(always)]
fn times<S: Simd>(variate: Vector<S, f64>, weight: Vector<S, f64>) -> Vector<S, u64> {
    let is_tiny = weight.less(f64::MIN_POSITIVE);
    let normal = (weight * weight.constant(1.0).replace(is_tiny, f64::INTEGRAL)).bits();
    let significand = ((normal & f64::FRACTION_MASK) | 1_f64.to_bits()).cast::<f64>();
    let exponent = normal.constant(2047).replace(is_tiny, 2047 + 52) - (normal >> 52);
    ((variate / significand).bits() + (exponent << 52)).replace(!weight.greater(0.0), u64::MAX)
}
