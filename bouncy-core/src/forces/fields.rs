//! The acceleration of a ball from every force that is no contact and no link.

use super::{ForceBook, Source};
use crate::bodies::{Columns, flags};
use crate::events::capped;
use crate::geometry::Period;
use crate::limits::MAX_GRAVITY;
use crate::simd::{Lanes, Wide, rarely};
use crate::storage::Settings;
use crate::{Ball, Bounds, Vec2};

/// The fastest that air slows a ball, for each length that it flies. It keeps products finite.
const MOST_RESISTANCE: f32 = 1e12;

#[derive(Clone, Copy)]
pub(crate) struct Fields<'s> {
    gravity: Vec2,
    wind: Vec2,
    drag: f32,
    air: f32,
    pub table_friction: f32,
    sources: &'s [Source],
    period: Period,
    bounds: Bounds,
}

/// What the fields ask of a ball, beside its place and its velocity.
#[derive(Clone, Copy)]
pub(crate) struct Subject<L> {
    /// The acceleration from gravity and its steady force.
    steady: Wide<L>,
    gravity_scale: L,
    radius: L,
    /// Its air resistance over its mass and its speed squared.
    resistance: L,
}

/// An acceleration, and how many times a second it changes by as much as itself.
pub(super) struct Slope<L> {
    pub acceleration: Wide<L>,
    pub rate: L,
}

impl<'s> Fields<'s> {
    pub fn new(settings: &Settings, book: &ForceBook, sources: &'s [Source]) -> Self {
        let Settings { gravity, wind, drag, .. } = *settings;
        let ForceBook { air, table_friction, .. } = *book;
        let sources = &sources[book.sources.used()];
        Self {
            gravity,
            wind,
            drag,
            air,
            table_friction,
            sources,
            period: settings.period(),
            bounds: settings.bounds,
        }
    }

