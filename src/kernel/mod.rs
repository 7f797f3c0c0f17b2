//! What a distribution is to the engine: a pure function from the stream's words to values.
//!
//! A fill is cut into [`Tile`]s that stay in the cache, and a kernel makes a few passes over each.
//! A single value is a tile too, whose passes are inlined and run on one lane. So a distribution
//! that is [`Parametric`] is written once, for fills, draws and parameters that vary.

mod convert;
mod layout;
mod param;
mod parametric;
mod reader;
mod retry;
mod rows;
mod rules;
mod select;
mod tile;
mod undecided;
mod weights;

pub use convert::fill_by_conversion;
pub use layout::{Layout, MAX_TILE, Pair};
pub(crate) use param::{Column, derived};
pub use param::{IntoParam, Param};
pub(crate) use parametric::{Identity, Parameters, Parametric, Params, fill_by_tiles};
pub use reader::{END, Reader};
pub use retry::{MOST_PICKED, Picked, Retries, Retry, Slot};
pub(crate) use rows::{RowKernel, check_row_len, with_room};
pub(crate) use rules::{Rules, check, check_each};
pub use tile::{Many, Tile, narrowed};
pub(crate) use tile::{Mode, One, on_lanes, pass};
pub use undecided::{Room, Undecided};
pub(crate) use weights::{largest_unchecked, largest_weight};

use crate::simd::Simd;
use bytemuck::{NoUninit, Zeroable};

/// A distribution's algorithm for many values.
pub(crate) trait Kernel: Sync {
    type Value: NoUninit + Zeroable + Send + Sync;
    const LAYOUT: Layout;

    /// Makes values from the reader's position on, which is at the start of a value or of a pair.
    fn fill_from(&self, reader: &mut Reader, part: Part, out: &mut [Self::Value]);
}

/// The same for one value.
pub(crate) trait Draw: Kernel {
    fn one<S: Simd>(&self, tile: &Tile<One<S>>) -> Self::Value;
}

/// What a kernel may need to know of the whole fill that it makes a part of.
#[derive(Clone, Copy, Default)]
pub struct Part {
    /// The index of the part's first value. It wraps to -1 if the fill starts mid-pair.
    pub first: usize,
    /// Whether non-temporal stores would be faster, for a kernel that outruns memory.
    pub non_temporal: bool,
}
