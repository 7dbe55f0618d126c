//! An obstacle, a segment of a polyline or half an arc, as a world keeps it.

use super::Material;
use crate::geometry::Capsule;
use crate::{Layers, Obstacle, Shape, Vec2};

#[derive(Clone, Copy)]
pub(crate) struct Piece {
    /// Where it is or, in a machine, where it would be at rest.
    pub capsule: Capsule,
    pub velocity: Vec2,
    pub material: Material,
    pub layers: Layers,
    pub tag: u64,
    pub(super) role: Role,
    /// One more than the slot of a polyline's next segment.
    pub(super) next_piece: u32,
    /// Its item in the tree.
    pub(super) item: u32,
    /// While its obstacle moves, one more than the slot of the next that does.
    pub(super) next_mover: u32,
}

/// One more than the number of its rig, if it has one, and two flags.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Role(u32);

impl Role {
    const PEG: u32 = 1;
    const ZONE: u32 = 2;
    const RIG_SHIFT: u32 = 2;

    #[inline(always)]
    pub fn of(shape: &Shape) -> Self {
        Self(matches!(shape, Shape::Peg { .. }).into())
    }

    pub fn with_rig(self, rig: usize, is_zone: bool) -> Self {
        let zone = if is_zone { Self::ZONE } else { 0 };
        Self(self.0 & Self::PEG | zone | (rig as u32 + 1) << Self::RIG_SHIFT)
    }
}

impl Piece {
    pub const BLANK: Self = Self {
        capsule: Capsule::disc(Vec2::ZERO, 0.0),
        velocity: Vec2::ZERO,
        material: Material::PLAIN,
        layers: Layers::NONE,
        tag: 0,
        role: Role(0),
        next_piece: 0,
        item: 0,
        next_mover: 0,
    };

    /// All of an obstacle that is no machine.
    #[inline(always)]
    pub fn of(obstacle: &Obstacle) -> Self {
        Self {
            capsule: obstacle.shape.capsule(),
            velocity: obstacle.velocity,
            material: Material::of(&obstacle.surface),
            layers: obstacle.layers,
            tag: obstacle.tag,
            role: Role::of(&obstacle.shape),
            ..Self::BLANK
        }
    }

    /// Becomes like another, but for its place in the lists.
    #[inline]
    pub(super) fn take_after(&mut self, other: &Self) {
        let Self { next_piece, item, next_mover, .. } = *self;
        *self = Self { next_piece, item, next_mover, ..*other };
    }

    /// The obstacle, but for what its rig holds.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline)]
    pub fn obstacle(&self) -> Obstacle {
        let Self { capsule: Capsule { from, to, radius }, velocity, layers, tag, .. } = *self;
        let shape =
            if self.is_peg() { Shape::peg(from, radius) } else { Shape::segment(from, to, radius) };
        Obstacle { velocity, surface: self.material.surface(), layers, tag, ..Obstacle::new(shape) }
    }

    #[inline]
    pub fn is_peg(&self) -> bool {
        self.role.0 & Role::PEG != 0
    }

    /// Whether it is a sensor or a pocket, and so stops nothing.
    #[inline]
    pub fn is_zone(&self) -> bool {
        self.role.0 & Role::ZONE != 0
    }

    #[inline(always)]
    pub fn rig(&self) -> Option<usize> {
        ((self.role.0 >> Role::RIG_SHIFT) as usize).checked_sub(1)
    }

    #[inline]
    pub fn next(&self) -> Option<usize> {
        (self.next_piece as usize).checked_sub(1)
    }

    /// Where a piece of no machine is at a time in the frame.
    #[inline]
    pub fn capsule_at(&self, time: f32) -> Capsule {
        let (Capsule { from, to, radius }, travel) = (self.capsule, self.velocity * time);
        Capsule { from: from + travel, to: to + travel, radius }
    }
}

impl Default for Piece {
    fn default() -> Self {
        Self::BLANK
    }
}
