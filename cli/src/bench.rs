//! `lanerand bench`.

use crate::chart::bar;
use crate::number::integer;
use crate::sampling::Machine;
use anyhow::{Result, anyhow, ensure};
use bytemuck::Pod;
use clap::Args;
use lanerand::Backend;
use lanerand::classic::{Classic, Mt19937};
use lanerand::prelude::*;
use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

#[derive(Args)]
pub struct Bench {
    /// The size of the large buffer, in MiB
    #[arg(long, value_name = "N", default_value = "1024", value_parser = integer::<usize>, allow_hyphen_values = true)]
    mib: usize,
    #[command(flatten)]
    machine: Machine,
}

const IN_CACHE_BYTES: usize = 16 << 10;

/// A name, and something that fills a buffer.
type Job = (String, Box<dyn FnMut(&mut [u64])>);

impl Bench {
    pub fn run(self) -> Result<()> {
        ensure!(self.mib > 0, "mib must be at least 1, but is 0");
        self.machine.start_threads()?;
        let words =
            self.mib.checked_mul(1 << 17).and_then(|len| bytemuck::try_zeroed_vec(len).ok());
        let mut large: Vec<u64> =
            words.ok_or_else(|| anyhow!("there is no memory for {} MiB", self.mib))?;
        let mut engine = self.machine.on_backend(Engine::new(0))?;
        // The first fill pays for the pages.
        Bits::new().par_fill(&mut engine, &mut large);

        let out = &mut io::stdout().lock();
        writeln!(
            out,
            "backend {}; GB/s, and times scalar mt19937 (the rand_mt crate)",
            engine.backend()
        )?;
        writeln!(
            out,
            "mt19937, vector is lanerand's of the same sequence, on {}",
            Backend::best()
        )?;
        writeln!(out, "\nin cache (16 KiB), one thread")?;
        chart(out, self.jobs(false)?, &mut large[..IN_CACHE_BYTES / 8])?;
        let size = if self.mib == 1024 { "1 GiB".to_owned() } else { format!("{} MiB", self.mib) };
        writeln!(out, "\n{size}, one thread")?;
        chart(out, self.jobs(false)?, &mut large)?;
        if let threads @ 2.. = rayon::current_num_threads() {
            writeln!(out, "\n{size}, lanerand on {threads} threads")?;
            chart(out, self.jobs(true)?, &mut large)?;
        }
        Ok(())
    }

    fn jobs(&self, parallel: bool) -> Result<Vec<Job>> {
        let (mut scalar, mut vector) = (rand_mt::Mt::new(42), Mt19937::from_seed(42));
        let fill_vector = if parallel { Mt19937::par_fill } else { Mt19937::fill };
        let mut jobs: Vec<Job> = vec![
            (
                "mt19937 bits".into(),
                Box::new(move |out| scalar.fill_bytes(bytemuck::cast_slice_mut(out))),
            ),
            (
                "mt19937, vector".into(),
                Box::new(move |out| fill_vector(&mut vector, bytemuck::cast_slice_mut(out))),
            ),
            ("memset".into(), Box::new(|out| bytemuck::cast_slice_mut(out).fill(black_box(1_u8)))),
        ];
        for &generator in Generator::ALL {
            let engine = self.machine.on_backend(Engine::with_generator(generator, 42))?;
            jobs.push(job(format!("{generator} bits"), Bits::<u32>::new(), engine, parallel));
        }
        let engine = self.machine.on_backend(Engine::new(42))?;
        jobs.extend([
            job("uniform f32".into(), Uniform::new(0.0_f32, 1.0)?, engine.clone(), parallel),
            job("uniform f64".into(), Uniform::new(0.0_f64, 1.0)?, engine.clone(), parallel),
            job("normal f32".into(), Normal::new(0.0_f32, 1.0)?, engine.clone(), parallel),
            job("normal f64".into(), Normal::new(0.0_f64, 1.0)?, engine, parallel),
        ]);
        Ok(jobs)
    }
}

fn job(
    name: String,
    sampler: impl Sampler<Output: Pod> + 'static,
    mut rng: Engine,
    parallel: bool,
) -> Job {
    let fill = move |out: &mut [u64]| match parallel {
        true => sampler.par_fill(&mut rng, bytemuck::cast_slice_mut(out)),
        false => sampler.fill(&mut rng, bytemuck::cast_slice_mut(out)),
    };
    (name, Box::new(fill))
}

fn chart(out: &mut impl Write, mut jobs: Vec<Job>, buffer: &mut [u64]) -> io::Result<()> {
    let speeds: Vec<f64> = jobs.iter_mut().map(|(_, fill)| best_speed(fill, buffer)).collect();
    let fastest = speeds.iter().copied().fold(0.0, f64::max);
    for ((name, _), &speed) in jobs.iter().zip(&speeds) {
        writeln!(
            out,
            "  {name:<18}{speed:6.1} {:5.1}x {}",
            speed / speeds[0],
            bar(speed, fastest)
        )?;
    }
    Ok(())
}

/// The fastest of the rounds that fit in a tenth of a second, in GB/s. A round is at least 1 MiB.
fn best_speed(fill: &mut dyn FnMut(&mut [u64]), buffer: &mut [u64]) -> f64 {
    let calls = (1_usize << 20).div_ceil(size_of_val(buffer));
    let (started, mut best) = (Instant::now(), Duration::MAX);
    while best == Duration::MAX || started.elapsed() < Duration::from_millis(100) {
        let round = Instant::now();
        (0..calls).for_each(|_| fill(black_box(buffer)));
        best = best.min(round.elapsed());
    }
    (calls * size_of_val(buffer)) as f64 / best.as_secs_f64() / 1e9
}
