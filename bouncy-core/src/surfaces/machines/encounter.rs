//! When a ball on a parabola comes to a given distance from a part that turns and shakes.
//!
//! Its height over each side and end is a smooth function of time, whose third derivative has a
//! known bound. That allows steps which never pass a root.

use super::Part;
use crate::geometry::{Descent, Motion, NOISE, Outline, Trend, unit};
use crate::simd::Lanes;
use crate::{Vec2, vec2};
use core::f32::consts::TAU;

/// What a height is measured from, as it is at the start.
#[derive(Clone, Copy)]
enum Feature {
    Line {
        normal: Vec2,
        offset: f32,
    },
    /// `side` is 1 for its outside and -1 for its inside.
    Circle {
        center: Vec2,
        radius: f32,
        side: f32,
    },
}

impl Feature {
    fn point(center: Vec2) -> Self {
        Self::Circle { center, radius: 0.0, side: 1.0 }
    }

    fn height(self, point: Vec2) -> f32 {
        match self {
            Self::Line { normal, offset } => normal.dot(point) - offset,
            Self::Circle { center, radius, side } => side * ((point - center).length() - radius),
        }
    }
}

/// A search for the time at which a height passes through `level`.
struct Search<'s> {
    level: f32,
    /// 1 for a fall and -1 for a rise.
    sense: f32,
    /// Whether one that starts beyond the level passes it as soon as it goes further.
    is_forgiving: bool,
    horizon: f32,
    counts: &'s dyn Fn(f32) -> bool,
}

/// Places are taken from the pivot, and times from the start.
pub(crate) struct Encounter<'a> {
    part: Part<'a>,
    outline: Outline,
    /// The ball's, but for the shake.
    path: Motion,
    start: f32,
    horizon: f32,
    /// Bounds on the size of the ball's place, and of its first three derivatives.
    most: [f32; 4],
    noise: f32,
}

impl<'a> Encounter<'a> {
    pub fn new(part: Part<'a>, motion: &Motion, start: f32, horizon: f32) -> Self {
        let (outline, drift) = (part.outline(start), part.material_drift(start));
        let origin = if drift.spin == 0.0 { outline.origin() } else { drift.origin };
        let (position, velocity) =
            (motion.position - origin, motion.velocity - part.piece.velocity);
        let (amplitude, pulse) = (part.rig.amplitude.length(), part.pulse());
        let pull = motion.acceleration.length();
        let speed = velocity.length() + pull * horizon + amplitude * pulse;
        let shaken = amplitude * pulse * pulse;
        Self {
            part,
            outline: outline.relative_to(origin),
            path: Motion { position, velocity, ..*motion },
            start,
            horizon,
            most: [position.length() + speed * horizon, speed, pull + shaken, shaken * pulse],
            noise: NOISE
                * (motion.velocity.taxicab() + drift.velocity_at(motion.position).taxicab()),
        }
    }

    /// The first time that `counts` at which the ball's rim meets the part. One that `is_on` it
    /// meets it whenever it moves further in. The ends are drawn in by `recess`.
    pub fn arrival(
        &self,
        radius: f32,
        recess: f32,
        is_on: bool,
        counts: &dyn Fn(f32) -> bool,
    ) -> Option<f32> {
        let (reach, here) = (radius + self.outline.half_thickness(), self.path.position);
        let (sides, ends) = self.features();
        let (mut first, mut is_near_end) = (None, false);
        let mut search = |feature, level, is_forgiving, counts: &dyn Fn(f32) -> bool| {
            let horizon = first.unwrap_or(self.horizon);
            first = self
                .find(feature, Search { level, sense: 1.0, is_forgiving, horizon, counts })
                .or(first);
        };
        for &end in ends.iter().flatten() {
            is_near_end |= self.may_pass(end, reach, self.horizon) || end.height(here) < reach;
            search(end, if sides[0].is_some() { reach - recess } else { reach }, is_on, counts);
        }
        let is_beside = |point| !self.outline.proximity(point).0.on_end;
        let counts = |time| is_beside(self.place(time)) && counts(time);
        for &side in sides.iter().flatten() {
            let is_on = is_on && side.height(here) >= 0.0 && is_beside(here);
            search(side, reach, is_on, &counts);
            // The lower level stops a ball that comes in over a recessed end.
            if is_near_end && recess > 0.0 {
                search(side, reach - recess, is_on, &counts);
            }
        }
        first
    }

    /// When a ball that is within `slack` of an arc's end gets `margin` past it, and beside the curve.
    pub fn entrance(&self, radius: f32, slack: f32, margin: f32) -> Option<f32> {
        let Outline::Arc(arc) = self.outline else { return None };
        let counts = &|time| {
            let (near, _) = arc.proximity(self.place(time));
            !near.on_end && near.distance <= radius + slack
        };
        let past = |side: f32| {
            let normal = arc.towards_end(side).perp() * side;
            let search = Search {
                level: -margin,
                sense: 1.0,
                is_forgiving: false,
                horizon: self.horizon,
                counts,
            };
            self.find(Feature::Line { normal, offset: normal.dot(arc.center) }, search)
        };
        [-1.0, 1.0].into_iter().filter(|_| !arc.is_ring()).filter_map(past).reduce(f32::lesser)
    }

    /// The first time at which the ball's rim leaves the part, to within `slack`.
    pub fn departure(&self, radius: f32, slack: f32) -> Option<f32> {
        let (level, (sides, ends)) = (radius + self.outline.half_thickness(), self.features());
        let counts = &|time| self.outline.proximity(self.place(time)).0.distance >= radius - slack;
        sides.iter().chain(&ends).flatten().fold(None, |first, &feature| {
            let horizon = first.unwrap_or(self.horizon);
            self.find(feature, Search { level, sense: -1.0, is_forgiving: false, horizon, counts })
                .or(first)
        })
    }

