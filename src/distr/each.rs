use super::kernel::{Kernel, Layout, Tile};
use crate::error::Error;

/// The distribution `D` with its own parameters for each value, from `D::each`.
///
/// Value `i` is the one that `D` with the parameters at index `i` would give in that place.
///
/// ```
/// use lanerand::prelude::*;
///
/// let mut claims = [0_u32; 3];
/// Poisson::each(&[0.0, 2.5, 900.0])?.fill(&mut Engine::new(1), &mut claims)?;
/// assert!(claims[0] == 0 && claims[2] > 700);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Each<'a, D: Elementwise> {
    slices: D::Slices<'a>,
    len: usize,
}

/// A distribution that has an `each`.
pub trait Elementwise: Kernel {
    type Slices<'a>: Copy + Sync + core::fmt::Debug;

    fn run_each(slices: Self::Slices<'_>, tile: &Tile, out: &mut [Self::Value]);
}

impl<'a, D: Elementwise> Each<'a, D> {
    /// Calls the distribution's constructor for each index.
    #[inline]
    pub(super) fn new(
        slices: D::Slices<'a>,
        checks: impl ExactSizeIterator<Item = Result<D, Error>>,
    ) -> Result<Self, Error> {
        let len = checks.len();
        checks
            .enumerate()
            .try_for_each(|(at, check)| check.map(drop).map_err(|error| error.at(at)))?;
        Ok(Self { slices, len })
    }

    /// The number of values that one fill makes.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether a fill makes no values.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }
}

impl<D: Elementwise> Kernel for Each<'_, D> {
    type Value = D::Value;
    const LAYOUT: Layout = D::LAYOUT;

    fn run(&self, tile: &Tile, out: &mut [D::Value]) {
        D::run_each(self.slices, tile, out);
    }
}
