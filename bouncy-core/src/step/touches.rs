//! What a step does to track touches. The annex lends this table, while tracking is on.

use super::Engine;
use crate::Report;
use crate::bodies::{Bodies, flags};
use crate::impacts::Bouncer;
use crate::surfaces::Other;
use crate::touching::Watch;
use core::ops::Range;

pub struct TouchCode {
    pub(super) begin_slice: fn(&mut Engine, is_first: bool),
    pub(super) end_slice: fn(&mut Engine),
    pub(super) end_step: fn(&mut Engine),
    /// For balls that are about to go.
    pub(super) detach: fn(&mut Engine, balls: Range<usize>),
    pub(crate) strike: fn(&mut Bouncer, ball: usize, Other, time: f32),
    /// For a ball that is put on the surfaces under it.
    pub(crate) lay: fn(&mut Bouncer, ball: usize, time: f32),
    /// For two solved balls that start to push each other.
    pub(crate) knock: fn(&mut Bodies, &mut Report, ball: usize, other: usize),
}

pub(crate) static TOUCH_CODE: TouchCode = TouchCode {
    begin_slice,
    end_slice,
    end_step: |engine| engine.bodies.with_ledger(|_, mut ledger, _| ledger.tell()),
    detach: |Engine { bodies, log, .. }, balls| {
        watch(bodies, &mut log.report, true, 0.0, |watch| {
            balls.for_each(|ball| watch.end_all(ball))
        })
    },
    strike: |Bouncer { bodies, surfaces, log, frame, .. }, ball, other, time| {
        watch(bodies, &mut log.report, frame.has_pairs, time, |watch| {
            watch.strike(ball, other, surfaces)
        })
    },
    lay: |Bouncer { bodies, surfaces, log, frame, .. }, ball, time| {
        watch(bodies, &mut log.report, frame.has_pairs, time, |watch| {
            watch.find_surfaces(ball, surfaces)
        })
    },
    knock: |bodies, report, ball, other| {
        watch(bodies, report, true, 0.0, |watch| watch.meet_ball(ball, other))
    },
};

fn watch(
    bodies: &mut Bodies,
    report: &mut Report,
    has_pairs: bool,
    time: f32,
    run: impl FnOnce(&mut Watch),
) {
    bodies.with_ledger(|bodies, ledger, welds| {
        run(&mut Watch { ledger, bodies, welds, report, has_pairs, time })
    });
}

/// A step first reviews the balls that the caller has placed, which may soon have moved clear.
fn begin_slice(engine: &mut Engine, is_first: bool) {
    let Engine { bodies, surfaces, broadphase, log, budget, settings, .. } = engine;
    // The first frame would do the same.
    if !surfaces.obstacles.is_empty() {
        surfaces.obstacles.tidy();
    }
    watch(bodies, &mut log.report, !settings.no_collisions, 0.0, |watch| {
        let (bodies, awake) = (watch.bodies, watch.bodies.awake());
        watch.ledger.book.awake = [awake.start as u32, awake.end as u32];
        if !is_first {
            return;
        }
        watch.ledger.forget_told();
        if core::mem::take(&mut watch.ledger.book.is_incomplete) {
            (0..bodies.len())
                .for_each(|ball| watch.review(ball, surfaces, broadphase.tree(), budget));
        }
        for ball in awake.filter(|&ball| !bodies.is(ball, flags::ASLEEP)) {
            watch.ledger.rosters[bodies.slot(ball) as usize].is_settled = false;
            if bodies.is(ball, flags::PLACED) {
                watch.review(ball, surfaces, broadphase.tree(), budget);
            }
        }
    });
}

/// Reviews every ball that has been awake in the slice.
fn end_slice(Engine { bodies, surfaces, broadphase, log, budget, settings, .. }: &mut Engine) {
    watch(bodies, &mut log.report, !settings.no_collisions, 0.0, |watch| {
        let ([start, end], now) = (watch.ledger.book.awake, watch.bodies.awake());
        let before = (start as usize..end as usize).filter(|ball| !now.contains(ball));
        for ball in before.chain(now.clone()) {
            if !watch.is_settled(ball) {
                watch.review(ball, surfaces, broadphase.tree(), budget);
            }
        }
    });
}
