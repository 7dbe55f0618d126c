//! The caller's changes between steps, and what each one puts out of date.

use super::{Engine, Fence};
use crate::id::Key;
use crate::simd::Lanes;
use crate::store::{ContactBook, Placed, flags};
use crate::{Ball, Bounds, Edge, Layers, Obstacle, Vec2};

impl Engine<'_> {
    pub fn add_ball(&mut self, ball: &Ball) -> Key {
        let index = self.len();
        let key = self.ball_slots.take(self.balls.slots, index);
        self.balls.details[index].slot = key.slot;
        self.balls.flags[index] = 0;
        self.place_ball(index, ball, None);
        key
    }

    pub fn change_ball(&mut self, index: usize, old: &Ball, new: &Ball) {
        let physics = new.with_tag(old.tag).with_angle(old.angle);
        if physics != *old {
            self.wake(index);
        }
        if (new.position, new.radius, new.layers) != (old.position, old.radius, old.layers) {
            let kept_inside = (new.position == old.position).then(|| self.walls.room(old.radius));
            return self.place_ball(index, new, kept_inside);
        }
        self.write_ball(index, new);
        if physics.with_velocity(old.velocity).with_spin(old.spin) != *old {
            self.reshape();
        }
        // A nudge no stronger than a few steps of gravity is a force, which the contacts can carry.
        let nudge = 4.0 * super::GLANCE * self.settings.gravity.length();
        if (new.velocity - old.velocity).length() > nudge || new.mass != old.mass {
            self.mark(index, flags::KICKED);
            self.contacts.book.current = false;
        }
    }

    fn place_ball(&mut self, index: usize, ball: &Ball, old_room: Option<Bounds>) {
        self.write_ball(index, ball);
        self.admit(index, |edge| {
            old_room.is_some_and(|room| edge.clearance(&room, ball.position) >= 0.0)
        });
        self.balls.lower(index, flags::LOADED | flags::PROPPED | flags::PILED);
        self.mark(index, flags::FRESH | flags::MOVED);
        self.census.misplaced += usize::from(old_room.is_none());
        self.reshape();
    }

    fn write_ball(&mut self, index: usize, ball: &Ball) {
        self.balls.write(index, ball);
        self.census.spinning |=
            ball.spin != 0.0 || ball.angle != 0.0 || ball.friction + ball.rolling_resistance > 0.0;
        self.census.has_scaled_gravity |= ball.gravity_scale != 1.0;
        self.census.largest_gravity_scale =
            ball.gravity_scale.abs().greater(self.census.largest_gravity_scale);
        let grip = [ball.friction, ball.rolling_resistance];
        self.census.has_mixed_grip |= self.len() > 1 && grip != self.census.grip;
        self.census.grip = grip;
        self.census.rolling |= ball.rolling_resistance > 0.0;
        self.census.layered |= ball.layers != Layers::ALL;
    }

    /// Puts a ball on each wall that it is outside, unless it is on its way in for the first time.
    fn admit(&mut self, ball: usize, was_inside: impl Fn(Edge) -> bool) {
        let room = self.walls.room(self.balls.radius(ball));
        for edge in Edge::ALL {
            let position = self.balls.position(ball);
            if edge.clearance(&room, position) < 0.0
                && (was_inside(edge) || !self.lets_in(edge, ball))
            {
                self.balls.set_position(ball, edge.with_component(position, room.line(edge)));
                self.mark(ball, flags::FRESH);
            }
        }
    }

    pub fn remove_ball(&mut self, index: usize) {
        self.wake(index);
        self.release(index);
        self.contacts.name_by_slot(self.balls.details);
        let (slot, last) = (self.balls.details[index].slot, self.len() - 1);
        self.balls.relocate(last, index);
        self.ball_slots.release(self.balls.slots, slot as usize);
        self.census.misplaced += 1;
        self.reshape();
    }

    pub fn clear_balls(&mut self) {
        self.ball_slots.clear(self.balls.slots);
        self.census.clear();
        self.forget_contacts();
    }

    /// Notes that the tree and the contact list no longer fit the balls.
    pub(super) fn reshape(&mut self) {
        self.census.reshaped = true;
        self.census.awake = 0..self.len();
        self.contacts.book.current = false;
    }

    pub fn forget_contacts(&mut self) {
        *self.contacts.book = ContactBook::EMPTY;
        self.refresh_all();
    }

    /// Treats every ball as just placed.
    pub(super) fn refresh_all(&mut self) {
        for ball in 0..self.len() {
            self.balls.flags[ball] &= flags::HELD;
            self.mark(ball, flags::FRESH | flags::MOVED);
        }
        self.reshape();
    }

    pub fn fit_to_walls(&mut self, old_walls: &Fence) {
        for ball in 0..self.len() {
            let (room, position) =
                (old_walls.room(self.balls.radius(ball)), self.balls.position(ball));
            self.admit(ball, |edge| old_walls.has(edge) && edge.clearance(&room, position) >= 0.0);
        }
        self.reshape();
        self.let_off_pressure();
    }

    /// Balls squeezed far beyond their weight would be flung when what squeezes them gives way.
    fn let_off_pressure(&mut self) {
        if self.contacts.book.jammed || self.contacts.book.pace.extra_substeps >= 8 {
            self.wake_all();
            self.forget_contacts();
        }
    }

    pub fn add_obstacle(&mut self, obstacle: &Obstacle) -> Key {
        let key = self.obstacles.book.slots.take(self.obstacles.slots, 0);
        self.obstacles.placed[key.slot as usize] =
            Placed { obstacle: *obstacle, mobile: obstacle.velocity != Vec2::ZERO };
        self.obstacles.book.sorted = false;
        self.disturb(obstacle);
        key
    }

    pub fn change_obstacle(&mut self, slot: usize, new: &Obstacle) {
        let Placed { obstacle: old, mobile: was_mobile } = self.obstacles.placed[slot];
        let mobile = was_mobile || new.shape != old.shape || new.velocity != Vec2::ZERO;
        self.obstacles.placed[slot] = Placed { obstacle: *new, mobile };
        self.obstacles.book.sorted &= mobile == was_mobile;
        if new.with_tag(old.tag) != old {
            self.disturb(&old);
            self.disturb(new);
        }
    }

    pub fn remove_obstacle(&mut self, slot: usize) {
        let obstacle = *self.obstacles.get(slot);
        self.obstacles.book.slots.release(self.obstacles.slots, slot);
        self.obstacles.book.sorted = false;
        self.disturb(&obstacle);
        self.let_off_pressure();
    }

    pub fn clear_obstacles(&mut self) {
        if self.obstacles.book.slots.len > 0 {
            self.obstacles.book.slots.clear(self.obstacles.slots);
            self.obstacles.book.sorted = false;
            self.contacts.book.current = false;
            self.wake_all();
            self.let_off_pressure();
        }
    }

    /// Wakes the balls that touch an obstacle that has come, gone or changed.
    fn disturb(&mut self, obstacle: &Obstacle) {
        self.contacts.book.current = false;
        self.census.spinning |= obstacle.surface.friction.is_some();
        let capsule = obstacle.shape.capsule();
        for ball in 0..self.len() {
            if self.census.asleep == 0 {
                return;
            }
            if self.balls.is(ball, flags::ASLEEP)
                && capsule.proximity(self.balls.position(ball)).distance
                    < 1.1 * self.balls.radius(ball)
            {
                self.wake(ball);
            }
        }
    }
}
