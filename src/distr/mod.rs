//! The distributions. Each is a small value whose constructor checks its parameters, and is used
//! through [`Sampler`](crate::Sampler). Its `each` and `mixed` take [parameters for each value](Each).
//! Those whose values come in rows are used through [`RowSampler`](crate::RowSampler).
//!
//! No value is ever NaN. Parameters that would make a value overflow are refused, except in heavy
//! tails, where a value beyond the type's range rounds to infinity. Each such page says so.

pub(crate) mod continuous;
pub(crate) mod discrete;
pub(crate) mod multivariate;

pub use crate::engine::Each;
pub use crate::kernel::{IntoParam, Param};
pub use crate::variates::counts::Count;
pub use crate::variates::integers::Integer;
pub use continuous::*;
pub use discrete::*;
pub use multivariate::*;
