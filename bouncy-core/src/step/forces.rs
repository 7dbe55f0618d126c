//! What a frame does for the forces that differ from ball to ball. The annex lends this table.

use super::Engine;
use crate::Vec2;
use crate::storage::AnnexMemory;

pub struct ForceCode {
    pub(super) detach: fn(&mut Engine, ball: usize),
    pub(super) detach_all: fn(&mut Engine),
}

pub(crate) static FORCE_CODE: ForceCode = ForceCode { detach, detach_all };

/// Takes its force and its links from a ball that is about to go.
fn detach(engine: &mut Engine, ball: usize) {
    engine.set_force(ball, Vec2::ZERO);
    engine.bodies.link_code().inspect(|links| (links.unlink)(engine, ball));
}

fn detach_all(engine: &mut Engine) {
    engine.clear_links();
    engine.bodies.with_annex(|_, annex| {
        annex.fittings.iter_mut().for_each(|fitting| fitting.force = Vec2::ZERO);
        annex.book.forces.pushed = 0;
    });
}

impl Engine<'_> {
    pub fn set_force(&mut self, ball: usize, force: Vec2) {
        self.bodies.with_annex(|bodies, annex| {
            let old =
                core::mem::replace(&mut annex.fittings[bodies.slot(ball) as usize].force, force);
            let pushed = &mut annex.book.forces.pushed;
            *pushed = *pushed + u32::from(force != Vec2::ZERO) - u32::from(old != Vec2::ZERO);
            if force != old {
                bodies.wake(ball);
            }
        });
        self.solver.go_stale();
    }

    /// Changes a force that acts on every ball, and wakes them if `change` says that it has.
    pub fn change_fields(&mut self, change: impl FnOnce(AnnexMemory) -> bool) {
        if self.bodies.with_annex(|_, annex| change(annex)) {
            self.bodies.wake_all();
            self.solver.go_stale();
        }
    }
}
