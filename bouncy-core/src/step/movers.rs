//! What a frame does for the things that the caller moves: obstacles with a velocity, and nudged
//! balls. Like the [extras](super::extras), it is linked only into programs that may have them.

use super::Engine;
use crate::bodies::{Bodies, flags};
use crate::broadphase::{LEASH, TETHER};
use crate::solver::{SpreadNudges, spread_nudges};

pub(crate) struct Movers {
    pub(super) make_way: fn(&mut Engine, duration: f32),
    pub(super) advance: fn(&mut Engine, duration: f32),
    pub(super) has_nudges: fn(&Bodies) -> bool,
    pub(super) spread_nudges: SpreadNudges,
}

pub(crate) static MOVERS: Movers = Movers { make_way, advance, has_nudges, spread_nudges };

/// Wakes the sleepers in the way of moving obstacles, and has the solved balls there listed again.
fn make_way(Engine { surfaces, broadphase, bodies, contacts, .. }: &mut Engine, duration: f32) {
    surfaces.obstacles.bound_paths(duration);
    if !bodies.has_sleepers() && contacts.tier_count() == 0 {
        return;
    }
    let (obstacles, tree, mut mover) = (&surfaces.obstacles, broadphase.tree(), None);
    while let Some(slot) = obstacles.next_mover(mover) {
        let (capsule, obstacle) = (obstacles.capsule_at(slot, 0.0), obstacles.get(slot));
        let mut walk =
            tree.search(obstacles.path(slot).padded(LEASH * bodies.census().mean_radius));
        while let Some(ball) = tree.next(&mut walk) {
            let radius = bodies.radius(ball);
            let gap = capsule.proximity(bodies.position(ball)).distance
                - radius
                - obstacle.velocity.length() * duration;
            if !obstacle.layers.meets(bodies.details(ball).layers) {
                continue;
            }
            if bodies.is(ball, flags::ASLEEP) && gap < LEASH * radius {
                bodies.wake(ball);
            } else if bodies.is(ball, flags::SOLVED) && gap < TETHER * radius {
                bodies.note_company();
            }
        }
        mover = Some(slot);
    }
}

fn advance(Engine { surfaces, bodies, log, .. }: &mut Engine, duration: f32) {
    let stopped = surfaces.obstacles.advance(duration);
    if stopped > 0 {
        log.report.out_of_range = log.report.out_of_range.saturating_add(stopped);
        bodies.note_company();
    }
}

fn has_nudges(bodies: &Bodies) -> bool {
    bodies.has_marks() && bodies.next_with(flags::NUDGED, &mut bodies.awake()).is_some()
}
