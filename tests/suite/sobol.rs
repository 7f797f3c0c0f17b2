//! Sobol points and the Brownian bridge.

use crate::golden::hash;
use crate::reference::math::{Real, normal_quantile};
use crate::reference::sobol as reference;
use crate::support::{backends, for_seeds};
use lanerand::math::Float;
use lanerand::prelude::*;
use lanerand::{BrownianBridge, Error, Sobol};

const DIGITS_SCALE: f64 = Sobol::POINTS as f64;

fn scrambled(dimensions: usize, seed: u64) -> Sobol {
    Sobol::scrambled(dimensions, &mut Engine::new(seed)).unwrap()
}

fn points<T: Real + Float>(sobol: &mut Sobol, count: usize) -> Vec<T> {
    let mut values = vec![T::nan(); count * sobol.dimensions()];
    sobol.fill(&mut values).unwrap();
    values
}

#[test]
fn plain_points_are_those_of_scipy() {
    let mut widest = Sobol::unscrambled(Sobol::MAX_DIMENSIONS).unwrap();
    for line in include_str!("../data/scipy-sobol.txt").lines() {
        let numbers: Vec<u64> = line.split(' ').map(|word| word.parse().unwrap()).collect();
        let [dimensions, first, count, expected] = numbers[..] else { panic!("{line}") };
        let (dimensions, count) = (dimensions as usize, count as usize);
        let mut own =
            (dimensions < widest.dimensions()).then(|| Sobol::unscrambled(dimensions).unwrap());
        let sobol = own.as_mut().unwrap_or(&mut widest);
        sobol.reset();
        sobol.skip(first).unwrap();
        let singles = points::<f32>(&mut sobol.clone(), count);
        let doubles = points::<f64>(sobol, count);
        let checksum = doubles.iter().fold(0, |sum, value| {
            (sum * 1_000_003 + (value * DIGITS_SCALE) as u128) % ((1 << 61) - 1)
        });
        assert_eq!(checksum, expected as u128, "{line}");
        let cut = |value: &f64| ((value * 8_388_608.0).floor() / 8_388_608.0) as f32;
        assert!(doubles.iter().map(cut).eq(singles), "{line}");
    }
}

/// SciPy cannot skip so far. But each direction number m_k, which point 2^(k + 1) - 1 has, follows
/// from those before it. The third dimension's polynomial is x^2 + x + 1.
#[test]
fn late_direction_numbers_keep_their_recurrence() {
    let mut m = vec![1_u64, 3];
    for k in 2..52 {
        m.push((2 * m[k - 1]) ^ (4 * m[k - 2]) ^ m[k - 2]);
        let mut sobol = Sobol::unscrambled(3).unwrap();
        sobol.skip((2 << k) - 1).unwrap();
        let point = points::<f64>(&mut sobol, 1);
        assert_eq!([point[0], point[2]].map(|x| x * (2_u64 << k) as f64), [1.0, m[k] as f64]);
    }
}

/// Fills `count` points, and compares them with the reference's, made from `plain` one by one.
fn check_fill<T: Real + Float>(
    sobol: &mut Sobol,
    plain: &mut Sobol,
    words: &[u64],
    count: usize,
    normal: bool,
) {
    let mut values = vec![T::nan(); count * sobol.dimensions()];
    if normal { sobol.fill_normal(&mut values) } else { sobol.fill(&mut values) }.unwrap();
    for point in values.chunks(sobol.dimensions()) {
        for ((&value, x), words) in point.iter().zip(points::<f64>(plain, 1)).zip(words.chunks(52))
        {
            let uniform: T =
                reference::centred(reference::scramble((x * DIGITS_SCALE) as u64, words));
            assert_eq!(value, if normal { normal_quantile(uniform) } else { uniform }, "{sobol:?}");
        }
    }
    assert_eq!(sobol.position(), plain.position());
}

#[test]
fn any_run_of_calls_follows_the_reference() {
    let backends = backends("Sobol points");
    for_seeds(150, |input| {
        let most = *input.choose(&[4, 40, 300])?;
        let (dimensions, mut rng) =
            (input.int_in_range(1..=most)?, Engine::new(input.arbitrary()?));
        rng.set_backend(*input.choose(&backends)?).unwrap();
        let mut after = rng.clone();
        let words = Bits::new().par_vec(&mut after, 52 * dimensions);
        let mut sobol = Sobol::scrambled(dimensions, &mut rng).unwrap();
        assert_eq!(rng, after);
        let mut plain = Sobol::unscrambled(dimensions).unwrap();
        for _ in 0..8 {
            let far = input.int_in_range(0..=1 << 48)? >> input.int_in_range(0..=63)?;
            let reset = input.ratio(1, 8)?;
            for sobol in [&mut sobol, &mut plain] {
                if reset { sobol.reset() } else { sobol.skip(far).unwrap() }
            }
            sobol.set_backend(*input.choose(&backends)?).unwrap();
            let check = if input.arbitrary()? { check_fill::<f32> } else { check_fill::<f64> };
            let count = input.int_in_range(0..=3000 / dimensions)?;
            check(&mut sobol, &mut plain, &words, count, input.arbitrary()?);
        }
        Ok(())
    });
}

