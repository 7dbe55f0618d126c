//! The sizes of fixed worlds, which `scripts/cross` holds to the documented ones.

use core::fmt;

use bouncy_core::FixedWorld;

/// So many that one byte too much for each cannot hide in the allowance for the world itself.
const HUGE: usize = 100_000;

/// Each capacity alone, and small odd mixtures, in which padding shows.
pub const SIZES: [Size; 13] = [
    Size::of::<0, 0, 0, 0>(),
    Size::of::<1, 0, 1, 0>(),
    Size::of::<1, 1, 1, 0>(),
    Size::of::<7, 13, 7, 0>(),
    Size::of::<24, 0, 24, 0>(),
    Size::of::<HUGE, 0, HUGE, 0>(),
    Size::of::<HUGE, 0, 0, 0>(),
    Size::of::<0, HUGE, 0, 0>(),
    Size::of::<0, 0, HUGE, 0>(),
    Size::of::<1, 1, 1, 1>(),
    Size::of::<7, 13, 7, 3>(),
    Size::of::<0, 0, 0, HUGE>(),
    Size::of::<1000, 0, 0, 1000>(),
];

/// A fixed world's capacities, and the bytes that it takes on this target.
pub struct Size {
    balls: usize,
    obstacles: usize,
    events: usize,
    machines: usize,
    bytes: usize,
}

impl Size {
    const fn of<
        const BALLS: usize,
        const OBSTACLES: usize,
        const EVENTS: usize,
        const MACHINES: usize,
    >() -> Self {
        let bytes = size_of::<FixedWorld<BALLS, OBSTACLES, EVENTS, MACHINES>>();
        Self { balls: BALLS, obstacles: OBSTACLES, events: EVENTS, machines: MACHINES, bytes }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { balls, obstacles, events, machines, bytes } = self;
        write!(f, "ram {balls} {obstacles} {events} {machines} {bytes}")
    }
}
