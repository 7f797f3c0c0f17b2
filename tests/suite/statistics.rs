//! The values against their laws.
//!
//! Each check gives a p-value, and is also run on a sampler that is wrong in the way it looks for.

use crate::outside_laws::{cdf, normal};
use crate::reference::{Family, Law};
use crate::support::laws;
use crate::support::subject::{Call, subject};
use lanerand::prelude::*;
use rayon::prelude::*;
use statrs::distribution::{
    ChiSquared as ChiSquaredLaw, ContinuousCDF, DiscreteCDF, Poisson as PoissonLaw,
};
use std::collections::{BTreeMap, HashSet};

/// Over the 1,500 or so checks here, a right sampler would fall below this for one seed in 700.
const RIGHT: f64 = 1e-6;
const WRONG: f64 = 1e-9;

fn sample(law: &Law, rng: &mut Engine, len: usize) -> Vec<f64> {
    let number = |bits: u128| match *law {
        Law::Float { bytes: 4, .. } => f32::from_bits(bits as u32).into(),
        Law::Float { .. } => f64::from_bits(bits as u64),
        Law::Int { bytes, signed: true, .. } => {
            ((bits << (128 - 8 * bytes)) as i128 >> (128 - 8 * bytes)) as f64
        }
        _ => bits as f64,
    };
    subject(law).unwrap().values(rng, Call::Fill, len, 0).into_iter().map(number).collect()
}

fn chi_square(cells: impl Iterator<Item = (f64, f64)>) -> f64 {
    let terms: Vec<f64> =
        cells.map(|(seen, expected)| (seen - expected).powi(2) / expected).collect();
    ChiSquaredLaw::new(terms.len() as f64 - 1.0).unwrap().sf(terms.iter().sum::<f64>().min(1e9))
}

fn two_sided(z: f64) -> f64 {
    2.0 * normal(-z.abs())
}

/// The smaller p-value of a chi-square test and a Kolmogorov-Smirnov test. A pilot sample sets the
/// cells, which get finer toward both tails.
fn fit(law: &Law, values: &[f64]) -> f64 {
    assert!(values.iter().all(|value| !value.is_nan()));
    let (pilot, values) = values.split_at(100_000);
    let (mut pilot, n) = (pilot.to_vec(), values.len() as f64);
    pilot.sort_by(f64::total_cmp);
    let tail = (0..10).map(|step| 1 << step);
    let ranks = tail
        .clone()
        .chain((1..100).map(|step| step * 1000))
        .chain(tail.rev().map(|rank| 99_999 - rank));

    let (tiny, huge, epsilon) = match law {
        Law::Float { bytes: 4, .. } => (1e-37, 1e38, 1.2e-7),
        Law::Float { .. } => (1e-307, 1e307, 2.3e-16),
        _ => (0.0, f64::MAX, 0.0),
    };
    let mut edges: Vec<(f64, f64)> = Vec::new();
    for edge in ranks.map(|rank| pilot[rank].abs().clamp(tiny, huge).copysign(pilot[rank])) {
        let (below, last) = (cdf(law, edge), edges.last().map_or(0.0, |edge| edge.1));
        // Where one float holds much of the mass, rounding would decide the test.
        let blurred = (cdf(law, edge * (1.0 - epsilon)) - below).abs() > 5e-5;
        if !blurred && (below - last).min(1.0 - below) * n > 20.0 {
            edges.push((edge, below));
        }
    }
    edges.push((f64::INFINITY, 1.0));
    let mut counts = vec![0.0; edges.len()];
    values.iter().for_each(|&value| counts[edges.partition_point(|edge| edge.0 < value)] += 1.0);

    let lower = std::iter::once(0.0).chain(edges.iter().map(|edge| edge.1));
    let cells = counts
        .iter()
        .zip(&edges)
        .zip(lower)
        .map(|((&count, edge), lower)| (count, n * (edge.1 - lower)));
    let (mut seen, mut distance) = (0.0, 0.0_f64);
    for (count, edge) in counts.iter().zip(&edges) {
        seen += count;
        distance = distance.max((seen / n - edge.1).abs());
    }
    chi_square(cells).min(2.0 * (-2.0 * n * distance * distance).exp())
}

