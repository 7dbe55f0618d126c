//! Measures a gas's pressure from its impacts on the walls, and compares it with theory:
//! `cargo run --release --example gas_pressure`.

use bouncy_core::{Ball, Bounds, Error, FixedWorld, Party, SeededRng, Spawn, Vec2, World, vec2};
use std::f32::consts::PI;

const BALLS: usize = 400;
const RADIUS: f32 = 0.5;
const DT: f32 = 1.0 / 60.0;

fn main() -> Result<(), Error> {
    println!("An ideal gas in two dimensions has P·A = E. Discs take up room, and press harder.\n");
    println!("cover  P·A / E  theory");
    for cover in [0.02, 0.1, 0.2, 0.3, 0.4] {
        let disc_area = BALLS as f32 * PI * RADIUS * RADIUS;
        let side = (disc_area / cover).sqrt();
        let mut world = FixedWorld::<BALLS>::new();
        fill(&mut world, side)?;
        // The first seconds share the energy out.
        impulse_on_walls(&mut world, 5.0);

        // Centres stay a radius from the walls.
        let open_side = f64::from(side - 2.0 * RADIUS);
        let seconds = 60.0;
        let force = impulse_on_walls(&mut world, seconds) / seconds;
        let pressure = force / (4.0 * open_side);
        let measured = pressure * open_side * open_side / world.kinetic_energy();
        let theory = henderson(cover);
        println!("{:4.0}%  {measured:7.2}  {theory:6.2}", 100.0 * cover);
    }
    Ok(())
}

fn fill(world: &mut World, side: f32) -> Result<(), Error> {
    let bounds = Bounds::new(Vec2::ZERO, vec2(side, side));
    world.set_bounds(bounds)?;
    let molecule = Ball::new(Vec2::ZERO, RADIUS).with_restitution(1.0);
    let spawn = Spawn::new(molecule, bounds).with_speed(10.0..=10.0);
    let mut rng = SeededRng::new(1);
    for _ in 0..BALLS {
        spawn.place(world, &mut rng)?;
    }
    Ok(())
}

fn impulse_on_walls(world: &mut World, seconds: f64) -> f64 {
    let end = world.time() + seconds;
    let mut total = 0.0;
    while world.time() < end {
        world.step(DT);
        let on_walls = world.impacts().filter(|impact| matches!(impact.other, Party::Edge(_)));
        total += on_walls.map(|impact| f64::from(impact.impulse)).sum::<f64>();
    }
    total
}

/// Henderson's equation of state for an endless gas of hard discs.
fn henderson(cover: f32) -> f32 {
    (1.0 + cover * cover / 8.0) / (1.0 - cover).powi(2)
}
