//! Whole rows: their joint laws, their sums, long ones, and bad input.

use crate::cases::law;
use crate::edge_cases::refused;
use crate::reference::stream::Key;
use crate::reference::{Arg, Law, Reference};
use crate::statistics::{RIGHT, WRONG, chi_square, fit, independence, two_sided};
use crate::support::backends;
use crate::support::subject::{Call, subject};
use lanerand::Error;
use lanerand::prelude::*;
use statrs::function::factorial::factorial;
use std::collections::BTreeMap;

fn rows<D: RowSampler<Output: Into<f64>>>(
    sampler: Result<D, Error>,
    count: usize,
) -> Vec<Vec<f64>> {
    let sampler = sampler.unwrap();
    let values = sampler.par_vec(&mut Engine::new(1), count).unwrap();
    values.chunks(sampler.row_len()).map(|row| row.iter().map(|&x| x.into()).collect()).collect()
}

fn of_each(rows: &[Vec<f64>], f: impl Fn(&[f64]) -> f64) -> Vec<f64> {
    rows.iter().map(|row| f(row)).collect()
}

fn matrix(len: usize, element: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    (0..len * len).map(|at| element(at / len, at % len)).collect()
}

/// The smallest p-value of the rows' mean products, for normals of mean 0.
fn has_covariance(rows: &[Vec<f64>], covariance: &[f64]) -> f64 {
    let (len, count) = (rows[0].len(), rows.len() as f64);
    let p_value = |i: usize, j: usize| {
        let [ii, ij, jj] = [(i, i), (i, j), (j, j)].map(|(i, j)| covariance[i * len + j]);
        let mean = rows.iter().map(|row| row[i] * row[j]).sum::<f64>() / count;
        two_sided((mean - ij) / ((ii * jj + ij * ij) / count).sqrt())
    };
    matrix(len, p_value).into_iter().fold(1.0, f64::min)
}

#[test]
fn normal_rows_have_their_covariance() {
    let decaying =
        |rho: f64| matrix(35, |i, j| rho.powi(i.abs_diff(j) as i32) * ((i + 1) * (j + 1)) as f64);
    // Of rank 2, and too smooth to be told from singular.
    let waves = matrix(35, |i, j| (i as f64 - j as f64).cos());
    let smooth = matrix(35, |i, j| (-(i as f64 - j as f64).powi(2) / 200.0).exp());
    for covariance in [decaying(-0.7), waves, smooth] {
        let singles = rows(MultivariateNormal::<f32>::new(&[0.0; 35], &covariance), 30_000);
        let doubles = rows(MultivariateNormal::<f64>::new(&[0.0; 35], &covariance), 30_000);
        assert!(has_covariance(&singles, &covariance) > RIGHT);
        assert!(has_covariance(&doubles, &covariance) > RIGHT);
    }
    let weaker = rows(MultivariateNormal::<f64>::new(&[0.0; 35], &decaying(-0.65)), 30_000);
    assert!(has_covariance(&weaker, &decaying(-0.7)) < WRONG);
}

#[test]
fn a_covariance_may_be_only_semi_definite() {
    let sample = |covariance: &[f64]| {
        rows(MultivariateNormal::<f64>::new(&vec![0.0; covariance.len().isqrt()], covariance), 1000)
    };
    let twins = sample(&[0.3, 0.3, 0.1, 0.3, 0.3, 0.1, 0.1, 0.1, 0.2]);
    assert!(twins.iter().all(|row| row[0] != 0.0 && (row[0] - row[1]).abs() < 1e-14));
    assert!(sample(&[1.0, 0.0, 0.0, -1e-17]).iter().all(|row| row[0] != 0.0 && row[1] == 0.0));
    assert!(sample(&[0.0; 4]).iter().all(|row| row == &[0.0; 2]));
    // What conditioning on the last two coordinates leaves of them.
    let known = sample(&[1.0, 2e-16, 0.0, 2e-16, 1e-19, -3e-16, 0.0, -3e-16, -1e-16]);
    assert!(known.iter().all(|row| row[1].abs() + row[2].abs() < 1e-5));

    let new = |covariance: &[f64]| MultivariateNormal::<f64>::new(&[0.0; 2], covariance);
    for indefinite in [[1.0, 1.1, 1.1, 1.0], [1.0, 0.0, 0.0, -0.1], [0.0, 1e-30, 1e-30, 0.0]] {
        refused(new(&indefinite), "covariance must be positive semi-definite");
    }
    let pairwise_valid = matrix(3, |i, j| if i == j { 1.0 } else { -0.55 });
    refused(MultivariateNormal::<f32>::new(&[0.0; 3], &pairwise_valid), "semi-definite");
    refused(new(&[1.0, 0.2, 0.3, 1.0]), "covariance at index 2 must be symmetric");
}

