//! A ball's way along surfaces that curve, turn or shake.
//!
//! It follows one parabola for a short span, and ends on each surface's chord as that surface sees
//! it. On a still curve the force is square to the chord, and so does no work.

use super::Rigged;
use crate::Vec2;
use crate::geometry::{Motion, unit};
use crate::simd::Lanes;
use crate::surfaces::support::{OVERHANG, Support};
use crate::surfaces::{Disc, Movement, Other, Surfaces, Touch};
use core::f32::consts::TAU;

/// The furthest that a normal turns, or a shake runs, on one parabola, in radians.
const LONGEST_TURN: f32 = 0.05;
/// The shortest span, as a part of a glance.
const SHORTEST_SPAN: f32 = 1.0 / 128.0;
/// Each round starts from the end that the one before has found.
const ROUNDS: usize = 3;

/// Completes the support of a ball that lies on a machine, for up to `left` seconds.
pub(super) fn glide(
    surfaces: &Surfaces,
    touches: &[Touch],
    disc: &Disc,
    pull: Vec2,
    [left, glance]: [f32; 2],
    support: &mut Support,
) {
    let glide = Glide { surfaces, touches, disc, pull };
    let rate = touches.iter().map(|touch| glide.rate(touch)).fold(0.0, f32::greater);
    let longest = (LONGEST_TURN / rate).greater(SHORTEST_SPAN * glance);
    let span = left / crate::events::parts(left, longest, 1 << 16) as f32;
    surfaces.run_on::<Rigged>(touches, disc, pull, [span, left], support, |last, span| {
        let mut guess = Disc { time: disc.time + span, ..*disc };
        let mut is_pinched = false;
        for _ in 0..if rate > 0.0 { ROUNDS } else { 1 } {
            let position = disc.position + (disc.velocity + guess.velocity) * (0.5 * span);
            let mut end = Disc { position, time: guess.time, ..*last };
            guess.position = position;
            let chord = |touch: &Touch| glide.chord(touch, &guess, span);
            is_pinched = surfaces.react_along::<Rigged>(touches, &chord, &mut end, span);
            guess = end;
        }
        *last = guess;
        is_pinched
    });
    for touch in touches {
        support.lasts = support.lasts.lesser(glide.time_beside(touch, support));
    }
    if rate > 0.0 && support.shift == Vec2::ZERO {
        support.shift = glide.settling(glance);
    }
}

struct Glide<'s, 'a> {
    surfaces: &'s Surfaces<'a>,
    touches: &'s [Touch],
    disc: &'s Disc,
    pull: Vec2,
}

impl Glide<'_, '_> {
    /// How fast a surface's outline turns, and how fast its motion changes.
    fn turning(&self, touch: &Touch) -> (f32, f32) {
        let Other::Obstacle(slot) = touch.other() else { return (0.0, 0.0) };
        let part = self.surfaces.obstacles.part(slot);
        (part.drift(self.disc.time).spin, part.rate())
    }

    fn relative(&self, touch: &Touch, disc: &Disc) -> Vec2 {
        disc.velocity - Rigged::carried(self.surfaces, touch.other(), disc)
    }

    /// In radians per second.
    fn rate(&self, touch: &Touch) -> f32 {
        let bend = touch.bend.abs();
        self.turning(touch).1
            + self.relative(touch, self.disc).length() * bend
            + (self.pull.length() * bend).root()
    }

    /// The direction of a surface's force over the span, and the gap that the ball may close along
    /// that, if it ends about as `guess` does.
    fn chord(&self, touch: &Touch, guess: &Disc, span: f32) -> (Vec2, f32) {
        let half_turn = unit(0.5 * span * self.turning(touch).0 / TAU);
        let (first, last) = (self.relative(touch, self.disc), self.relative(touch, guess));
        let both = first + last.turned(half_turn.turned(half_turn).mirrored());
        let middle = touch.normal + both * (0.25 * span * touch.bend);
        let middle = middle.direction().map_or(touch.normal, |(middle, _)| middle);
        let normal = middle.turned(half_turn);
        let gap = if half_turn.y == 0.0 {
            first.dot(middle)
        } else {
            both.dot(middle) - last.dot(normal)
        };
        (normal, gap * span)
    }

    /// When the ball goes past the end of a side.
    fn time_beside(&self, touch: &Touch, support: &Support) -> f32 {
        let (Other::Obstacle(slot), disc) = (touch.other(), self.disc) else {
            return f32::INFINITY;
        };
        let part = self.surfaces.obstacles.part(slot);
        let (outline, drift) = (part.outline(disc.time), part.drift(disc.time));
        let velocity = self.relative(touch, disc);
        let acceleration = support.acceleration()
            - drift.acceleration_at(disc.position)
            - velocity.perp() * (2.0 * drift.spin);
        if outline.proximity(disc.position).0.on_end {
            return f32::INFINITY;
        }
        let motion = Motion { position: disc.position, velocity, acceleration };
        outline.time_beside(&motion, OVERHANG * disc.radius)
    }

    /// The shift that closes the gaps which parabolas leave, before they add up to a fall.
    fn settling(&self, glance: f32) -> Vec2 {
        let Self { surfaces, touches, disc, pull } = *self;
        let wanted = touches.iter().fold(Vec2::ZERO, |wanted, touch| {
            let gap = surfaces.touch(touch.other(), disc.position, disc.radius, disc.time).gap;
            let is_adrift = gap > 2.0 * touch.skin
                && Rigged::pressed(surfaces, touch, disc, pull, glance) > 0.0;
            if is_adrift { wanted - touch.normal * gap } else { wanted }
        });
        if wanted == Vec2::ZERO { wanted } else { surfaces.admit(disc, wanted) }
    }
}
