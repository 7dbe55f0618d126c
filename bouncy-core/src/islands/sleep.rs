//! When a ball is still enough to sleep. Sleep takes only motion that something is about to stop.

use crate::Vec2;
use crate::bodies::{Bodies, flags};
use crate::frame::Frame;
use crate::simd::{Lanes, Wide};
use crate::storage::Settings;
use core::ops::Range;

/// A ball among others is still below this part of √(acceleration × radius), the speed that gravity
/// gives it over half its radius.
const STILL: f32 = 0.02;
/// The same for a ball that nothing stands in the way of. A noisy accelerometer leaves it this much.
const STOPPED: f32 = 2e-4;
/// The radii that a slowing ball may have left to go.
const LAST_STRETCH: f32 = 1e-3;
/// The part of its weight that may be left unbalanced.
const BALANCED: f32 = 1e-3;
/// Below this many of its coordinates' last digits a second, a substep does not move a ball at all.
const DIGITS_A_SECOND: f32 = 240.0;

/// The speed below which a ball in an island is still.
#[derive(Clone, Copy)]
pub(crate) struct Stillness {
    pull: f32,
    drag: f32,
}

impl Stillness {
    pub fn under(frame: &Frame, settings: &Settings) -> Self {
        Self { pull: frame.pull, drag: settings.drag }
    }

    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    pub fn is_astir<L: Lanes>(&self, speed_squared: L, position: Wide<L>, radius: L) -> L::Mask {
        let unseen = position.taxicab() * L::splat(f32::EPSILON * DIGITS_A_SECOND)
            + radius * L::splat(LAST_STRETCH * self.drag);
        (radius * L::splat(STILL * STILL * self.pull)).greater(unseen * unseen).below(speed_squared)
    }
}

/// Whether a ball in no island would stay where it is, with this acceleration from all but drag.
pub(crate) fn is_settled(
    bodies: &Bodies,
    ball: usize,
    acceleration: Vec2,
    frame: &Frame,
    drag: f32,
) -> bool {
    let (velocity, radius) = (bodies.velocity(ball), bodies.radius(ball));
    let (pull, squared) = (frame.field.pull(bodies, ball).length(), velocity.length_squared());
    let stopped = STOPPED * STOPPED * pull * radius;
    let slowing = drag * squared - acceleration.dot(velocity);
    let is_stopping =
        squared <= stopped || squared * squared.root() <= LAST_STRETCH * radius * slowing;
    // Friction stops a rolling ball's spin along with it.
    let rim = bodies.rim(ball);
    is_stopping && rim * rim <= stopped + 2.0 * squared && acceleration.length() <= BALANCED * pull
}

pub(super) fn put_lone_balls_to_sleep(
    bodies: &mut Bodies,
    awake: Range<usize>,
    frame: &Frame,
    settings: &Settings,
) {
    for ball in awake {
        if !bodies.is(ball, flags::BOUND | flags::MOVED | flags::HELD | flags::INERT)
            && is_settled(bodies, ball, bodies.acceleration(ball), frame, settings.drag)
        {
            bodies.fall_asleep(ball, ball);
        }
    }
}
