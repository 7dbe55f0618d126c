//! Random scenes as people make them, held to laws that need no reference answer.
//!
//! `BOUNCY_SCENES` sets how many to try, and `BOUNCY_SEED` the first. `BOUNCY_SHOW` names one seed
//! to run alone and print in full; with `BOUNCY_SHRINK=1`, cut down to what breaks its first law.

mod dice;
mod generator;
mod geometry;
mod grid;
mod laws;
mod machine;
mod machine_soundness;
mod outline;
mod pooled;
#[path = "../common/pools.rs"]
mod pools;
mod rigging;
mod scene;
mod shrink;
mod soundness;
mod touches;
mod trial;
mod twin;

use laws::{Breach, Law};
use scene::Scene;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;
use std::{env, panic, thread};

/// Makes a scene from a seed.
type Family = fn(u64) -> Scene;

#[test]
fn no_ordinary_scene_breaks_a_law() {
    try_family(generator::scene, 48);
}

#[test]
fn no_machine_scene_breaks_a_law() {
    try_family(generator::machines::scene, 96);
}

#[test]
fn no_linked_scene_breaks_a_law() {
    try_family(generator::linked::scene, 48);
}

fn try_family(family: Family, default_count: u64) {
    let seeds = if let Some(seed) = setting("BOUNCY_SHOW") {
        show(family(seed));
        seed..seed + 1
    } else {
        let first = setting("BOUNCY_SEED").unwrap_or(0);
        first..first + setting("BOUNCY_SCENES").unwrap_or(default_count)
    };
    let (count, start) = (seeds.end - seeds.start, Instant::now());
    let failures = try_on_all_cores(family, seeds);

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
fn try_on_all_cores(family: Family, seeds: Range<u64>) -> Vec<Vec<Breach>> {
    let (next, failures) = (AtomicU64::new(seeds.start), Mutex::new(Vec::new()));
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|seed| seeds.contains(seed));
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(seed) = take() {
                    let breaches = try_seed(family, seed);
                    if !breaches.is_empty() {
                        failures.lock().unwrap().push(breaches);
                    }
                }
            });
        }
    });
    failures.into_inner().unwrap()
}

fn show(mut scene: Scene) {
    if setting("BOUNCY_SHRINK") == Some(1)
        && let Some(first) = try_scene(&scene).first()
    {
        scene = shrink::shrink(scene, |it| try_scene(it).iter().any(|it| it.law == first.law));
        try_scene(&scene).iter().for_each(|breach| println!("once shrunk: {breach}"));
    }
    println!("{scene:#?}");
}

fn try_scene(scene: &Scene) -> Vec<Breach> {
    panic::catch_unwind(|| trial::run(scene)).unwrap_or_else(|_| {
        vec![Breach { law: Law::NoPanic, time: f64::NAN, detail: "see the message above".into() }]
    })
}

fn try_seed(family: Family, seed: u64) -> Vec<Breach> {
    let scene = family(seed);
    let breaches = try_scene(&scene);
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
