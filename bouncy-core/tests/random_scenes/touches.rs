//! Touch events agree with the impacts and the lasting contacts of any scene, and change no motion.

use crate::scene::Scene;
use crate::{Family, generator, setting, trial};
use bouncy_core::{BallId, Party, World};
use std::collections::HashSet;

#[test]
fn touches_are_true_to_ordinary_scenes() {
    try_family(generator::scene);
}

#[test]
fn touches_are_true_to_machine_scenes() {
    try_family(generator::machines::scene);
}

fn try_family(family: Family) {
    let first = setting("BOUNCY_SEED").unwrap_or(0);
    for seed in first..first + setting("BOUNCY_SCENES").unwrap_or(16) {
        try_scene(&family(seed), seed);
    }
}

fn try_scene(scene: &Scene, seed: u64) {
    let mut hashes = Vec::new();
    trial::run_with(scene, |world, dt| {
        let report = world.step(dt);
        hashes.push(world.state_hash());
        report
    });

    let (mut hashes, mut touching) = (hashes.into_iter(), HashSet::new());
    trial::run_with(scene, |world, dt| {
        world.set_touch_tracking(true).unwrap();
        let report = world.step(dt);
        let place = format!("seed {seed}, step {}", world.steps());
        assert_eq!(Some(world.state_hash()), hashes.next(), "{place}");
        follow(&mut touching, world, &place);
        report
    });
}

fn follow(touching: &mut HashSet<(BallId, Party)>, world: &World, place: &str) {
    let mut ended = HashSet::new();
    for event in world.touch_events() {
        let pair = (event.ball, event.other);
        let is_in_turn = if event.began { touching.insert(pair) } else { touching.remove(&pair) };
        assert!(is_in_turn, "{place}: {event:?} is out of turn");
        ended.extend((!event.began).then_some(pair));
    }
    for impact in world.impacts() {
        let pair = (impact.ball, impact.other);
        assert!(
            touching.contains(&pair) || ended.contains(&pair),
            "{place}: {impact:?} is no touch"
        );
    }
    for contact in world.contacts() {
        assert!(
            touching.contains(&(contact.ball, contact.other)),
            "{place}: {contact:?} is no touch"
        );
    }
}
