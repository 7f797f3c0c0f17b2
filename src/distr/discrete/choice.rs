use crate::engine::Sampler;
use crate::error::Error;
use crate::kernel::{Draw, Kernel, Layout, One, Part, Reader, Tile};
use crate::simd::Simd;
use crate::variates::AliasTable;
use crate::variates::counts::Count;
use alloc::vec::Vec;
use core::marker::PhantomData;

/// An index into a list of weights, with probability in proportion to its weight.
///
/// A value costs one word and one look-up, however many weights there are: this is Walker's alias
/// method (1977), built in integers. Probabilities are as precise as an `f64`, down to 2^-64, and an
/// index of weight 0 is never chosen.
///
/// ```
/// use lanerand::prelude::*;
///
/// let sides = Choice::<u32>::new(&[1.0, 0.0, 3.0])?;
/// assert_eq!(sides.probabilities(), [0.25, 0.0, 0.75]);
/// assert!(sides.iter(&mut Engine::new(1)).take(100).all(|side| side != 1));
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice<T> {
    table: AliasTable,
    len: usize,
    output: PhantomData<T>,
}

impl<T: Count> Choice<T> {
    /// The weights need not sum to 1.
    ///
    /// # Errors
    ///
    /// Each must be finite and not negative, at least one above 0, and there may be 2^31 at most.
    pub fn new(weights: &[f64]) -> Result<Self, Error> {
        Ok(Self { table: AliasTable::new(weights)?, len: weights.len(), output: PhantomData })
    }

    /// The probability with which each index is chosen.
    pub fn probabilities(&self) -> Vec<f64> {
        self.table.probabilities(self.len)
    }
}

impl<T: Count> Kernel for Choice<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<u64>(1).slower(3);

    #[inline(never)]
    fn fill_from(&self, reader: &mut Reader, _: Part, out: &mut [T]) {
        reader.for_each_tile(Self::LAYOUT, out, |_, tile, out| self.table.run(tile, out));
    }
}

impl<T: Count> Draw for Choice<T> {
    #[inline(always)]
    fn one<S: Simd>(&self, tile: &Tile<One<S>>) -> T {
        T::truncate(self.table.look_up()(tile.word(0)))
    }
}

impl<T: Count> Sampler for Choice<T> {
    type Output = T;
}
