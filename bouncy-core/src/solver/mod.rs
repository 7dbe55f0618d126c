//! Lasting contact between balls: soft constraints in substeps, one tier at a time.
//!
//! The solver takes only slow approaches. It alerts the balls of a fast one, which is then an impact
//! at its true instant.

mod bodies;
mod machines;
mod measure;
mod news;
mod pairs;
mod parting;
mod pass;
mod schedule;
mod shared;
mod surfaces;
mod table;
#[cfg(not(small))]
mod walls;

pub(crate) use bodies::lasting;
pub(crate) use measure::SLOP;
pub(crate) use news::Note;
pub(crate) use pairs::Softness;
pub(crate) use schedule::{Pace, Schedule};
pub(crate) use shared::NOTES;
pub(crate) use surfaces::SurfacePass;

use crate::bodies::{Bodies, flags};
use crate::broadphase::Broadphase;
use crate::contacts::{Contacts, Tier};
use crate::events::{Budget, Log};
use crate::frame::{Frame, GLANCE};
use crate::islands::Stiffness;

use crate::pool::Origin;
use crate::simd::{Lanes, Row};
use crate::snapshot::fields;
use crate::storage::Scratch;
use crate::surfaces::Surfaces;

use bodies::{Accelerate, Adopt, Filling, Finish, Kick, Load};
use core::ops::Range;
use measure::{Knock, WarmStart};
use news::Herald;
use pairs::Solve;
use pass::{OverPairs, Pass, Rows};

/// Gaps follow from velocities, but drift unless they are measured again after so many substeps.
const MEASURED_EVERY: u8 = 24;
/// Seconds between the passes that bounce a lively tier's knocks.
const KNOCK_WAIT: f32 = GLANCE / 4.0;
/// The give that damps a shallow pile best. A deep one sways slowly, and needs a give to match.
const QUICKEST_GIVE: f32 = 0.04;
/// The give that suits a pile, over the radii that it falls in a substep of its frequency.
const GIVE_PER_FALL: f32 = 130.0;
/// One pass leaves a blow in the contacts, which give it back as springs do. A crowd loses that in
/// its own motion; a few balls would be seen to bounce. So a substep may solve this many contacts
/// over again, in whole passes, until no correction carries more than a `NEGLIGIBLE` part of the
/// balls' energy.
const SPARE_CONTACTS: usize = 512;
const MOST_SPARE_PASSES: usize = 16;
const NEGLIGIBLE: f32 = 1e-6;
/// A tier has one round of parting in a frame, and this many more if all its pairs are buried.
const PARTINGS_IF_BURIED: usize = 128;
/// Or this many if all are too deep, though those part no more than `SPARE_PARTINGS` pairs in all.
/// A small tier always parts `SPARE_CONTACTS`, since one round only hands an overlap on.
const PARTINGS_IF_DEEP: usize = 24;
const SPARE_PARTINGS: usize = 2048;
const MOST_PARTINGS: usize = 16;
/// Balls that are jammed between surfaces may be parted by this many radii for ever, and still sleep.
const IDLE_SHIFT: f32 = 3e-4;
/// The same under gravity, where rounding lets a still pile creep into itself.
const IDLE_SHIFT_IN_A_PILE: f32 = 1e-2;

#[derive(Clone)]
pub(crate) struct SolverBook {
    /// The substeps that may yet be taken before the contacts are measured and warm-started afresh.
    fresh_for: u8,
    last_length: f32,
}

fields!(SolverBook { fresh_for, last_length });

impl SolverBook {
    pub const NEW: Self = Self { fresh_for: 0, last_length: 0.0 };

    /// Notes that the contacts, or the forces on their balls, have changed.
    pub fn go_stale(&mut self) {
        self.fresh_for = 0;
    }
}

pub(crate) type SpreadNudges = fn(&mut Solver, &Tier);

