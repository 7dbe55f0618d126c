//! What the panels measure: pressure, and the spread of speeds.

use std::collections::VecDeque;
use std::f64::consts::PI;

use bouncy_core::{Ball, Boundary, Edge, Party, World};

use super::chamber::Chamber;

/// Adds up the impulses that the walls receive or, in a box that is periodic all round, the momentum
/// that the balls carry and pass on.
#[derive(Default)]
pub(super) struct PressureGauge {
    /// Since the last reading.
    impulse: f64,
    /// Since the last reading: the sum over impacts of impulse × the distance between the centres.
    virial: f64,
    /// At recent moments: the time, and the impulse until then per unit length of wall.
    readings: VecDeque<(f64, f64)>,
}

impl PressureGauge {
    const SPAN: f64 = 2.0;
    /// Long enough to read the figure before it changes.
    const INTERVAL: f64 = 0.245;

    pub fn observe(&mut self, world: &World) {
        let on_walls = world.impacts().filter(|impact| matches!(impact.other, Party::Edge(_)));
        self.impulse += on_walls.map(|impact| f64::from(impact.impulse)).sum::<f64>();
        let has_no_edges = Edge::ALL.into_iter().all(|it| world.edge(it) == Boundary::Periodic);
        if has_no_edges {
            // The forces of obstacles and links would belong in the virial too.
            if world.obstacle_count() + world.link_count() > 0 {
                return *self = Self::default();
            }
            self.virial += virial(world);
        }
        let now = world.time();
        if self.readings.back().is_none_or(|&(time, _)| now - time >= Self::INTERVAL) {
            let mut total = self.readings.back().map_or(0.0, |reading| reading.1);
            if self.impulse > 0.0 {
                total += wall_length(world).map_or(0.0, |length| self.impulse / length);
            }
            if let (true, Some(&(then, _)), Some(whole)) =
                (has_no_edges, self.readings.back(), Chamber::of_box(world))
            {
                total += (thermal_energy(world) * (now - then) + self.virial / 2.0) / whole.area();
            }
            self.readings.retain(|&(time, _)| now - time < Self::SPAN + Self::INTERVAL / 2.0);
            self.readings.push_back((now, total));
            (self.impulse, self.virial) = (0.0, 0.0);
        }
    }

    /// Force per unit length of wall, once there has been time to measure it.
    pub fn pressure(&self) -> Option<f64> {
        let (first, last) = (self.readings.front()?, self.readings.back()?);
        (last.0 > first.0).then(|| (last.1 - first.1) / (last.0 - first.0))
    }

    pub fn forget_after(&mut self, time: f64) {
        self.readings.retain(|reading| reading.0 <= time);
        (self.impulse, self.virial) = (0.0, 0.0);
    }
}

/// Of the last step's impacts between balls.
fn virial(world: &World) -> f64 {
    let moments = world.impacts().filter_map(|impact| {
        let Party::Ball { id, .. } = impact.other else { return None };
        let distance = world.get(impact.ball)?.radius + world.get(id)?.radius;
        Some(f64::from(distance) * f64::from(impact.impulse))
    });
    moments.sum()
}

/// Of the walls that the balls can reach, or of all where that is unknown.
fn wall_length(world: &World) -> Option<f64> {
    let chamber = Chamber::of(world).or_else(|| Chamber::of_box(world))?;
    Some(chamber.wall_length()).filter(|&length| length > 0.0)
}

/// N k T. In two dimensions it equals the energy of motion without spin.
fn thermal_energy(world: &World) -> f64 {
    let of = |ball: Ball| f64::from(ball.mass) * f64::from(ball.velocity.length_squared()) / 2.0;
    world.iter().map(|(_, ball)| of(ball)).sum()
}

/// N k T / area, if the area that the balls can reach is known.
pub(super) fn ideal_pressure(world: &World) -> Option<f64> {
    Some(thermal_energy(world) / Chamber::of(world)?.area())
}

/// The pressure of discs that meet, by Henderson's equation of state: the ideal gas's times
/// (1 + φ² / 8) / (1 - φ)², where they cover a share φ of the area. It holds until they freeze.
pub(super) fn hard_disc_pressure(world: &World) -> Option<f64> {
    const FREEZING: f64 = 0.7;
    let area = Chamber::of(world)?.area();
    let discs: f64 = world.iter().map(|(_, ball)| PI * f64::from(ball.radius).powi(2)).sum();
    let share = discs / area;
    let crowding = (1.0 + share * share / 8.0) / (1.0 - share).powi(2);
    (world.collisions_enabled() && share < FREEZING)
        .then(|| thermal_energy(world) / area * crowding)
}

/// The balls' speeds, and those of a gas in equilibrium with the same masses and energy.
pub(super) struct Speeds {
    /// The speed at the end of the last bin.
    pub top: f64,
    /// The share of the balls in each bin.
    pub shares: Vec<f64>,
    /// m / k T, for a sample of the balls.
    coldness: Vec<f64>,
}

impl Speeds {
    const SAMPLED_MASSES: usize = 128;

    /// `None` when nothing moves.
    pub fn of(world: &World, bins: usize) -> Option<Self> {
        let count = world.len() as f64;
        let of = |(_, ball): (_, Ball)| [ball.mass, ball.velocity.length()].map(f64::from);
        let balls: Vec<_> = world.iter().map(of).collect();
        let energy: f64 = balls.iter().map(|[mass, speed]| mass * speed * speed / 2.0).sum();
        let temperature = Some(energy / count).filter(|&kt| kt > 0.0)?;
        let sample = balls.iter().step_by(balls.len().div_ceil(Self::SAMPLED_MASSES));
        let coldness: Vec<_> = sample.map(|[mass, _]| mass / temperature).collect();
        let mean_square = coldness.iter().map(|c| 2.0 / c).sum::<f64>() / coldness.len() as f64;
        let top = 2.6 * mean_square.sqrt();
        let mut shares = vec![0.0; bins];
        for [_, speed] in balls {
            let bin = speed / top * bins as f64;
            if let Some(share) = shares.get_mut(bin as usize) {
                *share += 1.0 / count;
            }
        }
        Some(Self { top, shares, coldness })
    }