const FIT_LEN: usize = 2_100_000;

/// Ordinary and extreme parameters, and both sides of every switch between methods.
fn laws_to_fit() -> Vec<Law> {
    let mut laws = laws::standard();
    for bytes in [4, 8] {
        let (huge, tiny) = if bytes == 4 { (f32::MAX.into(), 1e-33) } else { (f64::MAX, 1e-300) };
        let mut add = |family, parameters: &[(f64, f64)]| {
            let round = |x: f64| if bytes == 4 { (x as f32).into() } else { x };
            laws.extend(parameters.iter().map(|&(a, b)| Law::Float {
                bytes,
                family,
                a: round(a),
                b: round(b),
            }));
        };
        add(Family::Uniform, &[(-huge, huge), (-tiny, tiny), (-7.0, -2.0)]);
        add(Family::Normal, &[(-1e3, 50.0), (0.0, huge / 10.0), (0.0, tiny)]);
        add(Family::LogNormal, &[(0.0, 0.01), (-20.0, 40.0), (0.0, 400.0)]);
        add(Family::Exponential, &[(tiny, 0.0), (1.0 / tiny, 0.0)]);
        let shapes =
            [1e-4, 0.01, 0.3, 0.4999, 0.5001, 0.9999, 1.0001, 2.5, 16.3, 16.4, 700.0, 6000.0, 5e5];
        add(Family::Gamma, &shapes.map(|shape| (shape, 1.0)));
        add(Family::Gamma, &[(0.01, 1e30), (3.0, tiny)]);
        add(
            Family::Beta,
            &[(1e-4, 1e-4), (0.01, 0.03), (0.5, 0.5), (0.999, 1.0), (1.0, 1.0), (2.0, 5.0)],
        );
        add(Family::Beta, &[(0.1, 1e4), (300.0, 0.7), (1.0, 1e5), (2000.0, 3000.0)]);
        add(Family::ChiSquared, &[0.02, 1.0, 2.0, 3.0, 1000.0].map(|df| (df, 0.0)));
        add(Family::StudentT, &[0.005, 0.5, 1.0, 2.0, 30.0, 1e4, 1e19, 1e30].map(|df| (df, 0.0)));
        add(Family::Weibull, &[(0.005, 1.0), (0.05, 1e20), (0.5, 2.0), (1.0, 1.0), (50.0, 1.0)]);
        add(Family::Laplace, &[(0.0, tiny), (-4.0, 1e10)]);
        add(Family::Cauchy, &[(0.0, tiny), (-4.0, huge / 1e3)]);

        laws.extend(
            [1e-4, 0.07, 0.08, 0.5, 10.0, 31.999, 33.5, 100.0, 1000.0, 4.29e9]
                .map(|mean| Law::Poisson { bytes, mean }),
        );
        let binomials =
            [(1, 0.5), (7, 0.01), (63, 0.5), (64, 0.5), (64, 0.500_001), (107, 0.3), (106, 0.7)];
        let large = [
            (16_000_000, 3e-10),
            (4_000_000_000, 7.9e-9),
            (4_000_000_000, 8.1e-9),
            (u32::MAX.into(), 0.99),
        ];
        laws.extend(binomials.into_iter().chain(large).map(|(trials, p)| Law::Binomial {
            bytes,
            trials,
            p,
        }));
        laws.extend([0.999, 0.5, 1e-3, 1.04e-8].map(|p| Law::Geometric { bytes, p }));
        let many = (1..=1000).map(|i| f64::from(i % 7 * i)).collect();
        laws.extend(
            [vec![1e308; 3], vec![1e-3, 1.0], many].map(|weights| Law::Choice { bytes, weights }),
        );
    }
    laws.extend([1e12, 1e15].map(|mean| Law::Poisson { bytes: 8, mean }));
    laws.extend(
        [(1 << 50, 0.5), (1 << 62, 1e-17), (1 << 62, 1e-18)].map(|(trials, p)| Law::Binomial {
            bytes: 8,
            trials,
            p,
        }),
    );
    laws.push(Law::Geometric { bytes: 8, p: 4.5e-14 });
    laws.extend([1e-4, 1.5 / 65536.0, 0.5, 0.9999].map(|p| Law::Bernoulli { p }));
    let unsigned = [
        (4, 2_999_999_999),
        (4, (1 << 32) - 1),
        (4, 1 << 31),
        (8, (1 << 32) - 1),
        (8, 1 << 32),
        (8, (1 << 47) - 1),
        (8, 1 << 47),
        (8, (u64::MAX / 19).into()),
        (8, (u64::MAX / 18).into()),
        (8, 1 << 63),
    ];
    laws.extend(unsigned.map(|(bytes, high)| Law::Int { bytes, signed: false, low: 0, high }));
    laws.push(Law::Int { bytes: 8, signed: true, low: i64::MIN as u128, high: i64::MAX as u128 });
    laws
}

