//! The same calls on a world that tracks touches, whose events must agree with where its balls are.

use crate::call::Call;
use crate::ledger::Ledger;
use crate::obstacles::Room;
use bouncy_core::unstable::validate;
use bouncy_core::{BallId, HeapWorld, ObstacleId, Party, World};
use std::collections::HashSet;

/// A [`Party`] without its tag, which may change while it is touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Other {
    Ball(BallId),
    Obstacle(ObstacleId),
    Wall(Party),
}

type Touching = HashSet<(BallId, Other)>;

pub fn check(calls: &[Call]) {
    let mut worlds = [(); 2].map(|_| (HeapWorld::new(), Ledger::new(Room::ENDLESS)));
    worlds[0].0.set_touch_tracking(true).unwrap();
    let mut touching = Touching::new();
    for call in calls.iter().flat_map(|call| call.parts()) {
        let [(world, ledger), (plain, plain_ledger)] = &mut worlds;
        let steps = world.steps();
        if let Call::Clone { .. } = call {
            *world = world.clone();
        } else if ledger.steps_cut_short == 0 {
            assert_eq!(ledger.apply(call, world).is_ok(), plain_ledger.apply(call, plain).is_ok());
        }
        validate(world);
        assert_eq!(world.state_hash(), plain.state_hash(), "tracking has changed {call:?}");
        if world.steps() > steps {
            follow(&mut touching, world);
            if ledger.report.is_complete() {
                assert_true_to(&touching, world);
            }
        }
    }
}

fn follow(touching: &mut Touching, world: &World) {
    for event in world.touch_events() {
        let other = match event.other {
            Party::Ball { id, .. } => Other::Ball(id),
            Party::Obstacle { id, .. } => Other::Obstacle(id),
            wall => Other::Wall(wall),
        };
        let pair = (event.ball, other);
        let is_in_turn = if event.began { touching.insert(pair) } else { touching.remove(&pair) };
        assert!(is_in_turn, "out of turn: {event:?}");
    }
    for &(ball, other) in &*touching {
        let is_there = match other {
            Other::Ball(id) => world.contains(id),
            Other::Obstacle(id) => world.get_obstacle(id).is_some(),
            Other::Wall(_) => true,
        };
        assert!(is_there && world.contains(ball), "{ball:?} still touches {other:?}");
    }
}

fn assert_true_to(touching: &Touching, world: &World) {
    for (id, ball) in world.iter() {
        for (other_id, other) in world.iter().filter(|(other, _)| *other > id) {
            let gap = (ball.position - other.position).length() - (ball.radius + other.radius);
            let can_meet = world.collisions_enabled() && ball.layers.meets(other.layers);
            let is_known = touching.contains(&(id, Other::Ball(other_id)));
            let is_true = if is_known {
                can_meet && gap <= 0.05 * ball.radius.min(other.radius)
            } else {
                !can_meet || gap >= 0.0
            };
            assert!(is_true, "touching is {is_known} at a gap of {gap}: {ball:?}, {other:?}");
        }
    }
}
