//! The keys that give an obstacle its shape.

use std::f32::consts::TAU;

use bouncy_core::{Obstacle, Shape, Vec2};
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize};

use super::angles::{radians, shortest};
use super::numbers::{Coordinate, ObstacleRadius, Radius, Rotation};
use super::unless;
use super::values::Vector;
use crate::limits::{MAX_POINTS, too_many};
use crate::scene::fault::{expected, invalid};
use crate::scene::forms::OrList;

/// In radians. The ends of a shorter arc could not be told apart once it had turned.
const LEAST_SWEEP: f32 = 1e-5;

/// The keys of one kind of obstacle.
pub trait ShapeKeys {
    /// With the points of a polyline.
    fn shape(self) -> (Shape, Vec<Vec2>);
}

#[derive(Deserialize, Serialize)]
pub struct SegmentKeys {
    from: Vector<Coordinate>,
    to: Vector<Coordinate>,
    radius: Option<ObstacleRadius>,
}

impl SegmentKeys {
    pub fn of(from: Vec2, to: Vec2, radius: f32) -> Self {
        Self { from: from.into(), to: to.into(), radius: Some(radius.into()) }
    }
}

impl ShapeKeys for SegmentKeys {
    fn shape(self) -> (Shape, Vec<Vec2>) {
        let radius = self.radius.map_or(0.0, f32::from);
        (Shape::segment(self.from.into(), self.to.into(), radius), Vec::new())
    }
}

#[derive(Deserialize, Serialize)]
pub struct PegKeys {
    position: Vector<Coordinate>,
    radius: ObstacleRadius,
}

impl PegKeys {
    pub fn of(center: Vec2, radius: f32) -> Self {
        Self { position: center.into(), radius: radius.into() }
    }
}

impl ShapeKeys for PegKeys {
    fn shape(self) -> (Shape, Vec<Vec2>) {
        (Shape::peg(self.position.into(), self.radius.into()), Vec::new())
    }
}

#[derive(Deserialize, Serialize)]
pub struct ArcKeys {
    center: Vector<Coordinate>,
    radius: Radius,
    angles: Option<Span>,
    thickness: Option<ObstacleRadius>,
}

impl ArcKeys {
    pub fn of(center: Vec2, radius: f32, start: f32, sweep: f32, thickness: f32) -> Self {
        Self {
            center: center.into(),
            radius: radius.into(),
            angles: unless(Span::RING, Span { start, sweep: sweep.min(TAU) }),
            thickness: Some(thickness.into()),
        }
    }
}

impl ShapeKeys for ArcKeys {
    fn shape(self) -> (Shape, Vec<Vec2>) {
        let Span { start, sweep } = self.angles.unwrap_or(Span::RING);
        let thickness = self.thickness.map_or(0.0, f32::from);
        (Shape::arc(self.center.into(), self.radius.into(), start, sweep, thickness), Vec::new())
    }
}

/// An arc's `angles`, in radians.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(into = "[f64; 2]")]
struct Span {
    start: f32,
    sweep: f32,
}

impl Span {
    const RING: Self = Self { start: 0.0, sweep: TAU };

    /// Clockwise from one angle to the other, in degrees.
    fn between([from, to]: [f64; 2]) -> Self {
        let degrees = match to - from {
            ahead @ 0.0.. => ahead.min(360.0),
            behind => 360.0 + behind % 360.0,
        };
        Self { start: radians(from), sweep: degrees.to_radians() as f32 }
    }
}

impl From<Span> for [f64; 2] {
    fn from(span: Span) -> Self {
        let start = f64::from(span.start);
        let ends = [start, start + f64::from(span.sweep)].map(f64::to_degrees);
        shortest(ends, |ends| Span::between(ends) == span)
    }
}

impl<'de> Deserialize<'de> for Span {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(expecting = "two angles in degrees, [from, to]")]
        struct Ends(Rotation, Rotation);

        let Ends(from, to) = Ends::deserialize(value)?;
        let span = Some(Self::between([from.into(), to.into()]));
        span.filter(|span| span.sweep >= LEAST_SWEEP)
            .ok_or_else(|| invalid("an arc of no length", "for a whole ring, leave `angles` out"))
    }
}

#[derive(Deserialize, Serialize)]
pub struct PolylineKeys {
    points: Points,
    closed: Option<bool>,
    radius: Option<ObstacleRadius>,
}

impl PolylineKeys {
    pub fn of(points: &[Vec2], closed: bool, radius: f32) -> Self {
        Self {
            points: Points(points.iter().map(|&point| point.into()).collect()),
            closed: unless(false, closed),
            radius: Some(radius.into()),
        }
    }
}

impl ShapeKeys for PolylineKeys {
    fn shape(self) -> (Shape, Vec<Vec2>) {
        let line = if self.closed == Some(true) { Obstacle::polygon } else { Obstacle::polyline };
        let shape = line(self.radius.map_or(0.0, f32::from)).shape;
        (shape, self.points.0.into_iter().map(Vec2::from).collect())
    }
}

#[derive(Serialize)]
struct Points(Vec<Vector<Coordinate>>);

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        match OrList::<IgnoredAny, Vec<_>>::deserialize(value)? {
            OrList::List(points) if points.len() > MAX_POINTS => {
                Err(Error::custom(too_many(MAX_POINTS, "points in one polyline")))
            }
            OrList::List(points) if points.len() >= 2 => Ok(Self(points)),
            _ => Err(expected("two or more points, [[x, y], [x, y]]")),
        }
    }
}
