//! A frame of the colliding step. While no ball is in lasting contact the whole frame coasts from
//! impact to impact; from the moment one is, the solver's substeps take over.

use super::sleep::is_astir;
use super::{Engine, budget};
use crate::event::count;
use crate::simd::{Kernel, Lanes, Tally};
use crate::store::{Balls, flags};
use crate::{Integrator, Vec2};

/// A frame is so short that a ball of mean size falls no further than this, in radii.
const LONGEST_FALL: f32 = 0.1;
const SHORTEST_FRAME: f32 = 1.0 / 960.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    pub length: f32,
    pub substep: f32,
    pub substeps: usize,
    /// Seconds from the start of the frame to the zero of the balls' clocks.
    pub now: f32,
    /// The time, by the balls' clocks, up to which impacts are being run.
    pub horizon: f32,
    /// The substep at which coasting ends.
    pub coast_end: usize,
    pub is_solving: bool,
    /// The largest acceleration that the field gives any ball.
    pub pull: f32,
    /// The field's direction.
    pub down: Vec2,
    /// How far the piled balls will move, on average, in radii.
    pub agitation: f32,
}

impl Frame {
    #[cfg_attr(small, inline(never))]
    pub fn divide(&mut self, substeps: usize) {
        (self.substeps, self.substep) = (substeps, self.length / substeps as f32);
    }
}

/// Starts each ball's frame, and finds out what the frame needs.
#[derive(Default)]
struct Survey {
    length: f32,
    pull: f32,
    capped: u32,
    engaged: u32,
    /// Lanes in which a loaded ball has used up its slack.
    strayed: u32,
    speeds: Tally,
}

impl Kernel<Balls<'_>> for Survey {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Balls, at: usize) {
        let radius = L::load(balls.radius, at);
        let (velocity, capped) = budget::capped(balls.velocities::<L>(at), radius);
        if capped != 0 {
            velocity.store(balls.vx, balls.vy, at);
            self.capped += capped.count_ones();
        }
        let is_active = L::lacks(balls.flags, at, flags::INERT);
        let is_loaded = L::has(balls.flags, at, flags::LOADED);
        self.engaged |= L::bits(is_active & L::has(balls.flags, at, flags::ENGAGED));

        let fall = L::splat(0.5 * self.pull * self.length).unless(is_loaded);
        let slack = L::load(balls.slack, at);
        let may_stray = slack.below((velocity.taxicab() + fall) * L::splat(self.length));
        self.strayed |= L::bits(is_active & is_loaded & slack.below(L::zero()));
        let is_crowded = L::has(balls.flags, at, flags::PILED)
            & L::has(balls.flags, at, flags::WORK | flags::LOADED);
        L::mark(balls.flags, at, flags::WORK | flags::PILED, flags::PILED, is_crowded);
        L::mark(balls.flags, at, 0, flags::ROVING, may_stray);
        self.speeds
            .add(velocity.taxicab().lesser(radius * L::splat(0.5 / self.length)).only(is_crowded));
        let is_astir = is_astir(velocity.dot(velocity), L::load(balls.spin, at), radius, self.pull);
        L::mark(balls.flags, at, 0, flags::MOVED, is_astir);
    }
}

