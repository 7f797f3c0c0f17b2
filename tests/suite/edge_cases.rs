//! Degenerate parameters, and bad input.

mod continuous;

use lanerand::Error;
use lanerand::prelude::*;

fn values<D: Sampler>(distribution: Result<D, Error>) -> Vec<D::Output> {
    distribution.unwrap().par_vec(&mut Engine::new(1), 1_000_000)
}

#[track_caller]
fn always<D: Sampler<Output: PartialEq>>(distribution: Result<D, Error>, expected: D::Output) {
    assert!(values(distribution).iter().all(|value| *value == expected));
}

#[track_caller]
pub fn refused<T>(result: Result<T, Error>, message: &str) {
    let error = result.err().expect("it was accepted").to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn degenerate_parameters_give_their_one_value() {
    always(Uniform::new(1.0_f32, 1.0_f32.next_up()), 1.0);
    always(Uniform::new(1.0_f64, 1.0_f64.next_up()), 1.0);
    always(Uniform::new(0.0_f64, 5e-324), 0.0);
    always(UniformInt::new(i64::MIN..=i64::MIN), i64::MIN);
    always(UniformInt::new(255_u8..), 255);
    always(Normal::new(2.5_f64, 0.0), 2.5);
    always(Exponential::with_mean(0.0_f32), 0.0);
    always(Gamma::new(0.0_f64, 1.0), 0.0);
    always(Gamma::new(-0.0_f32, 1.0), 0.0);
    always(Bernoulli::new(0.0), false);
    always(Bernoulli::new(1.0), true);
    always(Poisson::<u32>::new(0.0), 0);
    always(Poisson::<u64>::new(2e-10), 0);
    always(Binomial::new(0_u32, 0.5), 0);
    always(Binomial::new(u32::MAX, 0.0), 0);
    always(Binomial::new(u32::MAX, 1.0), u32::MAX);
    always(Binomial::new(i64::MAX as u64, 1.0), i64::MAX as u64);
    always(NegativeBinomial::<u32>::new(1e300, 1.0), 0);
    always(NegativeBinomial::<u32>::new(0.0, 0.01), 0);
    always(NegativeBinomial::<u64>::new(5e-324, 0.5), 0);
    always(Hypergeometric::new(0_u32, 0, 0), 0);
    always(Hypergeometric::new(10_u32, 0, 7), 0);
    always(Hypergeometric::new(10_u32, 7, 0), 0);
    always(Hypergeometric::new(u32::MAX, u32::MAX, 7), 7);
    always(Hypergeometric::new(1_u64 << 49, 7, 1 << 49), 7);
    always(Geometric::<u32>::new(1.0), 1);
    always(LogSeries::<u32>::new(0.0), 1);
    always(LogSeries::<u64>::new(5e-324), 1);
    always(Zeta::<u32>::new(f64::MAX), 1);
    always(Choice::<u32>::new(&[0.0, 1.0]), 1);
    always(Choice::<u64>::new(&[5e-324]), 0);
}

#[test]
fn zeros_among_other_parameters_give_zeros() {
    let (parameters, mut rng) = ([0.0, 0.4, 0.0, 900.0, 0.0].repeat(100), Engine::new(1));
    let counts = Poisson::<u32>::each(&parameters).unwrap().par_vec(&mut rng).unwrap();
    let amounts = Gamma::each(&parameters, &[1.0; 500]).unwrap().par_vec(&mut rng).unwrap();
    for ((&parameter, count), amount) in parameters.iter().zip(counts).zip(amounts) {
        assert_eq!(parameter == 0.0, amount == 0.0);
        assert!(parameter > 0.0 || count == 0);
    }
}

#[test]
fn small_beta_shapes_put_half_near_each_end() {
    let singles = values(Beta::new(1e-4_f32, 1e-4)).into_iter().map(f64::from).collect();
    for values in [singles, values(Beta::new(1e-4, 1e-4)), values(Beta::new(1e-300, 1e-300))] {
        let count = |range: std::ops::RangeInclusive<f64>| {
            values.iter().filter(|x| range.contains(x)).count()
        };
        assert_eq!(count(0.0..=1.0), 1_000_000);
        assert!(
            [count(0.0..=0.01), count(0.99..=1.0)]
                .iter()
                .all(|count| (497_000..503_000).contains(count))
        );
    }
}

#[test]
fn bad_parameters_are_named_with_their_value_and_rule() {
    refused(Normal::new(f64::NAN, 1.0), "mean must be finite, but is NaN");
    refused(Normal::new(0.0_f32, -0.1), "sd must be finite and not negative, but is -0.1");
    refused(
        Normal::new(0.0, 1e308),
        "sd must be small enough that no value overflows, but is 1e308",
    );
    refused(Uniform::new(2.0, 1.0), "high must be above low, but is 1.0");
    refused(Uniform::new(1.0, 1.0), "high");
    refused(UniformInt::new(5_u8..5), "range must be neither empty nor reversed, but is 5..5");
    refused(UniformInt::new(..i32::MIN), "range");
    refused(Exponential::new(1e-38_f32), "rate");
    refused(Gamma::new(1e200, 1e200), "scale");
    refused(Poisson::<u32>::new(4.3e9), "mean must be from 0 to 4.29e9 for u32");
    refused(Poisson::<u64>::new(1e306), "mean");
    refused(Binomial::new(u64::MAX, 1e-30), "trials");
    refused(Binomial::new(1_u64 << 60, 0.5), "trials");
    refused(NegativeBinomial::<u32>::new(1.0, 1e-8), "p must be large enough that no value");
    refused(NegativeBinomial::<u64>::new(0.0, 0.0), "p must");
    refused(Hypergeometric::new(5_u32, 6, 1), "good must be at most the total, but is 6");
    refused(Hypergeometric::mixed(5_u32, 1, &[5, 6]), "draws at index 1 must be at most the total");
    refused(Hypergeometric::new(u64::MAX, 1, 1), "total must be at most 1e15");
    refused(Geometric::<u32>::new(1e-9), "p must be at least 1.04e-8 for u32");
    refused(Geometric::<u64>::new(0.0), "p");
    refused(LogSeries::<u64>::new(1.0), "p must be at most 1 - 4.44e-14 for u64");
    refused(Zeta::<u64>::new(1.0), "s must be above 1, but is 1");
    refused(Zeta::<u32>::new(3.0), "s must be at least 3.01 for u32");
    refused(
        "pcg".parse::<Generator>(),
        "generator must be one of sfc32, xoshiro128ss, lfg, but is \"pcg\"",
    );
    refused("neon".parse::<lanerand::Backend>(), "backend");

    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        refused(Uniform::new(bad, 1.0), "low");
        refused(Uniform::new(0.0, bad), "high");
        refused(LogNormal::new(bad, 1.0), "mu");
        refused(Laplace::new(bad, 1.0), "location");
        refused(Cauchy::new(bad, 1.0), "location");
    }
    for bad in [f64::NAN, f64::INFINITY, -1.0] {
        refused(Normal::new(0.0, bad), "sd");
        refused(LogNormal::new(0.0, bad), "sigma");
        refused(Exponential::new(bad), "rate");
        refused(Exponential::with_mean(bad), "mean");
        refused(Gamma::new(bad, 1.0), "shape");
        refused(Gamma::new(1.0, bad), "scale");
        refused(Beta::new(bad, 1.0), "alpha");
        refused(Beta::new(1.0, bad), "beta");
        refused(ChiSquared::new(bad), "df");
        refused(StudentT::new(bad), "df");
        refused(Weibull::new(bad, 1.0), "shape");
        refused(Weibull::new(1.0, bad), "scale");
        refused(Laplace::new(0.0, bad), "scale");
        refused(Cauchy::new(0.0, bad), "scale");
        refused(Poisson::<u64>::new(bad), "mean");
        refused(Binomial::new(5_u32, bad), "p must");
        refused(Geometric::<u64>::new(bad), "p must");
        refused(LogSeries::<u64>::new(bad), "p must");
        refused(Zeta::<u64>::new(bad), "s must");
        refused(NegativeBinomial::<u32>::new(bad, 0.5), "successes");
        refused(NegativeBinomial::<u32>::new(1.0, bad), "p must");
        refused(Bernoulli::new(bad), "p must");

        let mut slice = [0.5; 3000];
        slice[2077] = bad;
        refused(Choice::<u32>::new(&slice), "weight at index 2077");
        refused(Normal::each(&[0.0; 3000], &slice), "sd at index 2077");
        refused(Gamma::each(&slice, &[1.0; 3000]), "shape at index 2077");
        refused(Exponential::each(&slice), "rate at index 2077");
        refused(Poisson::<u32>::each(&slice), "mean at index 2077");
        refused(Binomial::each(&[3_u32; 3000], &slice), "p at index 2077");
        refused(Bernoulli::each(&slice), "p at index 2077");
    }
    refused(Choice::<u32>::new(&[]), "the number of weights");
    refused(Choice::<u32>::new(&[0.0, 0.0]), "the largest weight must be above 0");
}

