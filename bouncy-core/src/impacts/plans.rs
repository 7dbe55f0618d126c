//! Planning again after an impact, where the forces differ from ball to ball.

use super::{Bouncer, Impacts, Outcome};
use crate::bodies::flags;
use crate::forces::Fields;
use crate::links::Links;
use crate::simd::Lanes;
use crate::surfaces::Disc;

impl Bouncer<'_, '_> {
    fn time_left(&self, time: f32) -> f32 {
        (self.frame.length - time).greater(self.frame.instant())
    }

    /// Plans the rest of the frame for a ball that has no links and is not solved.
    fn replan(&mut self, ball: usize, time: f32, is_lying: bool) {
        let (left, surfaces) = (self.time_left(time), self.surfaces);
        self.bodies.with_annex(|bodies, annex| {
            let fields = Fields::new(surfaces.edges.settings(), &annex.book.forces, annex.sources);
            let force = annex.fittings[bodies.slot(ball) as usize].force;
            if !is_lying && !bodies.is(ball, flags::HELD | flags::INERT) {
                let plan = fields.plan_flight(bodies, ball, force, left);
                return bodies.set_plan(ball, plan);
            }
            let mut pull = fields.on_held(bodies, ball, force, left);
            if fields.table_friction > 0.0 {
                // The table opposes the way that the ball's surfaces leave it.
                let disc = Disc::of(bodies, ball, time);
                let wanted =
                    surfaces.admit(&disc, (disc.velocity + pull * left) * left) / (left * left);
                pull -= wanted * (fields.table_friction / wanted.length()).lesser(1.0);
            }
            bodies.plan_steady(ball, pull);
        });
    }
}

impl Impacts<'_, '_> {
    /// Gives a ball whose course has changed a new plan. Its caller searches for its next event.
    pub fn plan_again(&mut self, ball: usize, time: f32, outcome: Outcome) {
        let bodies = &mut *self.bouncer.bodies;
        if let Some(links) = bodies.link_code().filter(|_| bodies.is_linked(ball)) {
            (links.replan)(self, ball, time);
        } else if !bodies.is(ball, flags::SOLVED) {
            let is_lying = outcome != Outcome::Free || bodies.is(ball, flags::LYING);
            self.bouncer.replan(ball, time, is_lying);
        }
        self.take_plan(ball);
    }

    fn take_plan(&mut self, ball: usize) {
        let Bouncer { bodies, frame, .. } = &mut self.bouncer;
        if !bodies.is(ball, flags::SOLVED) {
            let pull = frame.field.pull(bodies, ball);
            bodies.set_acceleration(ball, pull, 0.0);
        }
    }

    /// Plans again for a struck ball's group, and sets the others that it has alerted on their way.
    pub fn plan_group_again(&mut self, struck: usize, time: f32) {
        let (left, settings) =
            (self.bouncer.time_left(time), self.bouncer.surfaces.edges.settings());
        let members =
            Links::of(self.bouncer.bodies, |links| links.fly_again(struck, settings, time, left));
        self.bouncer.budget.note(members.len());
        for searches in [false, true] {
            for node in members.clone() {
                let ball = Links::of(self.bouncer.bodies, |links| links.ball_at(node));
                if ball != struck && self.bouncer.bodies.is(ball, flags::ALERT) {
                    if searches {
                        self.bouncer.bodies.lower(ball, flags::ALERT);
                        self.foresee(ball, 0);
                    } else {
                        self.bouncer.cap_speed(ball);
                        self.take_plan(ball);
                        self.queue.turn(ball);
                        if self.bouncer.bodies.is(ball, flags::LYING) {
                            self.set_support(ball, time, Outcome::Lying);
                        }
                    }
                }
            }
        }
        self.bouncer.bodies.lower(struck, flags::ALERT);
    }

    pub fn catch_up_group(bouncer: &mut Bouncer, ball: usize, time: f32) {
        let surfaces = bouncer.surfaces;
        for node in Links::of(bouncer.bodies, |links| links.members_with(ball)) {
            let member = Links::of(bouncer.bodies, |links| links.ball_at(node));
            bouncer.advance(member, time);
        }
        Links::of(bouncer.bodies, |links| links.catch_up(ball, surfaces, time));
    }
}
