//! Runs of operations, on every entry of the catalogue and every backend, against the scalar reference.
#![no_main]

use arbitrary::Unstructured;
use lanerand::Backend;
use lanerand_fuzz::support::{backends, scenarios};
use std::sync::LazyLock;

static BACKENDS: LazyLock<Vec<Backend>> = LazyLock::new(|| backends("fuzzing"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = scenarios::against_reference(&mut Unstructured::new(bytes), &BACKENDS);
});
