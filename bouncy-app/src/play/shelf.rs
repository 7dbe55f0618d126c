//! The scenes that Tab goes through, and the watch on the open file.

use std::fs;
use std::time::{Duration, SystemTime};

use super::keys::Change;
use crate::{BUILT_IN, BuiltIn, Source};

/// What a new scene starts from.
pub(super) static BLANK: BuiltIn =
    BuiltIn { name: "untitled", text: include_str!("untitled.toml") };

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
    pub fn new(first: &Source) -> Self {
        let sources = BUILT_IN.iter().map(Source::BuiltIn).collect();
        let mut shelf =
            Self { sources, chosen: 0, loaded: None, seen: None, since_look: Duration::ZERO };
        shelf.choose(first);
        shelf
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    pub fn chosen(&self) -> &Source {
        &self.sources[self.chosen]
    }

    /// One that is new goes first. A draft stays only while it is chosen, since its text goes stale.
    pub fn choose(&mut self, source: &Source) {
        self.sources.retain(|known| !matches!(known, Source::Draft(_)));
        self.chosen = self.sources.iter().position(|known| known == source).unwrap_or_else(|| {
            self.sources.insert(0, source.clone());
            0
        });
        self.loaded = self.stamp();
    }

    pub fn next(&self, change: Change) -> &Source {
        let count = self.sources.len();
        &self.sources[(self.chosen + count).wrapping_add_signed(change.sign() as isize) % count]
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
