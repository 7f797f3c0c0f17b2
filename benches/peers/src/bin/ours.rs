//! lanerand's timing server. Its argument names a backend.

use lanerand::classic::{self, Classic};
use lanerand::math::{self, Float};
use lanerand::{Sobol, prelude::*};
use lanerand_peers::{Job, Timer, serve, weights};

fn main() {
    let mut rng = Engine::new(1);
    let backend = std::env::args().nth(1).expect("a backend").parse().unwrap();
    // What takes no engine runs on the best backend, and so has no figure for another.
    let on_best = rng.backend() == backend;
    rng.set_backend(backend).unwrap();
    serve(|job, timer| {
        distribution(&mut rng, job, timer)
            .or_else(|| rows(&mut rng, job, timer))
            .or_else(|| sobol(&mut rng, job, timer))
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
        ("open_unit", "f64", _) => timer.time(|out| OpenUnit::<f64>::new().fill(rng, out)),
        ("rayleigh", "f64", p) => time!(Rayleigh::new(p[0])),
        ("gumbel", "f64", p) => time!(Gumbel::new(p[0], p[1])),
        ("logistic", "f64", p) => time!(Logistic::new(p[0], p[1])),
        ("pareto", "f64", p) => time!(Pareto::new(p[0], p[1])),
        ("triangular", "f64", p) => time!(Triangular::new(p[0], p[1], p[2])),
        ("inverse_gaussian", "f64", p) => time!(InverseGaussian::new(p[0], p[1])),
        ("von_mises", "f64", p) => time!(VonMises::new(p[0], p[1])),
        ("fisher_f", "f64", p) => time!(FisherF::new(p[0], p[1])),
        ("noncentral_chi_squared", "f64", p) => time!(NoncentralChiSquared::new(p[0], p[1])),
        ("truncated_normal", "f64", p) => time!(TruncatedNormal::new(p[0], p[1], p[2], p[3])),
        ("tabulated", "f64", p) => {
            time!(Tabulated::<f64>::histogram(&weights(p[0] + 1.0), &weights(p[0])))
        }
        ("bernoulli", "bool", p) => time!(Bernoulli::new(p[0])),
        ("geometric", "u32", p) => time!(Geometric::<u32>::new(p[0])),
        ("poisson", "u32", p) => time!(Poisson::<u32>::new(p[0])),
        ("binomial", "u32", p) => time!(Binomial::new(p[0] as u32, p[1])),
        ("negative_binomial", "u32", p) => time!(NegativeBinomial::<u32>::new(p[0], p[1])),
        ("hypergeometric", "u32", p) => {
            time!(Hypergeometric::new(p[0] as u32, p[1] as u32, p[2] as u32))
        }
        ("choice", "u32", p) => time!(Choice::<u32>::new(&weights(p[0]))),
        ("weighted_distinct", _, p) => {
            let weights = weights(p[0]);
            timer
                .time(|out| out.copy_from_slice(&rng.sample_weighted(&weights, out.len()).unwrap()))
        }
        _ => None,
    }
}

fn rows(rng: &mut Engine, (law, _, p): Job, timer: &mut Timer) -> Option<f64> {
    let len = *p.first()? as usize;
    macro_rules! time {
        ($built:expr) => {{
            let (sampler, whole) = ($built.unwrap(), timer.count / len * len);
            timer.time(|out| sampler.fill(rng, &mut out[..whole]).unwrap())
        }};
    }
    match law {
        "multivariate_normal" => {
            let element = |at: usize| 0.5_f64.powi((at / len).abs_diff(at % len) as i32);
            let covariance: Vec<_> = (0..len * len).map(element).collect();
            time!(MultivariateNormal::<f64>::new(&vec![0.0; len], &covariance))
        }
        "multinomial" => time!(Multinomial::new(p[1] as u32, &vec![1.0; len])),
        "dirichlet" => time!(Dirichlet::<f64>::new(&vec![p[1]; len])),
        "unit_sphere" => time!(UnitSphere::<f64>::new(len)),
        _ => None,
    }
}

fn sobol(rng: &mut Engine, (law, _, p): Job, timer: &mut Timer) -> Option<f64> {
    let fill = match law {
        "sobol_uniform" => Sobol::fill::<f64>,
        "sobol_normal" => Sobol::fill_normal::<f64>,
        _ => return None,
    };
    let mut points = Sobol::scrambled(p[0] as usize, rng).unwrap();
    points.set_backend(rng.backend()).unwrap();
    let whole = timer.count / points.dimensions() * points.dimensions();
    timer.time(|out| fill(&mut points, &mut out[..whole]).unwrap())
}

fn function((name, kind, p): Job, timer: &mut Timer) -> Option<f64> {
    match kind {
        "f32" => function_of(name, &p.iter().map(|&x| x as f32).collect::<Vec<_>>(), timer),
        _ => function_of(name, p, timer),
    }
}

/// The functions work in place, so each call pays for a copy of its inputs.
fn function_of<T: Float>(name: &str, p: &[T], timer: &mut Timer) -> Option<f64> {
    let apply: fn(&mut [T], &mut [T], &[T]) = match name {
        "ln" => |values, _, _| math::ln(values),
        "exp" => |values, _, _| math::exp(values),
        "sin_cos" => |values, cosines, _| math::sin_cos(values, cosines).unwrap(),
        "pow" => |values, _, p| math::pow(values, p[2]),
        "normal_cdf" => |values, _, _| math::normal_cdf(values),
        "normal_quantile" => |values, _, _| math::normal_quantile(values),
        _ => return None,
    };
    let inputs = Uniform::new(p[0], p[1]).unwrap().par_vec(&mut Engine::new(1), timer.count);
    let mut cosines = inputs.clone();
    timer.time(|out| {
        out.copy_from_slice(&inputs);
        apply(out, &mut cosines, p);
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
        "mt19937" => time!(classic::Mt19937::default()),
        "mt19937_64" => time!(classic::Mt19937_64::default()),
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
