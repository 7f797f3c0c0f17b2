//! The flags that choose an engine.

use crate::number::integer;
use anyhow::Result;
use clap::Args;
use lanerand::prelude::*;
use std::io::{self, Write};

#[derive(Args)]
pub struct Seed {
    /// A number below 2^64 [default: one from the system, printed on standard error]
    #[arg(long, value_name = "N", value_parser = integer::<u64>, allow_hyphen_values = true)]
    seed: Option<u64>,
    /// Seed with a text instead
    #[arg(long, value_name = "T", conflicts_with = "seed", allow_hyphen_values = true)]
    seed_text: Option<String>,
    /// Use an independent stream of the seed; repeat the flag to nest
    #[arg(long, value_name = "ID", value_parser = integer::<u64>, allow_hyphen_values = true)]
    stream: Vec<u64>,
    /// sfc32, xoshiro128ss or lfg
    #[arg(long, value_name = "NAME", default_value_t)]
    generator: Generator,
}

/// The seed that came from the system, if the user gave none.
#[derive(Clone, Copy, Default)]
pub struct DrawnSeed(Option<u64>);

impl Seed {
    pub fn engine(&self) -> Result<(Engine, DrawnSeed)> {
        let (root, drawn) = match (self.seed, &self.seed_text) {
            (Some(seed), _) => (Engine::with_generator(self.generator, seed), None),
            (None, Some(text)) => (Engine::from_text(self.generator, text), None),
            (None, None) => {
                let seed = Bits::new().draw(&mut Engine::from_os(self.generator)?);
                (Engine::with_generator(self.generator, seed), Some(seed))
            }
        };
        Ok((self.stream.iter().fold(root, |engine, &id| engine.stream(id)), DrawnSeed(drawn)))
    }
}

impl DrawnSeed {
    pub fn print(self) {
        if let Some(seed) = self.0 {
            // The values are wanted even if nobody reads this.
            let _ = writeln!(io::stderr(), "seed: {seed}");
        }
    }
}