/// A nudge is spread over the frame as a force, which a pile bears as it bears gravity.
pub(crate) fn spread_nudges(Solver { bodies, scratch, frame, .. }: &mut Solver, tier: &Tier) {
    let (mut span, motions) = (tier.balls.clone(), Rows::new(scratch).motions);
    while let Some(ball) = bodies.next_with(flags::NUDGED, &mut span) {
        if is_member(bodies, ball, tier) {
            let nudge = bodies.acceleration(ball) * GLANCE;
            let velocity = bodies.velocity(ball) - nudge;
            bodies.set_velocity(ball, velocity);
            motions[ball][0] += nudge.x / frame.length;
            motions[ball][1] += nudge.y / frame.length;
        }
    }
}

/// The radii by which a ball may be shifted in each frame, and still sleep.
#[inline(always)]
pub(crate) fn idle_shift(frame: &Frame) -> f32 {
    if frame.pull > 0.0 { IDLE_SHIFT_IN_A_PILE } else { IDLE_SHIFT }
}

#[inline(always)]
fn is_member(bodies: &Bodies, ball: usize, tier: &Tier) -> bool {
    bodies.is(ball, flags::SOLVED) && Stiffness::of(bodies, ball) == tier.stiffness
}

pub(crate) struct Solver<'s, 'a> {
    pub book: &'s mut SolverBook,
    pub bodies: &'s mut Bodies<'a>,
    pub contacts: &'s mut Contacts<'a>,
    pub broadphase: &'s Broadphase<'a>,
    pub surfaces: &'s Surfaces<'a>,
    pub scratch: &'s mut Scratch<'a>,
    pub log: &'s mut Log<'a>,
    pub budget: &'s mut Budget,
    pub frame: &'s Frame,
}

impl Solver<'_, '_> {
    /// Plans a frame, and if need be works out each ball's acceleration from its contacts' forces.
    #[inline(never)]
    pub fn start(&mut self, schedule: &mut Schedule, nudges: Option<SpreadNudges>) {
        let has_nudges = nudges.is_some();
        schedule.plan(self.contacts, self.frame);
        let substeps = schedule.paces().last().map_or(0, |stiffest| stiffest.substeps);
        let last_length = core::mem::replace(&mut self.book.last_length, self.frame.length);
        if substeps > self.book.fresh_for || has_nudges || self.frame.length > 2.0 * last_length {
            for pace in schedule.paces() {
                let tier = self.contacts.tier(pace.tier.into());
                self.load(&tier, 0.0, Filling::Still);
                self.warm_start_pairs(&tier, pace, last_length, nudges);
                self.pass_over_surfaces(&tier, 0.0, pace.substep, true);
            }
            self.book.fresh_for = if has_nudges { 0 } else { MEASURED_EVERY };
        }
        self.book.fresh_for = self.book.fresh_for.saturating_sub(substeps);
    }

    #[inline(never)]
    fn warm_start_pairs(
        &mut self,
        tier: &Tier,
        pace: &mut Pace,
        last_length: f32,
        nudges: Option<SpreadNudges>,
    ) {
        let pass = &mut WarmStart {
            frame: self.frame,
            period: self.bodies.period,
            spring: Stiffness::spring(pace.frequency()),
            kept: 2.0 * last_length / pace.substep,
            too_deep: 0,
            buried: 0,
        };
        self.over_pairs(tier, 0.0, pass);
        let WarmStart { too_deep, buried, kept, .. } = *pass;
        let spare = too_deep
            .saturating_mul(PARTINGS_IF_DEEP)
            .clamp(too_deep.min(1) * SPARE_CONTACTS, SPARE_PARTINGS);
        let further = buried.saturating_mul(PARTINGS_IF_BURIED).saturating_add(spare);
        pace.partings =
            (too_deep.min(1) + further / self.constraints(tier)).min(MOST_PARTINGS) as u8;
        nudges.inspect(|spread| spread(self, tier));
        self.bodies.planner(self.frame).inspect(|forces| (forces.warm_start)(self, tier, kept));
        let accelerate = Accelerate {
            stiffness: tier.stiffness,
            field: self.frame.field,
            rows: Rows::new(self.scratch),

            is_lively: false,
        };
        pace.is_lively = self
            .bodies
            .share_sparse_sweep(tier.members(), tier.balls.clone(), accelerate)
            .is_lively
            && self.frame.knock_rate > 0.0;
    }

