//! Files that appear whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::link_chain;

/// Whether a file that is already there may be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    Allow,
    /// Fail with [`io::ErrorKind::AlreadyExists`].
    Refuse,
}

/// A temporary file that takes its name on [`commit`](Self::commit), and is deleted if dropped.
pub struct AtomicFile {
    file: NamedTempFile,
    path: PathBuf,
    overwrite: Overwrite,
}

impl AtomicFile {
    pub fn create(path: &Path, overwrite: Overwrite) -> io::Result<Self> {
        // Replacing what a link points to keeps the link.
        let path = link_chain(path)?.pop().unwrap_or_default();
        let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
        // Opening it here gives it the permissions of any new file, and errors without its name.
        let file = tempfile::Builder::new()
            .prefix(".bouncy-")
            .make_in(folder, |temporary| fs::File::create_new(temporary))?;
        if let (Ok(old), Overwrite::Allow) = (fs::metadata(&path), overwrite) {
            if old.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { file, path, overwrite })
    }

    /// Its name until then.
    pub fn temporary_path(&self) -> &Path {
        self.file.path()
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        match self.overwrite {
            Overwrite::Allow => self.file.persist(&self.path)?,
            Overwrite::Refuse => self.file.persist_noclobber(&self.path)?,
        };
        Ok(())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_file_mut().flush()
    }
}
