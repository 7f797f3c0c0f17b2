//! The command, run as a user would.
#![cfg(target_os = "linux")]

mod catalogue;
mod destination;
mod sobol;

use lanerand::prelude::*;
use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_lanerand");

fn spawn(arguments: &str, folder: &Path) -> Child {
    let mut command = Command::new(PROGRAM);
    command.args(arguments.split(' ')).current_dir(folder);
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run(arguments: &str) -> Output {
    spawn(arguments, &std::env::temp_dir()).wait_with_output().unwrap()
}

/// Runs a shell line in which `$0` is the command.
fn shell(line: &str, folder: &Path) -> Output {
    Command::new("sh").args(["-c", line, PROGRAM]).current_dir(folder).output().unwrap()
}

#[track_caller]
fn bytes(arguments: &str) -> Vec<u8> {
    let output = run(arguments);
    assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    output.stdout
}

#[track_caller]
fn text(arguments: &str) -> String {
    String::from_utf8(bytes(arguments)).unwrap()
}

fn files(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.collect();
    names.sort();
    names
}

#[test]
fn every_distribution_gives_the_librarys_values() {
    #[track_caller]
    fn check<D: Sampler>(arguments: &str, distribution: Result<D, lanerand::Error>) {
        let expected = distribution.unwrap().par_vec(&mut Engine::new(5), 1000);
        let raw = bytes(&format!("gen {arguments} --seed 5 --count 1e3 --format raw"));
        assert!(raw == bytemuck::cast_slice::<_, u8>(&expected), "{arguments}");
    }
    check("bits", Ok(Bits::<u32>::new()));
    check("BITS --type I128", Ok(Bits::<i128>::new()));
    check("uniform --low -2.5e1 --high -.5 --type f32", Uniform::new(-25.0_f32, -0.5));
    check("int --min -1_000 --max 1e3", UniformInt::new(-1000_i64..=1000));
    check("int --max 0xFF --type u8", UniformInt::<u8>::new(..));
    check("Normal --mean -1 --sd 2", Normal::new(-1.0, 2.0));
    check("lognormal --mu 1 --sigma 2", LogNormal::new(1.0, 2.0));
    check("exponential --rate 3", Exponential::new(3.0));
    check("gamma --shape 0.3 --scale 2", Gamma::new(0.3, 2.0));
    check("beta --alpha 2 --beta 5", Beta::new(2.0, 5.0));
    check("chi-squared --df 3", ChiSquared::new(3.0));
    check("student-t --df 4", StudentT::new(4.0));
    check("weibull --shape 2 --scale 3", Weibull::new(2.0, 3.0));
    check("laplace --location 1 --scale 2", Laplace::new(1.0, 2.0));
    check("cauchy --location 1 --scale 2", Cauchy::new(1.0, 2.0));
    check("Log-Normal", LogNormal::new(0.0, 1.0));
    check("chi_squared --df 3", ChiSquared::new(3.0));
    check("t --df 4", StudentT::new(4.0));
    check("laplace --loc 1", Laplace::new(1.0, 1.0));
    check("normal --loc 1 --scale 2", Normal::new(1.0, 2.0));
    // By way of an `f64` this would round to 1.
    check("normal --mean 1.00000005960464477540 --type f32", Normal::new(1.0_f32.next_up(), 1.0));
    check(
        "integer --min 0xFFFFFFFFFFFFFFFD --max 18446744073709551615 --type u64",
        UniformInt::new(u64::MAX - 2..),
    );
    check("poisson --mean 40 --type u32", Poisson::<u32>::new(40.0));
    check("binomial --trials 1e6 --p 0.3", Binomial::new(1_000_000_u64, 0.3));
    check("geometric --p 0.1", Geometric::<u64>::new(0.1));
    check("choice --weights 1,0,2.5", Choice::<u64>::new(&[1.0, 0.0, 2.5]));
    check("bernoulli --p 0.3", Bernoulli::new(0.3));
}

#[test]
fn text_reads_back_exactly_on_any_threads_and_backend() {
    let (cauchy, mut rng) = (
        Cauchy::new(0.0_f64, 1.0).unwrap(),
        Engine::from_text(Generator::LaggedFibonacci, "-é").stream(1).stream(2),
    );
    cauchy.skip(&mut rng, 1_000_000_000_001);
    let expected = cauchy.par_vec(&mut rng, 600_001);
    for machine in ["--threads 1", "--threads 3", "--backend Portable"] {
        let flags = "--generator LFG --seed-text -é --stream 1 --stream 2 --skip 1_000_000_000_001 -n 600001";
        let lines = text(&format!("gen cauchy {flags} {machine}"));
        assert!(
            lines.lines().map(|line| line.parse::<f64>().unwrap()).eq(expected.iter().copied())
        );
    }
}

#[test]
fn a_seed_from_the_system_is_printed_and_repeats_the_run() {
    let first = run("gen normal");
    let seed = String::from_utf8(first.stderr).unwrap();
    assert_eq!(
        bytes(&format!("gen normal --seed {}", seed.trim().strip_prefix("seed: ").unwrap())),
        first.stdout
    );
    assert_ne!(run("gen normal").stdout, first.stdout);
}

#[test]
fn a_file_named_npy_is_one() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        shell("$0 gen normal --type f32 --seed 1 -n 3 -o z.NPY", folder.path()).status.success()
    );
    let file = fs::read(folder.path().join("z.NPY")).unwrap();
    assert!(file.starts_with(
        b"\x93NUMPY\x01\x00\x76\x00{'descr': '<f4', 'fortran_order': False, 'shape': (3,)}"
    ));
    assert_eq!(file[128..], bytes("gen normal --type f32 --seed 1 -n 3 --format raw"));
}

