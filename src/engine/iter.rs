//! A run of values whose length is not known.

use super::{Engine, Sampler};

/// The endless iterator of [`Sampler::iter`].
#[derive(Debug)]
pub struct Values<'a, D> {
    pub(super) sampler: &'a D,
    pub(super) rng: &'a mut Engine,
}

impl<D: Sampler> Iterator for Values<'_, D> {
    type Item = D::Output;

    #[inline]
    fn next(&mut self) -> Option<D::Output> {
        Some(self.sampler.draw(self.rng))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }

    fn nth(&mut self, n: usize) -> Option<D::Output> {
        self.sampler.skip(self.rng, n as u128);
        self.next()
    }
}
