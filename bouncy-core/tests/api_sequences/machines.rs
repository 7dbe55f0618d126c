//! Arbitrary machines, and arbitrary changes to obstacles.

use crate::values::Values;
use bouncy_core::limits::*;
use bouncy_core::{Layers, Obstacle, Shake, Shape, Surface, Vec2};
use std::f32::consts::TAU;

/// The points of a polyline, which may be too few.
#[derive(Clone, Copy, Debug)]
pub struct Points {
    all: [Vec2; 6],
    count: usize,
}

impl Points {
    pub fn new(values: &mut Values) -> Self {
        let count = values.one_of([0, 1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 6]);
        Self { all: [(); 6].map(|()| values.point()), count }
    }

    pub fn of(points: &[Vec2]) -> Self {
        let mut all = [Vec2::ZERO; 6];
        all[..points.len()].copy_from_slice(points);
        Self { all, count: points.len() }
    }

    pub fn as_slice(&self) -> &[Vec2] {
        &self.all[..self.count]
    }
}

/// A change to one thing about an obstacle.
#[derive(Clone, Copy, Debug)]
pub enum Edit {
    Nothing,
    Shape(Shape),
    Turn { about: Vec2, by: f32 },
    TurnTowards { angle: f32, fastest: f32, dt: f32 },
    Thickness(f32),
    Spin(f32),
    Pivot(Option<Vec2>),
    Shake(Shake),
    OneWay(Option<Vec2>),
    ToggleSensor,
    TogglePocket,
    Surface(Surface),
    Layers(Layers),
}

impl Edit {
    pub fn new(values: &mut Values) -> Self {
        match values.below(14) {
            0 => Self::Nothing,
            1 => Self::Shape(shape(values)),
            2 => Self::Turn { about: values.point(), by: angle(values) },
            3 => Self::TurnTowards { angle: angle(values), fastest: spin(values), dt: values.dt() },
            4 => Self::Thickness(thickness(values)),
            5 => Self::Surface(values.surface()),
            6 => Self::Layers(Layers::new(values.below(4) as u32, values.below(4) as u32)),
            _ => Self::of_machine(values),
        }
    }

    /// One that can make a machine of a plain obstacle, or unmake it.
    fn of_machine(values: &mut Values) -> Self {
        let is_on = values.chance(0.8);
        match values.below(8) {
            0 | 1 => Self::Spin(if is_on { spin(values) } else { 0.0 }),
            2 => Self::Pivot(is_on.then(|| values.point())),
            3 => Self::Shake(if is_on { shake(values) } else { Shake::NONE }),
            4 => Self::OneWay(is_on.then(|| values.vector(1.0, f32::MAX))),
            5 | 6 => Self::ToggleSensor,
            _ => Self::TogglePocket,
        }
    }

    pub fn applied_to(self, mut obstacle: Obstacle) -> Obstacle {
        match self {
            Self::Nothing => {}
            Self::Shape(shape) => obstacle.shape = shape,
            Self::Turn { about, by } => obstacle.shape = obstacle.shape.turned(about, by),
            Self::TurnTowards { angle, fastest, dt } => obstacle.turn_towards(angle, fastest, dt),
            Self::Thickness(new) => match &mut obstacle.shape {
                Shape::Segment { radius: old, .. }
                | Shape::Peg { radius: old, .. }
                | Shape::Polyline { radius: old, .. }
                | Shape::Arc { thickness: old, .. } => *old = new,
                _ => unreachable!(),
            },
            Self::Spin(spin) => obstacle.spin = spin,
            Self::Pivot(pivot) => obstacle.pivot = pivot,
            Self::Shake(shake) => obstacle.shake = shake,
            Self::OneWay(way) => obstacle.one_way = way,
            Self::ToggleSensor => obstacle.sensor ^= true,
            Self::TogglePocket => obstacle.pocket ^= true,
            Self::Surface(surface) => obstacle.surface = surface,
            Self::Layers(layers) => obstacle.layers = layers,
        }
        obstacle
    }
}

fn angle(values: &mut Values) -> f32 {
    values.number(-TAU, TAU, f32::MAX)
}

fn spin(values: &mut Values) -> f32 {
    let most = values.one_of([4.0, 4.0, 100.0]);
    values.number(-most, most, MAX_OBSTACLE_SPIN)
}

fn thickness(values: &mut Values) -> f32 {
    if values.chance(0.5) { 0.0 } else { values.length(0.0, 1.0, MAX_RADIUS) }
}

fn shake(values: &mut Values) -> Shake {
    let phase = values.optional(-TAU, TAU, f32::MAX);
    Shake::new(values.vector(1.0, MAX_AMPLITUDE), values.number(0.0, 8.0, MAX_FREQUENCY))
        .with_phase(phase)
}

fn polyline_shape(values: &mut Values) -> Shape {
    let radius = thickness(values);
    if values.chance(0.5) { Obstacle::polygon(radius) } else { Obstacle::polyline(radius) }.shape
}

/// Of any kind, even a polyline, which only a polyline can become.
fn shape(values: &mut Values) -> Shape {
    let limit = values.one_of([MIN_RADIUS, MAX_RADIUS]);
    let (center, radius) = (values.point(), values.length(0.0, 6.0, limit));
    match values.below(12) {
        0..3 => {
            let (start, sweep) = (angle(values), values.number(0.0, 8.0, f32::MAX));
            Shape::arc(center, radius, start, sweep, thickness(values))
        }
        3..5 => Obstacle::ring(center, radius, thickness(values)).shape,
        5 => polyline_shape(values),
        6..9 => Shape::peg(center, radius / 2.0),
        _ => Shape::segment(center, values.point(), thickness(values)),
    }
}

fn with_traits(values: &mut Values, shape: Shape) -> Obstacle {
    let plain = values.plain_obstacle().with_shape(shape);
    (0..values.below(4)).fold(plain, |it, _| Edit::of_machine(values).applied_to(it))
}

pub fn machine(values: &mut Values) -> Obstacle {
    let shape = shape(values);
    with_traits(values, shape)
}

/// For `add_polyline`, and now and then of a shape that it must refuse.
pub fn polyline(values: &mut Values) -> Obstacle {
    let shape = if values.chance(0.95) { polyline_shape(values) } else { shape(values) };
    with_traits(values, shape)
}
