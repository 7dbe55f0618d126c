//! The room that balls and obstacles take up.

use std::f32::consts::{PI, TAU};

use bouncy_core::{Ball, HeapWorld, ObstacleId, Shape, Vec2, vec2};
use rstar::{AABB, RTreeObject};

/// The points within `radius` of a line or a curve.
#[derive(Clone, Copy)]
pub struct Solid {
    spine: Spine,
    pub radius: f32,
}

#[derive(Clone, Copy)]
enum Spine {
    Line { from: Vec2, to: Vec2 },
    Arc { center: Vec2, radius: f32, start: f32, sweep: f32 },
}

impl Solid {
    pub fn disc(center: Vec2, radius: f32) -> Self {
        Self::line(center, center, radius)
    }

    pub fn line(from: Vec2, to: Vec2, radius: f32) -> Self {
        Self { spine: Spine::Line { from, to }, radius }
    }

    /// One, or one for each segment of a polyline.
    pub fn of_obstacle(
        world: &HeapWorld,
        id: ObstacleId,
        shape: Shape,
    ) -> impl Iterator<Item = Self> {
        let (whole, chain) = match shape {
            Shape::Segment { from, to, radius, .. } => (Some(Self::line(from, to, radius)), None),
            Shape::Peg { center, radius, .. } => (Some(Self::disc(center, radius)), None),
            Shape::Arc { center, radius, start, sweep, thickness, .. } => {
                let spine = Spine::Arc { center, radius, start, sweep: sweep.min(TAU) };
                (Some(Self { spine, radius: thickness / 2.0 }), None)
            }
            Shape::Polyline { radius, closed, .. } => (None, Some((radius, closed))),
            _ => (None, None),
        };
        let links = chain.into_iter().flat_map(move |(radius, closed)| {
            polyline_segments(world, id, closed).map(move |[from, to]| Self::line(from, to, radius))
        });
        whole.into_iter().chain(links)
    }

    pub fn shifted(mut self, shift: Vec2) -> Self {
        match &mut self.spine {
            Spine::Line { from, to } => (*from, *to) = (*from + shift, *to + shift),
            Spine::Arc { center, .. } => *center += shift,
        }
        self
    }

    pub fn is_convex(&self) -> bool {
        matches!(self.spine, Spine::Line { .. })
    }

    /// From the line or the curve, whatever the radius.
    pub fn distance(&self, point: Vec2) -> f32 {
        match self.spine {
            Spine::Line { from, to } => crate::scene::distance_to_segment(point, from, to),
            Spine::Arc { center, radius, start, sweep } => {
                // Seen from the arc's middle, and folded onto one half of it.
                let (middle, offset) = (Vec2::from_angle(start + sweep / 2.0), point - center);
                let folded = vec2(middle.dot(offset), middle.cross(offset).abs());
                let end = Vec2::from_angle(sweep / 2.0);
                match sweep / 2.0 >= PI || end.cross(folded) < 0.0 {
                    true => (offset.length() - radius).abs(),
                    false => (folded - end * radius).length(),
                }
            }
        }
    }

    /// How far rounding may put a distance out.
    pub fn rounding(&self) -> f32 {
        let [a, b] = self.corners();
        8.0 * f32::EPSILON * (a.length() + b.length() + self.radius)
    }

    pub fn overlaps(&self, ball: &Ball) -> bool {
        self.distance(ball.position) < self.radius + ball.radius
    }

    /// Opposite corners of a box round the line or the curve.
    fn corners(&self) -> [Vec2; 2] {
        match self.spine {
            Spine::Line { from, to } => [from, to],
            Spine::Arc { center, radius, .. } => [-radius, radius].map(|it| center + vec2(it, it)),
        }
    }
}

impl RTreeObject for Solid {
    type Envelope = AABB<[f32; 2]>;

    fn envelope(&self) -> Self::Envelope {
        let [a, b] = self.corners();
        envelope(a, b, self.radius)
    }
}

/// The box round two points, with a margin.
pub fn envelope(a: Vec2, b: Vec2, margin: f32) -> AABB<[f32; 2]> {
    AABB::from_corners(
        [a.x.min(b.x) - margin, a.y.min(b.y) - margin],
        [a.x.max(b.x) + margin, a.y.max(b.y) + margin],
    )
}

/// The ends of each segment of a polyline.
pub fn polyline_segments(
    world: &HeapWorld,
    id: ObstacleId,
    closed: bool,
) -> impl Iterator<Item = [Vec2; 2]> {
    let points = world.polyline_points(id);
    let ends = points.clone().skip(1).chain(points.clone().take(closed.into()));
    points.zip(ends).map(<[Vec2; 2]>::from)
}
