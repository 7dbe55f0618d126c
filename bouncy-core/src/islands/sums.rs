//! What is added up over an island's balls and pairs.

use super::Stillness;
use crate::Vec2;
use crate::bodies::{Bodies, Columns, flags};
use crate::contacts::PairColumns;
use crate::simd::Lanes;
use crate::storage::Words;
use core::ops::Range;

/// An island has two balls at least, and each has seven floats of scratch beside its number. Where
/// links allow an island of one, there is twice the scratch.
pub(super) const FLOATS: usize = 14;

/// Where those are that are no true sums.
const LEFT: usize = 5;
const RIGHT: usize = 6;
const WORST_LOAD: usize = 11;

/// Sums over an island.
pub(super) struct Sums<'s> {
    pub balls: &'s mut f32,
    pub radii: &'s mut f32,
    pub mass: &'s mut f32,
    /// Across gravity.
    pub momentum: &'s mut f32,
    /// Each ball's speed, in its radii a second.
    pub speeds: &'s mut f32,
    /// Its least and greatest coordinates across gravity.
    pub left: &'s mut f32,
    pub right: &'s mut f32,
    pub restless: &'s mut f32,
    pub props: &'s mut f32,
    pub pushing: &'s mut f32,
    pub loads: &'s mut f32,
    pub worst_load: &'s mut f32,
    /// Measured only when it may soften.
    pub overlapping: &'s mut f32,
    pub overlaps: &'s mut f32,
}

impl<'s> Sums<'s> {
    /// The sums of nothing.
    pub const NONE: [f32; FLOATS] = {
        let mut floats = [0.0; FLOATS];
        (floats[LEFT], floats[RIGHT]) = (f32::MAX, f32::MIN);
        floats
    };

    pub fn add(sums: &mut [f32; FLOATS], more: [f32; FLOATS]) {
        for (at, (sum, more)) in sums.iter_mut().zip(more).enumerate() {
            *sum = match at {
                LEFT => sum.lesser(more),
                RIGHT | WORST_LOAD => sum.greater(more),
                _ => *sum + more,
            };
        }
    }

    #[inline]
    pub fn of(floats: &'s mut [f32; FLOATS]) -> Self {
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
    #[inline(always)]
    pub fn rows(&self) -> f32 {
        2.0 * *self.radii / (*self.right - *self.left).greater(*self.radii / *self.balls)
    }
}

/// The islands' sums, while they are made.
pub(crate) struct Measuring<'s> {
    pub islands: &'s mut [[f32; FLOATS]],
    /// Each ball's island.
    pub numbers: &'s Words<'s>,
    pub measures_overlaps: bool,
    pub across: Vec2,
    pub stillness: &'s Stillness,
}

impl Measuring<'_> {
    /// Adds some pairs, but for those of an island that is `done`.
    #[inline(always)]
    pub fn add_pairs(
        &mut self,
        bodies: &mut Bodies,
        pairs: &PairColumns,
        span: Range<usize>,
        done: Option<u32>,
    ) {
        bodies.for_pairs(
            #[inline(always)]
            |balls, _| {
                for at in span {
                    let island = self.numbers.get(pairs.ball[at] as usize);
                    if done != Some(island) {
                        add_pair(
                            Sums::of(&mut self.islands[island as usize]),
                            balls,
                            0,
                            pairs,
                            at,
                            self.measures_overlaps,
                        );
                    }
                }
            },
        );
    }

    /// The same for the solved balls among some.
    #[inline(always)]
    pub fn add_balls(&mut self, bodies: &Bodies, balls: Range<usize>, done: Option<u32>) {
        for ball in balls {
            let island = self.numbers.get(ball);
            if bodies.is(ball, flags::SOLVED) && done != Some(island) {
                add_ball(
                    Sums::of(&mut self.islands[island as usize]),
                    bodies,
                    ball,
                    self.across,
                    self.stillness,
                );
            }
        }
    }
}

/// Marks its balls if they touch.
#[inline(always)]
pub(super) fn add_pair(
    sums: Sums,
    balls: &mut Columns,
    first_ball: usize,
    pairs: &PairColumns,
    at: usize,
    measures: bool,
) {
    let (a, b) = (pairs.ball[at] as usize - first_ball, pairs.other[at] as usize - first_ball);
    let (push, is_touching) = (pairs.values.push[at], pairs.values.gap[at] <= 0.0);
    let smaller = balls.smaller_radius(a, b);
    let load = push / (balls.mass(a).lesser(balls.mass(b)) * smaller);
    *sums.pushing += f32::from(push > 0.0);
    *sums.loads += load;
    *sums.worst_load = load.greater(*sums.worst_load);
    if measures && is_touching {
        let overlap = balls.radii(a, b) - balls.offset(a, b).length();
        *sums.overlapping += f32::from(overlap > 0.0);
        *sums.overlaps += overlap.greater(0.0) / smaller;
    }
    let mark = flags::MARKED * u32::from((push > 0.0) | is_touching);
    balls.raise(a, mark);
    balls.raise(b, mark);
}

#[inline(always)]
pub(super) fn add_ball(
    sums: Sums,
    bodies: &Bodies,
    ball: usize,
    across: Vec2,
    stillness: &Stillness,
) {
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
    // waited for, since alone it would never count as still. So is one among many props, since
    // its next touch would wake them all.
    let squared = velocity.length_squared() + bodies.rim(ball) * bodies.rim(ball);
    let is_among_props = || bodies.has_slept_in_part() && bodies.is_mostly_asleep();
    let is_rolling_on = !bodies.is(ball, flags::MARKED)
        && !is_among_props()
        && stillness.is_astir(squared, bodies.positions(ball), radius);
    let restless = if is_rolling_on { 0 } else { flags::MOVED } | flags::HELD | flags::STALLED;
    *sums.restless += f32::from(bodies.is(ball, restless));
    *sums.props += f32::from(bodies.is(ball, flags::ASLEEP));
}