    /// Takes a tier's next substep. Gives a span that holds the balls that it may have alerted.
    #[inline(never)]
    pub fn substep(&mut self, pace: &mut Pace) -> Range<usize> {
        let (tier, (time, substep)) = (self.contacts.tier(pace.tier.into()), pace.next());
        let every = if pace.is_lively {
            ((KNOCK_WAIT / substep + 0.5) as u8).clamp(1, MEASURED_EVERY)
        } else {
            MEASURED_EVERY
        };
        if pace.done.is_multiple_of(every) && (pace.is_lively || pace.done > 0) {
            self.load(&tier, time, Filling::Placed);
            if self.knock(&tier, pace, every) {
                self.adopt(&tier, Kick::NONE, substep, 0.0);
            }
        }
        let lasting = if pace.done == 0 { -0.5 * substep } else { 0.0 };
        let kick = Kick { whole: substep, lasting };
        self.load(&tier, time, Filling::Kicked(kick));
        let planner = self.bodies.planner(self.frame);
        planner.inspect(|forces| (forces.measure)(self, &tier, pace));
        for spare in
            (0..(SPARE_CONTACTS / self.constraints(&tier)).min(MOST_SPARE_PASSES) + 1).rev()
        {
            let is_last = spare == 0 || pace.is_settled;
            let is_held = planner.is_none_or(|forces| (forces.hold)(self, &tier, pace));
            pace.is_settled = self.solve_pairs(&tier, pace, is_last) && is_held;
            planner.inspect(|forces| (forces.rub)(self, &tier, substep));
            self.pass_over_surfaces(&tier, time, substep, false);
            self.budget.note(tier.touches.end - tier.pairs.start);
            if is_last {
                break;
            }
        }
        self.adopt(&tier, kick, substep, 1.0 / substep);
        pace.done += 1;
        tier.balls
    }

    /// Measures the pairs for the next few `substeps`, and says whether any has bounced.
    #[inline(never)]
    fn knock(&mut self, tier: &Tier, pace: &Pace, substeps: u8) -> bool {
        let (time, substep) = pace.next();
        let ahead = if pace.is_lively { substeps.min(pace.substeps - pace.done) } else { 0 };
        let pass = &mut Knock {
            frame: self.frame,
            period: self.bodies.period,
            faintest: Herald::faintest(self.bodies, self.frame),
            spring: Stiffness::spring(pace.frequency()),
            ahead: f32::from(ahead) * substep,
            has_bounced: false,
        };
        self.over_pairs(tier, time, pass);
        pass.has_bounced
    }

    /// Says whether all its corrections were negligible.
    #[inline(never)]
    fn solve_pairs(&mut self, tier: &Tier, pace: &Pace, is_last: bool) -> bool {
        let (time, substep) = pace.next();
        let census = self.bodies.census();
        let pass = &mut Solve {
            softness: self.softness(tier, pace),
            has_friction: census.spinning,
            has_rolling: census.rolling,
            advance: if is_last { substep } else { 0.0 },
            negligible: self.negligible(),
            unsettled: 0,
            faintest: Herald::faintest(self.bodies, self.frame),
        };
        self.over_pairs(tier, time, pass);
        pass.unsettled == 0
    }

    #[inline(always)]
    fn over_pairs(&mut self, tier: &Tier, time: f32, pass: &mut impl Pass) {
        let Self { bodies, contacts, scratch, log, frame, .. } = self;
        OverPairs {
            contacts,
            scratch,
            tier,
            pass,
            herald: &mut Herald { bodies, log, frame, time },
        }
        .run_pass();
    }

