//! The classic generators against the programs that they reproduce.

use crate::reference::stream;
use crate::support::{classic, for_seeds};
use lanerand::classic::*;
use rand::Rng;
use serde_json::Value;

fn get<T: serde::de::DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

fn entries() -> impl Iterator<Item = Value> {
    include_str!("../data/classic.jsonl").lines().map(|line| serde_json::from_str(line).unwrap())
}

fn split_mix(seed: &Value, count: usize) -> Vec<u64> {
    let mut rng: rand_xoshiro::SplitMix64 = rand::SeedableRng::seed_from_u64(get(seed));
    (0..count).map(|_| rng.next_u64()).collect()
}

fn check_calls(entry: &Value, next: impl FnMut() -> u64) {
    let outputs: Vec<u64> = std::iter::repeat_with(next).take(1_000_000).collect();
    let values = &entry["values"];
    assert_eq!(outputs[..8], get::<[u64; 8]>(&values["first8"]), "{entry}");
    assert_eq!(
        [outputs[9999], outputs[999_999]],
        [&values["n10000"], &values["n1000000"]].map(get::<u64>),
        "{entry}"
    );
}

/// By `next`, by `fill` and by `advance`.
fn check<G: Classic>(entry: &Value, mut start: G) {
    start.advance(entry["init"]["discard"].as_u64().unwrap_or(0).into());
    let (mut stepped, mut filled) = (start.clone(), bytemuck::zeroed_vec(1_000_000));
    check_calls(entry, || stepped.next().into());
    start.clone().fill(&mut filled);
    let mut filled = filled.into_iter();
    check_calls(entry, || filled.next().unwrap().into());

    if let Some(floats) = entry["values"].get("first8_float") {
        let mut generator = start.clone();
        // JSON's parser may be off in the last place, which is far less than one output.
        let is_next = |&float: &f64| (generator.next_float() - float).abs() <= f64::EPSILON * float;
        assert!(get::<[f64; 8]>(floats).iter().all(is_next), "{entry}");
    }
    start.advance(999_999);
    assert_eq!(start.next().into(), get::<u64>(&entry["values"]["n1000000"]), "{entry}");
}

fn check_xoshiro<const SCRAMBLED: usize>(entry: &Value) {
    let init = &entry["init"];
    let mut generator = match (init["seed_from_u64"].as_u64(), init["xmur3"].as_str()) {
        (Some(seed), _) => Xoshiro128::<SCRAMBLED>::from_seed(seed),
        (_, Some(text)) => Xoshiro128::from_text(text).unwrap(),
        _ => Xoshiro128::from_state(get(&init["state"])).unwrap(),
    };
    for jump in init["then"].as_array().into_iter().flatten() {
        if jump == "jump" { generator.jump() } else { generator.long_jump() }
    }
    assert_eq!(
        generator.state(),
        get::<[u32; 4]>(entry.get("state_after").unwrap_or(&init["state"]))
    );
    check(entry, generator);
}

fn check_lagged(entry: &Value, lags: &[usize], operation: Operation) {
    let seed = get(&entry["init"]["history_splitmix64_seed"]);
    match get(&entry["init"]["bits"]) {
        32_u32 => check(entry, LaggedFibonacci::<u32>::from_seed(lags, operation, seed).unwrap()),
        _ => check(entry, LaggedFibonacci::<u64>::from_seed(lags, operation, seed).unwrap()),
    }
}

