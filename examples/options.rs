//! Prices a European call and a geometric Asian call, and compares them with their exact values.
//!
//! `cargo run --release --example options`

use lanerand::prelude::*;
use lanerand::{dispatch, math};

pub(crate) const SPOT: f64 = 100.0;
pub(crate) const STRIKE: f64 = 100.0;
pub(crate) const RATE: f64 = 0.05;
pub(crate) const VOLATILITY: f64 = 0.2;
pub(crate) const FIXINGS: usize = 64;

/// A batch's buffers fit in the first-level cache. Changing it changes the values.
const BATCH: usize = 1024;

/// The factor by which the price grows in some years.
fn growth(years: f64) -> LogNormal<f64> {
    let drift = RATE - VOLATILITY * VOLATILITY / 2.0;
    LogNormal::new(drift * years, VOLATILITY * years.sqrt()).expect("the constants are valid")
}

/// The discounted payoffs, from each price over the spot.
fn payoffs(ratios: &mut [f64]) -> Moments {
    // `f64::exp` may differ between platforms.
    let mut discount = [-RATE];
    math::exp(&mut discount);
    dispatch(
        #[inline(always)]
        || {
            for ratio in ratios.iter_mut() {
                *ratio = (SPOT * *ratio - STRIKE).max(0.0) * discount[0];
            }
        },
    );
    Moments::of(ratios)
}

pub(crate) fn european(rng: &mut Engine, paths: usize) -> Moments {
    let year = growth(1.0);
    let batches = rng.par_batches(
        paths,
        8 * BATCH,
        || [0.0; 8 * BATCH],
        |ratios, rng, range| {
            let ratios = &mut ratios[..range.len()];
            year.fill(rng, ratios);
            payoffs(ratios)
        },
    );
    batches.iter().sum()
}

pub(crate) fn asian(rng: &mut Engine, paths: usize) -> Moments {
    let step = growth(1.0 / FIXINGS as f64);
    let batches = rng.par_batches(
        paths,
        BATCH,
        || [[0.0; BATCH]; 3],
        |scratch, rng, range| {
            let [factors, ratios, products] =
                scratch.each_mut().map(|buffer| &mut buffer[..range.len()]);
            ratios.fill(1.0);
            products.fill(1.0);
            // All the batch's paths take one step together.
            for _ in 0..FIXINGS {
                step.fill(rng, factors);
                dispatch(
                    #[inline(always)]
                    || {
                        for ((ratio, product), factor) in
                            ratios.iter_mut().zip(products.iter_mut()).zip(factors.iter())
                        {
                            *ratio *= factor;
                            *product *= *ratio;
                        }
                    },
                );
            }
            math::ln(products);
            products.iter_mut().for_each(|logarithm| *logarithm /= FIXINGS as f64);
            math::exp(products);
            payoffs(products)
        },
    );
    batches.iter().sum()
}

fn prices(paths: usize) -> [(&'static str, Moments, f64); 2] {
    let rng = Engine::new(42);
    [
        ("European", european(&mut rng.stream(0), paths), 10.450583572),
        ("Asian", asian(&mut rng.stream(1), paths / 16), 5.620434432),
    ]
}

fn main() {
    for (name, price, exact) in prices(100_000_000) {
        println!(
            "{name:<9}{:8.4} ± {:.4}, exactly {exact:.4}",
            price.mean(),
            price.standard_error()
        );
    }
}

#[test]
fn both_prices_are_within_their_errors() {
    for (name, price, exact) in prices(16_000_000) {
        assert!(price.standard_error() < 0.01, "{name}");
        assert!((price.mean() - exact).abs() < 3.0 * price.standard_error(), "{name}: {price:?}");
    }
}
