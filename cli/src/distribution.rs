//! From a name, a type and parameters on the command line to one of the library's distributions.

use crate::number::{float, integer, list};
use crate::value::Value;
use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use lanerand::distr::{Count, Integer};
use lanerand::math::Float;
use lanerand::prelude::*;
use std::str::FromStr;

/// Something that takes a distribution of any type.
pub trait Visitor {
    fn visit<D: Sampler<Output: Value>>(self, distribution: D) -> Result<()>;
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    /// Every bit random; any integer type [u32]
    Bits,
    /// --low 0 --high 1 (never reached)
    Uniform,
    /// --min 0 --max N (inclusive); any integer type [i64]
    #[value(alias = "integer")]
    Int,
    /// --mean 0 --sd 1
    Normal,
    /// --mu 0 --sigma 1
    #[value(alias = "log-normal")]
    Lognormal,
    /// --rate 1
    Exponential,
    /// --shape K --scale 1
    Gamma,
    /// --alpha A --beta B
    Beta,
    /// --df N
    #[value(aliases = ["chisquared", "chi_squared", "chisquare", "chi2"])]
    ChiSquared,
    /// --df N
    #[value(aliases = ["studentt", "student_t", "t"])]
    StudentT,
    /// --shape K --scale 1
    Weibull,
    /// --location 0 --scale 1
    Laplace,
    /// --location 0 --scale 1
    Cauchy,
    /// --mean M; u32 or [u64]
    Poisson,
    /// --trials N --p P; u32 or [u64]
    Binomial,
    /// --p P; counts trials, from 1; u32 or [u64]
    Geometric,
    /// --weights W,W,...; gives indices, from 0; u32 or [u64]
    Choice,
    /// --p P; gives 0 or 1
    Bernoulli,
}

#[derive(Clone, Copy, ValueEnum)]
enum Type {
    F32,
    F64,
    U8,
    U16,
    U32,
    U64,
    U128,
    I8,
    I16,
    I32,
    I64,
    I128,
    Bool,
}

/// Declares the parameters. They stay text until the type is known, so that each rounds only once.
macro_rules! parameters {
    ($($name:ident $(or $alias:literal)?),*) => {
        #[derive(Args)]
        struct Parameters {
            $(#[arg(long, hide = true, allow_hyphen_values = true $(, alias = $alias)?)]
            $name: Option<String>,)*
        }

        impl Parameters {
            fn given(self) -> Vec<(&'static str, String)> {
                let all = [$((stringify!($name), self.$name)),*];
                all.into_iter().filter_map(|(name, text)| Some((name, text?))).collect()
            }
        }
    };
}
parameters!(
    low, high, min, max, mean, sd, mu, sigma, rate, shape, scale, alpha, beta, df,
    location or "loc", trials, p, weights
);

/// A distribution as it was asked for.
#[derive(Args)]
pub struct Distribution {
    /// The distribution. Each is listed with its parameters and their defaults
    #[arg(value_name = "DIST", ignore_case = true)]
    name: Name,
    /// The type of the values [default: f64, or as listed]
    #[arg(long = "type", value_name = "TYPE", ignore_case = true)]
    value_type: Option<Type>,
    #[command(flatten)]
    parameters: Parameters,
}

/// Hands out the parameters that were given, and notices those left over.
struct Builder<V> {
    name: String,
    given: Vec<(&'static str, String)>,
    visitor: V,
}

/// Builds a distribution from the builder's parameters, and then gives up the builder.
macro_rules! visit {
    ($builder:ident, $built:expr) => {{
        let built = $built;
        $builder.visit(built)
    }};
}

impl<V: Visitor> Builder<V> {
    fn take<T>(
        &mut self,
        flag: &str,
        default: Option<&str>,
        parse: impl Fn(&str) -> Result<T>,
    ) -> Result<T> {
        let given = self.given.extract_if(.., |(name, _)| *name == flag).next();
        let text = given.as_ref().map(|(_, text)| text.as_str()).or(default);
        let text = text.with_context(|| format!("{} needs --{flag}", self.name))?;
        parse(text).with_context(|| format!("--{flag}"))
    }

    fn float<T: FromStr>(&mut self, flag: &str, default: Option<&str>) -> Result<T> {
        self.take(flag, default, float)
    }

    fn visit<D: Sampler<Output: Value>>(self, built: Result<D, lanerand::Error>) -> Result<()> {
        if let Some((flag, _)) = self.given.first() {
            bail!("{} has no parameter --{flag}; see --help", self.name);
        }
        self.visitor.visit(built?)
    }

