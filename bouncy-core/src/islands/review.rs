//! Measuring each island, to choose its stiffness and to let it sleep.

use super::depths::FEWEST_BALLS;
use super::forest::Forest;
use super::{Stiffness, Stillness, release};
use crate::bodies::{Bodies, flags};
use crate::contacts::{Contacts, TouchColumns};
use crate::frame::{Frame, GLANCE};
use crate::simd::{Lanes, Wide};
use crate::storage::Scratch;
use crate::{Vec2, vec2};

/// The overlaps that a resting island's stiffness aims under, in radii of the smaller ball.
pub(super) const MEAN_OVERLAP: f32 = 0.0085;
/// Friction locks in overlaps that no load explains. With those, the mean must still be under this.
const MEASURED_OVERLAP: f32 = 0.0098;
/// That raises a spring by this factor at most, since no stiffness helps balls that have no room.
const MOST_LOCKED: f32 = 4.0;
/// It is measured below this mean speed, in radii a second.
const RESTING: f32 = 0.03;
/// Above that speed the mean may be this, and raises a spring to no more than this factor times what
/// its depth asks. A landing's overlaps come of its knocks, and no stiffness helps those.
const MOVING_OVERLAP: f32 = 0.016;
const MOST_UNFORESEEN: f32 = 2.0;
const WORST_OVERLAP: f32 = 0.15;
/// A moving island's overlaps are gone when it lands, so they may be larger: by this factor for
/// each radius that its balls move in a glance. For their mean, that has a limit.
const LEEWAY_PER_TRAVEL: f32 = 40.0;
const MOST_LEEWAY: f32 = 4.0;
/// The overlap that its depth brings may be larger by this part, once its balls move `FLOWING` radii
/// in a glance. That is faster than a deep pile sways.
const FLOWING_LEEWAY: f32 = 0.8;
const FLOWING: f32 = 0.2;
/// The mean load in a pile at rest, over its rows × gravity / radius.
const LOAD_PER_ROW: f32 = 0.3;
/// An island softens only to a spring that is this much stiffer than it needs, so that the sway
/// which follows does not stiffen it again.
const SOFTENING_MARGIN: f32 = 1.3;
/// The same for its present load, while more than the `CALM` part of its balls are moving. Following the load of a deep
/// pile as it sways would pump it like a swing.
const SWAYING_MARGIN: f32 = 3.0;
const CALM: f32 = 0.1;
/// An island may sleep in part while fewer than this part of its balls are moving.
const DROWSY: f32 = 0.25;
/// The part of a still ball's speed at which a whole island may be drifting, with nothing to stop it.
const DRIFT: f32 = 0.025;
/// A surface stops that if it pushes back by this part of a ball's weight.
const OPPOSING: f32 = 0.25;
/// What is left awake of a pile may be its most loaded part, and so exceed the means by this factor.
const PROPPED_LEEWAY: f32 = 2.5;

#[derive(Clone, Copy)]
pub(super) struct Occasion {
    pub may_soften: bool,
    pub may_sleep: bool,
    pub stillness: Stillness,
}

/// An island has two balls at least, and each has seven floats of scratch beside its number.
const FLOATS: usize = 14;

/// Sums over an island.
struct Sums<'s> {
    balls: &'s mut f32,
    radii: &'s mut f32,
    mass: &'s mut f32,
    /// Across gravity.
    momentum: &'s mut f32,
    /// Each ball's speed, in its radii a second.
    speeds: &'s mut f32,
    /// Its least and greatest coordinates across gravity.
    left: &'s mut f32,
    right: &'s mut f32,
    restless: &'s mut f32,
    props: &'s mut f32,
    pushing: &'s mut f32,
    loads: &'s mut f32,
    worst_load: &'s mut f32,
    /// Measured only when it may soften.
    overlapping: &'s mut f32,
    overlaps: &'s mut f32,
}

impl<'s> Sums<'s> {
    #[inline]
    fn of(floats: &'s mut [f32; FLOATS]) -> Self {
        let [
            balls,
            radii,
            mass,
            momentum,
            speeds,
            left,
            right,
            restless,
            props,
            pushing,
            loads,
            worst_load,
            overlapping,
            overlaps,
        ] = floats;
        Self {
            balls,
            radii,
            mass,
            momentum,
            speeds,
            left,
            right,
            restless,
            props,
            pushing,
            loads,
            worst_load,
            overlapping,
            overlaps,
        }
    }

