//! A rig in a snapshot.

use super::Rig;
use crate::geometry::Phase;
use crate::limits::MAX_COORDINATE;
use crate::snapshot::fields;
use crate::{Obstacle, Shake, Shape, Vec2};

/// A pivot at rest, and its travel, are each a sum of a few coordinates.
const FURTHEST: f32 = 32.0 * MAX_COORDINATE;
/// Rounding changes a unit vector's square by far less.
const UNIT_SLACK: f32 = 1e-3;

/// All of a [`Rig`] that does not follow from its shape at rest.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    anchor: Vec2,
    travel: Vec2,
    turn: Phase,
    spin: f32,
    amplitude: Vec2,
    frequency: f32,
    cycle: Phase,
    way: Vec2,
    has_pivot: bool,
    pub is_sensor: bool,
    is_pocket: bool,
}

fields!(Stance {
    anchor,
    travel,
    turn,
    spin,
    amplitude,
    frequency,
    cycle,
    way,
    has_pivot,
    is_sensor,
    is_pocket,
});

impl Rig {
    /// Its shape at rest, and the rest of it.
    pub fn saved(&self) -> (Shape, Stance) {
        let Self {
            owner: _,
            middle: _,
            spread: _,
            swerve: _,
            rest,
            anchor,
            travel,
            turn,
            spin,
            amplitude,
            frequency,
            cycle,
            way,
            has_pivot,
            is_sensor,
            is_pocket,
        } = *self;
        let stance = Stance {
            anchor,
            travel,
            turn,
            spin,
            amplitude,
            frequency,
            cycle,
            way,
            has_pivot,
            is_sensor,
            is_pocket,
        };
        (rest, stance)
    }
}

impl Stance {
    /// Gives an obstacle at rest the values that have limits, or need code.
    pub fn drive(&self, obstacle: Obstacle) -> Obstacle {
        obstacle
            .with_spin(self.spin)
            .with_shake(Shake::new(self.amplitude, self.frequency))
            .with_sensor(self.is_sensor)
            .with_pocket(self.is_pocket)
    }

    /// Checks the values that [`drive`](Self::drive) leaves out.
    pub fn is_sound(&self) -> bool {
        let is_aimed = (self.way.length_squared() - 1.0).abs() < UNIT_SLACK;
        self.anchor.is_within(FURTHEST)
            && self.travel.is_within(FURTHEST)
            && self.turn.is_sound()
            && self.cycle.is_sound()
            && (is_aimed || self.way == Vec2::ZERO)
    }

    pub fn rig(self, slot: usize, rest: Shape) -> Rig {
        let Self { anchor, travel, turn, cycle, way, has_pivot, .. } = self;
        let driven = Rig::new(slot, &self.drive(Obstacle::new(rest)));
        let swerve = turn.direction(0.0) - Vec2::X;
        Rig { anchor, travel, turn, swerve, cycle, way, has_pivot, ..driven }
    }
}
