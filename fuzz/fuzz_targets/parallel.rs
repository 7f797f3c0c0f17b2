//! Parallel fills against serial ones.
#![no_main]

use arbitrary::Unstructured;
use lanerand_fuzz::support::scenarios;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::LazyLock;

static POOLS: LazyLock<[ThreadPool; 3]> = LazyLock::new(|| {
    [2, 3, 7].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = &mut Unstructured::new(bytes);
    let _ = input.choose(&*POOLS).and_then(|pool| scenarios::parallel_against_serial(input, pool));
});