    #[inline(never)]
    fn pass_over_surfaces(&mut self, tier: &Tier, time: f32, substep: f32, is_warm_start: bool) {
        let Self { bodies, surfaces, log, frame, .. } = self;
        let motions = (!is_warm_start).then_some(Rows::new(self.scratch).motions);
        let (pinched, mut touches) = (&mut log.report.pinched, self.contacts.touches(tier));
        let mut pass =
            SurfacePass { bodies, surfaces, pinched, origin: Origin::ZERO, frame, time, substep };
        // However few the touches, one thread would have to fetch their balls from other cores.
        match pass.bodies.patches_to_share(tier.members()) {
            Some(patches) => pass.share(patches, touches, motions),
            None => pass.run(&mut touches, motions),
        }
    }

    /// Once the balls have reached the end of the frame: undoes overlaps that no force explains.
    #[inline(never)]
    pub fn finish(&mut self, schedule: &mut Schedule) {
        for pace in schedule.paces() {
            let tier = self.contacts.tier(pace.tier.into());
            if pace.partings > 0
                || surfaces::is_any_sunk(
                    self.bodies,
                    self.surfaces,
                    self.contacts.touches(&tier),
                    self.frame.length,
                )
            {
                self.part(&tier, pace);
            }
            let (stiffness, corners, frame) =
                (tier.stiffness, self.broadphase.corners(), self.frame);
            let kick = Kick { whole: 0.0, lasting: frame.length - pace.instant() };
            let finish = Finish { stiffness, corners, kick, frame, is_stale: false };
            if self.bodies.share_sparse_sweep(tier.members(), tier.balls, finish).is_stale {
                self.bodies.note_company();
            }
        }
    }

    #[inline(always)]
    pub fn softness(&self, tier: &Tier, pace: &Pace) -> Softness {
        let frequency = pace.frequency();
        Softness::new(
            pace.substep,
            frequency,
            Stiffness::spring(frequency),
            self.give(tier, frequency),
        )
    }

    /// The energy of a correction that needs no further pass.
    #[inline(always)]
    pub fn negligible(&self) -> f32 {
        NEGLIGIBLE * self.frame.vigour
    }

    /// A pile's stiffness goes with its depth, and so tells how slowly it sways: about once in four
    /// substeps for each row. It cannot have more rows than balls.
    fn give(&self, tier: &Tier, frequency: f32) -> f32 {
        let fall = self.frame.pull / (frequency * frequency * self.bodies.census().mean_radius);
        let give = if fall > 0.0 { GIVE_PER_FALL * fall } else { QUICKEST_GIVE };
        give.greater(2.0 / self.constraints(tier) as f32).lesser(QUICKEST_GIVE)
    }

    /// A tier's pairs, and the links that it may have.
    #[inline(always)]
    fn constraints(&self, tier: &Tier) -> usize {
        tier.pairs.len() + self.bodies.link_count()
    }

    /// Each ball's velocity, rim speed and inverse mass, between loading and adopting them.
    pub fn motions<'s>(scratch: &'s mut Scratch) -> &'s mut [Row] {
        Rows::new(scratch).motions
    }

    fn load(&mut self, tier: &Tier, time: f32, filling: Filling) {
        let (walls, rows) = (*self.surfaces.edges.walls(), Rows::new(self.scratch));
        self.bodies.share_sparse_sweep(
            tier.members(),
            tier.balls.clone(),
            Load { stiffness: tier.stiffness, frame: self.frame, time, walls, filling, rows },
        );
    }

    fn adopt(&mut self, tier: &Tier, kick: Kick, substep: f32, rate: f32) {
        let (rows, corners) = (Rows::new(self.scratch), self.broadphase.corners());
        let adopt = Adopt {
            stiffness: tier.stiffness,
            frame: self.frame,
            rows,
            corners,
            kick,
            substep,
            rate,
        };
        self.bodies.share_sparse_sweep(tier.members(), tier.balls.clone(), adopt);
    }
}
