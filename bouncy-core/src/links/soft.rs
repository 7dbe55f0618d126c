//! The links of groups that the solver has. A rod or a rope is a spring and a dashpot, as a contact
//! is, and its island is made stiff enough for its tension.

use super::groups::{Bar, Group, Linkage};
use super::{Links, Strand};
use crate::bodies::{Columns, flags};
use crate::forces::{Fields, Plan};
use crate::frame::Frame;
use crate::islands::Stiffness;
use crate::simd::{Lanes, Row, Wide};
use crate::solver::{Softness, idle_shift};
use crate::storage::Settings;
use crate::surfaces::{Disc, Surfaces};
use crate::{Vec2, vec2};

/// The stretch that an island's stiffness aims under, as a part of a link's length.
const STRETCH: f32 = 0.003;
/// A group softens only to a spring this much stiffer than it needs, or its sway would be pumped.
const SOFTENING_MARGIN: f32 = 3.0;
/// No tension counts beyond this many times what could lift or stop all the waking balls within a
/// radius. More comes only of links that fight each other.
const MOST_LEVERAGE: f32 = 10.0;
/// The furthest that a bar turns in a substep, and that a spring swings, in radians.
const LONGEST_TURN: f32 = 0.05;
const LONGEST_SWING: f32 = 0.15;
/// A bar is a spring while its stretch is within this factor of what its tension explains. Any more
/// would fling its balls, and beyond `SLOP` of its length is mended by position.
const BAND: f32 = 1.25;
const SLOP: f32 = 1e-3;
/// No bar yields beyond this part of its length, whatever its tension.
const YIELDING: f32 = 0.015;
const MENDING_SWEEPS: usize = 16;

/// A linked ball is still below this part of √(acceleration × radius). A slow swing would pass for
/// still by the measure of a pile.
const STILL: f32 = 0.005;
/// Below this many of its coordinates' last digits in a substep, a ball does not move at all.
const DIGITS: f32 = 1.0;
/// A bar yields to a tension that would move its ends by more than this part of its length in a
/// substep, since they would then quiver ever more widely.
const STEADIEST: f32 = 0.25;
/// It keeps a tension finite.
const STRONGEST: f32 = 1e36;

/// The balls of a link. An anchor has none.
#[derive(Clone, Copy)]
struct Ends(usize, Option<usize>);

impl Ends {
    /// The first ball's velocity as seen from the other end, and the two inverse masses.
    #[inline(always)]
    fn motion(self, motions: &[Row]) -> (Vec2, f32, f32) {
        let ([ax, ay, _, wa], [bx, by, _, wb]) =
            (motions[self.0], self.1.map_or([0.0; 4], |other| motions[other]));
        (vec2(ax - bx, ay - by), wa, wb)
    }

    /// Takes a momentum from the first ball, and gives it to the other.
    #[inline(always)]
    fn pull(self, motions: &mut [Row], momentum: Vec2) {
        let mut give = |ball: usize, sign: f32| {
            let [x, y, _, weight] = &mut motions[ball];
            (*x, *y) = (*x + momentum.x * (sign * *weight), *y + momentum.y * (sign * *weight));
        };
        give(self.0, -1.0);
        self.1.inspect(|&other| give(other, 1.0));
    }
}

impl Strand {
    /// The stretch that its tension explains, if it is a spring of this stiffness.
    #[inline(always)]
    fn explained(&self, spring: f32) -> f32 {
        (BAND * self.tension / spring).within(YIELDING * self.length)
    }
}

impl Links<'_, '_> {
    #[inline(always)]
    fn ends(&self, strand: &Strand) -> Ends {
        let [ball, other] = strand.ends;
        Ends(self.bodies.place_of(ball), (other != ball).then(|| self.bodies.place_of(other)))
    }

    #[inline]
    fn is_solved(&self, group: &Group) -> bool {
        self.flags_of(group) & (flags::SOLVED | flags::ASLEEP) == flags::SOLVED
    }

