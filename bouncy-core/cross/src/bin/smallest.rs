//! The least program that holds the whole step. It is built to be weighed.
#![no_std]
#![no_main]

use bouncy_core::{Ball, Bounds, FixedWorld, Obstacle, Vec2, World};
use core::hint::black_box;

/// The optimiser knows nothing of the world or the values, and so can leave nothing out.
fn run(world: &mut World) {
    let (point, number) = black_box((Vec2::ZERO, 1.0));
    _ = world.set_bounds(black_box(Bounds::new(point, point)));
    _ = world.set_gravity(point);
    _ = world.add(black_box(Ball::new(point, number)));
    _ = world.add_obstacle(black_box(Obstacle::peg(point, number)));
    black_box(world.step(number));
    black_box(world.pop_impact());
}

#[cfg(target_arch = "arm")]
#[cortex_m_rt::entry]
fn main() -> ! {
    static mut WORLD: FixedWorld<24, 2> = FixedWorld::new();
    loop {
        run(black_box(&mut *WORLD));
    }
}

#[cfg(target_family = "wasm")]
#[unsafe(no_mangle)]
extern "C" fn start() {
    run(black_box(&mut FixedWorld::<24, 2>::new()));
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