#[test]
fn every_known_answer_is_reproduced() {
    for entry in &entries().collect::<Vec<_>>() {
        let init = &entry["init"];
        let (state, seed, text) =
            (|| get(&init["state"]), || get::<u32>(&init["seed"]), init["xmur3"].as_str());
        let lags = || [get(&init["j"]), get(&init["k"])];
        let range = |method| {
            let (range, mut rng) = (
                Range15::new(method, get(&init["range"])).unwrap(),
                Msvc::from_seed(seed()).unwrap(),
            );
            check_calls(entry, || range.draw(&mut rng).into());
        };
        match entry["name"].as_str().unwrap() {
            "xoshiro128starstar_1_1" => check_xoshiro::<1>(entry),
            "xoshiro128starstar_1_0" => check_xoshiro::<0>(entry),
            "xor128" => check(entry, Xor128::from_state(state()).unwrap()),
            "xor128_rotate_seed" => check(entry, Xor128::from_seed(seed())),
            "xmur3" => check(entry, Xmur3::from_text(init["string"].as_str().unwrap())),
            "sfc32" => check(entry, Sfc32::from_state(state())),
            "sfc32_js" => {
                check(entry, text.map_or(Sfc32::from_js_state(state()), Sfc32::from_text))
            }
            "sfc32_seed64" => check(entry, Sfc32::from_seed(get(&init["seed"]))),
            "sfc32_seed3" => check(entry, Sfc32::from_seeds(get(&init["seed"]))),
            "jsf32" => {
                check(entry, text.map_or(Jsf32::from_state(state()), Jsf32::from_text).unwrap())
            }
            "jsf32_seed" => check(entry, Jsf32::from_seed(seed())),
            "mulberry32" => {
                check(entry, text.map_or(Mulberry32::from_seed(seed()), Mulberry32::from_text))
            }
            "lcg48271_js_masked" => check(entry, Lcg48271Masked::from_seed(seed()).unwrap()),
            "mcg741103597" => check(entry, Mcg741103597::from_state(seed()).unwrap()),
            "mcg1597334677" => check(entry, Mcg1597334677::from_state(seed()).unwrap()),
            "minstd_rand" => check(entry, MinstdRand::from_seed(seed().into())),
            "minstd_rand0" => check(entry, MinstdRand0::from_seed(seed().into())),
            "msvc_rand" => check(entry, Msvc::from_seed(seed()).unwrap()),
            "hsp_rnd" => range(RangeMethod::Modulo),
            "hsp_rnd15" => range(RangeMethod::Scaled15),
            "hsp_rnd30" => range(RangeMethod::Scaled30),
            "hsp_rnd52" => range(RangeMethod::Scaled60),
            "hsp_rnd4" => range(RangeMethod::Rejection),
            "ranlux24_base" => check(entry, Ranlux24Base::from_seed(seed())),
            "ranlux48_base" => check(entry, Ranlux48Base::from_seed(seed())),
            "boost_lagged_fibonacci" => {
                check(entry, BoostLaggedFibonacci::from_seed(lags(), seed()).unwrap())
            }
            "ziff_gfsr4" => check_lagged(entry, &get::<Vec<usize>>(&init["taps"]), Operation::Xor),
            "lfg_textbook_ring" => {
                let mut history = split_mix(&init["X_splitmix64_seed"], 607);
                history.reverse();
                check(
                    entry,
                    LaggedFibonacci::from_history(&[273, 607], Operation::Add, &history).unwrap(),
                );
            }
            "freeciv" => {
                let (mut rng, size) = (Freeciv::from_seed(seed()), get(&init["range"]));
                check_calls(entry, || rng.below(size).into());
            }
            name => {
                check_lagged(entry, &lags(), name.strip_prefix("lfg_").unwrap().parse().unwrap())
            }
        }
    }
    assert_eq!(entries().count(), 187);
}

#[test]
fn the_javascript_recipe_is_its_published_state() {
    let mut spelled_out = Sfc32::from_js_state([2654435769, 608135816, 3084996962, 3735927766]);
    spelled_out.advance(15);
    assert_eq!(Sfc32::from_js_seed(1337 ^ 0xDEAD_BEEF), spelled_out);
}

/// The engine's lanes are compared with the reference's, and these tie those to outside programs.
/// The reference's xoshiro lanes are `rand_xoshiro` itself.
#[test]
fn the_references_recurrences_give_the_known_answers() {
    let mut checked = 0;
    for entry in entries() {
        let init = &entry["init"];
        if entry["name"] == "sfc32" {
            let mut state = get(&init["state"]);
            check_calls(&entry, || stream::sfc32(&mut state).into());
        } else if entry["name"] == "lfg_add" && init["bits"] == 64 {
            let (mut history, lag) = (
                split_mix(&init["history_splitmix64_seed"], get(&init["k"])).into(),
                get(&init["j"]),
            );
            check_calls(&entry, || stream::lagged(&mut history, &[lag]));
        } else {
            continue;
        }
        checked += 1;
    }
    assert_eq!(checked, 26);
}

#[test]
fn fills_and_jumps_agree_with_stepping() {
    for_seeds(300, classic::against_next);
}

#[test]
fn a_multiplier_above_the_modulus_is_reduced() {
    let (mut stepped, mut state) = (Minstd::<4_000_000_000>::from_seed(1), 1_u64);
    let (mut jumped, mut filled) = (stepped.clone(), [0; 200]);
    stepped.clone().fill(&mut filled);
    for filled in filled {
        state = state * 4_000_000_000 % ((1 << 31) - 1);
        assert_eq!([stepped.next(), filled], [state as u32; 2]);
    }
    jumped.advance(200);
    assert_eq!(jumped, stepped);
}

