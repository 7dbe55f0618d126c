//! The solver's passes over walls and obstacles. They are rigid and come last, and all of one ball's
//! are solved at once, so that no load pushes a ball through one.

use super::pass::Rows;
#[cfg(not(small))]
use super::walls::{note_lone_walls, solve_lone_walls};
use crate::bodies::{Bodies, flags};
use crate::contacts::TouchColumns;
use crate::events::Log;
use crate::frame::Frame;
use crate::simd::{Lanes, Row, Wide};
use crate::surfaces::{Disc, Other, Surfaces, Touch, Touches};
use crate::{Vec2, vec2};

/// A ball that passes an obstacle faster than this, in radii a substep, could reach a side of it
/// that is still hidden, and so looks ahead as a free ball does.
const PASSING: f32 = 0.1;

/// The fastest approach to a surface that is lasting contact, where the surface's own motion closes
/// the gap with an acceleration of `press`.
#[inline(always)]
pub(crate) fn fastest_lasting(frame: &Frame, touch: &Touch, radius: f32, press: f32) -> f32 {
    frame.settling_speed(Wide::splat(touch.normal), radius) + press.abs() * frame.length
}

/// The touches of each ball in turn: the ball, where they start, and their packed surfaces.
pub(super) fn by_ball<'c>(
    balls: &'c [u32],
    surfaces: &'c [u32],
) -> impl Iterator<Item = (usize, usize, &'c [u32])> {
    let mut next = 0;
    balls.chunk_by(|a, b| a == b).map(move |run| {
        next += run.len();
        (run[0] as usize, next - run.len(), &surfaces[next - run.len()..next])
    })
}

pub(super) struct SurfacePass<'s, 'a> {
    pub bodies: &'s mut Bodies<'a>,
    pub surfaces: &'s Surfaces<'a>,
    pub log: &'s mut Log<'a>,
    pub frame: &'s Frame,
    pub time: f32,
    pub substep: f32,
}

impl SurfacePass<'_, '_> {
    /// Adds to each ball's acceleration what its surfaces will give it. They are solved exactly,
    /// so they need no memory of the last frame.
    pub fn warm_start(&mut self, list: &mut TouchColumns) {
        #[cfg(not(small))]
        note_lone_walls(self.bodies, self.surfaces, list);
        let TouchColumns { ball, surface, reaction: [xs, ys, rims], .. } = list;
        let mut touches = Touches::default();
        for (ball, at, others) in by_ball(ball, surface) {
            let (linear, rim) = (self.bodies.acceleration(ball), self.bodies.a_rim[ball]);
            let mut disc = Disc::of(self.bodies, ball, self.time);
            let seen = disc.velocity;
            (disc.velocity, disc.rim) =
                (seen + linear * self.substep, disc.rim + rim * self.substep);
            let (change, rim_change) =
                self.react(ball, others, &mut disc, [seen, linear * -1.0], &mut touches);
            (xs[at], ys[at], rims[at]) = (change.x, change.y, rim_change);
            self.bodies.set_acceleration(ball, linear + change, rim + rim_change);
        }
    }

    pub fn solve(&mut self, list: &mut TouchColumns, rows: Rows) {
        #[cfg(not(small))]
        solve_lone_walls(self, list, rows.motions);
        let TouchColumns { ball, surface, reaction: [xs, ys, rims], .. } = list;
        let mut touches = Touches::default();
        for (ball, at, others) in by_ball(ball, surface) {
            #[cfg(not(small))]
            if list.walls.has(at) {
                continue;
            }
            let ([x, y, rim, weight], before) = (rows.motions[ball], vec2(xs[at], ys[at]));
            let mut disc = Disc::of(self.bodies, ball, self.time);
            let seen = disc.velocity;
            disc.velocity = vec2(x, y) - before * self.substep;
            disc.rim = rim - rims[at] * self.substep;
            let (change, rim_change) =
                self.react(ball, others, &mut disc, [seen, before], &mut touches);
            (xs[at], ys[at], rims[at]) = (change.x, change.y, rim_change);
            rows.motions[ball] = [disc.velocity.x, disc.velocity.y, disc.rim, weight];
        }
    }

