//! The limits of the distributions of floats: their supports, their far tails and their refusals.

use super::{always, refused, values};
use lanerand::prelude::*;
use std::f64::consts::PI;

const INFINITY: f64 = f64::INFINITY;

#[test]
fn degenerate_parameters_give_their_one_value() {
    always(Gumbel::new(2.5_f32, 0.0), 2.5);
    always(Logistic::new(2.5_f64, 0.0), 2.5);
    always(Rayleigh::new(0.0_f64), 0.0);
    always(Triangular::new(2.5_f32, 2.5, 2.5), 2.5);
    always(Pareto::new(2.5, f64::MAX), 2.5);
    always(VonMises::new(2.5, f64::MAX), 2.5);
    always(TruncatedNormal::new(0.0, 1e-300, 1e300, INFINITY), 1e300);
    always(Tabulated::histogram(&[0.0, 2.5, 2.5, 3.0], &[0.0, 1.0, 0.0]), 2.5_f64);
    always(Tabulated::histogram(&[1.0, 1.0_f32.next_up().into()], &[1.0]), 1.0_f32);
}

#[test]
fn extreme_parameters_keep_values_in_the_support() {
    #[track_caller]
    fn within<D: Sampler<Output: Into<f64>>>(law: Result<D, lanerand::Error>, low: f64, high: f64) {
        assert!(values(law).into_iter().all(|value| (low..=high).contains(&value.into())));
    }
    within(InverseGaussian::new(1e9_f32, 1.0), 1e-3, f32::MAX.into());
    within(InverseGaussian::new(1.0, 1e-300), 1e-303, 1.0);
    within(FisherF::new(f32::MIN_POSITIVE, f32::MIN_POSITIVE), 0.0, INFINITY);
    within(FisherF::new(1e306, 1e306), 1.0 - 1e-15, 1.0 + 1e-15);
    within(Lomax::new(1.0, f64::MIN_POSITIVE), INFINITY, INFINITY);
    within(NoncentralChiSquared::new(1e-300, 8e307), 7.9e307, 8.1e307);
    within(NoncentralF::new(1e-300, 1e-300, 1.0), 0.0, INFINITY);
    within(NoncentralF::new(1e306, 1e306, 2e15), 0.999, 1.001);
    within(TruncatedNormal::new(0.0_f32, 1.0, 30.0, 31.0), 30.0, 31.0);
    within(TruncatedNormal::new(0.0, 1e300, 0.0, 5e-324), 0.0, 5e-324);
    within(TruncatedNormal::new(0.0, 1e307, -f64::MAX, f64::MAX), -1e308, 1e308);
    for mu in [PI, -PI, 4.0, 1e17, -f64::MAX] {
        within(VonMises::new(mu, 1e9), -PI, PI);
        within(VonMises::new(mu, 1e-9), -PI, PI);
    }
}

/// The truncated means are those of SciPy's `truncnorm`.
#[test]
fn parameters_for_each_value_may_need_different_methods() {
    let (rng, len) = (&mut Engine::new(1), 100_000);
    let has_means = |values: Vec<f64>, means: [f64; 3]| {
        for (first, mean) in means.into_iter().enumerate() {
            let found = Moments::of(&Vec::from_iter(values[first..].iter().copied().step_by(3)));
            assert!((found.mean() - mean).abs() < 4.0 * found.standard_error(), "{mean}");
        }
    };
    let (lows, highs) = ([-1.0, 30.0, 0.5].repeat(len), [2.0, 31.0, 0.55].repeat(len));
    let normals = TruncatedNormal::mixed(0.0, 1.0, &lows, &highs).unwrap().par_vec(rng);
    has_means(normals.unwrap(), [0.2296372, 30.0332597, 0.5248906]);
    let dfs = [0.2, 1.0, 6.0].repeat(len);
    let squares = NoncentralChiSquared::mixed(&dfs, 2.0).unwrap().par_vec(rng);
    has_means(squares.unwrap(), [2.2, 3.0, 8.0]);
    let ratios = FisherF::mixed(&dfs, &[12.0, 22.0, 7.0].repeat(len)).unwrap().par_vec(rng);
    has_means(ratios.unwrap(), [1.2, 1.1, 1.4]);
}

/// From 8.3 scales on, the values come from retry bits.
#[test]
fn the_upper_tail_of_gumbel_values_holds_its_mass() {
    let values = Gumbel::new(0.0_f32, 1.0).unwrap().par_vec(&mut Engine::new(1), 1 << 24);
    for limit in [8.0_f32, 8.4, 10.0, 12.0] {
        let count = values.iter().filter(|&&value| value > limit).count() as f32;
        let expected = -(-(-limit).exp()).exp_m1() * values.len() as f32;
        assert!((count - expected).abs() < 4.0 * expected.sqrt(), "{count} beyond {limit}");
    }
}