    /// Its sides, and its ends.
    fn features(&self) -> ([Option<Feature>; 2], [Option<Feature>; 2]) {
        match self.outline {
            Outline::Capsule(capsule) => {
                let tangent = (capsule.to - capsule.from).direction().map(|(tangent, _)| tangent);
                let line =
                    |normal: Vec2| Feature::Line { normal, offset: normal.dot(capsule.from) };
                (
                    [1.0, -1.0].map(|side| tangent.map(|tangent| line(tangent.perp() * side))),
                    [
                        Some(Feature::point(capsule.from)),
                        tangent.map(|_| Feature::point(capsule.to)),
                    ],
                )
            }
            Outline::Arc(arc) => (
                [1.0, -1.0].map(|side| {
                    Some(Feature::Circle { center: arc.center, radius: arc.radius, side })
                }),
                [1.0, -1.0].map(|side| (!arc.is_ring()).then(|| Feature::point(arc.end(side)))),
            ),
        }
    }

    /// The ball's motion, from a pivot that does not turn.
    #[inline]
    fn offset(&self, time: f32) -> Motion {
        let (path, rig, pulse) = (self.path.after(time), self.part.rig, self.part.pulse());
        if pulse == 0.0 {
            return path;
        }
        let (first, swing) = (rig.swing(self.start), rig.swing(self.start + time));
        path.relative_to(&Motion {
            position: rig.amplitude * (swing.y - first.y),
            velocity: rig.amplitude * (pulse * swing.x),
            acceleration: rig.amplitude * (-pulse * pulse * swing.y),
        })
    }

    #[inline]
    fn turn(&self, time: f32) -> Vec2 {
        let turns = self.part.rig.spin / TAU * time;
        if turns == 0.0 { vec2(1.0, 0.0) } else { unit(turns) }
    }

    /// Where the ball is, beside the outline as that was at the start.
    fn place(&self, time: f32) -> Vec2 {
        self.offset(time).position.turned(self.turn(time).mirrored())
    }

    /// A quick test of whether a height can get to a level at all.
    #[inline]
    fn may_pass(&self, feature: Feature, level: f32, horizon: f32) -> bool {
        let arm = match feature {
            Feature::Line { .. } => self.most[0],
            Feature::Circle { center, .. } => center.length(),
        };
        let travel = (self.most[1] + self.part.rig.spin.abs() * arm) * horizon;
        (feature.height(self.path.position) - level).abs() <= travel + 1e-5 * (self.most[0] + level)
    }

    fn find(&self, feature: Feature, search: Search) -> Option<f32> {
        let Search { level, sense, is_forgiving, horizon, counts } = search;
        let is_beyond = is_forgiving && feature.height(self.path.position) < level;
        if !is_beyond && !self.may_pass(feature, level, horizon) {
            return None;
        }
        let ([far, speed, pull, jerk], spin) = (self.most, self.part.rig.spin);
        let descent = |size: f32| {
            let blur = 2.0 * f32::EPSILON * (size + self.part.rig.amplitude.taxicab());
            let forgiven = if is_forgiving { f32::INFINITY } else { blur };
            let instant = f32::EPSILON * (self.start + horizon);
            Descent { horizon, blur, instant, noise: self.noise, forgiven, counts }
        };
        let rate = spin.abs();
        match feature {
            Feature::Line { normal, offset } => {
                let trend_at = |time| {
                    let (ball, normal) = (self.offset(time), normal.turned(self.turn(time)));
                    let (height, across) = (normal.dot(ball.position), normal.perp() * spin);
                    Trend {
                        value: sense * (height - offset - level),
                        rate: sense * (normal.dot(ball.velocity) + across.dot(ball.position)),
                        curve: sense
                            * (normal.dot(ball.acceleration) + 2.0 * across.dot(ball.velocity)
                                - spin * spin * height),
                    }
                };
                let jerk = jerk + rate * (3.0 * pull + rate * (3.0 * speed + rate * far));
                descent(self.path.position.length() + level).first_fall(trend_at, jerk)
            }
            Feature::Circle { center, radius, side } => {
                // Half the square of the distance is smooth everywhere, and over the radius it is
                // the height, near the level.
                let (radius, arm) = ((radius + side * level).greater(0.0), center.length());
                let scale = side * sense / radius.greater(level);
                let trend_at = |time| {
                    let position = center.turned(self.turn(time));
                    let (velocity, acceleration) =
                        (position.perp() * spin, position * (-spin * spin));
                    let ball =
                        self.offset(time).relative_to(&Motion { position, velocity, acceleration });
                    let (scaled, distance) = (ball.position * scale, ball.position.length());
                    Trend {
                        value: 0.5 * (distance - radius) * ((distance + radius) * scale),
                        rate: scaled.dot(ball.velocity),
                        curve: (ball.velocity * scale).dot(ball.velocity)
                            + scaled.dot(ball.acceleration),
                    }
                };
                let (speed, pull) = (speed + arm * rate, pull + arm * rate * rate);
                let far = (self.path.position - center).length() + speed * horizon;
                let jerk = 3.0 * scale.abs() * speed * pull
                    + scale.abs() * far * (jerk + arm * rate * rate * rate);
                descent(arm + radius + level).first_fall(trend_at, jerk)
            }
        }
    }
}