    /// Visits each group of a tier.
    #[inline(always)]
    fn for_tier(&mut self, stiffness: Stiffness, mut visit: impl FnMut(&mut Self, Group)) {
        for number in self.group_numbers() {
            let group = self.groups[number];
            if self.is_solved(&group) && Stiffness::from_bits(self.flags_of(&group)) == stiffness {
                visit(self, group);
            }
        }
    }

    pub fn for_solved(&mut self, visit: &mut dyn FnMut(&mut Columns, usize, usize)) {
        for number in self.group_numbers() {
            let group = self.groups[number];
            for bar in if self.is_solved(&group) { group.bars() } else { 0..0 } {
                let Ends(ball, other) = self.ends(&self.strands[self.bars[bar].slot as usize]);
                visit(self.bodies, ball, other.unwrap_or(ball));
            }
        }
    }

    /// At the start of a frame, makes each solved group as stiff as its links need.
    pub fn stiffen(&mut self, frame: &Frame) {
        let strongest = MOST_LEVERAGE * frame.vigour / self.bodies.census().mean_radius;
        for number in self.group_numbers() {
            let group = self.groups[number];
            if !self.is_solved(&group) {
                continue;
            }
            let Linkage { nodes, hard, .. } = Linkage::of(&group, self.nodes, self.bars);
            let mut spring = 0.0;
            for bar in hard {
                let [child, parent] = bar.ends().map(|end| &nodes[end]);
                let tension =
                    self.strands[bar.slot as usize].tension.abs().lesser(strongest) / group.unit;
                let turning = (child.launch - parent.launch).length() / bar.length;
                spring = (tension * child.weight.greater(parent.weight) / (STRETCH * bar.length))
                    .greater(Stiffness::spring(turning / LONGEST_TURN))
                    .greater(spring);
            }
            let (mut softest, mut stiffest) = (None, Stiffness::SOFTEST);
            for node in &self.nodes[group.members()] {
                let swinging = (2.0 * node.springs[0]).root().greater(node.springs[1]);
                spring = Stiffness::spring(swinging / LONGEST_SWING).greater(spring);
                let ball = self.bodies.place_of(node.slot);
                let own = Stiffness::of(self.bodies, ball);
                (softest, stiffest) = (Some(softest.unwrap_or(own).min(own)), stiffest.max(own));
                let unseen = node.origin.taxicab() * (DIGITS * f32::EPSILON * own.frequency());
                let slow = (STILL * STILL * frame.pull * self.bodies.radius(ball))
                    .greater(unseen * unseen);
                self.bodies.raise(
                    ball,
                    if node.launch.length_squared() > slow { flags::MOVED } else { 0 },
                );
            }
            let needed = Stiffness::at_least(spring).max(stiffest);
            self.groups[number].ample = Stiffness::at_least(SOFTENING_MARGIN * spring).min(needed);
            if softest != Some(needed) {
                group.members().for_each(|node| {
                    needed.give_to(self.bodies, self.bodies.place_of(self.nodes[node].slot))
                });
                self.bodies.note_company();
            }
        }
    }

    /// A review knows only of contacts, and may have softened a group too far.
    pub fn keep_stiff(&mut self) {
        for number in self.group_numbers() {
            let group = self.groups[number];
            for node in if self.is_solved(&group) { group.members() } else { 0..0 } {
                let ball = self.ball_at(node);
                if Stiffness::of(self.bodies, ball) < group.ample {
                    group.ample.give_to(self.bodies, ball);
                    self.bodies.note_company();
                }
            }
        }
    }

