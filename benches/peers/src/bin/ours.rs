//! lanerand's timing server. Its argument names a backend.

use lanerand::classic::{self, Classic};
use lanerand::prelude::*;
use lanerand_peers::{Buffer, serve};

fn main() {
    let mut rng = Engine::new(1);
    rng.set_backend(std::env::args().nth(1).expect("a backend").parse().unwrap()).unwrap();
    serve(|job, buffer| {
        macro_rules! time {
            ($built:expr) => {{
                let sampler = $built.unwrap();
                buffer.time(|out| sampler.fill(&mut rng, out))
            }};
        }
        match job {
            "bits_u32" => buffer.time(|out| Bits::<u32>::new().fill(&mut rng, out)),
            "uniform_f32" => time!(Uniform::new(0.0_f32, 1.0)),
            "uniform_f64" => time!(Uniform::new(0.0_f64, 1.0)),
            "int_10000" => time!(UniformInt::new(0..10_000_u32)),
            "normal_f32" => time!(Normal::new(0.0_f32, 1.0)),
            "normal_f64" => time!(Normal::new(0.0_f64, 1.0)),
            "exponential_f32" => time!(Exponential::new(1.0_f32)),
            "exponential_f64" => time!(Exponential::new(1.0_f64)),
            "lognormal_f64" => time!(LogNormal::new(0.0_f64, 1.0)),
            "gamma_f64" => time!(Gamma::new(2.5_f64, 1.0)),
            "beta_f64" => time!(Beta::new(2.0_f64, 5.0)),
            "poisson_4" => time!(Poisson::<u32>::new(4.0)),
            "poisson_1000" => time!(Poisson::<u32>::new(1000.0)),
            "binomial" => time!(Binomial::new(100_u32, 0.3)),
            "bernoulli" => time!(Bernoulli::new(0.3)),
            _ => one_lane(job, buffer),
        }
    });
}

fn one_lane(job: &str, buffer: &mut Buffer) -> Option<f64> {
    macro_rules! time {
        ($built:expr) => {{
            let mut generator = $built;
            buffer.time(|out| generator.fill(out))
        }};
    }
    let lagged = |lags| {
        classic::LaggedFibonacci::<u32>::from_seed(lags, classic::Operation::Add, 1).unwrap()
    };
    match job {
        "xoshiro128ss" => time!(classic::Xoshiro128StarStar::from_seed(1)),
        "sfc32" => time!(classic::Sfc32::from_seed(1)),
        "jsf32" => time!(classic::Jsf32::from_seed(1)),
        "xor128" => time!(classic::Xor128::default()),
        "mulberry32" => time!(classic::Mulberry32::from_seed(1)),
        "minstd" => time!(classic::MinstdRand::from_seed(1)),
        "mcg741103597" => time!(classic::Mcg741103597::from_seed(1).unwrap()),
        "msvc" => time!(classic::Msvc::from_seed(1).unwrap()),
        "ranlux24-base" => time!(classic::Ranlux24Base::from_seed(1)),
        "lfg_7_10" => time!(lagged(&[7, 10])),
        "lfg_24_55" => time!(lagged(&[24, 55])),
        "lfg_273_607" => time!(lagged(&[273, 607])),
        _ => None,
    }
}