#[test]
fn every_distribution_fits_its_law() {
    let misfit = |(seed, law): (usize, Law)| {
        let mut rng = Engine::with_generator(Generator::ALL[seed % 3], seed as u64);
        let p = fit(&law, &sample(&law, &mut rng, FIT_LEN));
        (p < RIGHT).then(|| format!("p = {p:e} for {law:?}"))
    };
    let misfits: Vec<String> =
        laws_to_fit().into_par_iter().enumerate().filter_map(misfit).collect();
    assert!(misfits.is_empty(), "{misfits:#?}");
}

#[test]
fn wrong_samplers_do_not_fit() {
    let float = |family, a, b| Law::Float { bytes: 4, family, a, b };
    let misfits = |claimed: Law, actual: Law, spoil: fn(f64) -> f64| {
        let values: Vec<f64> =
            sample(&actual, &mut Engine::new(1), FIT_LEN).into_iter().map(spoil).collect();
        assert!(fit(&claimed, &values) < WRONG, "{claimed:?}");
    };
    let standard = || float(Family::Normal, 0.0, 1.0);
    misfits(standard(), float(Family::Normal, 0.0, 0.99), |x| x);
    misfits(standard(), standard(), |x| if x.abs() > 3.8 { x / 2.0 } else { x });
    misfits(float(Family::Gamma, 0.01, 1.0), float(Family::Gamma, 0.0101, 1.0), |x| x);
    // Marsaglia and Tsang's candidates without their rejection, and a normal passed off as Poisson.
    misfits(float(Family::Gamma, 2.5, 1.0), standard(), |z| {
        13.0 / 6.0 * (1.0 + z / 19.5_f64.sqrt()).powi(3).abs()
    });
    misfits(Law::Poisson { bytes: 4, mean: 1000.0 }, standard(), |z| {
        (1000.0 + 1000_f64.sqrt() * z).round()
    });
    misfits(
        Law::Int { bytes: 4, signed: false, low: 0, high: 2_999_999_999 },
        Law::Bits { bytes: 4 },
        |x| x % 3e9,
    );
}

