//! Arbitrary values: mostly ordinary, so that balls meet, and sometimes the worst there are.

use crate::machines;
use bouncy_core::limits::*;
use bouncy_core::rand_core::Rng;
use bouncy_core::{Ball, Boundary, Bounds, Layers, Obstacle, Ray, SeededRng, Spawn, Surface};
use bouncy_core::{Vec2, vec2};

/// What the values of one sequence have in common.
#[derive(Clone, Copy, Default)]
pub struct Style {
    /// The unit of length.
    scale: f32,
    /// The chance that a number is extreme.
    wildness: f32,
    /// Whether ordinary numbers are round, which makes exact touches and ties common.
    round: bool,
    /// The chance that a call about obstacles may make a machine.
    machinery: f32,
    /// The chances that a call is about links, forces, periodic edges and touches.
    links: f32,
    forces: f32,
    seams: f32,
    touches: f32,
}

impl Style {
    pub fn new(seed: u64) -> Self {
        let mut values = Values::new(seed, Self::default());
        Self {
            scale: values.one_of([1.0, 1.0, 1.0, 1e-8, 1e-3, 1e3, 5e7]),
            wildness: values.one_of([0.0, 0.02, 0.1, 0.4]),
            round: values.chance(0.5),
            machinery: values.one_of([0.0, 0.5, 1.0]),
            links: values.one_of([0.0, 0.1, 0.3]),
            forces: values.one_of([0.0, 0.0, 0.05, 0.2]),
            seams: values.one_of([0.0, 0.0, 0.15]),
            touches: values.one_of([0.0, 0.1]),
        }
    }
}

pub struct Values {
    rng: SeededRng,
    style: Style,
}

impl Values {
    pub fn new(seed: u64, style: Style) -> Self {
        Self { rng: SeededRng::new(seed), style }
    }

    pub fn bits(&mut self) -> u64 {
        self.rng.next_u64()
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.rng.next_u32() as usize % limit
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.rng.uniform(0.0, 1.0) < probability
    }

