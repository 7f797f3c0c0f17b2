//! What the command does to the user's files.

use crate::{PROGRAM, bytes, files, run, shell};
use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

#[test]
fn a_failed_write_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old"), "old").unwrap();
    // A limit on file size fails a write just as a full disk does.
    let output =
        shell("trap '' XFSZ; ulimit -f 64; $0 gen normal --seed 1 -n 1e6 -o old", folder.path());
    assert!(
        output.status.code() == Some(1) && output.stderr.starts_with(b"error: cannot write to old")
    );
    assert_eq!(files(folder.path()), ["old"]);
    assert_eq!(fs::read(folder.path().join("old")).unwrap(), b"old");
    assert!(
        String::from_utf8(run("gen bits -o /dev/full").stderr).unwrap().contains("No space left")
    );
}

#[test]
fn replacing_a_file_keeps_its_links_and_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let line = "echo > real; chmod 640 real; ln -s real link; $0 gen bits --seed 1 -o link; stat -c %a real; cat real";
    assert_eq!(
        shell(line, folder.path()).stdout,
        [b"640\n".to_vec(), bytes("gen bits --seed 1")].concat()
    );
}

#[test]
fn replacing_a_file_keeps_its_owner_and_attributes_and_spares_its_hard_links() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::hard_link(&file, &link).unwrap();
    // Whichever of these the user and the file system allow must survive.
    let _ = (chown(&file, Some(1234), Some(5678)), xattr::set(&file, "user.note", b"kept"));
    let marks = |path: &Path| {
        let metadata = path.metadata().unwrap();
        (metadata.uid(), metadata.gid(), xattr::get(path, "user.note").ok())
    };
    assert!(shell("$0 gen bits --seed 1 -o file", folder.path()).status.success());
    assert_eq!(marks(&file), marks(&link));
    assert_eq!(fs::read(file).unwrap(), bytes("gen bits --seed 1"));
    assert_eq!(fs::read(link).unwrap(), b"old");
}

#[test]
fn a_name_for_a_descriptor_is_written_through() {
    let folder = tempfile::tempdir().unwrap();
    let expected = [&b"old\n"[..], &bytes("gen bits --seed 1"), b"new\n"].concat();
    for line in [
        "echo old > log; g /dev/stdout >> log; echo new >> log",
        "{ echo old; g /dev/stdout; echo new; } > log",
        "{ echo old; g /dev/stderr 2>&1; echo new; } > log",
        "{ echo old >&7; g /dev/fd/7; echo new >&7; } 7> log",
        "{ echo old; g /proc/thread-self/fd/1; echo new; } > log",
        "ln -s /dev/stdout link; { echo old; g link; echo new; } > log",
        "echo old > log; exec 7>> log; g /proc/$$/fd/7; echo new >&7",
    ] {
        let line = format!("set -e; g() {{ $0 gen bits --seed 1 -o $1; }}; {line}");
        assert!(shell(&line, folder.path()).status.success(), "{line}");
        assert_eq!(fs::read(folder.path().join("log")).unwrap(), expected, "{line}");
    }
    for line in ["/dev/stdin < log", "/dev/fd/9 9>&-", "missing/", "log/"] {
        let output = shell(&format!("$0 gen bits --seed 1 -o {line}"), folder.path());
        assert_eq!(output.status.code(), Some(1), "{line}");
    }
    assert_eq!(fs::read(folder.path().join("log")).unwrap(), expected);
    assert_eq!(files(folder.path()), ["link", "log"]);
}

#[test]
fn a_closed_standard_error_loses_no_values() {
    let (folder, (reader, closed)) = (tempfile::tempdir().unwrap(), std::io::pipe().unwrap());
    drop(reader);
    let mut command = Command::new(PROGRAM);
    command.args(["gen", "bits", "-n", "3", "-o", "x.npy"]).current_dir(&folder).stderr(closed);
    assert!(command.status().unwrap().success());
    assert_eq!(fs::read(folder.path().join("x.npy")).unwrap().len(), 128 + 12);
}

/// Starts a long job on the file `old`, and returns once its replacement is begun. `signals` is a
/// flag of `env`, since the test runner's own may be ignored.
fn begin_replacing(folder: &Path, signals: &str) -> Child {
    fs::write(folder.join("old"), "old").unwrap();
    let job = "gen beta --alpha 0.5 --beta 0.5 --seed 1 -n 2e8 -o old";
    let line = format!("ulimit -c 0; exec env --default-signal {signals} $0 {job}");
    let mut child =
        Command::new("sh").args(["-c", &line, PROGRAM]).current_dir(folder).spawn().unwrap();
    while files(folder).len() < 2 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(1));
    }
    child
}

#[test]
fn a_signal_keeps_the_old_file_and_is_the_cause_of_death() {
    use libc::*;
    let folder = tempfile::tempdir().unwrap();
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGXFSZ, SIGABRT, SIGSEGV, SIGRTMAX()]
    {
        let mut child = begin_replacing(folder.path(), "");
        shell(&format!("kill -{signal} {}", child.id()), folder.path());
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(files(folder.path()), ["old"]);
        assert_eq!(fs::read(folder.path().join("old")).unwrap(), b"old");
    }
}

#[test]
fn ignored_and_harmless_signals_end_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = begin_replacing(folder.path(), "--ignore-signal=HUP,INT");
    let line = format!("for s in HUP INT WINCH CHLD CONT; do kill -$s {}; done", child.id());
    shell(&format!("{line}; sleep 0.05; kill -TERM {}", child.id()), folder.path());
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGTERM));
}