    fn floats<T: Float + Value + FromStr>(mut self, name: Name) -> Result<()> {
        /// Builds from these flags, with their defaults.
        macro_rules! from {
            ($built:ident, $($flag:literal $(= $default:literal)?),*) => {
                visit!(self, $built::<T>::new($(self.float($flag, None $(.or(Some($default)))?)?),*))
            };
        }
        match name {
            Name::Uniform => from!(Uniform, "low" = "0", "high" = "1"),
            Name::Normal => from!(Normal, "mean" = "0", "sd" = "1"),
            Name::Lognormal => from!(LogNormal, "mu" = "0", "sigma" = "1"),
            Name::Exponential => from!(Exponential, "rate" = "1"),
            Name::Gamma => from!(Gamma, "shape", "scale" = "1"),
            Name::Beta => from!(Beta, "alpha", "beta"),
            Name::ChiSquared => from!(ChiSquared, "df"),
            Name::StudentT => from!(StudentT, "df"),
            Name::Weibull => from!(Weibull, "shape", "scale" = "1"),
            Name::Laplace => from!(Laplace, "location" = "0", "scale" = "1"),
            Name::Cauchy => from!(Cauchy, "location" = "0", "scale" = "1"),
            _ => unreachable!("the discrete distributions are built elsewhere"),
        }
    }

    fn integers<T>(mut self, name: Name) -> Result<()>
    where
        T: Integer + Value + TryFrom<u128> + TryFrom<i128>,
    {
        if let Name::Bits = name {
            return self.visit(Ok(Bits::<T>::new()));
        }
        let (min, max): (T, T) =
            (self.take("min", Some("0"), integer)?, self.take("max", None, integer)?);
        ensure!(min <= max, "max must be at least min, which is {min:?}, but is {max:?}");
        self.visit(UniformInt::new(min..=max))
    }

    fn counts<T>(mut self, name: Name) -> Result<()>
    where
        T: Count + Value + TryFrom<u128> + TryFrom<i128>,
    {
        match name {
            Name::Poisson => visit!(self, Poisson::<T>::new(self.float("mean", None)?)),
            Name::Geometric => visit!(self, Geometric::<T>::new(self.float("p", None)?)),
            Name::Binomial => {
                visit!(
                    self,
                    Binomial::<T>::new(self.take("trials", None, integer)?, self.float("p", None)?)
                )
            }
            _ => visit!(
                self,
                Choice::<T>::new(&self.take("weights", None, |text| list(text, float))?)
            ),
        }
    }
}

impl Distribution {
    pub fn build(self, visitor: impl Visitor) -> Result<()> {
        let Self { name, value_type, parameters } = self;
        let mut builder = Builder { name: spelling(name), given: parameters.given(), visitor };
        let refuse = |types| {
            let given = value_type.map(spelling).unwrap_or_default();
            bail!("--type for {} must be {types}, but is {given}", spelling(name))
        };
        match name {
            Name::Bits | Name::Int => {
                match value_type.unwrap_or(if let Name::Bits = name {
                    Type::U32
                } else {
                    Type::I64
                }) {
                    Type::U8 => builder.integers::<u8>(name),
                    Type::U16 => builder.integers::<u16>(name),
                    Type::U32 => builder.integers::<u32>(name),
                    Type::U64 => builder.integers::<u64>(name),
                    Type::U128 => builder.integers::<u128>(name),
                    Type::I8 => builder.integers::<i8>(name),
                    Type::I16 => builder.integers::<i16>(name),
                    Type::I32 => builder.integers::<i32>(name),
                    Type::I64 => builder.integers::<i64>(name),
                    Type::I128 => builder.integers::<i128>(name),
                    _ => refuse("an integer type"),
                }
            }
            Name::Poisson | Name::Binomial | Name::Geometric | Name::Choice => match value_type {
                Some(Type::U32) => builder.counts::<u32>(name),
                Some(Type::U64) | None => builder.counts::<u64>(name),
                _ => refuse("u32 or u64"),
            },
            Name::Bernoulli => match value_type {
                Some(Type::Bool) | None => {
                    visit!(builder, Bernoulli::new(builder.float("p", None)?))
                }
                _ => refuse("bool"),
            },
            _ => match value_type {
                Some(Type::F32) => builder.floats::<f32>(name),
                Some(Type::F64) | None => builder.floats::<f64>(name),
                _ => refuse("f32 or f64"),
            },
        }
    }
}

fn spelling(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
