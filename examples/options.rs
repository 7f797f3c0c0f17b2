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

/// How many paths are worked on at once, so that their buffers stay in the first-level cache.
const WIDTH: usize = 512;

/// Aligned, so that no vector straddles two cache lines.
#[repr(align(64))]
struct Buffer([f64; WIDTH]);

/// The factor by which the price grows in some years.
fn growth(years: f64) -> LogNormal<f64> {
    let drift = RATE - VOLATILITY * VOLATILITY / 2.0;
    LogNormal::new(drift * years, VOLATILITY * years.sqrt()).expect("the constants are valid")
}

/// The discounted payoffs of a call, on a price that `final_ratios` gives as a multiple of the spot.
/// A batch is long enough to repay the start of its engine.
fn price(
    rng: &mut Engine,
    paths: usize,
    final_ratios: impl Fn(&mut Engine, &mut [f64]) + Sync,
) -> Moments {
    // `f64::exp` may differ between platforms.
    let mut discount = [-RATE];
    math::exp(&mut discount);
    let batches = rng.par_batches(
        paths,
        32 * WIDTH,
        || Buffer([0.0; WIDTH]),
        |Buffer(values), rng, range| {
            let mut payoffs = Moments::new();
            for first in range.clone().step_by(WIDTH) {
                let values = &mut values[..WIDTH.min(range.end - first)];
                final_ratios(rng, values);
                dispatch(
                    #[inline(always)]
                    || {
                        for value in values.iter_mut() {
                            *value = (SPOT * *value - STRIKE).max(0.0) * discount[0];
                        }
                    },
                );
                payoffs.add(values);
            }
            payoffs
        },
    );
    batches.iter().sum()
}

pub(crate) fn european(rng: &mut Engine, paths: usize) -> Moments {
    let year = growth(1.0);
    price(rng, paths, |rng, ratios| year.fill(rng, ratios))
}

pub(crate) fn asian(rng: &mut Engine, paths: usize) -> Moments {
    let step = growth(1.0 / FIXINGS as f64);
    price(rng, paths, |rng, products| {
        let [Buffer(factors), Buffer(ratios)] = &mut [Buffer([0.0; WIDTH]), Buffer([1.0; WIDTH])];
        products.fill(1.0);
        // All the paths take one step together.
        for _ in 0..FIXINGS {
            step.fill(rng, &mut factors[..products.len()]);
            dispatch(
                #[inline(always)]
                || advance(factors, ratios, products),
            );
        }
        math::ln(products);
        products.iter_mut().for_each(|logarithm| *logarithm /= FIXINGS as f64);
        math::exp(products);
    })
}

#[inline(always)]
fn advance(factors: &[f64], ratios: &mut [f64], products: &mut [f64]) {
    for ((ratio, product), factor) in ratios.iter_mut().zip(products).zip(factors) {
        *ratio *= factor;
        *product *= *ratio;
    }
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
