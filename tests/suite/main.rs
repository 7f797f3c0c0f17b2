//! The library, through its public interface. One program, so that it is compiled once.

#[path = "../reference/mod.rs"]
mod reference;
#[path = "../support/mod.rs"]
mod support;

mod promise;