#[test]
fn bad_input_names_its_cause_and_leaves_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old"), "old").unwrap();
    for (arguments, cause) in [
        ("gen normal --sd -1", "sd must be finite and not negative, but is -1.0"),
        ("gen normal --mean NaN", "mean must be finite, but is NaN"),
        ("gen uniform --low -inf", "low must be finite"),
        ("gen uniform --low 2", "high must be above low"),
        ("gen normal --sd one", "--sd: \"one\" is not a number"),
        ("gen normal --rate 2", "normal has no parameter --rate"),
        ("gen cauchy --location 1 --loc 2", "--location is given under both"),
        ("gen normal --columns 0", "columns must be from 1"),
        ("gen bits --columns 1e6 --count 1e38", "2^70 words"),
        ("gen sphere --dimensions 3 --columns 2", "these rows have 3 values"),
        ("gen sphere --dimensions 0", "dimensions must be from 1"),
        ("gen sphere --dimensions 1e7", "columns must be from 1 to 1e6"),
        ("gen sphere --dimensions 9 --skip 1e21", "2^70 words"),
        ("gen multivariate-normal --mean 0,0 --cov 1,0,0;1", "must have 2 numbers in each"),
        ("gen multivariate-normal --mean 0,0 --cov 1,0;x,1", "in row 1: at index 0"),
        ("gen multivariate-normal --mean 0,0 --cov 1,2;2,1", "semi-definite"),
        ("gen dirichlet --alpha @missing", "cannot read missing"),
        ("gen gamma", "gamma needs --shape"),
        ("gen gauss", "gauss"),
        ("gen int --min 5 --max 4", "max must be at least min"),
        ("gen int --max 256 --type u8", "256 does not fit in u8"),
        ("gen poisson --mean 1e306", "mean must be from 0 to 1e15"),
        ("gen poisson --mean 1 --type f64", "one of u64, u32 for poisson"),
        ("gen choice --weights 1,-2", "weight at index 1"),
        ("gen bits --generator pcg", "one of sfc32, xoshiro128ss, lfg"),
        ("gen bits --backend neon", "one of avx512, avx2, portable"),
        ("gen bits --skip 1e22", "2^70 words"),
        ("gen bits --count 1e22", "2^70 words"),
        ("gen bits --count -1", "must not be negative"),
        ("gen bits --threads 0", "threads must be from 1"),
        ("gen bits --format raw", "needs --count"),
        ("gen bits --format npy", "needs --count"),
        ("gen bits --type u128 -n 1 --format npy", "128-bit"),
        ("classic xoshiro128ss --state 0,0,0,0", "all zero"),
        ("classic xoshiro128ss --seed-text mchtytal", "all zero"),
        ("classic xor128 --state 1,2", "4 words"),
        ("classic mcg741103597 --seed 2", "odd"),
        ("classic msvc --seed 4294967296", "does not fit in u32"),
        ("classic msvc", "--seed"),
        ("classic msvc --seed 1 --lags 1,2", "--lags"),
        ("classic xmur3 --seed 1", "only from --seed-text"),
        ("classic jsf32 --seed 1 --skip 1e20", "cannot jump"),
        ("classic lfg --seed 1 --lags 55,24", "increasing"),
        ("classic lfg --state 2,4 --lags 1,2", "odd word"),
        ("classic lfg --seed 1 --bits 16", "32 or 64"),
        ("classic lfg --key 1", "only from --state or --seed or --seed-text"),
        ("classic mt19937 --state 1,2", "624 words"),
        ("classic mt19937 --key=", "at least one word"),
        ("classic mt19937-64 --python-seed 1", "only from"),
        ("classic mt19937-64 --seed 1 --float53", "only mt19937"),
    ] {
        let output =
            spawn(&format!("{arguments} -o old"), folder.path()).wait_with_output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && message.contains(cause),
            "{arguments}: {message}"
        );
    }
    assert_eq!(files(folder.path()), ["old"]);
    assert_eq!(fs::read(folder.path().join("old")).unwrap(), b"old");
}

