//! Random scenes as people make them, held to laws that need no reference answer.
//!
//! `BOUNCY_SCENES` sets how many to try, and `BOUNCY_SEED` the first. `BOUNCY_SHOW` names one seed
//! to print in full and run alone.

mod dice;
mod generator;
mod geometry;
mod grid;
mod laws;
mod scene;
mod soundness;
mod trial;

use laws::{Breach, Law};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;
use std::{env, panic, thread};

const DEFAULT_SCENES: u64 = 48;

#[test]
fn no_ordinary_scene_breaks_a_law() {
    let seeds = if let Some(seed) = setting("BOUNCY_SHOW") {
        println!("{:#?}", generator::scene(seed));
        seed..seed + 1
    } else {
        let first = setting("BOUNCY_SEED").unwrap_or(0);
        first..first + setting("BOUNCY_SCENES").unwrap_or(DEFAULT_SCENES)
    };
    let (count, start) = (seeds.end - seeds.start, Instant::now());
    let failures = try_on_all_cores(seeds);

    let mut tally = BTreeMap::<Law, usize>::new();
    for breach in failures.iter().flatten() {
        *tally.entry(breach.law).or_default() += 1;
    }
    println!("{} of {count} scenes broke a law, in {:.1?}", failures.len(), start.elapsed());
    for (law, scenes) in tally {
        println!("{scenes:>7}  {law:?}");
    }
    assert!(failures.is_empty(), "set BOUNCY_SHOW to a seed above to see its scene");
}

/// The breaches of each scene that has any.
fn try_on_all_cores(seeds: Range<u64>) -> Vec<Vec<Breach>> {
    let (next, failures) = (AtomicU64::new(seeds.start), Mutex::new(Vec::new()));
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|seed| seeds.contains(seed));
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(seed) = take() {
                    let breaches = try_seed(seed);
                    if !breaches.is_empty() {
                        failures.lock().unwrap().push(breaches);
                    }
                }
            });
        }
    });
    failures.into_inner().unwrap()
}

fn try_seed(seed: u64) -> Vec<Breach> {
    let scene = generator::scene(seed);
    let breaches = panic::catch_unwind(|| trial::run(&scene)).unwrap_or_else(|_| {
        vec![Breach { law: Law::NoPanic, time: f64::NAN, detail: "see the message above".into() }]
    });
    if !breaches.is_empty() {
        let breaches: Vec<String> = breaches.iter().map(Breach::to_string).collect();
        println!("seed {seed} ({scene}): {}", breaches.join("; "));
    }
    breaches
}

fn setting(name: &str) -> Option<u64> {
    let parse = |text: String| text.parse().unwrap_or_else(|error| panic!("{name}: {error}"));
    env::var(name).ok().map(parse)
}
