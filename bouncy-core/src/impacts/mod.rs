//! Impacts, in time order. Each ball has a clock of its own, and moves only when something happens to it.

mod advance;
mod bounce;
mod foresight;
mod machines;
mod plans;
mod queue;
mod ties;
mod wedges;
mod zones;

pub(crate) use advance::advance_all;
pub(crate) use bounce::{Bearing, Bouncer, Outcome, Rule};
pub(crate) use foresight::{Course, Meeting, foresee_obstacles, foresee_pair};
pub(crate) use queue::{Agenda, Due, Queue};

use crate::Vec2;
use crate::bodies::flags;
use crate::broadphase::Broadphase;
use crate::events::Budget;
use crate::geometry::skin;
use crate::islands::{Stiffness, bind};
use crate::simd::Lanes;
use crate::solver::{Schedule, lasting};
use crate::storage::Scratch;
use crate::surfaces::Other;
use core::ops::Range;
use queue::Event;

/// Below this many balls, all that an impact reads is in the cache.
const CACHED_BALLS: usize = 16_384;
/// A solved ball's events are guesses. They have come true within this many skins.
const NEAR_ENOUGH: f32 = 25.0;
/// Balls are a crowd once their impacts in one frame would each have taken this much of their energy.
const CROWD_LOSS: f32 = 1.0;

/// A surface hurls a ball that it gives this many times the field's acceleration.
const HURLED: f32 = 1.5;

/// No ball is supported anew after this part of a frame, where a part of the rest would round to no time.
const LAST_SUPPORT: f32 = 1.0 - 16.0 * f32::EPSILON;

/// How two balls come away from an impact.
struct Strike {
    is_stuck: bool,
    /// They are in lasting contact, and the solver does not have both yet.
    is_waiting: bool,
}

pub(crate) struct Impacts<'s, 'a> {
    bouncer: Bouncer<'s, 'a>,
    queue: &'s mut Queue<'a>,
    broadphase: &'s mut Broadphase<'a>,
    scratch: &'s mut Scratch<'a>,
}

impl<'s, 'a> Impacts<'s, 'a> {
    #[inline]
    pub fn new(
        bouncer: Bouncer<'s, 'a>,
        queue: &'s mut Queue<'a>,
        broadphase: &'s mut Broadphase<'a>,
        scratch: &'s mut Scratch<'a>,
    ) -> Self {
        Self { bouncer, queue, broadphase, scratch }
    }

    /// Runs every event that is due by `horizon`, and all that follow from them. Gives the time at
    /// which the frame ends early, if it does.
    #[inline(never)]
    pub fn run_until(&mut self, horizon: f32, schedule: &Schedule) -> Option<f32> {
        while let Some(Event { time, ball, other }) = self.queue.pop(horizon) {
            self.prefetch_next();

            self.bouncer.advance(ball, time);
            match other {
                None => self.look_again(ball, 0, time),
                Some(Other::Lookout(lookouts)) => self.look_again(ball, lookouts, time),
                Some(other)
                    if self.is_tied(ball, other, time) && self.strike_together(ball, time) => {}
                Some(Other::Ball(other)) => {
                    let strike = self.strike_ball(ball, other, time);
                    if let Some(Strike { is_stuck, is_waiting }) = strike {
                        for &ball in &[ball, other] {
                            self.change_course(ball, time, Outcome::Free);
                        }
                        if is_stuck {
                            self.prop(ball, other);
                            self.prop(other, ball);
                        }
                        if is_waiting
                            && self.bouncer.budget.note_waiting()
                            && time <= self.bouncer.frame.ends_early_until
                        {
                            return Some(time);
                        }
                    }
                    self.foresee_both(ball, other);
                }
                Some(surface) => {
                    if let Some(outcome) = self.strike_surface(ball, surface, time, schedule) {
                        self.change_course(ball, time, outcome);
                        self.foresee(ball, 0);
                    } else {
                        self.look_again(ball, 0, time);
                    }
                }
            }
            let Bouncer { bodies, frame, .. } = &mut self.bouncer;
            if bodies
                .link_code()
                .is_some_and(|links| time <= frame.ends_early_until && (links.is_hurried)(bodies))
            {
                return Some(time);
            }
        }
        None
    }