    /// Keeps a ball out of its surfaces for a substep, and gives the acceleration that this takes.
    /// One that it has been approaching fast at `seen`, and that has no part in its `reaction`
    /// so far, is left to an impact.
    #[cfg_attr(not(small), inline(always))]
    fn react(
        &mut self,
        ball: usize,
        others: &[u32],
        disc: &mut Disc,
        [seen, reaction]: [Vec2; 2],
        touches: &mut Touches,
    ) -> (Vec2, f32) {
        let (wanted, rim, mut looks_ahead) = (disc.velocity, disc.rim, false);
        let is_pinched = match *others {
            // Nearly every ball has one, and this is much quicker where that stays in registers.
            [other] if !cfg!(small) => {
                self.holding(other, disc, [seen, reaction], &mut looks_ahead).is_some_and(|touch| {
                    self.surfaces.react(&[self.ahead(touch, disc)], disc, self.substep)
                })
            }
            _ => {
                touches.clear();
                for &other in others {
                    if let Some(touch) =
                        self.holding(other, disc, [seen, reaction], &mut looks_ahead)
                    {
                        touches.add(touch);
                    }
                }
                touches.drop_hidden(disc.radius);
                touches.iter_mut().for_each(|touch| *touch = self.ahead(*touch, disc));
                match &**touches {
                    [] => false,
                    one @ [_] if !cfg!(small) => self.surfaces.react(one, disc, self.substep),
                    many => self.surfaces.react(many, disc, self.substep),
                }
            }
        };
        if is_pinched {
            self.log.note_pinch(self.bodies, ball);
        }
        self.bodies.raise(ball, if looks_ahead { flags::NEAR_SURFACE } else { 0 });
        if disc.rim != rim {
            self.bodies.note_spin();
        }
        let rate = 1.0 / self.substep;
        ((disc.velocity - wanted) * rate, (disc.rim - rim) * rate)
    }

    /// The acceleration with which a surface closes on a ball that goes straight.
    #[inline(always)]
    fn press(&self, touch: &Touch, disc: &Disc) -> f32 {
        if cfg!(small) || self.surfaces.machine(touch.other()).is_some() {
            self.surfaces.pressed(touch, disc, Vec2::ZERO, 0.0)
        } else {
            0.0
        }
    }

    /// A touch with the gap that its ball may close in this substep.
    #[inline(always)]
    fn ahead(&self, mut touch: Touch, disc: &Disc) -> Touch {
        touch.gap =
            touch.gap.greater(0.0) - 0.5 * self.substep * self.substep * self.press(&touch, disc);
        touch
    }

    /// A listed surface, unless it is out of reach in this substep or left to an impact.
    #[inline(always)]
    fn holding(
        &self,
        other: u32,
        disc: &Disc,
        [seen, reaction]: [Vec2; 2],
        looks_ahead: &mut bool,
    ) -> Option<Touch> {
        let other = Other::unpack(other);
        let touch = self.surfaces.touch(other, disc.position, disc.radius, self.time);
        let (carried, press) = (self.surfaces.carried(other, disc), self.press(&touch, disc));
        let speed = disc.velocity.taxicab() + carried.taxicab() + press.abs() * self.substep;
        let reach = speed * self.substep + touch.skin;
        if touch.gap > reach {
            return None;
        }
        let approach = (carried - seen).dot(touch.normal);
        let is_impact = approach > fastest_lasting(self.frame, &touch, disc.radius, press)
            && (touch.gap > touch.skin || reaction.dot(touch.normal) <= 0.0);
        let is_passing = matches!(other, Other::Obstacle(_))
            && (seen - carried).taxicab() * self.substep > PASSING * disc.radius;
        *looks_ahead |= is_impact | is_passing;
        (!is_impact).then_some(touch)
    }
}

/// Keeps the balls' shifted `places` out of their surfaces, and lifts out any that has sunk in.
pub(super) fn admit_places(
    bodies: &Bodies,
    surfaces: &Surfaces,
    list: TouchColumns,
    places: &mut [Row],
    time: f32,
) {
    let mut touches = Touches::default();
    for (ball, _, others) in by_ball(list.ball, list.surface) {
        let (start, radius, place) =
            (bodies.position(ball), bodies.radius(ball), &mut places[ball]);
        touches.clear();
        others.iter().for_each(|&other| {
            touches.add(surfaces.touch(Other::unpack(other), start, radius, time))
        });
        touches.drop_hidden(radius);
        (place[0], place[1]) =
            (start + touches.admit(vec2(place[0], place[1]) - start, radius)).into();
    }
}

/// Whether any ball has sunk into an obstacle.
pub(super) fn is_any_sunk(
    bodies: &Bodies,
    surfaces: &Surfaces,
    list: TouchColumns,
    time: f32,
) -> bool {
    /// In skins. Lifting a ball out of less would only stir its pile.
    const SUNK: f32 = 10.0;
    list.ball.iter().zip(list.surface).any(|(&ball, &other)| {
        let (ball, other) = (ball as usize, Other::unpack(other));
        matches!(other, Other::Obstacle(_)) && {
            let touch = surfaces.touch(other, bodies.position(ball), bodies.radius(ball), time);
            touch.gap < -SUNK * touch.skin
        }
    })
}
