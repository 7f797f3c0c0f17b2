//! lanerand's timing server. Its argument names a backend.

use lanerand::classic::{self, Classic};
use lanerand::math::{self, Float};
use lanerand::prelude::*;
use lanerand_peers::{Job, Timer, serve, weights};

fn main() {
    let mut rng = Engine::new(1);
    let backend = std::env::args().nth(1).expect("a backend").parse().unwrap();
    // What takes no engine runs on the best backend, and so has no figure for another.
    let on_best = rng.backend() == backend;
    rng.set_backend(backend).unwrap();
    serve(|job, timer| {
        distribution(&mut rng, job, timer)
            .or_else(|| on_best.then(|| function(job, timer).or_else(|| one_lane(job, timer)))?)
    });
}

fn distribution(rng: &mut Engine, job: Job, timer: &mut Timer) -> Option<f64> {
    macro_rules! time {
        ($built:expr) => {{
            let sampler = $built.unwrap();
            timer.time(|out| sampler.fill(rng, out))
        }};
    }
    match job {
        ("bits", "u32", _) => timer.time(|out| Bits::<u32>::new().fill(rng, out)),
        ("uniform", "f32", p) => time!(Uniform::new(p[0] as f32, p[1] as f32)),
        ("uniform", "f64", p) => time!(Uniform::new(p[0], p[1])),
        ("integer", "u32", p) => time!(UniformInt::new(p[0] as u32..p[1] as u32)),
        ("normal", "f32", p) => time!(Normal::new(p[0] as f32, p[1] as f32)),
        ("normal", "f64", p) => time!(Normal::new(p[0], p[1])),
        ("exponential", "f32", p) => time!(Exponential::new(p[0] as f32)),
        ("exponential", "f64", p) => time!(Exponential::new(p[0])),
        ("lognormal", "f64", p) => time!(LogNormal::new(p[0], p[1])),
        ("gamma", "f64", p) => time!(Gamma::new(p[0], p[1])),
        ("beta", "f64", p) => time!(Beta::new(p[0], p[1])),
        ("chi_squared", "f64", p) => time!(ChiSquared::new(p[0])),
        ("student_t", "f64", p) => time!(StudentT::new(p[0])),
        ("weibull", "f64", p) => time!(Weibull::new(p[0], p[1])),
        ("laplace", "f64", p) => time!(Laplace::new(p[0], p[1])),
        ("cauchy", "f64", p) => time!(Cauchy::new(p[0], p[1])),
        ("bernoulli", "bool", p) => time!(Bernoulli::new(p[0])),
        ("geometric", "u32", p) => time!(Geometric::<u32>::new(p[0])),
        ("poisson", "u32", p) => time!(Poisson::<u32>::new(p[0])),
        ("binomial", "u32", p) => time!(Binomial::new(p[0] as u32, p[1])),
        ("choice", "u32", p) => time!(Choice::<u32>::new(&weights(p[0]))),
        _ => None,
    }
}

fn function(job: Job, timer: &mut Timer) -> Option<f64> {
    match job {
        (name, "f32", &[low, high, ..]) => function_of(name, low as f32, high as f32, timer),
        (name, "f64", &[low, high, ..]) => function_of(name, low, high, timer),
        _ => None,
    }
}

/// The functions work in place, so each call pays for a copy of its inputs.
fn function_of<T: Float>(name: &str, low: T, high: T, timer: &mut Timer) -> Option<f64>
where
    Uniform<T>: Sampler<Output = T>,
{
    let apply: fn(&mut [T]) = match name {
        "ln" => math::ln,
        "exp" => math::exp,
        _ => return None,
    };
    let inputs = Uniform::new(low, high).unwrap().par_vec(&mut Engine::new(1), timer.count);
    timer.time(|out| {
        out.copy_from_slice(&inputs);
        apply(out);
    })
}

fn one_lane((law, ..): Job, timer: &mut Timer) -> Option<f64> {
    macro_rules! time {
        ($built:expr) => {{
            let mut generator = $built;
            timer.time(|out| generator.fill(out))
        }};
    }
    let lagged = |lags| {
        classic::LaggedFibonacci::<u32>::from_seed(lags, classic::Operation::Add, 1).unwrap()
    };
    match law {
        "xoshiro128ss" => time!(classic::Xoshiro128StarStar::from_seed(1)),
        "sfc32" => time!(classic::Sfc32::from_seed(1)),
        "jsf32" => time!(classic::Jsf32::from_seed(1)),
        "xor128" => time!(classic::Xor128::default()),
        "mulberry32" => time!(classic::Mulberry32::from_seed(1)),
        "minstd" => time!(classic::MinstdRand::from_seed(1)),
        "mcg741103597" => time!(classic::Mcg741103597::from_seed(1).unwrap()),
        "msvc" => time!(classic::Msvc::from_seed(1).unwrap()),
        "ranlux24_base" => time!(classic::Ranlux24Base::from_seed(1)),
        "lfg_7_10" => time!(lagged(&[7, 10])),
        "lfg_24_55" => time!(lagged(&[24, 55])),
        "lfg_273_607" => time!(lagged(&[273, 607])),
        _ => None,
    }
}
