//! Prices a geometric Asian call with random normals and with Sobol points, and compares the time
//! that each would take to reach one accuracy.
//!
//! `cargo run --release --example sobol`

use lanerand::prelude::*;
use lanerand::{BrownianBridge, Error, Sobol, math};
use std::time::Instant;

const SPOT: f64 = 100.0;
const STRIKE: f64 = 100.0;
const RATE: f64 = 0.05;
const VOLATILITY: f64 = 0.2;
const DRIFT: f64 = RATE - VOLATILITY * VOLATILITY / 2.0;
/// In the one year until expiry.
const FIXINGS: usize = 16;
const MEAN_TIME: f64 = (FIXINGS + 1) as f64 / (2 * FIXINGS) as f64;

/// Independent estimates, whose spread gives the error.
const REPLICATES: u64 = 32;
/// How many paths are held at once.
const BATCH: usize = 128;

#[derive(Clone, Copy, Debug)]
enum Method {
    Random,
    Sobol,
}

fn exp(x: f64) -> f64 {
    let mut value = [x];
    math::exp(&mut value);
    value[0]
}

/// The log of the geometric mean is normal, so Black's formula applies.
fn exact() -> f64 {
    let variance =
        VOLATILITY * VOLATILITY * MEAN_TIME * (2 * FIXINGS + 1) as f64 / (3 * FIXINGS) as f64;
    let mut moneyness = [SPOT / STRIKE];
    math::ln(&mut moneyness);
    let low = (moneyness[0] + DRIFT * MEAN_TIME) / variance.sqrt();
    let mut chances = [low + variance.sqrt(), low];
    math::normal_cdf(&mut chances);
    exp(-RATE) * (SPOT * exp(DRIFT * MEAN_TIME + variance / 2.0) * chances[0] - STRIKE * chances[1])
}

/// The mean discounted payoff over Brownian paths, which `fill` writes one to a row.
fn estimate(
    paths: usize,
    mut fill: impl FnMut(&mut [f64]) -> Result<(), Error>,
) -> Result<f64, Error> {
    let (mut rows, mut growths, mut total) = ([[0.0; FIXINGS]; BATCH], [0.0; BATCH], 0.0);
    for _ in 0..paths / BATCH {
        fill(rows.as_flattened_mut())?;
        for (growth, path) in growths.iter_mut().zip(&rows) {
            *growth = DRIFT * MEAN_TIME + VOLATILITY / FIXINGS as f64 * path.iter().sum::<f64>();
        }
        math::exp(&mut growths);
        total += growths.iter().map(|growth| (SPOT * growth - STRIKE).max(0.0)).sum::<f64>();
    }
    Ok(exp(-RATE) * total / paths as f64)
}

fn replicate(method: Method, mut rng: Engine, paths: usize) -> Result<f64, Error> {
    match method {
        Method::Random => {
            let step = Normal::new(0.0, (1.0 / FIXINGS as f64).sqrt())?;
            estimate(paths, |rows| {
                step.fill(&mut rng, rows);
                for path in rows.as_chunks_mut::<FIXINGS>().0 {
                    (1..FIXINGS).for_each(|i| path[i] += path[i - 1]);
                }
                Ok(())
            })
        }
        Method::Sobol => {
            let times: [f64; FIXINGS] = std::array::from_fn(|i| (i + 1) as f64 / FIXINGS as f64);
            let bridge = BrownianBridge::new(&times)?;
            let mut sobol = Sobol::scrambled(FIXINGS, &mut rng)?;
            estimate(paths, |rows| {
                sobol.fill_normal(rows)?;
                bridge.transform(rows)
            })
        }
    }
}

/// The estimates of the replicates, each from a power of two of paths.
fn price(method: Method, paths: usize) -> Result<Moments, Error> {
    let replicates = (0..REPLICATES).map(|id| replicate(method, Engine::new(42).stream(id), paths));
    Ok(Moments::of(&replicates.collect::<Result<Vec<f64>, Error>>()?))
}

fn main() -> Result<(), Error> {
    println!("exactly {:.6}", exact());
    for paths in [1 << 10, 1 << 14, 1 << 18] {
        println!("{REPLICATES} replicates of {paths} paths");
        let mut costs = Vec::new();
        for method in [Method::Random, Method::Sobol] {
            let started = Instant::now();
            let price = price(method, paths)?;
            let (seconds, error) = (started.elapsed().as_secs_f64(), price.standard_error());
            println!(
                "  {:<7}{:.6} ± {error:.6} in {seconds:.4} s",
                format!("{method:?}"),
                price.mean()
            );
            costs.push(seconds * error * error);
        }
        // A random error falls as the square root of the time.
        println!("  Random would take {:.0} times as long for Sobol's error", costs[0] / costs[1]);
    }
    Ok(())
}

#[test]
fn both_prices_are_right_and_sobol_errs_far_less() {
    let [random, sobol] =
        [Method::Random, Method::Sobol].map(|method| price(method, 1 << 14).unwrap());
    for price in [random, sobol] {
        assert!((price.mean() - exact()).abs() < 3.5 * price.standard_error(), "{price:?}");
    }
    assert!(random.standard_error() > 20.0 * sobol.standard_error());
}
