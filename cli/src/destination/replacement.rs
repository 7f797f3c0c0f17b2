//! A new file that takes an old one's place in one step, or not at all.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::{self, Path, PathBuf};
use tempfile::NamedTempFile;

/// If it is dropped, or a signal ends the process, the new file is deleted.
pub struct Replacement {
    new: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    /// `target` is absolute, and `old` is the file that it names, if any.
    pub fn begin(target: PathBuf, old: Option<&File>) -> io::Result<Self> {
        if target.to_string_lossy().ends_with(path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let mut options = OpenOptions::new();
        options.write(true).create_new(true);
        // Nobody else may open it before it has the old file's permissions.
        #[cfg(unix)]
        if old.is_some() {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let create = || {
            let mut builder = tempfile::Builder::new();
            builder.prefix(".lanerand-").make_in(folder_of(&target), |path| options.open(path))
        };
        #[cfg(unix)]
        let create = || super::signals::delete_on_signal(create);
        let new = create()?;
        if let Some(old) = old {
            copy_metadata(old, new.as_file())?;
        }
        Ok(Self { new, target })
    }

    pub fn file(&self) -> &File {
        self.new.as_file()
    }

    pub fn commit(self) -> io::Result<()> {
        // A write can still fail here, and a crash after an unsynced rename can lose both files.
        self.file().sync_all()?;
        self.new.persist(&self.target)?;
        // Not every folder can be synced. A crash then leaves one file or the other, whole.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

fn folder_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

/// The permissions, and as much as this process may set of the group, the owner and the extended
/// attributes, which hold access control lists.
fn copy_metadata(old: &File, new: &File) -> io::Result<()> {
    let metadata = old.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        use xattr::FileExt;
        let _ = fchown(new, None, Some(metadata.gid()));
        let _ = fchown(new, Some(metadata.uid()), None);
        for name in old.list_xattr().into_iter().flatten() {
            if let Ok(Some(value)) = old.get_xattr(&name) {
                let _ = new.set_xattr(&name, &value);
            }
        }
    }
    new.set_permissions(metadata.permissions())
}
