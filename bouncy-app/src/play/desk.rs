//! The work in hand, with every way back from it: undo, redo, rewind and restart.

use std::collections::BTreeSet;
use std::mem;
use std::rc::Rc;

use super::history::History;
use super::work::{Revision, Work};
use crate::Simulation;
use crate::limits::MEMORY_FOR_THE_PAST;

const MOST_ENTRIES: usize = 1000;

/// A change that can be undone.
#[derive(Clone, Copy)]
pub(super) struct Edit {
    /// Fits "undid ...".
    pub name: &'static str,
    /// Whether it is work to save, as a throw or a push is not.
    pub is_work: bool,
}

impl Edit {
    pub const fn work(name: &'static str) -> Self {
        Self { name, is_work: true }
    }

    pub const fn play(name: &'static str) -> Self {
        Self { name, is_work: false }
    }
}

/// What lies on the other side of a change.
struct Entry {
    name: &'static str,
    work: Work,
}

/// The edits of one drag or one key, which are undone together.
enum Stroke {
    Closed,
    /// Every edit so far was refused, and this is the work before them.
    Tried(Box<Work>),
    Open,
}

pub(super) struct Desk {
    pub work: Work,
    pub history: History,
    /// The latest last.
    past: Vec<Entry>,
    future: Vec<Entry>,
    stroke: Stroke,
    latest: Revision,
    saved: BTreeSet<Revision>,
    runs: u64,
}

impl Desk {
    pub fn new(work: Work) -> Self {
        Self {
            work,
            history: History::default(),
            past: Vec::new(),
            future: Vec::new(),
            stroke: Stroke::Closed,
            latest: Revision::AS_OPENED,
            saved: [Revision::AS_OPENED].into(),
            runs: 0,
        }
    }

    pub fn simulation(&self) -> &Simulation {
        &self.work.simulation
    }

    /// Makes a change, which must leave the simulation as it was if it fails.
    pub fn edit<T, E>(
        &mut self,
        edit: Edit,
        change: impl FnOnce(&mut Simulation) -> Result<T, E>,
    ) -> Result<T, E> {
        if let Stroke::Closed = self.stroke {
            self.stroke = Stroke::Tried(Box::new(self.work.clone()));
        }
        let outcome = self.work.simulation.supply(change)?;
        match (mem::replace(&mut self.stroke, Stroke::Open), self.past.last_mut()) {
            (Stroke::Tried(before), _) => self.remember(edit.name, *before),
            (_, Some(entry)) => entry.name = edit.name,
            _ => {}
        }
        if edit.is_work {
            self.revise();
        }
        self.history.forget_from(self.work.simulation.time());
        Ok(outcome)
    }

    /// Also makes the change to the start, as far as that has what it is for, so a restart keeps it.
    pub fn edit_with_start<T, E>(
        &mut self,
        edit: Edit,
        change: impl Fn(&mut Simulation) -> Result<T, E>,
    ) -> Result<T, E> {
        let was_as_set_up = self.work.is_as_set_up();
        let outcome = self.edit(edit, &change)?;
        if self.work.simulation.steps() > 0 && self.work.change_start(change) && !was_as_set_up {
            // The present has edits that the start lacks.
            self.revise();
        }
        Ok(outcome)
    }

    fn revise(&mut self) {
        self.latest = self.latest.next();
        self.work.revision = self.latest;
    }

    /// The next edit is undone apart from those so far.
    pub fn end_stroke(&mut self) {
        self.stroke = Stroke::Closed;
    }

    /// Whether more edits may come that are undone with the last.
    pub fn is_in_stroke(&self) -> bool {
        matches!(self.stroke, Stroke::Open)
    }

    /// Undoes the edits of the stroke in hand, with nothing to redo. Says whether there were any.
    pub fn cancel_stroke(&mut self) -> bool {
        self.is_in_stroke() && self.past.pop().map(|entry| self.cross(entry)).is_some()
    }

