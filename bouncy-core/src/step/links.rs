//! What a frame does for links, and the caller's changes to them. The annex lends this table.

use super::Engine;
use crate::bodies::{Bodies, Columns};
use crate::contacts::Tier;
use crate::frame::Frame;
use crate::id::Key;
use crate::impacts::{Bouncer, Impacts};
use crate::links::{Blow, Links, are_welded};
use crate::solver::{Pace, Solver};
use crate::storage::{AnnexView, Settings};
use crate::{Link, Vec2};

type VisitPair<'v> = &'v mut dyn FnMut(&mut Columns, usize, usize);

pub struct LinkCode {
    /// These are in the order of a frame.
    pub(super) frame_rate: fn(&mut Bodies) -> f32,
    pub(super) plan: fn(&mut Engine, &Frame),
    pub(super) stiffen: fn(&mut Bodies, &Frame),
    pub(crate) warm_start: fn(&mut Solver, &Tier, kept: f32),
    pub(crate) measure: fn(&mut Solver, &Tier, &Pace),
    pub(crate) hold: fn(&mut Solver, &Tier, &Pace) -> bool,
    pub(crate) catch_up: fn(&mut Bouncer, ball: usize, time: f32),
    pub(crate) strike: fn(&mut Bodies, &Blow) -> Option<f32>,
    pub(crate) replan: fn(&mut Impacts, ball: usize, time: f32),
    pub(crate) is_hurried: fn(&mut Bodies) -> bool,
    pub(super) arrive: fn(&mut Engine, &Frame, is_whole: bool),
    pub(super) review: fn(&mut Engine, &Frame),

    pub(crate) for_solved: fn(&mut Bodies, VisitPair),
    pub(crate) are_welded: fn(AnnexView, ball_slots: [u32; 2]) -> bool,
    pub(super) follow_jump: fn(&mut Bodies, ball: usize, jump: Vec2),
    pub(super) choose_images: fn(&mut Bodies, &Settings),
    pub(super) unlink: fn(&mut Engine, ball: usize),
}

pub(crate) static LINK_CODE: LinkCode = LinkCode {
    frame_rate: |bodies| Links::of(bodies, |links| links.frame_rate()),
    plan: |Engine { bodies, surfaces, .. }, frame| {
        Links::of(bodies, |links| links.plan(surfaces, frame))
    },
    stiffen: |bodies, frame| Links::of(bodies, |links| links.stiffen(frame)),
    warm_start: |Solver { bodies, scratch, .. }, tier, kept| {
        Links::of(bodies, |links| links.warm_start(tier.stiffness, Solver::motions(scratch), kept))
    },
    measure: |Solver { bodies, scratch, surfaces, frame, .. }, tier, pace| {
        Links::of(bodies, |links| {
            links.measure(
                tier.stiffness,
                surfaces.edges.settings(),
                Solver::motions(scratch),
                [pace.next().1, frame.length],
            )
        })
    },
    hold: |solver, tier, pace| {
        let (softness, negligible) = (solver.softness(tier, pace), solver.negligible());
        Links::of(solver.bodies, |links| {
            links.hold(tier.stiffness, Solver::motions(solver.scratch), softness, negligible)
        })
    },
    catch_up: Impacts::catch_up_group,
    strike: |bodies, blow| Links::of(bodies, |links| links.strike(blow)),
    replan: |impacts, ball, time| impacts.plan_group_again(ball, time),
    is_hurried: |bodies| Links::of(bodies, |links| links.is_hurried()),
    arrive: |Engine { bodies, surfaces, .. }, frame, is_whole| {
        Links::of(bodies, |links| links.arrive(surfaces, frame, is_whole))
    },
    review: |Engine { bodies, surfaces, contacts, islands, .. }, frame| {
        if islands.has_just_reviewed() {
            Links::of(bodies, |links| {
                links.keep_stiff();
                links.release_untouched(contacts, surfaces, frame);
            });
        }
    },
    for_solved: |bodies, visit| Links::of(bodies, |links| links.for_solved(visit)),
    are_welded,
    follow_jump: |bodies, ball, jump| Links::of(bodies, |links| links.follow_jump(ball, jump)),
    choose_images: |bodies, settings| Links::of(bodies, |links| links.choose_images(settings)),
    unlink: |engine, ball| engine.edit_links(|links| links.remove_all_of(ball)),
};

impl Engine<'_> {
    fn edit_links<R: Default>(&mut self, edit: impl FnOnce(&mut Links) -> R) -> R {
        self.solver.go_stale();
        Links::of(&mut self.bodies, edit)
    }

    /// Its balls must be there, and there must be room.
    pub fn add_link(&mut self, link: &Link) -> Option<Key> {
        let settings = self.settings;
        self.edit_links(|links| Some(links.add(link, settings)))
    }

    pub fn change_link(&mut self, slot: usize, old: &Link, new: &Link) {
        let settings = self.settings;
        self.edit_links(|links| links.change(slot, old, new, settings));
    }

    pub fn remove_link(&mut self, slot: usize) {
        self.edit_links(|links| links.remove(slot));
    }

    pub fn clear_links(&mut self) {
        self.edit_links(|links| links.clear());
    }
}