    /// Adds each link's force to rows that hold accelerations. Only the `kept` part of a tension that
    /// no stretch explains lasts, as with a contact.
    pub fn warm_start(&mut self, stiffness: Stiffness, motions: &mut [Row], kept: f32) {
        self.for_tier(stiffness, |links, group| {
            for bar in links.bars[group.hard_bars()].iter().filter(|_| kept < 1.0) {
                let (_, wa, wb) = links.ends(&links.strands[bar.slot as usize]).motion(motions);
                let strand = &mut links.strands[bar.slot as usize];
                let stretch =
                    (bar.first_span.length() - bar.length).abs().lesser(STRETCH * bar.length)
                        + SLOP * bar.length;
                let explained = stretch * Stiffness::spring(stiffness.frequency()) / wa.greater(wb);
                strand.tension =
                    strand.tension.within(explained.greater(kept * strand.tension.abs()));
            }
            for bar in &links.bars[group.bars()] {
                let strand = &links.strands[bar.slot as usize];
                links.ends(strand).pull(motions, strand.direction * strand.tension);
            }
        });
    }

    /// Turns each link's force to where its balls are now, and gives each spring its own.
    pub fn measure(
        &mut self,
        stiffness: Stiffness,
        settings: &Settings,
        motions: &mut [Row],
        [substep, length]: [f32; 2],
    ) {
        let fields = Fields::new(settings, self.forces, self.sources);
        self.for_tier(stiffness, |links, group| {
            if fields.has_air() {
                links.follow_air(&group, &fields, motions, [substep, length]);
            }
            for at in group.bars() {
                let slot = links.bars[at].slot as usize;
                let (ends, span) = (links.ends(&links.strands[slot]), links.span(slot));
                let (bar, strand) = (&mut links.bars[at], &mut links.strands[slot]);
                let (direction, distance) = span.direction().unwrap_or((vec2(1.0, 0.0), 0.0));
                let before = strand.direction * strand.tension;
                if at >= group.hard_bars().end {
                    let other = ends.1.map_or(Vec2::ZERO, |other| links.bodies.velocity(other));
                    let rate = (links.bodies.velocity(ends.0) - other).dot(direction);
                    let nodes = bar.ends().map(|end| &links.nodes[group.members().start + end]);
                    strand.tension = group.unit
                        * strand.spring_force(nodes, group.unit, [distance, rate], substep);
                }
                (bar.error, bar.curve) =
                    (distance - bar.length, 0.5 * substep / distance.greater(bar.length));
                strand.direction = direction;
                ends.pull(motions, (direction * strand.tension - before) * substep);
            }
        });
    }

    /// A spring may swing within a frame, and would be driven by drag that did not turn with it.
    fn follow_air(
        &mut self,
        group: &Group,
        fields: &Fields,
        motions: &mut [Row],
        [substep, length]: [f32; 2],
    ) {
        for node in &self.nodes[group.members()] {
            let (ball, force) =
                (self.bodies.place_of(node.slot), self.fittings[node.slot as usize].force);
            let (plan, [x, y, ..]) = (self.bodies.plan::<f32>(ball), &mut motions[ball]);
            // The other forces stay those of the middle of the frame.
            let course = [node.origin + node.launch * (0.5 * length), self.bodies.velocity(ball)];
            let acceleration =
                Wide::splat(fields.on_linked(self.bodies, ball, force, course, substep));
            let change = (acceleration - plan.acceleration) * substep;
            (*x, *y) = (*x + change.x, *y + change.y);
            self.bodies.set_plan(ball, Plan { acceleration, ..plan });
        }
    }

