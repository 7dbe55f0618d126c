//! Names for open descriptors, such as `/dev/fd/3` and `/dev/stderr`.
//!
//! They look like links to a file. Replacing that file, or opening it afresh, would lose what the
//! descriptor's owner has written and will write.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use bouncy_app::link_chain;

/// The folders that list this process's descriptors.
const OWN_FOLDERS: [&str; 3] = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"];

pub struct Descriptor {
    path: PathBuf,
    /// `None` for another process's.
    number: Option<i32>,
    /// Whether it was open when it was named. If not, its number may have gone to another output.
    was_open: bool,
}

impl Descriptor {
    /// Call it before opening anything.
    pub fn named(path: &Path) -> Option<Self> {
        link_chain(path).ok()?.into_iter().find_map(|path| {
            let number = path.file_name()?.to_str()?.parse().ok()?;
            let folder = fs::canonicalize(path.parent()?).ok()?;
            let is_own = OWN_FOLDERS.iter().flat_map(fs::canonicalize).any(|own| own == folder);
            (is_own || (folder.starts_with("/proc") && folder.ends_with("fd"))).then(|| Self {
                number: is_own.then_some(number),
                was_open: path.exists(),
                path,
            })
        })
    }

    pub fn open(&self) -> io::Result<File> {
        match self.number {
            _ if !self.was_open => Err(io::Error::other("that descriptor is not open")),
            #[cfg(unix)]
            Some(number) => duplicate(number),
            _ => File::options().append(true).open(&self.path),
        }
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn duplicate(inherited: i32) -> io::Result<File> {
    // SAFETY: It was open before this program had opened any output, so nothing here will close it.
    let descriptor = unsafe { std::os::fd::BorrowedFd::borrow_raw(inherited) };
    descriptor.try_clone_to_owned().map(File::from)
}
