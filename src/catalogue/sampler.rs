//! A distribution whose type is known only at run time.

use super::value::Sealed;
use super::{SliceMut, Value, ValueType};
use crate::distr::{Count, Multinomial, Multinomials};
use crate::engine::{Each, Engine, RowSampler, Sampler};
use crate::error::Error;
use crate::kernel::{Kernel, Layout, Parametric, RowKernel};
use crate::threads::Threads;
use alloc::boxed::Box;
use alloc::format;
use core::fmt;

/// Up to this many values are made faster one by one than by a fill. A costly law's fill has more
/// passes to start.
const fn few(layout: Layout) -> usize {
    3 + layout.cost / 64
}

/// Any distribution, with its parameters, from [`Entry::sampler`](super::Entry::sampler).
///
/// Whatever returns an error has changed neither the engine nor `out`.
pub struct AnySampler<'a>(Box<dyn Erased + 'a>);

impl<'a> AnySampler<'a> {
    #[inline]
    pub(super) fn new(sampler: impl Erased + 'a) -> Self {
        Self(Box::new(sampler))
    }

    #[inline]
    pub(super) fn constant(sampler: impl Sampler<Output: Value> + Send + 'a) -> Self {
        Self::new(Constant(sampler))
    }

    #[inline]
    pub(super) fn rows(sampler: impl RowSampler<Output: Value> + Send + 'a) -> Self {
        Self::new(Rows(sampler))
    }

    /// The number of values in a row, if they come in rows. It is at least 1.
    pub fn row_len(&self) -> Option<usize> {
        self.0.row_len()
    }

    /// The type of its values.
    pub fn value_type(&self) -> ValueType {
        self.0.value_type()
    }

    /// Fills `out`, on this thread.
    ///
    /// # Errors
    ///
    /// If `out` has another type, is not whole rows, or is not as long as a slice of parameters, or
    /// if the stream would end.
    pub fn fill<'o>(&self, rng: &mut Engine, out: impl Into<SliceMut<'o>>) -> Result<(), Error> {
        self.0.fill(rng, Threads::One, out.into())
    }

    /// Fills `out` on rayon's current pool, if it is long enough for threads to pay.
    ///
    /// # Errors
    ///
    /// As for [`fill`](Self::fill).
    pub fn par_fill<'o>(
        &self,
        rng: &mut Engine,
        out: impl Into<SliceMut<'o>>,
    ) -> Result<(), Error> {
        self.0.fill(rng, Threads::Pool, out.into())
    }

    /// Moves the engine as if `count` values, or rows, had been filled.
    ///
    /// # Errors
    ///
    /// If that would pass the end of the stream.
    pub fn try_skip(&self, rng: &mut Engine, count: u128) -> Result<(), Error> {
        rng.skip(self.0.layout(), count)
    }
}

impl fmt::Debug for AnySampler<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnySampler").field("value_type", &self.value_type()).finish_non_exhaustive()
    }
}

pub(super) trait Erased: Send + Sync {
    fn value_type(&self) -> ValueType;
    fn row_len(&self) -> Option<usize> {
        None
    }
    /// That of a value, or of a row.
    fn layout(&self) -> Layout;
    fn fill(&self, rng: &mut Engine, threads: Threads, out: SliceMut) -> Result<(), Error>;
}

/// A distribution whose parameters are the same for all values.
struct Constant<D>(D);

impl<D: Sampler<Output: Value> + Send> Erased for Constant<D> {
    fn value_type(&self) -> ValueType {
        D::Output::TYPE
    }

    fn layout(&self) -> Layout {
        D::LAYOUT
    }

    fn fill(&self, rng: &mut Engine, threads: Threads, out: SliceMut) -> Result<(), Error> {
        let out = typed::<D::Output>(out)?;
        let few = const { few(D::LAYOUT) };
        if out.len() > few || rng.span(D::LAYOUT, few as u128).is_err() {
            return rng.try_fill_with(&self.0, threads, out);
        }
        out.fill_with(|| self.0.draw(rng));
        Ok(())
    }
}

impl<D: Sampler<Output: Value> + Parametric<Value = D::Output>> Erased for Each<'_, D> {
    fn value_type(&self) -> ValueType {
        D::Output::TYPE
    }

    fn layout(&self) -> Layout {
        <Self as Kernel>::LAYOUT
    }

    fn fill(&self, rng: &mut Engine, threads: Threads, out: SliceMut) -> Result<(), Error> {
        self.fill_on(rng, threads, typed(out)?)
    }
}

struct Rows<D>(D);

impl<D: RowSampler<Output: Value> + Send> Erased for Rows<D> {
    fn value_type(&self) -> ValueType {
        D::Output::TYPE
    }

    fn row_len(&self) -> Option<usize> {
        Some(self.0.len())
    }

    fn layout(&self) -> Layout {
        D::layout(self.0.len())
    }

    fn fill(&self, rng: &mut Engine, threads: Threads, out: SliceMut) -> Result<(), Error> {
        rng.fill_rows(&self.0, threads, typed(out)?)
    }
}

impl<T: Count + Value> Erased for Multinomials<'_, T> {
    fn value_type(&self) -> ValueType {
        T::TYPE
    }

    fn row_len(&self) -> Option<usize> {
        Some(self.row_len())
    }

    fn layout(&self) -> Layout {
        Multinomial::<T>::layout(self.row_len())
    }

    fn fill(&self, rng: &mut Engine, threads: Threads, out: SliceMut) -> Result<(), Error> {
        self.fill_on(rng, threads, typed(out)?)
    }
}

#[inline]
fn typed<T: Value>(out: SliceMut<'_>) -> Result<&mut [T], Error> {
    #[cold]
    fn mismatch(found: ValueType, wanted: ValueType) -> Error {
        Error::parameter("the type of out", format_args!("{found}"), format!("{wanted}"))
    }
    let found = out.value_type();
    <T as Sealed>::recover_mut(out).ok_or_else(|| mismatch(found, T::TYPE))
}
