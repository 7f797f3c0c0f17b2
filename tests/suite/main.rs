//! The library, through its public interface. One program, so that it is compiled once.

#[path = "../reference/mod.rs"]
mod reference;
#[path = "../support/mod.rs"]
mod support;

mod classic;
mod edge_cases;
mod golden;
mod outside_laws;
mod promise;
mod simulation;
mod statistics;