impl Engine<'_> {
    pub(super) fn collide(&mut self, slice: f32, most_frames: usize) {
        self.tidy();
        self.frame.pull = self.strongest_pull();
        self.frame.down = (self.field.gravity + self.field.wind).direction().unwrap_or_default().0;
        if self.settings.integrator == Integrator::Euler {
            self.fly_loners_by_euler(slice);
        }
        let longest = (2.0 * LONGEST_FALL * self.census.mean_radius / self.frame.pull)
            .root()
            .greater(SHORTEST_FRAME);
        let frames = if self.frame.pull > 0.0 {
            budget::parts(slice, longest, most_frames.min(32))
        } else {
            1
        };
        for _ in 0..frames {
            self.run_frame(slice / frames as f32);
            self.elapsed += self.frame.length;
        }
    }

    fn run_frame(&mut self, length: f32) {
        self.frame.length = length;
        self.contacts.book.pace.note_frame(length);
        self.frame.divide(self.contacts.book.pace.substeps());
        self.obstacles.prepare(length);
        self.make_way_for_obstacles();
        self.make_way_for_intruders();

        let mut done = if self.survey() { 0 } else { self.coast() };
        while done < self.frame.substeps {
            done = self.solve(done);
        }
        (self.frame.now, self.frame.is_solving) = (0.0, false);
        self.move_obstacles();
    }

    /// Says whether any ball needs the solver from the start.
    #[cfg_attr(small, inline(never))]
    fn survey(&mut self) -> bool {
        let Frame { length, pull, .. } = self.frame;
        let survey = self.sweep_awake(Survey { length, pull, ..Survey::default() });
        self.report.speed_capped = self.report.speed_capped.saturating_add(survey.capped);
        self.frame.agitation = survey.speeds.mean() * length / self.census.mean_radius;
        self.contacts.book.current &= survey.strayed == 0;
        survey.engaged != 0
    }

    /// Runs impacts until the frame ends or a ball needs the solver, and counts the substeps covered.
    fn coast(&mut self) -> usize {
        self.retire_contacts();
        (self.frame.horizon, self.frame.coast_end) = (self.frame.length, self.frame.substeps);
        self.bound_paths(self.frame.length, 0.0);
        self.for_each_with(flags::ROVING, |engine, ball| engine.foresee(ball, 0));
        self.foresee_edges();
        self.find_surfaces();
        self.find_pairs(self.frame.length, 0.0);
        self.run_impacts();
        self.advance_all();
        self.frame.coast_end
    }

    #[cfg_attr(small, inline(never))]
    fn foresee_edges(&mut self) {
        self.for_each_with(flags::ALERT, |engine, ball| {
            _ = engine.foresee_edge(ball, &engine.motion(ball))
        });
    }

    /// Ends coasting at the first substep boundary from `time` on.
    pub(super) fn call_solver(&mut self, time: f32) {
        let boundary = budget::round_up(time / self.frame.substep);
        if !self.frame.is_solving && boundary < self.frame.coast_end {
            self.frame.coast_end = boundary;
            self.frame.horizon = (boundary as f32 * self.frame.substep).greater(time);
        }
    }

    /// Wakes the sleepers in the way of moving obstacles, whose contacts are never current.
    #[cfg_attr(small, inline(never))]
    fn make_way_for_obstacles(&mut self) {
        for item in self.obstacles.mobile() {
            let slot = self.obstacles.slot_at(item);
            let velocity = self.obstacles.get(slot).velocity;
            if velocity == Vec2::ZERO {
                continue;
            }
            self.contacts.book.current = false;
            if self.census.asleep > 0 {
                let (capsule, travel) =
                    (self.obstacles.capsule(slot), velocity.length() * self.frame.length);
                let mut walk = self
                    .tree
                    .search(self.obstacles.tree.get(item).padded(0.1 * self.census.mean_radius));
                while let Some(ball) = self.tree.next(&mut walk) {
                    if capsule.proximity(self.balls.position(ball)).distance
                        < 1.1 * self.balls.radius(ball) + travel
                    {
                        self.wake(ball);
                    }
                }
            }
        }
    }

    #[cfg_attr(small, inline(never))]
    fn move_obstacles(&mut self) {
        for item in self.obstacles.mobile() {
            let slot = self.obstacles.slot_at(item);
            let obstacle = &mut self.obstacles.placed[slot].obstacle;
            let moved = obstacle.shape.translated(obstacle.velocity * self.frame.length);
            if moved.capsule().is_in_range() {
                obstacle.shape = moved;
            } else {
                obstacle.velocity = Vec2::ZERO;
                count(&mut self.report.out_of_range);
            }
        }
    }
}
