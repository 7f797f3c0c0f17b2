//! A row for each distribution: the arguments to test it with, and its distribution function.
//!
//! Those functions owe nothing to the library: they are statrs's, or a textbook's closed form.

mod continuous;
mod discrete;
mod rows;

use crate::reference::{Arg, Law};
use lanerand::catalogue;
use statrs::distribution::{ContinuousCDF, Normal};

type Cases = Vec<Vec<Arg>>;

/// The cases depend on the type, so those functions are given a law without arguments.
struct Row {
    name: &'static str,
    /// Ordinary arguments, and some for each method that it has. They have golden values.
    standard: fn(&Law) -> Cases,
    /// Extreme arguments, and those on both sides of every switch between methods.
    extreme: fn(&Law) -> Cases,
    /// P(X <= x). Where values come in rows, X is the middle one.
    cdf: fn(&Law, f64) -> f64,
}

/// The files of golden values.
pub const GOLDEN: [&str; 3] =
    [include_str!("../../data/golden.txt"), continuous::GOLDEN, discrete::GOLDEN];

fn row(name: &str) -> &'static Row {
    let mut all = continuous::ROWS.iter().chain(discrete::ROWS).chain(rows::ROWS);
    let found = all.find(|row| row.name == name);
    found.unwrap_or_else(|| panic!("{name} has no row"))
}

/// The cases of every entry of the catalogue, in each of its types.
fn all(cases: impl Fn(&Row, &Law) -> Cases) -> Vec<Law> {
    let mut laws = Vec::new();
    for entry in catalogue::entries() {
        for value_type in entry.value_types {
            let bare = law(entry.name, value_type.name(), &[]);
            let round = |arg| match arg {
                Arg::Float(x) if bare.value_type == "f32" => Arg::Float((x as f32).into()),
                other => other,
            };
            for args in cases(row(entry.name), &bare) {
                laws.push(Law { args: args.into_iter().map(round).collect(), ..bare.clone() });
            }
        }
    }
    laws
}

pub fn standard() -> Vec<Law> {
    all(|row, law| (row.standard)(law))
}

pub fn extreme() -> Vec<Law> {
    all(|row, law| (row.extreme)(law))
}

pub fn cdf(law: &Law, x: f64) -> f64 {
    (row(law.name).cdf)(law, x)
}

pub fn law(name: &'static str, value_type: &'static str, args: &[f64]) -> Law {
    Law { name, value_type, args: args.iter().copied().map(Arg::Float).collect() }
}

/// Integers from 0 to `max`.
pub fn up_to(value_type: &'static str, max: u64) -> Law {
    Law { name: "int", value_type, args: vec![Arg::Int(0), Arg::Int(max.into())] }
}

fn floats<const N: usize>(cases: impl IntoIterator<Item = [f64; N]>) -> Cases {
    cases.into_iter().map(|args| args.map(Arg::Float).to_vec()).collect()
}

/// Cases of one argument.
fn singles(cases: impl IntoIterator<Item = f64>) -> Cases {
    floats(cases.into_iter().map(|arg| [arg]))
}

fn args<const N: usize>(law: &Law) -> [f64; N] {
    std::array::from_fn(|index| law.args[index].float())
}

pub fn normal(z: f64) -> f64 {
    Normal::standard().cdf(z)
}

/// Edgeworth's series, for laws too wide for statrs. Its error is about the skewness squared.
fn nearly_normal(distance: f64, variance: f64, third_moment: f64) -> f64 {
    let z = distance / variance.sqrt();
    let density = (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt();
    normal(z) - density * (z * z - 1.0) * third_moment / variance.powf(1.5) / 6.0
}

#[test]
fn every_entry_has_cases_in_its_default_type() {
    let standard = standard();
    for entry in catalogue::entries() {
        let value_type = entry.value_types[0].name();
        assert!(standard.iter().any(|law| (law.name, law.value_type) == (entry.name, value_type)));
    }
}