    /// At the start of a frame, sets the free balls with one of the flags in `bits` on their surfaces.
    pub fn support_all(&mut self, bits: u32) {
        let mut span = self.bouncer.bodies.awake();
        while let Some(ball) = self.bouncer.bodies.next_with(bits, &mut span) {
            self.bouncer.bodies.lower(ball, flags::MARKED);
            self.replan(ball, 0.0, Outcome::Lying);
            self.lay(ball, 0.0, Outcome::Lying);
            // The search for pairs allows for no more than the field's acceleration.
            let Bouncer { bodies, frame, .. } = &mut self.bouncer;
            if bodies.acceleration(ball).length() > HURLED * frame.pull {
                bodies.raise(ball, flags::ALERT);
            }
        }
    }

    /// Foresees for the balls that have asked. Those that only look for surfaces look `ahead` seconds.
    pub fn answer_alerts(&mut self, mut span: Range<usize>, time: f32, ahead: f32) {
        const ASKING: u32 = flags::ALERT | flags::NEAR_SURFACE;
        while let Some(ball) = self.bouncer.bodies.next_with(ASKING | flags::STRAYED, &mut span) {
            let bodies = &mut *self.bouncer.bodies;
            let is_alert = bodies.is(ball, flags::ALERT);
            bodies.lower(ball, ASKING);
            if is_alert {
                self.foresee(ball, 0);
            } else if bodies.clock(ball) == time {
                self.foresee_surfaces(ball, ahead);
            }
        }
    }

    /// Events leap about a large world, and would otherwise wait on memory for each column in turn.
    #[inline(always)]
    fn prefetch_next(&self) {
        if !cfg!(small) && self.bouncer.bodies.len() >= CACHED_BALLS {
            for ball in self.queue.peek().into_iter().flatten() {
                self.bouncer.bodies.prefetch(ball);
                self.broadphase.tree().prefetch(ball);
            }
        }
    }

    #[inline(never)]
    fn look_again(&mut self, ball: usize, lookouts: u32, time: f32) {
        let is_lying = self.bouncer.bodies.is(ball, flags::LYING);
        // Every substep can send a solved ball through all its lookouts again, so it pays for them.
        if is_lying || (lookouts > 0 && self.bouncer.bodies.is(ball, flags::SOLVED)) {
            self.bouncer.rule_for(ball);
        }
        if is_lying {
            let before = self.bouncer.bodies.acceleration(ball);
            self.set_support(ball, time, Outcome::Lying);
            // Two balls that voided each other's events for nothing would do so for ever.
            let (bodies, left) = (&self.bouncer.bodies, self.bouncer.frame.length - time);
            if (bodies.acceleration(ball) - before).taxicab() * left * left
                > skin(bodies.radius(ball), 0.0)
            {
                self.queue.void_events_with(ball);
            }
        }
        self.foresee(ball, lookouts);
    }

    /// Starts a ball on a new course along the surfaces that it lies on.
    #[inline(always)]
    fn lay(&mut self, ball: usize, time: f32, outcome: Outcome) {
        self.queue.turn(ball);
        self.set_support(ball, time, outcome);
    }

