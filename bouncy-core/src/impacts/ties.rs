//! Impacts that share a ball and an instant, and so have no order.
//!
//! Those that approach are reflected together, again and again until none does (Smith, Kaufman,
//! Vouga, Tamstorf and Grinspun, "Reflections on Simultaneous Impact", 2012). That keeps symmetry,
//! energy and the cradle at once.

use super::{Bouncer, Impacts, Outcome};
use crate::bodies::flags;
use crate::broadphase::REACH;
use crate::events::{Budget, Hit};
use crate::forces::SLOWEST;
use crate::geometry::skin;
use crate::simd::{Lanes, Wide};
use crate::storage::Words;
use crate::surfaces::{Disc, Other, Touches};
use crate::{Bounds, Vec2};

/// Whatever still approaches after so many reflections is left to single impacts.
const MOST_ROUNDS: usize = 32;
/// So is a tie that reaches more balls than this, or whose ball has had this much work in a frame.
const MOST_BALLS: usize = 64;
const MOST_WORK: u32 = 16;
/// Gauss-Seidel sweeps end when one changes no approach by more than `CONVERGED` of the fastest.
const MOST_SWEEPS: usize = 32;
const CONVERGED: f32 = 1e-5;
/// Events within this many of a position's last digits of each other may be tied.
const DIGITS: f32 = 4.0;

/// A ball and what it touches, both packed, and the change in their approach.
type Tie = [f32; 3];

#[inline]
fn tie_of(ball: usize, other: Other) -> Tie {
    [f32::from_bits(ball as u32), f32::from_bits(other.pack()), 0.0]
}

/// How a tie stands now.
struct Meeting {
    ball: usize,
    other: Other,
    normal: Vec2,
    /// As in a surface's bearing.
    rubbed: Vec2,
    approach: f32,
}

impl Bouncer<'_, '_> {
    fn meeting(&self, tie: &Tie, time: f32) -> Meeting {
        let (ball, other) = (tie[0].to_bits() as usize, Other::unpack(tie[1].to_bits()));
        let (position, bodies) = (self.bodies.position(ball), &self.bodies);
        let (normal, theirs, rubbed) = if let Other::Ball(other) = other {
            let (normal, _) = bodies.offset(ball, other).direction().unwrap_or_default();
            (normal, bodies.velocity(other), Vec2::ZERO)
        } else {
            let touch = self.surfaces.touch(other, position, bodies.radius(ball), time);
            let bearing = self.bearing(ball, &touch, time);
            (touch.normal, bearing.carried, bearing.rubbed)
        };
        Meeting {
            ball,
            other,
            normal,
            rubbed,
            approach: (theirs - bodies.velocity(ball)).dot(normal),
        }
    }

    /// Lessens an approach by `change`, and gives the effective mass.
    fn part(&mut self, &Meeting { ball, other, normal, .. }: &Meeting, change: f32) -> f32 {
        if let Other::Ball(other) = other {
            return self.exchange(ball, other, normal * change);
        }
        let velocity = self.bodies.velocity(ball) + normal * change;
        self.bodies.set_velocity(ball, velocity);
        self.bodies.mass(ball)
    }

