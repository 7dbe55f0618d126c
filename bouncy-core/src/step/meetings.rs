//! Finding who may touch what during a frame. What two solved balls may do goes on the contact
//! list; everything else is timed at once, and goes in the queue.

use super::Engine;
use super::surfaces::find_surfaces;
use super::survey::Survey;
use crate::Vec2;
use crate::bodies::{Bodies, flags};
use crate::broadphase::{Fate, Finds, LEASH, Nearness, PairSink, REACH, SeamPair};
use crate::contacts::{Draft, LISTED_GAP, is_for_list};
use crate::frame::Frame;
use crate::impacts::{Bouncer, Meeting, Queue, foresee_pair};
use crate::islands::{Islands, bind, release};
use crate::simd::Lanes;
use crate::solver::SLOP;
use crate::surfaces::Other;

pub(super) struct Sorter<'s, 'c, 'a> {
    draft: &'s mut Draft<'c, 'a>,
    queue: &'s mut Queue<'a>,
    frame: &'s Frame,
    has_bound: bool,
}

impl PairSink for Sorter<'_, '_, '_> {
    #[cfg_attr(small, inline(always))]
    #[cfg_attr(not(small), inline(never))]
    fn take(&mut self, bodies: &mut Bodies, mut pairs: &[[u32; 2]]) {
        while let [[ball, other], rest @ ..] = &pairs[self.draft.add_pairs(bodies, pairs)..] {
            let (ball, other) = (*ball as usize, *other as usize);
            if bodies.both(ball, other) & flags::ASLEEP == 0 && bodies.can_meet(ball, other) {
                self.time(bodies, ball, other, None);
            }
            pairs = rest;
        }
    }

    fn fate(&self) -> impl Fn(&Bodies, usize, usize) -> Fate + Sync {
        let frame = self.frame;
        #[inline(always)]
        move |bodies, a, b| match bodies.can_meet(a, b) {
            true if is_for_list(bodies, a, b) => Fate::Listed,
            true => fate_of_unlisted(bodies, frame, a, b),
            false => Fate::Nothing,
        }
    }

    fn take_timed(
        &mut self,
        bodies: &mut Bodies,
        [ball, other]: [u32; 2],
        [time, window]: [f32; 2],
    ) {
        if self.has_bound {
            return self.take(bodies, &[[ball, other]]);
        }
        Meeting { time, window }.offer(
            self.queue,
            bodies,
            ball as usize,
            Other::Ball(other as usize),
        );
    }

    fn has_room_for(&mut self, pairs: usize) -> bool {
        self.draft.has_room_for(pairs)
    }

    fn list_all<'f>(
        &mut self,
        bodies: &mut Bodies,
        patches: impl Iterator<Item = &'f Finds<'f>> + Clone,
    ) {
        self.draft.add_by_patches(bodies, patches);
    }
}

impl Sorter<'_, '_, '_> {
    pub fn take_over_seam(&mut self, bodies: &mut Bodies, pair: SeamPair) {
        let SeamPair { ball, other, shift, is_nearest } = pair;
        let is_listed =
            is_nearest && self.draft.add_pairs(bodies, &[[ball as u32, other as u32]]) > 0;
        if !is_listed
            && bodies.both(ball, other) & flags::ASLEEP == 0
            && bodies.can_meet(ball, other)
        {
            self.time(bodies, ball, other, Some(shift));
        }
    }

    #[cfg_attr(not(small), inline(never))]
    #[cfg_attr(small, inline(always))]
    fn time(&mut self, bodies: &mut Bodies, a: usize, b: usize, shift: Option<Vec2>) {
        self.bind_if_lasting(bodies, a, b);
        let mut motion = bodies.motion(a);
        shift.inspect(|&shift| motion.position += shift);
        foresee_pair(self.queue, bodies, self.frame, a, &motion, b);
    }

    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    fn bind_if_lasting(&mut self, bodies: &mut Bodies, a: usize, b: usize) {
        if is_lasting(bodies, self.frame, a, b) {
            bind(bodies, self.frame, a, b);
            self.has_bound = true;
        }
    }
}

/// Whether two balls that the solver does not both have are in lasting contact.
#[inline(always)]
fn is_lasting(bodies: &Bodies, frame: &Frame, a: usize, b: usize) -> bool {
    let (radii, smaller) = (bodies.radii(a, b), bodies.smaller_radius(a, b));
    let squared = bodies.offset(a, b).length_squared();
    let is_within = |distance: f32| squared < distance * distance;
    let (either, both) = (bodies.either(a, b), bodies.both(a, b));
    // A solved ball does not keep to a course, so slow neighbours and sleepers join it.
    let joins = || {
        let knock = frame.knock_speed(smaller, bodies.restitution_between(a, b));
        let is_slow = bodies.relative_velocity(a, b).length() < knock.lesser(frame.audible);
        is_within((1.0 + LEASH) * radii) && (is_slow || either & flags::ASLEEP != 0)
    };
    both & flags::SOLVED == 0
        && either & flags::STALLED == 0
        && (is_within(radii - SLOP * smaller) || (either & flags::SOLVED != 0 && joins()))
}

