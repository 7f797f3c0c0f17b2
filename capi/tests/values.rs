//! The C functions give the values of Rust. The other tests here are in C, C++ and Fortran.
#![allow(unsafe_code)]

use lanerand::prelude::*;
use lanerand::{BrownianBridge, Engine, Sobol, math};
use lanerand_c::engine::*;
use lanerand_c::generated::*;
use lanerand_c::math::*;
use lanerand_c::shuffle::*;
use lanerand_c::sobol::*;

const LEN: usize = 1000;

/// Calls a C function, which must succeed.
macro_rules! c {
    ($call:expr) => {
        // SAFETY: each call's pointers are to arrays of the lengths that it states.
        assert_eq!(unsafe { $call }, 0)
    };
}

#[test]
fn fills_of_every_form_follow_each_other_as_in_rust() {
    let (mut ours, mut rng) = (lanerand_new(7).unwrap(), Engine::new(7));
    macro_rules! same {
        ($function:ident($($argument:expr),*), $distribution:expr) => {
            let distribution = $distribution.unwrap();
            // The later ones reuse the sampler.
            for len in [LEN, 1, 0, 7] {
                let expected = distribution.par_vec(&mut rng, len);
                let mut out = bytemuck::zeroed_vec(len);
                c!($function(Some(&mut ours), $($argument,)* out.as_mut_ptr(), len));
                assert_eq!(out, expected, stringify!($function));
            }
        };
    }
    same!(lanerand_gamma_f32(0.3, 2.0), Gamma::new(0.3, 2.0));
    same!(lanerand_gamma_f32(0.3, 3.0), Gamma::new(0.3, 3.0));
    same!(lanerand_gamma_f64(0.5, 3.0), Gamma::new(0.5, 3.0));
    same!(lanerand_gamma_f32(0.5, 3.0), Gamma::new(0.5, 3.0));
    same!(lanerand_weibull_f32(0.5, 3.0), Weibull::new(0.5, 3.0));
    same!(lanerand_bits_i16(), Some(Bits::new()));
    same!(lanerand_int_i8(-3, 5), UniformInt::new(-3..=5));
    same!(lanerand_int_u64(u64::MAX - 2, u64::MAX), UniformInt::new(u64::MAX - 2..));
    same!(lanerand_binomial_u32(100, 0.3), Binomial::new(100, 0.3));
    same!(lanerand_bernoulli_bool(0.3), Bernoulli::new(0.3));
    let mut weights = [1.0, 0.0, 2.5];
    same!(lanerand_choice_u64(weights.as_ptr(), 3), Choice::new(&weights));
    weights[1] = 9.0;
    same!(lanerand_choice_u64(weights.as_ptr(), 3), Choice::new(&weights));
    same!(lanerand_choice_u64(weights.as_ptr(), 1), Choice::new(&weights[..1]));

    same!(lanerand_open_unit_f32(), Some(OpenUnit::new()));
    same!(
        lanerand_truncated_normal_f32(1.0, 2.0, 3.0, 4.0),
        TruncatedNormal::new(1.0, 2.0, 3.0, 4.0)
    );
    same!(lanerand_hypergeometric_u32(50, 20, 7), Hypergeometric::new(50, 20, 7));
    let edges = [0.0, 1.0, 3.0, 4.0];
    same!(
        lanerand_histogram_f32(edges.as_ptr(), 4, weights.as_ptr(), 3),
        Tabulated::histogram(&edges, &weights)
    );

    let shapes = Vec::from_iter((1..=LEN).map(|i| i as f64 / 100.0));
    let (mut out, mut expected) = ([0.0; LEN], [0.0; LEN]);
    Gamma::mixed(&shapes[..], 2.0).unwrap().fill(&mut rng, &mut expected).unwrap();
    c!(lanerand_gamma_each_f64(
        Some(&mut ours),
        shapes.as_ptr(),
        LEN,
        &2.0,
        1,
        out.as_mut_ptr(),
        LEN
    ));
    assert_eq!(out, expected);

    rng.shuffle(&mut expected);
    c!(lanerand_shuffle(Some(&mut ours), out.as_mut_ptr().cast(), LEN, 8));
    assert_eq!(out, expected);

    let mut chosen = [0; 9];
    c!(lanerand_sample_distinct(Some(&mut ours), 1 << 40, chosen.as_mut_ptr(), 9));
    assert_eq!(chosen[..], rng.sample_distinct(1 << 40, 9).unwrap());

    c!(lanerand_sample_weighted(Some(&mut ours), shapes.as_ptr(), LEN, chosen.as_mut_ptr(), 9));
    assert_eq!(chosen.map(|index| index as usize)[..], rng.sample_weighted(&shapes, 9).unwrap());

    let mut checkpoint = [0; LANERAND_CHECKPOINT_SIZE];
    c!(lanerand_checkpoint(Some(&ours), checkpoint.as_mut_ptr(), checkpoint.len()));
    assert_eq!(checkpoint[..], rng.checkpoint());
}

