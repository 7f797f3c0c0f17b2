//! The library, through its public interface. One program, so that it is compiled once.

#[path = "../reference/mod.rs"]
mod reference;
#[path = "../support/mod.rs"]
mod support;

mod cases;
mod catalogue;
mod classic;
mod draws;
mod edge_cases;
mod golden;
mod math;
mod promise;
mod rows;
mod simulation;
mod sobol;
mod statistics;
mod weighted;
