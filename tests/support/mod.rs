//! What the tests and the fuzzers share.

pub mod classic;
pub mod laws;
pub mod scenarios;
pub mod subject;

use lanerand::Backend;
use rand::prelude::*;
use std::io::Write;

/// Under a fuzzer, the library uses threads for fills that are shorter by this many bits.
const SHORTER: u32 = if cfg!(fuzzing) { 6 } else { 0 };

/// The backends that this CPU has. Each that it lacks is reported as skipped by `test`.
///
/// `LANERAND_EXPECT_BACKEND` names the best one that there should be, so that a run on an emulated
/// CPU fails if it is not testing what it was meant to.
pub fn backends(test: &str) -> Vec<Backend> {
    if let Ok(expected) = std::env::var("LANERAND_EXPECT_BACKEND") {
        assert_eq!(Backend::best().name(), expected);
    }
    let (found, missing): (Vec<_>, Vec<_>) =
        Backend::ALL.iter().partition(|backend| backend.is_available());
    for backend in missing {
        #[expect(clippy::explicit_write, reason = "the test harness would hide an `eprintln`")]
        writeln!(std::io::stderr(), "SKIPPED {test} on {backend}: this CPU lacks it").unwrap();
    }
    found
}

/// Runs `scenario` on the bytes of each of `count` seeds, or of `LANERAND_CASES` if that is set.
pub fn for_seeds(
    count: u64,
    mut scenario: impl FnMut(&mut arbitrary::Unstructured) -> arbitrary::Result<()>,
) {
    let count = std::env::var("LANERAND_CASES").map_or(count, |cases| cases.parse().unwrap());
    for seed in 0..count {
        let mut bytes = [0; 4096];
        StdRng::seed_from_u64(seed).fill_bytes(&mut bytes);
        scenario(&mut arbitrary::Unstructured::new(&bytes)).unwrap();
    }
}
