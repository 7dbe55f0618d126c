//! Choosing which groups fly, and keeping their balls to their paths.

use super::Links;
use super::groups::{Group, Linkage};
use super::path::MOST_SUBSTEPS;
use crate::bodies::flags;
use crate::contacts::Contacts;
use crate::events::{parts, spare_frames};
use crate::forces::{Fields, SMOOTH};
use crate::frame::Frame;
use crate::islands::release;
use crate::limits::{MAX_COORDINATE, MAX_SPEED};
use crate::simd::Lanes;
use crate::storage::Settings;
use crate::surfaces::{Disc, Surfaces, Touches};
use core::ops::Range;

/// A flying group sleeps when each ball has less than this part of its weight unbalanced, and of
/// the speed that it would gain in falling half its radius.
const STILL: f32 = 1e-3;
/// The least pull that those are measured by, in radii a second squared: for a group with an anchor,
/// and for one that would drift on.
const LEAST_PULL: [f32; 2] = [1.0, 1e-4];
/// Below this many of its coordinates' last digits a second, a frame does not move a ball at all.
const DIGITS_A_SECOND: f32 = 60.0;
/// Velocities that stretch a bar by this part of their difference are put right before it sets out.
const JOLT: f32 = 1e-2;

/// A frame ends early if its rest is this many times as long as a struck group asks.
const HURRIED: f32 = 1.5;
/// A link holds a ball by a pin of this part of its radius.
const PIN: f32 = 0.1;

fn is_on_surface(surfaces: &Surfaces, disc: &Disc) -> bool {
    let mut touches = Touches::default();
    surfaces.gather_with_hidden(&mut touches, disc, 0.0);
    !touches.is_empty()
}

impl Links<'_, '_> {
    /// At the start of a frame, plans and marks the balls of the groups that fly, and binds the rest.
    pub fn plan(&mut self, surfaces: &Surfaces, frame: &Frame) {
        // Every edit of a ball's size or layers, or of a link, has changed its company.
        let is_changed = self.bodies.changes().company;
        self.regroup();
        for number in self.group_numbers() {
            self.groups[number].is_flying = false;
            let group = self.groups[number];
            if self.flags_of(&group) & flags::ASLEEP != 0 {
                continue;
            }
            let mut any = 0;
            for node in group.members() {
                let ball = self.ball_at(node);
                if self.bodies.is(ball, flags::LYING)
                    && !is_on_surface(surfaces, &Disc::of(self.bodies, ball, 0.0))
                {
                    self.bodies.lower(ball, flags::LYING);
                }
                any |= self.bodies.word(ball);
            }
            if is_changed {
                self.find_snug(number, frame.has_pairs);
            }
            self.load(number);
            self.groups[number].mends = true;
            let is_free = any & (flags::BOUND | flags::SOLVED | flags::LYING | flags::STALLED) == 0;
            if is_free && self.fly(number, surfaces.edges.settings(), 0.0, frame.length) {
                // Each counts as moving, so that none sleeps alone.
                self.raise_all(number, flags::MARKED | flags::MOVED);
            } else if group.members().any(|node| !self.bodies.is(self.ball_at(node), flags::SOLVED))
            {
                self.raise_all(number, flags::BOUND);
                self.bodies.note_company();
            }
        }
    }

    /// The frames a second that the waking groups ask for.
    pub fn frame_rate(&mut self) -> f32 {
        self.regroup();
        self.group_numbers().fold(0.0, |most, number| {
            if self.flags_of(&self.groups[number]) & (flags::ASLEEP | flags::SOLVED) != 0 {
                return most;
            }
            self.load(number);
            self.frames_wanted(number).greater(most)
        })
    }

    /// Whether an impact has left a group on a course that the rest of the frame is too long for.
    pub fn is_hurried(&self) -> bool {
        self.book.is_hurried
    }

    pub(super) fn raise_all(&mut self, number: usize, bits: u32) {
        for node in self.groups[number].members() {
            let ball = self.ball_at(node);
            self.bodies.raise(ball, bits);
        }
    }

    /// Whether a loaded group can fly, and if so in how many substeps.
    fn substeps(&mut self, number: usize, duration: f32) -> Option<u32> {
        let steady = self.steady_rate(number);
        let can_fly = self.groups[number].is_tree && self.forces.table_friction == 0.0;
        (can_fly && steady * duration <= MOST_SUBSTEPS as f32).then(|| {
            parts(duration * self.true_rate(number, steady), 1.0, MOST_SUBSTEPS as usize) as u32
        })
    }

