//! The part of the suite for bare WebAssembly, which has no threads, and a `usize` of 32 bits.
//! `.ci/run wasm` runs it under Node.
#![allow(dead_code)]

#[path = "suite/cases/mod.rs"]
mod cases;
#[path = "suite/golden.rs"]
mod golden;
#[path = "suite/math.rs"]
mod math;
mod reference;
#[path = "suite/sobol.rs"]
mod sobol;
mod support;

#[test]
fn runs_follow_the_reference() {
    let best = [lanerand::Backend::best()];
    support::for_seeds(200, |input| support::scenarios::against_reference(input, &best));
}