/// Scaling without rejection would pass a test of fit, yet give some residues twice the share.
#[test]
fn integers_favour_no_residue() {
    let check = |values: Vec<u64>| {
        let count = |residue| values.iter().filter(|&&value| value % 3 == residue).count() as f64;
        chi_square((0..3).map(|residue| (count(residue), values.len() as f64 / 3.0)))
    };
    let (rng, len) = (&mut Engine::new(1), 1 << 20);
    let short = UniformInt::new(0..3_u32 << 30).unwrap().par_vec(rng, len);
    assert!(check(short.into_iter().map(u64::from).collect()) > RIGHT);
    // In 64 bits it is the block that is scaled: one of 2^32 values, or 2^40 with a spare byte.
    for (span, block_bits) in [(3_u64 << 57, 32), (3 << 62, 40), (3 << 62, 0)] {
        let long = UniformInt::new(0..span).unwrap().par_vec(rng, len);
        assert!(check(long.into_iter().map(|value| value >> block_bits).collect()) > RIGHT);
    }
    let words = Bits::<u32>::new().par_vec(rng, len);
    assert!(check(words.into_iter().map(|word| u64::from(word) * 3 / 4).collect()) < WRONG);
}

/// Near 2^64, a value's last byte comes from a block that its neighbours share.
#[test]
fn spare_bytes_are_uniform_and_independent() {
    let check = |bytes: Vec<f64>| {
        let mut counts = [0.0; 256];
        bytes.iter().for_each(|&byte| counts[byte as usize] += 1.0);
        let uniform =
            chi_square(counts.into_iter().map(|count| (count, bytes.len() as f64 / 256.0)));
        [1, 4, 16, 128, 512]
            .map(|lag| independence(&bytes[lag..], &bytes))
            .into_iter()
            .fold(uniform, f64::min)
    };
    let values = UniformInt::new(0..3_u64 << 62).unwrap().par_vec(&mut Engine::new(1), 1 << 18);
    assert!(check(values.iter().map(|&value| (value % 256) as f64).collect()) > RIGHT);
    assert!(check(values.iter().map(|&value| (value & 0xFE) as f64).collect()) < WRONG);
    let repeated = values.chunks(128).flat_map(|run| run.repeat(2));
    assert!(check(repeated.map(|value| (value % 256) as f64).collect()) < WRONG);
}

/// The smallest p-value of the counts of magnitudes beyond some limits, the least first.
fn tails<D: Sampler<Output: Into<f64>>>(
    (sampler, chance_beyond): (D, fn(f64) -> f64),
    len: usize,
    limits: &[f64],
    spoil: fn(f64) -> f64,
) -> f64 {
    let batches = Engine::new(8).par_batches(
        len,
        1 << 20,
        || bytemuck::zeroed_vec(4096),
        |values, rng, range| {
            let (mut far, least) = (Vec::new(), limits[0]);
            let magnitude = |&x: &D::Output| x.into().abs();
            for _ in range.step_by(values.len()) {
                sampler.fill(rng, values);
                let suspects = values.chunks(64).filter(|chunk| {
                    chunk.iter().fold(false, |any, x| any | (magnitude(x) > least))
                });
                far.extend(suspects.flatten().map(magnitude).filter(|&x| x > least).map(spoil));
            }
            far
        },
    );
    let p_value = |&limit: &f64| {
        let count = batches.iter().flatten().filter(|&&x| x > limit).count() as u64;
        let law = PoissonLaw::new(len as f64 * chance_beyond(limit)).unwrap();
        law.cdf(count).min(law.sf(count.saturating_sub(1)))
    };
    limits.iter().map(p_value).fold(1.0, f64::min)
}

fn tails_hold(
    len: usize,
    normal_limits: &[f64],
    exponential_limits: &[f64],
    spoil: fn(f64) -> f64,
) -> [f64; 4] {
    let beyond: fn(f64) -> f64 = |x| (-x).exp();
    [
        tails((Normal::new(0.0_f32, 1.0).unwrap(), two_sided), len, normal_limits, spoil),
        tails((Normal::new(0.0_f64, 1.0).unwrap(), two_sided), len, normal_limits, spoil),
        tails((Exponential::new(1.0_f32).unwrap(), beyond), len, exponential_limits, spoil),
        tails((Exponential::new(1.0_f64).unwrap(), beyond), len, exponential_limits, spoil),
    ]
}

