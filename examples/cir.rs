//! Exact paths of a Cox-Ingersoll-Ross process, dx = SPEED (LEVEL - x) dt + VOLATILITY sqrt(x) dW.
//!
//! Each step is a scaled non-central chi-squared value, whose noncentrality is the path's own. So a
//! step of any length has no bias, even under these constants, with which paths often touch zero.
//!
//! `cargo run --release --example cir`

use lanerand::prelude::*;
use lanerand::{Error, math};

const START: f64 = 0.09;
const SPEED: f64 = 0.5;
const LEVEL: f64 = 0.04;
const VOLATILITY: f64 = 0.4;
const YEARS: f64 = 2.0;
const STEPS: u32 = 8;

/// The share of the distance from the level that is expected to remain after some years.
fn decay(years: f64) -> f64 {
    // `f64::exp` may differ between platforms.
    let mut decay = [-SPEED * years];
    math::exp(&mut decay);
    decay[0]
}

/// Moves each path on by some years. `noncentralities` is room for as many numbers.
fn step(
    rng: &mut Engine,
    years: f64,
    paths: &mut [f64],
    noncentralities: &mut [f64],
) -> Result<(), Error> {
    let (df, decay) = (4.0 * SPEED * LEVEL / (VOLATILITY * VOLATILITY), decay(years));
    let scale = LEVEL * (1.0 - decay) / df;
    for (noncentrality, x) in noncentralities.iter_mut().zip(paths.iter()) {
        *noncentrality = x * (decay / scale);
    }
    NoncentralChiSquared::mixed(df, &*noncentralities)?.fill(rng, paths)?;
    paths.iter_mut().for_each(|x| *x *= scale);
    Ok(())
}

/// Where each path ends.
fn simulate(rng: &mut Engine, paths: usize) -> Result<Vec<f64>, Error> {
    const BATCH: usize = 4096;
    let batches = rng.par_batches(
        paths,
        BATCH,
        || vec![0.0; BATCH],
        |room, rng, range| {
            let mut paths = vec![START; range.len()];
            for _ in 0..STEPS {
                step(rng, YEARS / f64::from(STEPS), &mut paths, &mut room[..range.len()])?;
            }
            Ok(paths)
        },
    );
    Ok(batches.into_iter().collect::<Result<Vec<_>, Error>>()?.concat())
}

/// The mean and the variance at the end: each with its estimate, and its exact value.
fn estimates(paths: usize) -> Result<[(&'static str, Moments, f64); 2], Error> {
    let (ends, decay) = (simulate(&mut Engine::new(42), paths)?, decay(YEARS));
    let mean = LEVEL + (START - LEVEL) * decay;
    let spread = VOLATILITY * VOLATILITY * (1.0 - decay) / SPEED;
    let variance = spread * (START * decay + LEVEL * (1.0 - decay) / 2.0);
    let squares: Vec<f64> = ends.iter().map(|x| (x - mean) * (x - mean)).collect();
    Ok([("mean", Moments::of(&ends), mean), ("variance", Moments::of(&squares), variance)])
}

fn main() -> Result<(), Error> {
    for (name, found, exact) in estimates(10_000_000)? {
        println!(
            "{name:<9}{:.5e} ± {:.1e}, exactly {exact:.5e}",
            found.mean(),
            found.standard_error()
        );
    }
    Ok(())
}

#[test]
fn the_mean_and_the_variance_are_within_their_errors() {
    for (name, found, exact) in estimates(1_000_000).unwrap() {
        let (estimate, error) = (found.mean(), found.standard_error());
        assert!(
            error < 0.01 * exact && (estimate - exact).abs() < 3.0 * error,
            "{name}: {estimate} ± {error}"
        );
    }
}
