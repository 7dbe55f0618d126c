//! 24 balls tumble down two ramps on a 96 × 48 monochrome display, with no allocator.
//!
//! `cargo run --release` runs it on QEMU's micro:bit. On a real board, hand `draw` your display's
//! driver in place of the [`Display`], and take one step a frame.
#![no_std]
#![no_main]

mod console;

use bouncy_core::{Ball, Bounds, Error, FixedWorld, Obstacle, SeededRng, Shape, Spawn};
use bouncy_core::{Vec2, World, vec2};
use console::{AsText, Display, HEIGHT, WIDTH};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle, StyledDrawable};
use semihosting::{println, process};

const BALLS: usize = 24;
const RAMPS: usize = 2;
const FRAME_RATE: u16 = 60;

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a safe `&'static mut`. A new world is all zeros, so it takes no flash.
    static mut WORLD: FixedWorld<BALLS, RAMPS> = FixedWorld::new();

    fill(WORLD).expect("the scene is valid and fits");
    let mut display = Display::new();
    for seconds in [0, 1, 9] {
        for _ in 0..seconds * FRAME_RATE {
            WORLD.step(1.0 / f32::from(FRAME_RATE));
        }
        let Ok(()) = draw(WORLD, &mut display);
        println!("{}{} balls after {} steps", AsText(&display), WORLD.len(), WORLD.steps());
    }
    process::exit(0)
}

/// Lengths are in pixels, and y points down.
fn fill(world: &mut World) -> Result<(), Error> {
    let (width, height) = (WIDTH as f32, HEIGHT as f32);
    world.set_bounds(Bounds::new(Vec2::ZERO, vec2(width, height)))?;
    world.set_gravity(vec2(0.0, 120.0))?;
    world.add_obstacle(Obstacle::segment(vec2(0.0, 20.0), vec2(32.0, 28.0), 0.5))?;
    world.add_obstacle(Obstacle::segment(vec2(width, 20.0), vec2(width - 32.0, 28.0), 0.5))?;

    let ball = Ball::new(Vec2::ZERO, 3.0).with_restitution(0.6).with_friction(0.2);
    let top = Bounds::new(Vec2::ZERO, vec2(width, 22.0));
    let spawn = Spawn::new(ball, top).with_speed(10.0..=40.0);
    let mut rng = SeededRng::new(1);
    for _ in 0..BALLS {
        spawn.place(world, &mut rng)?;
    }
    Ok(())
}

fn draw<D: DrawTarget<Color = BinaryColor>>(
    world: &World,
    display: &mut D,
) -> Result<(), D::Error> {
    let pen = PrimitiveStyle::with_stroke(BinaryColor::On, 1);
    let pixel = |point: Vec2| Point::new((point.x + 0.5) as i32, (point.y + 0.5) as i32);

    display.clear(BinaryColor::Off)?;
    for (_, obstacle) in world.obstacles() {
        if let Shape::Segment { from, to, .. } = obstacle.shape {
            Line::new(pixel(from), pixel(to)).draw_styled(&pen, display)?;
        }
    }
    for (_, ball) in world.iter() {
        let corner = pixel(ball.position - vec2(ball.radius, ball.radius));
        Circle::new(corner, (2.0 * ball.radius) as u32).draw_styled(&pen, display)?;
    }
    Ok(())
}
