//! The time of a fill through C, beside the same fill in Rust.
#![allow(unsafe_code)]

use lanerand::prelude::*;
use lanerand_c::engine::lanerand_new;
use lanerand_c::generated::*;
use std::hint::black_box;
use std::time::Instant;

fn nanoseconds(mut call: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..50).for_each(|_| call());
    start.elapsed().as_secs_f64() * 1e9 / 50.0
}

fn main() {
    macro_rules! compare {
        ($function:ident($($argument:expr),*), $distribution:expr) => {
            let distribution = $distribution.expect("the parameters are good");
            print!("{:24}", stringify!($function));
            for len in [4096, 16] {
                let mut out = distribution.par_vec(&mut Engine::new(1), len);
                let (mut rust, mut c) = (f64::MAX, f64::MAX);
                for _ in 0..200 {
                    let mut ours = lanerand_new(1).expect("it cannot fail");
                    let mut rng = Engine::new(1);
                    rust = rust.min(nanoseconds(|| distribution.fill(&mut rng, black_box(&mut out))));
                    c = c.min(nanoseconds(|| {
                        // SAFETY: `out` has `len` elements.
                        unsafe { $function(Some(&mut ours), $($argument,)* out.as_mut_ptr(), len) };
                    }));
                }
                print!("  {len:4}: Rust {rust:6.0} ns, C {c:6.0} ns, {:+5.1}%", (c / rust - 1.0) * 100.0);
            }
            println!();
        };
    }
    compare!(lanerand_bits_u32(), Some(Bits::new()));
    compare!(lanerand_uniform_f32(0.0, 1.0), Uniform::new(0.0, 1.0));
    compare!(lanerand_uniform_f64(0.0, 1.0), Uniform::new(0.0, 1.0));
    compare!(lanerand_int_i32(0, 9999), UniformInt::new(0..10_000));
    compare!(lanerand_normal_f32(0.0, 1.0), Normal::new(0.0, 1.0));
    compare!(lanerand_normal_f64(0.0, 1.0), Normal::new(0.0, 1.0));
    compare!(lanerand_gamma_f64(2.5, 1.0), Gamma::new(2.5, 1.0));
    compare!(lanerand_poisson_u32(4.0), Poisson::new(4.0));
    compare!(lanerand_bernoulli_bool(0.3), Bernoulli::new(0.3));
}
