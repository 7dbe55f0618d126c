//! Where a machine is at any instant, worked out in `f64` and apart from the engine.

use crate::geometry::Capsule;
use bouncy_core::{Obstacle, Shape, Vec2, vec2};
use std::f64::consts::TAU;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point(pub f64, pub f64);

impl From<Vec2> for Point {
    fn from(vector: Vec2) -> Self {
        Self(vector.x.into(), vector.y.into())
    }
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        vec2(point.0 as f32, point.1 as f32)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl Point {
    pub fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    /// A quarter turn on.
    pub fn perp(self) -> Self {
        Self(-self.1, self.0)
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(f64::MIN_POSITIVE))
    }

    pub fn turned(self, angle: f64) -> Self {
        if angle == 0.0 {
            return self;
        }
        let (sine, cosine) = libm::sincos(angle);
        self * cosine + self.perp() * sine
    }
}

/// The line down the middle of a shape.
#[derive(Clone, Debug)]
enum Spine {
    /// A closed one ends with its first point, and a peg has the same one twice.
    Chain(Vec<Point>),
    Arc {
        center: Point,
        radius: f64,
        start: f64,
        sweep: f64,
    },
}

/// How a point stands to an outline.
#[derive(Clone, Copy)]
pub struct Nearest {
    /// From the surface; negative inside.
    pub distance: f64,
    pub normal: Point,
}

/// A shape that stands still.
#[derive(Clone, Debug)]
pub struct Outline {
    spine: Spine,
    half_thickness: f64,
    pub is_closed: bool,
}

impl Outline {
    pub fn new(shape: Shape, points: &[Vec2]) -> Self {
        let chain = |points: &[Vec2]| Spine::Chain(points.iter().map(|&it| it.into()).collect());
        let (spine, half_thickness, is_closed) = match shape {
            Shape::Segment { from, to, radius, .. } => (chain(&[from, to]), radius, false),
            Shape::Peg { center, radius, .. } => (chain(&[center, center]), radius, false),
            Shape::Polyline { radius, closed, .. } => {
                (chain(&[points, &points[..usize::from(closed)]].concat()), radius, closed)
            }
            Shape::Arc { center, radius, start, sweep, thickness, .. } => {
                let [radius, start, sweep] = [radius, start, sweep].map(f64::from);
                let arc = Spine::Arc { center: center.into(), radius, start, sweep };
                (arc, thickness / 2.0, sweep >= TAU)
            }
            _ => panic!("the laws do not know {shape:?}"),
        };
        Self { spine, half_thickness: half_thickness.into(), is_closed }
    }

    /// The corners of a chain, or the ends and the middle of an arc.
    pub fn landmarks(&self) -> Vec<Point> {
        match self.spine {
            Spine::Chain(ref points) => points.clone(),
            Spine::Arc { .. } => self.corners(2),
        }
    }

    pub fn ends(&self) -> [Point; 2] {
        let landmarks = self.landmarks();
        [landmarks[0], landmarks[landmarks.len() - 1]]
    }

    fn corners(&self, chords: usize) -> Vec<Point> {
        let Spine::Arc { center, radius, start, sweep } = self.spine else {
            return self.landmarks();
        };
        let angle = |n: usize| start + sweep * n as f64 / chords as f64;
        (0..=chords).map(|n| center + Point(radius, 0.0).turned(angle(n))).collect()
    }

    /// Capsules that together cover it, with little to spare.
    pub fn cover(&self) -> Vec<Capsule> {
        const CHORDS: usize = 64;
        let bulge = match self.spine {
            Spine::Arc { radius, sweep, .. } => radius * (sweep / CHORDS as f64).powi(2) / 8.0,
            Spine::Chain(_) => 0.0,
        };
        let radius = (self.half_thickness + bulge) as f32;
        let capsule = |ends: &[Point]| Capsule { from: ends[0].into(), to: ends[1].into(), radius };
        self.corners(CHORDS).windows(2).map(capsule).collect()
    }

    /// No part of it is further than this from a point.
    pub fn reach(&self, from: Point) -> f64 {
        self.half_thickness
            + match self.spine {
                Spine::Arc { center, radius, .. } => (center - from).length() + radius,
                Spine::Chain(ref points) => {
                    points.iter().map(|&it| (it - from).length()).fold(0.0, f64::max)
                }
            }
    }

    fn spans(&self, point: Point) -> bool {
        let Spine::Arc { center, start, sweep, .. } = self.spine else { return false };
        let offset = point - center;
        self.is_closed || (libm::atan2(offset.1, offset.0) - start).rem_euclid(TAU) <= sweep
    }

