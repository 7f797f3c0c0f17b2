//! Fills of any distribution, from any arguments.

use crate::argument::{Argument, Request, code, entry, is_list, value_type};
use crate::engine::{Engine, check_room};
use crate::pointer::{bytes, extent, input, overlap, present, text};
use crate::sampler::Sampler;
use crate::status::{Result, ensure, run};
use crate::threads::on_threads;
use lanerand::catalogue::{AnySampler, SliceMut, Value, ValueType};
use std::ffi::{c_char, c_int, c_void};
use std::mem::MaybeUninit;

/// Fills `out` from a distribution that is named at run time, such as "gamma". It takes `len`
/// arguments; the last parameters may be left to their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_fill(
    rng: Option<&mut Engine>,
    name: *const c_char,
    arguments: *const Argument,
    len: usize,
    value_type: c_int,
    out: *mut c_void,
    count: usize,
) -> c_int {
    run(|| {
        let (name, arguments) = (text("name", name)?, input("arguments", arguments, len)?);
        fill(rng, name, arguments, value_type, out, count)
    })
}

/// The body of the generated functions that take arrays.
#[inline(never)]
pub(crate) unsafe fn from_arrays<T: Value>(
    rng: Option<&mut Engine>,
    name: &str,
    arguments: &[Argument],
    out: *mut T,
    count: usize,
) -> c_int {
    run(|| fill(rng, name, arguments, code(T::TYPE), out.cast(), count))
}

#[inline(never)]
unsafe fn fill(
    rng: Option<&mut Engine>,
    name: &str,
    arguments: &[Argument],
    of: c_int,
    out: *mut c_void,
    count: usize,
) -> Result {
    let Engine { stream, last_sampler, .. } = present("rng", rng)?;
    let request = Request::new(entry(name)?, of, arguments)?;
    let sampler = match last_sampler {
        Some(last) if last.answers(&request) => last,
        _ if request.varies() => return fill_each(stream, &request, arguments, out, count),
        _ => last_sampler.insert(Box::new(Sampler::new(request)?)),
    };
    fill_from(&sampler.any, stream, sampler.request.value_type, out, count)
}

/// Borrows the arrays of parameters, but copies those that the fill would overwrite.
#[inline(never)]
unsafe fn fill_each(
    rng: &mut lanerand::Engine,
    request: &Request,
    arguments: &[Argument],
    out: *mut c_void,
    count: usize,
) -> Result {
    let written = extent("out", out, count, request.value_type.size())?;
    let (mut arguments, mut copies) = (arguments.to_vec(), Vec::new());
    for (argument, parameter) in arguments.iter_mut().zip(request.entry.parameters) {
        let (name, len) = (parameter.name, argument.len);
        let fits = len == 1 || len == count || is_list(parameter.kind);
        ensure!(fits, "{name} must have length 1 or {count}, but has length {len}");
        let read = extent(name, argument.values, len, value_type(argument.value_type)?.size())?;
        if overlap(&read, &written) {
            let mut copy = vec![MaybeUninit::<u128>::uninit(); read.len().div_ceil(16)];
            argument.values.copy_to_nonoverlapping(copy.as_mut_ptr().cast(), read.len());
            argument.values = copy.as_ptr().cast();
            copies.push(copy);
        }
    }
    let request = Request::new(request.entry, code(request.value_type), &arguments)?;
    fill_from(&request.sampler()?, rng, request.value_type, out, count)
}

/// Fills `out`, which has the sampler's type.
#[inline(always)]
pub(crate) unsafe fn fill_from(
    sampler: &AnySampler,
    rng: &mut lanerand::Engine,
    of: ValueType,
    out: *mut c_void,
    count: usize,
) -> Result {
    if of.size() <= 2 {
        // `from_uninit` may clear these, and after that nothing may fail.
        check_room(rng, |rng| sampler.try_skip(rng, count as u128))?;
    }
    let out = bytes("out", out, count, of.size())?;
    on_threads(
        out.len(),
        #[inline(always)]
        move |on_pool| {
            let out = SliceMut::from_uninit(of, out)?;
            Ok(if on_pool { sampler.par_fill(rng, out) } else { sampler.fill(rng, out) }?)
        },
    )
}