#[test]
fn shares_sum_to_1_at_any_alpha() {
    for alpha in [&[1e-4; 4][..], &[1e-37, 0.0, 1e-37], &[1e30, 1.0], &[0.0, 0.3], &[0.7; 5000]] {
        let count = 400_000 / alpha.len();
        for (rows, error) in [
            (rows(Dirichlet::<f32>::new(alpha), count), 2e-7),
            (rows(Dirichlet::<f64>::new(alpha), count), 1e-14),
        ] {
            for row in rows {
                assert!((row.iter().sum::<f64>() - 1.0).abs() < error, "{row:?}");
                assert!(row.iter().zip(alpha).all(|(&x, &a)| x == 0.0 || a > 0.0 && x > 0.0));
            }
        }
    }
    // In the limit one share takes all, with a chance in proportion to its alpha.
    let tiny = rows(Dirichlet::<f64>::new(&[1e-300, 3e-300]), 100_000);
    let firsts: f64 = tiny.iter().map(|row| row[0]).sum();
    assert!(chi_square([(firsts, 25_000.0), (1e5 - firsts, 75_000.0)].into_iter()) > RIGHT);
}

/// Only under a Dirichlet law is the division of each part independent of that part's size.
#[test]
fn parts_of_shares_are_beta_and_independent() {
    for alpha in [[0.45, 0.4, 0.3], [2.0, 1.0, 7.0]] {
        let rows = rows(Dirichlet::<f64>::new(&alpha), 500_000);
        let inner = of_each(&rows, |row| row[0] / (row[0] + row[1]));
        assert!(fit(&law("beta", "f64", &alpha[..2]), &inner) > RIGHT);
        assert!(independence(&inner, &of_each(&rows, |row| row[2])) > RIGHT);
        assert!(independence(&inner, &of_each(&rows, |row| row[0])) < WRONG);
    }
}

#[test]
fn whole_rows_of_counts_are_multinomial() {
    let chance = |row: Vec<u64>| {
        let factor = |(k, p): (u64, f64)| p.powi(k as i32) / factorial(k);
        factorial(3) * row.into_iter().zip([0.1, 0.2, 0.15, 0.3, 0.25]).map(factor).product::<f64>()
    };
    let check = |actual: &[f64]| {
        let mut seen = BTreeMap::new();
        for row in Multinomial::new(3_u64, actual)
            .unwrap()
            .par_vec(&mut Engine::new(1), 500_000)
            .unwrap()
            .chunks(5)
        {
            *seen.entry(row.to_vec()).or_insert(0.0) += 1.0;
        }
        assert_eq!(seen.len(), 35);
        chi_square(seen.into_iter().map(|(row, count)| (count, 5e5 * chance(row))))
    };
    assert!(check(&[1.0, 2.0, 1.5, 3.0, 2.5]) > RIGHT);
    assert!(check(&[1.0, 2.0, 1.55, 3.0, 2.5]) < WRONG);
}

#[test]
fn counts_sum_to_the_trials_and_avoid_empty_cells() {
    let long: Vec<f64> = (1..=2500).map(|i| f64::from(i % 5 * i)).collect();
    for weights in [&[0.1; 10][..], &[0.1, 0.2, 0.7, 0.0], &[0.0, 5e-324], &[1e308; 3], &long] {
        for trials in [0, 7, u32::MAX] {
            for row in rows(Multinomial::new(trials, weights), 100_000 / weights.len()) {
                assert_eq!(row.iter().sum::<f64>(), f64::from(trials));
                assert!(row.iter().zip(weights).all(|(&count, &w)| count == 0.0 || w > 0.0));
            }
        }
    }
    // Pearson's statistic of each long row has its own law, so neither tail may be reached.
    let total: f64 = long.iter().sum();
    for row in rows(Multinomial::new(1_000_000_000_u32, &long), 20) {
        let cells = row.into_iter().zip(long.iter().map(|weight| 1e9 * weight / total));
        assert!((RIGHT..1.0 - RIGHT).contains(&chi_square(cells.filter(|cell| cell.1 > 0.0))));
    }
}

#[test]
fn each_row_of_counts_is_what_its_own_law_gives() {
    for (len, rows) in [(1, 9), (2, 300_000), (3, 700), (65, 99), (1024, 3), (1025, 3)] {
        let rng = &mut Engine::new(2);
        let weights = Gamma::new(0.2, 1.0).unwrap().par_vec(rng, len * rows);
        let trials: Vec<u32> =
            [0, 1, 1, 1, 4, 90, u32::MAX].into_iter().cycle().take(rows).collect();
        let (mut plain, mut expected) = (Engine::new(1), vec![0; weights.len()]);
        for ((&trials, weights), out) in
            trials.iter().zip(weights.chunks(len)).zip(expected.chunks_mut(len))
        {
            Multinomial::new(trials, weights).unwrap().fill(&mut plain, out).unwrap();
        }
        for backend in backends("rows with their own parameters") {
            let (mut rng, mut found) = (Engine::new(1), vec![7; weights.len()]);
            rng.set_backend(backend).unwrap();
            Multinomial::each(&trials, &weights).unwrap().par_fill(&mut rng, &mut found).unwrap();
            assert!(found == expected && rng == plain, "{len} on {backend}");
        }
    }
}

