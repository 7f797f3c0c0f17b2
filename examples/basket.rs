//! Prices calls on a basket of correlated assets.
//!
//! The call on their geometric mean has an exact value, which checks the simulation. It is also the
//! control variate for the call on their arithmetic mean, which has none.
//!
//! `cargo run --release --example basket`

use lanerand::prelude::*;
use lanerand::{Error, math};

const ASSETS: usize = 5;
const VOLATILITIES: [f64; ASSETS] = [0.15, 0.2, 0.25, 0.3, 0.35];
const CORRELATION: f64 = 0.4;
const SPOT: f64 = 100.0;
const STRIKE: f64 = 100.0;
const RATE: f64 = 0.05;

/// By Black and Scholes's formula, since a geometric mean of lognormal prices is lognormal.
const EXACT_GEOMETRIC: f64 = 8.708736931;

/// How many paths are worked on at once, so that their buffers stay in the cache.
const WIDTH: usize = 512;

/// The logarithms of the assets' growth in a year.
fn log_returns() -> Result<MultivariateNormal<f64>, Error> {
    let mut covariance = VOLATILITIES.map(|a| VOLATILITIES.map(|b| CORRELATION * a * b));
    for (i, volatility) in VOLATILITIES.into_iter().enumerate() {
        covariance[i][i] = volatility * volatility;
    }
    let drifts = VOLATILITIES.map(|volatility| RATE - volatility * volatility / 2.0);
    MultivariateNormal::new(&drifts, covariance.as_flattened())
}

fn mean(row: &[f64]) -> f64 {
    row.iter().sum::<f64>() / ASSETS as f64
}

/// The discounted payoffs of the geometric call, and what the arithmetic call pays above them.
fn payoffs(paths: usize) -> Result<[Moments; 2], Error> {
    let returns = log_returns()?;
    // `f64::exp` may differ between platforms.
    let mut discount = [-RATE];
    math::exp(&mut discount);
    let payoff = |growth: f64| (SPOT * growth - STRIKE).max(0.0) * discount[0];

    let batches = Engine::new(42).par_batches(
        paths,
        32 * WIDTH,
        || (vec![0.0; WIDTH * ASSETS], Vec::new()),
        |(rows, values), rng, range| {
            let [mut geometric, mut excess] = [Moments::new(), Moments::new()];
            for first in range.clone().step_by(WIDTH) {
                let rows = &mut rows[..WIDTH.min(range.end - first) * ASSETS];
                returns.fill(rng, rows).expect("these are whole rows");
                values.clear();
                values.extend(rows.chunks_exact(ASSETS).map(mean));
                math::exp(values);
                values.iter_mut().for_each(|value| *value = payoff(*value));
                geometric.add(values);

                math::exp(rows);
                for (value, row) in values.iter_mut().zip(rows.chunks_exact(ASSETS)) {
                    *value = payoff(mean(row)) - *value;
                }
                excess.add(values);
            }
            [geometric, excess]
        },
    );
    Ok([0, 1].map(|kind| batches.iter().map(|batch| &batch[kind]).sum()))
}

fn main() -> Result<(), Error> {
    let [geometric, excess] = payoffs(50_000_000)?;
    let (price, error) = (geometric.mean(), geometric.standard_error());
    println!("geometric  {price:8.4} ± {error:.4}, exactly {EXACT_GEOMETRIC:.4}");
    let (price, error) = (EXACT_GEOMETRIC + excess.mean(), excess.standard_error());
    println!("arithmetic {price:8.4} ± {error:.4}");
    Ok(())
}

#[test]
fn the_geometric_price_is_within_its_error() {
    let [geometric, excess] = payoffs(4_000_000).unwrap();
    assert!(geometric.standard_error() < 0.01);
    assert!((geometric.mean() - EXACT_GEOMETRIC).abs() < 3.0 * geometric.standard_error());
    assert!(excess.mean() > 0.0 && excess.standard_error() < geometric.standard_error() / 4.0);
}
