//! The step, which only puts the parts in order, and the caller's edits between steps.

mod clock;
mod edit;
mod extras;
mod forces;
mod frame;
mod links;
mod machinery;
mod meetings;
mod movers;
mod obstacles;
mod patches;
mod saved;
mod seams;
mod surfaces;
mod survey;
mod touches;

pub(crate) use clock::Clock;
pub(crate) use extras::{EXTRAS, EXTRAS_AND_SEAMS, Extras};
pub(crate) use forces::{FORCE_CODE, ForceCode};
pub(crate) use links::{LINK_CODE, LinkCode};
pub(crate) use machinery::{MACHINERY, Machinery};
pub(crate) use movers::{MOVERS, Movers};
pub(crate) use patches::{PATCH_CODE, PatchCode};
pub(crate) use seams::Seams;
pub(crate) use touches::{TOUCH_CODE, TouchCode};

use crate::bodies::{Bodies, Columns};
use crate::broadphase::Broadphase;
use crate::contacts::{Contacts, MOST_TIERS};
use crate::events::{Budget, Log, Sightings, most_frames, parts};

use crate::forces::{Field, Holds, turn};
use crate::frame::Frame;
use crate::impacts::{Bouncer, Impacts, Queue};
use crate::islands::{Islands, LargeIslands};
use crate::solver::{NOTES, Note, Solver, SolverBook};
use crate::storage::{Memory, Scratch, Settings, State};
use crate::surfaces::{Edges, Obstacles, Surfaces};
use crate::{Integrator, Pool, Report};

/// Longer steps are cut into slices, over which drag and friction are taken as constant forces.
const LONGEST_SLICE: f32 = 0.034;

/// A world's parts, borrowed for one step or one edit.
pub(crate) struct Engine<'a> {
    settings: &'a Settings,
    clock: &'a mut Clock,
    bodies: Bodies<'a>,
    holds: &'a mut Holds,
    surfaces: Surfaces<'a>,
    broadphase: Broadphase<'a>,
    contacts: Contacts<'a>,
    islands: &'a mut Islands,
    large_islands: Option<&'static LargeIslands>,
    solver: &'a mut SolverBook,
    queue: Queue<'a>,
    scratch: Scratch<'a>,
    log: Log<'a>,
    budget: Budget,
}

/// A colliding step with a pool, and the memory that only that needs.
#[inline(never)]
pub(crate) fn step_on(pool: &dyn Pool, state: &mut State, memory: Memory, dt: f32) -> Report {
    let (notes, spreads) = (&mut [Note::BLANK; NOTES], &mut [None; MOST_TIERS]);
    let mut engine = Engine::new(state, memory);
    engine.bodies.lend(pool);
    engine.scratch.lend(notes);
    engine.contacts.lend(spreads);
    engine.step(dt, true);
    engine.report()
}

impl<'a> Engine<'a> {
    #[inline]
    pub fn new(state: &'a mut State, memory: Memory<'a>) -> Self {
        let State {
            settings,
            clock,
            bodies,
            holds,
            obstacles,
            broadphase,
            contacts,
            islands,
            solver,
            log,
            ..
        } = state;
        let (len, columns) = (
            bodies.slots().len(),
            Columns::new(
                memory.columns,
                memory.work_columns,
                memory.flags,
                memory.plans,
                settings.period(),
            ),
        );
        let obstacles = Obstacles::new(obstacles, memory.obstacles, columns.period);
        let sightings = Sightings::new(memory.sightings, memory.ball_slots.len());
        Self {
            bodies: Bodies::new(bodies, columns, memory.details, memory.ball_slots, memory.annex),
            surfaces: Surfaces { edges: Edges::of(settings), obstacles },
            broadphase: Broadphase::new(broadphase, memory.ball_boxes, len),
            contacts: Contacts::new(contacts, memory.contact_ends, memory.contact_values),
            queue: Queue::new(memory.agendas, memory.dues),
            scratch: Scratch::new(memory.rows),
            log: Log::new(log, memory.records, sightings),
            budget: Budget::new(len),
            large_islands: memory.large_islands,
            settings,
            clock,
            holds,
            islands,
            solver,
        }
    }

    pub fn report(&self) -> Report {
        self.log.report
    }

