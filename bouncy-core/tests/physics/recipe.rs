//! Random scenes in a closed box.

use crate::support::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const MOST_BALLS: usize = 60;
pub const SIDE: f32 = 24.0;

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub seed: u64,
    pub balls: usize,
    pub obstacles: usize,
    pub gravity: Vec2,
    pub speed: f32,
    pub restitution: f32,
    pub friction: f32,
    pub collisions: bool,
}

impl Recipe {
    pub fn fill(&self, world: &mut World) {
        let (mut rng, bounds) =
            (SeededRng::new(self.seed), Bounds::new(Vec2::ZERO, vec2(SIDE, SIDE)));
        world.set_bounds(bounds).unwrap();
        world.set_gravity(self.gravity).unwrap();
        world.set_collisions(self.collisions);
        for n in 0..self.obstacles {
            let [from, to] = [0, 1].map(|_| vec2(rng.uniform(0.0, SIDE), rng.uniform(0.0, SIDE)));
            let obstacle = if n % 2 == 0 {
                Obstacle::segment(from, to, 0.0)
            } else {
                Obstacle::peg(from, rng.uniform(0.0, 2.0))
            };
            world.add_obstacle(obstacle).unwrap();
        }
        let template =
            ball(0.0, 0.0).with_restitution(self.restitution).with_friction(self.friction);
        let spawn =
            Spawn::new(template, bounds).with_radius(0.2..=0.9).with_speed(0.0..=self.speed);
        for _ in 0..self.balls {
            spawn.place(world, &mut rng).unwrap();
        }
    }

    pub fn world(&self) -> HeapWorld {
        let mut world = HeapWorld::new();
        self.fill(&mut world);
        world
    }

    /// Adds what the laws of conservation leave out.
    pub fn enliven(&self, world: &mut World) {
        world.set_drag(0.1).unwrap();
        world.set_wind(vec2(2.0, 0.0)).unwrap();
        world
            .set_edge(
                Edge::MinY,
                Boundary::Wall(Surface::new().with_jitter(0.3).with_roll_damping(1.0)),
            )
            .unwrap();
        world
            .set_edge(
                Edge::MaxX,
                [Boundary::Wrap, Boundary::Drain, Boundary::WALL][self.seed as usize % 3],
            )
            .unwrap();
        world.set_integrator(if self.seed.is_multiple_of(5) {
            Integrator::Euler
        } else {
            Integrator::Exact
        });
        world.update_each(|id, ball| {
            (ball.gravity_scale, ball.rolling_resistance) = (1.0 + (id.index() % 2) as f32, 0.02)
        });
    }
}

pub fn recipes() -> impl Strategy<Value = Recipe> {
    let gravity = prop_oneof![Just((0.0, 0.0)), Just((0.0, -10.0)), (-20f32..20.0, -20f32..20.0)];
    let material =
        (prop_oneof![Just(0.0), Just(1.0), 0f32..1.0], prop_oneof![Just(0.0), 0f32..1.0]);
    (
        any::<u64>(),
        1..=MOST_BALLS,
        0..6usize,
        gravity,
        prop_oneof![0f32..20.0, 100f32..1000.0],
        material,
        prop::bool::weighted(0.75),
    )
        .prop_map(
            |(seed, balls, obstacles, gravity, speed, (restitution, friction), collisions)| {
                Recipe {
                    seed,
                    balls,
                    obstacles,
                    gravity: gravity.into(),
                    speed,
                    restitution,
                    friction,
                    collisions,
                }
            },
        )
}

pub fn seeded_cases() -> ProptestConfig {
    ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..ProptestConfig::default()
    }
}