    /// Its mean depth, in balls.
    fn rows(&self) -> f32 {
        2.0 * *self.radii / (*self.right - *self.left).greater(*self.radii / *self.balls)
    }

    /// The spring that bears its present load, and the one that its depth will bring.
    fn springs(&self, frame: &Frame) -> [f32; 2] {
        let travel = *self.speeds / *self.balls * GLANCE;
        let leeway = 1.0 + LEEWAY_PER_TRAVEL * travel;
        let mean = *self.loads / self.pushing.greater(1.0) / MEAN_OVERLAP;
        let present =
            (mean / leeway.lesser(MOST_LEEWAY)).greater(*self.worst_load / WORST_OVERLAP / leeway);
        let radius = *self.radii / *self.balls;
        let flowing = 1.0 + FLOWING_LEEWAY * (travel / FLOWING).lesser(1.0);
        [present, LOAD_PER_ROW * self.rows() * frame.pull / (radius * MEAN_OVERLAP * flowing)]
    }
}

/// What becomes of an island, in the floats that held its sums.
#[derive(Clone, Copy)]
struct Verdict {
    stiffness: Stiffness,

    sleeps: bool,
    /// It would sleep but for a few of its balls.
    is_drowsy: bool,
    /// The first of its balls to fall asleep, which leads their ring.
    leader: Option<usize>,
}

impl Verdict {
    fn write(self, floats: &mut [f32; FLOATS]) {
        floats[0] = f32::from_bits(
            self.stiffness.bits() | u32::from(self.sleeps) | u32::from(self.is_drowsy) << 1,
        );
        floats[1] = f32::from_bits(self.leader.map_or(0, |leader| leader as u32 + 1));
    }

    fn read(floats: &[f32; FLOATS]) -> Self {
        let leader = (floats[1].to_bits() as usize).checked_sub(1);
        let word = floats[0].to_bits();
        Self {
            stiffness: Stiffness::from_bits(word),
            sleeps: word & 1 != 0,
            is_drowsy: word & 2 != 0,
            leader,
        }
    }
}

