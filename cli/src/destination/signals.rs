//! Deleting the unfinished file when a signal ends the process.
//!
//! The process then dies by that signal, which is how a shell knows to stop its loop.
#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_int};
use std::os::unix::ffi::OsStrExt;
use std::sync::atomic::{AtomicI32, AtomicPtr, Ordering::SeqCst};
use std::{io, mem, ptr};
use tempfile::NamedTempFile;

/// The file's path, which is never freed, or null until the file is made.
static PATH: AtomicPtr<c_char> = AtomicPtr::new(ptr::null_mut());
/// A signal that came while the file was being made, or 0.
static DEFERRED: AtomicI32 = AtomicI32::new(0);

/// The signals that do not end a process.
const HARMLESS: &[c_int] = &[
    libc::SIGCHLD,
    libc::SIGCONT,
    libc::SIGTSTP,
    libc::SIGTTIN,
    libc::SIGTTOU,
    libc::SIGURG,
    libc::SIGWINCH,
    #[cfg(any(target_vendor = "apple", target_os = "freebsd"))]
    libc::SIGINFO,
];
/// The last of Linux's real-time signals.
const LAST_SIGNAL: c_int = 64;

/// Makes the process's one unfinished file.
pub fn delete_on_signal(
    create: impl FnOnce() -> io::Result<NamedTempFile>,
) -> io::Result<NamedTempFile> {
    (1..=LAST_SIGNAL).filter(|signal| !HARMLESS.contains(signal)).for_each(catch_unless_ignored);
    let file = create()?;
    PATH.store(CString::new(file.path().as_os_str().as_bytes())?.into_raw(), SeqCst);
    if let signal @ 1.. = DEFERRED.load(SeqCst) {
        delete_and_die(signal);
    }
    Ok(file)
}

/// Does nothing for a number that is no signal, or cannot be caught.
fn catch_unless_ignored(signal: c_int) {
    // SAFETY: all zeros are a valid `sigaction`, and the handler is async-signal-safe.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &raw mut action);
        if action.sa_sigaction != libc::SIG_IGN {
            action.sa_sigaction = delete_and_die as extern "C" fn(c_int) as usize;
            action.sa_flags = libc::SA_NODEFER | libc::SA_ONSTACK | libc::SA_RESTART;
            libc::sigaction(signal, &raw const action, ptr::null_mut());
        }
    }
}

extern "C" fn delete_and_die(signal: c_int) {
    DEFERRED.store(signal, SeqCst);
    let path = PATH.load(SeqCst);
    if path.is_null() {
        return;
    }
    // SAFETY: the path is a C string that lives for good, and these calls are async-signal-safe.
    unsafe {
        libc::unlink(path);
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
        // A container's first process survives that.
        libc::_exit(128 + signal);
    }
}
