//! Where output goes. A file is written under another name, and renamed once it is complete.

#[cfg(unix)]
mod descriptor;
mod replacement;
#[cfg(unix)]
mod signals;

use anyhow::{Context, Result};
use replacement::Replacement;
use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

/// Linux takes a longer chain of symbolic links for a loop.
const MOST_LINKS: usize = 40;

pub struct Destination {
    sink: Sink,
    name: String,
}

enum Sink {
    Stdout(io::Stdout),
    /// A pipe, a device, or a descriptor that was already open.
    Direct(File),
    Replacement(Replacement),
}

impl Destination {
    /// Standard output, if there is no path or it is `-`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let path = path.filter(|path| *path != "-");
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let sink = path.map_or(Ok(Sink::Stdout(io::stdout())), Sink::open);
        let sink = sink.with_context(|| failure(&name))?;
        #[cfg(target_os = "linux")]
        match &sink {
            Sink::Stdout(out) => widen_pipe(out),
            Sink::Direct(file) => widen_pipe(file),
            Sink::Replacement(_) => {}
        }
        Ok(Self { sink, name })
    }

    pub fn is_terminal(&self) -> bool {
        match &self.sink {
            Sink::Stdout(out) => out.is_terminal(),
            Sink::Direct(file) => file.is_terminal(),
            Sink::Replacement(_) => false,
        }
    }

    pub fn is_file(&self) -> bool {
        matches!(self.sink, Sink::Replacement(_))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match &mut self.sink {
            Sink::Stdout(out) => out.write_all(bytes),
            Sink::Direct(file) => file.write_all(bytes),
            Sink::Replacement(replacement) => replacement.file().write_all(bytes),
        }
        .with_context(|| failure(&self.name))
    }

    pub fn commit(self) -> Result<()> {
        match self.sink {
            Sink::Stdout(mut out) => out.flush(),
            Sink::Direct(_) => Ok(()),
            Sink::Replacement(replacement) => replacement.commit(),
        }
        .with_context(|| failure(&self.name))
    }
}

/// With the usual 64 KiB, a writer and its reader spend most of their time waiting for each other.
#[cfg(target_os = "linux")]
fn widen_pipe(out: impl std::os::fd::AsFd) {
    const BYTES: usize = 256 << 10;
    if rustix::pipe::fcntl_getpipe_size(&out).is_ok_and(|bytes| bytes < BYTES) {
        // A refusal costs only speed.
        let _ = rustix::pipe::fcntl_setpipe_size(&out, BYTES);
    }
}

fn failure(name: &str) -> String {
    format!("cannot write to {name}")
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        // Write through symbolic links, even to a file that is not there yet.
        let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let first = Some(std::path::absolute(path)?);
        let mut chain: Vec<_> = std::iter::successors(first, follow).take(MOST_LINKS + 1).collect();
        #[cfg(unix)]
        if let Some(opened) = chain.iter().find_map(|name| descriptor::open(name)) {
            return opened.map(Self::Direct);
        }
        // Opening what is there checks that it may be written, and changes nothing.
        let old = match OpenOptions::new().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Self::Direct(file)),
            Ok(file) => Some(file),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = chain.pop().expect("the chain starts with the path");
        Replacement::begin(target, old.as_ref()).map(Self::Replacement)
    }
}