    pub fn nearest(&self, point: Point) -> Nearest {
        let shorter = |a: Point, b: Point| if b.dot(b) < a.dot(a) { b } else { a };
        let offset = match self.spine {
            Spine::Chain(ref points) => {
                let from_segment = |ends: &[Point]| {
                    let (axis, offset) = (ends[1] - ends[0], point - ends[0]);
                    let along = offset.dot(axis) / axis.dot(axis).max(f64::MIN_POSITIVE);
                    offset - axis * along.clamp(0.0, 1.0)
                };
                points.windows(2).map(from_segment).reduce(shorter).unwrap()
            }
            Spine::Arc { center, radius, .. } if self.spans(point) => {
                let outward = if point == center { Point(1.0, 0.0) } else { point - center };
                point - center - outward.unit() * radius
            }
            Spine::Arc { .. } => {
                let [first, last] = self.ends();
                shorter(point - first, point - last)
            }
        };
        Nearest { distance: offset.length() - self.half_thickness, normal: offset.unit() }
    }

    /// Whether the straight way between two points cuts the spine an odd number of times.
    pub fn parts(&self, from: Point, to: Point) -> bool {
        let way = to - from;
        let cuts = match self.spine {
            Spine::Chain(ref points) => {
                let is_left = |a: Point, b: Point, it: Point| (b - a).perp().dot(it - a) > 0.0;
                let is_cut = |ends: &&[Point]| {
                    is_left(from, to, ends[0]) != is_left(from, to, ends[1])
                        && is_left(ends[0], ends[1], from) != is_left(ends[0], ends[1], to)
                };
                points.windows(2).filter(is_cut).count()
            }
            Spine::Arc { center, radius, .. } => {
                let (offset, square) = (from - center, way.dot(way));
                let middle = -offset.dot(way) / square;
                let half =
                    (middle * middle - (offset.dot(offset) - radius * radius) / square).sqrt();
                let is_cut = |at: &f64| (0.0..1.0).contains(at) && self.spans(from + way * *at);
                [middle - half, middle + half].into_iter().filter(is_cut).count()
            }
        };
        cuts % 2 == 1
    }
}

/// A machine from one instant on. Times are in seconds since then.
pub struct Course {
    pub obstacle: Obstacle,
    /// Where it is at first.
    pub outline: Outline,
    pivot: Point,
    spin: f64,
    /// Nothing on it moves faster.
    pub top_speed: f64,
}

impl Course {
    pub fn new(obstacle: Obstacle, points: &[Vec2]) -> Self {
        let outline = Outline::new(obstacle.shape, points);
        let pivot = obstacle.pivot.unwrap_or(obstacle.shape.center()).into();
        let (spin, shake) = (f64::from(obstacle.spin), obstacle.shake);
        let top_speed = f64::from(obstacle.velocity.length())
            + TAU * f64::from(shake.frequency * shake.amplitude.length())
            + spin.abs() * outline.reach(pivot);
        Self { obstacle, outline, pivot, spin, top_speed }
    }

    /// Where the pivot is, and its velocity.
    fn pivot_at(&self, time: f64) -> [Point; 2] {
        let Obstacle { velocity, shake, .. } = self.obstacle;
        let (velocity, amplitude) = (Point::from(velocity), Point::from(shake.amplitude));
        let pulse = TAU * f64::from(shake.frequency);
        let first = Point(1.0, 0.0).turned(shake.phase.into());
        let swing = first.turned(pulse * time);
        [
            self.pivot + velocity * time + amplitude * (swing.1 - first.1),
            velocity + amplitude * (pulse * swing.0),
        ]
    }

    /// Where a point would have been at first, had the machine carried it.
    pub fn carried_back(&self, point: Point, time: f64) -> Point {
        self.pivot + (point - self.pivot_at(time)[0]).turned(-self.spin * time)
    }

    pub fn nearest(&self, point: Point, time: f64) -> Nearest {
        let nearest = self.outline.nearest(self.carried_back(point, time));
        Nearest { normal: nearest.normal.turned(self.spin * time), ..nearest }
    }

    /// Of its material, belt aside.
    pub fn velocity_at(&self, point: Point, time: f64) -> Point {
        let [pivot, velocity] = self.pivot_at(time);
        velocity + (point - pivot).perp() * self.spin
    }

    /// The cosine between a normal and the one-way direction: positive on the side that stops balls.
    pub fn lean(&self, normal: Point, time: f64) -> Option<f64> {
        Some(Point::from(self.obstacle.one_way?).unit().turned(self.spin * time).dot(normal))
    }

    /// How many radians it turns and shakes through in a second.
    pub fn rate(&self) -> f64 {
        self.spin.abs() + TAU * f64::from(self.obstacle.shake.frequency)
    }
}