    pub fn one_of<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.below(N)]
    }

    /// A number from `low` to `high`, or an extreme one. `limit` is the edge of what is accepted.
    pub fn number(&mut self, low: f32, high: f32, limit: f32) -> f32 {
        if !self.chance(self.style.wildness) {
            let eighths = self.below(9) as f32 / 8.0;
            let fraction = if self.style.round { eighths } else { self.rng.uniform(0.0, 1.0) };
            return low + (high - low) * fraction;
        }
        let size = match self.below(8) {
            0 => self.one_of([f32::NAN, f32::INFINITY, f32::MAX, limit.next_up()]),
            1 => self.one_of([0.0, 1e-45, 1e-39, f32::MIN_POSITIVE, 1e-20, f32::EPSILON]),
            2 => f32::from_bits(self.rng.next_u32()),
            3 | 4 => limit,
            _ => limit * 10f32.powf(self.rng.uniform(-20.0, 0.0)),
        };
        if self.chance(if low < 0.0 { 0.5 } else { 0.05 }) { -size } else { size }
    }

    /// A number that is zero as often as not.
    pub fn optional(&mut self, low: f32, high: f32, limit: f32) -> f32 {
        if self.chance(0.5) { 0.0 } else { self.number(low, high, limit) }
    }

    pub fn length(&mut self, low: f32, high: f32, limit: f32) -> f32 {
        self.number(low * self.style.scale, high * self.style.scale, limit)
    }

    pub fn vector(&mut self, size: f32, limit: f32) -> Vec2 {
        let mut component = || if self.chance(0.2) { 0.0 } else { self.length(-size, size, limit) };
        vec2(component(), component())
    }

    pub fn point(&mut self) -> Vec2 {
        self.vector(4.0, MAX_COORDINATE)
    }

    pub fn radius(&mut self) -> f32 {
        let limit = self.one_of([MIN_RADIUS, MAX_RADIUS, MAX_RADIUS]);
        self.length(0.25, 1.25, limit)
    }

    /// A long step is thousands of short ones, so few are let through.
    pub fn dt(&mut self) -> f32 {
        let limit = self.one_of([MIN_STEP, MAX_STEP, MAX_STEP]);
        let longest = if self.chance(0.05) { 1.0 } else { 0.04 };
        let dt = self.number(0.0, longest, limit);
        let is_long = 1.0 < dt && dt <= MAX_STEP;
        if is_long && self.chance(0.98) { 1.0 / 60.0 } else { dt }
    }

    fn restitution(&mut self) -> f32 {
        let most = if self.chance(0.03) { 2.0 } else { 1.0 };
        self.number(0.0, most, MAX_RESTITUTION)
    }

    fn layers(&mut self) -> Layers {
        let some = Layers::new(self.below(4) as u32, self.below(4) as u32);
        if self.chance(0.85) { Layers::ALL } else { some }
    }

    pub fn ball(&mut self) -> Ball {
        let mut ball = Ball::new(self.point(), self.radius())
            .with_restitution(self.restitution())
            .with_friction(self.optional(0.0, 1.0, MAX_FRICTION))
            .with_rolling_resistance(self.optional(0.0, 0.1, MAX_FRICTION))
            .with_spin(self.optional(-8.0, 8.0, MAX_SPIN))
            .with_angle(self.optional(-8.0, 8.0, f32::MAX))
            .with_layers(self.layers())
            .with_tag(self.bits());
        if self.chance(0.3) {
            ball.gravity_scale = self.number(-2.0, 2.0, MAX_GRAVITY_SCALE);
        }
        if self.chance(0.3) {
            let limit = self.one_of([MIN_MASS, MAX_MASS]);
            ball.mass = self.number(0.5, 100.0, limit);
        }
        match self.below(4) {
            0 => ball,
            1 => ball.with_launch(self.length(0.0, 20.0, MAX_SPEED), self.number(-4.0, 4.0, 1e30)),
            _ => ball.with_velocity(self.vector(20.0, MAX_SPEED)),
        }
    }

    pub fn surface(&mut self) -> Surface {
        let mut surface = Surface::new();
        if self.chance(0.5) {
            surface.restitution = self.chance(0.5).then(|| self.restitution());
            surface.friction = self.chance(0.5).then(|| self.number(0.0, 1.0, MAX_FRICTION));
            surface.rest_speed = self.optional(0.0, self.style.scale, MAX_SURFACE_SPEED);
            surface.roll_damping = self.optional(0.0, 4.0, MAX_DAMPING);
            surface.jitter = self.optional(0.0, self.style.scale, MAX_SURFACE_SPEED);
            if self.wants_machine() {
                surface.kick = self.optional(0.0, 4.0 * self.style.scale, MAX_SURFACE_SPEED);
                surface.belt = self.vector(4.0, MAX_SURFACE_SPEED).x;
            }
        }
        surface
    }

    pub fn wants_machine(&mut self) -> bool {
        self.chance(self.style.machinery)
    }

    pub fn wants_link(&mut self) -> bool {
        self.chance(self.style.links)
    }

    pub fn wants_force(&mut self) -> bool {
        self.chance(self.style.forces)
    }

    pub fn wants_seam(&mut self) -> bool {
        self.chance(self.style.seams)
    }

    pub fn wants_touches(&mut self) -> bool {
        self.chance(self.style.touches)
    }

    /// The unit of length.
    pub fn scale(&self) -> f32 {
        self.style.scale
    }

    pub fn obstacle(&mut self) -> Obstacle {
        if self.wants_machine() { machines::machine(self) } else { self.plain_obstacle() }
    }

    pub fn plain_obstacle(&mut self) -> Obstacle {
        let (from, to) = (self.point(), self.point());
        let radius = self.optional(0.0, self.style.scale, MAX_RADIUS);
        let velocity = self.vector(8.0, MAX_SURFACE_SPEED);
        self.one_of([Obstacle::peg(from, radius), Obstacle::segment(from, to, radius)])
            .with_velocity(self.one_of([Vec2::ZERO, velocity]))
            .with_surface(self.surface())
            .with_layers(self.layers())
            .with_tag(self.bits())
    }

    pub fn bounds(&mut self) -> Bounds {
        let mut corner =
            |low, high| vec2(self.length(low, high, MAX_BOUND), self.length(low, high, MAX_BOUND));
        Bounds::new(corner(-8.0, 0.0), corner(0.0, 8.0))
    }

    pub fn boundary(&mut self) -> Boundary {
        let wall = Boundary::Wall(self.surface());
        self.one_of([wall, wall, Boundary::Wrap, Boundary::Open, Boundary::Drain])
    }

    pub fn ray(&mut self) -> Ray {
        let ray = Ray::new(self.point(), self.vector(1.0, f32::MAX)).with_layers(self.layers());
        if self.chance(0.5) { ray } else { ray.with_length(self.length(0.0, 8.0, f32::MAX)) }
    }

    pub fn spawn(&mut self) -> Spawn {
        let mut spawn = Spawn::new(self.ball(), self.bounds());
        if self.chance(0.5) {
            spawn = spawn.with_radius(self.radius()..=self.radius());
        }
        if self.chance(0.5) {
            spawn = spawn.with_speed(0.0..=self.length(0.0, 20.0, MAX_SPEED));
        }
        if self.chance(0.5) {
            spawn =
                spawn.with_direction(self.number(-4.0, 4.0, 1e30)..=self.number(-4.0, 4.0, 1e30));
        }
        spawn
    }
}
