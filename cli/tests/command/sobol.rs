//! `lanerand sobol`, and the tables that it writes.

use crate::{bytes, run, text};
use lanerand::Sobol;
use lanerand::prelude::*;

#[test]
fn plain_points_are_written_as_csv() {
    assert_eq!(
        text("sobol --dimensions 3 --unscrambled --skip 1 --count 3"),
        "0.5,0.5,0.5\n0.75,0.25,0.25\n0.25,0.75,0.75\n"
    );
}

#[test]
fn every_format_holds_the_librarys_points_across_chunks() {
    let mut sobol = Sobol::scrambled(7, &mut Engine::new(5).stream(2)).unwrap();
    let mut expected = vec![0.0_f32; 700_000];
    sobol.skip(1_000_000_000_000).unwrap();
    sobol.fill_normal(&mut expected).unwrap();
    let flags = "SOBOL -d 7 --seed 5 --stream 2 --skip 1e12 -n 1e5 --normal --type F32";

    let npy = bytes(&format!("{flags} --format npy --backend portable --threads 3"));
    assert!(
        String::from_utf8_lossy(&npy[..128])
            .contains("'<f4', 'fortran_order': False, 'shape': (100000, 7)")
    );
    assert!(npy[128..] == *bytemuck::cast_slice::<_, u8>(&expected));
    assert!(npy[128..] == bytes(&format!("{flags} --format raw")));
    let row = |line: &str| Vec::from_iter(line.split(',').map(|x| x.parse::<f32>().unwrap()));
    assert!(text(flags).lines().map(row).eq(expected.chunks(7)));
}

#[test]
fn a_drawn_seed_repeats_the_points() {
    let first = run("sobol -d 2");
    let seed = String::from_utf8(first.stderr).unwrap().replace("seed: ", "");
    assert_eq!(first.stdout, bytes(&format!("sobol -d 2 --seed {}", seed.trim())));
}

#[test]
fn bad_requests_name_their_cause_and_write_nothing() {
    for (flags, status, cause) in [
        ("-d 0", 1, "dimensions must be from 1 to 21201"),
        ("-d 21202", 1, "dimensions must be from 1 to 21201"),
        ("-d -1", 2, "--dimensions"),
        ("-d 2 --skip 1e16", 1, "--skip"),
        ("-d 2 --skip 0xFFFFFFFFFFFFF -n 2", 1, "--count must be at most the 1 points"),
        ("-d 2 --unscrambled --seed 1", 2, "--seed"),
    ] {
        let output = run(&format!("sobol {flags}"));
        assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{flags}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{flags}: {output:?}");
    }
}