/// Taking other pairs can wake a ball, or bind it, which only ever turns an impact into none.
#[inline(never)]
fn fate_of_unlisted(bodies: &Bodies, frame: &Frame, a: usize, b: usize) -> Fate {
    match (bodies.either(a, b) & flags::ASLEEP != 0, is_lasting(bodies, frame, a, b)) {
        (true, true) => Fate::Waking,
        (false, false) => Meeting::of_pair(bodies, frame, a, b)
            .map_or(Fate::Nothing, |Meeting { time, window }| Fate::Timed([time, window])),
        _ => Fate::Unknown,
    }
}

impl Engine<'_> {
    /// Says whether it has left any ball waiting for the solver.
    pub(super) fn find_meetings(&mut self, frame: &Frame, survey: Survey) -> bool {
        if self.contacts.is_current(&self.bodies) && !survey.has_free {
            return false;
        }
        if survey.has_lying {
            self.impacts(frame).support_all(flags::LYING);
        }
        let (relists, awake) = (!self.contacts.is_current(&self.bodies), self.bodies.awake());
        let has_bound = self.list_and_time(frame, survey, relists);
        if relists && survey.has_solved {
            self.impacts(frame).support_all(flags::MARKED);
        }
        self.impacts(frame).answer_alerts(awake, 0.0, frame.length);
        has_bound
    }

    /// Marks the balls that it releases from the solver.
    #[inline(never)]
    fn list_and_time(&mut self, frame: &Frame, survey: Survey, relists: bool) -> bool {
        let Self { bodies, surfaces, broadphase, contacts, queue, scratch, log, budget, .. } = self;
        let kept = if relists { 0 } else { flags::SOLVED };
        broadphase.bound_paths(bodies, frame.length, surfaces.edges.margins(0.0), kept);
        let mut draft = contacts.draft(bodies);
        let mut bouncer = Bouncer { bodies, surfaces, log, budget, frame };
        find_surfaces(&mut bouncer, broadphase.tree(), queue, &mut draft, scratch);

        let mut has_bound = false;
        if frame.has_pairs {
            let has_sleepers = bouncer.bodies.has_sleepers();
            let is_uneven = survey.has_solved
                || survey.has_lying
                || has_sleepers
                || bouncer.bodies.census().has_scaled_gravity;
            let pull = bouncer
                .bodies
                .planner(frame)
                .map(|forces| (forces.hardest)(bouncer.bodies).greater(frame.pull));
            let nearness = Nearness {
                duration: frame.length,
                stretch: REACH + if survey.has_solved { LISTED_GAP } else { 0.0 },
                sag: pull.unwrap_or(if is_uneven { frame.pull } else { 0.0 })
                    * frame.length
                    * frame.length,
                has_passive: has_sleepers || survey.has_stalled || (survey.has_solved && !relists),
            };
            let mut sorter = Sorter { draft: &mut draft, queue, frame, has_bound };
            broadphase.find_pairs(bouncer.bodies, nearness, &mut sorter, bouncer.budget, scratch);
            if let Some(seams) = bouncer.surfaces.edges.seams() {
                (seams.find_pairs)(
                    broadphase.tree(),
                    bouncer.bodies,
                    nearness,
                    &mut sorter,
                    bouncer.budget,
                );
            }
            has_bound = sorter.has_bound;
        }

        if relists {
            if survey.has_solved {
                bodies.for_solved_links(|balls, a, b| draft.note_link(balls, a, b));
                release_unlisted(bodies);
            }
            log.report.lost_contacts = log.report.lost_contacts.saturating_add(draft.lost);
            Islands::unify(bodies, &mut draft, scratch, self.large_islands);
            draft.commit(bodies, scratch, self.large_islands);
            self.solver.go_stale();
        }

        has_bound
    }
}

/// Releases the solved balls that no pair has marked, and leaves only those marked.
fn release_unlisted(bodies: &mut Bodies) {
    for ball in bodies.awake() {
        let is_unlisted = bodies.word(ball) & (flags::SOLVED | flags::MARKED) == flags::SOLVED;
        bodies.lower(ball, flags::MARKED);
        if is_unlisted {
            release(bodies, ball);
            let is_moving = !bodies.is(ball, flags::INERT);
            bodies.raise(ball, if is_moving { flags::MARKED | flags::ALERT } else { 0 });
        }
    }
}