#[test]
fn a_refusal_leaves_the_engine_as_it_was() {
    let (mut rng, normal) = (Engine::new(1), Normal::new(0.0_f32, 1.0).unwrap());
    normal.draw(&mut rng);
    let before = rng.clone();
    refused(Normal::each(&[0.0; 3], &[1.0; 2]), "sd must have length 3, but has length 2");
    refused(Gamma::each(&[1.0; 2], &[1.0; 3]), "scale must have length 2");
    refused(Binomial::each(&[1_u32], &[]), "p must have length 1");
    refused(
        Poisson::<u32>::each(&[1.0; 3]).unwrap().fill(&mut rng, &mut [0; 4]),
        "out must have length 3",
    );
    refused(normal.try_skip(&mut rng, 1 << 70), "2^70 words");
    refused(normal.try_skip(&mut rng, u128::MAX), "2^70 words");
    refused(rng.sample_distinct(3, 4), "count must be at most the population, but is 4");
    refused(rng.sample_distinct(u64::MAX, usize::MAX / 2), "memory");
    assert_eq!(rng, before);
}

#[test]
fn the_stream_ends_exactly_at_its_limit() {
    for &generator in Generator::ALL {
        let (mut rng, normal) =
            (Engine::with_generator(generator, 1), Normal::new(0.0_f32, 1.0).unwrap());
        normal.skip(&mut rng, (1 << 70) - 40);
        assert_eq!(
            normal.iter(&mut rng.clone()).take(40).collect::<Vec<_>>(),
            normal.par_vec(&mut rng, 40)
        );
        let before = rng.clone();
        let calls: [fn(&mut Engine); 3] = [
            |rng| _ = Bits::<u8>::new().draw(rng),
            |rng| _ = Normal::new(0.0, 1.0).unwrap().draw(rng),
            |rng| _ = Bits::<u8>::new().par_vec(rng, 1 << 23),
        ];
        for call in calls {
            let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| call(&mut rng)))
                .unwrap_err();
            assert!(panic.downcast_ref::<String>().unwrap().contains("2^70 words"));
            assert_eq!(rng, before);
        }
    }
}

#[test]
fn a_backend_that_the_cpu_lacks_is_an_error() {
    for &backend in lanerand::Backend::ALL {
        let mut rng = Engine::new(1);
        assert_eq!(rng.set_backend(backend).is_ok(), backend.is_available());
        assert_eq!(rng.backend() == backend, backend.is_available());
    }
}