    /// A solved ball keeps its own acceleration.
    fn set_support(&mut self, ball: usize, time: f32, outcome: Outcome) {
        let support = self.bouncer.support(ball, time, outcome);
        let bodies = &mut *self.bouncer.bodies;
        if bodies.is(ball, flags::SOLVED) {
            return bodies.lower(ball, flags::LYING);
        }
        let (acceleration, rim) =
            (support.acceleration(), (support.last_rim - support.rim) / support.span);
        let pull = self.bouncer.frame.field.pull(bodies, ball);
        bodies.set_acceleration(ball, if support.is_lying { acceleration } else { pull }, rim);
        if rim != 0.0 {
            bodies.note_spin();
        }
        if support.is_lying
            && !bodies.is(ball, flags::INERT)
            && time + support.lasts < self.bouncer.frame.length * LAST_SUPPORT
        {
            self.queue.offer(ball, time + support.lasts, Other::Lookout(0), 0.0);
        }
    }

    #[inline(always)]
    fn replan(&mut self, ball: usize, time: f32, outcome: Outcome) {
        self.bouncer
            .bodies
            .planner(self.bouncer.frame)
            .inspect(|forces| (forces.replan)(self, ball, time, outcome));
    }

    /// Puts a ball that is about to be struck, and all that are linked to it, on their true paths.
    #[inline(always)]
    fn catch_up(&mut self, ball: usize, time: f32) {
        self.bouncer
            .bodies
            .link_code()
            .inspect(|links| (links.catch_up)(&mut self.bouncer, ball, time));
    }

    /// After an impact, a ball flies free unless it is still on a surface.
    #[inline]
    fn change_course(&mut self, ball: usize, time: f32, outcome: Outcome) {
        self.replan(ball, time, outcome);
        let bodies = &mut *self.bouncer.bodies;
        if outcome != Outcome::Free || bodies.is(ball, flags::LYING) {
            return self.lay(ball, time, outcome);
        }
        self.queue.turn(ball);
        // One that has just woken or stuck has been standing without its weight.
        if bodies.word(ball) & (flags::BOUND | flags::SOLVED) == flags::BOUND {
            let pull = self.bouncer.frame.field.pull(bodies, ball);
            bodies.set_acceleration(ball, pull, 0.0);
        }
    }

    /// `None` if the impact was a guess that has not come true.
    #[inline(never)]
    fn strike_surface(
        &mut self,
        ball: usize,
        surface: Other,
        time: f32,
        schedule: &Schedule,
    ) -> Option<Outcome> {
        let rule = self.bouncer.rule_for(ball);
        if let Some((machinery, slot)) = self.bouncer.surfaces.machine(surface)
            && !(machinery.meet)(self, ball, slot, time)
        {
            return None;
        }
        let Bouncer { bodies, surfaces, .. } = &self.bouncer;
        let (position, radius) = (bodies.position(ball), bodies.radius(ball));
        let touch = surfaces.touch(surface, position, radius, time);
        let gap = match surface {
            Other::Edge(edge) => edge.clearance(&surfaces.edges.lines(radius), position),
            _ => touch.gap,
        };
        if bodies.is(ball, flags::SOLVED) && gap > NEAR_ENOUGH * touch.skin {
            return None;
        }
        self.catch_up(ball, time);
        // A solved ball has the velocity of the middle of its substep, and a bounce would turn the
        // difference into energy.
        let lag = self.lag(ball, time, schedule);
        let velocity = self.bouncer.bodies.velocity(ball) + lag;
        self.bouncer.bodies.set_velocity(ball, velocity);
        let outcome = match surface {
            Other::Edge(edge) => self.bouncer.cross_edge(ball, edge, time, rule),
            _ => self.bouncer.bounce_off(ball, &touch, time, rule),
        };
        if lag != Vec2::ZERO {
            let (velocity, outward) = (self.bouncer.bodies.velocity(ball), lag.dot(touch.normal));
            let carried = self.bouncer.bearing(ball, &touch, time).carried;
            let parting = (velocity - carried).dot(touch.normal);
            let kept = if outcome == Outcome::Free {
                (outward - parting.abs()).greater(0.0)
            } else {
                outward
            };
            self.bouncer.bodies.set_velocity(ball, velocity - lag + touch.normal * kept);
        }
        Some(outcome)
    }

