//! The caller's changes to obstacles between steps. Each disturbs only what it touches.

use super::Engine;
use crate::bodies::flags;
use crate::broadphase::LEASH;
use crate::id::Key;
use crate::surfaces::Piece;
use crate::{Bounds, Obstacle, Vec2};

impl Engine<'_> {
    /// Adds an obstacle that is no machine, and neither moves nor has a belt.
    pub fn add_fixture(&mut self, piece: &Piece) -> Key {
        let key = self.surfaces.obstacles.add(piece);
        self.disturb_piece(key.slot as usize);
        if self.bodies.period.repeats() {
            self.disturb(key.slot as usize);
        }
        key
    }

    /// Adds any obstacle. A polyline's segments join `points`.
    pub fn add_obstacle(&mut self, obstacle: &Obstacle, points: &[Vec2]) -> Key {
        let key = self.surfaces.obstacles.add(&Piece::of(obstacle));
        let slot = key.slot as usize;
        self.surfaces.obstacles.string(slot, points, obstacle.shape.is_closed());
        self.rebuild(slot, obstacle, false);
        self.disturb(slot);
        key
    }

    pub fn change_obstacle(&mut self, slot: usize, old: &Obstacle, new: &Obstacle) {
        let is_felt = new.with_tag(old.tag) != *old;
        if is_felt {
            self.disturb(slot);
        }
        self.rebuild(slot, new, self.surfaces.obstacles.is_mover(slot));
        if is_felt {
            self.disturb(slot);
        }
    }

    pub fn remove_obstacle(&mut self, slot: usize) {
        self.disturb(slot);
        self.rebuild(slot, &Piece::BLANK.obstacle(), self.surfaces.obstacles.is_mover(slot));
        self.surfaces.obstacles.release(slot);
    }

    pub fn clear_obstacles(&mut self) {
        for ball in 0..self.bodies.len() {
            let (obstacles, reach) =
                (&self.surfaces.obstacles, (1.0 + LEASH) * self.bodies.radius(ball));
            if self.bodies.is(ball, flags::ASLEEP)
                && obstacles.may_reach(self.bodies.position(ball), reach, 0.0)
            {
                self.bodies.wake(ball);
            }
        }
        self.surfaces.obstacles.clear();
        self.log.sightings.clear();
        self.bodies.note_company();
    }

    fn rebuild(&mut self, slot: usize, new: &Obstacle, was_mover: bool) {
        let obstacles = &mut self.surfaces.obstacles;
        match obstacles.machinery.filter(|_| new.is_machine()).or(obstacles.machinery_of(slot)) {
            Some(machinery) => (machinery.refit)(obstacles, slot, new, &mut self.log.sightings),
            None => obstacles.set(slot, &Piece::of(new)),
        }
        obstacles.follow_change(slot, was_mover);
    }

    /// Wakes the balls that touch an obstacle that has come, gone or changed, and has them look to
    /// their support.
    fn disturb(&mut self, slot: usize) {
        for image in self.surfaces.obstacles.images_of(slot) {
            match self.surfaces.obstacles.machinery_of(slot) {
                Some(machinery) => (machinery.disturb)(self, image),
                None => self.disturb_piece(image),
            }
        }
    }

    fn disturb_piece(&mut self, slot: usize) {
        let (Piece { capsule, layers, .. }, bodies) =
            (self.surfaces.obstacles.get(slot), &mut self.bodies);
        let shift = self.surfaces.obstacles.shift(slot);
        let area = capsule.bounds();
        bodies.note_company();
        for ball in 0..bodies.len() {
            let (position, reach) = (bodies.position(ball), (1.0 + LEASH) * bodies.radius(ball));
            let position = shift.map_or(position, |shift| position - shift);
            if area.meets(Bounds::around(position, reach))
                && capsule.proximity(position).distance < reach
                && layers.meets(bodies.details(ball).layers)
            {
                bodies.wake(ball);
                bodies.raise(ball, flags::LYING);
            }
        }
    }
}
