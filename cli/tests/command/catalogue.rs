//! `gen` and `hist` as readers of the catalogue, and tables.

use crate::{bytes, run, text};
use lanerand::catalogue;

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
