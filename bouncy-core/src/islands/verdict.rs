//! Choosing an island's stiffness, and whether it sleeps.

use super::large::FEWEST_BALLS;
use super::sums::{FLOATS, Sums};
use super::{Stiffness, Stillness};
use crate::bodies::Bodies;
use crate::frame::{Frame, GLANCE};
use crate::simd::{Lanes, Wide};

/// The overlaps that a resting island's stiffness aims under, in radii of the smaller ball.
pub(super) const MEAN_OVERLAP: f32 = 0.0085;
/// Friction locks in overlaps that no load explains. With those, the mean must still be under this.
const MEASURED_OVERLAP: f32 = 0.0098;
/// That raises a spring by this factor at most, since no stiffness helps balls that have no room.
const MOST_LOCKED: f32 = 4.0;
/// It is measured below this mean speed, in radii a second.
const RESTING: f32 = 0.05;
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
/// in a glance. That must be faster than it sways, and a pile sways faster the deeper it is.
const FLOWING_LEEWAY: f32 = 0.8;
const FLOWING: f32 = 0.2;
const FLOWING_PER_ROW: f32 = 0.004;
/// The mean load in a pile at rest, over its rows × gravity / radius.
const LOAD_PER_ROW: f32 = 0.3;
/// An island softens only to a spring that is this much stiffer than it needs, so that the sway
/// which follows does not stiffen it again.
const SOFTENING_MARGIN: f32 = 1.3;
/// The same for its present load, while more than the `CALM` part of its balls are moving.
/// Following the load of a deep pile as it sways would pump it like a swing.
const SWAYING_MARGIN: f32 = 3.0;
const CALM: f32 = 0.1;
/// An island may sleep in part while fewer than this part of its balls are moving.
const DROWSY: f32 = 0.25;
/// The part of a still ball's speed at which a whole island may be drifting, with nothing to stop it.
const DRIFT: f32 = 0.025;
/// An island this many rows deep is not drifting, since only walls or friction keep it from spreading.
const HEAPED: f32 = 2.0;
/// What is left awake of a pile may be its most loaded part, and so exceed the means by this factor.
const PROPPED_LEEWAY: f32 = 2.5;

#[derive(Clone, Copy)]
pub(super) struct Occasion {
    pub may_soften: bool,
    pub may_sleep: bool,
    pub stillness: Stillness,
}

/// What becomes of an island, in the floats that held its sums.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub stiffness: Stiffness,
    pub sleeps: bool,
    /// It would sleep but for a few of its balls.
    pub is_drowsy: bool,
    /// The first of its balls to fall asleep, which leads their ring.
    pub leader: Option<usize>,
}

impl Verdict {
    #[inline(always)]
    pub fn write(self, floats: &mut [f32; FLOATS]) {
        floats[0] = f32::from_bits(
            self.stiffness.bits() | u32::from(self.sleeps) | u32::from(self.is_drowsy) << 1,
        );
        floats[1] = f32::from_bits(self.leader.map_or(0, |leader| leader as u32 + 1));
    }

    pub fn read(floats: &[f32; FLOATS]) -> Self {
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

/// `first` is the island's first ball.
pub(super) fn judge(
    sums: &Sums,
    bodies: &Bodies,
    first: usize,
    frame: &Frame,
    occasion: Occasion,
) -> Verdict {
    let has_props = *sums.props > 0.0;
    let leeway = if has_props { PROPPED_LEEWAY } else { 1.0 };
    let (present, [for_load, for_depth]) = (Stiffness::of(bodies, first), springs(sums, frame));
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
    let is_held = has_props || (frame.pull > 0.0 && sums.rows() >= HEAPED);
    let is_fit =
        occasion.may_sleep && (is_held || !is_drifting) && needed <= present && excess <= 1.0;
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

/// The spring that bears its present load, and the one that its depth will bring.
fn springs(sums: &Sums, frame: &Frame) -> [f32; 2] {
    let travel = *sums.speeds / *sums.balls * GLANCE;
    let leeway = 1.0 + LEEWAY_PER_TRAVEL * travel;
    let mean = *sums.loads / sums.pushing.greater(1.0) / MEAN_OVERLAP;
    let present =
        (mean / leeway.lesser(MOST_LEEWAY)).greater(*sums.worst_load / WORST_OVERLAP / leeway);
    let (radius, rows) = (*sums.radii / *sums.balls, sums.rows());
    let flow = travel / (FLOWING_PER_ROW * rows).greater(FLOWING);
    let flowing = 1.0 + FLOWING_LEEWAY * flow.lesser(1.0);
    [present, LOAD_PER_ROW * rows * frame.pull / (radius * MEAN_OVERLAP * flowing)]
}
