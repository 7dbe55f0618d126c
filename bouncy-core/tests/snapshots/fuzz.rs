//! Snapshots that are changed and then given a true checksum, so that only their sense protects a
//! world. Each is refused and changes nothing, or gives a world that can be used.

use crate::scenes::{self, built, edit};
use crate::support::*;
use bouncy_core::rand_core::Rng;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

/// A forgery takes milliseconds, so one that takes this long will never end.
const HANG: Duration = Duration::from_secs(60);
const ODD_FLOATS: [f32; 10] =
    [0.0, -0.0, 1e-40, 1e-9, -1.0, 1e9, -1e20, f32::MAX, f32::INFINITY, f32::NAN];

type Small = FixedWorld<48, 20, 8, 8, Room<12, 2, 128>>;

/// Each scene in flight, in a pile, asleep if it can be, and just after edits.
fn samples() -> Vec<Vec<u8>> {
    let mut samples = Vec::new();
    for scene in scenes::ALL {
        let mut world = built(scene, 24);
        for steps in [1, 70, 600] {
            run(&mut world, steps);
            samples.push(bytes_of(&world));
            let mut edited = world.clone();
            (0..4).for_each(|seed| _ = edit(&mut edited, samples.len() as u64 * 4 + seed));
            samples.push(bytes_of(&edited));
        }
    }
    samples
}

fn forge(sample: &[u8], rng: &mut SeededRng) -> Vec<u8> {
    let (mut bytes, mut below) = (sample.to_vec(), |count: usize| rng.next_u32() as usize % count);
    for _ in 0..=below(3) {
        let [at, other] = [(); 2].map(|()| HEADER + below(sample.len() - HEADER - 4));
        let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| sample[at + byte]));
        let new = match below(7) {
            0 | 1 => word(at) ^ 1 << below(32),
            2 => word(at).wrapping_add([1, u32::MAX][below(2)]),
            3 => below(40) as u32,
            4 => word(other),
            5 => ODD_FLOATS[below(ODD_FLOATS.len())].to_bits(),
            _ => word(at) ^ below(256) as u32,
        };
        bytes[at..at + 4].copy_from_slice(&new.to_le_bytes());
    }
    if below(50) == 0 {
        bytes.truncate(HEADER + below(sample.len() - HEADER));
    }
    reseal(&mut bytes);
    bytes
}

fn try_forgery(samples: &[Vec<u8>], seed: u64) -> Result<Continuation, Error> {
    let (mut fixed, mut heap) = (Small::new(), HeapWorld::new());
    let mut rng = SeededRng::new(seed);
    let [sample, before] = [(); 2].map(|()| &samples[rng.next_u32() as usize % samples.len()]);
    let world: &mut World = if seed.is_multiple_of(2) { &mut fixed } else { &mut heap };
    assert_eq!(world.load(before), Ok(Continuation::Exact));

    let outcome = world.load(&forge(sample, &mut rng));
    if outcome.is_err() {
        assert!(bytes_of(world) == *before, "a refusal changed the world");
        return outcome;
    }
    unstable::validate(world);
    for round in 0..2 {
        // Long enough for the islands to be reviewed.
        run(world, 4);
        assert!(world.iter().all(|(_, ball)| ball.validate().is_ok()), "{}", contents(world));
        assert!(world.contacts().all(|contact| contact.force > 0.0));
        edit(world, seed + round);
    }
    outcome
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect(name))
}

#[test]
fn a_forgery_is_refused_or_gives_a_usable_world() {
    let (first, count) = (setting("BOUNCY_SEED", 0), setting("BOUNCY_FORGERIES", 3_000));
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let samples = samples();
        for seed in first..first + count {
            _ = sender.send(catch_unwind(AssertUnwindSafe(|| try_forgery(&samples, seed))).ok());
        }
    });
    let (mut outcomes, mut broken) = (Vec::new(), Vec::new());
    for seed in first..first + count {
        match receiver.recv_timeout(HANG) {
            Ok(Some(outcome)) => outcomes.push(outcome),
            Ok(None) => broken.push(seed),
            Err(RecvTimeoutError::Timeout) => panic!("seed {seed} hangs"),
            Err(RecvTimeoutError::Disconnected) => panic!("the samples could not be made"),
        }
    }
    assert!(broken.is_empty(), "these seeds break a world: {broken:?}");
    for kind in
        [Ok(Continuation::Exact), Ok(Continuation::Approximate), Err(Error::SnapshotCorrupt)]
    {
        let share = outcomes.iter().filter(|&&outcome| outcome == kind).count();
        assert!(share >= outcomes.len() / 20, "only {share} forgeries gave {kind:?}");
    }
}