/// The limits lie on both sides of where each ziggurat's tail starts.
#[test]
fn tails_hold_their_mass() {
    let check =
        |spoil| tails_hold(1 << 27, &[3.0, 3.9, 4.04, 4.5, 5.0], &[6.0, 9.0, 9.3, 14.0], spoil);
    assert!(check(|x| x).iter().all(|&p| p > RIGHT));
    assert!(check(|x| x * 0.99).iter().all(|&p| p < WRONG));
}

#[test]
#[ignore = "draws 2^32 values of each kind"]
fn far_tails_hold_their_mass() {
    let p_values = tails_hold(1 << 32, &[4.0, 4.5, 5.0, 5.5], &[9.0, 12.0, 15.0, 18.0], |x| x);
    assert!(p_values.iter().all(|&p| p > RIGHT), "{p_values:?}");
}

fn repeats(values: impl IntoIterator<Item = f64>) -> usize {
    let mut seen = HashSet::new();
    values.into_iter().filter(|value| !seen.insert(value.to_bits())).count()
}

#[test]
fn doubles_do_not_repeat() {
    let mut laws = laws::standard();
    laws.retain(|law| matches!(law, Law::Float { bytes: 8, a, .. } if *a == 0.0 || *a > 0.2));
    laws.push(Law::Float { bytes: 8, family: Family::Beta, a: 1.0, b: 1.0 });
    laws.par_iter().for_each(|law| {
        assert_eq!(repeats(sample(law, &mut Engine::new(2), 1_000_000)), 0, "{law:?}")
    });

    // Doubles made from 32 bits would.
    assert!(repeats(sample(&Law::Bits { bytes: 4 }, &mut Engine::new(2), 1_000_000)) > 50);
}

#[test]
fn short_fills_have_no_equal_neighbours() {
    for law in
        laws::standard().iter().filter(|law| matches!(law, Law::Float { bytes: 4, a: 1.5, .. }))
    {
        assert_eq!(repeats(sample(law, &mut Engine::new(3), 8)), 0, "{law:?}");
    }
}

/// Tests a table of eighths against independence, which finds more than linear correlation.
fn independence(xs: &[f64], ys: &[f64]) -> f64 {
    let classes = |values: &[f64]| {
        let mut sorted = values[..1000].to_vec();
        sorted.sort_by(f64::total_cmp);
        let edges: Vec<f64> = (1..8).map(|eighth| sorted[eighth * 125]).collect();
        values.iter().map(|value| edges.partition_point(|edge| edge < value)).collect::<Vec<_>>()
    };
    let (mut table, mut rows, mut columns) = ([[0.0; 8]; 8], [0.0_f64; 8], [0.0_f64; 8]);
    for (row, column) in classes(xs).into_iter().zip(classes(ys)) {
        table[row][column] += 1.0;
        rows[row] += 1.0;
        columns[column] += 1.0;
    }
    let expected = |cell: usize| rows[cell / 8] * columns[cell % 8] / rows.iter().sum::<f64>();
    let term = |cell: usize| {
        (table[cell / 8][cell % 8] - expected(cell)).powi(2) / expected(cell).max(1e-9)
    };
    let freedom =
        |counts: [f64; 8]| counts.iter().filter(|&&count| count > 0.0).count() as f64 - 1.0;
    ChiSquaredLaw::new(freedom(rows) * freedom(columns)).unwrap().sf((0..64).map(term).sum())
}

#[test]
fn neighbours_are_independent() {
    laws::standard().par_iter().for_each(|law| {
        let values = sample(law, &mut Engine::new(4), 400_000);
        // Within a pair, across pairs, and down a lane.
        for lag in [1, 2, 16, 32, 64] {
            assert!(independence(&values[lag..], &values) > RIGHT, "{law:?} at lag {lag}");
        }
    });
    // Pairs that share a random radius are uncorrelated, but not independent.
    let mut values = sample(
        &Law::Float { bytes: 8, family: Family::Normal, a: 0.0, b: 1.0 },
        &mut Engine::new(4),
        400_000,
    );
    for pair in values.chunks_mut(2) {
        let stretch = pair[0].hypot(pair[1]).powf(0.2);
        pair.iter_mut().for_each(|value| *value *= stretch);
    }
    assert!(independence(&values[1..], &values) < WRONG);
}