#[test]
fn rows_are_those_of_rust() {
    let (mut ours, mut rng) = (lanerand_new(7).unwrap(), Engine::new(7));
    macro_rules! same {
        ($function:ident($($argument:expr),*), $distribution:expr) => {
            let expected = $distribution.unwrap().par_vec(&mut rng, LEN).unwrap();
            let mut out = bytemuck::zeroed_vec(expected.len());
            c!($function(Some(&mut ours), $($argument,)* out.as_mut_ptr(), out.len()));
            assert_eq!(out, expected, stringify!($function));
        };
    }
    let (list, matrix) = ([1.0, 2.0], [4.0, 0.8, 0.8, 1.0]);
    // A list or a matrix of one element must not be taken for a number.
    for len in [2, 1] {
        let (list, matrix) = (&list[..len], &matrix[..len * len]);
        same!(
            lanerand_multivariate_normal_f32(list.as_ptr(), len, matrix.as_ptr(), len * len),
            MultivariateNormal::new(list, matrix)
        );
        same!(lanerand_multinomial_u32(9, list.as_ptr(), len), Multinomial::new(9, list));
        same!(lanerand_unit_sphere_f64(len as u64), UnitSphere::new(len));
    }
}

#[test]
fn seeds_and_streams_are_those_of_rust() {
    let lfg = Generator::LaggedFibonacci;
    // SAFETY: the names end in a zero byte, and the seed has five bytes.
    let (by_number, by_text) = unsafe {
        (
            lanerand_with_generator(c"LFG".as_ptr(), 3),
            lanerand_from_bytes(c"lfg".as_ptr(), c"run 7".as_ptr(), 5),
        )
    };
    for (ours, expected) in [
        (lanerand_stream(by_number.as_deref(), 9), Engine::with_generator(lfg, 3).stream(9)),
        (by_text, Engine::from_text(lfg, "run 7")),
    ] {
        let mut checkpoint = [0; LANERAND_CHECKPOINT_SIZE];
        c!(lanerand_checkpoint(ours.as_deref(), checkpoint.as_mut_ptr(), checkpoint.len()));
        assert_eq!(checkpoint[..], expected.checkpoint());
    }
}

#[test]
fn sobol_points_and_math_are_those_of_rust() {
    let mut ours = lanerand_sobol_scrambled(2, lanerand_new(7).as_deref_mut()).unwrap();
    let mut sobol = Sobol::scrambled(2, &mut Engine::new(7)).unwrap();
    let (mut out, mut expected) = ([0.0_f64; LEN], [0.0; LEN]);
    macro_rules! same {
        ($function:ident([$($before:expr),*] [$($after:expr),*]), $rust:expr) => {
            c!($function($($before,)* out.as_mut_ptr(), $($after,)* LEN));
            $rust(&mut expected[..]);
            assert_eq!(out, expected, stringify!($function));
        };
    }
    let (times, bridge) = ([0.5, 2.0], BrownianBridge::new(&[0.5, 2.0]).unwrap());
    same!(lanerand_sobol_uniform_f64([Some(&mut ours)] []), |x| sobol.fill(x).unwrap());
    same!(lanerand_normal_quantile_f64([] []), math::normal_quantile);
    same!(lanerand_sobol_normal_f64([Some(&mut ours)] []), |x| sobol.fill_normal(x).unwrap());
    same!(lanerand_brownian_bridge_f64([times.as_ptr(), 2] []), |x| bridge.transform(x).unwrap());
    same!(lanerand_normal_cdf_f64([] []), math::normal_cdf);
    same!(lanerand_pow_f64([][1.7]), |x| math::pow(x, 1.7));
    same!(lanerand_ln_f64([] []), math::ln);
    same!(lanerand_exp_f64([] []), math::exp);
    let (mut cosines, mut theirs) = ([0.0; LEN], [0.0; LEN]);
    same!(lanerand_sin_cos_f64([][cosines.as_mut_ptr()]), |x| math::sin_cos(x, &mut theirs)
        .unwrap());
    assert_eq!(cosines, theirs);
}
