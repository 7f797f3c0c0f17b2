//! Format 1's values, which no release may change. This runs on every CPU that CI can emulate.

use crate::cases::{self, GOLDEN, law};
use crate::reference::Law;
use crate::support::backends;
use crate::support::subject::{Call, subject};
use lanerand::Backend;
use lanerand::prelude::*;

/// FNV-1a, over each value's 16 little-endian bytes.
pub fn hash(values: impl IntoIterator<Item = u128>) -> u64 {
    let bytes = values.into_iter().flat_map(u128::to_le_bytes);
    bytes.fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    })
}

/// A hash for each generator, and then a name, which is only for the reader.
fn lines(backend: Backend) -> Vec<String> {
    let roots = Generator::ALL.iter().map(|&generator| {
        let mut rng = Engine::with_generator(generator, 2027);
        rng.set_backend(backend).unwrap();
        rng
    });
    let line = |name: &str, values: &dyn Fn(&mut Engine) -> Vec<u128>| {
        let hashes = roots.clone().map(|mut rng| format!("{:016x}", hash(values(&mut rng))));
        format!("{} {name}", hashes.collect::<Vec<_>>().join(" "))
    };
    let of =
        |law: &Law, rng: &mut Engine, len| subject(law).unwrap().values(rng, Call::Fill, len, 0);
    let words = |rng: &mut Engine| of(&law("bits", "u32", &[]), rng, 200);
    let widen = |values: Vec<u64>| values.into_iter().map(u128::from).collect();
    let through = |function: fn(&mut [f64]), single: fn(&mut [f32]), rng: &mut Engine| {
        let mut words = Bits::<u64>::new().par_vec(rng, 1000);
        function(bytemuck::cast_slice_mut(&mut words[..500]));
        single(bytemuck::cast_slice_mut(&mut words[500..]));
        widen(words)
    };

    let mut lines: Vec<String> = cases::standard()
        .iter()
        .map(|law| {
            line(&format!("{} {} {:?}", law.name, law.value_type, law.args), &|rng| {
                of(law, rng, 2500)
            })
        })
        .collect();
    lines.extend([
        line("stream 7", &|rng| words(&mut rng.stream(7))),
        line("text seed", &|rng| {
            words(&mut Engine::from_text(rng.generator(), "Monte Carlo, Monaco"))
        }),
        line("across word 2^64", &|rng| {
            Bits::<u32>::new().skip(rng, (1 << 64) - 100);
            words(rng)
        }),
        line("batches", &|rng| rng.par_batches(3, 1, || (), |(), rng, _| words(rng)).concat()),
        line("shuffle", &|rng| widen(rng.sample_distinct(1000, 1000).unwrap())),
        line("sample", &|rng| widen(rng.sample_distinct(3 << 62, 1000).unwrap())),
        line("weighted sample", &|rng| {
            let weights: Vec<f64> = (0..5000).map(|i| f64::from(i % 7 * i)).collect();
            rng.sample_weighted(&weights, 1000).unwrap().into_iter().map(|i| i as u128).collect()
        }),
        line("exp", &|rng| through(lanerand::math::exp, lanerand::math::exp, rng)),
        line("ln", &|rng| through(lanerand::math::ln, lanerand::math::ln, rng)),
        line("moments", &|rng| {
            let moments = Moments::of(&Normal::new(1e6, 1.0).unwrap().par_vec(rng, 2500));
            widen(vec![moments.mean().to_bits(), moments.variance().to_bits()])
        }),
    ]);
    lines
}

#[test]
fn golden_values_are_unchanged() {
    fn hashes(line: &str) -> &str {
        &line[..3 * 17]
    }
    for backend in backends("the golden values") {
        let mut unmatched: Vec<&str> = GOLDEN.iter().flat_map(|file| file.lines()).collect();
        let mut changed = lines(backend);
        changed.retain(|line| {
            let found = unmatched.iter().position(|golden| hashes(golden) == hashes(line));
            found.map(|at| unmatched.remove(at)).is_none()
        });
        assert!(changed.is_empty(), "on {backend}, not golden:\n{}\n", changed.join("\n"));
        assert!(unmatched.is_empty(), "on {backend}, not made:\n{}\n", unmatched.join("\n"));
    }
}

#[test]
fn the_stored_checkpoint_opens_mid_pair() {
    let normal = Normal::new(0.0_f32, 1.0).unwrap();
    let mut original = Engine::with_generator(Generator::Xoshiro128StarStar, 2027).stream(3);
    normal.skip(&mut original, 1_000_000_000_001);
    let expected = normal.par_vec(&mut original, 100);
    for backend in backends("the stored checkpoint") {
        let mut resumed =
            Engine::from_checkpoint(include_bytes!("../data/format-1.checkpoint")).unwrap();
        resumed.set_backend(backend).unwrap();
        assert_eq!(normal.par_vec(&mut resumed, 100), expected);
    }
}
