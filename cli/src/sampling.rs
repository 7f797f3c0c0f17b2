//! The flags that say which values to make: a distribution, an engine, and a place in its stream.

use crate::distribution::{Distribution, Visitor};
use crate::number::integer;
use crate::source::{Consumer, Source};
use crate::value::Value;
use anyhow::{Context, Result, ensure};
use clap::Args;
use lanerand::Backend;
use lanerand::prelude::*;
use std::io::{self, Write};

#[derive(Args)]
pub struct Sampling {
    #[command(flatten)]
    distribution: Distribution,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Args)]
struct EngineFlags {
    /// A number below 2^64 [default: one from the system, printed on standard error]
    #[arg(long, value_name = "N", value_parser = integer::<u64>, allow_hyphen_values = true)]
    seed: Option<u64>,
    /// Seed with a text instead
    #[arg(long, value_name = "T", conflicts_with = "seed", allow_hyphen_values = true)]
    seed_text: Option<String>,
    /// Use an independent stream of the seed; repeat the flag to nest
    #[arg(long, value_name = "ID", value_parser = integer::<u64>, allow_hyphen_values = true)]
    stream: Vec<u64>,
    /// Start after this many values
    #[arg(long, value_name = "N", default_value = "0", value_parser = integer::<u128>, allow_hyphen_values = true)]
    skip: u128,
    /// sfc32, xoshiro128ss or lfg
    #[arg(long, value_name = "NAME", default_value_t)]
    generator: Generator,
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

    pub fn on_backend(&self, mut engine: Engine) -> Result<Engine> {
        engine.set_backend(self.backend.unwrap_or_else(Backend::best))?;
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
        let drawn_seed = match (flags.seed, &flags.seed_text) {
            (None, None) => Some(Bits::new().draw(&mut Engine::from_os(flags.generator)?)),
            _ => None,
        };
        let root = match flags.seed.or(drawn_seed) {
            Some(seed) => Engine::with_generator(flags.generator, seed),
            None => Engine::from_text(flags.generator, &flags.seed_text.unwrap_or_default()),
        };
        let root = flags.machine.on_backend(root)?;
        let mut engine = flags.stream.iter().fold(root, |engine, &id| engine.stream(id));
        distribution.try_skip(&mut engine, flags.skip).context("--skip")?;

        consumer.consume(&mut Samples { distribution, engine, drawn_seed })
    }
}

struct Samples<D> {
    distribution: D,
    engine: Engine,
    drawn_seed: Option<u64>,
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
        if let Some(seed) = self.drawn_seed {
            // The values are wanted even if nobody reads this.
            let _ = writeln!(io::stderr(), "seed: {seed}");
        }
        Ok(count)
    }

    fn fill(&mut self, out: &mut [D::Output]) {
        self.distribution.par_fill(&mut self.engine, out);
    }
}
