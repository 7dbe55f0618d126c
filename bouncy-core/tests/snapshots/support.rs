//! Bytes, and ways to compare worlds.

pub use bouncy_core::*;
use std::fmt::Write;

pub const DT: f32 = 1.0 / 60.0;
/// Where the header's fields are, and its length.
pub const CHECKSUM: usize = 4;
pub const LENGTH: usize = 8;
pub const VERSION: usize = 16;
pub const HEADER: usize = 20;

/// With room for any of the scenes.
pub type Roomy = FixedWorld<400, 40, 4000, 12, Room<24, 4, 1600>>;

pub fn bytes_of(world: &World) -> Vec<u8> {
    // A snapshot must not depend on what the buffer held.
    let mut bytes = vec![world.steps() as u8; world.snapshot_len()];
    assert_eq!(world.save(&mut bytes), Ok(bytes.len()));
    bytes
}

pub fn run(world: &mut World, steps: usize) {
    for _ in 0..steps {
        world.step(DT);
        unstable::validate(world);
    }
}

/// Makes the header's length and checksum true again.
pub fn reseal(bytes: &mut [u8]) {
    let length = bytes.len() as u64;
    bytes[LENGTH..VERSION].copy_from_slice(&length.to_le_bytes());
    let shift = |rest: u32, _| (rest >> 1) ^ ((rest & 1) * 0xedb8_8320);
    let table: Vec<u32> = (0..256).map(|byte| (0..8).fold(byte, shift)).collect();
    let add = |rest: u32, &byte: &u8| (rest >> 8) ^ table[usize::from(rest as u8 ^ byte)];
    let checksum = !bytes[LENGTH..].iter().fold(!0, add);
    bytes[CHECKSUM..LENGTH].copy_from_slice(&checksum.to_le_bytes());
}

/// Where the solver's memory starts: at the name of this release.
pub fn memory_start(bytes: &[u8]) -> usize {
    let release = env!("CARGO_PKG_VERSION").as_bytes();
    let tag = [&(release.len() as u32).to_le_bytes(), release].concat();
    bytes.windows(tag.len()).position(|window| window == tag).expect("a tag")
}

/// As if a release with another name had saved it.
pub fn from_another_release(mut bytes: Vec<u8>) -> Vec<u8> {
    let name = memory_start(&bytes) + size_of::<u32>();
    bytes[name..][..env!("CARGO_PKG_VERSION").len()].fill(b'0');
    reseal(&mut bytes);
    bytes
}

/// All that is lasting and that a caller can read, a line for each thing.
pub fn contents(world: &World) -> String {
    let mut text = String::new();
    let mut line = |it: &dyn std::fmt::Debug| writeln!(text, "{it:?}").unwrap();
    line(&(world.bounds(), Edge::ALL.map(|edge| world.edge(edge))));
    line(&(world.gravity(), world.wind(), world.drag(), world.air(), world.table_friction()));
    line(&(world.integrator(), world.collisions_enabled(), world.sleep_enabled(), world.seed()));
    line(&(world.time(), world.steps(), world.touch_tracking_enabled()));
    world.iter().for_each(|(id, ball)| line(&(id, ball, world.is_held(id), world.force(id))));
    for (id, obstacle) in world.obstacles() {
        line(&(id, obstacle, world.polyline_points(id).collect::<Vec<_>>()));
    }
    world.links().for_each(|(id, link)| line(&(id, link, world.link_line(id))));
    world.attractors().for_each(|attractor| line(&attractor));
    text
}

/// Steps two worlds, and panics unless they do just the same.
pub fn step_together(world: &mut World, twin: &mut World) {
    let at = world.steps();
    assert_eq!(world.step(DT), twin.step(DT), "the reports of step {at}");
    assert_eq!(world.state_hash(), twin.state_hash(), "the states after step {at}");
    assert_eq!(world.asleep_count(), twin.asleep_count(), "the sleepers after step {at}");
    assert!(world.impacts().eq(twin.impacts()), "the impacts of step {at}");
    assert!(world.crossings().eq(twin.crossings()), "the crossings of step {at}");
    assert!(world.touch_events().eq(twin.touch_events()), "the touches of step {at}");
}