#[test]
fn directions_have_length_1_and_favour_no_axis() {
    for len in [1, 2, 3, 4, 7, 5001] {
        let count = if len < 10 { 500_000 } else { 10 };
        for (rows, error) in [
            (rows(UnitSphere::<f32>::new(len), count), 5e-7),
            (rows(UnitSphere::<f64>::new(len), count), 1e-14),
        ] {
            let squares = of_each(&rows, |row| row.iter().map(|x| x * x).sum());
            assert!(squares.iter().all(|square| (square - 1.0).abs() < error), "{len}");
            let slanted = of_each(&rows, |row| row.iter().sum::<f64>() / (len as f64).sqrt());
            match len {
                1 => assert!(two_sided(slanted.iter().sum::<f64>() / 5e5_f64.sqrt()) > RIGHT),
                2..10 => assert!(fit(&law("unit-sphere", "f64", &[len as f64]), &slanted) > RIGHT),
                _ => {}
            }
        }
    }
    // Points of a cube, scaled to the sphere.
    let cube = Uniform::new(-1.0_f64, 1.0).unwrap().par_vec(&mut Engine::new(1), 1_000_000);
    let scaled: Vec<f64> =
        cube.chunks(2).map(|point| point[0] / point[0].hypot(point[1])).collect();
    assert!(fit(&law("unit-sphere", "f64", &[2.0]), &scaled) < WRONG);
}

/// Constructors use the CPU's best backend, so this is among the tests that run on emulated ones.
#[test]
fn a_large_factor_or_table_follows_the_reference() {
    let wave = |i: usize, k: usize| ((i * i + 3 * k * k + i * k) % 97) as f64 - 48.0;
    let of_rank = |rank| matrix(70, |i, j| (0..rank).map(|k| wave(i, k) * wave(j, k)).sum());
    let banded = matrix(70, |i, j| (3.0 - i.abs_diff(j) as f64).max(0.0));
    let weights = (0..1000).map(|i| wave(i, 1).max(0.0).powi(5)).collect();
    let normals = [of_rank(90), of_rank(40), banded].map(|covariance| {
        let args = vec![Arg::List(vec![0.0; 70]), Arg::List(covariance)];
        (Law { name: "multivariate-normal", value_type: "f64", args }, 1)
    });
    let choice = Law { name: "choice", value_type: "u32", args: vec![Arg::List(weights)] };
    for (law, count) in normals.into_iter().chain([(choice, 20)]) {
        let expected = Reference::new(1, Key::from_number(1, 1)).values(&law, count);
        let ours = subject(&law).unwrap().values(&mut Engine::new(1), Call::Fill, count, 1);
        assert!(ours == expected, "{}", law.name);
    }
}

/// These are longer than a vector, a block or a tile.
#[test]
fn rows_of_any_length_follow_the_reference() {
    let list = |len, scale: f64| Arg::List((0..len).map(|i| scale * f64::from(i % 11)).collect());
    let covariance = Arg::List(matrix(131, |i, j| i.min(j) as f64 + 1.0));
    let mut laws = Vec::new();
    for value_type in ["f32", "f64"] {
        let law = |name, args| Law { name, value_type, args };
        laws.extend([
            (law("multivariate-normal", vec![list(131, 1.0), covariance.clone()]), 70),
            (law("dirichlet", vec![list(4099, 0.25)]), 3),
            (law("dirichlet", vec![list(4099, 0.01)]), 3),
            (law("unit-sphere", vec![Arg::Int(4099)]), 3),
        ]);
        // Rows that share a vector, and those that end in the first or the second of two.
        for len in [1, 4, 7, 9, 20] {
            let args = vec![list(len, 1.0), list(len * len, 0.3)];
            laws.push((law("multivariate-normal-by-factor", args), 1031));
        }
    }
    for (len, count) in [(100, 40), (1024, 5), (1025, 2), (3000, 2)] {
        for trials in [1, 12, 300_000] {
            let args = vec![Arg::Int(trials), list(len, 1.0)];
            laws.push((Law { name: "multinomial", value_type: "u32", args }, count));
        }
    }
    let backends = backends("the long rows");
    for (law, count) in laws {
        let expected = Reference::new(1, Key::from_number(1, 1)).values(&law, count);
        for (&backend, call) in backends.iter().flat_map(|b| [(b, Call::Fill), (b, Call::Draw)]) {
            let mut rng = Engine::new(1);
            rng.set_backend(backend).unwrap();
            let ours = subject(&law).unwrap().values(&mut rng, call, count, 1);
            assert!(ours == expected, "{} {} on {backend}", law.name, law.value_type);
        }
    }
}

