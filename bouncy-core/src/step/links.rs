//! What a frame does for links, and the caller's changes to them. The annex lends this table.

use super::Engine;
use crate::Link;
use crate::id::Key;
use crate::links::Links;

pub struct LinkCode {
    pub(super) unlink: fn(&mut Engine, ball: usize),
}

pub(crate) static LINK_CODE: LinkCode =
    LinkCode { unlink: |engine, ball| engine.edit_links(|links| links.remove_all_of(ball)) };

impl Engine<'_> {
    fn edit_links<R: Default>(&mut self, edit: impl FnOnce(&mut Links) -> R) -> R {
        self.solver.go_stale();
        Links::of(&mut self.bodies, edit)
    }

    /// Its balls must be there, and there must be room.
    pub fn add_link(&mut self, link: &Link) -> Option<Key> {
        self.edit_links(|links| Some(links.add(link)))
    }

    pub fn change_link(&mut self, slot: usize, old: &Link, new: &Link) {
        self.edit_links(|links| links.change(slot, old, new));
    }

    pub fn remove_link(&mut self, slot: usize) {
        self.edit_links(|links| links.remove(slot));
    }

    pub fn clear_links(&mut self) {
        self.edit_links(|links| links.clear());
    }
}
