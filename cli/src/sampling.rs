//! The flags that say which values to make: a distribution, an engine, and a place in its stream.

use crate::distribution::{Distribution, Visitor};
use crate::number::integer;
use crate::seed::{DrawnSeed, Seed};
use crate::source::{Consumer, Source};
use crate::value::Value;
use anyhow::{Context, Result, ensure};
use clap::Args;
use lanerand::Backend;
use lanerand::prelude::*;

#[derive(Args)]
pub struct Sampling {
    #[command(flatten)]
    distribution: Distribution,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Args)]
struct EngineFlags {
    #[command(flatten)]
    seed: Seed,
    /// Start after this many values
    #[arg(long, value_name = "N", default_value = "0", value_parser = integer::<u128>, allow_hyphen_values = true)]
    skip: u128,
    #[command(flatten)]
    machine: Machine,
}

/// The flags that change only the speed.
#[derive(Args)]
pub struct Machine {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = integer::<usize>, allow_hyphen_values = true)]
    threads: Option<usize>,
    /// avx512, avx2 or portable [default: the fastest that this CPU has]
    #[arg(long, value_name = "NAME")]
    backend: Option<Backend>,
}

impl Machine {
    /// Sizes the thread pool. Call it once.
    pub fn start_threads(&self) -> Result<()> {
        let Some(threads) = self.threads else { return Ok(()) };
        ensure!((1..=1024).contains(&threads), "threads must be from 1 to 1024, but is {threads}");
        Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?)
    }

    pub fn backend(&self) -> Backend {
        self.backend.unwrap_or_else(Backend::best)
    }

    pub fn on_backend(&self, mut engine: Engine) -> Result<Engine> {
        engine.set_backend(self.backend())?;
        Ok(engine)
    }
}

impl Sampling {
    pub fn feed(self, consumer: impl Consumer) -> Result<()> {
        self.distribution.build((self.engine, consumer))
    }
}

impl<C: Consumer> Visitor for (EngineFlags, C) {
    fn visit<D: Sampler<Output: Value>>(self, distribution: D) -> Result<()> {
        let (flags, consumer) = self;
        flags.machine.start_threads()?;
        let (engine, drawn_seed) = flags.seed.engine()?;
        let mut engine = flags.machine.on_backend(engine)?;
        distribution.try_skip(&mut engine, flags.skip).context("--skip")?;

        consumer.consume(&mut Samples { distribution, engine, drawn_seed })
    }
}

struct Samples<D> {
    distribution: D,
    engine: Engine,
    drawn_seed: DrawnSeed,
}

impl<D: Sampler> Source<D::Output> for Samples<D> {
    fn start(&mut self, count: Option<u128>) -> Result<u128> {
        let check = |count| self.distribution.try_skip(&mut self.engine.clone(), count);
        // The largest count that fits, bit by bit.
        let bits = (0..128).rev().map(|bit| 1 << bit);
        let most =
            || bits.fold(0, |most, bit| if check(most | bit).is_ok() { most | bit } else { most });
        let count = count.unwrap_or_else(most);
        check(count).context("--count")?;
        self.drawn_seed.print();
        Ok(count)
    }

    fn fill(&mut self, out: &mut [D::Output]) {
        self.distribution.par_fill(&mut self.engine, out);
    }
}