    /// Plans a loaded group's balls for the `left` seconds from `time`, if it can fly.
    fn fly(&mut self, number: usize, settings: &Settings, time: f32, left: f32) -> bool {
        let (group, fields) =
            (self.groups[number], Fields::new(settings, self.forces, self.sources));
        if !group.is_tree {
            return false;
        }
        self.take_jolts(number);
        for node in &mut self.nodes[group.members()] {
            let (ball, force) =
                (self.bodies.place_of(node.slot), self.fittings[node.slot as usize].force);
            node.pull = fields.on_held(self.bodies, ball, force, left);
        }
        let Some(mut substeps) = self.substeps(number, left) else { return false };
        for node in self.nodes[group.members()].iter().filter(|_| !fields.is_uniform()) {
            let rate = fields.rate_at(self.bodies, self.bodies.place_of(node.slot));
            substeps = substeps.max(parts(rate * left, SMOOTH, MOST_SUBSTEPS as usize) as u32);
        }
        loop {
            let has_held = self.follow_path(number, &fields, left, substeps);
            // A sudden load shows only in the tensions that it has left.
            let needed = if has_held { self.quivers(number, left) } else { 4 * substeps };
            if has_held && (needed <= substeps + substeps / 3 || substeps == MOST_SUBSTEPS) {
                break;
            } else if substeps == MOST_SUBSTEPS {
                self.bars[group.bars()]
                    .iter()
                    .for_each(|bar| self.strands[bar.slot as usize].tension = 0.0);
                return false;
            }
            substeps = needed.min(MOST_SUBSTEPS);
        }
        let members = &self.nodes[group.members()];
        if !members
            .iter()
            .all(|node| node.bend.is_within(MAX_COORDINATE) && node.velocity.is_within(MAX_SPEED))
        {
            return false;
        }
        let rate = 1.0 / left;
        for node in members {
            let ball = self.bodies.place_of(node.slot);
            self.bodies.plan_steady(ball, node.bend * rate * (2.0 * rate));
        }
        let group = &mut self.groups[number];
        (group.is_flying, group.since, group.substeps) = (true, time, substeps);
        true
    }

    fn quivers(&mut self, number: usize, duration: f32) -> u32 {
        parts(duration * self.steady_rate(number), 1.0, MOST_SUBSTEPS as usize) as u32
    }

    /// Shares out a velocity that the caller has given one ball.
    fn take_jolts(&mut self, number: usize) {
        let group = &self.groups[number];
        let mut linkage = Linkage::of(group, self.nodes, self.bars);
        let is_jolted = linkage.hard.iter().any(|bar| {
            let (relative, squared) = (bar.relative(linkage.nodes), bar.span.length_squared());
            let stretching = relative.dot(bar.span);
            let is_held = !bar.is_rope || (stretching > 0.0 && squared >= bar.length * bar.length);
            is_held
                && stretching * stretching
                    > JOLT * JOLT * squared * (relative.length_squared() + squared)
        });
        if is_jolted {
            let fastest =
                linkage.nodes.iter().fold(0.0, |most, node| node.launch.taxicab().greater(most));
            linkage.hold_still(JOLT * JOLT * fastest);
            linkage.constrain();
            for node in self.nodes[group.members()]
                .iter_mut()
                .filter(|node| node.velocity.is_within(MAX_SPEED))
            {
                node.launch = node.velocity;
                let ball = self.bodies.place_of(node.slot);
                self.bodies.set_velocity(ball, node.launch);
            }
        }
    }

    /// Plans again for the group of a ball that has been struck, alerts the balls whose courses
    /// change, and gives their nodes.
    pub fn fly_again(
        &mut self,
        ball: usize,
        settings: &Settings,
        time: f32,
        left: f32,
    ) -> Range<usize> {
        let Some(number) = self.group_of(ball) else { return 0..0 };
        if !self.bodies.is(ball, flags::SOLVED) {
            // A ball that comes to lie on a surface would keep the speed of its mending.
            self.groups[number].mends = false;
            self.load(number);
            if !self.fly(number, settings, time, left) {
                // It coasts until the solver has it.
                for node in self.groups[number].members() {
                    let ball = self.ball_at(node);
                    self.bodies.plan_steady(ball, crate::Vec2::ZERO);
                }
                self.groups[number].is_flying = false;
            }
            self.book.is_hurried |= spare_frames(self.bodies) > 1
                && (!self.groups[number].is_flying || self.frames_wanted(number) * left > HURRIED);
            self.raise_all(number, flags::ALERT);
        }
        self.groups[number].members()
    }

    /// Moves a flying ball's group from its parabolas, which have been followed to `time`, onto its
    /// true path. It then needs a new plan.
    pub fn catch_up(&mut self, ball: usize, surfaces: &Surfaces, time: f32) {
        if let Some(number) = self.group_of(ball) {
            self.land(number, surfaces, time);
        }
    }

    fn land(&mut self, number: usize, surfaces: &Surfaces, time: f32) {
        let group = self.groups[number];
        self.groups[number].is_flying = false;
        let duration = time - group.since;
        let fields = Fields::new(surfaces.edges.settings(), self.forces, self.sources);
        if group.is_flying
            && duration > 0.0
            && self.follow_path(number, &fields, duration, group.substeps)
        {
            for node in &self.nodes[group.members()] {
                let ball = self.bodies.place_of(node.slot);
                let (disc, place) = (
                    Disc::of(self.bodies, ball, time),
                    node.origin + (node.launch * duration + node.bend),
                );
                if !self.bodies.is(ball, flags::LYING | flags::INERT)
                    && node.velocity.is_within(MAX_SPEED)
                    && place.is_within(MAX_COORDINATE)
                {
                    let is_open = surfaces.obstacles.is_empty();
                    let place = if is_open {
                        place
                    } else {
                        disc.position + surfaces.admit(&disc, place - disc.position)
                    };
                    surfaces.edges.move_within(self.bodies, ball, place);
                    self.bodies.set_velocity(ball, node.velocity);
                }
            }
        }
    }

