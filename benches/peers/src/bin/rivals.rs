//! The timing server for other crates. Its argument is `rand`, `rand_mt` or `simd_rand`.

use lanerand_peers::{Job, Timer, serve, weights};
use rand::distr::StandardUniform;
use rand::prelude::*;
use rand_distr::multi::{Dirichlet, MultiDistribution};
use rand_distr::weighted::WeightedAliasIndex;
use rand_distr::*;

/// Counts come in the type that rand_distr gives them.
fn with_rand(rng: &mut SmallRng, job: Job, timer: &mut Timer) -> Option<f64> {
    macro_rules! time {
        ($type:ty, $law:expr) => {{
            let law = $law;
            timer.time(|out: &mut [$type]| out.fill_with(|| law.sample(rng)))
        }};
    }
    match job {
        ("bits", "u32", _) => timer.time(|out: &mut [u32]| rng.fill(out)),
        ("uniform", "f32", [0.0, 1.0]) => time!(f32, StandardUniform),
        ("uniform", "f64", [0.0, 1.0]) => time!(f64, StandardUniform),
        ("open_unit", "f64", _) => time!(f64, Open01),
        ("integer", "u32", p) => time!(u32, Uniform::new(p[0] as u32, p[1] as u32).unwrap()),
        ("normal", "f32", [0.0, 1.0]) => time!(f32, StandardNormal),
        ("normal", "f64", [0.0, 1.0]) => time!(f64, StandardNormal),
        ("exponential", "f32", [1.0]) => time!(f32, Exp1),
        ("exponential", "f64", [1.0]) => time!(f64, Exp1),
        ("lognormal", "f64", p) => time!(f64, LogNormal::new(p[0], p[1]).unwrap()),
        ("gamma", "f64", p) => time!(f64, Gamma::new(p[0], p[1]).unwrap()),
        ("beta", "f64", p) => time!(f64, Beta::new(p[0], p[1]).unwrap()),
        ("chi_squared", "f64", p) => time!(f64, ChiSquared::new(p[0]).unwrap()),
        ("student_t", "f64", p) => time!(f64, StudentT::new(p[0]).unwrap()),
        ("fisher_f", "f64", p) => time!(f64, FisherF::new(p[0], p[1]).unwrap()),
        ("weibull", "f64", p) => time!(f64, Weibull::new(p[1], p[0]).unwrap()),
        ("cauchy", "f64", p) => time!(f64, Cauchy::new(p[0], p[1]).unwrap()),
        ("gumbel", "f64", p) => time!(f64, Gumbel::new(p[0], p[1]).unwrap()),
        ("pareto", "f64", p) => time!(f64, Pareto::new(p[0], p[1]).unwrap()),
        ("triangular", "f64", p) => time!(f64, Triangular::new(p[0], p[1], p[2]).unwrap()),
        ("inverse_gaussian", "f64", p) => time!(f64, InverseGaussian::new(p[0], p[1]).unwrap()),
        ("bernoulli", _, p) => time!(bool, Bernoulli::new(p[0]).unwrap()),
        ("geometric", _, p) => time!(u64, Geometric::new(p[0]).unwrap()),
        ("poisson", _, p) => time!(f64, Poisson::new(p[0]).unwrap()),
        ("binomial", _, p) => time!(u64, Binomial::new(p[0] as u64, p[1]).unwrap()),
        ("hypergeometric", _, p) => {
            time!(u64, Hypergeometric::new(p[0] as u64, p[1] as u64, p[2] as u64).unwrap())
        }
        ("choice", _, p) => time!(usize, WeightedAliasIndex::new(weights(p[0])).unwrap()),
        _ => composed_with_rand(rng, job, timer),
    }
}

