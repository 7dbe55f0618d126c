//! Measuring each island, and carrying out the verdict on it.

use super::forest::Forest;
use super::patches::join_listed;
use super::sums::{FLOATS, Measuring, Sums};
use super::verdict::{Occasion, Verdict, judge};
use super::{LargeIslands, Stiffness, release};
use crate::bodies::{Bodies, flags};
use crate::contacts::Contacts;
use crate::frame::Frame;
use crate::simd::Lanes;
use crate::storage::Scratch;
use crate::{Vec2, vec2};

/// Marks the balls of the islands that may sleep in part, and says whether there are any.
pub(super) fn review(
    bodies: &mut Bodies,
    contacts: &mut Contacts,
    scratch: &mut Scratch,
    frame: &Frame,
    occasion: Occasion,
    large: Option<&LargeIslands>,
) -> bool {
    let (awake, (parents, rest)) = (bodies.awake(), scratch.words(bodies.len()));
    let mut forest = Forest::new(parents, awake.clone());
    if bodies.crew().has_pool() {
        join_listed(&mut forest, contacts, bodies);
    } else {
        contacts.for_each_pair(|a, b| forest.join(a, b));
    }
    bodies.for_solved_links(|balls, a, b| {
        forest.join(a, b);
        balls.raise(a, flags::MARKED);
        balls.raise(b, flags::MARKED);
    });
    let (numbers, count) =
        forest.number(awake.clone().filter(|&ball| bodies.is(ball, flags::SOLVED)));
    let islands = &mut rest.as_chunks_mut::<FLOATS>().0[..count];
    islands.fill(Sums::NONE);
    let across = if frame.down == Vec2::ZERO { vec2(1.0, 0.0) } else { frame.down.perp() };
    let measuring = &mut Measuring {
        islands,
        numbers: &numbers,
        measures_overlaps: occasion.may_soften,
        across,
        stillness: &occasion.stillness,
    };
    let by_patches = LargeIslands::patch_code(large);
    if !by_patches.is_some_and(|code| (code.measure)(measuring, bodies, contacts)) {
        for number in 0..contacts.tier_count() {
            let tier = contacts.tier(number);
            measuring.add_pairs(bodies, &contacts.pairs(&tier), tier.pairs, None);
        }
        measuring.add_balls(bodies, awake.clone(), None);
    }

    let (mut judged, mut has_drowsy, mut most_rows) = (0, false, 0.0);
    for ball in awake {
        if !bodies.is(ball, flags::SOLVED) {
            continue;
        }
        let number = numbers.get(ball) as usize;
        if number == judged {
            let sums = Sums::of(&mut islands[number]);
            most_rows = sums.rows().greater(most_rows);
            judge(&sums, bodies, ball, frame, occasion).write(&mut islands[number]);
            judged += 1;
        }
        let verdict @ Verdict { stiffness, sleeps, is_drowsy, leader } =
            Verdict::read(&islands[number]);
        // Only a ball whose knocks the solver takes gains by staying in it untouched.
        let is_idle = !bodies.is(ball, flags::MARKED)
            && (sleeps || frame.knock_speed(1.0, bodies.restitution(ball)) == 0.0);
        bodies.lower(ball, flags::MARKED);
        if sleeps && bodies.is(ball, flags::ASLEEP) {
            release(bodies, ball);
        } else if sleeps && !(is_idle && bodies.is(ball, flags::MOVED)) {
            let leader = leader.unwrap_or(ball);
            Verdict { leader: Some(leader), ..verdict }.write(&mut islands[number]);
            bodies.fall_asleep(ball, leader);
        } else if is_drowsy {
            bodies.raise(ball, flags::MARKED);
            has_drowsy = true;
        } else if is_idle {
            release(bodies, ball);
            bodies.note_company();
        } else if stiffness != Stiffness::of(bodies, ball) {
            stiffness.give_to(bodies, ball);
            bodies.note_company();
        }
    }
    bodies.note_rows(most_rows);
    has_drowsy
}