#[test]
fn far_jumps_land_where_the_periods_say() {
    fn returns_after<G: Classic>(mut generator: G, period: u128) {
        let mut jumped = generator.clone();
        jumped.advance(period);
        assert!((0..50).all(|_| jumped.next() == generator.next()));
    }
    returns_after(Xoshiro128StarStar::from_seed(1), u128::MAX);
    returns_after(Xor128::default(), u128::MAX);
    returns_after(Lcg48271Masked::from_seed(1).unwrap(), 1 << 27);
    returns_after(Mcg741103597::from_seed(1).unwrap(), 1 << 30);
    for (operation, doublings) in
        [(Operation::Add, 63), (Operation::Sub, 63), (Operation::Mul, 61), (Operation::Xor, 0)]
    {
        returns_after(
            LaggedFibonacci::<u64>::from_seed(&[24, 55], operation, 1).unwrap(),
            ((1 << 55) - 1) << doublings,
        );
    }
}

#[test]
fn stuck_states_and_bad_lags_are_refused_with_the_reason() {
    fn refused<T>(built: Result<T, lanerand::Error>, reason: &str) {
        let message = built.err().expect("it was accepted").to_string();
        assert!(message.contains(reason), "{message}");
    }
    refused(Xoshiro128StarStar::from_state([0; 4]), "all zero");
    refused(Xoshiro128StarStarV1_0::from_text("mchtytal"), "\"mchtytal\"");
    refused(Xor128::from_state([0; 4]), "all zero");
    refused(Jsf32::from_state([0; 4]), "fixed point");
    refused(Jsf32::from_state([0x7777_7777, 0x5555_5555, 0x1111_1111, 0x4444_4444]), "fixed point");
    refused(Mcg741103597::from_seed(42), "odd");
    refused(Mcg1597334677::from_state(0), "stuck");
    refused(Lcg48271Masked::from_seed(1 << 30), "stuck");
    refused(MinstdRand::from_state(0), "stuck");
    refused(Ranlux24Base::from_state([0xFF_FFFF; 24], true), "stuck");
    refused(Ranlux48Base::from_state([1 << 48; 12], true), "below 2^48");

    let lagged =
        |operation, history: &[u32]| LaggedFibonacci::from_history(&[1, 2], operation, history);
    refused(lagged(Operation::Add, &[2, 4]), "odd word");
    refused(lagged(Operation::Xor, &[0, 0]), "not zero");
    refused(lagged(Operation::Mul, &[3, 4]), "only odd");
    refused(lagged(Operation::Mul, &[1, 7]), "3 or 5");
    refused(lagged(Operation::Add, &[1]), "length 2");
    for (lags, reason) in [
        (&[55, 24][..], "increasing"),
        (&[5], "two, three or four"),
        (&[0, 5], "from 1"),
        (&[1, 65_537], "65536"),
    ] {
        refused(LaggedFibonacci::<u32>::from_seed(lags, Operation::Add, 1), reason);
    }
    refused(Range15::new(RangeMethod::Rejection, 32_769), "32768");
    refused(Range15::new(RangeMethod::Scaled30, 0), "from 1");
}

#[test]
fn the_stated_bias_is_that_of_all_the_words() {
    for size in [1, 6, 10_000, 16_385, 32_768] {
        let [modulo, scaled] = [RangeMethod::Modulo, RangeMethod::Scaled15]
            .map(|method| Range15::new(method, size).unwrap());
        for x in [0, 1, size * 3 / 10, size, size + 1] {
            let share = |map: &dyn Fn(u32) -> u32| {
                (0..32_768).filter(|&word| map(word) < x).count() as f64 / 32_768.0
            };
            assert_eq!(modulo.probability_below(x), share(&|word| word % size));
            assert_eq!(scaled.probability_below(x), share(&|word| word * size / 32_768));
        }
    }
}

#[test]
fn full_width_generators_work_as_rand_does() {
    let mut theirs: rand_xoshiro::Xoshiro128StarStar = rand::SeedableRng::seed_from_u64(7);
    let mut ours = Xoshiro128StarStar::from_seed(7);
    let (mut expected, mut bytes) = ([0; 11], [0; 11]);
    theirs.fill_bytes(&mut expected);
    ours.fill_bytes(&mut bytes);
    assert_eq!(
        (bytes, ours.next_u64(), ours.next_u32()),
        (expected, theirs.next_u64(), theirs.next_u32())
    );
}
