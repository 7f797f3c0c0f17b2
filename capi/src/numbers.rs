//! A shorter way for the functions that take only numbers. The general one would add a tenth to a
//! fill of 4,096 words.

use crate::argument::{MOST, entry};
use crate::engine::Engine;
use crate::fill::fill_from;
use crate::pointer::present;
use crate::status::run;
use lanerand::catalogue::{AnySampler, Argument, Entry, Value, ValueType};
use std::ffi::c_int;

/// An engine's last such call, and its sampler, which the next often needs again.
pub struct Call {
    entry: &'static Entry,
    value_type: ValueType,
    bits: [u64; MOST],
    sampler: AnySampler<'static>,
}

/// The numbers come as bits, and from a closure. That is called in the default floating-point mode,
/// since the host's might widen a subnormal `f32` to zero.
#[inline(always)]
pub unsafe fn from_numbers<T: Value, const N: usize>(
    rng: Option<&mut Engine>,
    name: &str,
    bits: [u64; N],
    numbers: impl Fn() -> [Argument<'static>; N],
    out: *mut T,
    count: usize,
) -> c_int {
    if let Some(Engine { stream, last_call: Some(call), .. }) = rng
        && (call.entry.name, call.value_type) == (name, T::TYPE)
        && bits.iter().zip(&call.bits).all(|(new, known)| new == known)
    {
        return again(&call.sampler, stream, out, count);
    }
    afresh(rng, name, bits, &numbers, out, count)
}

#[inline(never)]
unsafe fn again<T: Value>(
    sampler: &AnySampler,
    rng: &mut lanerand::Engine,
    out: *mut T,
    count: usize,
) -> c_int {
    run(|| fill_from(sampler, rng, T::TYPE, out.cast(), count))
}

#[inline(never)]
unsafe fn afresh<T: Value, const N: usize>(
    rng: Option<&mut Engine>,
    name: &str,
    bits: [u64; N],
    numbers: &dyn Fn() -> [Argument<'static>; N],
    out: *mut T,
    count: usize,
) -> c_int {
    run(|| {
        let Engine { stream, last_call, .. } = present("rng", rng)?;
        let entry = entry(name)?;
        let sampler = entry.sampler(T::TYPE, &numbers())?;
        let call = last_call.insert(Call { entry, value_type: T::TYPE, bits: [0; MOST], sampler });
        call.bits[..N].copy_from_slice(&bits);
        fill_from(&call.sampler, stream, T::TYPE, out.cast(), count)
    })
}
