//! All that a machine has beyond its pieces: its motion, its curve, and what it does to balls.
//!
//! The pieces keep their places at rest, and the rig how far it has turned and travelled since. So
//! a machine keeps its shape exactly, however long it runs.

use crate::geometry::{Arc, Phase, unit};
use crate::limits::MAX_COORDINATE;
use crate::simd::Lanes;
use crate::surfaces::Piece;
use crate::{Obstacle, Shake, Shape, Vec2, vec2};
use core::f32::consts::TAU;

#[derive(Clone, Copy)]
pub(crate) struct Rig {
    /// One more than the slot of its first piece; zero in a spare rig.
    pub(super) owner: u32,
    pub(super) rest: Shape,
    /// The way from an arc's centre to its middle, at rest.
    pub(super) middle: Vec2,
    /// That of each piece, as in an [`Arc`].
    pub(super) spread: Vec2,
    /// The pivot, at rest.
    pub(super) anchor: Vec2,
    /// How far the pivot has gone, but for the shake.
    pub(super) travel: Vec2,
    pub(super) turn: Phase,
    /// What the turn adds to the vector (1, 0), so that most questions need no sine.
    pub(super) swerve: Vec2,
    pub(super) spin: f32,
    pub(super) amplitude: Vec2,
    pub(super) frequency: f32,
    pub(super) cycle: Phase,
    /// The one-way direction at rest, or zero.
    pub(super) way: Vec2,
    pub(super) has_pivot: bool,
    pub is_sensor: bool,
    pub is_pocket: bool,
}

/// A rigid motion from rest.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    anchor: Vec2,
    swerve: Vec2,
    shift: Vec2,
}

impl Pose {
    /// Adding only the displacement leaves a machine that has not moved exactly where it was put.
    #[inline]
    pub fn place(&self, point: Vec2) -> Vec2 {
        point + ((point - self.anchor).turned(self.swerve) + self.shift)
    }

    #[inline]
    pub fn shifted(self, shift: Vec2) -> Self {
        Self { shift: self.shift + shift, ..self }
    }

    #[inline]
    pub fn turn(&self, vector: Vec2) -> Vec2 {
        vector + vector.turned(self.swerve)
    }
}

impl Rig {
    /// A spare rig. It also describes an obstacle that has none.
    pub const BLANK: Self = Self {
        owner: 0,
        rest: Shape::segment(Vec2::ZERO, Vec2::ZERO, 0.0),
        middle: Vec2::ZERO,
        spread: Vec2::ZERO,
        anchor: Vec2::ZERO,
        travel: Vec2::ZERO,
        turn: Phase::ZERO,
        swerve: Vec2::ZERO,
        spin: 0.0,
        amplitude: Vec2::ZERO,
        frequency: 0.0,
        cycle: Phase::ZERO,
        way: Vec2::ZERO,
        has_pivot: false,
        is_sensor: false,
        is_pocket: false,
    };

    /// The rig of an obstacle that is at rest where it is now.
    pub fn new(slot: usize, obstacle: &Obstacle) -> Self {
        let mut rig = Self { owner: slot as u32 + 1, rest: obstacle.shape, ..Self::BLANK };
        if let Shape::Arc { start, sweep, .. } = obstacle.shape {
            rig.middle = Phase::of_radians(start).direction(0.5 * sweep.min(TAU) / TAU);
            rig.spread =
                if obstacle.shape.is_halved() { unit(0.25 * sweep / TAU) } else { Arc::WHOLE };
        }
        rig.cycle = Phase::of_radians(obstacle.shake.phase);
        rig.hang(obstacle);
        rig.adopt(obstacle);
        rig.aim(obstacle);
        rig
    }

    /// Follows an edit that leaves the pieces as they are. What it does not change keeps its bits.
    pub fn change(&mut self, old: &Obstacle, new: &Obstacle) {
        if new.shake.phase != old.shake.phase {
            self.cycle = Phase::of_radians(new.shake.phase);
        }
        if let (Shape::Polyline { angle, radius, .. }, true) =
            (&mut self.rest, new.shape != old.shape)
        {
            let [from, to] = [old, new].map(|it| Phase::of_radians(it.shape.angle()).radians());
            if to != from {
                self.turn.advance((to - from) / TAU);
                self.swerve = self.turn.direction(0.0) - vec2(1.0, 0.0);
                *angle = new.shape.angle() - self.turn.radians();
            }
            *radius = new.shape.capsule().radius;
        }
        if (new.shape, new.pivot, new.shake) != (old.shape, old.pivot, old.shake) {
            self.hang(new);
        }
        if (new.shape, new.one_way) != (old.shape, old.one_way) {
            self.aim(new);
        }
        self.adopt(new);
    }

