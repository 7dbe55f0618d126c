//! The code for a periodic box, which only making an edge periodic links.

use super::Engine;
use super::meetings::Sorter;
use crate::Vec2;
use crate::bodies::{Bodies, flags};
use crate::broadphase::{Nearness, Tree};
use crate::events::Budget;
use crate::geometry::Period;
use crate::impacts::{Course, Impacts};
use crate::storage::Settings;

pub(crate) struct Seams {
    /// For the start of each slice.
    pub(super) gather: fn(&mut Engine),
    pub(super) follow_box: fn(&mut Engine, old: &Settings),
    pub(super) find_pairs: fn(&Tree, &mut Bodies, Nearness, &mut Sorter, &mut Budget),
    pub search: fn(&mut Impacts, &[&Course]),
}

pub(super) static SEAMS: Seams = Seams {
    gather,
    follow_box,
    find_pairs: |tree, bodies, nearness, sorter, budget| {
        tree.find_pairs_over_seams(bodies, nearness, budget, |bodies, pair| {
            sorter.take_over_seam(bodies, pair)
        });
    },
    search: |impacts, courses| impacts.search_over_seams(courses),
};

/// Moves a ball to an image of itself, which its links do not feel.
pub(super) fn transport(bodies: &mut Bodies, ball: usize, to: Vec2) {
    let jump = to - bodies.position(ball);
    bodies.set_position(ball, to);
    bodies.link_code().inspect(|links| (links.follow_jump)(bodies, ball, jump));
}

/// Brings the balls into the box when they are to be sorted anyway. A solved ball comes sooner,
/// since its listed surfaces would not hold if it had to jump in the middle of a frame.
fn gather(Engine { bodies, broadphase, settings, contacts, .. }: &mut Engine) {
    let is_sorting = broadphase.wants_sorting(bodies.len());
    if !is_sorting && contacts.tier_count() == 0 {
        return;
    }
    let furthest = bodies.period.0 * (0.5 * Period::OVERHANG);
    for ball in 0..bodies.len() {
        if is_sorting || bodies.is(ball, flags::SOLVED) {
            let (kept, folded) = (bodies.position(ball), settings.fold(bodies.position(ball)));
            let outside = (settings.bounds.min - kept).greater(kept - settings.bounds.max);
            let is_far = (furthest.x > 0.0 && outside.x > furthest.x)
                || (furthest.y > 0.0 && outside.y > furthest.y);
            if kept != folded && (is_sorting || is_far) {
                transport(bodies, ball, folded);
                bodies.note_layout();
                broadphase.note_misplaced();
            }
        }
    }
}

/// When the period changes, balls stay where the caller saw them, or come into the new box.
fn follow_box(engine: &mut Engine, old: &Settings) {
    let Engine { bodies, settings, .. } = engine;
    if (old.period(), old.bounds) != (settings.period(), settings.bounds)
        && (old.period().repeats() || settings.period().repeats())
    {
        for ball in 0..bodies.len() {
            let position = settings.fold(old.fold(bodies.position(ball)));
            bodies.set_position(ball, position);
        }
        bodies.link_code().inspect(|links| (links.choose_images)(bodies, settings));
        bodies.wake_all();
        bodies.note_layout();
    }
}
