//! A ball is dropped and bounces until it rests: `cargo run --example first_ball`.

use bouncy_core::{Ball, Bounds, Error, FixedWorld, vec2};

fn main() -> Result<(), Error> {
    let mut world = FixedWorld::<1>::new();
    world.set_bounds(Bounds::new(vec2(0.0, 0.0), vec2(10.0, 10.0)))?;
    world.set_gravity(vec2(0.0, -9.8))?;
    let id = world.add(Ball::new(vec2(5.0, 8.0), 0.5).with_restitution(0.6))?;

    // Any step gives the true flight, so this one is as long as a line of output.
    while let Some(ball) = world.get(id).filter(|_| !world.is_asleep(id)) {
        let column = (ball.position.y * 8.0).round() as usize;
        println!("{:3.1} s |{:>column$}", world.time(), "o");
        world.step(0.1);
    }
    Ok(())
}