    fn remember(&mut self, name: &'static str, work: Work) {
        self.future.clear();
        self.past.push(Entry { name, work });
        let bytes = |entry: &Entry| entry.work.simulation.allocated_bytes();
        let mut total: usize = self.past.iter().map(bytes).sum();
        // The latest edit and unsaved work are kept regardless.
        while total > MEMORY_FOR_THE_PAST || self.past.len() > MOST_ENTRIES {
            let unsaved = self.unsaved();
            let is_spare = |it: &Entry| !unsaved.iter().any(|&work| std::ptr::eq(work, &it.work));
            let Some(oldest) = self.past[..self.past.len() - 1].iter().position(is_spare) else {
                break;
            };
            total -= bytes(&self.past.remove(oldest));
        }
    }

    /// What [`undo`](Self::undo) and [`redo`](Self::redo) would be of.
    pub fn next_changes(&self) -> [Option<&'static str>; 2] {
        [&self.past, &self.future].map(|entries| entries.last().map(|entry| entry.name))
    }

    pub fn undo(&mut self) -> Option<&'static str> {
        let entry = self.past.pop()?;
        let left = self.cross(entry);
        self.future.push(left);
        self.next_changes()[1]
    }

    pub fn redo(&mut self) -> Option<&'static str> {
        let entry = self.future.pop()?;
        let left = self.cross(entry);
        self.past.push(left);
        self.next_changes()[0]
    }

    fn cross(&mut self, Entry { name, work }: Entry) -> Entry {
        self.end_stroke();
        let left = mem::replace(&mut self.work, work);
        self.work.drop_held();
        let is_same_run = left.run == self.work.run;
        self.history.forget_from(if is_same_run { self.work.simulation.time() } else { 0.0 });
        Entry { name, work: left }
    }

    /// Begins a new run with other work. Says whether that left edits behind for undo.
    pub fn replace(&mut self, name: &'static str, work: Work) -> bool {
        self.end_stroke();
        self.history = History::default();
        let left = mem::replace(&mut self.work, work);
        self.begin_run();
        let has_edits = ![Revision::AS_OPENED, self.work.revision].contains(&left.revision);
        if has_edits {
            self.remember(name, left);
        }
        has_edits
    }

    /// For when time has started over.
    pub fn begin_run(&mut self) {
        self.runs += 1;
        self.work.run = self.runs;
    }

    /// Call before each step.
    pub fn record(&mut self) {
        self.work.adopt_setup();
        self.history.record(&self.work.simulation, self.work.revision);
    }

    /// Goes to a moment that the history has, as a whole number of steps if `exactly`.
    pub fn seek(&mut self, time: f64, exactly: bool) {
        self.work.adopt_setup();
        self.history.keep_present(&self.work.simulation, self.work.revision);
        let Some((simulation, revision)) = self.history.at(time, exactly) else { return };
        // Going on from before an edit would lose it.
        if revision < self.work.revision && !self.is_in_stroke() {
            self.remember("the rewind", self.work.clone());
            self.stroke = Stroke::Open;
        }
        (self.work.simulation, self.work.revision) = (simulation, revision);
        self.work.drop_held();
    }

    /// Of each scene, the work that was edited last, unless that has been saved.
    pub fn unsaved(&self) -> Vec<&Work> {
        let mut newest: Vec<&Work> = Vec::new();
        for work in self.past.iter().map(|entry| &entry.work).chain([&self.work]) {
            match newest.iter_mut().find(|known| known.source == work.source) {
                Some(known) if known.revision > work.revision => {}
                Some(known) => *known = work,
                None => newest.push(work),
            }
        }
        newest.retain(|work| !self.saved.contains(&work.revision));
        newest
    }

    pub fn is_saved(&self) -> bool {
        self.saved.contains(&self.work.revision)
    }

    pub fn mark_saved(&mut self, revision: Revision) {
        self.saved.insert(revision);
    }

    /// For when the work in hand has been saved under another name, which it keeps from now on.
    pub fn rename(&mut self, source: &Rc<crate::Source>) {
        let old = self.work.source.clone();
        let entries = self.past.iter_mut().chain(&mut self.future).map(|entry| &mut entry.work);
        for work in entries.chain([&mut self.work]).filter(|work| Rc::ptr_eq(&work.source, &old)) {
            work.source = source.clone();
        }
    }

    /// Gives up everything unsaved, at the user's word.
    pub fn discard(&mut self) {
        let revisions: Vec<_> = self.unsaved().iter().map(|work| work.revision).collect();
        self.saved.extend(revisions);
    }
}