/// Marks the balls of the islands that may sleep in part, and says whether there are any.
pub(super) fn review(
    bodies: &mut Bodies,
    contacts: &mut Contacts,
    scratch: &mut Scratch,
    frame: &Frame,
    occasion: Occasion,
) -> bool {
    let (awake, (parents, rest)) = (bodies.awake(), scratch.words(bodies.len()));
    let mut forest = Forest::new(parents, awake.clone());
    contacts.for_each_pair(|a, b| forest.join(a, b));
    let (numbers, count) =
        forest.number(awake.clone().filter(|&ball| bodies.is(ball, flags::SOLVED)));
    let islands = &mut rest.as_chunks_mut::<FLOATS>().0[..count];
    for floats in &mut *islands {
        *floats = [0.0; FLOATS];
        let sums = Sums::of(floats);
        (*sums.left, *sums.right) = (f32::MAX, f32::MIN);
    }

    for number in 0..contacts.tier_count() {
        let tier = contacts.tier(number);
        let pairs = contacts.pairs(&tier);
        for at in tier.pairs {
            let (a, b) = (pairs.ball[at] as usize, pairs.other[at] as usize);
            let (push, is_touching) = (pairs.values.push[at], pairs.values.gap[at] <= 0.0);
            let mass = bodies.mass(a).lesser(bodies.mass(b));
            let load = push / (mass * bodies.smaller_radius(a, b));
            let sums = Sums::of(&mut islands[numbers.get(a) as usize]);
            *sums.pushing += f32::from(push > 0.0);
            *sums.loads += load;
            *sums.worst_load = load.greater(*sums.worst_load);
            if occasion.may_soften && is_touching {
                let (radii, smaller) = (bodies.radii(a, b), bodies.smaller_radius(a, b));
                let overlap = radii - bodies.offset(a, b).length();
                *sums.overlapping += f32::from(overlap > 0.0);
                *sums.overlaps += overlap.greater(0.0) / smaller;
            }
            let mark = if push > 0.0 || is_touching { flags::MARKED } else { 0 };
            bodies.raise(a, mark);
            bodies.raise(b, mark);
        }
    }
    let across = if frame.down == Vec2::ZERO { vec2(1.0, 0.0) } else { frame.down.perp() };
    for ball in awake.clone().filter(|&ball| bodies.is(ball, flags::SOLVED)) {
        add_ball(
            Sums::of(&mut islands[numbers.get(ball) as usize]),
            bodies,
            ball,
            across,
            &occasion.stillness,
        );
    }

    for number in 0..contacts.tier_count() {
        let tier = contacts.tier(number);
        let TouchColumns { ball, reaction: [xs, ys, _], .. } = contacts.touches(&tier);
        for (at, &ball) in ball.iter().enumerate() {
            let momentum = Sums::of(&mut islands[numbers.get(ball as usize) as usize]).momentum;
            let push = vec2(xs[at], ys[at]).dot(across);
            if push * *momentum < 0.0 && push.abs() > OPPOSING * frame.pull {
                *momentum = 0.0;
            }
        }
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

#[inline]
fn add_ball(sums: Sums, bodies: &Bodies, ball: usize, across: Vec2, stillness: &Stillness) {
    let (radius, velocity, mass) = (bodies.radius(ball), bodies.velocity(ball), bodies.mass(ball));
    let place = bodies.position(ball).dot(across);
    *sums.balls += 1.0;
    *sums.radii += radius;
    *sums.mass += mass;
    if !bodies.is(ball, flags::MOVED) {
        *sums.momentum += mass * velocity.dot(across);
    }
    *sums.speeds += velocity.taxicab() / radius;
    (*sums.left, *sums.right) =
        (sums.left.lesser(place - radius), sums.right.greater(place + radius));
    // A ball that touches no other may roll on while the rest sleep. One that has just slowed is
    // waited for, since alone it would never count as still.
    let is_rolling_on = !bodies.is(ball, flags::MARKED)
        && stillness.is_astir(velocity.length_squared(), bodies.positions(ball), radius);
    let restless = if is_rolling_on { 0 } else { flags::MOVED } | flags::HELD | flags::STALLED;
    *sums.restless += f32::from(bodies.is(ball, restless));
    *sums.props += f32::from(bodies.is(ball, flags::ASLEEP));
}

/// `first` is the island's first ball.
fn judge(sums: &Sums, bodies: &Bodies, first: usize, frame: &Frame, occasion: Occasion) -> Verdict {
    let has_props = *sums.props > 0.0;
    let leeway = if has_props { PROPPED_LEEWAY } else { 1.0 };
    let (present, [for_load, for_depth]) = (Stiffness::of(bodies, first), sums.springs(frame));
    let mut spring = for_load.greater(for_depth) / leeway;
    let excess = *sums.overlaps / sums.overlapping.greater(1.0) / (leeway * MEASURED_OVERLAP);
    let (allowed, most) = if *sums.speeds < RESTING * *sums.balls {
        (1.0, MOST_LOCKED * spring)
    } else {
        (MOVING_OVERLAP / MEASURED_OVERLAP, MOST_UNFORESEEN * for_depth)
    };
    spring =
        (excess / allowed * Stiffness::spring(present.frequency())).lesser(most).greater(spring);
    let margin =
        if *sums.restless < CALM * *sums.balls { SOFTENING_MARGIN } else { SWAYING_MARGIN };
    let ample = Stiffness::at_least((margin * for_load).greater(SOFTENING_MARGIN * spring));
    let needed = Stiffness::at_least(spring);
    let drift = *sums.momentum / *sums.mass / DRIFT;
    let is_drifting = occasion.stillness.is_astir(
        drift * drift,
        Wide::splat(bodies.position(first)),
        *sums.radii / *sums.balls,
    );
    let is_fit =
        occasion.may_sleep && (has_props || !is_drifting) && needed <= present && excess <= 1.0;
    let sleeps = is_fit && *sums.restless == 0.0;
    let softens = occasion.may_soften && ample < present && !has_props;
    let is_drowsy = is_fit
        && !sleeps
        && !softens
        && *sums.balls >= FEWEST_BALLS as f32
        && *sums.restless < DROWSY * *sums.balls;
    let stiffness = if softens { present.towards(ample) } else { present.max(needed) };
    Verdict { stiffness, sleeps, is_drowsy, leader: None }
}
