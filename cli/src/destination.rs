//! Where output goes. A file is written under another name, and renamed once it is complete.

use anyhow::{Context, Result};
use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use tempfile::TempPath;

/// The unfinished file, which is deleted when this is emptied. A signal handler shares it.
static UNFINISHED: Mutex<Option<TempPath>> = Mutex::new(None);

fn unfinished() -> std::sync::MutexGuard<'static, Option<TempPath>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Destination {
    writer: Box<dyn Write>,
    name: String,
    is_terminal: bool,
    /// Where the unfinished file belongs.
    target: Option<PathBuf>,
}

impl Destination {
    /// Standard output, if there is no path or it is `-`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| *path != "-") else {
            let (out, name) = (io::stdout().lock(), "standard output".to_owned());
            return Ok(Self {
                is_terminal: out.is_terminal(),
                writer: Box::new(out),
                name,
                target: None,
            });
        };
        let name = path.display().to_string();
        let (file, target) = open_file(path).with_context(|| format!("cannot write to {name}"))?;
        Ok(Self { is_terminal: file.is_terminal(), writer: Box::new(file), name, target })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn is_file(&self) -> bool {
        self.target.is_some()
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.writer.write_all(bytes).with_context(|| self.failure())
    }

    pub fn commit(mut self) -> Result<()> {
        self.writer.flush().with_context(|| self.failure())?;
        // The lock is held until the rename is done, so that a signal cannot cut in.
        let mut unfinished = unfinished();
        let Some((file, target)) = unfinished.take().zip(self.target.as_ref()) else {
            return Ok(());
        };
        file.persist(target).map_err(|failed| failed.error).with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        format!("cannot write to {}", self.name)
    }
}

impl Drop for Destination {
    fn drop(&mut self) {
        unfinished().take();
    }
}

/// The file to write, and the path that it is to replace, unless it is a pipe or a device.
fn open_file(path: &Path) -> Result<(File, Option<PathBuf>)> {
    // Opening what is there checks that it may be written, and changes nothing.
    let permissions = match OpenOptions::new().write(true).open(path) {
        Ok(file) if !file.metadata()?.is_file() => return Ok((file, None)),
        Ok(file) => Some(file.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error.into()),
    };
    // Write through symbolic links, even to a file that is not there yet.
    let mut target = std::path::absolute(path)?;
    while let Ok(link) = fs::read_link(&target) {
        target.pop();
        target.push(link);
    }

    #[cfg(unix)]
    clean_up_on_signals()?;
    let mut unfinished = unfinished();
    let folder = target.parent().context("it has no folder")?;
    let temporary = tempfile::Builder::new()
        .prefix(".lanerand-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        temporary.as_file().set_permissions(permissions)?;
    }
    let (file, temporary) = temporary.into_parts();
    *unfinished = Some(temporary);
    Ok((file, Some(target)))
}

/// A hang-up is left alone, so that `nohup` keeps working.
#[cfg(unix)]
fn clean_up_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    let wait = move || {
        let Some(signal) = signals.forever().next() else { return };
        // The lock is never released, so no other file is begun or finished.
        let mut unfinished = unfinished();
        unfinished.take();
        std::process::exit(128 + signal);
    };
    std::thread::Builder::new().spawn(wait).map(drop)
}
