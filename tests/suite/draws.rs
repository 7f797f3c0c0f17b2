//! The typed interface, which the other tests reach only through the catalogue.

use crate::support::{backends, for_seeds};
use arbitrary::{Result, Unstructured};
use lanerand::distr::{Each, Param};
use lanerand::prelude::*;
use std::fmt::Debug;

/// Takes values by one of the methods, and holds them and the engine to a plain fill.
fn step<D: Sampler<Output: PartialEq + Debug>>(
    sampler: std::result::Result<D, lanerand::Error>,
    rng: &mut Engine,
    input: &mut Unstructured,
) -> Result<()> {
    let (sampler, most) = (sampler.unwrap(), *input.choose(&[3, 40, 1500])?);
    let (len, mut filled) = (input.int_in_range(0..=most)?, rng.clone());
    let mut expected = sampler.par_vec(&mut filled, len);
    let found: Vec<_> = match input.int_in_range(0..=2)? {
        0 => (0..len).map(|_| sampler.draw(rng)).collect(),
        1 => sampler.iter(rng).take(len).collect(),
        _ => {
            // Some are taken, then some skipped, and then the rest taken.
            let first = input.int_in_range(0..=len)?;
            let second = input.int_in_range(first..=len)?;
            let (mut values, skipped) =
                (sampler.iter(rng), if second < len { second - first } else { 0 });
            let mut found: Vec<_> = values.by_ref().take(first).collect();
            expected.drain(first..first + skipped);
            found.extend(values.skip(skipped).take(len - first - skipped));
            found
        }
    };
    assert_eq!(found, expected);
    assert_eq!(*rng, filled);
    Ok(())
}

#[test]
fn draws_and_iterators_in_any_mix_equal_fills() {
    let backends = backends("draws and iterators");
    for_seeds(300, |input| {
        let rng = &mut Engine::with_generator(*input.choose(Generator::ALL)?, input.arbitrary()?);
        for _ in 0..20 {
            rng.set_backend(*input.choose(&backends)?).unwrap();
            match input.int_in_range(0..=9)? {
                0 => step(Ok(Bits::<u8>::new()), rng, input),
                1 => step(Uniform::new(-1.0_f64, 2.0), rng, input),
                2 => step(UniformInt::new(0..3_u32 << 30), rng, input),
                3 => step(Normal::new(1.0_f32, 2.0), rng, input),
                4 => step(LogNormal::new(0.0_f32, 1.0), rng, input),
                5 => step(Gamma::new(0.7_f32, 2.0), rng, input),
                6 => step(Beta::new(2.0_f32, 0.5), rng, input),
                7 => step(Gamma::new(2.5_f64, 1.0), rng, input),
                8 => step(Poisson::<u32>::new(20.0), rng, input),
                _ => step(Binomial::new(30_u64, 0.8), rng, input),
            }?;
        }
        Ok(())
    });
}

#[test]
fn single_normals_between_other_draws_equal_fills() {
    let (backends, normal) = (backends("draws across gaps"), Normal::new(1.0_f32, 2.0).unwrap());
    for_seeds(100, |input| {
        let mut drawn = Engine::new(input.arbitrary()?);
        drawn.set_backend(*input.choose(&backends)?).unwrap();
        let mut filled = drawn.clone();
        // A step is some normals, and then a gap of some bytes.
        let steps = [(); 3]
            .map(|()| Ok((input.int_in_range(1..=3)?, *input.choose(&[0, 2, 4, 4, 8, 8, 12])?)));
        let steps: Vec<(usize, usize)> = steps.into_iter().collect::<Result<_>>()?;
        for &(normals, gap) in steps.iter().cycle().take(2000) {
            let found: Vec<_> = normal.iter(&mut drawn).take(normals).collect();
            assert_eq!(found, normal.par_vec(&mut filled, normals));
            let found: Vec<_> = Bits::<u16>::new().iter(&mut drawn).take(gap / 2).collect();
            assert_eq!(found, Bits::<u16>::new().par_vec(&mut filled, gap / 2));
            assert_eq!(drawn, filled);
        }
        Ok(())
    });
}

#[test]
fn mixed_takes_numbers_and_anything_that_holds_a_slice() {
    let fill = |each: std::result::Result<Each<Binomial<u32>>, lanerand::Error>| {
        let mut out = [0; 100];
        each.unwrap().fill(&mut Engine::new(1), &mut out).unwrap();
        out
    };
    let ps: Vec<f64> = (0..100).map(|i| f64::from(i) / 100.0).collect();
    let expected = fill(Binomial::each(&[50; 100], &ps));
    assert_eq!(fill(Binomial::mixed(50, &ps[..])), expected);
    assert_eq!(fill(Binomial::mixed(Param::Same(50), &ps)), expected);
    let plain = Binomial::new(50, 0.3).unwrap().par_vec(&mut Engine::new(1), 100);
    assert_eq!(fill(Binomial::mixed(50, 0.3)), plain[..]);
}

#[test]
fn each_skips_as_it_fills() {
    let each = Gamma::mixed(&[0.5_f32, 1.0, 7.0], 2.0).unwrap();
    let (mut filled, mut skipped) = (Engine::new(1), Engine::new(1));
    each.par_vec(&mut filled).unwrap();
    each.skip(&mut skipped, 3);
    assert_eq!(filled, skipped);
    assert!(each.try_skip(&mut skipped, 1 << 70).is_err());
}

#[test]
fn getters_give_the_parameters_back() {
    let (gamma, uniform) =
        (Gamma::new(2.5, 3.0).unwrap(), Uniform::new(f64::MIN, f64::MAX).unwrap());
    assert_eq!((gamma.shape(), gamma.scale()), (2.5, 3.0));
    assert_eq!((uniform.low(), uniform.high()), (f64::MIN, f64::MAX));
    let (int, exponential) = (UniformInt::new(-3..7_i8).unwrap(), Exponential::new(4.0).unwrap());
    assert_eq!((int.min(), int.max()), (-3, 6));
    assert_eq!((exponential.rate(), exponential.mean()), (4.0, 0.25));
}

#[test]
fn steps_past_a_shuffle_make_the_next() {
    for backend in backends("repeated shuffles") {
        for len in [1, 2, 3, 15, 16, 17, 100, 257] {
            let mut rng = Engine::new(len as u64);
            rng.set_backend(backend).unwrap();
            let (mut alone, mut found) = (rng.clone(), (0..len * 300).collect::<Vec<_>>());
            let mut expected = found.clone();
            expected.chunks_mut(len).for_each(|lane| alone.shuffle(lane));
            for steps in [0..7, 7..found.len()] {
                rng.shuffle_steps(len as u64, steps, &mut |first, others| {
                    for (step, &other) in (first..).zip(others) {
                        found.swap(step, step / len * len + other as usize);
                    }
                });
            }
            assert!(found == expected && rng == alone, "{len} on {backend}");
        }
    }
}
