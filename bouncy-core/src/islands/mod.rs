//! Islands: the balls that the contact list joins. Each has a stiffness of its own, and wakes whole.

mod depths;
mod forest;
mod large;
mod patches;
mod review;
mod sleep;
mod stiffness;
mod sums;
mod verdict;

pub(crate) use large::LargeIslands;
pub(crate) use patches::measure_by_patches;
pub(crate) use sleep::{Stillness, is_settled};
pub(crate) use stiffness::{Stiffness, Stiffnesses};
pub(crate) use sums::Measuring;

use crate::Vec2;
use crate::bodies::{Bodies, flags};
use crate::contacts::{Contacts, Draft, MOST_TIERS};
use crate::frame::Frame;
use crate::simd::Lanes;
use crate::snapshot::fields;
use crate::storage::{Scratch, Settings};
use forest::Forest;
use verdict::Occasion;

/// Seconds between reviews of islands that are moving.
const REVIEW_WAIT: f32 = 0.049;
/// A ball must be still before it sleeps for as long as it takes to fall this many radii, but
/// within these bounds in seconds.
const SLEEP_FALL: f32 = 4.0;
const SLEEP_WAIT: [f32; 2] = [0.199, 0.399];
/// The overlap, in radii, that a ball is foreseen to reach under one that has just come to rest on
/// it. It is generous, since others may share the weight, and a review follows.
const FORESEEN_OVERLAP: f32 = 0.1;
/// The part by which the forces must change to wake the sleepers.
const NOTICED_CHANGE: f32 = 1e-3;

#[derive(Clone)]
pub(crate) struct Islands {
    since_review: f32,
    since_sleep: f32,
    /// Gravity, and the wind's pull, when all were last woken.
    settled_under: [Vec2; 2],
}

fields!(Islands { since_review, since_sleep, settled_under });

impl Islands {
    pub const NEW: Self =
        Self { since_review: 0.0, since_sleep: 0.0, settled_under: [Vec2::ZERO; 2] };

    pub fn has_just_reviewed(&self) -> bool {
        self.since_review == 0.0
    }

    /// Wakes every ball if the forces have changed by more than noise.
    pub fn follow_forces(&mut self, bodies: &mut Bodies, settings: &Settings) {
        let forces = [settings.gravity, settings.wind * settings.drag];
        let has_changed =
            |(old, new): (&Vec2, Vec2)| (new - *old).length() > NOTICED_CHANGE * old.length();
        if self.settled_under.iter().zip(forces).any(has_changed) {
            self.settled_under = forces;
            bodies.wake_all();
        }
    }

    /// Gives all the balls of each drafted island the greatest stiffness among them.
    pub fn unify(
        bodies: &mut Bodies,
        draft: &mut Draft,
        scratch: &mut Scratch,
        large: Option<&LargeIslands>,
    ) {
        if draft.joins_islands {
            let (parents, rest) = scratch.words(bodies.len());
            let mut forest = Forest::new(parents, bodies.awake());
            if let Some(patches) = bodies.patches_to_share(bodies.awake().len()) {
                patches::join_drafted(&mut forest, draft, bodies, patches, rest);
            } else {
                let (pairs, [balls, others]) = draft.pair_ends();
                pairs.for_each(|at| forest.join(balls.get(at) as usize, others.get(at) as usize));
            }
            bodies.for_solved_links(|_, a, b| forest.join(a, b));
            large.inspect(|large| (large.overrule_few)(bodies, &mut forest, rest));
            for ball in bodies.awake() {
                let root = forest.root(ball);
                Stiffness::of(bodies, ball).max(Stiffness::of(bodies, root)).give_to(bodies, root);
            }
            draft.stiffnesses =
                restiffen(bodies, &mut |bodies, ball| Stiffness::of(bodies, forest.root(ball)));
        }
        let surplus = draft.stiffnesses.len().saturating_sub(MOST_TIERS);
        if let Some(softest) = draft.stiffnesses.iter().nth(surplus).filter(|_| surplus > 0) {
            draft.stiffnesses =
                restiffen(bodies, &mut |bodies, ball| Stiffness::of(bodies, ball).max(softest));
        }
    }

