//! The native part of the Python package. It reads the library's catalogue, and names no
//! distribution itself.
//!
//! A sampling method is a [`law::Law`] and a Python signature. Each [`call::Call`] of it applies
//! NumPy's rules, and becomes a [`job::Job`], which [`fill`] runs.

// NumPy's memory and its C interface can be reached in no other way.
#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
mod allocator;
mod bit_generator;
mod call;
mod convention;
mod core;
mod distinct;
mod dtype;
mod errors;
mod fill;
mod given;
mod interrupt;
mod job;
mod kept;
mod law;
mod math;
mod number;
mod part;
mod sample;
mod shape;
mod shared;
mod shuffle;
mod sobol;
mod strided;
mod target;
mod threads;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        core::Core,
        given::numbers,
        law::Law,
        math::apply,
        number::whole_number,
        shape::{check_any_out, empty, shape_of},
        sobol::{Points, bridge},
        threads::{get_num_threads, set_num_threads},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init() {
        #[cfg(unix)]
        crate::shared::guard_forks();
    }

    #[pyo3::pyfunction]
    fn backend() -> &'static str {
        lanerand::Backend::best().name()
    }
}
