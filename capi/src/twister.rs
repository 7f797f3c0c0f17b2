//! The Mersenne Twister, in both widths.

use crate::pointer::{input, output, present};
use crate::status::{Result, ensure, make, run};
use crate::threads::on_threads;
use lanerand::catalogue::Value;
use lanerand::classic::{self, Classic, MersenneTwister, Output};
use std::ffi::c_int;

/// C++'s `std::mt19937`, Python's `random` and NumPy's `RandomState`, bit for bit.
pub struct Mt19937(classic::Mt19937);
/// C++'s `std::mt19937_64`. Its functions are those of `lanerand_mt19937`.
pub struct Mt19937_64(classic::Mt19937_64);

unsafe fn fill<W: Output + Value>(
    twister: &mut MersenneTwister<W>,
    out: *mut W,
    count: usize,
) -> Result {
    let out = output("out", out, count)?;
    on_threads(size_of_val(out), |on_pool| {
        if on_pool {
            twister.par_fill(out)
        } else {
            twister.fill(out)
        }
        Ok(())
    })
}

unsafe fn state<W: Output + Value>(
    twister: &MersenneTwister<W>,
    terms: *mut W,
    len: usize,
    position: *mut usize,
) -> Result {
    let (ours, used) = twister.state();
    ensure!(len == ours.len(), "terms must have length {}, but has length {len}", ours.len());
    ensure!(!position.is_null(), "position is null");
    output("terms", terms, len)?.copy_from_slice(ours);
    position.write_unaligned(used);
    Ok(())
}

/// Seeded with a number, as in C++ and NumPy.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_mt19937_new(seed: u32) -> Option<Box<Mt19937>> {
    make(|| Ok(Mt19937(MersenneTwister::from_seed(seed))))
}

/// Seeded as by a `std::seed_seq` of these numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_mt19937_from_seed_seq(
    seeds: *const u32,
    len: usize,
) -> Option<Box<Mt19937>> {
    make(|| Ok(Mt19937(MersenneTwister::from_seed_seq(input("seeds", seeds, len)?))))
}

/// Seeded as by the authors' `init_by_array`, which MKL and Python's `random.seed` use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_mt19937_from_key(
    key: *const u32,
    len: usize,
) -> Option<Box<Mt19937>> {
    make(|| Ok(Mt19937(MersenneTwister::from_key(input("key", key, len)?)?)))
}

/// From 624 terms, and the number of their outputs that are used up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_mt19937_from_state(
    terms: *const u32,
    len: usize,
    position: usize,
) -> Option<Box<Mt19937>> {
    make(|| Ok(Mt19937(MersenneTwister::from_state(input("terms", terms, len)?, position)?)))
}

/// Writes those two.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_mt19937_state(
    twister: Option<&Mt19937>,
    terms: *mut u32,
    len: usize,
    position: *mut usize,
) -> c_int {
    run(|| state(&present("twister", twister)?.0, terms, len, position))
}

/// A generator that will give the same outputs.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_mt19937_clone(twister: Option<&Mt19937>) -> Option<Box<Mt19937>> {
    make(|| Ok(Mt19937(present("twister", twister)?.0.clone())))
}

/// Frees a generator.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_mt19937_free(twister: Option<Box<Mt19937>>) {
    drop(twister);
}

/// Moves past `count` outputs, in a few milliseconds at most.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_mt19937_skip(twister: Option<&mut Mt19937>, count: u64) -> c_int {
    run(|| present("twister", twister).map(|twister| twister.0.advance(count.into())))
}

/// Writes the next outputs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_mt19937_fill(
    twister: Option<&mut Mt19937>,
    out: *mut u32,
    count: usize,
) -> c_int {
    run(|| fill(&mut present("twister", twister)?.0, out, count))
}

/// Writes floats in [0, 1) from two outputs each: `random()` in Python and NumPy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_mt19937_fill_f64(
    twister: Option<&mut Mt19937>,
    out: *mut f64,
    count: usize,
) -> c_int {
    run(|| {
        let (Mt19937(twister), out) = (present("twister", twister)?, output("out", out, count)?);
        on_threads(size_of_val(out), |on_pool| {
            if on_pool {
                twister.par_fill_f64(out)
            } else {
                twister.fill_f64(out)
            }
            Ok(())
        })
    })
}

/// Seeded with a number, as in C++.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_mt19937_64_new(seed: u64) -> Option<Box<Mt19937_64>> {
    make(|| Ok(Mt19937_64(MersenneTwister::from_seed(seed))))
}

/// Seeded as by a `std::seed_seq` of these numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_mt19937_64_from_seed_seq(
    seeds: *const u32,
    len: usize,
) -> Option<Box<Mt19937_64>> {
    make(|| Ok(Mt19937_64(MersenneTwister::from_seed_seq(input("seeds", seeds, len)?))))
}

/// Seeded as by the authors' `init_by_array`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_mt19937_64_from_key(
    key: *const u64,
    len: usize,
) -> Option<Box<Mt19937_64>> {
    make(|| Ok(Mt19937_64(MersenneTwister::from_key(input("key", key, len)?)?)))
}

/// From 312 terms, and the number of their outputs that are used up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_mt19937_64_from_state(
    terms: *const u64,
    len: usize,
    position: usize,
) -> Option<Box<Mt19937_64>> {
    make(|| Ok(Mt19937_64(MersenneTwister::from_state(input("terms", terms, len)?, position)?)))
}

/// Writes those two.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_mt19937_64_state(
    twister: Option<&Mt19937_64>,
    terms: *mut u64,
    len: usize,
    position: *mut usize,
) -> c_int {
    run(|| state(&present("twister", twister)?.0, terms, len, position))
}

/// A generator that will give the same outputs.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_mt19937_64_clone(
    twister: Option<&Mt19937_64>,
) -> Option<Box<Mt19937_64>> {
    make(|| Ok(Mt19937_64(present("twister", twister)?.0.clone())))
}

/// Frees a generator.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_mt19937_64_free(twister: Option<Box<Mt19937_64>>) {
    drop(twister);
}

/// Moves past `count` outputs, in a few milliseconds at most.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_mt19937_64_skip(twister: Option<&mut Mt19937_64>, count: u64) -> c_int {
    run(|| present("twister", twister).map(|twister| twister.0.advance(count.into())))
}

/// Writes the next outputs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_mt19937_64_fill(
    twister: Option<&mut Mt19937_64>,
    out: *mut u64,
    count: usize,
) -> c_int {
    run(|| fill(&mut present("twister", twister)?.0, out, count))
}
