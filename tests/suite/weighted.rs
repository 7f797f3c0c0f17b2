//! Weighted sampling without replacement.

use crate::edge_cases::refused;
use crate::reference::Reference;
use crate::reference::stream::Key;
use crate::statistics::{RIGHT, WRONG, chi_square};
use lanerand::Engine;
use std::collections::BTreeMap;

#[test]
fn each_index_is_drawn_by_its_share_of_what_is_left() {
    const SHARES: [f64; 5] = [1.0, 0.0, 2.0, 3.0, 6.0];
    let check = |weights: [f64; 5]| {
        let (mut rng, mut seen) = (Engine::new(1), BTreeMap::new());
        for _ in 0..200_000 {
            *seen.entry(rng.sample_weighted(&weights, 3).unwrap()).or_insert(0.0) += 1.0;
        }
        assert_eq!(seen.len(), 4 * 3 * 2);
        chi_square(seen.into_iter().map(|(order, count)| {
            let step = |(expected, left), i: usize| (expected * SHARES[i] / left, left - SHARES[i]);
            (count, order.into_iter().fold((2e5, 12.0), step).0)
        }))
    };
    for scale in [1.0, 5e-324, f64::MIN_POSITIVE / 2.0, 2.9e307] {
        assert!(check(SHARES.map(|share| share * scale)) > RIGHT, "{scale}");
    }
    assert!(check([1.1, 0.0, 2.0, 3.0, 6.0]) < WRONG);
}

#[test]
fn weights_of_any_sizes_keep_their_order() {
    let weights = [1e-150, 5e-324, -0.0, f64::MAX, 1.0, 1e-310];
    assert_eq!(Engine::new(1).sample_weighted(&weights, 5).unwrap(), [3, 4, 0, 5, 1]);
}

#[test]
fn samples_of_many_weights_follow_the_reference() {
    let weights: Vec<f64> = (0..20_000).map(|i| f64::from(i % 7 * i)).collect();
    for count in [1, 100, 5000, 17_000] {
        let expected = Reference::new(1, Key::from_number(1, 1)).weighted(&weights, count);
        assert!(Engine::new(1).sample_weighted(&weights, count).unwrap() == expected, "{count}");
    }
}

#[test]
fn a_refusal_or_an_empty_sample_leaves_the_engine_as_it_was() {
    let mut rng = Engine::new(1);
    for bad in [f64::NAN, f64::INFINITY, -1.0] {
        refused(rng.sample_weighted(&[1.0, bad], 1), "weight at index 1");
    }
    let message = "count must be at most the number of weights above 0, which is 1, but is 2";
    refused(rng.sample_weighted(&[0.0, 1.0], 2), message);
    refused(rng.sample_weighted(&[], 1), "count");
    assert!(rng.sample_weighted(&[1.0], 0).unwrap().is_empty());
    assert_eq!(rng, Engine::new(1));
}
