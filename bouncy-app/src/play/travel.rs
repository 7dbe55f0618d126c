//! Going to another moment or another version of the work: undo, rewind and restart.

use super::desk::Edit;
use super::work::Work;
use super::{Playground, Subject};
use crate::Simulation;

impl Playground {
    /// What undo and redo would be of, if there is anything.
    pub fn next_changes(&self) -> [Option<&'static str>; 2] {
        self.desk.next_changes()
    }

    pub(super) fn undo(&mut self, is_redo: bool) {
        self.pointer.let_go(&mut self.desk);
        self.keep_overlays();
        let (source, run) = (self.desk.work.source.clone(), self.desk.work.run);
        let (verb, past_tense) = if is_redo { ("redo", "redid") } else { ("undo", "undid") };
        let Some(change) = (if is_redo { self.desk.redo() } else { self.desk.undo() }) else {
            return self.say(format!("there is nothing to {verb}"));
        };
        if self.desk.work.source != source {
            self.shelf.choose(&self.desk.work.source);
            (self.name, self.error) = (self.desk.work.source.name(), None);
            self.choose(Subject::World);
            self.adopt_scene();
        } else if self.desk.work.run != run {
            self.view.forget_all();
        }
        self.arrive();
        self.say(format!("{past_tense} {change}"));
    }

    /// What a long press has done is meant, and stays.
    pub(super) fn cancel_press(&mut self) {
        let is_undone = self.pointer.is_fresh() && self.desk.cancel_stroke();
        self.pointer.let_go(&mut self.desk);
        if is_undone {
            self.arrive();
        }
    }

    fn arrive(&mut self) {
        self.buttons.forget_taps();
        self.view.jump_to(&self.desk.work.simulation);
        self.lay_out();
    }

    /// In seconds: the earliest moment that can be gone to, and the latest.
    pub fn timeline(&self) -> [f64; 2] {
        let now = self.simulation().time();
        self.desk.history.span().map_or([now; 2], |[first, last]| [first.min(now), last.max(now)])
    }

    /// Pauses at a moment of the timeline. Call [`end_stroke`](Self::end_stroke) after a drag.
    pub fn seek(&mut self, time: f64) {
        self.clock.paused = true;
        self.desk.seek(time, true);
        self.arrive();
    }

    pub(super) fn rewind(&mut self) {
        self.clock.paused = true;
        self.pointer.let_go(&mut self.desk);
        let now = self.simulation().time();
        self.desk.seek(now.next_down(), false);
        self.arrive();
        match self.simulation().time() {
            then if then < now => self.say(format!("back at {then:.2} s; Space goes on from here")),
            _ => self.say("there is no going further back; r restarts"),
        }
    }

    /// To the set-up or, from there and once that has been offered, to the original.
    pub(super) fn restart(&mut self, last_notice: Option<&str>) {
        const OFFER: &str = "this is the start that you set up; restart again for the original";
        let work = &self.desk.work;
        if work.simulation.steps() > 0 || !work.is_edited() {
            self.start_over("the restart", work.restarted());
        } else if last_notice == Some(OFFER) {
            self.load(&work.source.clone(), "going back to the original");
        } else {
            self.say(OFFER);
        }
    }

    pub(super) fn start_over(&mut self, change: &'static str, work: Work) {
        self.pointer.let_go(&mut self.desk);
        self.keep_overlays();
        self.name = work.source.name();
        if self.desk.replace(change, work) {
            self.say("undo (u) brings your changes back");
        }
        self.view.forget_all();
        self.arrive();
    }

    /// Makes the present the start, by way of the scene that saving would write.
    pub(super) fn start_here(&mut self) {
        self.pointer.let_go(&mut self.desk);
        let edit = Edit::work("the new start");
        match self.desk.edit(edit, |it| Simulation::new(&it.to_scene()).map(|new| *it = new)) {
            Ok(()) => {
                self.desk.begin_run();
                self.view.chosen_ball = None;
                self.choose(Subject::World);
                self.view.forget_all();
                self.arrive();
                self.say("the clock is at 0, and a restart comes back to here");
            }
            Err(error) => self.say(error.to_string()),
        }
    }
}
