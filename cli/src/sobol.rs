//! The `sobol` subcommand: quasi-random points, one to a row.

use crate::number::integer;
use crate::sampling::Machine;
use crate::seed::{DrawnSeed, Seed};
use crate::source::{Consumer, Source};
use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use lanerand::Sobol;
use lanerand::math::Float;

#[derive(Clone, Copy, ValueEnum)]
enum Type {
    F32,
    F64,
}

#[derive(Args)]
pub struct Points {
    /// How many coordinates a point has, up to 21201
    #[arg(long, short, value_name = "D", value_parser = integer::<usize>, allow_hyphen_values = true)]
    dimensions: usize,
    /// Write standard normals, not uniforms
    #[arg(long)]
    normal: bool,
    /// Write the plain sequence, which starts at the origin and takes no seed
    #[arg(long, conflicts_with = "Seed")]
    unscrambled: bool,
    /// The type of the values
    #[arg(long = "type", value_name = "T", default_value = "f64", ignore_case = true)]
    value_type: Type,
    /// Start after this many points
    #[arg(long, value_name = "N", default_value = "0", value_parser = integer::<u64>, allow_hyphen_values = true)]
    skip: u64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    machine: Machine,
}

impl Points {
    pub fn feed(self, consumer: impl Consumer) -> Result<()> {
        self.machine.start_threads()?;
        let (mut sobol, drawn_seed) = if self.unscrambled {
            (Sobol::unscrambled(self.dimensions)?, DrawnSeed::default())
        } else {
            let (mut engine, drawn_seed) = self.seed.engine()?;
            (Sobol::scrambled(self.dimensions, &mut engine)?, drawn_seed)
        };
        sobol.set_backend(self.machine.backend())?;
        sobol.skip(self.skip).context("--skip")?;
        let mut rows = Rows { sobol, normal: self.normal, drawn_seed };
        match self.value_type {
            Type::F32 => consumer.consume::<f32>(&mut rows),
            Type::F64 => consumer.consume::<f64>(&mut rows),
        }
    }
}

struct Rows {
    sobol: Sobol,
    normal: bool,
    drawn_seed: DrawnSeed,
}

impl<T: Float> Source<T> for Rows {
    fn columns(&self) -> Option<usize> {
        Some(self.sobol.dimensions())
    }

    fn start(&mut self, count: Option<u128>) -> Result<u128> {
        let left = u128::from(Sobol::POINTS - self.sobol.position());
        let count = count.unwrap_or(left);
        ensure!(count <= left, "--count must be at most the {left} points left, but is {count}");
        self.drawn_seed.print();
        Ok(count)
    }

    fn fill(&mut self, out: &mut [T]) {
        let fill = if self.normal { Sobol::par_fill_normal } else { Sobol::par_fill };
        fill(&mut self.sobol, out).expect("these are whole rows, and were counted");
    }
}
