//! `rand_core`'s traits, through which `rand` and `rand_distr` work on an engine.

use super::{Engine, Sampler};
use crate::distr::Bits;
use crate::generators::Generator;
use core::convert::Infallible;

/// Reads the same stream as [`Bits`].
impl rand_core::TryRng for Engine {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(Bits::new().draw(self))
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(Bits::new().draw(self))
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        Bits::new().fill(self, out);
        Ok(())
    }
}

/// `seed_from_u64` is [`Engine::new`], and `from_seed` is [`Engine::from_bytes`].
impl rand_core::SeedableRng for Engine {
    type Seed = [u8; 32];

    fn from_seed(seed: [u8; 32]) -> Self {
        Self::from_bytes(Generator::default(), &seed)
    }

    fn seed_from_u64(seed: u64) -> Self {
        Self::new(seed)
    }
}