    /// The speed in the middle of each bin, and its share of the balls.
    pub fn bins(&self) -> impl Iterator<Item = (f64, f64)> {
        let width = self.top / self.shares.len() as f64;
        self.shares.iter().enumerate().map(move |(bin, &share)| ((bin as f64 + 0.5) * width, share))
    }

    /// The Maxwell-Boltzmann share for a bin centred on `speed`. In two dimensions the density is
    /// (m v / k T) exp(-m v² / 2 k T).
    pub fn expected_share(&self, speed: f64) -> f64 {
        let densities = self.coldness.iter().map(|c| c * speed * (-c * speed * speed / 2.0).exp());
        densities.sum::<f64>() / self.coldness.len() as f64 * self.top / self.shares.len() as f64
    }
}

#[cfg(test)]
mod tests {
    use bouncy_core::{Bounds, HeapWorld, Obstacle, SeededRng, Vec2, vec2};

    use super::*;

    /// Specks of masses 1 and 4 that never meet, with Maxwell's velocities for k T = 5,000.
    fn ideal_gas() -> HeapWorld {
        let (mut world, mut rng) = (HeapWorld::new(), SeededRng::new(1));
        world.set_bounds(Bounds::new(Vec2::ZERO, vec2(100.0, 50.0))).unwrap();
        world.set_collisions(false);
        for mass in [[1.0; 5000], [4.0; 5000]].concat() {
            let speed = (-10_000.0 / mass * rng.uniform(1e-9, 1.0).ln()).sqrt();
            let ball = Ball::new(vec2(rng.uniform(0.0, 100.0), rng.uniform(0.0, 50.0)), 0.001);
            let ball = ball.with_mass(mass).with_restitution(1.0);
            world.add(ball.with_launch(speed, rng.uniform(0.0, std::f32::consts::TAU))).unwrap();
        }
        world
    }

    #[test]
    fn an_ideal_gas_presses_with_n_k_t_over_its_area() {
        let (mut world, mut gauge) = (ideal_gas(), PressureGauge::default());
        assert_eq!(gauge.pressure(), None);
        for _ in 0..180 {
            world.step(1.0 / 60.0);
            gauge.observe(&world);
        }
        for pressure in [gauge.pressure(), ideal_pressure(&world)] {
            assert!((pressure.unwrap() / 10_000.0 - 1.0).abs() < 0.03, "{pressure:?}");
        }
    }

    #[test]
    fn a_gas_behind_a_piston_presses_four_times_as_hard_in_a_quarter_of_the_box() {
        let (mut world, mut gauge) = (ideal_gas(), PressureGauge::default());
        world.set_bounds(Bounds::new(Vec2::ZERO, vec2(404.0, 50.0))).unwrap();
        let piston = Obstacle::segment(vec2(102.0, -5.0), vec2(102.0, 55.0), 1.0);
        world.add_obstacle(piston).unwrap();
        for _ in 0..180 {
            world.step(1.0 / 60.0);
            gauge.observe(&world);
        }
        let whole_box = thermal_energy(&world) / (404.0 * 50.0);
        for pressure in [gauge.pressure(), ideal_pressure(&world)] {
            assert!((pressure.unwrap() / (4.0 * whole_box) - 1.0).abs() < 0.03, "{pressure:?}");
        }
    }

    /// The measured pressure of a dense gas, as a share of that of hard discs.
    fn dense_gas_pressure(boundary: Boundary) -> f64 {
        let (mut world, mut gauge) = (HeapWorld::new(), PressureGauge::default());
        world.set_bounds(Bounds::new(Vec2::ZERO, vec2(200.0, 200.0))).unwrap();
        world.set_edge_pair(Edge::MinX, boundary).unwrap();
        world.set_edge_pair(Edge::MinY, boundary).unwrap();
        for index in 0..2500 {
            let place = vec2((index % 50) as f32, (index / 50) as f32) * 4.0 + vec2(2.0, 2.0);
            let ball = Ball::new(place, 1.0).with_restitution(1.0);
            world.add(ball.with_launch(100.0, (index * index) as f32)).unwrap();
        }
        for _ in 0..180 {
            world.step(1.0 / 60.0);
            gauge.observe(&world);
        }
        let measured = gauge.pressure().unwrap();
        assert!(measured > 1.4 * ideal_pressure(&world).unwrap());
        measured / hard_disc_pressure(&world).unwrap()
    }

    #[test]
    fn a_dense_gas_presses_as_hard_discs_do_with_walls_or_without() {
        for (boundary, tolerance) in [(Boundary::WALL, 0.06), (Boundary::Periodic, 0.01)] {
            let share = dense_gas_pressure(boundary);
            assert!((share - 1.0).abs() < tolerance, "{boundary:?}: {share}");
        }
    }

    #[test]
    fn a_mixture_in_equilibrium_lies_on_the_curve() {
        let speeds = Speeds::of(&ideal_gas(), 20).unwrap();
        for (bin, share) in speeds.shares.iter().enumerate() {
            let expected = speeds.expected_share((bin as f64 + 0.5) / 20.0 * speeds.top);
            assert!((share - expected).abs() < 0.012, "bin {bin}: {share} for {expected}");
        }
        assert!(speeds.shares.iter().sum::<f64>() > 0.98);
    }
}
