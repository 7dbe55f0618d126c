//! Flight among nothing but the edges: whole lanes of parabolas, and one ball at a time where an
//! edge is near.

mod euler;

use crate::Integrator;
use crate::bodies::{Columns, flags};
use crate::forces::Field;
use crate::geometry::Motion;
use crate::impacts::{Bouncer, Outcome};
use crate::islands::is_settled;
use crate::simd::{Kernel, Lanes, Wide, rarely, set_bits};
use crate::storage::Settings;
use crate::surfaces::{Give, Margins, Support};

/// The balls that are set aside before lanes give way to scalar code.
const BACKLOG: usize = if cfg!(small) { 12 } else { 32 };

/// A stretch of free flight.
#[derive(Clone, Copy)]
struct Leap {
    /// The change of velocity.
    kick: Field,
    /// The seconds for which the first velocity and the last act: half each, or by Euler's rule
    /// the last alone.
    early: f32,
    late: f32,
}

impl Leap {
    /// The last position and velocity, and the lanes that may have gone up to an edge. The margins
    /// allow for an arc that turns back on the way, and one that starts on an edge may leave it.
    #[inline(always)]
    fn take<L: Lanes>(
        &self,
        balls: &Columns,
        at: usize,
        edges: &Margins,
    ) -> (Wide<L>, Wide<L>, L::Mask) {
        let (start, velocity) = (balls.positions::<L>(at), balls.velocities::<L>(at));
        let last = velocity + self.kick.on::<L>(balls, at);
        let end = start + (velocity * L::splat(self.early) + last * L::splat(self.late));
        (end, last, edges.is_near(end, end, L::load(balls.radius, at)))
    }
}

struct Fly<'b> {
    leap: Leap,
    edges: Margins,
    /// Some ball is asleep, stalled, held or newly placed.
    has_exceptions: bool,
    /// The balls that were left unmoved, and where to go on from if there is no room for more.
    backlog: &'b mut [u32; BACKLOG],
    left: usize,
    next: usize,
}

impl Kernel<Columns<'_>> for Fly<'_> {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Columns, at: usize) {
        let (mut end, mut last, mut stays) = self.leap.take::<L>(balls, at, &self.edges);
        if rarely(self.has_exceptions) {
            let start = balls.positions::<L>(at);
            stays = stays
                | L::has(balls.flags, at, flags::INERT | flags::HELD)
                | self.edges.is_near(start, start, L::load(balls.radius, at));
        }
        if rarely(L::bits(stays) != 0) {
            end = Wide::select(stays, balls.positions(at), end);
            last = Wide::select(stays, balls.velocities(at), last);
            if self.has_exceptions {
                stays = stays & L::lacks(balls.flags, at, flags::INERT);
            }
            for ball in set_bits(L::bits(stays)).map(|lane| at + lane) {
                balls.prefetch_material(ball);
                self.backlog[self.left % BACKLOG] = ball as u32;
                self.left += 1;
            }
            self.next = at + L::WIDTH;
        }
        end.store(balls.x, balls.y, at);
        last.store(balls.vx, balls.vy, at);
    }

    #[inline(always)]
    fn is_interrupted(&self) -> bool {
        self.left > BACKLOG - 8
    }
}

pub(crate) struct Flight<'s, 'a> {
    bouncer: Bouncer<'s, 'a>,
    settings: &'s Settings,
}

impl<'s, 'a> Flight<'s, 'a> {
    pub fn new(bouncer: Bouncer<'s, 'a>, settings: &'s Settings) -> Self {
        Self { bouncer, settings }
    }

