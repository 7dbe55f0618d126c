//! A scene as plain data.

use crate::geometry::{Capsule, nearest};
use crate::machine::{Machine, works};
use crate::rigging::Rigging;
use bouncy_core::{Ball, Boundary, Bounds, Edge, HeapWorld, Obstacle, Vec2, World, vec2};
use std::f32::consts::TAU;
use std::fmt;

pub const MOST_MACHINE_BALLS: usize = 200;

#[derive(Clone, Debug)]
pub struct Scene {
    pub unit: &'static str,
    /// What the obstacles and the balls are laid out as.
    pub features: Vec<&'static str>,
    pub matter: Matter,
    pub bounds: Bounds,
    /// The other edges are plain walls. One that is periodic stands for its opposite too.
    pub edges: Vec<(Edge, Boundary)>,
    pub gravity: Vec2,
    pub sleep: bool,
    /// Steps a second.
    pub rate: f32,
    /// Streams and paddles stop at this time.
    pub busy_until: f32,
    /// Machines, belts and kicks are switched off at this time, which is no later.
    pub driven_until: f32,
    /// Something moves that leaves balls no room. A pinch then ends the run, and breaks no law.
    pub may_pinch: bool,
    /// The run ends at this time, or once nothing more can happen.
    pub seconds: f32,
    /// These stand still.
    pub obstacles: Vec<Obstacle>,
    pub paddles: Vec<Paddle>,
    pub machines: Vec<Machine>,
    pub balls: Vec<Ball>,
    /// In order of time.
    pub stream: Vec<Poured>,
    /// Only a scene of the linked family has it.
    pub rigging: Option<Rigging>,
}

/// What the balls and surfaces are made of, which decides the laws that apply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Matter {
    /// Elastic and smooth, so it must keep its energy.
    Elastic,
    /// Lossy, with friction and rolling resistance, so it must come to rest and sleep.
    Settling,
    /// Any restitution up to 1, and any friction.
    Any,
}

/// An obstacle that swings to and fro about where it starts.
#[derive(Clone, Copy, Debug)]
pub struct Paddle {
    pub obstacle: Obstacle,
    pub swing: Vec2,
    pub period: f32,
}

/// A ball that is added at the first step from `due` on at which its place is free.
#[derive(Clone, Copy, Debug)]
pub struct Poured {
    pub due: f32,
    pub ball: Ball,
}

impl Paddle {
    /// The velocity that takes it to its next place in one step.
    pub fn velocity(&self, time: f32, dt: f32) -> Vec2 {
        let phase = |time: f32| Vec2::from_angle(TAU * time / self.period).y;
        self.swing * ((phase(time + dt) - phase(time)) / dt)
    }
}

impl Scene {
    /// The world at time zero.
    pub fn world(&self) -> HeapWorld {
        let mut world = HeapWorld::new();
        self.build(&mut world);
        world
    }

    /// Obstacles are numbered in order, then paddles, and then machines.
    pub fn build(&self, world: &mut World) {
        world.set_bounds(self.bounds).unwrap();
        world.set_gravity(self.gravity).unwrap();
        world.set_sleep(self.sleep);
        for &(edge, boundary) in &self.edges {
            match boundary {
                Boundary::Periodic => world.set_edge_pair(edge, boundary).unwrap(),
                _ => world.set_edge(edge, boundary).unwrap(),
            }
        }
        for &obstacle in self.obstacles.iter().chain(self.paddles.iter().map(|it| &it.obstacle)) {
            world.add_obstacle(obstacle).unwrap();
        }
        for machine in &self.machines {
            machine.add_to(world);
        }
        for &ball in &self.balls {
            world.add(ball).unwrap();
        }
        self.rigging.iter().for_each(|rigging| rigging.add_to(world));
    }

    /// The size of the box along each periodic axis, and zero along any other.
    pub fn period(&self) -> Vec2 {
        let along = |edges: [Edge; 2], side: f32| {
            let repeats =
                edges.iter().any(|&edge| self.edges.contains(&(edge, Boundary::Periodic)));
            if repeats { side } else { 0.0 }
        };
        let size = self.bounds.size();
        vec2(along([Edge::MinX, Edge::MaxX], size.x), along([Edge::MinY, Edge::MaxY], size.y))
    }

    /// A point's image in the box.
    pub fn fold(&self, point: Vec2) -> Vec2 {
        let offset = point - (self.bounds.min + self.bounds.max) * 0.5;
        point + (nearest(offset, self.period()) - offset)
    }

    /// How far the box and the images next to it are from the box.
    pub fn images(&self) -> impl Iterator<Item = Vec2> + use<> {
        let along = |side: f32| [0.0, -side, side].into_iter().take(if side > 0.0 { 3 } else { 1 });
        let period = self.period();
        along(period.x).flat_map(move |x| along(period.y).map(move |y| vec2(x, y)))
    }

    /// The still obstacles, and then their images.
    pub fn fixtures(&self) -> impl Iterator<Item = Capsule> {
        let shifted =
            |shift| self.obstacles.iter().map(move |it| it.shape.translated(shift).into());
        self.images().flat_map(shifted)
    }

    /// Whether a machine or an edge may give balls energy in the step from `time`.
    pub fn is_worked_at(&self, time: f32) -> bool {
        let is_smooth = self.matter == Matter::Elastic;
        let edge_works =
            |edge: &(Edge, Boundary)| matches!(edge.1, Boundary::Wall(it) if works(it, is_smooth));
        time < self.driven_until
            && (self.machines.iter().any(|it| it.works(is_smooth))
                || self.edges.iter().any(edge_works))
    }

    pub fn all_balls(&self) -> impl Iterator<Item = &Ball> {
        self.balls.iter().chain(self.stream.iter().map(|poured| &poured.ball))
    }

    /// The smallest and the largest.
    pub fn radii(&self) -> [f32; 2] {
        let widen =
            |[least, most]: [f32; 2], ball: &Ball| [least.min(ball.radius), most.max(ball.radius)];
        self.all_balls().fold([f32::INFINITY, 0.0], widen)
    }
}

impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([least, most], count) = (self.radii(), self.all_balls().count());
        let Self { unit, matter, rate, gravity, .. } = self;
        write!(f, "{count} of radius {least:.3} to {most:.3} {unit}, {matter:?}, ")?;
        write!(f, "gravity {}, {rate} Hz, {}", gravity.y, self.features.join(" + "))
    }
}
