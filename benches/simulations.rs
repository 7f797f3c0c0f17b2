//! The examples on one core, beside the plain programs that rand_distr would suggest.
#![allow(missing_docs)]

#[allow(dead_code)]
#[path = "../examples/losses.rs"]
mod losses;
#[allow(dead_code)]
#[path = "../examples/options.rs"]
mod options;

use criterion::{Criterion, criterion_group, criterion_main};
use lanerand::Engine;
use options::{FIXINGS, RATE, SPOT, STRIKE, VOLATILITY};
use rand::prelude::*;
use rand_distr::{Gamma, Poisson, StandardNormal};

/// The sum of the payoffs and of their squares, for a geometric mean of some fixings.
fn plain_option<const STEPS: usize>(rng: &mut SmallRng, paths: usize) -> (f64, f64) {
    let years = 1.0 / STEPS as f64;
    let (drift, spread) =
        ((RATE - VOLATILITY * VOLATILITY / 2.0) * years, VOLATILITY * years.sqrt());
    (0..paths).fold((0.0, 0.0), |(sum, squares), _| {
        let (mut ratio, mut product) = (1.0, 1.0);
        for _ in 0..STEPS {
            ratio *= (drift + spread * rng.sample::<f64, _>(StandardNormal)).exp();
            product *= ratio;
        }
        let payoff = (SPOT * product.powf(years) - STRIKE).max(0.0) * (-RATE).exp();
        (sum + payoff, squares + payoff * payoff)
    })
}

/// `claims` gives the law of a policy's claims, by its index.
fn plain_losses(
    portfolio: &losses::Portfolio,
    claims: impl Fn(usize) -> Poisson<f64>,
    rng: &mut SmallRng,
    years: usize,
) -> Vec<f64> {
    let mut loss = |policy| match claims(policy).sample(rng) {
        0.0 => 0.0,
        count => Gamma::new(count * portfolio.shapes[policy], portfolio.scales[policy])
            .unwrap()
            .sample(rng),
    };
    (0..years).map(|_| (0..portfolio.shapes.len()).map(&mut loss).sum()).collect()
}

fn simulations(c: &mut Criterion) {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let (rng, small) = (&mut Engine::new(1), &mut SmallRng::seed_from_u64(1));
    let portfolio = losses::Portfolio::random(2000).unwrap();
    c.bench_function("european/lanerand", |b| b.iter(|| options::european(rng, 1 << 20)));
    c.bench_function("european/rand_distr", |b| b.iter(|| plain_option::<1>(small, 1 << 20)));
    c.bench_function("asian/lanerand", |b| b.iter(|| options::asian(rng, 1 << 14)));
    c.bench_function("asian/rand_distr", |b| b.iter(|| plain_option::<FIXINGS>(small, 1 << 14)));
    c.bench_function("losses/lanerand", |b| b.iter(|| portfolio.simulate(rng, 128)));
    let built = |policy: usize| Poisson::new(portfolio.frequencies[policy]).unwrap();
    c.bench_function("losses/rand_distr", |b| {
        b.iter(|| plain_losses(&portfolio, built, small, 128))
    });
    let laws: Vec<_> = (0..portfolio.shapes.len()).map(built).collect();
    c.bench_function("losses/rand_distr, laws kept", |b| {
        b.iter(|| plain_losses(&portfolio, |policy| laws[policy], small, 128))
    });
}

criterion_group!(benches, simulations);
criterion_main!(benches);
