//! The scenes that Tab goes through, the watch on the open file, and saving.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use super::keys::Change;
use crate::{BUILT_IN, Overwrite, Scene, Source};

const WATCH_PERIOD: Duration = Duration::from_millis(150);

/// What changes when a file is edited; `None` while it is missing.
type Stamp = Option<(SystemTime, u64)>;

pub(super) struct Shelf {
    sources: Vec<Source>,
    /// The one last asked for, which may have failed to load.
    chosen: usize,
    loaded: Stamp,
    seen: Stamp,
    since_look: Duration,
}

impl Shelf {
    pub fn new(first: Source) -> Self {
        let mut sources: Vec<_> = BUILT_IN.iter().map(Source::BuiltIn).collect();
        let chosen = sources.iter().position(|source| *source == first).unwrap_or_else(|| {
            sources.insert(0, first);
            0
        });
        let mut shelf =
            Self { sources, chosen, loaded: None, seen: None, since_look: Duration::ZERO };
        shelf.loaded = shelf.stamp();
        shelf
    }

    pub fn chosen(&self) -> &Source {
        &self.sources[self.chosen]
    }

    pub fn turn(&mut self, change: Change) {
        let count = self.sources.len();
        self.chosen = (self.chosen + count).wrapping_add_signed(change.sign() as isize) % count;
        self.loaded = self.stamp();
    }

    /// True once for each edit. It waits for two looks to agree, since editors save in stages.
    pub fn was_edited(&mut self, elapsed: Duration) -> bool {
        self.since_look += elapsed;
        if self.since_look < WATCH_PERIOD {
            return false;
        }
        let stamp = self.stamp();
        let edited = stamp == self.seen && stamp != self.loaded;
        (self.seen, self.since_look) = (stamp, Duration::ZERO);
        if edited {
            self.loaded = stamp;
        }
        edited
    }

    fn stamp(&self) -> Stamp {
        let file = fs::metadata(self.chosen().path()?).ok().filter(fs::Metadata::is_file)?;
        Some((file.modified().ok()?, file.len()))
    }
}

/// Saves as the first `NAME-N.toml` that `folder` does not have.
pub(super) fn save(scene: &Scene, folder: &Path, name: &str) -> io::Result<PathBuf> {
    let mut paths = (1..).map(|number: u64| folder.join(format!("{name}-{number}.toml")));
    let path = paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
    scene.save(&path, Overwrite::Refuse)?;
    Ok(path)
}
