//! The same bits on every backend, thread count and call pattern.

use crate::cases::{self, law, up_to};
use crate::reference::Reference;
use crate::reference::stream::Key;
use crate::support::subject::{Call, each, subject};
use crate::support::{backends, for_seeds, scenarios};
use lanerand::prelude::*;

#[test]
fn every_backend_follows_the_reference() {
    for backend in backends("the comparison with the reference") {
        for_seeds(1000, |input| scenarios::against_reference(input, &[backend]));
    }
}

#[test]
fn changing_backend_midway_changes_nothing() {
    let backends = backends("changing backend");
    for_seeds(200, |input| scenarios::against_reference(input, &backends));
}

#[test]
fn threads_change_nothing() {
    let pools = [1, 2, 3, 7, 64]
        .map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for_seeds(120, |input| {
        let pool = input.choose(&pools)?;
        scenarios::parallel_against_serial(input, pool)
    });
}

/// Some paths are taken once in a million values, which random runs would seldom meet.
#[test]
fn rare_paths_follow_the_reference() {
    let backends = backends("the rare paths");
    let words: Vec<u32> = Bits::new().par_vec(&mut Engine::new(1), 1 << 24);
    // Tiny words refine an f32; huge ones reach the tail of an inversion.
    let rare = (64..words.len()).filter(|&i| words[i] < 1 << 12 || words[i] >= !0 << 12);
    let rare: Vec<usize> = rare.collect();
    assert!(rare.len() > 20);

    let mut laws = cases::standard();
    laws.extend([
        law("beta", "f32", &[0.2, 1.0]),
        law("gamma", "f32", &[0.7, 1.0]),
        law("poisson", "u32", &[1e-7]),
    ]);
    for (case, &word) in rare.iter().enumerate() {
        for law in &laws {
            let (start, len) =
                (4 * word as u128 / 32 * 32 - 32 * (case as u128 % 3), [40, 100][case % 2]);
            let mut reference = Reference::new(1, Key::from_number(1, 1));
            reference.position = start;
            let expected = reference.values(law, len);
            for (&backend, call) in backends.iter().flat_map(|b| [(b, Call::Fill), (b, Call::Draw)])
            {
                let mut rng = Engine::new(1);
                rng.set_backend(backend).unwrap();
                Bits::<u8>::new().skip(&mut rng, start);
                assert_eq!(
                    subject(law).unwrap().values(&mut rng, call, len, 0),
                    expected,
                    "{law:?}"
                );
            }
        }
    }
}

/// Others are taken once in some ten thousand: a ziggurat's tail, a ziggurat's wedge within a
/// gamma's retry, the last block of a range of 64 bits, and a tied coin.
#[test]
fn long_fills_follow_the_reference() {
    const LEN: usize = 400_000;
    let backends = backends("the long fills");
    for law in [
        law("normal", "f64", &[0.0, 1.0]),
        law("exponential", "f64", &[1.0]),
        law("gamma", "f64", &[1.01, 1.0]),
        up_to("u64", 1 << 47),
        up_to("u64", u64::MAX / 20),
        up_to("u64", u64::MAX / 10 * 7),
        law("poisson", "u32", &[0.02]),
        law("poisson", "u32", &[31.0]),
        law("poisson", "u32", &[50.0]),
        law("binomial", "u32", &[100.0, 0.7]),
        law("negative-binomial", "u32", &[4.5, 0.125]),
        law("hypergeometric", "u32", &[1000.0, 700.0, 600.0]),
    ] {
        let mut reference = Reference::new(1, Key::from_number(1, 1));
        let expected = reference.values(&law, LEN);
        for (&backend, call) in backends.iter().flat_map(|b| [(b, Call::Fill), (b, Call::Draw)]) {
            let mut rng = Engine::new(1);
            rng.set_backend(backend).unwrap();
            assert!(subject(&law).unwrap().values(&mut rng, call, LEN, 0) == expected, "{law:?}");
        }
    }
}

/// CI also runs this without optimisation, where no two temporaries share a slot. Even that must fit
/// the 1 MiB of a main thread on Windows, with room to spare.
#[test]
fn every_kernel_fits_a_small_stack() {
    let fill_all = || {
        for law in cases::standard() {
            let (rng, laws) = (&mut Engine::new(1), vec![law; 300]);
            for call in [Call::Fill, Call::Draw] {
                let sampler = subject(&laws[0]).unwrap();
                assert_eq!(sampler.values(rng, call, 300, 0).len(), 300 * sampler.row_len());
            }
            each(&laws, rng, Call::Fill, true);
        }
    };
    let size = if cfg!(optimised) { 256 << 10 } else { 768 << 10 };
    std::thread::Builder::new().stack_size(size).spawn(fill_all).unwrap().join().unwrap();
}

#[test]
fn fills_of_any_length_are_prefixes_and_parts_make_the_whole() {
    for law in cases::standard() {
        let sampler = subject(&law).unwrap();
        let whole = sampler.values(&mut Engine::new(5), Call::Fill, 20, 0);
        for parts in [&[3][..], &[8], &[10, 10], &[1, 0, 3, 0, 7, 9]] {
            let mut rng = Engine::new(5);
            let joined: Vec<u128> = parts
                .iter()
                .flat_map(|&len| sampler.values(&mut rng, Call::Fill, len, 0))
                .collect();
            assert_eq!(joined, whole[..joined.len()], "{law:?}");
        }
    }
}

/// Above the size of the cache, stores take another path.
#[test]
fn fills_larger_than_the_cache_equal_small_ones() {
    fn check<D: Sampler<Output: bytemuck::Pod>>(
        sampler: D,
        memory: &mut [u64],
        backend: lanerand::Backend,
    ) {
        let out: &mut [D::Output] = &mut bytemuck::cast_slice_mut(memory)[3..];
        let mut rng = Engine::new(9);
        rng.set_backend(backend).unwrap();
        let mut small = rng.clone();
        for parallel in [false, true] {
            if parallel {
                sampler.par_fill(&mut rng, out)
            } else {
                sampler.fill(&mut rng, out)
            }
            let mut expected = bytemuck::zeroed_vec(10_000);
            for part in out.chunks(expected.len()) {
                let expected = &mut expected[..part.len()];
                sampler.fill(&mut small, expected);
                assert!(
                    bytemuck::cast_slice::<_, u8>(part) == bytemuck::cast_slice::<_, u8>(expected)
                );
            }
            assert_eq!(rng, small);
        }
    }
    let mut memory = vec![1; 40 << 20];
    for backend in backends("non-temporal stores") {
        check(Bits::<u8>::new(), &mut memory, backend);
        check(Uniform::new(-1.0_f32, 3.0).unwrap(), &mut memory, backend);
        check(Uniform::new(0.0_f64, 1.0).unwrap(), &mut memory, backend);
    }
}

#[test]
#[ignore = "needs 4.1 GiB of memory"]
fn a_fill_of_more_than_2_to_the_32_bytes_writes_every_element() {
    let mut values = vec![-1.0_f32; (1 << 30) + 12_345];
    let (uniform, mut rng) = (Uniform::new(0.0_f32, 1.0).unwrap(), Engine::new(3));
    for parallel in [false, true] {
        let mut skipped = rng.clone();
        if parallel {
            uniform.par_fill(&mut rng, &mut values)
        } else {
            uniform.fill(&mut rng, &mut values)
        }
        uniform.skip(&mut skipped, values.len() as u128 - 1);
        assert_eq!(values.last(), Some(&uniform.draw(&mut skipped)));
        assert!(values.iter_mut().all(|value| std::mem::replace(value, -1.0) >= 0.0));
    }
}
