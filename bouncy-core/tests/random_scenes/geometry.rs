//! Distances and crossings, worked out apart from the engine that they judge.

use bouncy_core::{Ball, Bounds, Shape, Vec2, vec2};

/// The points within `radius` of a line: a segment, a peg or a ball.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    pub from: Vec2,
    pub to: Vec2,
    pub radius: f32,
}

impl From<Shape> for Capsule {
    fn from(shape: Shape) -> Self {
        match shape {
            Shape::Segment { from, to, radius, .. } => Self { from, to, radius },
            Shape::Peg { center, radius, .. } => Self::disc(center, radius),
            _ => panic!("the laws do not know {shape:?}"),
        }
    }
}

impl From<&Ball> for Capsule {
    fn from(ball: &Ball) -> Self {
        Self::disc(ball.position, ball.radius)
    }
}

impl Capsule {
    pub fn disc(center: Vec2, radius: f32) -> Self {
        Self { from: center, to: center, radius }
    }

    pub fn bounds(&self) -> Bounds {
        let Self { from, to, radius } = *self;
        Bounds::new(
            vec2(from.x.min(to.x) - radius, from.y.min(to.y) - radius),
            vec2(from.x.max(to.x) + radius, from.y.max(to.y) + radius),
        )
    }

    /// From the surface to a point; negative inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        let (axis, offset) = (self.to - self.from, point - self.from);
        let along = offset.dot(axis) / axis.length_squared().max(f32::MIN_POSITIVE);
        (offset - axis * along.clamp(0.0, 1.0)).length_squared().sqrt() - self.radius
    }

    /// Between the two surfaces; negative if they overlap.
    pub fn gap(&self, other: &Self) -> f32 {
        if self.is_crossed_by(other.from, other.to) {
            return -self.radius - other.radius;
        }
        let ends = |a: &Self, b: &Self| a.distance(b.from).min(a.distance(b.to)) - b.radius;
        ends(self, other).min(ends(other, self))
    }

    /// Whether the straight way from `start` to `end` cuts the centre line.
    pub fn is_crossed_by(&self, start: Vec2, end: Vec2) -> bool {
        let parts = |from: Vec2, to: Vec2, a: Vec2, b: Vec2| {
            ((to - from).cross(a - from) < 0.0) != ((to - from).cross(b - from) < 0.0)
        };
        // Rounding alone can part points that lie on one line, however far apart they are.
        let [own, way] = [*self, Self { from: start, to: end, radius: 0.0 }].map(|it| it.bounds());
        parts(self.from, self.to, start, end)
            && parts(start, end, self.from, self.to)
            && own.min.x <= way.max.x
            && way.min.x <= own.max.x
            && own.min.y <= way.max.y
            && way.min.y <= own.max.y
    }
}

/// The shortest way to any image, given the way to one. A period of zero does not repeat.
pub fn nearest(offset: Vec2, period: Vec2) -> Vec2 {
    let along = |offset: f32, period: f32| {
        let is_far = period > 0.0 && offset.abs() > 0.5 * period;
        if is_far { offset - period * (offset / period).round() } else { offset }
    };
    vec2(along(offset.x, period.x), along(offset.y, period.y))
}
