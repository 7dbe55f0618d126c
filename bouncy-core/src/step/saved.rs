//! Filling a blank world from a snapshot.

use super::Engine;
use crate::Vec2;
use crate::bodies::flags;
use crate::forces::Source;
use crate::links::{Links, Pull};
use crate::snapshot::{Lasting, Reader, require};

impl Engine<'_> {
    /// Makes room for so many contacts, and says whether that was possible.
    pub fn reserve_contacts(&mut self, count: usize) -> bool {
        self.contacts.holds(count)
    }

    /// The settings are in place, and there is room for the rest.
    pub fn restore(&mut self, lasting: &Lasting) {
        let Lasting {
            settings: _,
            air,
            table_friction,
            clock,
            holds,
            balls,
            obstacles,
            links,
            attractors,
            sightings,
            touches,
        } = lasting;
        (*self.clock, *self.holds) = (*clock, holds.clone());
        self.bodies.restore(balls);
        self.surfaces.obstacles.restore(obstacles);
        for ball in 0..self.bodies.len() {
            let held = if holds.has(self.bodies.slot(ball)) { flags::HELD } else { 0 };
            // It may be on a surface.
            self.bodies.raise(ball, held | flags::MOVED | flags::LYING);
            self.broadphase.note_misplaced();
        }
        for [sensor, slot] in sightings.iter() {
            self.log.sightings.set(sensor as usize, slot, true);
        }
        self.bodies.with_annex(|_, annex| {
            let forces = &mut annex.book.forces;
            (forces.air, forces.table_friction) = (*air, *table_friction);
            forces.sources = attractors.restore(annex.source_slots);
            attractors.iter().for_each(|(slot, it)| annex.sources[slot] = Source(it));
            for (slot, row) in balls.iter() {
                annex.fittings[slot].force = row.force;
                forces.pushed += u32::from(row.force != Vec2::ZERO);
            }
        });
        Links::of(&mut self.bodies, |table| table.restore(links));
        self.bodies.with_ledger(|_, mut ledger, _| ledger.restore(touches));
        self.follow_forces();
    }

    /// Adds the solver's memory to a world that has just been restored. If that is `None`, the
    /// memory does not fit the rest, and the world must be restored again.
    pub fn recall(&mut self, lasting: &Lasting, input: &mut Reader) -> Option<()> {
        let Self { bodies, surfaces, contacts, broadphase, .. } = self;
        (*self.islands, *self.solver) = (input.take()?, input.take()?);
        let last_pull = input.take()?;
        bodies.with_annex(|_, annex| annex.book.forces.last_pull = last_pull);
        let has_work = bodies.recall(input, &lasting.balls, self.holds)?;
        surfaces.obstacles.recall(input)?;
        let pulls = input.table::<Pull>()?;
        require(pulls.iter().all(|pull| pull.is_sound()))?;
        Links::of(bodies, |links| links.recall(&pulls));
        let (is_incomplete, settled, lists) = (input.take()?, input.table()?, input.table()?);
        bodies.with_ledger(|_, mut ledger, _| ledger.recall(is_incomplete, &settled, &lists));
        contacts.recall(input, bodies, &surfaces.obstacles, has_work)?;
        broadphase.recall(input, bodies, has_work)
    }
}
