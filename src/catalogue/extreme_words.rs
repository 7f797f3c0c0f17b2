//! Every kernel on words that a real stream would give once in an age.

use crate::distr::*;
use crate::error::Error;
use crate::kernel::{Kernel, Part, Reader};
use crate::math::Float;
use crate::simd::Cpu;
use crate::variates::{MAX_EXPONENTIAL, MAX_NORMAL};
use std::vec::Vec;

/// Values for a stream of `pattern`, over and over, whose retry bits are those of `place`.
fn of_pattern<K: Kernel>(kernel: &K, pattern: &[u8], place: u128, len: usize) -> Vec<K::Value> {
    let mut out = bytemuck::zeroed_vec(len);
    kernel.fill_from(
        &mut Reader::repeating(Cpu::best(), pattern, place << 16),
        Part::default(),
        &mut out,
    );
    out
}

/// The values for words whose bytes are all `byte`.
fn on<K: Kernel>(byte: u8, kernel: Result<K, Error>) -> Vec<K::Value> {
    of_pattern(&kernel.unwrap(), &[byte], 0, 64)
}

fn floats_stay_in_their_support<T: Float>() {
    let x = T::round_from;
    let within = |values: Vec<T>, low: f64, high: f64| {
        assert!(
            values.iter().all(|&value| low <= value.into() && value.into() <= high),
            "{values:?}"
        );
    };
    for byte in [0x00, 0xFF] {
        within(on(byte, Uniform::new(x(0.0), x(1.0))), 0.0, 1.0 - T::EPSILON / 2.0);
        within(on(byte, Uniform::new(x(1.0), x(1.0 + T::EPSILON))), 1.0, 1.0);
        within(
            on(byte, Uniform::new(x(-T::MAX), x(T::MAX))),
            -T::MAX,
            T::MAX * (1.0 - T::EPSILON / 2.0),
        );
        within(on(byte, Normal::new(x(0.0), x(1.0))), -MAX_NORMAL, MAX_NORMAL);
        within(on(byte, Exponential::new(x(1.0))), T::MIN_POSITIVE, MAX_EXPONENTIAL);
        within(on(byte, Laplace::new(x(0.0), x(1.0))), -MAX_EXPONENTIAL, MAX_EXPONENTIAL);
        within(on(byte, LogNormal::new(x(0.0), x(1.0))), T::MIN_POSITIVE, T::MAX);
        within(on(byte, Weibull::new(x(0.5), x(1.0))), T::MIN_POSITIVE, T::MAX);
        within(on(byte, Cauchy::new(x(0.0), x(1.0))), -1.2e19, 1.2e19);
        within(on(byte, StudentT::new(x(1.0))), -T::MAX, T::MAX);
        within(on(byte, Ok(OpenUnit::new())), T::EPSILON / 2.0, 1.0 - T::EPSILON / 2.0);
        within(on(byte, Gumbel::new(x(0.0), x(1.0))), -3.8, 54.0);
        within(on(byte, Logistic::new(x(0.0), x(1.0))), -46.0, 46.0);
        within(on(byte, Pareto::new(x(2.0), x(1.0))), 2.0, 4e19);
        within(on(byte, Lomax::new(x(2.0), x(1.0))), T::MIN_POSITIVE, 4e19);
        within(on(byte, Rayleigh::new(x(1.0))), T::MIN_POSITIVE, MAX_NORMAL);
        within(on(byte, InverseGaussian::new(x(1e9), x(1.0))), 0.01, 1e20);
        for mode in [-T::MAX, 0.0, T::MAX] {
            within(on(byte, Triangular::new(x(-T::MAX), x(T::MAX), x(mode))), -T::MAX, T::MAX);
        }
        for kappa in [0.0, 1e-9, 1.0, 1e9] {
            let half_turn = x(core::f64::consts::PI).into();
            within(on(byte, VonMises::new(x(0.0), x(kappa))), -half_turn, half_turn);
        }
        for [low, high] in [[-1e30, 1e30], [-1.0, 2.0], [7.5, 1e30], [-1e30, -30.0], [0.0, 0.03125]]
        {
            let values = on(byte, TruncatedNormal::new(x(0.0), x(1.0), x(low), x(high)));
            within(
                values,
                low.max(high.min(0.0) - MAX_NORMAL),
                high.min(low.max(0.0) + MAX_NORMAL),
            );
        }
        let edges = [0.0, 1.0, 2.0, 3.0];
        within(on(byte, Tabulated::histogram(&edges, &[0.0, 1.0, 0.0])), 1.0, 2.0 - T::EPSILON);
        within(on(byte, Tabulated::piecewise_linear(&edges, &[0.0, 0.0, 0.0, 1.0])), 2.0, 3.0);
        for df in [0.5, 1.0, 30.0] {
            within(on(byte, FisherF::new(x(df), x(30.0))), 0.0, T::MAX);
            within(on(byte, NoncentralF::new(x(df), x(30.0), x(4.0))), 0.0, T::MAX);
            within(on(byte, NoncentralChiSquared::new(x(df), x(4.0))), 0.0, 500.0);
        }
        for shape in [0.01, 0.5, 0.9, 1.0, 1.1, 30.0, 1e30] {
            within(on(byte, Gamma::new(x(shape), x(1.0))), 0.0, 1.5 * shape + 100.0);
            within(on(byte, Beta::new(x(shape), x(shape))), 0.0, 1.0);
        }
    }
}

