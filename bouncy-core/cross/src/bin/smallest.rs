//! The least program that holds the whole step. It is built to be weighed.
#![no_std]
#![no_main]

use bouncy_core::{FixedWorld, World};
use core::hint::black_box;

/// The optimiser knows nothing of the world or the step's length, and so can leave nothing out.
fn step(world: &mut World) {
    black_box(black_box(world).step(black_box(1.0)));
}

#[cfg(target_arch = "arm")]
#[cortex_m_rt::entry]
fn main() -> ! {
    static mut WORLD: FixedWorld<24, 2> = FixedWorld::new();
    loop {
        step(WORLD);
    }
}

#[cfg(target_family = "wasm")]
#[unsafe(no_mangle)]
extern "C" fn start() {
    step(&mut FixedWorld::<24, 2>::new());
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
