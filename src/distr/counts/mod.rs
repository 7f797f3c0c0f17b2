//! The sampler behind `Poisson` and `Binomial`, of which the first is the limit of the second.
//!
//! Each value reads one 64-bit word, and is computed in `f64` lanes.

mod hat;
mod inversion;
mod laws;
mod rejection;
mod table;

use super::kernel::{Layout, Tile};
use super::undecided::MAX_TILE;
use crate::simd::{Simd, Unsigned, narrowed, vectorize};
pub use laws::Law;
use table::Table;

/// `u32` or `u64`: the type of a count or an index. Both give the same values.
pub trait Count: Unsigned {
    /// The largest mean of a [`Poisson`](super::Poisson) of this type. Beyond it, values could
    /// overflow a `u32`, or lose their last digit in an `f64`.
    const MAX_MEAN: f64;
}

impl Count for u32 {
    const MAX_MEAN: f64 = 4.29e9;
}

impl Count for u64 {
    const MAX_MEAN: f64 = 1e15;
}

pub const LAYOUT: Layout = Layout::of::<u64>(1).slower(6).rejecting();

/// Inverting fewer values than this does not repay the building of a table.
const TABLE_FROM: usize = 48;

pub fn run<T: Count>(law: Law, tile: &Tile, out: &mut [T]) {
    if law.is_constant()
        && out.len() >= TABLE_FROM
        && let Some(table) = Table::new(law, tile)
    {
        return table.run(law, tile, out);
    }
    narrowed::<u64, T, MAX_TILE>(tile.cpu(), out, T::truncate, |wide| run_wide(law, tile, wide));
}

/// The values, without a table.
#[inline(never)]
fn run_wide(law: Law, tile: &Tile, out: &mut [u64]) {
    let len = out.len();
    let (some_small, some_large) = vectorize!(tile.cpu(), |simd| law.sizes(simd.wide(), tile, len));
    if some_large {
        rejection::run(law, tile, out);
    }
    if some_small {
        inversion::run(law, some_large, tile, out);
    }
}
