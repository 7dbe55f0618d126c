//! What any firmware holds before it has a world: vectors, start-up code, `memcpy` and `memset`.
//! Its size is taken off that of `smallest`.
#![no_std]
#![no_main]

use core::hint::black_box;

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        let (mut words, source) = ([0u32; 64], [0; 64]);
        black_box(&mut words[..]).copy_from_slice(black_box(&source[..]));
        black_box(&words);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
