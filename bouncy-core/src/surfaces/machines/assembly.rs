//! Putting machines together and taking them apart.

use super::{Rig, rigs_in_use, sensors_in_use};
use crate::events::Sightings;
use crate::geometry::Capsule;
use crate::surfaces::{Obstacles, Piece};
use crate::{Obstacle, Vec2};

impl Obstacles<'_> {
    /// Gives an obstacle of one piece the segments between some points.
    pub fn string(&mut self, head: usize, points: &[Vec2], is_closed: bool) {
        let ends = points.iter().skip(1).chain(points.first().filter(|_| is_closed));
        let mut slot = head;
        for (number, (&from, &to)) in points.iter().zip(ends).enumerate() {
            if number > 0 {
                slot = self.append(head, slot);
            }
            let capsule = &mut self.pieces[slot].capsule;
            *capsule = Capsule { from, to, ..*capsule };
        }
    }

    /// Makes the obstacle in a slot into `new`. Either may be a machine, and there is room.
    pub fn refit(&mut self, slot: usize, new: &Obstacle, sightings: &mut Sightings) {
        let mut rig = *self.part(slot).rig;
        let old = rig.obstacle(self.get(slot));
        let is_same =
            new.shape == old.shape || (new.shape.is_polyline() && old.shape.is_polyline());
        let keeps_pieces = rig.slot().is_some() && new.is_machine() && is_same;
        if keeps_pieces {
            rig.change(&old, new);
        } else {
            rig = if new.is_machine() { Rig::new(slot, new) } else { Rig::BLANK };
        }
        if !(keeps_pieces || new.shape.is_polyline()) {
            self.truncate(slot);
            if new.shape.is_halved() {
                self.append(slot, slot);
            }
        }
        let (fresh, mut next) = (Piece::of(new), Some(slot));
        let number = self.get(slot).rig().unwrap_or(rigs_in_use(self.rigs));
        while let Some(piece) = next.map(|slot| &mut self.pieces[slot]) {
            let Capsule { from, to, .. } =
                if keeps_pieces || new.shape.is_polyline() { piece.capsule } else { fresh.capsule };
            piece.take_after(&Piece { capsule: Capsule { from, to, ..fresh.capsule }, ..fresh });
            next = piece.next();
        }
        self.install(number, rig, sightings);
    }

    /// Replaces a rig, and keeps the sensors first and the spare rigs last.
    fn install(&mut self, mut number: usize, rig: Rig, sightings: &mut Sightings) {
        let (sensors, in_use) = (sensors_in_use(self.rigs), rigs_in_use(self.rigs));
        let was_sensor = self.rigs[number].is_sensor;
        self.rigs[number] = rig;
        self.name_rig(number);
        if rig.is_sensor && !was_sensor {
            self.swap_rigs(number, sensors);
        } else if was_sensor && !rig.is_sensor {
            sightings.replace_sensor(number, sensors - 1);
            self.swap_rigs(number, sensors - 1);
            number = sensors - 1;
        }
        if rig.slot().is_none() {
            self.swap_rigs(number, in_use - 1);
        }
    }

    fn swap_rigs(&mut self, a: usize, b: usize) {
        self.rigs.swap(a, b);
        self.name_rig(a);
        self.name_rig(b);
    }

    /// Tells a rig's pieces its number.
    fn name_rig(&mut self, number: usize) {
        let (mut next, is_zone) = (self.rigs[number].slot(), self.rigs[number].is_zone());
        while let Some(piece) = next.map(|slot| &mut self.pieces[slot]) {
            piece.role = piece.role.with_rig(number, is_zone);
            next = piece.next();
        }
    }

    /// Moves a machine on, and says whether that was within the range of coordinates.
    pub fn advance_machine(
        &mut self,
        slot: usize,
        duration: f32,
        sightings: &mut Sightings,
    ) -> bool {
        let Piece { velocity, .. } = *self.get(slot);
        if self.get(slot).rig().is_some_and(|rig| self.rigs[rig].advance(velocity, duration)) {
            return true;
        }
        // One that needed its rig only to turn gives it back.
        let stopped = self.part(slot).rig.obstacle(self.get(slot));
        if !stopped.is_machine() {
            self.refit(slot, &stopped, sightings);
        }
        false
    }
}
