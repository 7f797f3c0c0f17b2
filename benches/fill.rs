//! The samplers beside rand_mt, and beside rand's SmallRng with rand_distr.
//!
//! `cargo bench --bench fill -- normal` runs the groups whose names hold "normal".
#![allow(missing_docs)]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use lanerand::prelude::*;
use rand::distr::StandardUniform;
use rand::prelude::*;
use std::hint::black_box;

const LEN: usize = 4096;

fn fill_from<T>(law: &impl Distribution<T>, rng: &mut impl Rng, out: &mut [T]) {
    out.iter_mut().for_each(|out| *out = law.sample(rng));
}

fn draw_from<D: Sampler>(sampler: &D, rng: &mut Engine, out: &mut [D::Output]) {
    out.iter_mut().for_each(|out| *out = sampler.draw(rng));
}

fn compare<D: Sampler>(
    c: &mut Criterion,
    name: &str,
    ours: Result<D, lanerand::Error>,
    theirs: impl Distribution<D::Output>,
) {
    let (ours, mut out) = (ours.unwrap(), bytemuck::zeroed_vec(LEN));
    let mut group = c.benchmark_group(name);
    group.throughput(Throughput::Elements(LEN as u64));
    for &generator in Generator::ALL {
        let mut rng = Engine::with_generator(generator, 1);
        group.bench_function(generator.name(), |b| {
            b.iter(|| ours.fill(&mut rng, black_box(&mut out)))
        });
    }
    let (mut rng, mut small, mut twister) =
        (Engine::new(1), SmallRng::seed_from_u64(1), rand_mt::Mt::new(1));
    group.bench_function("draw", |b| b.iter(|| draw_from(&ours, &mut rng, black_box(&mut out))));
    group.bench_function("SmallRng", |b| {
        b.iter(|| fill_from(&theirs, &mut small, black_box(&mut out)))
    });
    group.bench_function("rand_mt", |b| {
        b.iter(|| fill_from(&theirs, &mut twister, black_box(&mut out)))
    });
}

fn distributions(c: &mut Criterion) {
    use rand_distr as theirs;
    compare(c, "bits u32", Ok(Bits::<u32>::new()), StandardUniform);
    compare(c, "uniform f32", Uniform::new(0.0_f32, 1.0), StandardUniform);
    compare(c, "uniform f64", Uniform::new(0.0_f64, 1.0), StandardUniform);
    compare(
        c,
        "integer below 10000",
        UniformInt::new(0..10_000_u32),
        theirs::Uniform::new(0, 10_000).unwrap(),
    );
    compare(c, "normal f32", Normal::new(0.0_f32, 1.0), theirs::StandardNormal);
    compare(c, "normal f64", Normal::new(0.0_f64, 1.0), theirs::StandardNormal);
    compare(c, "exponential f64", Exponential::new(1.0_f64), theirs::Exp1);
    compare(c, "gamma f64", Gamma::new(2.5_f64, 1.0), theirs::Gamma::new(2.5, 1.0).unwrap());
    compare(c, "binomial", Binomial::new(100_u64, 0.3), theirs::Binomial::new(100, 0.3).unwrap());
}

/// Steps of a Gibbs or Metropolis sampler.
fn single_values(c: &mut Criterion) {
    use rand_distr as theirs;
    let (mut rng, mut small) = (Engine::new(1), SmallRng::seed_from_u64(1));
    let uniform = black_box(Uniform::new(0.0_f64, 1.0).unwrap());
    let shares = uniform.par_vec(&mut rng, LEN);
    macro_rules! race {
        ($name:expr, |$share:pat_param| $ours:expr, $theirs:expr) => {
            let mut group = c.benchmark_group($name);
            group.throughput(Throughput::Elements(LEN as u64));
            group.bench_function("lanerand", |b| {
                b.iter(|| shares.iter().for_each(|&$share| _ = black_box($ours)))
            });
            group.bench_function("rand_distr", |b| {
                b.iter(|| shares.iter().for_each(|&$share| _ = black_box($theirs)))
            });
            group.finish();
        };
    }
    macro_rules! in_turn {
        ($name:literal, $law:ident $arguments:tt $(as $type:ty)?) => {
            let ours = black_box($law$(::<$type>)?::new $arguments.unwrap());
            let theirs = black_box(theirs::$law::new $arguments.unwrap());
            race!(
                concat!($name, " and a uniform in turn"),
                |_| (ours.draw(&mut rng), uniform.draw(&mut rng)),
                (theirs.sample(&mut small), small.random::<f64>())
            );
        };
    }
    macro_rules! anew {
        ($name:literal, |$share:ident| $law:ident $arguments:tt $(as $type:ty)?) => {
            race!(
                concat!($name, " with new parameters"),
                |$share| $law$(::<$type>)?::new $arguments.unwrap().draw(&mut rng),
                theirs::$law::new $arguments.unwrap().sample(&mut small)
            );
        };
    }
    in_turn!("gamma", Gamma(2.5, 1.0));
    in_turn!("Student's t", StudentT(5.0));
    in_turn!("Poisson", Poisson(4.0) as u32);
    in_turn!("normal f32", Normal(0.0_f32, 1.0));
    anew!("gamma", |share| Gamma(1.0 + 8.0 * share, 1.0));
    anew!("Poisson", |share| Poisson(0.1 + 50.0 * share) as u32);
    anew!("binomial", |share| Binomial(100_u64, share));
}

fn starting(c: &mut Criterion) {
    let (mut group, bits, mut out) =
        (c.benchmark_group("seed and 16 values"), Bits::<u32>::new(), [0; 16]);
    for &generator in Generator::ALL {
        let seeded = || Engine::with_generator(generator, black_box(1));
        group.bench_function(generator.name(), |b| {
            b.iter(|| bits.fill(&mut seeded(), black_box(&mut out)))
        });
    }
    let root = Engine::new(1);
    group.bench_function("a stream of sfc32", |b| {
        b.iter(|| bits.fill(&mut root.stream(black_box(1)), black_box(&mut out)))
    });
    let seeded = || rand_mt::Mt::new(black_box(1));
    group.bench_function("rand_mt", |b| {
        b.iter(|| fill_from(&StandardUniform, &mut seeded(), black_box(&mut out)))
    });
    group.finish();

    let mut group = c.benchmark_group("farthest skip and a value");
    for &generator in Generator::ALL {
        let far_value = || {
            let mut rng = Engine::with_generator(generator, 1);
            bits.skip(&mut rng, black_box((1 << 70) - 1));
            bits.draw(&mut rng)
        };
        group.bench_function(generator.name(), |b| b.iter(far_value));
    }
    let (mut rng, mut out) = (Engine::new(1), vec![0; 1 << 18]);
    group.bench_function("a fill of 1 MiB", |b| b.iter(|| bits.fill(&mut rng, &mut out)));
}

fn shuffling(c: &mut Criterion) {
    for len in [4096, 64_000_000] {
        let mut group = c.benchmark_group(format!("shuffle {len}"));
        group.throughput(Throughput::Elements(len.into())).sample_size(10);
        let (mut rng, mut small, mut values) =
            (Engine::new(1), SmallRng::seed_from_u64(1), Vec::from_iter(0..len));
        group.bench_function("lanerand", |b| b.iter(|| rng.shuffle::<u32>(&mut values)));
        group.bench_function("SmallRng", |b| b.iter(|| values.shuffle(&mut small)));
    }
}

criterion_group!(benches, distributions, single_values, starting, shuffling);
criterion_main!(benches);