    /// At the end of a frame, which `is_whole` if it has lasted as long as was planned.
    pub fn arrive(&mut self, surfaces: &Surfaces, frame: &Frame, is_whole: bool) {
        self.book.is_hurried = false;
        for number in self.group_numbers() {
            let group = self.groups[number];
            self.brake_spins(&group, frame.length);
            if !group.is_flying {
                self.mend(number, surfaces, frame);
            } else if !is_whole {
                self.land(number, surfaces, frame.length);
            } else {
                for node in &self.nodes[group.members()] {
                    let ball = self.bodies.place_of(node.slot);
                    if !self.bodies.is(ball, flags::LYING | flags::INERT) {
                        self.bodies.set_velocity(ball, node.velocity);
                    }
                }
                if !surfaces.edges.settings().no_sleep && self.is_still(number, frame) {
                    let leader = self.ball_at(group.members().start);
                    group.members().for_each(|node| {
                        self.bodies.fall_asleep(self.bodies.place_of(self.nodes[node].slot), leader)
                    });
                }
            }
        }
    }

    /// A rough ball rubs on its links. Otherwise one that hangs free would spin, and keep all that it
    /// is linked to awake, for ever.
    fn brake_spins(&mut self, group: &Group, duration: f32) {
        if !self.bodies.census().spinning || self.flags_of(group) & flags::ASLEEP != 0 {
            return;
        }
        for bar in &self.bars[group.bars()] {
            let strand = &self.strands[bar.slot as usize];
            for &end in &strand.ends[usize::from(strand.is_anchored())..] {
                let ball = self.bodies.place_of(end);
                let grip = self.bodies.details(ball).friction * strand.tension.abs()
                    / self.bodies.mass(ball);
                let spin = self.bodies.spin[ball];
                self.bodies.spin[ball] -=
                    spin.within(2.0 * PIN * grip * duration / self.bodies.radius(ball));
            }
        }
    }

    fn is_still(&self, number: usize, frame: &Frame) -> bool {
        let group = &self.groups[number];
        group.since == 0.0
            && self.nodes[group.members()].iter().all(|node| {
                let ball = self.bodies.place_of(node.slot);
                let (radius, rim) = (self.bodies.radius(ball), self.bodies.rim(ball));
                let pull = node
                    .pull
                    .length()
                    .greater(LEAST_PULL[usize::from(!group.is_anchored)] * radius);
                let unseen = node.origin.taxicab() * f32::EPSILON;
                let slow = (STILL * (pull * radius).root()).greater(unseen * DIGITS_A_SECOND);
                node.velocity.length_squared() + rim * rim <= slow * slow
                    && node.bend.length() <= slow * frame.length + unseen
                    && (node.velocity - node.launch).length()
                        <= (STILL * pull + node.springs[0] * unseen) * frame.length
                    && !self
                        .bodies
                        .is(ball, flags::BOUND | flags::LYING | flags::HELD | flags::INERT)
            })
    }

    /// Takes out of the solver the groups that touch nothing, and could fly.
    pub fn release_untouched(
        &mut self,
        contacts: &mut Contacts,
        surfaces: &Surfaces,
        frame: &Frame,
    ) {
        let is_candidate = |links: &Self, number: usize| {
            let group = &links.groups[number];
            group.is_tree
                && links.flags_of(group) & (flags::SOLVED | flags::ASLEEP) == flags::SOLVED
        };
        if self.forces.table_friction > 0.0
            || !self.group_numbers().any(|number| is_candidate(self, number))
        {
            return;
        }
        contacts.for_each_listed(self.bodies, false, |bodies, ends, push| {
            for ball in ends.into_iter().flatten().filter(|_| push > 0.0) {
                if !bodies.is(ball, flags::ASLEEP) {
                    bodies.raise(ball, flags::EXPECTING);
                }
            }
        });
        for number in self.group_numbers() {
            let (members, touches) = (self.groups[number].members(), |node: usize| {
                let ball = self.ball_at(node);
                self.bodies.is(ball, flags::EXPECTING)
                    || is_on_surface(surfaces, &Disc::of(self.bodies, ball, 0.0))
            });
            if is_candidate(self, number)
                && !members.clone().any(touches)
                && self.steady_rate(number) * frame.length <= 0.5 * MOST_SUBSTEPS as f32
            {
                members.for_each(|node| {
                    release(self.bodies, self.bodies.place_of(self.nodes[node].slot))
                });
                self.bodies.note_company();
            }
        }
    }
}
