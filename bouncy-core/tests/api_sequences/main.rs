//! Arbitrary sequences of calls with arbitrary values, on both storages.
//!
//! `BOUNCY_SEQUENCES` sets how many to try, and `BOUNCY_SEED` which ones.

mod call;
mod driver;
mod finds;
mod forces;
mod ledger;
mod links;
mod machines;
mod obstacles;
mod seams;
mod sensors;
mod touches;
mod tracking;
mod values;
mod watchdog;

use bouncy_core::{FixedWorld, HeapWorld, Room};
use call::Call;
use obstacles::{Capacity, Places};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::env;
use values::{Style, Values};

#[test]
fn no_sequence_of_calls_breaks_a_world() {
    let config = Config {
        cases: setting("BOUNCY_SEQUENCES", 5_000),
        rng_seed: RngSeed::Fixed(setting("BOUNCY_SEED", 0).into()),
        max_shrink_iters: 1_000,
        failure_persistence: None,
        ..Config::default()
    };
    let watchdog = watchdog::start();
    let outcome = TestRunner::new(config).run(&(storages(), sequences()), |(storage, calls)| {
        watchdog.send((storage, calls.clone())).unwrap();
        check_on(storage, &calls);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure:?}");
    }
}

fn check_on(storage: Storage, calls: &[Call]) {
    match storage {
        Storage::Heap => {
            driver::check(HeapWorld::new(), calls);
            touches::check(calls);
        }
        Storage::Fixed => check_fixed(FixedWorld::<10, 3, 0>::new(), calls),
        Storage::Machines => check_fixed(FixedWorld::<10, 7, 4, 3>::new(), calls),
        Storage::Roomy => check_roomy(FixedWorld::<10, 7, 4, 3, Room<9, 2, 12>>::new(), calls),
        Storage::Unlinked => check_roomy(FixedWorld::<10, 3, 0, 0, Room>::new(), calls),
        Storage::Empty => check_fixed(FixedWorld::<0>::new(), calls),
    }
}

fn check_fixed<const B: usize, const PIECES: usize, const E: usize, const MACHINES: usize>(
    world: FixedWorld<B, PIECES, E, MACHINES>,
    calls: &[Call],
) {
    driver::check_within(Capacity { pieces: PIECES, machines: MACHINES, room: None }, world, calls);
}

fn check_roomy<
    const B: usize,
    const PIECES: usize,
    const E: usize,
    const MACHINES: usize,
    const LINKS: usize,
    const ATTRACTORS: usize,
    const TOUCHES: usize,
>(
    world: FixedWorld<B, PIECES, E, MACHINES, Room<LINKS, ATTRACTORS, TOUCHES>>,
    calls: &[Call],
) {
    let room = Some(Places { links: LINKS, attractors: ATTRACTORS, touches: TOUCHES });
    driver::check_within(Capacity { pieces: PIECES, machines: MACHINES, room }, world, calls);
}

#[derive(Clone, Copy, Debug)]
enum Storage {
    Heap,
    /// Small enough to run out of everything.
    Fixed,
    /// The same, with room for a few machines.
    Machines,
    /// The same again, with room for a few links, attractors and touches.
    Roomy,
    /// Fixed, with room for forces but for no link, attractor or touch.
    Unlinked,
    /// Fixed, with room for nothing.
    Empty,
}

fn storages() -> impl Strategy<Value = Storage> {
    prop_oneof![
        25 => Just(Storage::Heap),
        8 => Just(Storage::Fixed),
        10 => Just(Storage::Machines),
        20 => Just(Storage::Roomy),
        2 => Just(Storage::Unlinked),
        1 => Just(Storage::Empty),
    ]
}

/// Each call is made from a seed of its own, so that shrinking can drop any of them.
fn sequences() -> impl Strategy<Value = Vec<Call>> {
    let seed = || any::<u64>().no_shrink();
    (seed(), prop::collection::vec(seed(), 0..40)).prop_map(|(style, seeds)| {
        let style = Style::new(style);
        seeds.into_iter().map(|seed| Call::new(&mut Values::new(seed, style))).collect()
    })
}

fn setting(name: &str, default: u32) -> u32 {
    let parse = |text: String| text.parse().unwrap_or_else(|error| panic!("{name}: {error}"));
    env::var(name).map_or(default, parse)
}
