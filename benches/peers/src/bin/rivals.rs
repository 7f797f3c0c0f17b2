//! The timing server for other crates. Its argument is `rand`, `rand_mt` or `simd_rand`.

use lanerand_peers::{Buffer, serve};
use rand::distr::StandardUniform;
use rand::prelude::*;
use rand_distr::*;

fn with_rand(rng: &mut impl Rng, job: &str, buffer: &mut Buffer) -> Option<f64> {
    macro_rules! time {
        ($type:ty, $law:expr) => {{
            let law = $law;
            buffer.time(|out: &mut [$type]| out.fill_with(|| law.sample(rng)))
        }};
    }
    match job {
        "bits_u32" => buffer.time(|out: &mut [u32]| rng.fill(out)),
        "uniform_f32" => time!(f32, StandardUniform),
        "uniform_f64" => time!(f64, StandardUniform),
        "int_10000" => time!(u32, Uniform::new(0, 10_000).unwrap()),
        "normal_f32" => time!(f32, StandardNormal),
        "normal_f64" => time!(f64, StandardNormal),
        "exponential_f32" => time!(f32, Exp1),
        "exponential_f64" => time!(f64, Exp1),
        "lognormal_f64" => time!(f64, LogNormal::new(0.0, 1.0).unwrap()),
        "gamma_f64" => time!(f64, Gamma::new(2.5, 1.0).unwrap()),
        "beta_f64" => time!(f64, Beta::new(2.0, 5.0).unwrap()),
        "poisson_4" => time!(f64, Poisson::new(4.0).unwrap()),
        "poisson_1000" => time!(f64, Poisson::new(1000.0).unwrap()),
        "binomial" => time!(u64, Binomial::new(100, 0.3).unwrap()),
        "bernoulli" => time!(bool, Bernoulli::new(0.3).unwrap()),
        _ => None,
    }
}

/// xoshiro256+, which is its fastest generator, in the widest vectors that the build has.
#[cfg(target_feature = "avx2")]
fn with_simd_rand(job: &str, buffer: &mut Buffer) -> Option<f64> {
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
        "bits_u32" => buffer.time(|out: &mut [u32]| fill(out, &mut rng, bits)),
        "uniform_f64" => buffer.time(|out: &mut [f64]| fill(out, &mut rng, floats)),
        _ => None,
    }
}

fn main() {
    let (mut small, mut twister) = (SmallRng::seed_from_u64(1), rand_mt::Mt::new(1));
    match std::env::args().nth(1).as_deref() {
        Some("rand") => serve(|job, buffer| with_rand(&mut small, job, buffer)),
        Some("rand_mt") => serve(|job, buffer| with_rand(&mut twister, job, buffer)),
        #[cfg(target_feature = "avx2")]
        Some("simd_rand") => serve(with_simd_rand),
        _ => serve(|_, _| None),
    }
}