#[test]
fn every_flag_reads_numbers_alike() {
    for flag in [
        "gen normal --seed 1 --mean",
        "gen normal --seed 1 --count",
        "gen normal --seed",
        "gen int --seed 1 --max",
        "gen binomial --seed 1 --p 0.5 --trials",
        "hist choice --seed 1 --weights",
        "classic msvc --seed",
        "classic msvc --state",
        "classic lfg --seed 1 --bits",
    ] {
        let plain = bytes(&format!("{flag} 32"));
        for spelling in ["0X2_0", "+3_2", "3.2E1"] {
            assert_eq!(bytes(&format!("{flag} {spelling}")), plain, "{flag} {spelling}");
        }
        for bad in ["ten", "-x", "0x"] {
            let output = run(&format!("{flag} {bad}"));
            assert_eq!(output.status.code(), Some(2), "{flag} {bad}");
            assert!(String::from_utf8(output.stderr).unwrap().contains("is not a number"));
        }
    }
    assert_eq!(run("gen normal --sd -1").status.code(), Some(1));
}

#[test]
fn endless_output_stays_small_and_ends_quietly_on_a_closed_pipe() {
    for arguments in
        ["gen bits --format raw", "gen bits --type i128 -n 1e15", "gen gamma --shape 2 -n 1e15"]
    {
        let mut child = spawn(&format!("{arguments} --seed 1"), Path::new("."));
        let mut pipe = child.stdout.take().unwrap().take(200 << 20);
        assert_eq!(std::io::copy(&mut pipe, &mut std::io::sink()).unwrap(), 200 << 20);
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        assert!(peak.trim_end_matches("kB").trim().parse::<u32>().unwrap() < 64 << 10, "{peak}");
        drop(pipe);
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn binary_output_to_a_terminal_is_refused() {
    // Opening this makes a new pseudo-terminal.
    let output = shell("$0 gen bits --format raw -n 4 > /dev/ptmx", Path::new("."));
    assert!(String::from_utf8(output.stderr).unwrap().contains("garble the terminal"));
}

#[test]
fn classic_prints_the_known_answers() {
    for (arguments, first) in [
        ("mt19937 --seed 5489 --skip 9999", "4123659995"),
        ("mt19937 --seed 0x1_0000_1571", "3499211612"),
        ("MT19937-64 --seed 5489 --skip 9999", "9981545732273789042"),
        ("mt19937 --key 0x123,0x234,0x345,0x456", "1067595299"),
        ("mt19937 --seed 42 --float53 --skip 1", "0.9507143064099162"),
        ("mt19937 --python-seed -42 --float53", "0.6394267984578837"),
        ("xoshiro128ss --state 1,2,3,4", "11520"),
        ("xoshiro128ss --seed 0", "3737715805"),
        ("xoshiro128ss-1.0 --seed-text apples", "2170812562"),
        ("sfc32 --seed 0", "1363572419"),
        ("sfc32 --seed-text apples", "751787987"),
        ("sfc32-js --seed 3735927766", "3892221795"),
        ("jsf32 --seed 0", "446393351"),
        ("mulberry32 --seed 0 --float", "0.26642920868471265"),
        ("xor128 --seed 0 --skip 9999", "1722795530"),
        ("xmur3 --seed-text apples", "3453500757"),
        ("minstd --seed 1 --skip 9999", "399268537"),
        ("minstd0 --seed 1", "16807"),
        ("lcg48271-masked --seed 1 --skip 2", "1291342511"),
        ("mcg741103597 --seed 1", "741103597"),
        ("mcg1597334677 --state 1", "1597334677"),
        ("MSVC --seed 1", "41"),
        ("lfg --seed 1 --lags 7,10 --bits 64", "201453059313051084"),
        ("lfg --seed 1 --lags 471,1586,6988,9689 --op XOR", "2708831221"),
        ("lfg --state 9,5,2 --lags 1,3 --op sub", "7"),
        ("boost-lfg --seed 331", "111357645752581"),
        ("freeciv --seed 0", "2436205506"),
        ("ranlux24-base --seed 0 --skip 999999", "4731591"),
        ("ranlux48-base --seed 0", "23459059301164"),
        // From g++ 12.2 on x86-64.
        ("ranlux24-base --seed 4294967296", "15019496"),
        ("ranlux48-base --seed 0x1_0000_0000", "22575453646312"),
        ("ranlux48-base --seed -1", "122020518509031"),
        ("minstd --seed -1", "144813"),
        // JavaScript's `1337 ^ 0xDEADBEEF` is negative, and its operators keep 32 bits.
        ("sfc32-js --seed -559039530", "3892221795"),
        ("mulberry32 --seed 0x1AB_0000_0000 --float", "0.26642920868471265"),
        ("mcg1597334677 --state -1", "2697632619"),
    ] {
        assert_eq!(text(&format!("classic {arguments} -n 1")).trim(), first, "{arguments}");
    }
}

#[test]
fn the_twisters_start_as_the_librarys_do() {
    use lanerand::classic::*;
    #[track_caller]
    fn check<G: Classic>(arguments: &str, mut generator: G) {
        let raw = bytes(&format!("classic {arguments} -n 700 --format raw"));
        let expected: Vec<_> = (0..700).map(|_| generator.next()).collect();
        assert!(raw == bytemuck::cast_slice::<_, u8>(&expected), "{arguments}");
    }
    check("mt19937 --seed-text é", Mt19937::from_python_text("é"));
    check("mt19937 --seed-seq 1,-1", Mt19937::from_seed_seq(&[1, u32::MAX]));
    check("mt19937-64 --seed-seq=", Mt19937_64::from_seed_seq(&[]));
    check("mt19937-64 --key 1e19,2", Mt19937_64::from_key(&[10_u64.pow(19), 2]).unwrap());

    let mut rng = Mt19937::default();
    let terms = |rng: &Mt19937| format!("{:?}", rng.state().0).replace(['[', ' ', ']'], "");
    check(&format!("mt19937 --state {}", terms(&rng)), rng.clone());
    rng.advance(5);
    check(&format!("mt19937 --state {},5", terms(&rng)), rng);
}

#[test]
fn a_histogram_shows_the_shares_and_the_moments() {
    let dice = text("hist int --min 1 --max 6 --seed 1 -n 6e6");
    let rows: Vec<Vec<&str>> = dice.lines().map(|line| line.split_whitespace().collect()).collect();
    assert!(
        rows[..6]
            .iter()
            .zip(1..)
            .all(|(row, face)| row[0] == face.to_string() && row[1].starts_with("16."))
    );
    let [mean, deviation] = [3, 5].map(|word| rows[6][word].parse::<f64>().unwrap());
    assert!((mean - 3.5).abs() < 0.003 && (deviation - 1.7078).abs() < 0.002, "{dice}");

    let bounded = text("hist beta --alpha 0.7 --beta 1 --seed 1");
    assert!(!bounded.contains("below") && !bounded.contains("from"), "{bounded}");
    let unbounded = text("hist laplace --seed 1");
    assert!(unbounded.contains("below") && unbounded.contains("from"), "{unbounded}");

    for hard in [
        "cauchy",
        "uniform --low -1.7e308 --high 1.7e308",
        "normal --sd 0",
        "bits --type u128",
        "student-t --df 0.001",
    ] {
        let chart = text(&format!("hist {hard} --seed 1 -n 1e5"));
        let shares =
            chart.split_whitespace().filter_map(|word| word.strip_suffix('%')?.parse::<f64>().ok());
        assert!((shares.sum::<f64>() - 100.0).abs() < 0.02 && !chart.contains("NaN"), "{chart}");
    }
}

#[test]
fn info_and_bench_name_the_backend_in_use() {
    let best = lanerand::Backend::best();
    assert!(
        text("Info").lines().any(|line| line.contains(best.name()) && line.ends_with("in use"))
    );
    let chart = text("bench --mib 1 --threads 1");
    assert!(
        [best.name(), "mt19937 bits", "mt19937, vector", "memset", "lfg bits", "1 MiB"]
            .iter()
            .all(|word| chart.contains(word))
    );
}