    /// `None` if the impact was a guess that has not come true.
    #[inline(never)]
    fn strike_ball(&mut self, a: usize, b: usize, time: f32) -> Option<Strike> {
        if self.bouncer.bodies.is(b, flags::ASLEEP) {
            self.bouncer.bodies.wake(b);
        }
        self.bouncer.advance(b, time);
        let rules = (self.bouncer.rule_for(a), self.bouncer.rule_for(b));
        let (bodies, frame) = (&mut *self.bouncer.bodies, self.bouncer.frame);
        let either = bodies.either(a, b);
        let radius = bodies.smaller_radius(a, b);
        if either & flags::SOLVED != 0 {
            let (position, reach) = (bodies.position(a), bodies.radii(a, b));
            let near = reach + NEAR_ENOUGH * skin(radius, position.taxicab());
            if bodies.offset(a, b).length_squared() > near * near {
                return None;
            }
        }
        self.catch_up(a, time);
        self.catch_up(b, time);
        let bodies = &mut *self.bouncer.bodies;
        // A stalled ball cannot get out of the way, so the one that struck it must wait too.
        if either & flags::STALLED != 0 {
            bodies.mark(a, flags::STALLED);
            self.bouncer.budget.cut_short();
        }
        let pull = bodies.motion(a).acceleration - bodies.motion(b).acceleration;
        let rule = if rules == (Rule::Exact, Rule::Exact) { Rule::Exact } else { Rule::Dead };
        let approach = self.bouncer.bounce_pair(a, b, pull, time, rule);

        let bodies = &mut *self.bouncer.bodies;
        let restitution = bodies.restitution_between(a, b);
        let is_knock = |approach: f32| {
            let impacts = Budget::spent_on(bodies, a).max(Budget::spent_on(bodies, b)) as f32;
            let is_crowd = either & flags::BOUND != 0
                || impacts * (1.0 - restitution * restitution) > CROWD_LOSS;
            let settling = frame.pull * frame.glance;
            // Even elastic balls lose their slow rebounds to a surface that one is pressed on.
            let is_endless = !Budget::have_shares(bodies, a, b);
            ((restitution < 1.0 && is_crowd) || is_endless)
                && approach
                    < frame.knock_speed(radius, restitution) + settling + frame.creep(radius)
        };
        let binds = approach.is_none_or(is_knock);
        let is_waiting = binds && bodies.both(a, b) & flags::SOLVED == 0;
        if binds {
            bind(bodies, frame, a, b);
        }
        Some(Strike { is_stuck: approach.is_none(), is_waiting })
    }

    /// What a ball's velocity lacks of that at `time`.
    #[inline]
    fn lag(&self, ball: usize, time: f32, schedule: &Schedule) -> Vec2 {
        let bodies = &*self.bouncer.bodies;
        if !bodies.is(ball, flags::SOLVED) {
            return Vec2::ZERO;
        }
        let acceleration = Vec2::from(lasting::<f32>(self.bouncer.frame, bodies, ball).0);
        acceleration * schedule.lag(Stiffness::of(bodies, ball), time)
    }

    /// Until the solver has it, a ball that has come to rest on another stops falling into it.
    #[inline(never)]
    fn prop(&mut self, ball: usize, other: usize) {
        let (bodies, frame) = (&mut *self.bouncer.bodies, self.bouncer.frame);
        let (own, normal) = (bodies.acceleration(ball), bodies.offset(ball, other));
        let is_pressed =
            (own - bodies.motion(other).acceleration).dot(normal) < 0.0 && own.dot(normal) < 0.0;
        let is_slow = bodies.velocity(ball).length() <= frame.pull * frame.length;
        if is_pressed && is_slow && !bodies.is(ball, flags::SOLVED) {
            bodies.set_acceleration(ball, Vec2::ZERO, 0.0);
        }
    }
}
