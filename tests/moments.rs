//! `Moments` at the ends of the floats' range, and on a journey between processes.

use lanerand::prelude::*;

#[test]
fn finite_values_have_a_finite_mean_and_no_nan() {
    let pool = [f64::MAX, f64::MIN, 1e308, -1e308, 3e307, 1e200, -1e154, 1e150, 1.0, 0.0];
    let mut rng = Engine::new(1);
    for case in 0..2000 {
        let kinds = UniformInt::<u8>::new(0..10).unwrap().par_vec(&mut rng, 1 + case % 3);
        let picks = UniformInt::new(0..kinds.len() as u8).unwrap();
        let picks = picks.par_vec(&mut rng, [2, 3, 17, 2500][case % 4]);
        let values: Vec<f64> = picks.iter().map(|&i| pool[kinds[i as usize] as usize]).collect();

        // Scaled by a power of two, nothing overflows.
        let largest = values.iter().fold(1.0_f64, |largest, value| largest.max(value.abs()));
        let scale = if largest > 1e100 { 2_f64.powi(600) } else { 1.0 };
        let scaled = Moments::of(&values.iter().map(|value| value / scale).collect::<Vec<_>>());
        for cut in [1, 7, usize::MAX] {
            let moments: Moments = values.chunks(cut).map(Moments::of).sum();
            let error = (moments.mean() / scale - scaled.mean()).abs();
            assert!(error <= 1e-12 * largest / scale, "{moments:?} {scaled:?}");
            let (variance, expected) = (moments.variance() / scale / scale, scaled.variance());
            let overflows = (expected * values.len() as f64 * scale * scale).is_infinite();
            assert!(
                (variance - expected).abs() <= 1e-10 * expected
                    || overflows && variance == f64::INFINITY,
                "{moments:?} {scaled:?}"
            );
        }
    }
    let opposite = Moments::of(&[1e308, -1e308]);
    assert_eq!((opposite.mean(), opposite.variance()), (0.0, f64::INFINITY));
}

#[test]
fn a_value_that_is_not_finite_gives_nan() {
    for bad in [f64::INFINITY, f64::NEG_INFINITY, f64::NAN] {
        for cut in [1, 3] {
            let moments: Moments = [1e308, bad, -1e308].chunks(cut).map(Moments::of).sum();
            assert!(moments.mean().is_nan() && moments.variance().is_nan());
        }
    }
}

#[cfg(feature = "serde")]
mod serde {
    use super::*;

    /// This has `serde_json`'s default features, whose parser misrounds many numbers.
    #[test]
    fn json_returns_every_bit() {
        let values = LogNormal::new(0.0, 100.0).unwrap().par_vec(&mut Engine::new(1), 9000);
        let odd: [&[f64]; 4] = [&[], &[5e-324, -0.0], &[1e308, -1e308], &[f64::INFINITY]];
        for moments in values.chunks(3).chain(odd).map(Moments::of) {
            let json = serde_json::to_string(&moments).unwrap();
            let back: Moments = serde_json::from_str(&json).unwrap();
            assert_eq!(format!("{back:?}"), format!("{moments:?}"));
        }
    }

    #[test]
    fn what_release_0_1_wrote_still_loads() {
        let load = |json| serde_json::from_str::<Moments>(json).unwrap();
        let (small, wide) = (Moments::of(&[1.0, 2.0]), Moments::of(&[1e200, -1e200]));
        assert_eq!(load(r#"{"count":2,"origin":1.5,"offset":0,"squares":0.5}"#), small);
        assert_eq!(load(r#"{"count":2,"origin":0.0,"offset":0.0,"squares":null}"#), wide);
        assert!(load(r#"{"count":1,"origin":null,"offset":null,"squares":null}"#).mean().is_nan());

        let binary = [&[2][..], &[1.5, 0.0, 0.5].map(f64::to_le_bytes).concat()].concat();
        assert_eq!(postcard::from_bytes(&binary), Ok(small));
        assert_eq!(postcard::to_slice(&small, &mut [0; 32]).unwrap(), binary);
    }
}
