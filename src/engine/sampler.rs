//! The public face of every distribution.

use super::span::or_panic;
use super::{Engine, Values, memory};
use crate::error::Error;
use crate::kernel::Draw;
use crate::threads::Threads;
use alloc::vec::Vec;

/// A distribution that can take values from an [`Engine`].
///
/// Every method walks the same sequence: a fill of ten, two fills of five, a parallel fill and ten
/// draws all give the same values, and leave the engine in the same place.
///
/// This trait is sealed.
///
/// # Panics
///
/// Each method but [`try_skip`](Self::try_skip) panics, and leaves the engine as it was, if it
/// would pass the end of the stream at 2^70 words. Only skipping can get an engine that far.
#[expect(private_bounds, reason = "that seals the trait, and hides what lies under it")]
pub trait Sampler: Draw<Value = <Self as Sampler>::Output> + Sized {
    /// The type of the values.
    type Output: Copy + Send + Sync + bytemuck::NoUninit + bytemuck::Zeroable;

    /// Fills `out`, on this thread.
    #[inline]
    #[track_caller]
    fn fill(&self, rng: &mut Engine, out: &mut [Self::Output]) {
        rng.fill_with(self, Threads::One, out);
    }

    /// Fills `out` on rayon's current pool, if it is long enough for threads to pay.
    #[track_caller]
    fn par_fill(&self, rng: &mut Engine, out: &mut [Self::Output]) {
        rng.fill_with(self, Threads::Pool, out);
    }

    /// A new vector of `len` values, filled as by [`par_fill`](Self::par_fill).
    ///
    /// # Panics
    ///
    /// If there is no memory for the vector. The engine is then as it was.
    #[track_caller]
    fn par_vec(&self, rng: &mut Engine, len: usize) -> Vec<Self::Output> {
        let mut values = memory::zeroed_vec(len);
        self.par_fill(rng, &mut values);
        values
    }

    /// One value.
    ///
    /// Draws may alternate freely among distributions and parameters. Where the number of values
    /// is known, [`fill`](Self::fill) is several times faster.
    #[inline]
    fn draw(&self, rng: &mut Engine) -> Self::Output {
        rng.draw_inline(self)
    }

    /// The values of successive draws, for code that cannot tell how many it will need.
    ///
    /// The engine moves only past those that are taken.
    fn iter<'a>(&'a self, rng: &'a mut Engine) -> Values<'a, Self> {
        Values { sampler: self, rng }
    }

    /// Moves the engine as if `count` values had been filled, in at most logarithmic time.
    #[track_caller]
    fn skip(&self, rng: &mut Engine, count: u128) {
        or_panic(self.try_skip(rng, count));
    }

    /// Like [`skip`](Self::skip), for a count that comes from outside the program.
    ///
    /// # Errors
    ///
    /// If that would pass the end of the stream.
    fn try_skip(&self, rng: &mut Engine, count: u128) -> Result<(), Error> {
        rng.skip(Self::LAYOUT, count)
    }
}
