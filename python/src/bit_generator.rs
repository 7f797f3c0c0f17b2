//! NumPy's C interface to a source of bits, through which its own samplers, numba and Cython draw.

use crate::shared::Shared;
use lanerand::Sampler;
use lanerand::distr::Bits;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use std::sync::Arc;

/// `bitgen_t`, of numpy/random/bitgen.h.
#[repr(C)]
struct Bitgen<'a> {
    state: &'a Arc<Shared>,
    next_uint64: extern "C" fn(&Arc<Shared>) -> u64,
    next_uint32: extern "C" fn(&Arc<Shared>) -> u32,
    next_double: extern "C" fn(&Arc<Shared>) -> f64,
    next_raw: extern "C" fn(&Arc<Shared>) -> u64,
}

/// Points the `bitgen_t` in the capsule of a `numpy.random.BitGenerator` at `state`.
///
/// # Safety
///
/// `state` must stay where it is for as long as that bit generator lives.
pub unsafe fn connect(capsule: &Bound<PyCapsule>, state: &Arc<Shared>) -> PyResult<()> {
    let bitgen =
        Bitgen { state, next_uint64: next, next_uint32: next, next_double, next_raw: next };
    // SAFETY: a capsule of this name points to a `bitgen_t`.
    unsafe { capsule.pointer_checked(Some(c"BitGenerator"))?.cast().write(bitgen) };
    Ok(())
}

/// Takes the engine's own lock, since numba does not take the bit generator's.
pub extern "C" fn next<T>(state: &Arc<Shared>) -> T
where
    Bits<T>: Sampler<Output = T> + Default,
{
    let mut engine = state.lock_foreign();
    // This interface has no errors, so a stream that has ended goes on as its last child.
    if engine.position() > (1 << 72) - size_of::<T>() as u128 {
        *engine = engine.stream(u64::MAX);
    }
    Bits::default().draw(&mut engine)
}

/// What `random()` would give. No step rounds, so the floating-point mode does not matter.
extern "C" fn next_double(state: &Arc<Shared>) -> f64 {
    (next::<u64>(state) >> 11) as i64 as f64 * (f64::EPSILON / 2.0)
}
