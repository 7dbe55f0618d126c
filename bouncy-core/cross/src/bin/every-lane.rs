//! Prints each scene's hash on each back end of the host, aarch64 or WebAssembly.
#![cfg_attr(any(target_os = "none", target_family = "wasm"), no_std, no_main)]

use bouncy_core::World;
use bouncy_core::unstable::{Lanes, force_lanes};
use bouncy_cross::{DT, FEW, MANY, SIZES, Stage, linked, machines, play};
#[cfg(target_os = "none")]
use semihosting::println;

#[cfg(target_family = "wasm")]
macro_rules! println {
    ($($arguments:tt)*) => {
        _ = core::fmt::Write::write_fmt(&mut crate::wasm::Node, format_args!("{}\n", format_args!($($arguments)*)))
    };
}

fn main() {
    SIZES.iter().for_each(|size| println!("{size}"));
    for lanes in Lanes::available() {
        print_hash(PLAIN, &mut Stage::<FEW>::new(), FEW, lanes);
        print_hash(PLAIN, &mut Stage::<MANY>::new(), MANY, lanes);
        print_hash(
            MACHINES,
            &mut machines::Stage::<{ machines::FEW }>::new(),
            machines::FEW,
            lanes,
        );
        print_hash(
            MACHINES,
            &mut machines::Stage::<{ machines::MANY }>::new(),
            machines::MANY,
            lanes,
        );
        print_hash(LINKS, &mut linked::Stage::<{ linked::FEW }>::new(), linked::FEW, lanes);
        print_hash(LINKS, &mut linked::Stage::<{ linked::MANY }>::new(), linked::MANY, lanes);
    }
}

/// A scene's name, and what plays it with so many balls.
type Scene = (&'static str, fn(&mut World, usize) -> u64);

const PLAIN: Scene = ("plain", |world, balls| play(world, balls, |world, _| step(world)));
const MACHINES: Scene = ("machines", |world, balls| machines::play(world, balls, step));
const LINKS: Scene = ("links", |world, balls| linked::play(world, balls, step));

fn step(world: &mut World) {
    world.step(DT);
}

fn print_hash((name, play): Scene, world: &mut World, balls: usize, lanes: Lanes) {
    force_lanes(world, lanes);
    let hash = play(world, balls);
    println!("hash {} {name} {balls} {} {hash:016x}", lanes.name(), world.steps());
}

/// QEMU's user mode has already set up a stack.
#[cfg(target_os = "none")]
#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    main();
    semihosting::process::exit(0)
}

#[cfg(target_family = "wasm")]
mod wasm {
    #[link(wasm_import_module = "env")]
    unsafe extern "C" {
        safe fn write_byte(byte: u8);
    }

    pub struct Node;

    impl core::fmt::Write for Node {
        fn write_str(&mut self, text: &str) -> core::fmt::Result {
            text.bytes().for_each(|byte| write_byte(byte));
            Ok(())
        }
    }

    #[unsafe(no_mangle)]
    extern "C" fn start() {
        super::main();
    }

    #[panic_handler]
    fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
        println!("{info}");
        core::arch::wasm32::unreachable()
    }
}
