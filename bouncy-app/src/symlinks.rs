//! Following symbolic links one at a time, which works where `canonicalize` does not: to a file
//! that is yet to be made, and without passing over the names on the way.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// `path` made absolute, then what each link points to. The last is no link, and may not exist.
pub fn link_chain(path: &Path) -> io::Result<Vec<PathBuf>> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let names = std::iter::successors(Some(std::path::absolute(path)?), follow);
    let chain: Vec<_> = names.take(MAX_LINKS + 2).collect();
    if chain.len() > MAX_LINKS + 1 {
        return Err(io::Error::other("its symbolic links go round in a circle"));
    }
    Ok(chain)
}