    /// Finds the impulses that would just stop every approach, and then goes along them as far as
    /// the least restitution says. However rough the first part is, the second gains no energy.
    fn reflect(&mut self, ties: &mut [Tie], time: f32) {
        let mut fastest = 0.0;
        for _ in 0..MOST_SWEEPS {
            let mut largest = 0.0;
            for tie in &mut *ties {
                let meeting = self.meeting(tie, time);
                let change = meeting.approach.greater(-tie[2]);
                self.part(&meeting, change);
                (tie[2], largest) = (tie[2] + change, change.abs().greater(largest));
            }
            fastest = largest.greater(fastest);
            if largest <= CONVERGED * fastest {
                break;
            }
        }
        let (after, restitution) = self.power(ties, time);
        for tie in &*ties {
            self.part(&self.meeting(tie, time), -tie[2]);
        }
        let (before, _) = self.power(ties, time);
        let gain = ((1.0 + restitution) * before / (before - after))
            .greater(0.0)
            .lesser(2.0 + 2.0 * restitution);
        // All are recorded before any is applied, which would change the others' approaches.
        for &applies in &[false, true] {
            for tie in ties.iter().filter(|tie| tie[2] > 0.0) {
                let meeting @ Meeting { ball, other, normal, approach, .. } =
                    self.meeting(tie, time);
                let (change, speed) = (gain * tie[2], approach.greater(SLOWEST));
                let impulse = self.part(&meeting, if applies { change } else { 0.0 }) * change;
                if !applies {
                    self.record(Hit { ball, other, time, normal, speed, impulse });
                }
            }
        }
        for tie in &*ties {
            let Meeting { ball, other, normal, rubbed, .. } = self.meeting(tie, time);
            match other {
                Other::Ball(other) => self.rub_pair(ball, other, normal, gain * tie[2]),
                _ => self.rub_surface(ball, other, normal, rubbed, gain * tie[2]),
            }
        }
    }

    /// The sum of impulse × approach over the first ball's mass, and the least restitution.
    fn power(&mut self, ties: &[Tie], time: f32) -> (f32, f32) {
        let (mut power, mut least, mut unit) = (0.0, f32::MAX, None);
        for tie in ties {
            let meeting = self.meeting(tie, time);
            let (mass, own) = (self.part(&meeting, 0.0), self.bodies.restitution(meeting.ball));
            power += mass / *unit.get_or_insert(mass) * tie[2] * meeting.approach;
            least = least.lesser(match meeting.other {
                Other::Ball(other) => own.lesser(self.bodies.restitution(other)),
                surface => self.surfaces.material(surface).restitution.or(own),
            });
        }
        (power, least)
    }
}

/// The balls that a tie has reached.
struct Party<'s> {
    balls: Words<'s>,
    len: usize,
}

impl Party<'_> {
    fn enlist(&mut self, bouncer: &mut Bouncer, ball: usize, time: f32) {
        if !bouncer.bodies.is(ball, flags::MARKED) {
            bouncer.bodies.wake(ball);
            bouncer.advance(ball, time);
            bouncer.bodies.raise(ball, flags::MARKED);
            self.balls.set(self.len, ball as u32);
            self.len += 1;
        }
    }
}

impl Impacts<'_, '_> {
    /// Whether an impact that is due may share a ball and its instant with another.
    #[inline(never)]
    pub(super) fn is_tied(&self, ball: usize, other: Other, time: f32) -> bool {
        let bodies = &self.bouncer.bodies;
        let other = if let Other::Ball(other) = other { other } else { ball };
        let (either, speed) = (
            bodies.either(ball, other),
            bodies.velocity(ball).taxicab() + bodies.velocity(other).taxicab(),
        );
        let window =
            DIGITS * f32::EPSILON * (bodies.position(ball).taxicab() + bodies.radius(ball)) / speed;
        either & (flags::BOUND | flags::HELD | flags::SPENT) == 0
            && (either & flags::TIED != 0 || self.queue.involves([ball, other], time + window))
            && Budget::spent_on(bodies, ball) < MOST_WORK
            && !bodies.is_linked(ball)
            && !bodies.is_linked(other)
    }

    /// Takes all the impacts that one ball leads to at this instant, unless there is only one.
    #[cold]
    #[inline(never)]
    pub(super) fn strike_together(&mut self, first: usize, time: f32) -> bool {
        let (members, has_struck) = self.reflect_party(first, time);
        for &searches in &[false, true] {
            for at in 0..members {
                let ball = self.scratch.words(members).0.get(at) as usize;
                self.bouncer.bodies.lower(ball, flags::MARKED | flags::TIED);
                if has_struck && searches {
                    self.foresee(ball, 0);
                } else if has_struck {
                    self.bouncer.cap_speed(ball);
                    self.change_course(ball, time, Outcome::Free);
                }
            }
        }
        has_struck
    }

