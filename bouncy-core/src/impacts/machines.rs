//! Foreseeing and meeting the pieces of machines.

use super::{Bearing, Bouncer, Impacts, NEAR_ENOUGH};
use crate::Vec2;
use crate::bodies::flags;
use crate::islands::Stiffness;
use crate::simd::Lanes;
use crate::surfaces::{Disc, Encounter, TOUCHING, Touch, rounded_speed};

/// A ball that is held up meets the surface that it slides on this many skins further in. Its
/// parabolas stray by less.
const GIVE: f32 = 3.0;
/// A solved ball rides a surface that it approaches by no more than the press of this part of a
/// substep. The solver's own chords leave half.
const RIDING: f32 = 0.6;

impl Bouncer<'_, '_> {
    /// How long after the time on its clock a ball meets a machine's piece, within `horizon`.
    pub fn foresee_machine(&self, ball: usize, slot: usize, horizon: f32) -> Option<f32> {
        let (bodies, obstacles) = (&*self.bodies, &self.surfaces.obstacles);
        let (part, motion, now) = (obstacles.part(slot), bodies.motion(ball), bodies.clock(ball));
        if part.rig.is_zone() {
            return self.foresee_zone(ball, part, horizon);
        }
        let disc = Disc { velocity: motion.velocity, ..Disc::of(bodies, ball, now) };
        let (touch, is_on_end) = part.measure(disc.position, disc.radius, now);
        let (carried, mut radius) = (part.carried(disc.position, now), disc.radius);
        let stops = |time: f32| {
            part.way(now).is_none()
                || obstacles
                    .touch_machine(slot, motion.position_at(time), disc.radius, now + time)
                    .gap
                    .is_finite()
        };
        let (closing, slack, is_on) = (carried - disc.velocity, TOUCHING * touch.skin, stops(0.0));
        if bodies.is(ball, flags::LYING | flags::SOLVED) && touch.gap <= slack && is_on {
            let approach = closing.dot(touch.normal);
            // The solver keeps a ball on what it has listed, by changing its course in every substep.
            let press = part.pressed(&touch, &disc, Vec2::ZERO, 0.0);
            let substep = self.frame.length.lesser(1.0 / Stiffness::of(bodies, ball).frequency());
            if bodies.word(ball) & (flags::SOLVED | flags::STRAYED) == flags::SOLVED
                && press != 0.0
                && !is_on_end
                && approach <= RIDING * press.abs() * substep + self.frame.creep(radius)
            {
                return None;
            }
            let grazes =
                is_on_end && approach * approach * radius <= 2.0 * slack * closing.length_squared();
            if grazes || approach <= rounded_speed(disc.velocity, radius) {
                radius += touch.gap.lesser(0.0) - GIVE * touch.skin;
            }
        }
        // A ball whose centre is on the line has no side to be kept on.
        if radius + part.piece.capsule.radius <= 2.0 * touch.skin {
            return None;
        }
        let encounter = Encounter::new(part, &motion, now, horizon);
        // A curve that leaves a ball's floor at a tangent takes it over there, before it sinks in.
        let is_lying = is_on_end && bodies.is(ball, flags::LYING);
        let entrance =
            is_lying.then(|| encounter.entrance(disc.radius, slack, 2.0 * touch.skin)).flatten();
        encounter
            .arrival(radius, touch.skin, is_on, &stops)
            .into_iter()
            .chain(entrance)
            .reduce(f32::lesser)
    }

    /// The [`bearing`](Self::bearing) of a machine's piece.
    pub fn bearing_of_machine(
        &self,
        ball: usize,
        slot: usize,
        touch: &Touch,
        time: f32,
    ) -> Bearing {
        let (part, disc) = (self.surfaces.obstacles.part(slot), &Disc::of(self.bodies, ball, time));
        Bearing {
            carried: part.carried(disc.position, time),
            rubbed: part
                .material_drift(time)
                .velocity_at(disc.position - touch.normal * disc.radius),
            pressed: part.pressed(
                touch,
                disc,
                self.frame.field.pull(self.bodies, ball),
                self.frame.glance,
            ),
        }
    }
}

impl Impacts<'_, '_> {
    /// Takes the event of a ball and a machine's piece, and says whether that is an impact.
    pub fn meet_machine(&mut self, ball: usize, slot: usize, time: f32) -> bool {
        let bouncer = &mut self.bouncer;
        let obstacles = &bouncer.surfaces.obstacles;
        let (part, disc) = (obstacles.part(slot), Disc::of(bouncer.bodies, ball, time));
        if part.rig.is_zone() {
            bouncer.cross_zone(ball, slot, time);
            if bouncer.bodies.is(ball, flags::DRAINED) {
                bouncer.bodies.lower(ball, flags::LYING);
                self.queue.turn(ball);
            }
            return false;
        }
        // A search that has taken too many steps ends in a false alarm.
        let touch = obstacles.touch_machine(slot, disc.position, disc.radius, time);
        let speed = (part.carried(disc.position, time) - disc.velocity).taxicab();
        touch.gap <= NEAR_ENOUGH * touch.skin + speed * bouncer.frame.instant()
    }
}
