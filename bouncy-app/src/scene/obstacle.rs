//! An obstacle as a scene file has it, and as a world has it.

use std::f32::consts::TAU;

use bouncy_core::limits::MAX_COORDINATE;
use bouncy_core::{Obstacle, Shape, Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::Color;

/// The table that an obstacle is written in. Each kind is numbered by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Segment,
    Peg,
    Arc,
    Polyline,
}

impl Kind {
    pub const COUNT: usize = 4;

    pub fn of(shape: Shape) -> Self {
        match shape {
            Shape::Peg { .. } => Self::Peg,
            Shape::Arc { .. } => Self::Arc,
            Shape::Polyline { .. } => Self::Polyline,
            _ => Self::Segment,
        }
    }

    pub fn name(self) -> &'static str {
        ["segment", "peg", "arc", "polyline"][self as usize]
    }
}

/// Which of the two flipper keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Hand {
    Left,
    Right,
}

/// How an obstacle turns while a key is down. Angles are in radians, and clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flipper {
    pub hand: Hand,
    /// From rest to raised.
    pub swing: f32,
    /// In radians a second, both ways.
    pub speed: f32,
    /// From rest to where the shape is.
    pub turned: f32,
}

impl Flipper {
    /// Whether the shape's angle tells how far it has turned.
    pub(crate) fn can_be(shape: Shape) -> bool {
        match shape {
            Shape::Peg { .. } => false,
            Shape::Segment { from, to, .. } => from != to,
            _ => true,
        }
    }
}

/// One `[[segment]]`, `[[peg]]`, `[[arc]]` or `[[polyline]]`.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneObstacle {
    /// Its shape and pivot are at the middle of its shake.
    pub obstacle: Obstacle,
    /// Those of a polyline, likewise.
    pub points: Vec<Vec2>,
    pub color: Color,
    pub flipper: Option<Flipper>,
}

impl SceneObstacle {
    pub fn new(obstacle: Obstacle, color: Color) -> Self {
        Self { obstacle, points: Vec::new(), color, flipper: None }
    }

    /// From what a world gives, which includes the shake's displacement.
    pub(crate) fn of(now: Obstacle, points: impl Iterator<Item = Vec2>, color: Color) -> Self {
        let offset = -displacement(&now);
        let mut obstacle = shifted(now.with_tag(0), offset);
        match &mut obstacle.shape {
            Shape::Arc { start, .. } => *start %= TAU,
            // Its points say where it is and how it has turned.
            Shape::Polyline { center, angle, .. } => (*center, *angle) = (Vec2::ZERO, 0.0),
            _ => {}
        }
        // A world keeps only a polyline's centre in range.
        let points = points.map(|point| in_range(point + offset)).collect();
        Self { obstacle, points, color, flipper: None }
    }

    /// What a world takes: the obstacle and its points, displaced by the shake.
    pub(crate) fn displaced(&self) -> (Obstacle, Vec<Vec2>) {
        let offset = displacement(&self.obstacle);
        let points = self.points.iter().map(|&point| in_range(point + offset));
        (shifted(self.obstacle, offset), points.collect())
    }

    /// What it counts as towards the limit: one, two for an arc with ends, or a polyline's segments.
    pub(crate) fn pieces(&self) -> usize {
        match self.obstacle.shape {
            Shape::Polyline { closed: true, .. } => self.points.len(),
            Shape::Arc { sweep, .. } if sweep < std::f32::consts::TAU => 2,
            _ => self.points.len().saturating_sub(1).max(1),
        }
    }
}

fn displacement(obstacle: &Obstacle) -> Vec2 {
    obstacle.shake.amplitude * Vec2::from_angle(obstacle.shake.phase).y
}

fn shifted(mut obstacle: Obstacle, offset: Vec2) -> Obstacle {
    if offset != Vec2::ZERO {
        obstacle.shape = obstacle.shape.translated(offset);
        obstacle.pivot = obstacle.pivot.map(|pivot| pivot + offset);
    }
    obstacle
}

fn in_range(point: Vec2) -> Vec2 {
    let clamp = |coordinate: f32| coordinate.clamp(-MAX_COORDINATE, MAX_COORDINATE);
    vec2(clamp(point.x), clamp(point.y))
}
