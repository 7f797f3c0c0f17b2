//! lanerand for C, C++ and Fortran. `docs/c.md` is the manual.
//!
//! The comments on public items become those of `include/lanerand.h`. After changing one, or the
//! catalogue, run `cargo run --release -p lanerand-generate`.
//!
//! # Safety
//!
//! Every `unsafe fn` here has one contract. Each pointer is null, or valid for as many elements as
//! its length says; a text ends in a zero byte; and nothing else uses that memory during the call.
//! Their bodies rely on this alone, so only other reasoning gets an `unsafe` block.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn, clippy::missing_safety_doc)]

pub mod status;
pub mod threads;

pub mod engine;

pub mod argument;
pub mod fill;
pub mod sampler;

pub mod math;
pub mod shuffle;
pub mod sobol;
pub mod twister;

#[rustfmt::skip]
pub mod generated;

mod numbers;
mod pointer;
