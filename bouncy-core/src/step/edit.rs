//! The caller's changes to balls and settings between steps. Each disturbs only what it touches.

use super::Engine;
use super::seams::transport;
use crate::bodies::flags;
use crate::broadphase::LEASH;
use crate::forces::{Field, Holds};
use crate::frame::GLANCE;
use crate::id::Key;
use crate::storage::Settings;
use crate::surfaces::Edges;
use crate::{Ball, Bounds, Edge, Error, Vec2};

/// The strongest change of velocity that a ball in a pile takes as a force, in radii a glance.
const NUDGE: f32 = 0.25;

impl Engine<'_> {
    pub fn add_ball(&mut self, ball: &Ball) -> Key {
        let index = self.bodies.add(ball);
        if self.bodies.period.repeats() {
            self.bodies.set_position(index, self.settings.fold(ball.position));
        }
        self.place_ball(index, None);
        self.bodies.key(index)
    }

    pub fn change_ball(&mut self, index: usize, old: &Ball, new: &Ball) {
        let physics = new.with_tag(old.tag).with_angle(old.angle);
        if physics != *old {
            self.bodies.wake(index);
        }
        let kept = self.bodies.position(index);
        self.bodies.write(index, new);
        // In a periodic box the caller has seen only an image.
        if self.bodies.period.repeats() {
            let lap = self.bodies.period.whole(kept - new.position);
            let position = if new.position == old.position { kept } else { new.position + lap };
            self.bodies.set_position(index, position);
            if position != kept {
                transport(&mut self.bodies, index, self.settings.fold(new.position));
            }
        }
        if (new.position, new.radius, new.layers) != (old.position, old.radius, old.layers) {
            let old_room = self.surfaces.edges.walls().room(old.radius);
            return self.place_ball(index, (new.position == old.position).then_some(old_room));
        }
        if physics.with_velocity(old.velocity).with_spin(old.spin) != *old {
            self.bodies.note_layout();
            self.bodies.mark(index, if new.mass == old.mass { 0 } else { flags::PLACED });
        }
        if new.velocity != old.velocity && self.bodies.is(index, flags::BOUND) {
            self.nudge(index, new.velocity - old.velocity);
        }
    }

    /// Notes a change to the velocity of a ball in lasting contact.
    fn nudge(&mut self, ball: usize, change: Vec2) {
        let so_far = if self.bodies.is(ball, flags::NUDGED) {
            self.bodies.acceleration(ball)
        } else {
            Vec2::ZERO
        };
        if change.length() <= NUDGE / GLANCE * self.bodies.radius(ball) {
            self.bodies.set_acceleration(ball, so_far + change / GLANCE, 0.0);
            self.bodies.mark(ball, flags::NUDGED);
        } else {
            self.bodies.note_company();
        }
    }

    /// `old_room` is where the ball could be before, if it has only changed size.
    fn place_ball(&mut self, index: usize, old_room: Option<Bounds>) {
        let position = self.bodies.position(index);
        self.admit(index, |edge| {
            old_room.is_some_and(|room| edge.clearance(&room, position) >= 0.0)
        });
        if old_room.is_none() {
            self.bodies.lower(index, flags::IN_ISLAND | flags::NUDGED);
            self.broadphase.note_misplaced();
        }
        self.bodies.mark(index, flags::PLACED | flags::MOVED);
        // It may be in an obstacle.
        self.bodies.raise(index, if self.surfaces.obstacles.is_empty() { 0 } else { flags::LYING });
        self.bodies.note_layout();
        self.broadphase.chart_ball(&self.bodies, index);
    }

    /// Puts a ball on each wall that it is outside, unless it is on its way in for the first time.
    fn admit(&mut self, ball: usize, was_inside: impl Fn(Edge) -> bool) {
        let (edges, bodies) = (&self.surfaces.edges, &mut self.bodies);
        let pull = Field::of(self.settings, bodies.census()).pull(bodies, ball);
        let room = edges.walls().room(bodies.radius(ball));
        for &edge in &Edge::ALL {
            let position = bodies.position(ball);
            if edge.clearance(&room, position) < 0.0
                && (was_inside(edge) || !edges.lets_in(edge, bodies.velocity(ball), pull))
            {
                bodies.set_position(ball, edge.with_component(position, room.line(edge)));
            }
        }
    }

    pub fn remove_ball(&mut self, index: usize) {
        self.bodies.force_code().inspect(|forces| (forces.detach)(self, index));
        self.release(index);
        self.log.sightings.forget_ball(self.bodies.slot(index));
        self.contacts.name_by_slot(&self.bodies);
        self.bodies.remove(index);
        self.broadphase.chart_ball(&self.bodies, index);
        self.broadphase.note_misplaced();
    }

    pub fn clear_balls(&mut self) {
        self.bodies.force_code().inspect(|forces| (forces.detach_all)(self));
        self.bodies.clear();
        self.broadphase.drop_chart();
        self.contacts.clear();
        self.log.sightings.clear();
        *self.holds = Holds::NONE;
    }

    pub fn hold(&mut self, ball: usize, target: Vec2) -> Result<(), Error> {
        self.holds.hold(&mut self.bodies, ball, target)
    }

    pub fn release(&mut self, ball: usize) {
        self.holds.release(&mut self.bodies, ball);
    }

    #[cfg(feature = "lane-choice")]
    pub fn drop_chart(&mut self) {
        self.broadphase.drop_chart();
    }

    pub fn wake_all(&mut self) {
        self.bodies.wake_all();
    }

    /// For when balls start or stop meeting: flight alone keeps no tree and no contacts.
    pub fn forget_contacts(&mut self) {
        self.bodies.wake_all();
        self.contacts.clear();
        for ball in 0..self.bodies.len() {
            self.bodies.lower(ball, flags::IN_ISLAND | flags::NUDGED);
        }
        self.bodies.note_layout();
    }

    pub fn follow_forces(&mut self) {
        self.islands.follow_forces(&mut self.bodies, self.settings);
        self.solver.go_stale();
    }

    /// Wakes the balls at each edge that has changed, and brings them within the new walls.
    pub fn follow_edges(&mut self, old: &Settings) {
        if let Some(seams) = self.settings.extras().and_then(|extras| extras.seams) {
            (seams.follow_box)(self, old);
        }
        let side = |settings: &Settings, edge| {
            settings.has_box.then(|| (settings.bounds.line(edge), settings.boundary(edge)))
        };
        let has_changed = |edge| side(old, edge) != side(self.settings, edge);
        let (changed, old) = (Edge::those(has_changed), Edges::of(old));
        if changed.clone().next().is_none() {
            return;
        }
        for ball in 0..self.bodies.len() {
            let (position, radius) = (self.bodies.position(ball), self.bodies.radius(ball));
            let (old_lines, lines) = (old.lines(radius), self.surfaces.edges.lines(radius));
            let gap = |edge: Edge| {
                edge.clearance(&old_lines, position).min(edge.clearance(&lines, position))
            };
            // Where the box is too small for a ball, one edge moves the other's line too.
            if changed
                .clone()
                .any(|edge| gap(edge).min(gap(edge.opposite()) + LEASH * radius) < LEASH * radius)
            {
                self.bodies.wake(ball);
                self.admit(ball, |edge| {
                    old.walls().has(edge) && edge.clearance(&old_lines, position) >= 0.0
                });
            }
        }
        self.bodies.note_layout();
        self.broadphase.chart_all(&self.bodies);
    }
}
