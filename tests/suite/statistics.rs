//! The values against their laws.
//!
//! Each check gives a p-value, and is also run on a sampler that is wrong in the way it looks for.

use crate::cases::{self, cdf, law, normal, up_to};
use crate::reference::{Arg, Law};
use crate::support::subject::{Call, subject};
use lanerand::prelude::*;
use rayon::prelude::*;
use statrs::distribution::{
    ChiSquared as ChiSquaredLaw, ContinuousCDF, DiscreteCDF, Poisson as PoissonLaw,
};
use std::collections::{BTreeMap, HashSet};

/// Over the 1,500 or so checks here, a right sampler would fall below this for one seed in 700.
pub const RIGHT: f64 = 1e-6;
pub const WRONG: f64 = 1e-9;

/// Of a row, this gives only the middle value.
fn sample(law: &Law, rng: &mut Engine, len: usize) -> Vec<f64> {
    let sampler = subject(law).unwrap();
    let (values, row_len) = (sampler.values(rng, Call::Fill, len, 0), sampler.row_len());
    values.chunks(row_len).map(|row| law.number(row[row_len / 2])).collect()
}

pub fn chi_square(cells: impl Iterator<Item = (f64, f64)>) -> f64 {
    let terms: Vec<f64> =
        cells.map(|(seen, expected)| (seen - expected).powi(2) / expected).collect();
    ChiSquaredLaw::new(terms.len() as f64 - 1.0).unwrap().sf(terms.iter().sum::<f64>().min(1e9))
}

pub fn two_sided(z: f64) -> f64 {
    2.0 * normal(-z.abs())
}

/// The smaller p-value of a chi-square test and a Kolmogorov-Smirnov test. A pilot sample sets the
/// cells, which get finer toward both tails.
pub fn fit(law: &Law, values: &[f64]) -> f64 {
    assert!(values.iter().all(|value| !value.is_nan()));
    let (pilot, values) = values.split_at(100_000);
    let (mut pilot, n) = (pilot.to_vec(), values.len() as f64);
    pilot.sort_by(f64::total_cmp);
    let tail = (0..10).map(|step| 1 << step);
    let ranks = tail
        .clone()
        .chain((1..100).map(|step| step * 1000))
        .chain(tail.rev().map(|rank| 99_999 - rank));

    let (tiny, huge, epsilon) = match law.value_type {
        "f32" => (1e-37, 1e38, 1.2e-7),
        "f64" => (1e-307, 1e307, 2.3e-16),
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

#[test]
fn every_distribution_fits_its_law() {
    let misfit = |(seed, law): (usize, Law)| {
        let mut rng = Engine::with_generator(Generator::ALL[seed % 3], seed as u64);
        let p = fit(&law, &sample(&law, &mut rng, FIT_LEN));
        (p < RIGHT).then(|| format!("p = {p:e} for {law:?}"))
    };
    let misfits: Vec<String> = [cases::standard(), cases::extreme()]
        .concat()
        .into_par_iter()
        .enumerate()
        .filter_map(misfit)
        .collect();
    assert!(misfits.is_empty(), "{misfits:#?}");
}

#[test]
fn wrong_samplers_do_not_fit() {
    let float = |name, a, b| law(name, "f32", &[a, b]);
    let misfits = |claimed: Law, actual: Law, spoil: fn(f64) -> f64| {
        let values: Vec<f64> =
            sample(&actual, &mut Engine::new(1), FIT_LEN).into_iter().map(spoil).collect();
        assert!(fit(&claimed, &values) < WRONG, "{claimed:?}");
    };
    let standard = || float("normal", 0.0, 1.0);
    misfits(standard(), float("normal", 0.0, 0.99), |x| x);
    misfits(standard(), standard(), |x| if x.abs() > 3.8 { x / 2.0 } else { x });
    misfits(float("gamma", 0.01, 1.0), float("gamma", 0.0101, 1.0), |x| x);
    // Marsaglia and Tsang's candidates without their rejection, and a normal passed off as Poisson.
    misfits(float("gamma", 2.5, 1.0), standard(), |z| {
        13.0 / 6.0 * (1.0 + z / 19.5_f64.sqrt()).powi(3).abs()
    });
    misfits(law("poisson", "u32", &[1000.0]), standard(), |z| {
        (1000.0 + 1000_f64.sqrt() * z).round()
    });
    misfits(up_to("u32", 2_999_999_999), law("bits", "u32", &[]), |x| x % 3e9);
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

/// A rank that came through a float would end in zeros.
#[test]
fn huge_ranks_favour_no_residue() {
    let check = |spoil: fn(u64) -> u64| {
        let ranks = Zeta::<u64>::new(1.01).unwrap().par_vec(&mut Engine::new(1), 1 << 18);
        let mut counts = [0.0; 16];
        ranks.iter().filter(|&&k| k > 1 << 40).for_each(|&k| counts[spoil(k) as usize % 16] += 1.0);
        chi_square(counts.iter().map(|&count| (count, counts.iter().sum::<f64>() / 16.0)))
    };
    assert!(check(|rank| rank) > RIGHT);
    assert!(check(|rank| rank as f64 as u64) < WRONG);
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
    let mut laws = cases::standard();
    // Under a tiny first parameter, many values underflow or overflow.
    let is_tiny = |arg: &Arg| matches!(arg, Arg::Float(1e-300..=0.2));
    laws.retain(|law| law.value_type == "f64" && !law.args.first().is_some_and(is_tiny));
    laws.push(law("beta", "f64", &[1.0, 1.0]));
    laws.par_iter().for_each(|law| {
        assert_eq!(repeats(sample(law, &mut Engine::new(2), 1_000_000)), 0, "{law:?}")
    });

    // Doubles made from 32 bits would.
    assert!(repeats(sample(&law("bits", "u32", &[]), &mut Engine::new(2), 1_000_000)) > 50);
}

#[test]
fn short_fills_have_no_equal_neighbours() {
    for law in cases::standard()
        .iter()
        .filter(|law| law.value_type == "f32" && law.args.first() == Some(&Arg::Float(1.5)))
    {
        assert_eq!(repeats(sample(law, &mut Engine::new(3), 8)), 0, "{law:?}");
    }
}

/// Tests a table of eighths against independence, which finds more than linear correlation.
pub fn independence(xs: &[f64], ys: &[f64]) -> f64 {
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
    cases::standard().par_iter().for_each(|law| {
        let values = sample(law, &mut Engine::new(4), 400_000);
        // Within a pair, across pairs, and down a lane.
        for lag in [1, 2, 16, 32, 64] {
            assert!(independence(&values[lag..], &values) > RIGHT, "{law:?} at lag {lag}");
        }
    });
    // Pairs that share a random radius are uncorrelated, but not independent.
    let mut values = sample(&law("normal", "f64", &[0.0, 1.0]), &mut Engine::new(4), 400_000);
    for pair in values.chunks_mut(2) {
        let stretch = pair[0].hypot(pair[1]).powf(0.2);
        pair.iter_mut().for_each(|value| *value *= stretch);
    }
    assert!(independence(&values[1..], &values) < WRONG);
}

#[test]
fn successive_fills_of_different_distributions_are_independent() {
    let float = |name, value_type| law(name, value_type, &[1.5, 3.0]);
    let mut kinds = vec![law("bits", "u8", &[]), law("poisson", "u32", &[40.0])];
    for name in ["uniform", "normal", "lognormal", "gamma", "beta"] {
        kinds.extend([float(name, "f32"), float(name, "f64")]);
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
    assert!(check(&float("normal", "f64"), &float("uniform", "f64"), true) < WRONG);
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
