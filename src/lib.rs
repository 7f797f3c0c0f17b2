//! Fills large buffers with random numbers at the speed of the CPU's vector units.
//!
//! ```
//! use lanerand::prelude::*;
//!
//! let mut rng = Engine::new(42);
//! let normal = Normal::new(0.0_f64, 1.0)?;
//! let mut buffer = vec![0.0; 1 << 20];
//! normal.par_fill(&mut rng, &mut buffer);
//!
//! // The same values, whatever the CPU, the threads or the cut into calls.
//! let mut again = Engine::new(42);
//! normal.skip(&mut again, 999_999);
//! assert_eq!(normal.draw(&mut again), buffer[999_999]);
//! # Ok::<(), lanerand::Error>(())
//! ```
//!
//! An [`Engine`] is a stream of random bytes and a position in it. A distribution from [`distr`]
//! turns those bytes into values, through the methods of [`Sampler`].
//!
//! # The promise
//!
//! The values of a fill depend on the generator, the seed, the stream, the distribution and the
//! position, and on nothing else. They are the same, bit for bit:
//!
//! 1. on every backend and CPU, whatever the build flags or Cargo features;
//! 2. on any number of threads;
//! 3. however a run of one distribution is cut into calls, and at any alignment;
//! 4. when reached by [`skip`](Sampler::skip), or after a [checkpoint](Engine::checkpoint).
//!
//! None of the generators is fit for cryptography.
//!
//! # Features
//!
//! | feature | default | gives |
//! | --- | --- | --- |
//! | `std` | yes | Seeds from the operating system, and huge pages. Without it, only `alloc` is needed. |
//! | `rayon` | yes | Threads. Without it, the `par_` methods give the same values on one thread. |
//! | `serde` | no | `Serialize` and `Deserialize` for [`Engine`]. |

#![no_std]

#[cfg(target_endian = "big")]
compile_error!("lanerand reads its byte stream as little-endian words, which this target lacks");
#[cfg(all(target_arch = "x86", not(target_feature = "sse2")))]
compile_error!("lanerand needs SSE2 on x86: x87 floats round twice, and would give other values");

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

pub mod catalogue;
pub mod classic;
pub mod distr;
pub mod math;

mod engine;
mod error;
mod float_mode;
mod generators;
mod kernel;
mod key;
mod moments;
mod simd;
mod sobol;
mod threads;
mod variates;

pub use engine::{Engine, RowSampler, Sampler, Values};
pub use error::Error;
pub use float_mode::with_default_float_mode;
pub use generators::Generator;
pub use moments::Moments;
pub use simd::{Backend, dispatch};
pub use sobol::{BrownianBridge, Sobol};

/// The engine, the distributions and their traits. It can share a file with rand's prelude.
pub mod prelude {
    pub use crate::distr::continuous::*;
    pub use crate::distr::discrete::*;
    pub use crate::distr::multivariate::*;
    pub use crate::{Engine, Generator, Moments, RowSampler, Sampler};
}

/// Runs the examples in the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/distributions.md")]
#[doc = include_str!("../docs/guide.md")]
#[doc = include_str!("../docs/sobol.md")]
struct Manual;

/// A bound on a public trait gives no way to what lies under it.
///
/// ```compile_fail
/// fn stride<D: lanerand::Sampler>() -> usize { D::LAYOUT.stride }
/// ```
/// ```compile_fail
/// fn half<T: lanerand::math::Float>() -> T { T::round_from(0.5) }
/// ```
/// ```
/// fn twice<T: lanerand::math::Float, D: lanerand::Sampler<Output = T>>(d: D) -> T {
///     let value = d.draw(&mut lanerand::Engine::new(1));
///     value + value
/// }
/// ```
#[cfg(doctest)]
struct Sealed;
