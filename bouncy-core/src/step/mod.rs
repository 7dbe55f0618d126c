//! The step. Each file is one phase, or one rule that several phases share.

mod bounce;
mod boxes;
mod budget;
mod drain;
mod edges;
mod edit;
mod euler;
mod flight;
mod forces;
mod foresight;
mod frame;
mod hold;
mod impacts;
mod jam;
mod listing;
mod motion;
mod packing;
mod pairs;
mod record;
mod sleep;
mod solver;
mod surfaces;
mod sweep;

pub(crate) use edges::Fence;
pub(crate) use motion::{Motion, fall_time, first_meeting};

use crate::simd::Lanes;
use crate::storage::Memory;
use crate::store::*;
use crate::{Integrator, Report};
use forces::{Drag, Field};
use frame::Frame;

/// Longer steps are cut into slices, over which drag and friction are taken as constant forces.
const LONGEST_SLICE: f32 = 0.034;
/// Motion briefer than this is too quick to see, in seconds.
const GLANCE: f32 = 1.0 / 60.0;

/// A world's data, borrowed for one step or one edit.
pub(crate) struct Engine<'a> {
    settings: &'a Settings,
    census: &'a mut Census,
    ball_slots: &'a mut SlotBook,
    balls: Balls<'a>,
    tree: Tree<'a>,
    obstacles: Obstacles<'a>,
    contacts: Contacts<'a>,
    queue: Queue<'a>,
    log: Log<'a>,
    walls: Fence,
    field: Field,
    frame: Frame,
    /// Seconds from the start of the step to the start of the running slice or frame.
    elapsed: f32,
    /// The step's length, or a [`GLANCE`] if that is shorter.
    glance: f32,
    /// Work left for balls that have used up their own share.
    spare_work: usize,
    any_stalled: bool,
    /// The last listing found an overlap deep enough to keep a jam going.
    is_jam_deep: bool,
    /// The pairs that it found well inside each other.
    heaped_pairs: usize,
    report: Report,
}

impl<'a> Engine<'a> {
    pub fn new(state: &'a mut State, memory: Memory<'a>) -> Self {
        let State { settings, census, ball_slots, obstacles, contacts, log } = state;
        let Memory { columns, work_columns, rows, flags, details, .. } = memory;
        Self {
            balls: Balls::new(columns, work_columns, rows, flags, details, memory.ball_slots),
            tree: Tree::new(memory.ball_boxes, ball_slots.len),
            obstacles: Obstacles {
                tree: Tree::new(memory.obstacle_boxes, obstacles.slots.len),
                book: obstacles,
                placed: memory.obstacles,
                slots: memory.obstacle_slots,
                order: memory.obstacle_order,
            },
            contacts: Contacts {
                book: contacts,
                ends: memory.contact_ends,
                values: memory.contact_values,
                drafted: 0,
            },
            queue: Queue::new(memory.agendas, memory.words),
            log: Log { book: log, records: memory.records },
            walls: Fence::walls(settings),
            field: Field::of(settings, census),
            frame: Frame::default(),
            elapsed: 0.0,
            glance: GLANCE,
            spare_work: budget::spare_work(ball_slots.len),
            any_stalled: false,
            is_jam_deep: false,
            heaped_pairs: 0,
            report: Report::EMPTY,
            settings,
            census,
            ball_slots,
        }
    }

    #[cfg_attr(small, inline(never))]
    pub fn step(&mut self, dt: f32, colliding: bool) -> Report {
        self.glance = dt.lesser(GLANCE);
        self.switch_mode(colliding);
        self.steer_held(dt);
        self.move_balls(dt);
        self.turn_balls(dt);
        self.put_still_balls_to_sleep(dt);
        self.remove_drained();
        self.clear_marks();
        self.log.sort();
        self.census.time.advance(dt);
        self.census.steps += 1;
        self.report
    }

    fn move_balls(&mut self, dt: f32) {
        let most_frames = budget::most_frames(self.len());
        let slices = match self.settings.integrator {
            Integrator::Exact => budget::parts(dt, LONGEST_SLICE, most_frames),
            Integrator::Euler => 1,
        };
        let slice = dt / slices as f32;
        let drag = Drag::over(slice, self.settings);
        for number in 0..slices {
            self.elapsed = number as f32 * slice;
            let recorded = self.log.book.impacts.end;
            self.begin_drag(drag);
            if self.census.colliding {
                self.collide(slice, most_frames / slices);
            } else {
                self.fly_all(slice);
            }
            self.end_drag(drag);
            self.name_impacts(recorded);
        }
    }

    /// Flight alone keeps no tree and no contacts, so neither mode can use the other's leavings.
    #[cfg_attr(small, inline(never))]
    fn switch_mode(&mut self, colliding: bool) {
        if self.census.colliding != colliding {
            self.census.colliding = colliding;
            self.wake_all();
            self.forget_contacts();
        }
    }

    fn clear_marks(&mut self) {
        if core::mem::take(&mut self.census.marked) {
            let len = self.len();
            for word in &mut self.balls.flags[..len] {
                *word &= !(flags::STALLED | flags::FRESH | flags::KICKED);
            }
            self.contacts.book.current &= !self.any_stalled;
        }
    }

    /// Sets flags that last until the end of the step.
    fn mark(&mut self, ball: usize, marks: u32) {
        self.balls.raise(ball, marks);
        self.census.marked = true;
    }

    fn len(&self) -> usize {
        self.ball_slots.len
    }
}
