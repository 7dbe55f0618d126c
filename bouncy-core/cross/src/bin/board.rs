//! Plays a scene on a Cortex-M board, and prints its hash and what its steps cost. The micro:bit has
//! room for one world, so a feature chooses the scene.
#![no_std]
#![no_main]

use bouncy_core::World;
#[cfg(not(feature = "other-scene"))]
use bouncy_cross as scene;
#[cfg(feature = "linked")]
use bouncy_cross::linked as scene;
#[cfg(feature = "machines")]
use bouncy_cross::machines as scene;
use bouncy_cross::{DT, SIZES};
use cortex_m::peripheral::{SYST, syst::SystClkSource};
use scene::{FEW, Stage, play};
use semihosting::{println, process};

/// With `-icount 0` QEMU takes a nanosecond an instruction, and the MPS2's clock runs at 25 MHz.
const INSTRUCTIONS_A_TICK: u64 = 40;
const TICK_MASK: u32 = 0xff_ffff;
const IS_MPS2: bool = cfg!(target_abi = "eabihf");
/// The micro:bit has no room for the larger scene.
const MANY: usize = if IS_MPS2 { scene::MANY } else { 0 };

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut SMALL: Stage<FEW> = Stage::new();
    static mut LARGE: [Stage<MANY>; IS_MPS2 as usize] = [const { Stage::new() }; _];

    let mut timer = cortex_m::Peripherals::take().expect("taken once").SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(TICK_MASK);
    timer.clear_current();
    timer.enable_counter();

    if cfg!(not(feature = "other-scene")) {
        SIZES.iter().for_each(|size| println!("{size}"));
    }
    measure(SMALL, FEW);
    for world in LARGE {
        measure(world, MANY);
    }
    process::exit(0)
}

#[cfg(feature = "other-scene")]
fn measure(world: &mut World, balls: usize) {
    let mut stack = 0;
    let hash = play(world, balls, |world| stack = stack.max(measured_step(world).1));
    let name = if cfg!(feature = "linked") { "links" } else { "machines" };
    println!("hash portable {name} {balls} {} {hash:016x}", world.steps());
    println!("other-stack {name} {balls} {stack}");
}

#[cfg(not(feature = "other-scene"))]
fn measure(world: &mut World, balls: usize) {
    use bouncy_cross::Act;

    #[derive(Clone, Copy, Default)]
    struct Cost {
        steps: u64,
        total: u64,
        slowest: u64,
    }

    let mut costs = [Cost::default(); 4];
    let mut stack = 0;
    let hash = play(world, balls, |world, act| {
        let (instructions, depth) = measured_step(world);
        let cost = &mut costs[act as usize];
        cost.steps += 1;
        cost.total += instructions;
        cost.slowest = cost.slowest.max(instructions);
        stack = stack.max(depth);
    });
    println!("hash portable plain {balls} {} {hash:016x}", world.steps());
    println!("stack {balls} {stack}");
    if IS_MPS2 {
        for (name, act) in [("gas", Act::Gas), ("pile", Act::Pile), ("asleep", Act::Asleep)] {
            let Cost { steps, total, slowest } = costs[act as usize];
            println!("instructions {balls} {name} {} {slowest}", total / steps);
        }
    }
}

/// Takes a step, and gives its instructions and the bytes of stack that it wrote to.
#[inline(never)]
fn measured_step(world: &mut World) -> (u64, usize) {
    const PAINT: u32 = 0xc5a3_96e1;
    const MOST: usize = 8192;
    let top = cortex_m::register::msp::read() as usize;
    let bottom = (cortex_m_rt::heap_start() as usize).max(top - MOST);

    let mut at = bottom;
    while at < top {
        // SAFETY: this RAM lies between the statics and the stack, and no interrupt is enabled.
        unsafe { (at as *mut u32).write_volatile(PAINT) };
        at += 4;
    }
    let start = SYST::get_current();
    step(world);
    let ticks = start.wrapping_sub(SYST::get_current()) & TICK_MASK;

    let mut at = bottom;
    // SAFETY: as above.
    while at < top && unsafe { (at as *const u32).read_volatile() } == PAINT {
        at += 4;
    }
    assert!(at > bottom, "the stack overflowed");
    (u64::from(ticks) * INSTRUCTIONS_A_TICK, top - at)
}

/// Out of line, so that all of the step's frames lie in the paint.
#[inline(never)]
fn step(world: &mut World) {
    core::hint::black_box(world.step(DT));
}