#[test]
fn golden_values_are_unchanged() {
    fn hashes<T: Real + Float>(mut sobol: Sobol, backend: lanerand::Backend) -> String {
        let times: Vec<T> = (1..=sobol.dimensions()).map(|i| T::of((i * i) as f64 / 7.0)).collect();
        let mut bridge = BrownianBridge::new(&times).unwrap();
        bridge.set_backend(backend).unwrap();
        sobol.set_backend(backend).unwrap();
        let uniforms = points::<T>(&mut sobol, 100);
        let mut normals = uniforms.clone();
        sobol.skip(0xA_BCDE_F012_3456).unwrap();
        sobol.fill_normal(&mut normals).unwrap();
        let mut paths = normals.clone();
        bridge.transform(&mut paths).unwrap();
        let hash = |values: Vec<T>| hash(values.into_iter().map(|x| x.into().to_bits().into()));
        [uniforms, normals, paths].map(|values| format!("{:016x} ", hash(values))).concat()
    }
    for backend in backends("Sobol's golden values") {
        let lines = [1, 16, 1001].map(|dimensions| {
            let sobol = scrambled(dimensions, 2027);
            let (singles, doubles) =
                (hashes::<f32>(sobol.clone(), backend), hashes::<f64>(sobol, backend));
            format!("{singles}f32 {dimensions}\n{doubles}f64 {dimensions}\n")
        });
        let lines = lines.concat();
        assert!(lines == include_str!("../data/golden-sobol.txt"), "on {backend}:\n{lines}");
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "there are no threads")]
fn threads_and_large_buffers_change_nothing() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    // The last is larger than most caches. Only its first fill meets fresh pages.
    for (dimensions, len) in [(1, 700_001), (5000, 500_000), (7, 14_000_000)] {
        let (mut start, mut buffer) = (scrambled(dimensions, 1), vec![0.0_f64; len + 1]);
        start.skip(12_345).unwrap();
        type Fill = fn(&mut Sobol, &mut [f64]) -> Result<(), Error>;
        let fills: [[Fill; 2]; 2] =
            [[Sobol::par_fill_normal, Sobol::fill_normal], [Sobol::par_fill, Sobol::fill]];
        for [parallel, serial] in fills {
            let (mut whole, mut parts) = (start.clone(), start.clone());
            pool.install(|| parallel(&mut whole, &mut buffer[1..])).unwrap();
            let mut part = vec![0.0; 30 * dimensions];
            for expected in buffer[1..].chunks(part.len()) {
                serial(&mut parts, &mut part[..expected.len()]).unwrap();
                assert_eq!(&part[..expected.len()], expected);
            }
            assert_eq!(points::<f64>(&mut whole, 1), points::<f64>(&mut parts, 1));
        }
    }
}

#[test]
fn each_stratum_of_every_dimension_has_one_point() {
    fn check<T: Real + Float>(sobol: &mut Sobol, count: usize) {
        let (values, dimensions) = (points::<T>(sobol, count), sobol.dimensions());
        let mut seen = vec![false; values.len()];
        for (i, value) in values.into_iter().enumerate() {
            let stratum = (value.into() * count as f64) as usize;
            assert!(!std::mem::replace(&mut seen[stratum * dimensions + i % dimensions], true));
        }
    }
    for (dimensions, count) in [(Sobol::MAX_DIMENSIONS, 64), (300, 4096), (3, 1 << 20)] {
        // The second block of so many points is as even as the first.
        let mut sobol = scrambled(dimensions, 2);
        check::<f32>(&mut sobol, count);
        check::<f64>(&mut sobol, count);
    }
}

#[test]
fn the_extreme_scrambled_values_are_inside_and_have_finite_normals() {
    let mut sobol = scrambled(1, 3);
    let mut all = points::<f32>(&mut sobol.clone(), 1 << 23);
    let ends =
        |all: &[f32]| [f32::min, f32::max].map(|pick| all.iter().copied().reduce(pick).unwrap());
    assert_eq!(ends(&all), [f32::EPSILON / 2.0, 1.0 - f32::EPSILON / 2.0]);
    sobol.fill_normal(&mut all).unwrap();
    assert_eq!(ends(&all).map(|end| (end * 100.0).round()), [-529.0, 529.0]);
}

