//! What a frame does for the forces that differ from ball to ball. The annex lends this table.

use super::Engine;
use super::frame::SHORTEST_FRAME;
use crate::bodies::{Bodies, flags};
use crate::contacts::Tier;
use crate::events::{parts, spare_frames};
use crate::forces::{self, Field, Fields, hardest, plan_all};
use crate::frame::Frame;
use crate::impacts::{Impacts, Outcome};
use crate::simd::Lanes;
use crate::solver::{Pace, Solver};
use crate::storage::AnnexMemory;
use crate::{Integrator, Vec2};

/// The part of itself by which an attractor's pull on a ball may change in a frame.
const PULL_CHANGE: f32 = 0.15;

pub struct ForceCode {
    pub(super) begin_slice: fn(&mut Engine, dt: f32, slice: f32) -> Frame,
    pub(super) follow_layout: fn(&mut Bodies),
    pub(super) plan: fn(&mut Engine, &mut Frame),
    pub(super) hardest: fn(&mut Bodies) -> f32,
    pub(crate) replan: fn(&mut Impacts, ball: usize, time: f32, Outcome),
    pub(super) arrive: fn(&mut Engine, &Frame, is_whole: bool),
    /// These four are the solver's passes. One that holds says whether it has settled.
    pub(crate) warm_start: fn(&mut Solver, &Tier, kept: f32),
    pub(crate) measure: fn(&mut Solver, &Tier, &Pace),
    pub(crate) hold: fn(&mut Solver, &Tier, &Pace) -> bool,
    pub(crate) rub: fn(&mut Solver, &Tier, substep: f32),
    pub(super) detach: fn(&mut Engine, ball: usize),
    pub(super) detach_all: fn(&mut Engine),
}

pub(crate) static FORCE_CODE: ForceCode = ForceCode {
    begin_slice,
    follow_layout,
    plan,
    hardest,
    replan: |impacts, ball, time, outcome| impacts.plan_again(ball, time, outcome),
    arrive,
    warm_start: |solver, tier, kept| {
        solver.bodies.link_code().inspect(|links| (links.warm_start)(solver, tier, kept));
        rub(solver, tier, None);
    },
    measure: |solver, tier, pace| {
        solver.bodies.link_code().inspect(|links| (links.measure)(solver, tier, pace));
    },
    hold: |solver, tier, pace| {
        solver.bodies.link_code().is_none_or(|links| (links.hold)(solver, tier, pace))
    },
    rub: |solver, tier, substep| rub(solver, tier, Some(substep)),
    detach,
    detach_all,
};

fn table_friction(bodies: &Bodies) -> f32 {
    bodies.annex().map_or(0.0, |annex| annex.view().book.forces.table_friction)
}

/// Drag is one of the planned forces.
fn begin_slice(engine: &mut Engine, dt: f32, slice: f32) -> Frame {
    let Engine { settings, bodies, clock, .. } = engine;
    let field = Field::of(settings, bodies.census()).planned();
    let mut frame =
        Frame { length: slice, ..Frame::new(settings, bodies.census(), field, dt, clock.steps()) };
    frame.pull = frame.pull.greater(bodies.with_annex(|_, annex| annex.book.forces.last_pull));
    if settings.integrator == Integrator::Euler {
        bodies.with_annex(|bodies, annex| {
            let fields = Fields::new(settings, &annex.book.forces, annex.sources);
            for ball in bodies.awake() {
                let force = annex.fittings[bodies.slot(ball) as usize].force;
                let pull = fields.by_euler(bodies, ball, force, slice);
                bodies.plan_steady(ball, pull);
            }
        });
    }
    frame
}

/// Plans stay where they are when balls change places, and no ball may take another's lack.
fn follow_layout(bodies: &mut Bodies) {
    if bodies.changes().layout {
        bodies.plans.fill([0.0; 4]);
    }
}

