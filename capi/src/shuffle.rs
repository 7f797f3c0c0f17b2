//! Shuffles, and samples without replacement.

use crate::engine::{Engine, check_room};
use crate::pointer::{bytes, extent, input, output, present};
use crate::status::{ensure, run};
use std::ffi::{c_int, c_void};

/// Puts `count` elements of `size` bytes in a random order, which does not depend on `size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_shuffle(
    rng: Option<&mut Engine>,
    values: *mut c_void,
    count: usize,
    size: usize,
) -> c_int {
    run(|| {
        ensure!(size > 0, "size must be at least 1, but is 0");
        let (rng, bytes) =
            (&mut present("rng", rng)?.stream, bytes("values", values, count, size)?);
        check_room(rng, |rng| rng.skip_shuffle(count as u64, count as u128))?;
        match size {
            1 => rng.shuffle(bytes),
            4 => rng.shuffle(bytes.as_chunks_mut::<4>().0),
            8 => rng.shuffle(bytes.as_chunks_mut::<8>().0),
            16 => rng.shuffle(bytes.as_chunks_mut::<16>().0),
            _ => rng.shuffle_steps(count as u64, 0..count, &mut |first, others| {
                for (place, &other) in (first..).zip(others) {
                    let places = [place, other as usize].map(|at| at * size..(at + 1) * size);
                    if let Ok([a, b]) = bytes.get_disjoint_mut(places) {
                        a.swap_with_slice(b);
                    }
                }
            }),
        }
        Ok(())
    })
}

/// Writes `count` different numbers below `population`, in random order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_sample_distinct(
    rng: Option<&mut Engine>,
    population: u64,
    out: *mut u64,
    count: usize,
) -> c_int {
    run(|| {
        let (rng, out) = (&mut present("rng", rng)?.stream, output("out", out, count)?);
        check_room(rng, |rng| rng.skip_shuffle(population, count as u128))?;
        out.copy_from_slice(&rng.sample_distinct(population, count)?);
        Ok(())
    })
}

/// Writes `count` different indices into `weights`. Each is drawn from those that are left, in
/// proportion to its weight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_sample_weighted(
    rng: Option<&mut Engine>,
    weights: *const f64,
    len: usize,
    out: *mut u64,
    count: usize,
) -> c_int {
    run(|| {
        extent("out", out, count, size_of::<u64>())?;
        let rng = &mut present("rng", rng)?.stream;
        let chosen = rng.sample_weighted(input("weights", weights, len)?, count)?;
        for (place, index) in output("out", out, count)?.iter_mut().zip(chosen) {
            *place = index as u64;
        }
        Ok(())
    })
}
