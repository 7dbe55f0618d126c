//! A scene with every kind of machine.

use bouncy_core::{Ball, Boundary, Bounds, Edge, Error, FixedWorld, Obstacle, ObstacleId, Party};
use bouncy_core::{Passage, SeededRng, Shake, Spawn, Surface, Vec2, World, vec2};
use core::f32::consts::{PI, TAU};

use crate::{DT, absorb};

/// As many balls as a micro:bit holds beside the machines.
pub const FEW: usize = 12;
/// Enough balls to fill the widest lanes many times over.
pub const MANY: usize = 80;

/// A world with room for the scene.
pub type Stage<const BALLS: usize> = FixedWorld<BALLS, 16, BALLS, 9>;

const SIZE: Vec2 = vec2(24.0, 24.0);
const DRUM: Vec2 = vec2(5.0, 18.0);
/// How many obstacles balls must strike. Their tags count from zero.
const SOLIDS: u64 = 8;

/// Plays the scene in an empty world, taking each step with `step`, and gives the hash.
///
/// # Panics
/// If it did not exercise all that it is meant to.
pub fn play(world: &mut World, balls: usize, mut step: impl FnMut(&mut World)) -> u64 {
    let [flipper, drum, pocket] = furnish(world).expect("valid machines");
    fill(world, balls).expect("room for the balls");
    let (mut hash, mut struck, mut passed) = (0, 0u32, [false; 3]);
    for n in 0..1200 {
        let angle = if n % 60 < 20 { 0.5 } else { -0.4 };
        let worked = world.update_obstacle(flipper, |it| it.turn_towards(angle, 25.0, DT));
        let changed = match n {
            300 => world.update_obstacle(drum, |it| it.spin = -9.0),
            600 => world.update_obstacle(drum, |it| it.sensor = true),
            900 => world.update_obstacle(pocket, |it| it.pocket = true),
            _ => Ok(()),
        };
        worked.and(changed).expect("valid changes");
        step(world);
        absorb(&mut hash, world.state_hash());
        while let Some(impact) = world.pop_impact() {
            absorb(&mut hash, impact.time.to_bits().into());
            absorb(&mut hash, impact.impulse.to_bits().into());
            if let Party::Obstacle { tag, .. } = impact.other {
                struck |= 1 << tag;
            }
        }
        while let Some(crossing) = world.pop_crossing() {
            let passage = match crossing.passage {
                Passage::Entered => 0,
                Passage::Left => 1,
                _ => 2,
            };
            passed[passage] = true;
            absorb(&mut hash, passage as u64);
            absorb(&mut hash, crossing.time.to_bits().into());
            absorb(&mut hash, crossing.position.x.to_bits().into());
        }
    }
    assert!(struck == (1 << SOLIDS) - 1, "balls struck every solid machine");
    assert!(passed == [true; 3], "balls entered, left and were pocketed");
    hash
}

/// Gives the flipper, the drum, and the sensor that will become a pocket.
#[inline(never)]
fn furnish(world: &mut World) -> Result<[ObstacleId; 3], Error> {
    let kicker = Surface::new().with_restitution(0.3).with_kick(17.0);
    world.set_bounds(Bounds::new(Vec2::ZERO, SIZE))?;
    world.set_gravity(vec2(0.0, -10.0))?;
    world.set_edge(Edge::MinY, Boundary::Wall(kicker.with_belt(2.0)))?;

    let corners: [Vec2; 5] =
        core::array::from_fn(|n| DRUM + Vec2::from_angle(n as f32 * TAU / 5.0) * 3.5);
    let drum = world.add_polyline(Obstacle::polygon(0.1).with_spin(1.5), &corners)?;
    let tray = Obstacle::polyline(0.0).with_shake(Shake::new(vec2(0.1, 0.2), 2.0)).with_tag(1);
    world.add_polyline(tray, &[vec2(3.0, 10.0), vec2(5.0, 8.5), vec2(8.0, 8.0)])?;
    let pivot = vec2(10.0, 4.0);
    let flipper = Obstacle::segment(pivot, vec2(14.0, 4.0), 0.2).with_pivot(pivot).with_tag(2);
    let flipper = world.add_obstacle(flipper)?;
    let belt = Surface::new().with_belt(3.0);
    world.add_obstacle(Obstacle::arc(vec2(19.0, 11.0), 3.0, PI, 0.6 * PI, 0.2).with_tag(3))?;
    world.add_obstacle(Obstacle::ring(vec2(12.0, 11.0), 1.5, 0.0).with_spin(4.0).with_tag(4))?;
    world.add_obstacle(Obstacle::peg(vec2(19.0, 4.0), 1.0).with_surface(kicker).with_tag(5))?;
    let shelf = Obstacle::segment(vec2(12.0, 16.0), vec2(18.0, 15.0), 0.0).with_tag(6);
    world.add_obstacle(shelf.with_one_way(vec2(0.0, 1.0)))?;
    let ramp = Obstacle::segment(vec2(2.0, 4.5), vec2(6.0, 3.5), 0.1).with_tag(7);
    world.add_obstacle(ramp.with_surface(belt))?;
    let beam = Obstacle::segment(vec2(6.0, 12.0), vec2(18.0, 12.0), 0.0).with_spin(-2.0);
    world.add_obstacle(beam.with_sensor(true))?;
    let pocket = world.add_obstacle(Obstacle::peg(vec2(12.0, 1.0), 3.0).with_sensor(true))?;
    Ok([flipper, drum, pocket])
}

/// A quarter of the balls start in the drum.
#[inline(never)]
fn fill(world: &mut World, balls: usize) -> Result<(), Error> {
    let ball = Ball::new(Vec2::ZERO, 0.3).with_restitution(0.6).with_friction(0.3);
    let in_drum = Bounds::new(DRUM - vec2(2.0, 2.0), DRUM + vec2(2.0, 2.0));
    let mut rng = SeededRng::new(3);
    for n in 0..balls {
        let area = if n % 4 == 0 { in_drum } else { Bounds::new(Vec2::ZERO, SIZE) };
        let spawn = Spawn::new(ball, area).with_radius(0.2..=0.3).with_speed(2.0..=10.0);
        spawn.place(world, &mut rng)?;
    }
    Ok(())
}
