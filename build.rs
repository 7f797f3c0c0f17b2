//! Tells the crate whether it is being optimised.
//!
//! Without optimisation, every inlined temporary keeps its own stack slot, and a kernel would need
//! more than a megabyte. The vector operations then stay functions.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimised, fuzzing)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimised");
    }
}
