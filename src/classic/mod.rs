//! Published one-lane generators, bit for bit, for porting a program that needs its old numbers.
//!
//! Many of them are statistically weak. For new work use [`Engine`](crate::Engine).
//!
//! ```
//! use lanerand::classic::{Classic, Msvc};
//!
//! // `srand(1)`, and then `rand()`, in Microsoft's C library.
//! let mut rng = Msvc::from_seed(1)?;
//! assert_eq!([rng.next(), rng.next()], [41, 18467]);
//! rng.advance(999_997);
//! assert_eq!(rng.next(), 12679);
//! # Ok::<(), lanerand::Error>(())
//! ```
//!
//! A generator whose outputs are narrower than their type does not pass for a source of full words:
//!
//! ```compile_fail,E0277
//! fn use_with_rand(_: impl rand_core::Rng) {}
//! use_with_rand(lanerand::classic::MinstdRand::from_seed(1));
//! ```

mod jsf32;
mod lagged;
mod lagged_programs;
mod lcg;
mod minstd;
mod mulberry32;
mod range;
mod seeding;
mod sfc32;
mod subtract_with_carry;
mod twister;
mod xor128;
mod xoshiro;

pub use jsf32::Jsf32;
pub use lagged::{LaggedFibonacci, Operation, PRIMITIVE_LAGS};
pub use lagged_programs::{BoostLaggedFibonacci, Freeciv};
pub use lcg::{Lcg, Lcg48271Masked, Mcg741103597, Mcg1597334677, Msvc};
pub use minstd::{Minstd, MinstdRand, MinstdRand0};
pub use mulberry32::Mulberry32;
pub use range::{Range15, RangeMethod};
pub use seeding::Xmur3;
pub use sfc32::Sfc32;
pub use subtract_with_carry::{Ranlux24Base, Ranlux48Base, SubtractWithCarry};
pub use twister::{MersenneTwister, Mt19937, Mt19937_64};
pub use xor128::Xor128;
pub use xoshiro::{Xoshiro128, Xoshiro128StarStar, Xoshiro128StarStarV1_0};

use crate::threads::{self, Threads};

/// `u32` or `u64`: the type of a generator's outputs.
#[expect(private_bounds, reason = "that seals the trait")]
pub trait Output: crate::simd::Unsigned {}
impl Output for u32 {}
impl Output for u64 {}

/// A generator with one lane. Every method walks the same sequence.
pub trait Classic: Clone + Send + Sync {
    /// The type of the outputs.
    type Output: Output;
    /// Outputs are below 2^`BITS`. Only generators that fill their type implement `rand_core`.
    const BITS: u32;

    /// The next output.
    fn next(&mut self) -> Self::Output;

    /// Fills `out` with the next outputs.
    fn fill(&mut self, out: &mut [Self::Output]) {
        // A copy, which the compiler can keep in registers.
        let mut local = self.clone();
        out.iter_mut().for_each(|out| *out = local.next());
        *self = local;
    }

    /// Discards `n` outputs: in time that grows as log n if the generator has a
    /// [`jump_cost`](Self::jump_cost), and otherwise one by one.
    fn advance(&mut self, n: u128) {
        step(self, n);
    }

    /// If the generator can jump, roughly how many nanoseconds a far jump takes.
    fn jump_cost(&self) -> Option<usize> {
        None
    }

    /// The same outputs as [`fill`](Self::fill), on rayon's current pool if the generator can jump
    /// and `out` is long enough for that to pay.
    fn par_fill(&mut self, out: &mut [Self::Output]) {
        par_fill_with(self, out, Self::fill);
    }

    /// The next output over 2^`BITS`, in [0, 1): what the JavaScript listings and Boost return.
    fn next_float(&mut self) -> f64 {
        Self::to_float(self.next())
    }

    /// An output over 2^`BITS`. Only its top 53 bits count.
    fn to_float(output: Self::Output) -> f64 {
        let dropped = Self::BITS.saturating_sub(f64::MANTISSA_DIGITS);
        (output.into() >> dropped) as f64 / (1_u64 << (Self::BITS - dropped)) as f64
    }
}

/// Runs `fill` on pieces of `out`. It must take as many bytes of outputs as it writes.
fn par_fill_with<G: Classic, T: Send>(
    generator: &mut G,
    out: &mut [T],
    fill: fn(&mut G, &mut [T]),
) {
    let piece_len = generator.jump_cost().map_or(out.len(), |nanoseconds| {
        let start_cost = nanoseconds.saturating_mul(threads::COST_PER_NANOSECOND);
        Threads::Pool.piece_len(out.len(), size_of::<T>() * 2, start_cost)
    });
    if piece_len == out.len() {
        return fill(generator, out);
    }
    let last = threads::for_each_piece(out, piece_len, |first, piece| {
        let mut generator = generator.clone();
        generator.advance((first * size_of::<T>() / size_of::<G::Output>()) as u128);
        fill(&mut generator, piece);
        generator
    });
    *generator = last.expect("there are several pieces");
}

fn step(generator: &mut impl Classic, n: u128) {
    for _ in 0..n {
        generator.next();
    }
}

/// Implements `rand_core` for a generator whose outputs fill their type.
macro_rules! full_width {
    ($type:ty $(where $($generics:tt)*)?) => {
        impl $(<$($generics)*>)? rand_core::TryRng for $type {
            type Error = core::convert::Infallible;

            #[inline]
            fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
                let output: u64 = self.next().into();
                Ok((output >> (Self::BITS - 32)) as u32)
            }

            #[inline]
            fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
                match Self::BITS {
                    64 => Ok(self.next().into()),
                    _ => rand_core::utils::next_u64_via_u32(self),
                }
            }

            fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Self::Error> {
                for bytes in out.chunks_mut(Self::BITS as usize / 8) {
                    bytes.copy_from_slice(&bytemuck::bytes_of(&self.next())[..bytes.len()]);
                }
                Ok(())
            }
        }
    };
}
use full_width;
