//! Letting the quiet part of a large island sleep while the rest of it moves.
//!
//! Around each restless ball, a few layers of still ones stay awake to yield to it. They lean on
//! *props*: sleepers that stay on the contact list, with no inverse mass. A ball that stirs beside
//! a prop wakes it, so no sleeper ever has a neighbour that is not as still as itself.

use super::forest::Forest;
use crate::bodies::{Bodies, flags};
use crate::contacts::Contacts;
use crate::storage::{Scratch, Words};

/// A ball sleeps if it is this many contacts away from any that is restless.
const LAYERS: u32 = 5;
/// Fewer sleepers together would save less than their props cost.
const FEWEST_SLEEPERS: u32 = 32;

const RESTLESS: u32 = flags::MOVED | flags::HELD | flags::STALLED;

/// Puts to sleep those of the marked balls that are far from all motion, and clears the marks.
pub(super) fn put_to_sleep(bodies: &mut Bodies, contacts: &mut Contacts, scratch: &mut Scratch) {
    // Linked balls sleep only all together.
    bodies.for_solved_links(|balls, a, b| {
        balls.lower(a, flags::MARKED);
        balls.lower(b, flags::MARKED);
    });
    let (awake, len) = (bodies.awake(), bodies.len());
    let (mut depths, rest) = scratch.words(len);
    let (parents, rest) = rest.split_at_mut(len);
    for ball in awake.clone() {
        let is_quiet = bodies.word(ball) & (flags::MARKED | RESTLESS) == flags::MARKED;
        depths.set(ball, if is_quiet { LAYERS + 1 } else { 0 });
        bodies.lower(ball, flags::MARKED);
    }
    for _ in 0..LAYERS {
        contacts.for_each_pair(|a, b| {
            let nearest = depths.get(a).min(depths.get(b)) + 1;
            depths.set(a, depths.get(a).min(nearest));
            depths.set(b, depths.get(b).min(nearest));
        });
    }

    let is_deep = |ball: usize| depths.get(ball) >= LAYERS;
    let mut forest = Forest::new(Words::new(parents), awake.clone());
    contacts.for_each_pair(|a, b| {
        if is_deep(a) && is_deep(b) {
            forest.join(a, b);
        }
    });
    let (sizes, leaders) = rest.split_at_mut(len);
    let (mut sizes, mut leaders) = (Words::new(sizes), Words::new(leaders));
    sizes.clear(awake.clone());
    for ball in awake.clone().filter(|&ball| is_deep(ball)) {
        let root = forest.root(ball);
        sizes.set(root, sizes.get(root) + 1);
        if !bodies.is(ball, flags::ASLEEP) {
            leaders.set(root, ball as u32);
        }
    }
    // Backwards, so that each ring's leader, its last waking ball, sleeps first.
    for ball in awake.rev().filter(|&ball| is_deep(ball)) {
        let root = forest.root(ball);
        if sizes.get(root) >= FEWEST_SLEEPERS && !bodies.is(ball, flags::ASLEEP) {
            bodies.fall_asleep(ball, leaders.get(root) as usize);
            bodies.note_partial_sleep();
        }
    }
    contacts.for_each_pair(|a, b| {
        for (ball, other) in [(a, b), (b, a)] {
            if is_deep(ball) && !bodies.is(other, flags::ASLEEP) {
                bodies.raise(ball, flags::SOLVED);
            }
        }
    });
}

/// Wakes each sleeper that leant on a ball which has since stirred, woken or gone.
pub(super) fn wake_unsupported(bodies: &mut Bodies, contacts: &mut Contacts) {
    if !bodies.has_slept_in_part() {
        return;
    }
    let mut with_dormant = bodies.changes().sleepers;
    loop {
        let mut has_woken = false;
        contacts.for_each_listed(bodies, with_dormant, |bodies, ends, push| {
            for [sleeper, other] in [ends, [ends[1], ends[0]]] {
                if let Some(sleeper) = sleeper.filter(|&ball| bodies.is(ball, flags::ASLEEP))
                    && (push > 0.0 || bodies.is(sleeper, flags::SOLVED))
                    && other.is_none_or(|other| {
                        bodies.word(other) & (flags::ASLEEP | flags::MOVED) == flags::MOVED
                    })
                {
                    bodies.wake(sleeper);
                    has_woken = true;
                }
            }
        });
        if !has_woken {
            return;
        }
        with_dormant = true;
    }
}