#[test]
fn bad_parameters_are_named() {
    type Correlated = MultivariateNormal<f32>;
    for bad in [f64::NAN, f64::INFINITY, -1.0] {
        refused(
            Dirichlet::<f64>::new(&[1.0, bad]),
            "alpha at index 1 must be finite and not negative",
        );
        refused(Multinomial::new(1_u32, &[1.0, bad]), "weight at index 1");
        refused(Correlated::new(&[0.0], &[bad]), "covariance");
    }
    refused(Correlated::new(&[0.0, f64::NAN], &[0.0; 4]), "mean at index 1 must be finite");
    refused(Correlated::new(&[1e39], &[1.0]), "mean at index 0");
    refused(Correlated::new(&[0.0], &[1e76]), "covariance at index 0 must be small enough");
    refused(Correlated::from_factor(&[0.0; 2], &[0.0, 0.0, 1e38, 0.0]), "factor at index 2");
    refused(Correlated::from_factor(&[0.0; 2], &[1.0; 3]), "factor must have length 4");
    refused(Correlated::new(&[], &[]), "the length of mean");
    refused(Dirichlet::<f64>::new(&[]), "the length of alpha");
    refused(Dirichlet::<f64>::new(&[0.0, 0.0]), "the largest alpha");
    refused(Dirichlet::<f32>::new(&[1e-40]), "the largest alpha");
    refused(Dirichlet::<f32>::new(&[1e38; 2]), "the sum of alpha");
    refused(Multinomial::new(1_u32, &[]), "the number of weights");
    refused(Multinomial::new(1_u32, &[0.0]), "the largest weight");
    refused(Multinomial::new(u64::MAX, &[1.0]), "trials");
    refused(Multinomial::<u32>::each(&[], &[]), "the number of rows");
    refused(Multinomial::each(&[1_u32, 1], &[1.0, 1.0, 1.0, -1.0]), "weight at index 3");
    refused(Multinomial::each(&[1_u32, 1], &[1.0, 0.0]), "a row's largest weight at index 1");
    refused(Multinomial::each(&[1, u64::MAX], &[1.0, 1.0]), "trials at index 1");
    let one_row = Multinomial::each(&[1_u32], &[1.0; 2]).unwrap();
    refused(one_row.fill(&mut Engine::new(1), &mut [0; 4]), "out must have length 2");
    refused(UnitSphere::<f64>::new(0), "dimensions must be from 1 to 1e8, but is 0");
    refused(UnitSphere::<f64>::new(usize::MAX), "dimensions");
}

#[test]
fn a_refused_fill_changes_nothing() {
    let (sphere, mut rng, mut out) = (UnitSphere::new(4).unwrap(), Engine::new(1), [7.0_f32; 8]);
    sphere.skip(&mut rng, (1 << 68) - 1);
    let before = rng.clone();
    refused(
        sphere.fill(&mut rng, &mut out[..7]),
        "the length of out must be whole rows of 4, but is 7",
    );
    refused(sphere.par_fill(&mut rng, &mut out), "2^70 words");
    refused(sphere.try_skip(&mut rng, u128::MAX), "2^70 words");
    refused(sphere.par_vec(&mut rng, usize::MAX / 2), "memory");
    assert_eq!((&rng, out), (&before, [7.0; 8]));
    sphere.fill(&mut rng, &mut out[..4]).unwrap();
}

#[test]
fn getters_give_the_parameters_back() {
    let (mean, factor) =
        (matrix(6, |i, j| (6 * i + j) as f64), matrix(36, |i, j| (i / (j + 1)) as f64));
    let normal = MultivariateNormal::<f64>::from_factor(&mean, &factor).unwrap();
    assert_eq!((normal.mean(), normal.factor()), (mean, factor));
    let normal = MultivariateNormal::<f32>::new(&[0.0; 2], &[4.0, 2.0, 2.0, 10.0]).unwrap();
    assert_eq!(normal.factor(), [2.0, 0.0, 1.0, 3.0]);
    assert_eq!(Dirichlet::<f32>::new(&[0.1, 0.0, 3.0]).unwrap().alpha(), [0.1, 0.0, 3.0]);
    let counts = Multinomial::new(7_u32, &[1.0, 3.0, 2.0]).unwrap();
    assert_eq!((counts.trials(), counts.weights()), (7, &[1.0, 3.0, 2.0][..]));
    assert_eq!(UnitSphere::<f32>::new(5).unwrap().dimensions(), 5);
}