#[test]
fn successive_fills_of_different_distributions_are_independent() {
    let float = |bytes, family| Law::Float { bytes, family, a: 1.5, b: 3.0 };
    let mut kinds = vec![Law::Bits { bytes: 1 }, Law::Poisson { bytes: 4, mean: 40.0 }];
    for family in [Family::Uniform, Family::Normal, Family::LogNormal, Family::Gamma, Family::Beta]
    {
        kinds.extend([float(4, family), float(8, family)]);
    }
    let check = |first: &Law, second: &Law, rewind: bool| {
        let (mut rng, mut lasts, mut firsts) = (Engine::new(5), Vec::new(), Vec::new());
        for round in 0..8000 {
            let mut before = if rewind { rng.clone() } else { Engine::new(0) };
            lasts.extend(sample(first, &mut rng, if rewind { 1 } else { 1 + round % 3 }).last());
            firsts.extend(sample(second, if rewind { &mut before } else { &mut rng }, 1));
        }
        independence(&lasts, &firsts)
    };
    kinds.par_iter().for_each(|first| {
        kinds.iter().for_each(|second| {
            assert!(check(first, second, false) > RIGHT, "{first:?} {second:?}")
        });
    });
    // A uniform made from the word that set the last normal.
    assert!(check(&float(8, Family::Normal), &float(8, Family::Uniform), true) < WRONG);
}

#[test]
fn related_seeds_share_no_values() {
    let first = |mut rng: Engine| UniformInt::new(0..3_u64 << 62).unwrap().par_vec(&mut rng, 300);
    let mut engines = Vec::new();
    for &generator in Generator::ALL {
        for seed in 0..256 {
            let mut root = Engine::with_generator(generator, seed);
            engines.extend([
                root.clone(),
                root.stream(0),
                root.stream(1),
                root.stream(0).stream(1),
                root.stream(1).stream(0),
            ]);
            engines.push(Engine::from_bytes(generator, &seed.to_le_bytes()));
            engines.push(Engine::from_text(generator, &"\0".repeat(9 + seed as usize)));
            engines.extend(root.par_batches(2, 1, || (), |(), rng, _| rng.clone()));
        }
    }
    let count = engines.len() * 300;
    assert_eq!(engines.into_iter().flat_map(first).collect::<HashSet<u64>>().len(), count);
}

#[test]
fn every_order_and_every_sample_is_equally_likely() {
    let check = |outcomes: usize, draw: &mut dyn FnMut() -> Vec<u64>| {
        let mut counts = BTreeMap::new();
        (0..500 * outcomes).for_each(|_| *counts.entry(draw()).or_insert(0.0) += 1.0);
        assert_eq!(counts.len(), outcomes);
        chi_square(counts.into_values().map(|count| (count, 500.0)))
    };
    let mut rng = Engine::new(6);
    let shuffled = &mut || {
        let mut order = vec![0, 1, 2, 3, 4];
        rng.shuffle(&mut order);
        order
    };
    assert!(check(120, shuffled) > RIGHT);
    assert!(check(13 * 12, &mut || rng.sample_distinct(13, 2).unwrap()) > RIGHT);
    assert!(check(5 * 4 * 3, &mut || rng.sample_distinct(5, 3).unwrap()) > RIGHT);

    // Swapping each place with any place at all.
    let naive = &mut || {
        let mut order = vec![0, 1, 2, 3, 4];
        (0..5).for_each(|place| {
            order.swap(place, UniformInt::new(0..5_u8).unwrap().draw(&mut rng).into())
        });
        order
    };
    assert!(check(120, naive) < WRONG);
}
