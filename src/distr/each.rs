use super::kernel::{Kernel, Layout, Tile};
use crate::error::Error;
use crate::simd::{Real, dispatch};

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
    /// Checks each index with the distribution's constructor, unless all are `ordinary`.
    ///
    /// That is a quicker test, which vectorises, and which only valid parameters may pass.
    #[inline(always)]
    pub(super) fn new<P>(
        slices: D::Slices<'a>,
        parameters: impl ExactSizeIterator<Item = P> + Clone,
        ordinary: impl Fn(P) -> bool,
        constructor: impl Fn(P) -> Result<D, Error>,
    ) -> Result<Self, Error> {
        let (len, all) = (parameters.len(), parameters.clone());
        let unusual = dispatch(
            #[inline(always)]
            move || {
                let mut unusual = 0;
                for parameters in all {
                    unusual += usize::from(!ordinary(parameters));
                }
                unusual
            },
        );
        if unusual > 0 {
            for (at, parameters) in parameters.enumerate() {
                constructor(parameters).map_err(|error| error.at(at))?;
            }
        }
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

/// Whether `value` is from `least` to 10^18, which no product of two such can overflow.
#[inline(always)]
pub(super) fn moderate<T: Real>(least: f64, value: T) -> bool {
    (T::round_from(least) <= value) & (value <= T::round_from(1e18))
}
