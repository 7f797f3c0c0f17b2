//! The tests' reference and scenarios, for the fuzzers.

#[path = "../../tests/reference/mod.rs"]
pub mod reference;
#[path = "../../tests/support/mod.rs"]
pub mod support;