/// Rows, and the laws that a user of rand_distr would put together in a line or two.
fn composed_with_rand(rng: &mut SmallRng, job: Job, timer: &mut Timer) -> Option<f64> {
    match job {
        ("truncated_normal", "f64", &[mean, sd, low, high]) => {
            let normals = Normal::new(mean, sd).unwrap().sample_iter(rng);
            let mut kept = normals.filter(|x| (low..high).contains(x));
            timer.time(|out| out.fill_with(|| kept.next().unwrap()))
        }
        ("tabulated", "f64", p) => {
            let bins = WeightedAliasIndex::new(weights(p[0])).unwrap();
            timer.time(|out| out.fill_with(|| bins.sample(rng) as f64 + rng.random::<f64>()))
        }
        ("dirichlet", "f64", p) => {
            let law = Dirichlet::new(&vec![p[1]; p[0] as usize]).unwrap();
            let len = law.sample_len();
            timer.time(|out| out.chunks_exact_mut(len).for_each(|r| law.sample_to_slice(rng, r)))
        }
        ("unit_sphere", "f64", [3.0]) => {
            timer.time(|out: &mut [f64]| out.as_chunks_mut().0.fill_with(|| UnitSphere.sample(rng)))
        }
        ("weighted_distinct", _, p) => {
            let weights = weights(p[0]);
            timer.time(|out: &mut [usize]| {
                let len = weights.len();
                let chosen = rand::seq::index::sample_weighted(rng, len, |i| weights[i], out.len());
                out.iter_mut().zip(chosen.unwrap()).for_each(|(out, index)| *out = index);
            })
        }
        _ => None,
    }
}

fn with_rand_mt((law, ..): Job, timer: &mut Timer) -> Option<f64> {
    let (mut narrow, mut wide) = (rand_mt::Mt::new(1), rand_mt::Mt64::new(1));
    match law {
        "bits" | "mt19937" => timer.time(|out| out.fill_with(|| narrow.next_u32())),
        "mt19937_64" => timer.time(|out| out.fill_with(|| wide.next_u64())),
        _ => None,
    }
}

/// xoshiro256+, which is its fastest generator, in the widest vectors that the build has.
#[cfg(target_feature = "avx2")]
fn with_simd_rand(job: Job, timer: &mut Timer) -> Option<f64> {
    #[cfg(not(target_feature = "avx512dq"))]
    use simd_rand::specific::avx2::{SimdRand, Xoshiro256PlusX4 as Xoshiro};
    #[cfg(target_feature = "avx512dq")]
    use simd_rand::specific::avx512::{SimdRand, Xoshiro256PlusX8 as Xoshiro};
    #[cfg(not(target_feature = "avx512dq"))]
    let (bits, floats) = (Xoshiro::next_m256i, Xoshiro::next_m256d);
    #[cfg(target_feature = "avx512dq")]
    let (bits, floats) = (Xoshiro::next_m512i, Xoshiro::next_m512d);

    fn fill<T: bytemuck::Pod, V: bytemuck::Pod>(
        out: &mut [T],
        rng: &mut Xoshiro,
        next: impl Fn(&mut Xoshiro) -> V,
    ) {
        bytemuck::cast_slice_mut(out).fill_with(|| next(rng));
    }
    let mut rng: Xoshiro = simd_rand_core::SeedableRng::seed_from_u64(1);
    match job {
        ("bits", "u32", _) => timer.time(|out: &mut [u32]| fill(out, &mut rng, bits)),
        ("uniform", "f64", [0.0, 1.0]) => timer.time(|out: &mut [f64]| fill(out, &mut rng, floats)),
        _ => None,
    }
}

fn main() {
    let mut small = SmallRng::seed_from_u64(1);
    match std::env::args().nth(1).as_deref() {
        Some("rand") => serve(|job, timer| with_rand(&mut small, job, timer)),
        Some("rand_mt") => serve(with_rand_mt),
        #[cfg(target_feature = "avx2")]
        Some("simd_rand") => serve(with_simd_rand),
        _ => serve(|_, _| None),
    }
}
