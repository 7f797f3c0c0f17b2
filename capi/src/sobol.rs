//! Sobol points and the Brownian bridge.

use crate::engine::Engine;
use crate::pointer::{in_place, input, output, present};
use crate::status::{make, run};
use crate::threads::on_threads;
use lanerand::BrownianBridge;
use lanerand::catalogue::Value;
use lanerand::math::Float;
use std::ffi::c_int;

/// A sequence of Sobol points, and a position in it.
pub struct Sobol(lanerand::Sobol);

#[derive(Clone, Copy)]
enum Law {
    Uniform,
    Normal,
}

unsafe fn fill<T: Float + Value>(
    sobol: Option<&mut Sobol>,
    law: Law,
    out: *mut T,
    count: usize,
) -> c_int {
    run(|| {
        let (Sobol(sobol), out) = (present("sobol", sobol)?, output("out", out, count)?);
        on_threads(size_of_val(out), |on_pool| {
            Ok(match (law, on_pool) {
                (Law::Uniform, false) => sobol.fill(out),
                (Law::Uniform, true) => sobol.par_fill(out),
                (Law::Normal, false) => sobol.fill_normal(out),
                (Law::Normal, true) => sobol.par_fill_normal(out),
            }?)
        })
    })
}

unsafe fn bridge<T: Float>(times: *const T, len: usize, rows: *mut T, count: usize) -> c_int {
    run(|| {
        let bridge = BrownianBridge::new(input("times", times, len)?)?;
        Ok(bridge.transform(in_place("rows", rows, count)?)?)
    })
}

/// A random replicate in 1 to 21,201 dimensions, scrambled by the next values of `rng`.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_sobol_scrambled(
    dimensions: usize,
    rng: Option<&mut Engine>,
) -> Option<Box<Sobol>> {
    make(|| Ok(Sobol(lanerand::Sobol::scrambled(dimensions, &mut present("rng", rng)?.stream)?)))
}

/// The plain sequence, which starts at the origin.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_sobol_unscrambled(dimensions: usize) -> Option<Box<Sobol>> {
    make(|| Ok(Sobol(lanerand::Sobol::unscrambled(dimensions)?)))
}

/// A sequence that will give the same points.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_sobol_clone(sobol: Option<&Sobol>) -> Option<Box<Sobol>> {
    make(|| Ok(Sobol(present("sobol", sobol)?.0.clone())))
}

/// Frees a sequence.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_sobol_free(sobol: Option<Box<Sobol>>) {
    drop(sobol);
}

/// Moves past this many points.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_sobol_skip(sobol: Option<&mut Sobol>, points: u64) -> c_int {
    run(|| Ok(present("sobol", sobol)?.0.skip(points)?))
}

/// Goes back to the first point.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_sobol_reset(sobol: Option<&mut Sobol>) -> c_int {
    run(|| present("sobol", sobol).map(|sobol| sobol.0.reset()))
}

/// Writes the next points, row after row. `count` is points times dimensions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_sobol_uniform_f64(
    sobol: Option<&mut Sobol>,
    out: *mut f64,
    count: usize,
) -> c_int {
    fill(sobol, Law::Uniform, out, count)
}

/// The same for `float`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_sobol_uniform_f32(
    sobol: Option<&mut Sobol>,
    out: *mut f32,
    count: usize,
) -> c_int {
    fill(sobol, Law::Uniform, out, count)
}

/// Writes the next points as standard normals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_sobol_normal_f64(
    sobol: Option<&mut Sobol>,
    out: *mut f64,
    count: usize,
) -> c_int {
    fill(sobol, Law::Normal, out, count)
}

/// The same for `float`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_sobol_normal_f32(
    sobol: Option<&mut Sobol>,
    out: *mut f32,
    count: usize,
) -> c_int {
    fill(sobol, Law::Normal, out, count)
}

/// Turns rows of `len` standard normals, `count` in all, into Brownian paths at these times.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_brownian_bridge_f64(
    times: *const f64,
    len: usize,
    rows: *mut f64,
    count: usize,
) -> c_int {
    bridge(times, len, rows, count)
}

/// The same for `float`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_brownian_bridge_f32(
    times: *const f32,
    len: usize,
    rows: *mut f32,
    count: usize,
) -> c_int {
    bridge(times, len, rows, count)
}
