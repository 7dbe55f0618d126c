//! Choosing a thing, and reading and setting its properties.

use super::desk::Edit;
use super::properties::Property;
use super::table::Table;
use super::tool::Sizes;
use super::{Frontend, Playground, Subject, pick, tools};

impl Playground {
    /// The chosen thing, or the world if there is none or it is gone.
    pub fn chosen(&self) -> Subject {
        self.chosen.title(self.simulation()).map_or(Subject::World, |_| self.chosen)
    }

    pub fn choose(&mut self, subject: Subject) {
        (self.chosen, self.stale) = (subject, true);
        self.table = self.table.take().map(|_| Table::default());
        self.follow_chosen();
    }

    /// A ball's plot stays while something else is chosen.
    pub(super) fn follow_chosen(&mut self) {
        if let Subject::Ball(id) = self.chosen {
            self.view.chosen_ball = Some(id);
        }
    }

    pub fn title_of(&self, subject: Subject) -> String {
        subject.title(self.simulation()).unwrap_or_default()
    }

    pub fn properties(&self, subject: Subject) -> Vec<Property> {
        subject.properties(self.simulation(), self.desk.work.usual)
    }

    /// Sets a property from text, or says why not. It is undone together with all that is set until
    /// [`end_stroke`](Self::end_stroke).
    pub fn set(&mut self, subject: Subject, property: &Property, text: &str) -> Result<(), String> {
        let usual = self.desk.work.usual;
        let set = |it: &mut _| subject.set(it, usual, property, text);
        let edit = Edit::work(property.name);
        let now = match property.is_motion {
            true => self.desk.edit(edit, set)?,
            false => self.desk.edit_with_start(edit, set)?,
        };
        self.chosen = if self.chosen == subject { now } else { self.chosen };
        self.view.motion.forget();
        self.lay_out();
        Ok(())
    }

    pub fn end_stroke(&mut self) {
        self.desk.end_stroke();
    }

    /// Whether the chosen thing's properties are in sight.
    pub fn inspects(&self) -> bool {
        match self.frontend() {
            Frontend::Window | Frontend::Page => self.shows_inspector,
            Frontend::Terminal => self.table.is_some(),
        }
    }

    /// For a window that has lost the room for it, or got that back.
    pub fn show_inspector(&mut self, shows: bool) {
        (self.shows_inspector, self.stale) = (shows, true);
    }

    pub(super) fn toggle_inspector(&mut self) {
        if self.frontend() != Frontend::Terminal {
            self.shows_inspector = !self.shows_inspector;
        } else if self.table.take().is_none() {
            let (point, reach) = (self.pointer.point(&self.view), Sizes::of(&self.view).reach);
            let under = pick::thing_at(self.simulation().world(), point, reach, true);
            self.choose(under.filter(|_| self.pointer.has_moved()).unwrap_or(self.chosen));
            self.table = Some(Table::default());
        }
        self.lay_out();
    }

    pub(super) fn remove_chosen(&mut self) {
        match self.chosen() {
            thing if thing != Subject::World && self.inspects() => {
                self.desk.edit(Edit::work("erasing"), |it| tools::remove(it, &[thing])).ok();
            }
            _ => self.say("nothing is chosen"),
        }
    }
}
