//! The flags that say which values to make: a distribution, an engine, and a place in its stream.

use crate::distribution::Distribution;
use crate::number::integer;
use crate::seed::{DrawnSeed, Seed};
use crate::source::{Consumer, Source};
use crate::value::{Value, with_type};
use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use lanerand::catalogue::AnySampler;
use lanerand::{Backend, Engine};

#[derive(Args)]
pub struct Sampling {
    #[command(flatten)]
    distribution: Distribution,
    #[command(flatten)]
    seed: Seed,
    /// Start after this many values, or rows of a table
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
    /// Gives `consumer` the values, in rows of `columns` if that is set, or else in their own.
    pub fn feed(self, columns: Option<usize>, consumer: impl Consumer) -> Result<()> {
        self.distribution.with_sampler(|sampler| {
            if let (Some(columns), Some(len)) = (columns, sampler.row_len()) {
                ensure!(columns == len, "--columns is {columns}, but these rows have {len} values");
            }
            let columns = columns.or(sampler.row_len());
            if let Some(columns) = columns.filter(|columns| !(1..=1_000_000).contains(columns)) {
                bail!("columns must be from 1 to 1e6, but is {columns}");
            }
            self.machine.start_threads()?;
            let (engine, drawn_seed) = self.seed.engine()?;
            let engine = self.machine.on_backend(engine)?;
            let mut samples = Samples { sampler, columns, engine, drawn_seed };
            samples.engine = samples.after(self.skip).context("--skip")?;
            with_type!(samples.sampler.value_type(), T => consumer.consume::<T>(&mut samples))
        })
    }
}

struct Samples<'a> {
    sampler: AnySampler<'a>,
    columns: Option<usize>,
    engine: Engine,
    drawn_seed: DrawnSeed,
}

impl Samples<'_> {
    /// The engine as it will be after `count` values or rows.
    fn after(&self, count: u128) -> Result<Engine, lanerand::Error> {
        let mut engine = self.engine.clone();
        // A sampler of rows counts them itself.
        let steps = self.columns.unwrap_or(1) / self.sampler.row_len().unwrap_or(1);
        self.sampler.try_skip(&mut engine, count.saturating_mul(steps as u128)).map(|()| engine)
    }
}

impl<T: Value> Source<T> for Samples<'_> {
    fn columns(&self) -> Option<usize> {
        self.columns
    }

    fn start(&mut self, count: Option<u128>) -> Result<u128> {
        // The largest count that fits, bit by bit.
        let with_bit = |most, bit| if self.after(most | bit).is_ok() { most | bit } else { most };
        let count = count.unwrap_or_else(|| (0..128).rev().map(|bit| 1 << bit).fold(0, with_bit));
        self.after(count).context("--count")?;
        self.drawn_seed.print();
        Ok(count)
    }

    fn fill(&mut self, out: &mut [T]) {
        self.sampler.par_fill(&mut self.engine, out).expect("these values were counted");
    }
}
