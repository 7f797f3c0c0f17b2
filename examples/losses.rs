//! A year's losses on insurance policies, no two of which have the same parameters.
//!
//! A policy has a Poisson number of claims, each of gamma size. The sum of n such claims is again
//! gamma, with n times the shape, so each policy takes just two values.
//!
//! `cargo run --release --example losses`

use lanerand::Error;
use lanerand::prelude::*;

pub(crate) struct Portfolio {
    pub(crate) frequencies: Vec<f64>,
    pub(crate) shapes: Vec<f64>,
    pub(crate) scales: Vec<f64>,
}

impl Portfolio {
    pub(crate) fn random(policies: usize) -> Result<Self, Error> {
        let mut rng = Engine::from_text(Generator::Sfc32, "portfolio");
        Ok(Self {
            frequencies: Uniform::new(0.05, 5.0)?.par_vec(&mut rng, policies),
            shapes: Uniform::new(0.5, 4.0)?.par_vec(&mut rng, policies),
            scales: Uniform::new(100.0, 2000.0)?.par_vec(&mut rng, policies),
        })
    }

    /// The total loss in each year.
    pub(crate) fn simulate(&self, rng: &mut Engine, years: usize) -> Result<Vec<f64>, Error> {
        let (claims, len) = (Poisson::<u32>::each(&self.frequencies)?, self.frequencies.len());
        let scratch = || (vec![0; len], vec![0.0; len], vec![0.0; len]);
        let batches =
            rng.par_batches(years, 16, scratch, |(counts, shapes, losses), rng, years| {
                let (mut for_counts, mut for_sizes) = (rng.stream(0), rng.stream(1));
                let year = |_| {
                    claims.fill(&mut for_counts, counts)?;
                    lanerand::dispatch(
                        #[inline(always)]
                        || {
                            for ((total, &count), shape) in
                                shapes.iter_mut().zip(counts.iter()).zip(&self.shapes)
                            {
                                *total = f64::from(count) * shape;
                            }
                        },
                    );
                    Gamma::each(shapes, &self.scales)?.fill(&mut for_sizes, losses)?;
                    Ok(Moments::of(losses).mean() * len as f64)
                };
                years.map(year).collect::<Vec<_>>()
            });
        batches.into_iter().flatten().collect()
    }

    /// The mean and the variance of a year's loss.
    fn exact(&self) -> [f64; 2] {
        let policies = self.frequencies.iter().zip(&self.shapes).zip(&self.scales);
        policies.fold([0.0; 2], |[mean, variance], ((frequency, shape), scale)| {
            let expected = frequency * shape * scale;
            [mean + expected, variance + expected * (shape + 1.0) * scale]
        })
    }
}

/// The mean and the variance: each with its estimate, standard error and exact value.
fn estimates(years: usize) -> Result<[(&'static str, f64, f64, f64); 2], Error> {
    let portfolio = Portfolio::random(2000)?;
    let totals = portfolio.simulate(&mut Engine::new(42), years)?;
    let (first, [mean, variance]) = (Moments::of(&totals), portfolio.exact());
    let second =
        Moments::of(&totals.iter().map(|total| (total - first.mean()).powi(2)).collect::<Vec<_>>());
    Ok([
        ("mean", first.mean(), first.standard_error(), mean),
        ("variance", first.variance(), second.standard_error(), variance),
    ])
}

fn main() -> Result<(), Error> {
    for (name, estimate, error, exact) in estimates(100_000)? {
        println!("{name:<9}{estimate:.5e} ± {error:.1e}, exactly {exact:.5e}");
    }
    Ok(())
}

#[test]
fn the_mean_and_the_variance_are_within_their_errors() {
    for (name, estimate, error, exact) in estimates(20_000).unwrap() {
        assert!(
            error < 0.02 * exact && (estimate - exact).abs() < 3.0 * error,
            "{name}: {estimate} ± {error}"
        );
    }
}
