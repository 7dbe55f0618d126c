//! Balls that enter and leave sensors, and drop into pockets.

use super::Bouncer;
use crate::Passage;
use crate::bodies::flags;
use crate::broadphase::{TETHER, Tree};
use crate::events::count;
use crate::simd::Lanes;
use crate::surfaces::{Encounter, Part, rigs_in_use, sensors_in_use};

/// A ball that creeps out of a sensor has left it at this many skins, so that one which rolls along
/// it does not flicker.
const CLEAR: f32 = 4.0;

/// How a ball stands to one piece of a zone.
struct Standing {
    /// From the ball's rim.
    gap: f32,
    parting: f32,
    skin: f32,
    /// What rounding may hide of the gap.
    blur: f32,
    creep: f32,
}

impl Standing {
    fn has_entered(&self) -> bool {
        self.gap < -self.blur || (self.gap < self.blur && self.parting < 0.0)
    }

    fn has_left(&self) -> bool {
        let clear = (CLEAR - 1.0) * self.skin;
        self.gap > if self.parting < 0.0 { clear + self.blur } else { clear }
            || (self.gap > -self.blur && self.parting > self.creep)
    }

    fn has_dropped(&self, radius: f32) -> bool {
        self.gap + radius < self.skin + self.blur
    }
}

impl Bouncer<'_, '_> {
    fn standing(&self, ball: usize, part: Part, time: f32) -> Standing {
        let (position, radius) = (self.bodies.position(ball), self.bodies.radius(ball));
        let (touch, _) = part.measure(position, radius, time);
        let parting = (self.bodies.velocity(ball) - part.carried(position, time)).dot(touch.normal);
        let blur = touch.skin + parting.abs() * self.frame.instant();
        Standing {
            gap: touch.gap,
            parting,
            skin: touch.skin,
            blur,
            creep: self.frame.creep(radius),
        }
    }

    fn is_in_sensor(&self, ball: usize, part: Part) -> bool {
        let rig = part.piece.rig().filter(|_| part.rig.is_sensor);
        rig.is_some_and(|rig| self.log.sightings.has(rig, self.bodies.slot(ball)))
    }

    /// Whether a ball has left every piece of a sensor.
    fn is_out_of(&self, ball: usize, sensor: Part, time: f32) -> bool {
        let (position, radius) = (self.bodies.position(ball), self.bodies.radius(ball));
        let has_left = |part| self.standing(ball, part, time).has_left();
        let is_sibling = |part: &Part| part.piece.rig() == sensor.piece.rig();
        !sensor.piece.layers.meets(self.bodies.details(ball).layers)
            || (has_left(sensor)
                && self
                    .surfaces
                    .obstacles
                    .parts_near(position, (1.0 + TETHER) * radius)
                    .filter(is_sibling)
                    .all(has_left))
    }

    /// What is due now between a ball and a piece of a zone.
    fn passage(&self, ball: usize, part: Part, time: f32) -> Option<Passage> {
        let (standing, is_in) = (self.standing(ball, part, time), self.is_in_sensor(ball, part));
        if part.rig.is_sensor && !is_in && standing.has_entered() {
            Some(Passage::Entered)
        } else if part.rig.is_pocket && standing.has_dropped(self.bodies.radius(ball)) {
            Some(Passage::Pocketed)
        } else {
            (is_in && standing.has_left() && self.is_out_of(ball, part, time))
                .then_some(Passage::Left)
        }
    }

