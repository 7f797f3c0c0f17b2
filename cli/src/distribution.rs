//! The flags that choose a distribution. They and their help are made from the library's catalogue.

use crate::number::table;
use crate::value::{Value, with_type};
use anyhow::{Context, Result, bail, ensure};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use lanerand::catalogue::{self, AnySampler, Argument, Entry, Kind, Parameter, ValueType};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

/// A distribution as it was asked for.
#[derive(Args)]
pub struct Distribution {
    #[arg(value_name = "DIST", value_parser = catalogue::find, help = help())]
    entry: &'static Entry,
    /// The type of the values [default: the first that the distribution lists]
    #[arg(long = "type", value_name = "TYPE")]
    value_type: Option<ValueType>,
    #[command(flatten)]
    given: Given,
}

impl Distribution {
    /// Calls `f` with the sampler, which may borrow the lists that are read here.
    pub fn with_sampler(self, f: impl FnOnce(AnySampler) -> Result<()>) -> Result<()> {
        let Self { entry, value_type, given: Given(mut given) } = self;
        let value_type = value_type.unwrap_or(entry.value_types[0]);
        let mut lists = vec![Vec::new(); entry.parameters.len()];
        let mut arguments = Vec::new();
        for (parameter, room) in entry.parameters.iter().zip(&mut lists) {
            let mut found = flags(entry, parameter).filter_map(|flag| given.remove_entry(&flag));
            let (first, second) = (found.next(), found.next());
            arguments.push(match (first, parameter.default) {
                (Some((flag, text)), _) => {
                    ensure!(second.is_none(), "--{flag} is given under both of its names");
                    read(&text, parameter.kind, value_type, room).context(format!("--{flag}"))?
                }
                (None, Some(default)) => default.into(),
                (None, None) => bail!("{} needs --{}", entry.name, flag(parameter.name)),
            });
        }
        if let Some(flag) = given.keys().next() {
            bail!("{} has no parameter --{flag}; see --help", entry.name);
        }
        f(entry.sampler(value_type, &arguments)?)
    }
}

fn read<'a>(text: &str, kind: Kind, of: ValueType, room: &'a mut Vec<f64>) -> Result<Argument<'a>> {
    if !matches!(kind, Kind::List | Kind::Matrix) {
        return with_type!(kind.element_type(of), T => T::read(text));
    }
    let rows = match text.strip_prefix('@') {
        Some(path) => table(&fs::read_to_string(path).context(format!("cannot read {path}"))?)?,
        None => table(text)?,
    };
    if let (Kind::Matrix, len @ 2..) = (kind, rows.len()) {
        let is_square = rows.iter().all(|row| row.len() == len);
        ensure!(is_square, "a matrix of {len} rows must have {len} numbers in each");
    }
    *room = rows.concat();
    Ok(room[..].into())
}

fn flag(name: &str) -> String {
    name.replace('_', "-")
}

/// The parameter's own name, and NumPy's unless a parameter of `entry` has that as its own.
fn flags(entry: &Entry, parameter: &Parameter) -> impl Iterator<Item = String> {
    let is_free = entry.parameters.iter().all(|other| other.name != parameter.numpy_name);
    [parameter.name].into_iter().chain(is_free.then_some(parameter.numpy_name)).map(flag)
}

fn help() -> String {
    let usage = |parameter: &Parameter| match (parameter.default, parameter.kind) {
        (Some(default), _) => format!("--{} {default} ", flag(parameter.name)),
        (None, Kind::List) => format!("--{} X,X,... ", flag(parameter.name)),
        (None, Kind::Matrix) => format!("--{} 'X,X;X,X' ", flag(parameter.name)),
        (None, _) => format!("--{} X ", flag(parameter.name)),
    };
    let width = catalogue::entries().map(|entry| entry.name.len()).max().unwrap_or(0);
    let lines = catalogue::entries().map(|entry| {
        let Entry { name, summary, parameters, value_types, .. } = entry;
        let parameters = String::from_iter(parameters.iter().map(usage));
        let types = Vec::from_iter(value_types.iter().map(|known| known.name())).join(" ");
        format!("\n{name:width$}  {summary}\n{:width$}    {parameters}[{types}]", "")
    });
    format!(
        "The distribution, its parameters with any defaults, and its types:\n{}",
        String::from_iter(lines)
    )
}

/// The parameters, by flag. They stay text until the type is known, so that each rounds only once.
struct Given(BTreeMap<String, String>);

impl Given {
    fn all_flags() -> BTreeSet<String> {
        let of = |entry: &'static Entry| entry.parameters.iter().flat_map(|p| flags(entry, p));
        catalogue::entries().flat_map(of).collect()
    }
}

impl Args for Given {
    fn augment_args(command: Command) -> Command {
        let arg = |flag: String| Arg::new(&flag).long(flag).hide(true).allow_hyphen_values(true);
        command.args(Self::all_flags().into_iter().map(arg))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Given {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let text = |flag: String| matches.get_one(&flag).cloned().map(|text| (flag, text));
        Ok(Self(Self::all_flags().into_iter().filter_map(text).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| self.0.extend(given.0))
    }
}