    /// Whether every ball keeps one acceleration, wherever it goes.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.sources.is_empty() && self.drag == 0.0 && self.air == 0.0 && self.table_friction == 0.0
    }

    #[inline(always)]
    pub fn has_air(&self) -> bool {
        self.drag > 0.0 || self.air > 0.0
    }

    #[inline(always)]
    pub(super) fn weight<L: Lanes>(&self, gravity_scale: L) -> Wide<L> {
        Wide::splat(self.gravity) * gravity_scale
    }

    #[inline(always)]
    fn subject_with<L: Lanes>(
        &self,
        force: Wide<L>,
        [gravity_scale, radius, mass]: [L; 3],
    ) -> Subject<L> {
        let weight = L::splat(1.0) / mass;
        let steady = self.weight(gravity_scale) + (force * weight).within(L::splat(MAX_GRAVITY));
        let resistance = (L::splat(self.air) * radius * weight).lesser(L::splat(MOST_RESISTANCE));
        Subject { steady, gravity_scale, radius, resistance }
    }

    #[inline(always)]
    pub fn subject<L: Lanes>(&self, balls: &Columns, at: usize, force: Wide<L>) -> Subject<L> {
        let traits =
            [L::load(balls.gravity_scale, at), L::load(balls.radius, at), L::load(balls.mass, at)];
        self.subject_with(force, traits)
    }

    /// A ball's acceleration as it is now, but for the table's friction.
    pub fn pull_on(&self, ball: &Ball, force: Vec2) -> Vec2 {
        let subject =
            self.subject_with(Wide::splat(force), [ball.gravity_scale, ball.radius, ball.mass]);
        let [position, velocity] = [ball.position, ball.velocity].map(Wide::splat);
        self.held(&subject, position, velocity, Wide::splat(Vec2::ZERO), 0.0).into()
    }

    /// From the nearest image of an attractor.
    #[inline(always)]
    fn offset<L: Lanes>(&self, position: Wide<L>, source: &Source) -> Wide<L> {
        if rarely(self.period.repeats()) {
            return self
                .period
                .nearest(position - Wide::splat(self.period.fold(source.0.position, self.bounds)));
        }
        position - Wide::splat(source.0.position)
    }

    /// What depends on the ball's place alone. Its `speed` serves only the rate.
    #[inline(always)]
    pub(super) fn conservative<L: Lanes>(
        &self,
        subject: &Subject<L>,
        position: Wide<L>,
        speed: L,
    ) -> Slope<L> {
        let (mut acceleration, mut rate) = (subject.steady, L::zero());
        for source in self.sources.iter().filter(|source| source.0.strength != 0.0) {
            let offset = self.offset(position, source);
            // Within the ball the pull goes smoothly to zero.
            let distance = offset.length();
            let nearness = L::splat(1.0) / distance.greater(subject.radius);
            let core = L::splat(1.0)
                + L::splat(3.0) * (subject.radius - distance).greater(L::zero()) * nearness;
            let pull =
                (L::splat(source.0.strength) * subject.gravity_scale * nearness * nearness * core)
                    .within(L::splat(MAX_GRAVITY));
            acceleration = acceleration - offset * nearness * pull;
            rate = rate.greater(speed * nearness + (pull.magnitude() * nearness).root());
        }
        Slope { acceleration, rate }
    }

    /// The velocity through the air, and the rate at which that decays.
    #[inline(always)]
    pub(super) fn airflow<L: Lanes>(
        &self,
        subject: &Subject<L>,
        velocity: Wide<L>,
    ) -> (Wide<L>, L) {
        let relative = velocity - Wide::splat(self.wind);
        (relative, L::splat(self.drag) + subject.resistance * relative.length())
    }

    /// The acceleration of a ball in flight, which is moving if there is a table.
    #[inline(always)]
    pub(super) fn slope<L: Lanes>(
        &self,
        subject: &Subject<L>,
        position: Wide<L>,
        velocity: Wide<L>,
    ) -> Slope<L> {
        let speed = velocity.length();
        let Slope { mut acceleration, mut rate } = self.conservative(subject, position, speed);
        if self.has_air() {
            let (relative, decay) = self.airflow(subject, velocity);
            // From rest, the air's hold grows as the ball falls.
            rate = rate + decay + (subject.resistance * acceleration.taxicab()).root();
            acceleration = acceleration - relative * decay;
        }
        if self.table_friction > 0.0 {
            let (friction, slowness) = (
                L::splat(self.table_friction),
                L::splat(1.0) / speed.greater(L::splat(super::SLOWEST)),
            );
            rate = rate + (friction + acceleration.taxicab()) * slowness;
            acceleration = acceleration - velocity * slowness * friction;
        }
        Slope { acceleration, rate }
    }

    /// The acceleration of a ball that something else holds for `duration`, but for the table's
    /// friction: that of half way, if the ball goes on with its `last` acceleration.
    #[inline(always)]
    pub fn held<L: Lanes>(
        &self,
        subject: &Subject<L>,
        position: Wide<L>,
        velocity: Wide<L>,
        last: Wide<L>,
        duration: f32,
    ) -> Wide<L> {
        let half = L::splat(0.5 * duration);
        let pull = self.conservative(subject, position + velocity * half, L::zero()).acceleration;
        if !self.has_air() {
            return pull;
        }
        let is_gentle =
            (self.airflow(subject, velocity).1 * L::splat(duration)).below(L::splat(0.5));
        self.resisted(subject, pull, velocity + (last * half).only(is_gentle), duration)
    }

    /// Adds the air to a pull. Thick air takes a ball to its terminal speed and no further.
    #[inline(always)]
    fn resisted<L: Lanes>(
        &self,
        subject: &Subject<L>,
        pull: Wide<L>,
        velocity: Wide<L>,
        duration: f32,
    ) -> Wide<L> {
        let ((relative, decay), one) = (self.airflow(subject, velocity), L::splat(1.0));
        let eased = one / (decay * L::splat(duration)).greater(one);
        pull * eased - relative * (decay * eased)
    }

    /// As [`held`](Self::held), for one ball.
    #[inline]
    pub fn on_held(&self, balls: &Columns, ball: usize, force: Vec2, duration: f32) -> Vec2 {
        let (subject, last) =
            (self.subject::<f32>(balls, ball, Wide::splat(force)), balls.accelerations(ball));
        let pull =
            self.held(&subject, balls.positions(ball), balls.velocities(ball), last, duration);
        pull.only(!balls.is(ball, flags::HELD)).into()
    }

    /// A linked ball's acceleration for a substep, at a place and a velocity on its path.
    #[inline]
    pub fn on_linked(
        &self,
        balls: &Columns,
        ball: usize,
        force: Vec2,
        course: [Vec2; 2],
        substep: f32,
    ) -> Vec2 {
        let (subject, [position, velocity]) =
            (&self.subject::<f32>(balls, ball, Wide::splat(force)), course.map(Wide::splat));
        let pull = self.conservative(subject, position, 0.0).acceleration;
        self.resisted(subject, pull, velocity, substep).only(!balls.is(ball, flags::HELD)).into()
    }

    /// How many times a second the attractors' pull on a ball changes by as much as itself.
    pub fn rate_at(&self, balls: &Columns, ball: usize) -> f32 {
        let subject = &self.subject::<f32>(balls, ball, Wide::splat(Vec2::ZERO));
        self.conservative(subject, balls.positions(ball), balls.velocity(ball).length()).rate
    }

    /// A ball's acceleration for a step of Euler's rule, which takes the forces as they are at the start.
    pub fn by_euler(&self, balls: &Columns, ball: usize, force: Vec2, dt: f32) -> Vec2 {
        let subject = &self.subject::<f32>(balls, ball, Wide::splat(force));
        let velocity = capped(balls.velocities(ball), balls.radius(ball)).0;
        let pull = self.conservative(subject, balls.positions(ball), 0.0).acceleration;
        let pull = self.resisted(subject, pull, velocity, dt);
        let wanted = velocity * (1.0 / dt) + pull;
        if self.table_friction == 0.0 {
            return pull.into();
        }
        (pull - wanted * (self.table_friction / wanted.length()).lesser(1.0)).into()
    }

    /// A ball's energy for each unit of mass from the attractors, which is zero far from them.
    pub fn potential(&self, ball: &Ball) -> f64 {
        let well = |source: &Source| {
            let distance =
                f64::from(self.offset::<f32>(Wide::splat(ball.position), source).length());
            let radius = f64::from(ball.radius);
            let inside = distance / radius;
            let depth = if inside < 1.0 {
                (2.0 - inside * inside * (2.0 - inside)) / radius
            } else {
                1.0 / distance
            };
            -f64::from(source.0.strength) * depth
        };
        f64::from(ball.gravity_scale) * self.sources.iter().map(well).sum::<f64>()
    }
}
