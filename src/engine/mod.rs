//! The engine, and everything that moves its position.

mod batches;
mod checkpoint;
mod draw;
mod each;
mod fill;
mod iter;
pub(crate) mod memory;
mod rand;
mod rows;
mod sampler;
mod shuffle;
mod span;
mod weighted;

pub use each::Each;
pub(crate) use each::parametric;
pub use iter::Values;
pub use rows::RowSampler;
pub use sampler::Sampler;

use crate::error::Error;
use crate::generators::Generator;
use crate::kernel::{Pair, Reader};
use crate::key::{Domain, Key};
use crate::simd::{Backend, Cpu};
use core::fmt;
use draw::Run;

/// A stream of random bytes, and a position in it.
///
/// Use it through a distribution's [`Sampler`] methods, or as a generator for `rand`. An engine is
/// cheap to make: it builds its lanes and its buffer when it first needs them. A clone gives the
/// same values as the original, and two engines are equal if they will.
#[derive(Clone)]
pub struct Engine {
    reader: Reader,
    /// Set if the pair of values just before the position still has its second half to give.
    pending: Option<Pair>,
    /// The short position at which that was set. Most draws only move the reader, and so drop it.
    pending_at: u64,
    run: Run,
}

impl Engine {
    /// The default generator, seeded with a number. Seeds 0, 1 and 2 are as good as any others.
    pub fn new(seed: u64) -> Self {
        Self::with_generator(Generator::default(), seed)
    }

    /// Seeded with a number. One seed gives unrelated streams under different generators.
    pub fn with_generator(generator: Generator, seed: u64) -> Self {
        let key = root_key(generator).derive(Domain::SeedNumber, seed.into());
        Self::from_key(generator, key, Cpu::best())
    }

    /// Seeded with any number of bytes, which are hashed together with their length.
    pub fn from_bytes(generator: Generator, seed: &[u8]) -> Self {
        Self::from_key(generator, root_key(generator).absorb(seed), Cpu::best())
    }

    /// Seeded with the UTF-8 bytes of a text.
    pub fn from_text(generator: Generator, seed: &str) -> Self {
        Self::from_bytes(generator, seed.as_bytes())
    }

    /// Seeded by the operating system. Save a [`checkpoint`](Self::checkpoint) to repeat the run.
    ///
    /// `wasm32-unknown-unknown` lacks this. There, give [`from_bytes`](Self::from_bytes) a seed from
    /// the host.
    ///
    /// # Errors
    ///
    /// If the system has no randomness to give.
    #[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
    pub fn from_os(generator: Generator) -> Result<Self, Error> {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed).map_err(|error| Error::Entropy(alloc::format!("{error}")))?;
        Ok(Self::from_bytes(generator, &seed))
    }

    #[inline]
    fn from_key(generator: Generator, key: Key, cpu: Cpu) -> Self {
        Self {
            reader: Reader::new(generator, key, cpu),
            pending: None,
            pending_at: 0,
            run: Run::default(),
        }
    }

    /// The kind of pair, if any, whose second half is still to be given.
    #[inline]
    fn pending(&self) -> Option<Pair> {
        self.pending.filter(|_| self.pending_at == self.reader.short_position())
    }

    #[inline]
    fn set_pending(&mut self, pair: Option<Pair>) {
        (self.pending, self.pending_at) = (pair, self.reader.short_position());
    }

    /// An engine of the same generator and backend, at the start of the stream of `key`.
    #[inline]
    fn with_key(&self, key: Key) -> Self {
        Self::from_key(self.reader.generator, key, self.reader.origin.cpu)
    }

    /// An independent engine, which depends on this one's seed and on `id`, but not on its position.
    ///
    /// Streams nest: `rng.stream(1).stream(2)` is unrelated to `rng.stream(2).stream(1)`.
    #[must_use]
    pub fn stream(&self, id: u64) -> Self {
        self.with_key(self.reader.origin.key.derive(Domain::Stream, id.into()))
    }

    /// The generator that makes this engine's words.
    pub fn generator(&self) -> Generator {
        self.reader.generator
    }

    /// How many bytes of the stream lie behind the engine. A stream has 2^72.
    pub fn position(&self) -> u128 {
        self.reader.position()
    }

    /// The backend in use: [`Backend::best`], unless it was set.
    pub fn backend(&self) -> Backend {
        self.reader.origin.cpu.backend()
    }

    /// Uses another backend, here and in streams made from now on. No value changes.
    ///
    /// # Errors
    ///
    /// If this CPU lacks the backend.
    pub fn set_backend(&mut self, backend: Backend) -> Result<(), Error> {
        self.reader.origin.cpu = Cpu::new(backend).ok_or(Error::Backend(backend.name()))?;
        Ok(())
    }
}

fn root_key(generator: Generator) -> Key {
    Key([generator as u32, 0, 0, 0])
}

impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        let state =
            |rng: &Self| (rng.generator(), rng.reader.origin.key, rng.position(), rng.pending());
        state(self) == state(other)
    }
}

impl Eq for Engine {}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("generator", &self.generator())
            .field("key", &self.reader.origin.key.0)
            .field("position", &self.position())
            .field("pending", &self.pending())
            .field("backend", &self.backend())
            .finish()
    }
}
