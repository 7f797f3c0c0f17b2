//! The classic generators' `fill`, `par_fill` and `advance` against their `next`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = lanerand_fuzz::support::classic::against_next(&mut arbitrary::Unstructured::new(bytes));
});
