//! Writes the parts of the C, C++ and Fortran interfaces that follow from other code.
//!
//! ```text
//! catalogue -> src/generated.rs -> (cbindgen, with the rest of src/) lanerand.h -> lanerand.f90
//! catalogue -> lanerand_distributions.hpp
//! ```
//!
//! With `--check` it writes nothing, and fails if a file is out of date.

mod cpp;
mod fortran;
mod rust;

use anyhow::{Result, anyhow, ensure};
use lanerand::catalogue::{Entry, Kind, ValueType};
use std::path::Path;
use std::{env, fs};

const COMMAND: &str = "cargo run --release -p lanerand-generate";

fn main() -> Result<()> {
    let capi = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let only_check = env::args().any(|argument| argument == "--check");
    let update = |name: &str, text: &str| {
        if fs::read_to_string(capi.join(name)).ok().as_deref() != Some(text) {
            ensure!(!only_check, "capi/{name} is out of date; run `{COMMAND}`");
            fs::write(capi.join(name), text)?;
        }
        Ok(())
    };
    update("src/generated.rs", &rust::functions())?;
    let header = header(&capi)?;
    update("include/lanerand.h", &header)?;
    update("include/lanerand_distributions.hpp", &cpp::classes())?;
    update("include/lanerand.f90", &fortran::module(&header))
}

fn header(capi: &Path) -> Result<String> {
    let config = cbindgen::Config::from_file(capi.join("generate/cbindgen.toml"));
    let builder = cbindgen::Builder::new().with_config(config.map_err(|error| anyhow!(error))?);
    let mut text = Vec::new();
    builder.with_src(capi.join("src/lib.rs")).generate()?.write(&mut text);
    Ok(String::from_utf8(text)?)
}

fn identifier(entry: &Entry) -> String {
    entry.name.replace('-', "_")
}

fn is_list(kind: Kind) -> bool {
    matches!(kind, Kind::List | Kind::Matrix)
}

/// Whether each value can have its own parameters.
fn can_vary(entry: &Entry) -> bool {
    let has_list = entry.parameters.iter().any(|parameter| is_list(parameter.kind));
    !(entry.parameters.is_empty() || has_list || entry.has_rows)
}

/// The entry's types that standard C has, which are all but those of 128 bits.
fn standard_types(entry: &Entry) -> impl Iterator<Item = ValueType> {
    entry.value_types.iter().copied().filter(|value_type| value_type.size() <= 8)
}