#[test]
fn all_zero_and_all_one_words_give_values_in_the_support() {
    floats_stay_in_their_support::<f32>();
    floats_stay_in_their_support::<f64>();
    for byte in [0x00, 0xFF] {
        assert!(on(byte, Bernoulli::new(1.0)).iter().all(|&value| value));
        assert!(on(byte, Bernoulli::new(0.0)).iter().all(|&value| !value));
        assert!(on(byte, Choice::<u32>::new(&[0.0, 1.0, 0.0])).iter().all(|&index| index == 1));
        for top in [6, 1 << 40, u64::MAX / 20, 1 << 63, u64::MAX - 1] {
            assert!(on(byte, UniformInt::new(0..=top)).iter().all(|&value| value <= top));
        }
        assert!(on(byte, Poisson::<u32>::new(0.0)).iter().all(|&count| count == 0));
        assert!(on(byte, Binomial::new(3_u32, 0.4)).iter().all(|&count| count <= 3));
        assert!(on(byte, Binomial::new(100_u32, 0.5)).iter().all(|&count| count <= 100));
        assert!(on(byte, Geometric::<u32>::new(1.04e-8)).iter().all(|&count| count >= 1));
        assert!(on(byte, LogSeries::<u32>::new(1.0 - 1.05e-8)).iter().all(|&count| count >= 1));
        assert!(on(byte, Zeta::<u32>::new(3.01)).iter().all(|&rank| rank >= 1));
    }
}

/// In `f32`, a zero word stands for a uniform below 2^-31, which then takes 32 more bits.
#[test]
fn zero_words_reach_the_far_tails() {
    let singles = on(0, Exponential::new(1.0_f32));
    let excess = singles.iter().map(|&x| f64::from(x) - 31.0 * core::f64::consts::LN_2);
    assert!(excess.clone().all(|excess| excess > 0.0));
    assert!((0.6..1.4).contains(&(excess.sum::<f64>() / 64.0)), "the tail is exponential again");

    // P(X > 32) is 1.8e-19 and P(X > 33) is 2.0e-20, around 2^-65.
    assert_eq!(on(0xFF, Poisson::<u32>::new(4.0))[0], 33);
}

/// In `f64`, the far end of a ziggurat's lowest layer leads to the tail, which retry bits fill out.
#[test]
fn the_lowest_layers_reach_the_far_tails() {
    fn largest(kernel: impl Kernel<Value = f64>, word: u64) -> f64 {
        let of_tile = |tile| {
            of_pattern(&kernel, &word.to_le_bytes(), tile, 2048).into_iter().fold(0.0, f64::max)
        };
        (0..512).map(of_tile).fold(0.0, f64::max)
    }
    // The largest of 2^20 exponentials is from 11.5 to 21, but for once in a thousand.
    let exponential = largest(Exponential::new(1.0).unwrap(), !0xFFF);
    assert!((11.5..21.0).contains(&(exponential - 9.256)), "{exponential}");
    // This word is so near the tail's start that it accepts every candidate up to 9.4.
    let normal = largest(Normal::new(0.0, 1.0).unwrap(), 0xF9 << 56);
    assert!((11.5..21.0).contains(&((normal * normal - 4.04 * 4.04) / 2.0)), "{normal}");
}

/// Gumbel's upper tail is made of the smallest exponentials, and a logistic's of the least uniforms.
#[test]
fn extreme_words_reach_the_tails_of_logarithms() {
    // These exponentials are 2^-24 or less, and are made anew below 2^-12.
    let values = on(0xFF, Gumbel::new(0.0_f32, 1.0));
    let excess = values.iter().map(|&x| f64::from(x) - 12.0 * core::f64::consts::LN_2);
    assert!(excess.clone().all(|excess| excess > 0.0));
    assert!((0.6..1.4).contains(&(excess.sum::<f64>() / 64.0)), "the tail is exponential again");

    assert!(on(0, Logistic::new(0.0_f64, 1.0))[0] > 45.0);
    let whole = || TruncatedNormal::new(0.0_f32, 1.0, f32::NEG_INFINITY, f32::INFINITY);
    assert!(on(0, whole())[0] < -9.0 && on(0xFF, whole())[0] > 9.0);
}

/// A tie on the first 16 bits leaves the decision to the rest of `p`.
#[test]
fn tiny_probabilities_are_not_rounded() {
    let hits = |p| {
        let bernoulli = Bernoulli::new(p).unwrap();
        let tile_hits =
            |tile| of_pattern(&bernoulli, &[0], tile, 2048).iter().filter(|&&hit| hit).count();
        (0..5000).map(tile_hits).sum::<usize>()
    };
    // 1e-10 is 6.55e-6 of a word, so 67 hits are expected, give or take 8.
    assert!((35..100).contains(&hits(1e-10)));
}