    /// Leaves the party's balls in the scratch. Gives their number, and whether any was struck.
    #[inline(never)]
    fn reflect_party(&mut self, first: usize, time: f32) -> (usize, bool) {
        let (len, tree, bouncer) =
            (self.bouncer.bodies.len(), self.broadphase.tree(), &mut self.bouncer);
        let (balls, rest) = self.scratch.words(len);
        let (mut party, ties) =
            (Party { balls, len: 0 }, &mut rest.as_chunks_mut::<3>().0[..2 * len]);
        party.enlist(bouncer, first, time);
        let mut rounds = 0;
        while rounds < MOST_ROUNDS {
            let (mut count, mut next) = (0, 0);
            while next < party.len && party.len <= MOST_BALLS {
                let ball = party.balls.get(next) as usize;
                next += 1;
                let mut add = |other: Other| {
                    if let Some(tie) = ties.get_mut(count) {
                        *tie = tie_of(ball, other);
                        count += 1;
                    }
                };
                let mut walk = tree.search(Bounds::around(
                    bouncer.bodies.position(ball),
                    REACH * bouncer.bodies.radius(ball),
                ));
                while bouncer.frame.has_pairs
                    && let Some(other) = tree.next_repeating(&mut walk, bouncer.bodies.period)
                    && bouncer.budget.pay_for(bouncer.bodies, ball, &mut walk.visits)
                {
                    if other != ball && bouncer.is_striking(ball, other, time) {
                        party.enlist(bouncer, other, time);
                        if ball < other {
                            add(Other::Ball(other));
                        }
                    }
                }
                bouncer.for_surfaces_struck(ball, time, &mut add);
            }
            let ties = &mut ties[..count];
            let mut has_work =
                |tie: &Tie| bouncer.budget.spend(bouncer.bodies, tie[0].to_bits() as usize);
            if count <= usize::from(rounds == 0)
                || party.len > MOST_BALLS
                || !ties.iter().all(&mut has_work)
            {
                break;
            }
            bouncer.reflect(ties, time);
            rounds += 1;
        }

        (party.len, rounds > 0)
    }
}

impl Bouncer<'_, '_> {
    /// Whether another ball touches this one at `time`, and approaches fast enough to bounce.
    fn is_striking(&self, ball: usize, other: usize, time: f32) -> bool {
        let bodies = &self.bodies;
        let relative = bodies.motion(ball).relative_to(&bodies.motion_at(other, time));
        let (normal, distance) = bodies.nearest(relative.position).direction().unwrap_or_default();
        let radius = bodies.smaller_radius(ball, other);
        let scale = bodies.position(ball).taxicab().greater(bodies.position(other).taxicab());
        distance - (bodies.radii(ball, other)) <= 0.5 * skin(radius, scale)
            && -relative.velocity.dot(normal)
                > self.frame.settling_speed(Wide::splat(normal), radius)
            && !bodies.is(other, flags::BOUND | flags::HELD | flags::SPENT | flags::STALLED)
            && bodies.can_meet(ball, other)
            && !bodies.is_linked(other)
    }

    fn for_surfaces_struck(&self, ball: usize, time: f32, visit: &mut impl FnMut(Other)) {
        let (disc, mut touches) = (Disc::of(self.bodies, ball, time), Touches::default());
        self.surfaces.gather(&mut touches, &disc, 0.0);
        for touch in touches.iter().filter(|touch| touch.gap <= 0.5 * touch.skin) {
            let settling = self.frame.settling_speed(Wide::splat(touch.normal), disc.radius);
            // A kick is no reflection, and comes after.
            if self.meeting(&tie_of(ball, touch.other()), time).approach > settling
                && self.surfaces.material(touch.other()).kick == 0.0
            {
                visit(touch.other());
            }
        }
    }
}