    /// Corrects each rod's and rope's tension, and says whether all the changes were negligible.
    pub fn hold(
        &mut self,
        stiffness: Stiffness,
        motions: &mut [Row],
        softness: Softness,
        negligible: f32,
    ) -> bool {
        let mut is_settled = true;
        self.for_tier(stiffness, |links, group| {
            for at in group.hard_bars() {
                let ends = links.ends(&links.strands[links.bars[at].slot as usize]);
                let (bar, (relative, wa, wb)) = (&mut links.bars[at], ends.motion(motions));
                let strand = &mut links.strands[bar.slot as usize];
                let across = strand.direction.cross(relative);
                let lengthening = strand.direction.dot(relative) + bar.curve * across * across;
                let spring = softness.spring / wa.greater(wb);
                let explained = strand.explained(spring);
                let is_slack = bar.is_rope && bar.error < 0.0;
                let overrun =
                    if is_slack { lengthening + bar.error * softness.rate } else { lengthening };
                let stretch = if bar.error * explained > 0.0 { bar.error } else { 0.0 };
                let is_sprung = !is_slack && stretch.abs() <= explained.abs();
                let relaxing = if is_sprung {
                    (stretch * spring - strand.tension) * softness.leak
                } else {
                    0.0
                };
                let tension = (strand.tension + relaxing + overrun * softness.gain / (wa + wb))
                    .within(
                        (STEADIEST * bar.length * softness.rate * softness.rate / (wa + wb))
                            .lesser(STRONGEST),
                    );
                let tension = if bar.is_rope { tension.greater(0.0) } else { tension };
                let impulse = (tension - strand.tension) * softness.substep;
                strand.tension = tension;
                ends.pull(motions, strand.direction * impulse);
                is_settled &= impulse * impulse * (wa + wb) <= negligible;
            }
        });
        is_settled
    }

    /// Undoes, by position, the errors of a solved group's rods and ropes that no tension explains.
    pub(super) fn mend(&mut self, number: usize, surfaces: &Surfaces, frame: &Frame) {
        let group = self.groups[number];
        let excess = |error: f32, allowed: f32, is_rope: bool| {
            let excess = error - error.within(allowed);
            if is_rope { excess.greater(0.0) } else { excess }
        };
        if !self.is_solved(&group) {
            return;
        }
        let spring = Stiffness::spring(Stiffness::from_bits(self.flags_of(&group)).frequency());
        for at in group.hard_bars() {
            let strand = &self.strands[self.bars[at].slot as usize];
            let Ends(ball, other) = self.ends(strand);
            let mass = self.bodies.mass(ball).lesser(self.bodies.mass(other.unwrap_or(ball)));
            self.bars[at].allowed =
                strand.explained(spring * mass).abs().greater(SLOP * strand.length);
        }
        let hard = &self.bars[group.hard_bars()];
        let is_true = |bar: &Bar| {
            excess(self.span(bar.slot as usize).length() - bar.length, bar.allowed, bar.is_rope)
                == 0.0
        };
        if hard.iter().all(is_true) {
            return;
        }
        self.load(number);
        let Linkage { nodes, hard, .. } = Linkage::of(&group, self.nodes, self.bars);
        // The nodes' velocities stand for their shifts.
        nodes.iter_mut().for_each(|node| node.velocity = Vec2::ZERO);
        for _ in 0..MENDING_SWEEPS {
            for bar in &mut *hard {
                let ([child, parent], span) = (bar.ends(), bar.span + bar.relative(nodes));
                let distance;
                (bar.normal, distance) = span.direction().unwrap_or((vec2(1.0, 0.0), 0.0));
                let excess = excess(distance - bar.length, bar.allowed / BAND, bar.is_rope);
                bar.shove(nodes, -excess / (nodes[child].weight + nodes[parent].weight));
            }
        }
        for node in &self.nodes[group.members()] {
            let ball = self.bodies.place_of(node.slot);
            let disc = Disc::of(self.bodies, ball, frame.length);
            // Half a radius at a time, so that it passes no other ball's centre.
            let shift = node.velocity * (0.5 * disc.radius / node.velocity.length()).lesser(1.0);
            if shift.taxicab() > 0.0 && !self.bodies.is(ball, flags::INERT) {
                let shift = surfaces.admit(&disc, shift);
                surfaces.edges.move_within(self.bodies, ball, disc.position + shift);
                if shift.length() > idle_shift(frame) * disc.radius {
                    self.bodies.raise(ball, flags::MOVED);
                    self.bodies.note_company();
                }
            }
        }
    }
}
