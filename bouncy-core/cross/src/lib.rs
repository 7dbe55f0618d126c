//! A scene that passes through every part of the step that a plain fixed world has, and the hash of
//! all that happens in it. [`machines`] and [`linked`] have the rest.
#![no_std]

pub mod linked;
pub mod machines;
mod sizes;

use bouncy_core::{Ball, Boundary, Bounds, Edge, Error, FixedWorld, Integrator, Obstacle, Party};
use bouncy_core::{SeededRng, Spawn, Surface, Vec2, World, vec2};

pub use sizes::SIZES;

/// As many balls as a micro:bit holds.
pub const FEW: usize = 24;
/// Enough balls to fill the widest lanes many times over.
pub const MANY: usize = 200;
/// The length of a step, in seconds.
pub const DT: f32 = 1.0 / 60.0;

/// A world with room for the scene.
pub type Stage<const BALLS: usize> = FixedWorld<BALLS, 3>;

/// A part of the scene.
#[derive(Clone, Copy, PartialEq)]
pub enum Act {
    /// Elastic, weightless balls among a ramp, a peg and a moving paddle.
    Gas,
    /// Gravity, friction, drag and a jittery floor bring them to a pile.
    Pile,
    /// The pile sleeps.
    Asleep,
    /// A held ball ploughs through the pile; then all fly, wrap round and drain away.
    Havoc,
}

/// Plays the scene in an empty world, taking each step with `step`, and gives the hash.
///
/// # Panics
/// If it did not exercise all that it is meant to.
pub fn play(world: &mut World, balls: usize, step: impl FnMut(&mut World, Act)) -> u64 {
    let size = if balls > FEW { vec2(36.0, 24.0) } else { vec2(12.0, 9.0) };
    let mut play = Play { world, step, size, hash: 0, met: [false; 3] };
    play.gas(balls).and_then(|()| play.pile()).and_then(|()| play.havoc()).expect("a valid scene");
    assert!(play.met == [true; 3], "balls met balls, obstacles and edges");
    play.hash
}

struct Play<'a, F> {
    world: &'a mut World,
    step: F,
    size: Vec2,
    hash: u64,
    met: [bool; 3],
}

impl<F: FnMut(&mut World, Act)> Play<'_, F> {
    fn gas(&mut self, balls: usize) -> Result<(), Error> {
        let bounds = Bounds::new(Vec2::ZERO, self.size);
        self.world.set_bounds(bounds)?;
        self.world.set_seed(7);
        self.world.add_obstacle(Obstacle::segment(self.at(0.0, 0.7), self.at(0.3, 0.5), 0.1))?;
        self.world.add_obstacle(Obstacle::peg(self.at(0.7, 0.6), 0.8))?;
        let paddle = Obstacle::segment(self.at(0.2, 0.2), self.at(0.2, 0.35), 0.2)
            .with_velocity(self.at(0.05, 0.0));
        let paddle = self.world.add_obstacle(paddle)?;

        let ball = Ball::new(Vec2::ZERO, 0.5).with_restitution(1.0);
        let spawn = Spawn::new(ball, bounds).with_radius(0.4..=0.5).with_speed(5.0..=15.0);
        let mut rng = SeededRng::new(1);
        for _ in 0..balls {
            spawn.place(self.world, &mut rng)?;
        }
        self.run(Act::Gas, 600);
        self.world.remove_obstacle(paddle);
        Ok(())
    }

    fn pile(&mut self) -> Result<(), Error> {
        self.world.set_gravity(vec2(0.0, -10.0))?;
        self.world.set_drag(0.1)?;
        self.world.set_wind(vec2(0.5, 0.0))?;
        let floor = Surface::new().with_jitter(0.3).with_rest_speed(0.5).with_roll_damping(1.0);
        self.world.set_edge(Edge::MinY, Boundary::Wall(floor))?;
        self.change_balls(|ball| {
            ball.with_restitution(0.4).with_friction(0.3).with_rolling_resistance(0.05)
        });
        while self.world.asleep_count() < self.world.len() {
            assert!(self.world.steps() < 6000, "the pile falls asleep");
            self.run(Act::Pile, 1);
        }
        self.run(Act::Asleep, 600);
        Ok(())
    }

    fn havoc(&mut self) -> Result<(), Error> {
        let (plough, _) = self.world.iter().next().ok_or(Error::StaleId)?;
        for side in [0.0, 1.0] {
            self.world.hold(plough, self.at(side, 0.05))?;
            self.run(Act::Havoc, 150);
        }
        self.world.release(plough);

        self.world.set_edge(Edge::MinX, Boundary::Wrap)?;
        self.world.set_edge(Edge::MaxX, Boundary::Wrap)?;
        let mut rng = SeededRng::new(2);
        self.change_balls(|ball| {
            let ball = ball.with_launch(15.0, rng.uniform(0.0, 3.0));
            ball.with_restitution(0.9).with_gravity_scale(rng.uniform(0.5, 1.5))
        });
        self.run(Act::Havoc, 300);
        self.world.set_collisions(false);
        self.world.clear_obstacles();
        self.run(Act::Havoc, 300);
        self.world.set_integrator(Integrator::Euler);
        self.run(Act::Havoc, 300);
        self.world.set_edge(Edge::MinY, Boundary::Drain)?;
        self.run(Act::Havoc, 600);
        assert!(self.world.is_empty(), "every ball drains");
        Ok(())
    }

    /// A point given in fractions of the box.
    fn at(&self, x: f32, y: f32) -> Vec2 {
        vec2(x * self.size.x, y * self.size.y)
    }

    fn change_balls(&mut self, mut change: impl FnMut(Ball) -> Ball) {
        let refused = self.world.update_each(|_, ball| *ball = change(*ball));
        assert!(refused == 0, "the new values are valid");
    }

    fn run(&mut self, act: Act, steps: usize) {
        for _ in 0..steps {
            (self.step)(self.world, act);
            absorb(&mut self.hash, self.world.state_hash());
            while let Some(impact) = self.world.pop_impact() {
                absorb(&mut self.hash, impact.time.to_bits().into());
                absorb(&mut self.hash, impact.impulse.to_bits().into());
                self.met[match impact.other {
                    Party::Ball { .. } => 0,
                    Party::Obstacle { .. } => 1,
                    _ => 2,
                }] = true;
            }
        }
    }
}

/// Reversible for any `value`, so that one difference is never forgotten.
fn absorb(hash: &mut u64, value: u64) {
    *hash = hash.rotate_left(7).wrapping_mul(31) ^ value;
}
