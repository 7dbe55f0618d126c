//! A frame of the colliding step.

use super::Engine;
use super::survey::survey;

use crate::events::parts;
use crate::frame::Frame;
use crate::impacts::advance_all;

use crate::simd::Lanes;
use crate::solver::{Schedule, SpreadNudges};

/// A frame is so short that a ball of mean size falls no further than this, in radii.
const LONGEST_FALL: f32 = 0.1;
pub(super) const SHORTEST_FRAME: f32 = 1.0 / 960.0;
/// Lasting contact is no longer right in a frame this many times as long as it should be.
const OVERLONG: f32 = 2.0;
/// A frame may start again until that has been done for so many balls, within these bounds on the
/// number of times, but not for less than `SHORTEST_REST` of itself.
const RESTARTED_BALLS: usize = 128;
const FEWEST_RESTARTS: usize = 2;
const MOST_RESTARTS: usize = 8;
/// With more balls than that, it starts again only after a waiting knock for every so many.
const BALLS_A_KNOCK: usize = 4;
const SHORTEST_REST: f32 = 0.1;

/// The time in which a ball falls as far as it may in one frame.
#[inline(always)]
pub(super) fn longest_frame(radius: f32, acceleration: f32) -> f32 {
    (2.0 * LONGEST_FALL * radius / acceleration).root()
}

impl Engine<'_> {
    /// Cuts a slice into frames, and runs them.
    #[inline(never)]
    pub(super) fn collide(&mut self, frame: &mut Frame, most_frames: usize) {
        let falling = longest_frame(self.bodies.census().mean_radius, frame.pull);
        let longest = falling.lesser(super::LONGEST_SLICE).greater(SHORTEST_FRAME);
        let frames = parts(frame.length, longest, most_frames);
        frame.length /= frames as f32;
        frame.allow_knocks(&self.bodies);
        let length = frame.length;
        for _ in 0..frames {
            let end = frame.start + length;
            self.run_frame(frame);
            (frame.start, frame.length) = (end, length);
            if length > OVERLONG * longest && self.contacts.tier_count() > 0 {
                self.budget.cut_short();
            }
        }
    }

    /// Balls that come into lasting contact wait for the next contact list, and sink a little into
    /// each other meanwhile. A crowd hides that, unless it lands all at once. Otherwise the frame
    /// starts again.
    fn run_frame(&mut self, frame: &mut Frame) {
        let awake = self.bodies.awake().len();
        let mut restarts = (RESTARTED_BALLS / (awake + 1)).clamp(FEWEST_RESTARTS, MOST_RESTARTS);
        let patience = if awake < RESTARTED_BALLS { 0 } else { awake / BALLS_A_KNOCK };
        let (length, end) = (frame.length, frame.start + frame.length);
        loop {
            let left = frame.length;
            frame.ends_early_until =
                if restarts > 0 { left - SHORTEST_REST * length } else { -1.0 };
            self.budget.allow_waiting(patience);
            self.run_stretch(frame);
            if frame.length == left {
                return;
            }
            (frame.start, frame.length) =
                ((frame.start + frame.length).lesser(end), left - frame.length);
            restarts = restarts.saturating_sub(1);
        }
    }

    /// Runs a frame, and shortens it if it ends early.
    fn run_stretch(&mut self, frame: &mut Frame) {
        self.broadphase.make_whole(&mut self.bodies, self.surfaces.edges.margins(0.0));
        self.surfaces.obstacles.tidy();
        self.settings.movers().inspect(|movers| (movers.make_way)(self, frame));
        self.large_islands
            .inspect(|large| (large.wake_unsupported)(&mut self.bodies, &mut self.contacts));
        self.bodies.planner(frame).inspect(|forces| (forces.plan)(self, frame));
        let survey = survey(&mut self.bodies, frame, self.settings, self.large_islands);
        self.log.report.speed_capped = self.log.report.speed_capped.saturating_add(survey.capped);
        frame.vigour = survey.vigour;
        self.bodies.link_code().inspect(|links| (links.stiffen)(&mut self.bodies, frame));

        let nudges = self
            .settings
            .movers()
            .filter(|movers| frame.start == 0.0 && (movers.has_nudges)(&self.bodies))
            .map(|movers| movers.spread_nudges);
        if nudges.is_some() {
            // They are spread over the whole frame.
            frame.ends_early_until = -1.0;
        }
        if self.find_meetings(frame, survey)
            && self.budget.note_waiting()
            && frame.ends_early_until >= 0.0
        {
            frame.length = 0.0;
            return self.queue.clear();
        }
        self.move_through(frame, nudges);
        self.settings.movers().inspect(|movers| (movers.advance)(self, frame));
        self.islands.review(
            &mut self.bodies,
            &mut self.contacts,
            &mut self.scratch,
            frame,
            self.settings,
            self.large_islands,
        );
        self.bodies.link_code().inspect(|links| (links.review)(self, frame));
    }

    /// Takes the substeps and the impacts in time order, up to the end of the frame.
    fn move_through(&mut self, frame: &mut Frame, nudges: Option<SpreadNudges>) {
        let mut schedule = Schedule::EMPTY;

        self.solver(frame).start(&mut schedule, nudges);
        let early_end = loop {
            let due = schedule.next_due();
            let (time, substep) =
                due.map_or((frame.length, 0.0), |tier| schedule.pace(tier).next());
            match (self.impacts(frame).run_until(time, &schedule), due) {
                (None, Some(tier)) => {
                    let alerted = self.solver(frame).substep(schedule.pace(tier));
                    self.impacts(frame).answer_alerts(alerted, time, substep);
                }
                (early_end, _) => break early_end,
            }
        };
        if let Some(time) = early_end {
            frame.length = time;
            self.solver.go_stale();
        }
        self.queue.clear();
        advance_all(&mut self.bodies, self.surfaces.edges.walls(), frame.length);
        self.solver(frame).finish(&mut schedule);
        self.bodies
            .planner(frame)
            .inspect(|forces| (forces.arrive)(self, frame, early_end.is_none()));
    }
}