    /// How long after the time on its clock a ball may next cross into or out of a piece of a zone.
    pub(super) fn foresee_zone(&self, ball: usize, part: Part, horizon: f32) -> Option<f32> {
        let (now, radius) = (self.bodies.clock(ball), self.bodies.radius(ball));
        if self.passage(ball, part, now).is_some() {
            return Some(0.0);
        }
        let standing = self.standing(ball, part, now);
        let encounter = Encounter::new(part, &self.bodies.motion(ball), now, horizon);
        let arrival = |radius| encounter.arrival(radius, 0.0, false, &|_| true);
        let sensed = if !part.rig.is_sensor {
            None
        } else if !self.is_in_sensor(ball, part) {
            arrival(radius)
        } else if standing.has_left() {
            // Another piece has it.
            None
        } else if standing.gap < -standing.blur || standing.parting < -standing.creep {
            encounter.departure(radius, standing.blur)
        } else {
            encounter.departure(radius + CLEAR * standing.skin, standing.blur)
        };
        let dropped = part.rig.is_pocket.then(|| arrival(0.5 * standing.skin)).flatten();
        sensed.into_iter().chain(dropped).reduce(f32::lesser)
    }

    /// Carries out what is due between a ball and a piece of a zone.
    pub(super) fn cross_zone(&mut self, ball: usize, slot: usize, time: f32) {
        let part = self.surfaces.obstacles.part(slot);
        if self.bodies.is(ball, flags::DRAINED) {
            return;
        }
        match self.passage(ball, part, time) {
            Some(Passage::Pocketed) => {
                self.record_crossing(ball, slot, Passage::Pocketed, time);
                self.leave_sensors(ball, time);
                self.bodies.mark_pocketed(ball);
                count(&mut self.log.report.pocketed);
            }
            Some(passage) => self.record_crossing(ball, slot, passage, time),
            None => {}
        }
    }

    fn record_crossing(&mut self, ball: usize, slot: usize, passage: Passage, time: f32) {
        let obstacles = &self.surfaces.obstacles;
        if let Some(rig) = obstacles.get(slot).rig().filter(|_| passage != Passage::Pocketed) {
            self.log.sightings.set(rig, self.bodies.slot(ball), passage == Passage::Entered);
        }
        let zone = (obstacles.key(slot), obstacles.get(slot).tag);
        self.log.record_crossing(self.bodies, ball, zone, passage, self.frame.start + time);
    }

    /// For a ball that vanishes from where it is.
    pub fn leave_sensors(&mut self, ball: usize, time: f32) {
        let rigs = self.surfaces.obstacles.rigs();
        for (number, rig) in rigs[..sensors_in_use(rigs)].iter().enumerate() {
            if let Some(slot) =
                rig.slot().filter(|_| self.log.sightings.has(number, self.bodies.slot(ball)))
            {
                self.record_crossing(ball, slot, Passage::Left, time);
            }
        }
    }

    /// Between frames, finds the crossings that no flight has made: the caller may have moved a
    /// ball or a zone, and the solver may have shifted a ball.
    pub fn review_zones(&mut self, balls: &Tree) {
        let obstacles = &self.surfaces.obstacles;
        let rigs = obstacles.rigs();
        let mut from = 0;
        while let Some((sensor, slot)) = self.log.sightings.next(sensors_in_use(rigs), &mut from) {
            if let (Some(ball), Some(head)) = (self.bodies.index_of(slot), rigs[sensor].slot())
                && !self.bodies.is(ball, flags::ASLEEP)
                && self.is_out_of(ball, obstacles.part(head), 0.0)
            {
                self.record_crossing(ball, head, Passage::Left, 0.0);
            }
        }
        let zones = rigs[..rigs_in_use(rigs)].iter().filter(|rig| rig.is_zone());
        let pieces = zones.filter_map(|rig| rig.slot()).flat_map(|head| obstacles.pieces_of(head));
        for slot in pieces.flat_map(|slot| obstacles.images_of(slot)) {
            let part = obstacles.part(slot);
            let mut walk = balls.search(obstacles.path(slot));
            while let Some(ball) = balls.next(&mut walk) {
                if !self.bodies.is(ball, flags::ASLEEP)
                    && part.piece.layers.meets(self.bodies.details(ball).layers)
                    && (part.rig.is_pocket || !self.is_in_sensor(ball, part))
                {
                    self.cross_zone(ball, slot, 0.0);
                }
            }
        }
    }
}
