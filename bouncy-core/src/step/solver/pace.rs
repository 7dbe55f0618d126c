//! How many substeps a frame has, and how quickly contacts settle.
//!
//! Overlap goes as one over the square of the number of substeps. A deep pile is also a spring that
//! sways slowly, and stiffening it each time that it sinks would pump it like a swing, so the number
//! changes only when the need has lasted for a good part of a sway.

use crate::simd::Lanes;
use crate::step::Engine;
use crate::store::Pace;
use core::f32::consts::TAU;

const FEWEST_SUBSTEPS: usize = 3;
const FIRST_SUBSTEPS: i8 = 4;
const MOST_SUBSTEPS: usize = 32;
/// Overlaps above these, in radii of the smaller ball, call for another substep.
const MEAN_OVERLAP: f32 = 0.008;
const WORST_OVERLAP: f32 = 0.075;
const FORESEEN_OVERLAP: f32 = 0.015;
/// While this one grows it cannot wait, or balls would be driven through each other.
const CRUSHING_OVERLAP: f32 = 0.45;
/// A heap of jammed balls hides its overlaps, so it gains a substep every so many frames, up to a number.
const HEAP_WAIT: f32 = 6.0;
const HEAP_SUBSTEPS: usize = 12;
/// Beyond this many balls the overlaps may grow as a pile's depth does, up to a factor, so that the
/// time of a step stays linear in the number of balls.
const LARGE_PILE: f32 = 10_000.0;
const MOST_LEEWAY: f32 = 4.0;
/// The fewest frames of ease after which a substep is given up. Fewer keep a heavy load shaking.
const PATIENCE: f32 = 30.0;
/// A load crosses about one ball in a substep, and a sway is four crossings of the pile.
const SWAY_PER_ROW: f32 = 3.6;
/// The rows of a pile whose mean overlap is the distance that gravity moves a ball in a substep.
const ROWS_PER_FALL: f32 = 2.9;
/// More would excuse the overlaps of a pile that is being crushed.
const MOST_AGITATION: f32 = 0.1;
const QUICKEST_GIVE: f32 = 0.04;

/// How deep the listed pairs are in each other, in radii of the smaller ball.
#[derive(Clone, Copy)]
pub(super) struct Overlap {
    pub mean: f32,
    pub worst: f32,
    /// About how far the heaviest ball on a light one will sink into it.
    pub foreseen: f32,
}

impl Pace {
    pub fn substeps(&self) -> usize {
        (FIRST_SUBSTEPS + self.extra_substeps) as usize
    }

    /// The part of its impulse that an overlapping contact forgets in a substep. A sway is damped
    /// best when that is its angular frequency.
    pub(super) fn give(&self) -> f32 {
        (TAU / self.sway).lesser(QUICKEST_GIVE)
    }

    pub(in crate::step) fn note_frame(&mut self, length: f32) {
        self.usual_frame +=
            (length - self.usual_frame) * if self.usual_frame > 0.0 { 0.01 } else { 1.0 };
    }

    /// Scales a frame's stiffness to the usual one's, so that uneven steps do not shake a pile.
    pub(super) fn firmness(&self, frame_length: f32) -> f32 {
        let ratio = frame_length / self.usual_frame;
        (ratio * ratio).lesser(2.0)
    }
}

impl Engine<'_> {
    #[cfg_attr(small, inline(never))]
    pub(super) fn set_pace(&mut self, overlap: Overlap) {
        let (is_jammed, is_heap) = (self.contacts.book.jammed, self.heap_age() > 0.0);
        let is_mostly_awake = 2 * self.contacts.book.pairs().start <= self.contacts.book.len();
        let (frame, pace) = (&self.frame, &mut self.contacts.book.pace);
        let (substeps, count) = (pace.substeps(), self.census.awake.len() as f32);
        let fall = frame.pull * frame.substep * frame.substep / self.census.mean_radius;
        let rows = if fall > 0.0 { ROWS_PER_FALL * overlap.mean / fall } else { 0.0 };
        let sway = SWAY_PER_ROW * rows.lesser(count).lesser(8.0 * count.root());
        pace.sway = sway.greater(pace.sway - 0.3 * substeps as f32);
        let sway_frames = pace.sway / substeps as f32;

        // Overlaps that the knocks of a falling pile make are gone when it lands.
        pace.agitation = frame.agitation.greater(0.93 * pace.agitation).lesser(MOST_AGITATION);
        let leeway = (count / LARGE_PILE).root().greater(1.0).lesser(MOST_LEEWAY);
        let strain = (overlap.mean / (MEAN_OVERLAP * leeway + 0.3 * pace.agitation))
            .greater(overlap.worst / (WORST_OVERLAP * leeway + 8.0 * pace.agitation));
        let burden = overlap.foreseen / FORESEEN_OVERLAP;
        let is_sinking = is_heap && substeps < HEAP_SUBSTEPS;
        let ratio = substeps as f32 / (substeps - 1) as f32;
        // Sleepers show no strain, but would slump if they woke to softer contacts.
        let may_soften = !is_jammed && (is_mostly_awake || pace.extra_substeps > pace.slept_with);
        if is_mostly_awake {
            pace.slept_with = pace.extra_substeps;
        }
        pace.trend = match strain.greater(burden) {
            load if load >= 1.0 || is_sinking => pace.trend.max(0).saturating_add(1),
            load if load * ratio * ratio < 0.6 && may_soften => pace.trend.min(0).saturating_sub(1),
            _ => 0,
        };

        let wait = (0.25 * sway_frames).greater(if is_sinking { HEAP_WAIT } else { 0.0 });
        let is_crushing = overlap.worst > pace.worst.greater(CRUSHING_OVERLAP * leeway.lesser(2.0));
        pace.worst = overlap.worst;
        let wanted = if burden > 1.0 {
            // Stiffening a contact that is already deep would throw the heavy ball off, so get there first.
            (substeps as f32 * burden.root() + 1.0) as usize
        } else if is_crushing || f32::from(pace.trend) > wait {
            substeps + 1
        } else if -f32::from(pace.trend) >= PATIENCE.greater(sway_frames) {
            substeps - 1
        } else {
            return;
        };
        pace.extra_substeps = wanted.clamp(FEWEST_SUBSTEPS, MOST_SUBSTEPS) as i8 - FIRST_SUBSTEPS;
        pace.trend = 0;
    }
}
