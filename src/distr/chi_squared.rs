use super::kernel::{Buffered, Kernel, Layout, Tile};
use super::{Gamma, no_overflow, positive};
use crate::error::Error;
use crate::math::Float;

/// The chi-squared distribution: the same values as [`Gamma`] with shape df / 2 and scale 2.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChiSquared<T>(Gamma<T>);

impl<T: Float> ChiSquared<T> {
    /// From the degrees of freedom, which need not be whole.
    ///
    /// # Errors
    ///
    /// They must be positive, and not so many that a value could overflow.
    #[inline]
    pub fn new(df: T) -> Result<Self, Error> {
        positive("df", df)?;
        no_overflow("df", df, 2.0 * df.into())?;
        Gamma::new(df * T::round_from(0.5), T::round_from(2.0)).map(Self)
    }
}

impl<T: Float> Kernel for ChiSquared<T> {
    type Value = T;
    const LAYOUT: Layout = Gamma::<T>::LAYOUT;

    fn run(&self, tile: &Tile, out: &mut [T]) {
        self.0.run(tile, out);
    }
}

impl<T: Float> Buffered for ChiSquared<T> {
    type Source = Gamma<T>;

    #[inline]
    fn source(&self) -> Gamma<T> {
        self.0
    }

    #[inline]
    fn identity(&self) -> [u64; 2] {
        self.0.identity()
    }
}
