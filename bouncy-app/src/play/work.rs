//! A scene as the user has it now, and the start that it goes back to.

use std::rc::Rc;

use crate::{Overlay, SceneError, Simulation, Source};

/// Counts edits, so that two moments with the same one differ only by what time and play did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Revision(u64);

impl Revision {
    pub const AS_OPENED: Self = Self(0);

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// Sizes that are usual in a scene. They hold still while it is edited, so sliders can span them.
#[derive(Clone, Copy)]
pub(super) struct Usual {
    /// The box's longer side.
    pub length: f32,
    /// The scene's own strength, or one that suits its box.
    pub gravity: f32,
    pub mass: f32,
    pub radius: f32,
}

#[derive(Clone)]
pub(super) struct Work {
    pub source: Rc<Source>,
    pub simulation: Simulation,
    pub revision: Revision,
    /// The scene before its first step, with the edits that were made then.
    pub start: Rc<Simulation>,
    start_revision: Revision,
    pub usual: Usual,
    /// The overlays that its source asks for.
    pub show: Vec<Overlay>,
    /// Pixels to a unit of length, for a box that follows the screen.
    pub follow_scale: Option<f32>,
    /// Changes whenever time starts over.
    pub run: u64,
}

impl Work {
    pub fn open(source: &Source) -> Result<Self, SceneError> {
        let start = source.start()?;
        let (size, radius) = (start.size(), start.click_radius());
        let first = start.world().iter().next().map(|(_, ball)| ball.mass);
        let usual = Usual {
            length: size.x.max(size.y),
            gravity: Some(start.world().gravity().length())
                .filter(|&it| it > 0.0)
                .unwrap_or(size.y),
            mass: first.unwrap_or(start.click_mass()),
            radius,
        };
        Ok(Self {
            source: Rc::new(source.clone()),
            simulation: start.clone(),
            revision: Revision::AS_OPENED,
            show: start.look().show.clone(),
            start: Rc::new(start),
            start_revision: Revision::AS_OPENED,
            usual,
            follow_scale: None,
            run: 0,
        })
    }

    pub fn is_edited(&self) -> bool {
        self.revision != Revision::AS_OPENED
    }

    /// Edits made before the first step are the set-up, which a restart keeps.
    pub fn adopt_setup(&mut self) {
        if self.simulation.steps() == 0 && self.revision != self.start_revision {
            (self.start, self.start_revision) = (Rc::new(self.simulation.clone()), self.revision);
        }
    }

    /// Whether the start has every edit that the present has.
    pub fn is_as_set_up(&self) -> bool {
        self.revision == self.start_revision
    }

    /// Says whether the change could be made.
    pub fn change_start<T, E>(
        &mut self,
        change: impl FnOnce(&mut Simulation) -> Result<T, E>,
    ) -> bool {
        let is_made = change(Rc::make_mut(&mut self.start)).is_ok();
        if is_made {
            self.start_revision = self.revision;
        }
        is_made
    }

    /// What to save when the user is not asked: the start, if all else follows from that.
    pub fn essence(&self) -> Self {
        if self.is_as_set_up() { self.restarted() } else { self.clone() }
    }

    pub fn restarted(&self) -> Self {
        let mut work = Self {
            source: self.source.clone(),
            simulation: (*self.start).clone(),
            revision: self.start_revision,
            start: self.start.clone(),
            show: self.show.clone(),
            ..*self
        };
        work.simulation.look_mut().show = self.simulation.look().show.clone();
        work.drop_held();
        work
    }

    /// A copy may be from a moment when a ball was in hand.
    pub fn drop_held(&mut self) {
        let world = self.simulation.world_mut();
        let held: Vec<_> = world.iter().map(|(id, _)| id).filter(|&id| world.is_held(id)).collect();
        held.into_iter().for_each(|id| world.release(id));
    }
}
