//! The Mersenne Twister against the programs that it reproduces.

use lanerand::classic::*;
use serde_json::Value;
use std::collections::BTreeMap;

fn get<T: serde::de::DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

/// Reaches each run by `advance`, and the near ones by `fill` too. A value takes `width` outputs.
fn check<G: Classic>(
    entry: &Value,
    start: G,
    width: u64,
    fill: impl Fn(&mut G, usize) -> Vec<u64>,
) {
    for (at, expected) in get::<BTreeMap<u64, Vec<u64>>>(&entry["runs"]) {
        let mut rng = start.clone();
        rng.advance((at * width).into());
        assert_eq!(fill(&mut rng, expected.len()), expected, "at {at} of {entry}");
        if let Ok(at @ ..=10_000_000) = usize::try_from(at) {
            assert_eq!(fill(&mut start.clone(), at + expected.len())[at..], expected, "{entry}");
        }
    }
}

fn words<G: Classic>(rng: &mut G, len: usize) -> Vec<u64> {
    let mut out = bytemuck::zeroed_vec(len);
    rng.fill(&mut out);
    out.into_iter().map(Into::into).collect()
}

fn floats(rng: &mut Mt19937, len: usize) -> Vec<u64> {
    let mut out = vec![0.0; len];
    rng.fill_f64(&mut out);
    out.iter().map(|float| (float * 2_f64.powi(53)) as u64).collect()
}

#[test]
fn every_known_answer_is_reproduced() {
    let lines = include_str!("data/mt19937.jsonl").lines();
    assert_eq!(lines.clone().count(), 30);
    for entry in &lines.map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>() {
        let (seeding, seed) = (entry["seeding"].as_str().unwrap(), &entry["seed"]);
        let narrow = || match seeding {
            "seed" => Mt19937::from_seed(get(seed)),
            "seed_seq" => Mt19937::from_seed_seq(&get::<Vec<_>>(seed)),
            "key" => Mt19937::from_key(&get::<Vec<_>>(seed)).unwrap(),
            "python_seed" => Mt19937::from_python_seed(get::<String>(seed).parse().unwrap()),
            _ => Mt19937::from_python_text(get::<String>(seed)),
        };
        match (entry["kind"].as_str().unwrap(), seeding) {
            ("u32", _) => check(entry, narrow(), 1, words),
            ("f64", _) => check(entry, narrow(), 2, floats),
            (_, "seed") => check(entry, Mt19937_64::from_seed(get(seed)), 1, words),
            _ => check(entry, Mt19937_64::from_seed_seq(&get::<Vec<_>>(seed)), 1, words),
        }
    }
}

#[test]
fn a_key_of_64_bits_seeds_as_in_rand_mt() {
    // Unlike the authors' code, `rand_mt` ignores the words of a key after the 312th.
    for len in [1, 4, 311, 312] {
        let key: Vec<u64> = (0..len).map(|i| u64::MAX - i).collect();
        let (mut ours, mut theirs) =
            (Mt19937_64::from_key(&key).unwrap(), rand_mt::Mt64::new_with_key(key));
        assert!((0..700).all(|_| ours.next() == theirs.next_u64()), "{len}");
    }
}

/// With a fill that is long enough to be cut up, and for its pieces to be reached by jumps.
#[test]
fn threads_and_jumps_leave_the_state_that_a_fill_does() {
    fn agree<W: Output, T: bytemuck::Pod + PartialEq + Send>(
        fill: fn(&mut MersenneTwister<W>, &mut [T]),
        par_fill: fn(&mut MersenneTwister<W>, &mut [T]),
    ) {
        let bytes = 100 << 20;
        let len = bytes / size_of::<T>();
        let mut start = MersenneTwister::default();
        start.next();
        let [mut serial, mut parallel, mut jumped] = [start.clone(), start.clone(), start];
        let (mut expected, mut out) = (bytemuck::zeroed_vec(len), bytemuck::zeroed_vec(len));
        fill(&mut serial, &mut expected);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        pool.install(|| par_fill(&mut parallel, &mut out));
        jumped.advance((bytes / size_of::<W>()) as u128);
        assert!(out == expected && parallel == serial && jumped == serial);
    }
    agree(Mt19937::fill, Mt19937::par_fill);
    agree(Mt19937::fill_f64, Mt19937::par_fill_f64);
    agree(Mt19937_64::fill, Mt19937_64::par_fill);
}

#[test]
fn a_state_resumes_from_any_position() {
    let mut rng = Mt19937::from_seed(1);
    for _ in 0..700 {
        let (terms, position) = rng.state();
        let mut float = [0.0];
        Mt19937::from_state(terms, position).unwrap().fill_f64(&mut float);
        assert_eq!(float, [rng.clone().next_f64()]);
        rng.next();
    }
}

#[test]
fn bad_states_are_refused_with_the_reason() {
    let mut terms = [0; 624];
    terms[0] = u32::MAX >> 1;
    for (built, reason) in [
        (Mt19937::from_state(&terms, 624), "stuck"),
        (Mt19937::from_state(&[1; 623], 0), "length 624"),
        (Mt19937::from_state(&[1; 624], 625), "position"),
        (Mt19937::from_key(&[]), "at least one word"),
    ] {
        assert!(built.unwrap_err().to_string().contains(reason), "{reason}");
    }
    terms[0] = 1 << 31;
    assert!(Mt19937::from_state(&terms, 624).is_ok());
}