    /// Gives a count of the work done.
    pub fn step(&mut self, dt: f32, colliding: bool) -> u32 {
        self.broadphase.drop_chart();
        if self.contacts.note_use(colliding) {
            self.forget_contacts();
        }
        let extras = self.settings.extras();
        extras.inspect(|extras| (extras.steer_held)(self, dt));
        let most_frames = most_frames(self.bodies.len());
        let slices = match self.settings.integrator {
            Integrator::Exact => parts(dt, LONGEST_SLICE, most_frames),
            Integrator::Euler => 1,
        };
        let slice = dt / slices as f32;
        for number in 0..slices {
            let mut frame = self.begin_slice(dt, slice, colliding);
            frame.start = number as f32 * slice;
            self.bodies.touch_code().inspect(|touches| (touches.begin_slice)(self, number == 0));
            extras.inspect(|extras| (extras.fly)(self, &frame, colliding));
            if colliding {
                self.collide(&mut frame, most_frames / slices);
            }
            if !frame.field.is_planned() {
                extras.inspect(|extras| (extras.end_drag)(self, slice));
            }
            self.log.name_impacts(&self.bodies, &self.surfaces.obstacles);
            self.bodies.touch_code().inspect(|touches| (touches.end_slice)(self));
        }
        let work = self.end_step(dt);
        if colliding && !cfg!(small) {
            self.broadphase.chart(&mut self.bodies);
        }
        work
    }

    #[inline(never)]
    fn begin_slice(&mut self, dt: f32, slice: f32, colliding: bool) -> Frame {
        if colliding {
            self.tidy();
        }
        let planner = self.bodies.annex().filter(|annex| annex.view().book.needs_plans());
        if let Some(forces) = planner.map(|annex| annex.force_code()) {
            return (forces.begin_slice)(self, dt, slice);
        }
        let field = match self.settings.extras() {
            Some(extras) => (extras.begin_drag)(self, slice),
            None => Field::of(self.settings, self.bodies.census()),
        };
        let frame = Frame::new(self.settings, self.bodies.census(), field, dt, self.clock.steps());
        Frame { length: slice, ..frame }
    }

    #[inline(never)]
    fn end_step(&mut self, dt: f32) -> u32 {
        turn(&mut self.bodies, dt);
        self.log.sort();
        self.settings.extras().inspect(|extras| (extras.remove_gone)(self, dt));
        self.bodies.touch_code().inspect(|touches| (touches.end_step)(self));
        self.bodies.clear_marks();
        self.clock.advance(dt);
        self.budget.close(&mut self.log.report)
    }

    /// Sorts the balls when that would pay, and makes the tree whole after the caller's edits.
    fn tidy(&mut self) {
        self.surfaces.edges.seams().inspect(|seams| (seams.gather)(self));
        if self.broadphase.wants_sorting(self.bodies.len()) {
            self.contacts.name_by_slot(&self.bodies);
            self.broadphase.sort(&mut self.bodies, &mut self.scratch);
        }
        self.bodies.force_code().inspect(|forces| (forces.follow_layout)(&mut self.bodies));
        self.broadphase.make_whole(&mut self.bodies, self.surfaces.edges.margins(0.0));
    }

    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline)]
    fn impacts<'s>(&'s mut self, frame: &'s Frame) -> Impacts<'s, 'a> {
        let Self { bodies, surfaces, log, budget, queue, broadphase, scratch, .. } = self;
        Impacts::new(Bouncer { bodies, surfaces, log, budget, frame }, queue, broadphase, scratch)
    }

    #[inline]
    fn solver<'s>(&'s mut self, frame: &'s Frame) -> Solver<'s, 'a> {
        let Self {
            solver: book, bodies, contacts, broadphase, surfaces, scratch, log, budget, ..
        } = self;
        Solver { book, bodies, contacts, broadphase, surfaces, scratch, log, budget, frame }
    }

    /// Panics if any table disagrees with another.
    #[cfg(feature = "lane-choice")]
    pub fn validate(&mut self) {
        self.bodies.validate();
        self.holds.validate(&self.bodies);
        self.surfaces.obstacles.validate();
        self.queue.validate();
        self.bodies.with_ledger(|bodies, ledger, _| ledger.validate(bodies));
        self.broadphase.validate_chart(&self.bodies);
        self.bodies.with_annex(|_, annex| {
            annex.book.forces.validate(annex.sources, annex.source_slots, annex.fittings)
        });
        crate::links::Links::of(&mut self.bodies, |links| links.validate());
        if self.contacts.is_in_use() {
            self.broadphase.validate(&self.bodies);
            self.contacts.validate(&self.bodies);
        }
    }
}