/// Balls meet on their parabolas, and a held one feels one force. So a frame is short enough for the
/// most curved path, as far as the world can afford.
fn shorten(Engine { bodies, settings, .. }: &mut Engine, frame: &mut Frame) {
    let most = spare_frames(bodies).min(parts(frame.length, SHORTEST_FRAME, usize::MAX));
    // A frame that is overlong already has had its share of work.
    if most < 2 || frame.length > super::LONGEST_SLICE {
        return;
    }
    let linked = bodies.link_code().map_or(0.0, |links| (links.frame_rate)(bodies));
    let attracted = bodies.with_annex(|bodies, annex| {
        let fields = Fields::new(settings, &annex.book.forces, annex.sources);
        let moving = bodies
            .awake()
            .filter(|&ball| annex.book.forces.sources.len() > 0 && !bodies.is(ball, flags::INERT));
        moving.map(|ball| fields.rate_at(bodies, ball)).fold(0.0, f32::greater)
    });
    let rate = linked.greater(attracted / PULL_CHANGE);
    frame.length /= parts(frame.length * rate, 1.0, most) as f32;
}

fn plan(engine: &mut Engine, frame: &mut Frame) {
    if engine.settings.integrator == Integrator::Exact {
        shorten(engine, frame);
    }
    engine.bodies.link_code().inspect(|links| (links.plan)(engine, frame));
    engine.solver.go_stale();
    let settings = engine.settings;
    engine.bodies.with_annex(|bodies, annex| {
        let book = &mut annex.book.forces;
        let forces = if book.pushed > 0 { &*annex.fittings } else { &[] };
        let mut pulls =
            plan_all(bodies, Fields::new(settings, book, annex.sources), forces, frame.length);
        pulls.held = pulls.held.greater(book.table_friction);
        frame.follow_plans(bodies.census(), pulls);
        book.last_pull = frame.pull;
    });
}

fn arrive(engine: &mut Engine, frame: &Frame, is_whole: bool) {
    let braking = table_friction(&engine.bodies) * frame.length;
    forces::arrive(&mut engine.bodies, is_whole, braking);
    engine.bodies.link_code().inspect(|links| (links.arrive)(engine, frame, is_whole));
}

fn rub(solver: &mut Solver, tier: &Tier, substep: Option<f32>) {
    let friction = table_friction(solver.bodies);
    if friction > 0.0 {
        solver.rub_on_table(tier, friction, substep);
    }
}

/// Takes its force, its links and its touches from a ball that is about to go.
fn detach(engine: &mut Engine, ball: usize) {
    engine.bodies.touch_code().inspect(|touches| (touches.detach)(engine, ball..ball + 1));
    engine.set_force(ball, Vec2::ZERO);
    engine.bodies.link_code().inspect(|links| (links.unlink)(engine, ball));
}

fn detach_all(engine: &mut Engine) {
    engine.bodies.touch_code().inspect(|touches| (touches.detach)(engine, 0..engine.bodies.len()));
    engine.clear_links();
    engine.bodies.with_annex(|_, annex| {
        annex.fittings.iter_mut().for_each(|fitting| fitting.force = Vec2::ZERO);
        annex.book.forces.pushed = 0;
    });
}

impl Engine<'_> {
    pub fn set_force(&mut self, ball: usize, force: Vec2) {
        self.bodies.with_annex(|bodies, annex| {
            let old =
                core::mem::replace(&mut annex.fittings[bodies.slot(ball) as usize].force, force);
            let pushed = &mut annex.book.forces.pushed;
            *pushed = *pushed + u32::from(force != Vec2::ZERO) - u32::from(old != Vec2::ZERO);
            if force != old {
                bodies.wake(ball);
            }
        });
        self.solver.go_stale();
    }

    /// Changes a force that acts on every ball, and wakes them if `change` says that it has.
    pub fn change_fields(&mut self, change: impl FnOnce(AnnexMemory) -> bool) {
        if self.bodies.with_annex(|_, annex| change(annex)) {
            self.bodies.wake_all();
            self.solver.go_stale();
        }
    }
}
