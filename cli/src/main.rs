//! The `lanerand` command.

mod bench;
mod chart;
mod classic;
mod destination;
mod distribution;
mod hist;
mod number;
mod output;
mod sampling;
mod seed;
mod sobol;
mod source;
mod value;

use anyhow::Result;
use clap::{Parser, Subcommand};
use lanerand::Backend;
use std::io::{self, Write};
use std::process::ExitCode;

/// Random numbers at SIMD speed, with the same bits on every CPU and thread count.
#[derive(Parser)]
#[command(name = "lanerand", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write values of a distribution
    Gen {
        #[command(flatten)]
        sampling: sampling::Sampling,
        /// Write a table with this many values in each row
        #[arg(long, value_name = "K", value_parser = number::integer::<usize>, allow_hyphen_values = true)]
        columns: Option<usize>,
        #[command(flatten)]
        output: output::Output,
    },
    /// Draw a histogram of a distribution, with its mean and deviation
    Hist {
        #[command(flatten)]
        sampling: sampling::Sampling,
        #[command(flatten)]
        histogram: hist::Histogram,
    },
    /// Write Sobol points, one to a row
    Sobol {
        #[command(flatten)]
        points: sobol::Points,
        #[command(flatten)]
        output: output::Output,
    },
    /// Write the outputs of a published generator, bit for bit
    Classic {
        #[command(flatten)]
        sequence: classic::Sequence,
        #[command(flatten)]
        output: output::Output,
    },
    /// Time this CPU beside mt19937 and memset
    Bench(bench::Bench),
    /// Show the backends that this CPU has, and the one in use
    Info,
}

fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    // Clap cannot ignore the case of a subcommand.
    if let Some(word) =
        arguments.get_mut(1).filter(|word| !word.as_encoded_bytes().starts_with(b"-"))
    {
        word.make_ascii_lowercase();
    }
    let result = match Cli::parse_from(arguments).command {
        Command::Gen { sampling, columns, output } => sampling.feed(columns, output),
        Command::Hist { sampling, histogram } => sampling.feed(None, histogram),
        Command::Sobol { points, output } => points.feed(output),
        Command::Classic { sequence, output } => sequence.feed(output),
        Command::Bench(bench) => bench.run(),
        Command::Info => info(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants.
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            // Clap's status for a bad number, in the flags that it reads itself.
            if error.is::<number::BadNumber>() { ExitCode::from(2) } else { ExitCode::FAILURE }
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn info() -> Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "lanerand {}", env!("CARGO_PKG_VERSION"))?;
    for &backend in Backend::ALL {
        let state = match backend.is_available() {
            true if backend == Backend::best() => "found, in use",
            true => "found",
            false => "not on this CPU",
        };
        writeln!(out, "backend {backend:<9}{state}")?;
    }
    Ok(writeln!(out, "threads {}", rayon::current_num_threads())?)
}
