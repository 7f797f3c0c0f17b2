//! `rand_core`'s traits, through which `rand` and `rand_distr` work on an engine.

use super::Engine;
use crate::generators::{Generator, Unchanged};
use crate::kernel::{Layout, Many, fill_by_conversion};
use crate::threads::Threads;
use core::convert::Infallible;

/// Reads the same stream as [`Bits`](crate::distr::Bits).
impl rand_core::TryRng for Engine {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.reader.take(const { Layout::of::<u32>(1) }, Many).word(0))
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.reader.take(const { Layout::of::<u64>(1) }, Many).word(0))
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        self.fill_by(const { Layout::of::<u8>(1) }, Threads::One, out, |reader, part, out| {
            fill_by_conversion(Unchanged, reader, part, out);
        });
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
