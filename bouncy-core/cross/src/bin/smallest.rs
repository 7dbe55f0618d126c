//! A whole program that adds balls and still segments, steps, and reads them. It is built to be
//! weighed.
#![no_std]
#![no_main]

use bouncy_core::{Ball, FixedWorld, Obstacle, Vec2, World};
use core::hint::black_box;

/// The optimiser knows nothing of the world or of any number, and so can leave nothing out.
fn play(world: &mut World) {
    let world = black_box(world);
    let (point, length) = (|| black_box(Vec2::ZERO), || black_box(1.0));
    _ = black_box(world.add(black_box(Ball::new(point(), length()))));
    _ = black_box(world.add_obstacle(Obstacle::segment(point(), point(), length())));
    black_box(world.step(black_box(1.0)));
    world.iter().for_each(|ball| _ = black_box(ball));
    world.obstacles().for_each(|obstacle| _ = black_box(obstacle));
}

#[cfg(target_arch = "arm")]
#[cortex_m_rt::entry]
fn main() -> ! {
    static mut WORLD: FixedWorld<24, 2> = FixedWorld::new();
    loop {
        play(WORLD);
    }
}

#[cfg(target_family = "wasm")]
#[unsafe(no_mangle)]
extern "C" fn start() {
    play(&mut FixedWorld::<24, 2>::new());
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