#[test]
fn the_error_on_a_smooth_function_falls_faster_than_one_over_n() {
    // Each factor has mean 1.
    let f = |point: &[f64]| point.iter().map(|x| x.exp() / 1_f64.exp_m1()).product::<f64>();
    let errors = [1 << 8, 1 << 16].map(|count| {
        let estimate = |replicate| {
            let mut sobol = Sobol::scrambled(4, &mut Engine::new(4).stream(replicate)).unwrap();
            points(&mut sobol, count).chunks(4).map(f).sum::<f64>() / count as f64
        };
        let estimates = Moments::of(&Vec::from_iter((0..64).map(estimate)));
        assert!((estimates.mean() - 1.0).abs() < 4.0 * estimates.standard_error(), "{estimates:?}");
        estimates.standard_deviation()
    });
    let slope = (errors[1] / errors[0]).log2() / 8.0;
    assert!((-2.0..-1.1).contains(&slope), "{slope}");
}

#[test]
fn bad_requests_are_refused_and_change_nothing() {
    let mut rng = Engine::new(1);
    for dimensions in [0, 21_202, usize::MAX] {
        let expected = format!("dimensions must be from 1 to 21201, but is {dimensions}");
        assert_eq!(Sobol::unscrambled(dimensions).unwrap_err().to_string(), expected);
        assert_eq!(Sobol::scrambled(dimensions, &mut rng).unwrap_err().to_string(), expected);
    }
    assert_eq!(rng, Engine::new(1));
    Bits::<u64>::new().skip(&mut rng, (1 << 69) - 60);
    let near_its_end = rng.clone();
    assert!(matches!(Sobol::scrambled(2, &mut rng), Err(Error::Position { .. })));
    assert_eq!(rng, near_its_end);

    let (mut sobol, mut out) = (scrambled(3, 1), [0.0; 9]);
    let ragged = sobol.fill(&mut out[..8]).unwrap_err().to_string();
    assert_eq!(ragged, "the length of out must be a multiple of the 3 dimensions, but is 8");
    sobol.skip(Sobol::POINTS - 2).unwrap();
    let past = sobol.par_fill_normal(&mut out).unwrap_err().to_string();
    assert_eq!(past, "the number of points must be at most the 2 that are left of 2^52, but is 3");
    assert!(sobol.skip(u64::MAX).is_err());
    assert_eq!((sobol.position(), out), (Sobol::POINTS - 2, [0.0; 9]));
    sobol.fill(&mut out[..6]).unwrap();
    sobol.fill::<f32>(&mut []).unwrap();
    assert!(sobol.skip(1).is_err());

    let bad_times: [(&[f64], &str); 5] = [
        (&[], "the number of times must be at least 1"),
        (&[-1.0], "times at index 0 must be finite"),
        (&[1.0, f64::NAN], "times at index 1 must be finite"),
        (&[1.0, f64::INFINITY], "times at index 1 must be finite"),
        (&[1.0, 2.0, 2.0], "times at index 2 must be above the one before"),
    ];
    for (times, expected) in bad_times {
        assert!(BrownianBridge::new(times).unwrap_err().to_string().starts_with(expected));
    }
    assert!(BrownianBridge::new(&[1.0, 2.0]).unwrap().transform(&mut out).is_err());
}

fn uneven_times<T: Real + Float>(count: usize, start: f64) -> Vec<T> {
    (0..count).map(|i| T::of(start + (i * i) as f64 / 9.0)).collect()
}

#[test]
fn the_bridge_follows_the_reference() {
    fn check<T: Real + Float>(backend: lanerand::Backend) {
        for count in (1..20).chain([64, 365]) {
            let times = uneven_times::<T>(count, 0.25);
            let mut bridge = BrownianBridge::new(&times).unwrap();
            bridge.set_backend(backend).unwrap();
            let normal = Normal::new(T::zero(), T::one()).unwrap();
            let normals = normal.par_vec(&mut Engine::new(5), 75 * count);
            let mut paths = normals.clone();
            bridge.transform(&mut paths).unwrap();
            assert!(normals.chunks(count).flat_map(|row| reference::bridge(&times, row)).eq(paths));
        }
    }
    for backend in backends("the Brownian bridge") {
        check::<f32>(backend);
        check::<f64>(backend);
    }
}

/// The map is linear, so the paths of unit vectors give its covariance exactly.
#[test]
fn the_bridge_has_the_covariance_of_brownian_motion() {
    for (count, start) in [(1, 0.0), (1, 2.0), (2, 1.0), (13, 0.0), (16, 1e-9), (100, 0.5)] {
        let times = uneven_times::<f64>(count, start);
        let mut paths: Vec<f64> =
            (0..count * count).map(|i| f64::from(i % (count + 1) == 0)).collect();
        BrownianBridge::new(&times).unwrap().transform(&mut paths).unwrap();
        for (i, j) in (0..count).flat_map(|j| (0..=j).map(move |i| (i, j))) {
            let covariance: f64 = paths.chunks(count).map(|path| path[i] * path[j]).sum();
            assert!((covariance - times[i]).abs() <= 1e-14 * times[i], "{i} and {j} of {count}");
        }
    }
}
