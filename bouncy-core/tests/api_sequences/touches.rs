//! The same calls on a world that tracks touches, whose events must agree with where its balls are.

use crate::call::Call;
use crate::ledger::Ledger;
use crate::links::are_welded;
use crate::obstacles::Capacity;
use crate::seams::{between, blur};
use crate::tracking::{Other, Touches};
use bouncy_core::unstable::validate;
use bouncy_core::{HeapWorld, World};

pub fn check(calls: &[Call]) {
    let mut worlds = [(); 2].map(|_| (HeapWorld::new(), Ledger::new(Capacity::ENDLESS)));
    let [(world, ledger), (plain, plain_ledger)] = &mut worlds;
    ledger.touches.switch(world, true).unwrap();
    for call in calls.iter().flat_map(|call| call.parts()) {
        let steps = world.steps();
        if let Call::Clone { .. } = call {
            *world = world.clone();
        } else if ledger.steps_cut_short == 0 && !matches!(call, Call::SetTouchTracking(_)) {
            assert_eq!(ledger.apply(call, world).is_ok(), plain_ledger.apply(call, plain).is_ok());
        }
        validate(world);
        assert_eq!(world.state_hash(), plain.state_hash(), "tracking has changed {call:?}");
        if world.steps() > steps && ledger.report.is_complete() {
            assert_true_to(&ledger.touches, world);
        }
    }
}

fn assert_true_to(touches: &Touches, world: &World) {
    for (id, ball) in world.iter() {
        for (other_id, other) in world.iter().filter(|(other, _)| *other > id) {
            let gap = between(world, ball.position, other.position).length()
                - (ball.radius + other.radius);
            let can_meet = world.collisions_enabled()
                && ball.layers.meets(other.layers)
                && !are_welded(world, id, other_id);
            let is_known = touches.begun.contains(&(id, Other::Ball(other_id)));
            let radius = ball.radius.min(other.radius);
            let blur = blur(world, radius);
            let is_true = if is_known {
                can_meet && gap <= 0.05 * radius + blur
            } else {
                !can_meet || gap >= -blur
            };
            assert!(is_true, "touching is {is_known} at a gap of {gap}: {ball:?}, {other:?}");
        }
    }
}