#[test]
fn bad_parameters_are_named() {
    refused(Gumbel::new(0.0, 1e307), "scale must be small enough");
    refused(Logistic::new(0.0_f32, 1e37), "scale must be small enough");
    refused(Pareto::new(0.0, 1.0), "scale must be positive");
    refused(Triangular::new(1.0, 0.0, 0.5), "max must be at least min, but is 0.0");
    refused(Triangular::new(0.0, 1.0, 2.0), "mode must be from min to max, but is 2.0");
    refused(InverseGaussian::new(1e300, 1e-300), "shape must be large enough");
    refused(InverseGaussian::new(1e307, 1e307), "mean must be small enough");
    refused(NoncentralChiSquared::new(1.0_f32, 3e38), "noncentrality must be small enough");
    refused(NoncentralF::new(1.0, 1.0, 3e15), "noncentrality must be at most 2e15");
    refused(TruncatedNormal::new(0.0, 1.0, 2.0, 2.0), "high must be above low, but is 2.0");
    refused(TruncatedNormal::new(0.0, 0.0, -1.0, 1.0), "sd must be positive");
    refused(TruncatedNormal::new(0.0, 1.0, f64::NAN, 1.0), "low must");
    refused(TruncatedNormal::new(0.0, 1.0, 0.0, f64::NAN), "high must");
    refused(TruncatedNormal::new(-1e308, 1.0, 1e308, INFINITY), "mean must");
    refused(TruncatedNormal::new(0.0, 1e308, 0.0, INFINITY), "sd must be small enough");
    for bad in [f64::NAN, INFINITY, -INFINITY] {
        refused(Gumbel::new(bad, 1.0), "location");
        refused(Logistic::new(bad, 1.0), "location");
        refused(Triangular::new(bad, 1.0, 0.5), "min must");
        refused(Triangular::new(0.0, bad, 0.5), "max must");
        refused(Triangular::new(0.0, 1.0, bad), "mode must");
        refused(VonMises::new(bad, 1.0), "mu must");
        refused(TruncatedNormal::new(bad, 1.0, 0.0, 1.0), "mean must");
    }
    for bad in [f64::NAN, INFINITY, -1.0] {
        refused(Gumbel::new(0.0, bad), "scale");
        refused(Logistic::new(0.0, bad), "scale");
        refused(Pareto::new(1.0, bad), "shape");
        refused(Lomax::new(bad, 1.0), "scale");
        refused(Rayleigh::new(bad), "scale");
        refused(InverseGaussian::new(bad, 1.0), "mean");
        refused(InverseGaussian::new(1.0, bad), "shape");
        refused(VonMises::mixed(0.0, &[1.0, bad]), "kappa at index 1");
        refused(FisherF::new(bad, 1.0), "df1");
        refused(FisherF::new(1.0, bad), "df2");
        refused(NoncentralChiSquared::new(bad, 1.0), "df");
        refused(NoncentralChiSquared::new(1.0, bad), "noncentrality");
        refused(NoncentralF::new(1.0, bad, 1.0), "df2");
        refused(NoncentralF::new(1.0, 1.0, bad), "noncentrality");
        refused(TruncatedNormal::new(0.0, bad, 0.0, 1.0), "sd");
    }
}

#[test]
fn tables_give_their_edges_and_probabilities() {
    let bins = Tabulated::<f32>::histogram(&[0.0, 0.1, 5.0], &[1.0, 3.0]).unwrap();
    assert_eq!((bins.edges(), bins.probabilities()), (&[0.0, 0.1, 5.0][..], vec![0.25, 0.75]));
    let ramp = Tabulated::<f64>::piecewise_linear(&[0.0, 1.0, 2.0], &[0.0, 1.0, 2.0]).unwrap();
    assert_eq!((ramp.edges(), ramp.probabilities()), (&[0.0, 1.0, 2.0][..], vec![0.25, 0.75]));
}

#[test]
fn bad_tables_are_refused_with_the_index() {
    let (histogram, linear) = (Tabulated::<f32>::histogram, Tabulated::<f64>::piecewise_linear);
    refused(histogram(&[], &[]), "the number of edges must be at least 2");
    refused(histogram(&[0.0, 1.0], &[1.0, 1.0]), "weights must have length 1");
    refused(histogram(&[0.0, 2.0, 1.0], &[1.0, 1.0]), "edge at index 2 must be at least");
    refused(histogram(&[0.0, 1e39], &[1.0]), "edge at index 1 must be finite");
    refused(histogram(&[0.0, 1.0], &[0.0]), "the largest weight must be above 0");
    refused(linear(&[0.0, 1.0], &[1.0]), "densities must have length 2");
    refused(linear(&[f64::NAN, 1.0], &[1.0, 1.0]), "point at index 0");
    refused(linear(&[0.0, 1.0], &[0.0, 0.0]), "the area under densities");
    refused(linear(&[1.0, 1.0], &[1.0, 1.0]), "the area under densities");
    for bad in [f64::NAN, INFINITY, -1.0] {
        refused(histogram(&[0.0, 1.0, 2.0], &[1.0, bad]), "weight at index 1");
        refused(linear(&[0.0, 1.0], &[1.0, bad]), "density at index 1");
    }
}
