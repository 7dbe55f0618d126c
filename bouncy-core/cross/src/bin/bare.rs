//! What any firmware holds before it has a world: vectors, start-up code, `memcpy` and `memset`.
//! Its size is taken off that of `smallest`.
#![no_std]
#![no_main]

use core::hint::black_box;

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        black_box(*black_box(&[0u32; 64]));
        black_box([0u32; 64]);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
