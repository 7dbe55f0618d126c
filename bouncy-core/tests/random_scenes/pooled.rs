//! Each scene, cut as finely as can be, gives the same with a pool that shuffles its tasks.

use crate::pools::{Shuffler, outcome};
use crate::scene::Scene;
use crate::{Family, generator, setting, trial};
use bouncy_core::unstable::cut_finely;

fn play(scene: &Scene, pool: Option<&Shuffler>) -> Vec<impl PartialEq> {
    let mut outcomes = Vec::new();
    trial::run_with(scene, |world, dt| {
        cut_finely(world);
        let report = match pool {
            Some(pool) => world.step_with(dt, pool),
            None => world.step(dt),
        };
        outcomes.push(outcome(world, report));
        report
    });
    outcomes
}

fn try_family(family: Family) {
    let (first, mut shared) = (setting("BOUNCY_SEED").unwrap_or(0), 0);
    for seed in first..first + setting("BOUNCY_SCENES").unwrap_or(16) {
        let (scene, pool) = (family(seed), Shuffler::new(seed));
        let (alone, pooled) = (play(&scene, None), play(&scene, Some(&pool)));
        let step = alone.iter().zip(&pooled).position(|(alone, pooled)| alone != pooled);
        assert_eq!(step, None, "the first step that differs, with seed {seed} ({scene})");
        shared += usize::from(pool.rounds() > 0);
    }
    println!("{shared} scenes had more than one patch");
    assert!(shared > 0);
}

#[test]
fn a_pool_changes_nothing_in_an_ordinary_scene() {
    try_family(generator::scene);
}

#[test]
fn a_pool_changes_nothing_among_machines() {
    try_family(generator::machines::scene);
}

#[test]
fn a_pool_changes_nothing_among_links() {
    try_family(generator::linked::scene);
}
