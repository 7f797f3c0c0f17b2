//! `gen` and `hist` as readers of the catalogue, and tables.

use crate::{bytes, run, shell, text};
use lanerand::Engine;
use lanerand::catalogue::{self, AnySampler, Argument, Entry, Kind, Parameter, ValueType};

#[test]
fn the_help_shows_every_entry_with_its_flags_defaults_and_types() {
    for help in ["gen -h", "hist --help"].map(text) {
        assert!(help.contains("--shape X --scale 1 [f64 f32]"), "{help}");
        for entry in catalogue::entries() {
            let is_entry = |line: &&str| line.split_whitespace().next() == Some(entry.name);
            let usage = help.lines().skip_while(|line| !is_entry(line)).nth(1).unwrap();
            assert_eq!(usage.matches("--").count(), entry.parameters.len(), "{usage}");
        }
    }
}

/// It would not if a parameter had the name of one of the command's own flags.
#[test]
fn every_parameter_has_a_flag_that_reaches_it() {
    for entry in catalogue::entries() {
        let flags = entry.parameters.iter().map(|parameter| parameter.name.replace('_', "-"));
        let flags = Vec::from_iter(flags);
        for (command, bad) in ["gen", "hist"].iter().flat_map(|c| flags.iter().map(move |f| (c, f)))
        {
            let given = |flag| format!(" --{flag} {}", if flag == bad { "ten" } else { "1" });
            let given = String::from_iter(flags.iter().map(given));
            let output = run(&format!("{command} {}{given}", entry.name));
            let message = String::from_utf8(output.stderr).unwrap();
            assert!(message.starts_with(&format!("error: --{bad}: ")), "{given}: {message}");
            assert_eq!(output.status.code(), Some(2));
        }
    }
}

#[test]
fn a_table_has_the_same_values_in_rows() {
    let flat = "gen normal --type f32 --seed 1 --skip 21 -n 7e5";
    let table = "gen normal --type f32 --seed 1 --skip 3 -n 1e5 --columns 7";
    let lines = text(flat);
    let rows = Vec::from_iter(lines.lines());
    assert!(text(table).lines().eq(rows.chunks(7).map(|row| row.join(","))));

    let npy = bytes(&format!("{table} --format npy"));
    assert!(String::from_utf8_lossy(&npy[..128]).contains("'shape': (100000, 7)"));
    assert!(npy[128..] == bytes(&format!("{flat} --format raw")));
}

/// Numbers that every entry accepts, and that differ between its parameters.
fn example(entry: &Entry, parameter: &Parameter) -> &'static [f64] {
    match (parameter.kind, parameter.name) {
        (Kind::List, "weights") if entry.name == "histogram" => &[1.0, 5.0],
        (Kind::List, "edges" | "points") => &[-1.0, 0.5, 4.0],
        (Kind::List, _) => &[3.0, 1.0, 2.5],
        (Kind::Matrix, _) => &[4.0, 1.0, 0.0, 1.0, 3.0, -1.0, 0.0, -1.0, 2.0],
        (_, "p") => &[0.25],
        (_, "s") => &[3.5],
        (_, "max" | "high" | "total") => &[20.0],
        _ => {
            let index = entry.parameters.iter().position(|other| other.name == parameter.name);
            &[2.0, 3.0, 4.0][index.unwrap()..][..1]
        }
    }
}

/// The bytes of the first `len` values.
fn filled(sampler: &AnySampler, len: usize) -> Vec<u8> {
    macro_rules! by_type {
        ($($variant:ident $type:ty),*) => {
            match sampler.value_type() {
                $(ValueType::$variant => {
                    let mut values = vec![<$type>::default(); len];
                    sampler.fill(&mut Engine::new(5), &mut values[..]).unwrap();
                    bytemuck::cast_slice(&values).to_vec()
                })*
            }
        };
    }
    by_type!(F32 f32, F64 f64, Bool bool, U8 u8, I8 i8, U16 u16, I16 i16, U32 u32, I32 i32,
        U64 u64, I64 i64, U128 u128, I128 i128)
}

#[test]
fn every_entry_gives_the_librarys_values_in_every_format_and_has_a_histogram() {
    for (entry, &of) in
        catalogue::entries().flat_map(|e| e.value_types.iter().map(move |of| (e, of)))
    {
        let mut flags = format!("{} --type {of} --seed 5 --skip 7 -n 50", entry.name);
        let mut arguments = Vec::<Argument>::new();
        for parameter in entry.parameters {
            let numbers = example(entry, parameter);
            let list = Vec::from_iter(numbers.iter().map(f64::to_string)).join(",");
            flags += &format!(" --{} {list}", parameter.name.replace('_', "-"));
            arguments.push(if let &[number] = numbers { number.into() } else { numbers.into() });
        }
        let sampler = entry.sampler(of, &arguments).unwrap();
        let columns = sampler.row_len().unwrap_or(1);
        let expected = filled(&sampler, 57 * columns);
        let expected = &expected[7 * columns * of.size()..];

        assert!(bytes(&format!("gen {flags} --format raw")) == expected, "{flags}");
        let widths = Vec::from_iter(
            text(&format!("gen {flags}")).lines().map(|line| line.split(',').count()),
        );
        assert_eq!(widths, [columns; 50], "{flags}");
        if of.size() <= 8 {
            let npy = bytes(&format!("gen {flags} --format npy"));
            let shape = if entry.has_rows { format!("(50, {columns})") } else { "(50,)".into() };
            assert!(
                String::from_utf8_lossy(&npy[..128]).contains(&shape) && npy[128..] == *expected,
                "{flags}"
            );
        }
        assert!(text(&format!("hist {flags}")).contains("count 50 "), "{flags}");
    }
}

#[test]
fn a_matrix_may_be_flat_in_rows_or_in_a_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cov.csv"), "4,-1\r\n-1,2\r\n").unwrap();
    let start = "gen multivariate-normal --seed 1 --mean -1,1 --cov";
    let flat = bytes(&format!("{start} 4,-1,-1,2"));
    for matrix in ["'4, -1; -1, 2'", "'[[4, -1], [-1, 2]]'", "@cov.csv"] {
        assert!(shell(&format!("$0 {start} {matrix}"), folder.path()).stdout == flat, "{matrix}");
    }
}

#[test]
fn a_histogram_of_rows_is_of_one_column() {
    let command = "hist multinomial --trials 9 --weights 0,1,0 --seed 1 -n 4e5 --column";
    let chart = text(&format!("{command} 1"));
    assert!(chart.starts_with("column 1 of 0 to 2\n9 100.000%"), "{chart}");
    assert!(chart.contains("count 400000 "), "{chart}");
    let message = String::from_utf8(run(&format!("{command} 3")).stderr).unwrap();
    assert!(message.contains("column must be below 3"), "{message}");
}
