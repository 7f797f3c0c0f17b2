//! Names for open descriptors, such as `/dev/fd/3`, to which `/dev/stdout` is a link.
#![allow(unsafe_code)]

use std::fs::{self, File, OpenOptions};
use std::io;
use std::os::fd::{BorrowedFd, RawFd};
use std::path::Path;

/// The descriptor that `name` stands for, if it is such a name.
///
/// Opening the name would start at the file's first byte, over what a shell's `>>` means to keep.
/// A duplicate shares the descriptor's offset and flags.
pub fn open(name: &Path) -> Option<io::Result<File>> {
    let number: RawFd = name.file_name()?.to_str()?.parse().ok()?;
    let folder = name.parent()?.canonicalize().ok()?;
    let is_within = |own| fs::canonicalize(own).is_ok_and(|own| folder.starts_with(own));
    if !folder.ends_with("fd") {
        None
    } else if is_within("/dev/fd") || is_within("/proc/self") {
        Some(name.symlink_metadata().and_then(|_| {
            // SAFETY: the descriptor has a name, so it is open, and no other thread closes any.
            unsafe { BorrowedFd::borrow_raw(number) }.try_clone_to_owned().map(File::from)
        }))
    } else {
        // Another process's descriptor cannot be duplicated.
        folder.starts_with("/proc").then(|| OpenOptions::new().append(true).open(name))
    }
}