    /// Sets the pivot, and with it the travel that puts the shape where the obstacle has it.
    fn hang(&mut self, obstacle: &Obstacle) {
        let (center, rest) = (obstacle.shape.center(), self.rest.center());
        let pivot = obstacle.pivot.unwrap_or(center);
        let lag = (pivot - center).turned(self.swerve.mirrored());
        self.anchor = pivot + (lag + (rest - center));
        self.travel = pivot - self.anchor - obstacle.shake.amplitude * self.cycle.direction(0.0).y;
    }

    fn aim(&mut self, obstacle: &Obstacle) {
        let way = obstacle.one_way.and_then(Vec2::heading).unwrap_or_default();
        self.way = way + way.turned(self.swerve.mirrored());
    }

    fn adopt(&mut self, obstacle: &Obstacle) {
        Obstacle {
            spin: self.spin,
            shake: Shake { amplitude: self.amplitude, frequency: self.frequency, .. },
            sensor: self.is_sensor,
            pocket: self.is_pocket,
            ..
        } = *obstacle;
        self.has_pivot = obstacle.pivot.is_some();
    }

    /// The slot of its first piece, unless it is spare.
    #[inline]
    pub fn slot(&self) -> Option<usize> {
        (self.owner as usize).checked_sub(1)
    }

    #[inline]
    pub fn turns(&self) -> bool {
        self.spin != 0.0
    }

    #[inline]
    pub fn is_running(&self) -> bool {
        self.turns() || self.frequency != 0.0
    }

    #[inline]
    pub fn is_zone(&self) -> bool {
        self.is_sensor || self.is_pocket
    }

    /// The cosine and sine of the shake's phase, at a time in the frame.
    #[inline]
    pub(super) fn swing(&self, time: f32) -> Vec2 {
        if self.amplitude == Vec2::ZERO {
            Vec2::ZERO
        } else {
            self.cycle.direction(self.frequency * time)
        }
    }

    #[cfg_attr(not(small), inline(always))]
    pub(super) fn pose(&self, velocity: Vec2, time: f32) -> Pose {
        let shift = self.travel + velocity * time + self.amplitude * self.swing(time).y;
        let turns = self.spin * (1.0 / TAU) * time;
        let swerve =
            if turns == 0.0 { self.swerve } else { self.turn.direction(turns) - vec2(1.0, 0.0) };
        Pose { anchor: self.anchor, swerve, shift }
    }

    /// The obstacle as it is now, given its first piece.
    pub fn obstacle(&self, piece: &Piece) -> Obstacle {
        let pose = self.pose(Vec2::ZERO, 0.0);
        // After an edit, rounding may put a point just out of range, where it could not be set again.
        let place = |point| {
            let Vec2 { x, y } = pose.place(point);
            vec2(x.within(MAX_COORDINATE), y.within(MAX_COORDINATE))
        };
        Obstacle {
            shape: self.rest.moved(place, self.turn.radians()),
            spin: self.spin,
            pivot: self.has_pivot.then(|| place(self.anchor)),
            shake: Shake::new(self.amplitude, self.frequency).with_phase(self.cycle.radians()),
            one_way: (self.way != Vec2::ZERO).then(|| pose.turn(self.way)),
            sensor: self.is_sensor,
            pocket: self.is_pocket,
            ..piece.obstacle()
        }
    }

    /// Moves on, or stops for good where it would leave the range of coordinates. Says which.
    pub fn advance(&mut self, velocity: Vec2, duration: f32) -> bool {
        let mut moved = Self { travel: self.travel + velocity * duration, ..*self };
        moved.turn.advance(self.spin * (1.0 / TAU) * duration);
        moved.swerve = moved.turn.direction(0.0) - vec2(1.0, 0.0);
        moved.cycle.advance(self.frequency * duration);
        let pose = moved.pose(Vec2::ZERO, 0.0);
        let is_in_range = self.rest.moved(|point| pose.place(point), 0.0).capsule().is_in_range()
            && pose.place(self.anchor).is_within(MAX_COORDINATE);
        *self = if is_in_range { moved } else { Self { spin: 0.0, frequency: 0.0, ..*self } };
        is_in_range
    }
}

impl Default for Rig {
    fn default() -> Self {
        Self::BLANK
    }
}

/// The rigs in use come first, and of those the sensors. These count them.
pub(crate) fn rigs_in_use(rigs: &[Rig]) -> usize {
    rigs.partition_point(|rig| rig.slot().is_some())
}

pub(crate) fn sensors_in_use(rigs: &[Rig]) -> usize {
    rigs.partition_point(|rig| rig.is_sensor)
}