    /// At the end of a frame, when it is due: fits each island's stiffness to its load, and puts
    /// what has been still to sleep.
    #[inline(never)]
    pub fn review(
        &mut self,
        bodies: &mut Bodies,
        contacts: &mut Contacts,
        scratch: &mut Scratch,
        frame: &Frame,
        settings: &Settings,
        large: Option<&LargeIslands>,
    ) {
        self.since_review += frame.length;
        self.since_sleep += frame.length;
        let falling = (2.0 * SLEEP_FALL * bodies.census().mean_radius / frame.pull).root();
        let is_bedtime = self.since_sleep >= falling.lesser(SLEEP_WAIT[1]).greater(SLEEP_WAIT[0]);
        if !(is_bedtime
            || (bodies.changes().contacts && self.since_review >= REVIEW_WAIT * frame.crowding))
        {
            return;
        }
        self.since_review = 0.0;
        bodies.note_review();
        let (awake, may_sleep) = (bodies.awake(), is_bedtime && !settings.no_sleep);
        if contacts.tier_count() > 0 {
            let stillness = Stillness::under(frame, settings);
            let occasion = Occasion { may_soften: is_bedtime, may_sleep, stillness };
            if review::review(bodies, contacts, scratch, frame, occasion, large)
                && let Some(large) = large
            {
                (large.put_to_sleep)(bodies, contacts, scratch);
            }
        }
        if may_sleep {
            sleep::put_lone_balls_to_sleep(bodies, awake.clone(), frame, settings);
        }
        if is_bedtime {
            self.since_sleep = 0.0;
            bodies.flags[awake].iter_mut().for_each(|word| *word &= !flags::MOVED);
        }
    }
}

fn restiffen(
    bodies: &mut Bodies,
    choose: &mut dyn FnMut(&Bodies, usize) -> Stiffness,
) -> Stiffnesses {
    let mut all = Stiffnesses::NONE;
    for ball in bodies.awake() {
        if bodies.is(ball, flags::SOLVED) {
            let stiffness = choose(bodies, ball);
            stiffness.give_to(bodies, ball);
            all.insert(stiffness);
        }
    }
    all
}

/// Puts two balls in lasting contact from the next frame on, stiffly enough to bear the upper one.
pub(crate) fn bind(bodies: &mut Bodies, frame: &Frame, a: usize, b: usize) {
    let (normal, _) = bodies.offset(a, b).direction().unwrap_or_default();
    let fall = normal.dot(frame.down);
    let (lower, upper) = if fall > 0.0 { (a, b) } else { (b, a) };
    let load = bodies.mass(upper) / bodies.mass(lower).lesser(bodies.mass(upper))
        * frame.pull
        * fall.abs()
        / bodies.smaller_radius(a, b);
    let stiffness = Stiffness::of(bodies, a).max(Stiffness::of(bodies, b));
    let is_shared = bodies.either(a, b) & flags::BOUND != 0;
    let spring = load / if is_shared { FORESEEN_OVERLAP } else { verdict::MEAN_OVERLAP };
    let is_enough = spring <= Stiffness::spring(stiffness.frequency());
    let stiffness = if is_enough { stiffness } else { Stiffness::at_least(spring) };
    for &ball in &[a, b] {
        bodies.wake(ball);
        // A solved ball must stay in its tier until the list is remade.
        if bodies.is(ball, flags::SOLVED) {
            bodies.raise(ball, flags::EXPECTING);
        } else {
            bodies.raise(ball, flags::BOUND);
            stiffness.give_to(bodies, ball);
        }
    }
    bodies.note_company();
}

/// Takes a ball out of the solver. It may be left on a surface, and a prop just sleeps on.
pub(crate) fn release(bodies: &mut Bodies, ball: usize) {
    if bodies.is(ball, flags::ASLEEP) {
        return bodies.lower(ball, flags::SOLVED);
    }
    let kept = if bodies.is(ball, flags::EXPECTING) { flags::BOUND | flags::STIFFNESS } else { 0 };
    bodies.flags[ball] = bodies.word(ball) & (kept | !flags::IN_ISLAND) | flags::LYING;
}