    /// Moves every ball through the frame.
    #[cfg_attr(small, inline(never))]
    pub fn fly_all(&mut self, has_holds: bool) {
        let Bouncer { bodies, surfaces, frame, .. } = &self.bouncer;
        let (is_euler, duration, len) =
            (self.settings.integrator == Integrator::Euler, frame.length, bodies.len());
        let mut leap = self.leap(duration);
        if is_euler {
            (leap.early, leap.late) = (0.0, duration);
        }
        let has_exceptions = bodies.has_sleepers() || bodies.has_marks() || has_holds;
        let edges = surfaces.edges.margins(frame.pull * leap.early * duration);
        let (mut backlog, mut from) = ([0; BACKLOG], 0);
        while from < len {
            let fly = Fly { leap, edges, has_exceptions, backlog: &mut backlog, left: 0, next: 0 };
            let fly = self.bouncer.bodies.sweep_lasting(from..len, fly);
            from = if fly.is_interrupted() { fly.next } else { len };
            let balls = fly.backlog[..fly.left].iter().map(|&ball| ball as usize);
            balls.clone().for_each(|ball| self.bouncer.bodies.prefetch_name(ball));
            for ball in balls {
                if is_euler { self.fly_by_euler(ball) } else { self.fly(ball, &edges) }
            }
        }
    }

    fn leap(&self, duration: f32) -> Leap {
        let kick = self.bouncer.frame.field.times(duration);
        Leap { kick, early: 0.5 * duration, late: 0.5 * duration }
    }

    #[cfg_attr(small, inline(never))]
    fn fly(&mut self, ball: usize, margins: &Margins) {
        let Bouncer { surfaces, frame, .. } = self.bouncer;
        self.bouncer.bodies.lower(ball, flags::FOR_A_FRAME);
        self.bouncer.cap_speed(ball);
        let (mut left, mut outcome) = (frame.length, Outcome::Free);
        while left > 0.0 && !self.bouncer.bodies.is(ball, flags::INERT) {
            let support = self.support(ball, frame.length - left, outcome);
            let bodies = &mut *self.bouncer.bodies;
            let (pull, radius) = (frame.field.pull(bodies, ball), bodies.radius(ball));
            let acceleration = support.map_or(pull, |support| support.acceleration());
            let motion = Motion {
                position: bodies.position(ball),
                velocity: bodies.velocity(ball),
                acceleration,
            };
            // A support that lasts to the end does so only to within rounding.
            let span = support
                .map(|support| support.span)
                .filter(|&span| span < 0.75 * left)
                .unwrap_or(left);
            let next = surfaces.edges.next(&motion, radius, pull, span, Give::NONE);
            let time = next.map_or(span, |(time, _)| time);
            surfaces.edges.move_within(bodies, ball, motion.position_at(time));
            bodies.set_velocity(ball, motion.velocity_at(time));
            (left, outcome) = (left - time, Outcome::Free);
            let Some((_, edge)) = next else {
                support.into_iter().for_each(|support| self.end_support(ball, &support));
                continue;
            };
            if let Some(support) = support {
                bodies.turn(ball, (support.last_rim - support.rim) * (time / span));
            }
            let rule = self.bouncer.rule_for(ball);
            outcome = self.bouncer.cross_edge(ball, edge, frame.length - left, rule);
            let (leap, bodies) = (self.leap(left), &mut *self.bouncer.bodies);
            if outcome == Outcome::Free
                && !bodies.is(ball, flags::STALLED | flags::HELD)
                && let (end, last, false) = leap.take::<f32>(bodies, ball, margins)
            {
                bodies.set_position(ball, end.into());
                return bodies.set_velocity(ball, last.into());
            }
        }
        if outcome != Outcome::Free {
            self.bouncer.bodies.raise(ball, flags::LYING);
        }
    }

    /// What the walls do for a ball that has been lying on one, or has just come to.
    #[inline]
    fn support(&mut self, ball: usize, time: f32, outcome: Outcome) -> Option<Support> {
        let may_lie = outcome != Outcome::Free || self.bouncer.bodies.is(ball, flags::LYING);
        may_lie
            .then(|| self.bouncer.support(ball, time, outcome))
            .filter(|support| support.is_lying)
    }

    fn end_support(&mut self, ball: usize, support: &Support) {
        let Bouncer { bodies, frame, .. } = &mut self.bouncer;
        bodies.set_velocity(ball, support.last_velocity);
        bodies.turn(ball, support.last_rim - support.rim);
        let may_sleep = !self.settings.no_sleep && !bodies.is(ball, flags::HELD);
        if may_sleep && is_settled(bodies, ball, support.acceleration(), frame, self.settings.drag)
        {
            bodies.fall_asleep(ball, ball);
        }
    }
}
