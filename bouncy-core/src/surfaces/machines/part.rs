//! A piece with its rig: where it is at a time in the frame, and how its surface moves.

use super::{Drift, Rig};
use crate::geometry::{Arc, Capsule, Outline, Proximity, skin};
use crate::simd::Lanes;
use crate::surfaces::{Disc, Piece, Touch};
use crate::{Bounds, Shape, Vec2};
use core::f32::consts::TAU;

/// A press lasts no longer than a surface takes to turn or shake through this angle, in radians.
const LASTING_TURN: f32 = 0.1;
/// A ball that all but fills a ring is taken to follow a curve of this many radii.
const TIGHTEST_CURVE: f32 = 0.01;

#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub piece: &'a Piece,
    pub rig: &'a Rig,
    /// Not zero for an image in a periodic box.
    pub shift: Vec2,
}

impl<'a> Part<'a> {
    #[inline]
    pub fn of(piece: &'a Piece, rigs: &'a [Rig]) -> Self {
        Self { piece, rig: piece.rig().map_or(&Rig::BLANK, |rig| &rigs[rig]), shift: Vec2::ZERO }
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn outline(self, time: f32) -> Outline {
        let (Capsule { from, to, radius }, rig) = (self.piece.capsule, self.rig);
        let pose = rig.pose(self.piece.velocity, time).shifted(self.shift);
        match rig.rest {
            Shape::Arc { radius: curve, .. } => Outline::Arc(Arc {
                center: pose.place(from),
                radius: curve,
                half_thickness: radius,
                middle: pose.turn(rig.middle.turned(match self.piece.next() {
                    Some(_) => rig.spread.mirrored(),
                    None => rig.spread,
                })),
                spread: rig.spread,
            }),
            _ => Outline::Capsule(Capsule { from: pose.place(from), to: pose.place(to), radius }),
        }
    }

    /// The points that it adds to its polyline, as they are now.
    pub fn corners(self) -> [Option<Vec2>; 2] {
        let (Capsule { from, to, .. }, rest) = (self.piece.capsule, self.rig.rest);
        let is_last = self.piece.next().is_none() && !rest.is_closed();
        let pose = self.rig.pose(Vec2::ZERO, 0.0);
        [Some(from), is_last.then_some(to)]
            .map(|point| Some(pose.place(point.filter(|_| rest.is_polyline())?)))
    }

    /// The direction in which balls pass through it, if there is one.
    pub fn way(self, time: f32) -> Option<Vec2> {
        let rig = self.rig;
        (rig.way != Vec2::ZERO).then(|| rig.pose(Vec2::ZERO, time).turn(rig.way))
    }

    /// Whether turning it about its own centre leaves it where it is.
    #[inline]
    fn is_round(self) -> bool {
        !self.piece.capsule.has_sides()
            && (self.rig.spread == Arc::WHOLE || !matches!(self.rig.rest, Shape::Arc { .. }))
    }

    fn curve_radius(self) -> f32 {
        if let Shape::Arc { radius, .. } = self.rig.rest { radius } else { 0.0 }
    }

    /// How far from the pivot it has anything that turning would move.
    fn lever(self) -> f32 {
        let (Capsule { from, to, .. }, anchor) = (self.piece.capsule, self.rig.anchor);
        let curve = if self.is_round() { 0.0 } else { self.curve_radius() };
        (from - anchor).length().greater((to - anchor).length()) + curve
    }

    /// The shake's rate, in radians per second.
    #[inline]
    pub(super) fn pulse(self) -> f32 {
        if self.rig.amplitude == Vec2::ZERO { 0.0 } else { TAU * self.rig.frequency }
    }

    /// How fast its motion changes, in radians per second.
    #[inline]
    pub fn rate(self) -> f32 {
        let is_idle = self.is_round() && self.piece.capsule.from == self.rig.anchor;
        self.pulse() + if is_idle { 0.0 } else { self.rig.spin.abs() }
    }

    /// The frame of its material, about the pivot.
    #[inline]
    pub fn material_drift(self, time: f32) -> Drift {
        let (Rig { anchor, travel, amplitude, spin, .. }, pulse) = (*self.rig, self.pulse());
        let (swing, velocity) = (self.rig.swing(time), self.piece.velocity);
        Drift {
            origin: anchor + (travel + velocity * time + amplitude * swing.y + self.shift),
            velocity: velocity + amplitude * (pulse * swing.x),
            acceleration: amplitude * (-pulse * pulse * swing.y),
            spin,
        }
    }

    /// The frame of its outline. A wheel's does not turn, so a ball can lie still in one.
    #[inline]
    pub fn drift(self, time: f32) -> Drift {
        let drift = self.material_drift(time);
        if drift.spin == 0.0 || !self.is_round() {
            return drift;
        }
        let arm = self.piece.capsule.from - self.rig.anchor;
        let origin = drift.origin + self.rig.pose(Vec2::ZERO, time).turn(arm);
        let (velocity, acceleration) = (drift.velocity_at(origin), drift.acceleration_at(origin));
        Drift { origin, velocity, acceleration, spin: 0.0 }
    }

    /// The greatest acceleration that it gives a ball which it carries.
    pub fn peak_acceleration(self) -> f32 {
        let (Rig { amplitude, spin, .. }, pulse) = (self.rig, self.pulse());
        let rim = if self.is_round() { self.curve_radius() } else { 0.0 };
        amplitude.length() * pulse * pulse + (self.lever() + rim) * spin * spin
    }

    /// The velocity with which its outline would carry a point along.
    pub fn carried(self, position: Vec2, time: f32) -> Vec2 {
        self.drift(time).velocity_at(position)
    }

    /// The acceleration with which the gap to a ball under `pull` would close. It is lessened
    /// where it will have changed within `duration`.
    pub fn pressed(self, touch: &Touch, disc: &Disc, pull: Vec2, duration: f32) -> f32 {
        let (pressed, speed) = self.drift(disc.time).pressed(touch, disc, pull);
        let turn = (self.rate() + (touch.bend * speed).abs()) * duration;
        if turn > LASTING_TURN { pressed * (LASTING_TURN / turn) } else { pressed }
    }

    /// The lengths, beside a ball's own, whose rounding blurs a gap.
    #[inline]
    pub(super) fn extent(self) -> f32 {
        let Capsule { from, to, .. } = self.piece.capsule;
        (from - self.rig.anchor).taxicab()
            + (to - from).taxicab()
            + self.curve_radius()
            + self.rig.travel.taxicab()
    }

    /// How a ball stands to its outline, whether or not that stops it, and whether it is at an end.
    pub fn measure(self, position: Vec2, radius: f32, time: f32) -> (Touch, bool) {
        self.measure_from(&self.outline(time), self.extent(), position, radius)
    }

    #[inline(always)]
    pub(super) fn measure_from(
        self,
        outline: &Outline,
        extent: f32,
        position: Vec2,
        radius: f32,
    ) -> (Touch, bool) {
        let (near, bend) = outline.proximity(position);
        let tightest = if near.on_end { radius } else { TIGHTEST_CURVE * radius };
        let touch = Touch {
            normal: near.normal,
            gap: near.distance - radius,
            bend: if bend.abs() * tightest > 1.0 { bend.signum() / tightest } else { bend },
            skin: skin(
                radius,
                position.taxicab() + (position - outline.origin()).taxicab() + extent,
            ),
            ..Touch::default()
        };
        (touch, near.on_end && !self.is_round())
    }

    /// How far a ball can go without meeting it, or crossing into or out of it, within `duration`.
    pub fn clearance(self, point: Vec2, radius: f32, duration: f32) -> f32 {
        let (rig, outline) = (self.rig, self.outline(0.0));
        let Proximity { distance, normal, .. } = outline.proximity(point).0;
        let gap = match (rig.is_sensor, rig.is_pocket) {
            (true, true) => (distance - radius).abs().lesser(distance),
            (true, false) => (distance - radius).abs(),
            _ => distance - radius,
        };
        let (arm, turn) = (point - self.material_drift(0.0).origin, rig.spin.abs() * duration);
        let swept = match outline {
            _ if self.is_round() => self.lever() * turn.lesser(2.0),
            // A capsule stays behind its tangent, so only what the turn does across that counts.
            Outline::Capsule(_) if distance > radius && turn < 1.0 => {
                (arm.cross(normal).abs() + 0.5 * arm.taxicab() * turn) * turn
            }
            _ => arm.length() * turn.lesser(2.0),
        };
        let shaken = rig.amplitude.taxicab() * (self.pulse() * duration).lesser(2.0);
        gap - self.piece.velocity.taxicab() * duration - shaken - swept
    }

    /// A box around all that it covers in the next `duration`.
    pub fn bounds(self, duration: f32) -> Bounds {
        // How far a point on a unit circle strays from its chord.
        let bulge = |rate: f32| (rate * duration * rate * duration / 8.0).lesser(2.0);
        let ends = self.outline(0.0).bounds().union(self.outline(duration).bounds());
        ends.padded(
            self.lever() * bulge(self.rig.spin) + self.rig.amplitude.length() * bulge(self.pulse()),
        )
    }
}
