//! A flying group's true path, by Andersen's RATTLE (1983): the leapfrog method, with impulses along
//! the bars that leave them their lengths at the end of each substep. It keeps energy and angular
//! momentum.

use super::groups::{Bar, Group, Linkage, Node};
use super::{Links, Strand};
use crate::forces::Fields;
use crate::frame::GLANCE;
use crate::limits::MAX_GRAVITY;
use crate::simd::Lanes;
use crate::{LinkKind, Vec2};

/// A group that needs more substeps than this for its rods and ropes is left to the solver. Springs
/// that need more are softened.
pub(super) const MOST_SUBSTEPS: u32 = 64;
/// The furthest that a bar turns in a substep, in radians, for each link of its group: the fastest
/// of many has little of their energy.
const TURN_A_LINK: f32 = 0.01;
const LONGEST_TURN: f32 = 0.25;
/// A spring may swing through this many times that angle, but no more than `LONGEST_SWING`.
const SWING_A_TURN: f32 = 10.0;
const LONGEST_SWING: f32 = 0.25;
/// The same for a light ball that quivers between taut bars. Beyond 2 it would grow.
const LONGEST_QUIVER: f32 = 1.4;
/// How fast a bar may go wrong, in its lengths a glance, over its longest turn squared.
const ALLOWED_RATE: f32 = 0.02;
/// The part of the speeds at its ends that rounding leaves it.
const ROUNDING: f32 = 1e-5;
/// A rod's pull mends an error up to this part of its length. A larger one is mended by position,
/// and so is a rope's, which could not stop the balls again.
pub(super) const SLIGHT: f32 = 1e-3;
/// The part of such an error that is mended in a glance, and the furthest that this turns a bar.
const MENDING: f32 = 0.5;
const MENDING_TURN: f32 = 0.2;
/// The part of its energy of motion by which a path may drift in a frame, and be put right.
const MOST_DRIFT: f32 = 0.01;
/// The furthest that a link turns or swings in a frame, in radians, unless it moves its balls by less
/// than `UNSEEN_SWING` radii.
const FRAME_SWING: f32 = 0.5;
const UNSEEN_SWING: f32 = 0.02;
/// The longest rope that is snug, over the distance at which its balls touch.
const SNUG: f32 = 1.01;
/// A ball lighter than this part of its group's heaviest is taken to be so heavy.
const LIGHTEST: f32 = 1e-9;
/// The most that a spring gives a ball in a substep, as a part of what would bring it to rest.
const STIFFEST: f32 = 0.5;

impl Strand {
    /// A spring's pull, softened if a substep cannot follow all the springs at its ends.
    #[inline]
    pub(super) fn spring_force(
        &self,
        ends: [&Node; 2],
        unit: f32,
        [distance, rate]: [f32; 2],
        substep: f32,
    ) -> f32 {
        let ease = |kind: usize, time: f32| {
            (STIFFEST / (ends[0].springs[kind].greater(ends[1].springs[kind]) * time)).lesser(1.0)
        };
        let [stiffness, damping] = self.spring_in(unit);
        let force = stiffness * ease(0, substep * substep) * (distance - self.length)
            + damping * ease(1, substep) * rate;
        force.within(MAX_GRAVITY / ends[0].weight.greater(ends[1].weight))
    }

    /// Its stiffness and damping for a unit of mass.
    #[inline]
    fn spring_in(&self, unit: f32) -> [f32; 2] {
        const LARGEST: f32 = 1e18;
        [(self.stiffness / unit).lesser(LARGEST), (self.damping / unit).lesser(LARGEST)]
    }
}

impl Group {
    fn longest_turn(&self) -> f32 {
        (TURN_A_LINK * self.bars().len() as f32).lesser(LONGEST_TURN)
    }
}

impl Links<'_, '_> {
    /// Finds which of a group's ropes are snug, if balls meet at all.
    pub(super) fn find_snug(&mut self, number: usize, has_pairs: bool) {
        for bar in &self.bars[self.groups[number].hard_bars()] {
            let strand = &mut self.strands[bar.slot as usize];
            strand.is_snug =
                strand.kind == LinkKind::Rope && has_pairs && !strand.is_anchored() && {
                    let [a, b] = strand.ends.map(|end| self.bodies.place_of(end));
                    strand.length <= SNUG * self.bodies.radii(a, b) && self.bodies.can_meet(a, b)
                };
        }
    }

    /// Copies a group's balls and links, as they are now, into its nodes and bars.
    pub(super) fn load(&mut self, number: usize) {
        let (group, bodies) = (&mut self.groups[number], &*self.bodies);
        let members = &mut self.nodes[group.members()];
        group.unit = 0.0;
        for node in &mut *members {
            let ball = bodies.place_of(node.slot);
            (node.origin, node.launch, node.mass) =
                (bodies.position(ball), bodies.velocity(ball), bodies.mass(ball));
            group.unit = group.unit.greater(node.mass);
        }
        let scale = 1.0 / group.unit;
        for node in members {
            node.mass = (node.mass * scale).greater(LIGHTEST);
            (node.weight, node.velocity, node.springs) = (1.0 / node.mass, node.launch, [0.0; 2]);
        }
        let Linkage { nodes, hard, springs } = Linkage::of(group, self.nodes, self.bars);
        for bar in hard.iter_mut().chain(&mut *springs) {
            let (strand, [child, parent]) = (&self.strands[bar.slot as usize], bar.ends());
            let (child, parent) = (nodes[child].origin, nodes[parent].origin);
            bar.first_span = if bar.is_reversed {
                -strand.span([parent, child])
            } else {
                strand.span([child, parent])
            };
            (bar.span, bar.length, bar.is_rope) =
                (bar.first_span, strand.length, strand.kind == LinkKind::Rope && !strand.is_snug);
        }
        for bar in springs {
            let [stiffness, damping] = self.strands[bar.slot as usize].spring_in(group.unit);
            for end in bar.ends() {
                let Node { springs: [stiffnesses, dampings], weight, .. } = &mut nodes[end];
                (*stiffnesses, *dampings) =
                    (*stiffnesses + stiffness * *weight, *dampings + damping * *weight);
            }
        }
    }

    /// The substeps a second in which a loaded group's rods and ropes are steady under their last
    /// tensions.
    pub(super) fn steady_rate(&mut self, number: usize) -> f32 {
        let group = &self.groups[number];
        let Linkage { nodes, hard, .. } = Linkage::of(group, self.nodes, self.bars);
        let quiver = hard.iter().fold(0.0, |most, bar| {
            let [child, parent] = bar.ends().map(|end| nodes[end].weight);
            let tension = self.strands[bar.slot as usize].tension.abs();
            (tension * (child + parent) / bar.length).greater(most)
        });
        (2.0 * quiver / group.unit).root() / LONGEST_QUIVER
    }

    /// Those in which all its links are true as well, given that `steady` rate.
    pub(super) fn true_rate(&mut self, number: usize, steady: f32) -> f32 {
        let group = &self.groups[number];
        let Linkage { nodes, hard, springs } = Linkage::of(group, self.nodes, self.bars);
        let mut turning = 0.0;
        for bar in hard {
            let ([child, parent], scale) = (bar.ends().map(|end| &nodes[end]), 1.0 / bar.length);

            let spin =
                (child.launch - parent.launch).length_squared() * scale + child.pull.taxicab();
            turning = (spin * scale).greater(turning);
        }
        let (turn, mut swinging) = (group.longest_turn(), 0.0);
        for node in nodes.iter().take(if springs.is_empty() { 0 } else { usize::MAX }) {
            swinging =
                (2.0 * node.springs[0]).root().greater(2.0 * node.springs[1]).greater(swinging);
        }
        let swing = SWING_A_TURN * turn;
        let fastest = (turning.root() / turn).greater(swinging / swing.lesser(LONGEST_SWING));
        fastest.greater(steady * (LONGEST_QUIVER / swing).greater(1.0))
    }

    /// The frames a second in which a loaded group's balls stay close to their parabolas.
    pub(super) fn frames_wanted(&mut self, number: usize) -> f32 {
        let group = &self.groups[number];
        let Linkage { nodes, hard, springs } = Linkage::of(group, self.nodes, self.bars);
        let (mut fastest, hard_count) = (0.0, hard.len());
        for (at, bar) in hard.iter().chain(&*springs).enumerate() {
            let ([child, parent], strand) =
                (bar.ends().map(|end| &nodes[end]), &self.strands[bar.slot as usize]);
            let (speed, distance) =
                ((child.launch - parent.launch).length(), bar.first_span.length());
            let rate = if at < hard_count {
                speed / bar.length
            } else {
                (2.0 * child.springs[0].greater(parent.springs[0])).root()
            };
            // How far its balls swing, if that is their rate.
            let reach =
                speed / rate + if at < hard_count { 0.0 } else { (distance - bar.length).abs() };
            let radius = self.bodies.radius(self.bodies.place_of(strand.ends[0]));
            if reach > UNSEEN_SWING * radius {
                fastest = rate.greater(fastest);
            }
        }
        fastest / FRAME_SWING
    }

    /// Takes a loaded group along its path. Its nodes are left with their bends and last velocities,
    /// and its links with their tensions. Says whether its bars held.
    pub(super) fn follow_path(
        &mut self,
        number: usize,
        fields: &Fields,
        duration: f32,
        substeps: u32,
    ) -> bool {
        let group = &self.groups[number];
        let (mut linkage, substep) =
            (Linkage::of(group, self.nodes, self.bars), duration / substeps as f32);
        let rate = ALLOWED_RATE * group.longest_turn() * group.longest_turn() / GLANCE;
        let (part, mut is_amiss) = ((duration / GLANCE).lesser(1.0), false);
        for node in &mut *linkage.nodes {
            (node.velocity, node.bend) = (node.launch, Vec2::ZERO);
        }
        for bar in &mut *linkage.hard {
            let (distance, [child, parent]) =
                (bar.first_span.length(), bar.ends().map(|end| &linkage.nodes[end]));
            let (error, slight) = (distance - bar.length, SLIGHT * bar.length);
            bar.span = if distance > 0.0 || bar.is_rope {
                bar.first_span
            } else {
                Vec2::new(bar.length, 0.0)
            };
            bar.scale =
                1.0 / if bar.is_rope { distance.greater(bar.length) } else { bar.span.length() };
            bar.error = match bar.is_rope {
                true => error.lesser(0.0) * (0.5 + 0.5 * distance * bar.scale),
                false => {
                    if error.abs() <= slight {
                        error * part
                    } else {
                        0.0
                    }
                }
            };
            (bar.impulse, bar.impulses) = (0.0, 0.0);
            is_amiss |= if bar.is_rope { error } else { error.abs() } > slight;
            bar.is_taut =
                !bar.is_rope || (self.strands[bar.slot as usize].tension > 0.0 && error > -slight);
            bar.allowed =
                rate * bar.length + ROUNDING * (child.launch.taxicab() + parent.launch.taxicab());
        }
        linkage.springs.iter_mut().for_each(|bar| bar.span = bar.first_span);

        let (mut has_held, mut is_lossless, mut work) = (true, true, 0.0);
        for number in 0..=substeps {
            let (is_first, is_last) = (number == 0, number == substeps);
            let kick = if is_first || is_last { 0.5 * substep } else { substep };
            let travel = if is_first { 0.0 } else { substep };
            linkage.move_on(travel, (!is_last).then_some(substep));
            for bar in &mut *linkage.springs {
                let relative = bar.relative(linkage.nodes);
                bar.span += relative * travel;
                let (normal, distance) = bar.span.direction().unwrap_or_default();
                // The velocities are those of half a substep ago, and so are carried on.
                let (rate, ahead) = (relative.dot(normal), [0.0, 1.0, 0.5][number.min(2) as usize]);
                let now = if is_first { rate } else { rate + (rate - bar.wanted) * ahead };
                let ends = bar.ends().map(|end| &linkage.nodes[end]);
                let force = self.strands[bar.slot as usize].spring_force(
                    ends,
                    group.unit,
                    [distance, now],
                    substep,
                );
                (bar.normal, bar.wanted, bar.impulse) = (normal, rate, -force * kick);
            }
            for node in
                linkage.nodes[..group.members().len()].iter_mut().filter(|_| !fields.is_uniform())
            {
                let (ball, force) =
                    (self.bodies.place_of(node.slot), self.fittings[node.slot as usize].force);
                let flown = node.launch * (substep * number as f32)
                    + node.bend
                    + (node.velocity - node.launch) * travel;
                let course = [node.origin + flown, node.velocity];
                let pull = fields.on_linked(self.bodies, ball, force, course, substep);
                // The rest of the work is that of the last pull, all the way.
                work += node.mass * (node.pull - pull).dot(flown - node.velocity * (0.5 * travel));
                node.pull = pull;
            }
            for node in &mut *linkage.nodes {
                node.bend += (node.velocity - node.launch) * travel;
                node.velocity += node.pull * kick;
            }
            linkage.springs.iter().for_each(|bar| bar.shove(linkage.nodes, bar.impulse));
            has_held &= linkage.constrain();
            is_lossless &= linkage.hard.iter().all(|bar| {
                bar.is_taut && !(is_first && bar.is_rope && bar.error < -bar.allowed * GLANCE)
            });
        }
        if linkage.springs.is_empty() {
            linkage.keep_energy(duration, work, group.is_anchored, is_lossless);
        }
        let to_force = -2.0 * group.unit / substep;
        for bar in &mut *linkage.hard {
            // The jerk of a snap is no lasting tension.
            bar.impulse = bar.impulse.within(bar.impulses.abs() / (substeps as f32 - 0.5));
        }
        for bar in linkage.hard.iter().chain(&*linkage.springs) {
            let (strand, force) = (&mut self.strands[bar.slot as usize], bar.impulse * to_force);
            let direction = if bar.is_reversed { -bar.normal } else { bar.normal };
            // The solver starts from these, even if the path has run wild.
            let is_sound = force.is_finite() && direction.is_within(Vec2::LONGEST_UNIT);
            (strand.tension, strand.direction) =
                if is_sound { (force + 0.0, direction) } else { (0.0, Vec2::ZERO) };
        }
        if is_amiss && group.mends {
            linkage.mend(MENDING * part);
        }
        has_held
    }
}

impl Linkage<'_> {
    /// Moves the rods and ropes on by the last `travel` seconds, and has them keep their lengths
    /// for a `substep`, or just now.
    #[inline]
    fn move_on(&mut self, travel: f32, substep: Option<f32>) {
        let (rate, half) = substep.map_or((0.0, 0.0), |substep| (1.0 / substep, 0.5 * substep));
        for bar in &mut *self.hard {
            let shift = bar.relative(self.nodes) * travel;
            let error = bar.error + shift.dot(bar.span + shift * 0.5) * bar.scale;
            (bar.span, bar.error) =
                (bar.span + shift, if bar.is_rope { error.lesser(0.0) } else { error });
            bar.impulses += bar.impulse;
            (bar.normal, bar.curve, bar.impulse) = (bar.span * bar.scale, half * bar.scale, 0.0);
            bar.bias = if substep.is_some() || bar.is_taut { bar.error * rate } else { f32::MIN };
        }
    }

    /// A number of substeps that changes from frame to frame lets the energy drift. This scales the
    /// motion back to what it should be, or no more than that if a rope may have snapped taut.
    fn keep_energy(&mut self, duration: f32, work: f32, is_anchored: bool, is_lossless: bool) {
        let (mut gained, mut momentum, mut mass) = (-2.0 * work, Vec2::ZERO, 0.0);
        for node in &*self.nodes {
            let work = node.pull.dot(node.launch * duration + node.bend);
            gained += node.mass
                * ((node.velocity - node.launch).dot(node.velocity + node.launch) - 2.0 * work);
            (momentum, mass) = (momentum + node.velocity * node.mass, mass + node.mass);
        }
        let drift = if is_anchored { Vec2::ZERO } else { momentum / mass };
        let motion = self
            .nodes
            .iter()
            .map(|node| node.mass * (node.velocity - drift).length_squared())
            .sum::<f32>();
        let excess = gained / motion;
        if excess > 0.0 || (is_lossless && excess > -MOST_DRIFT) {
            let slowing = (0.5 * excess).lesser(MOST_DRIFT);
            self.nodes
                .iter_mut()
                .for_each(|node| node.velocity -= (node.velocity - drift) * slowing);
        }
    }

    /// Has the rods, and the ropes that are at their lengths, keep those just now.
    pub fn hold_still(&mut self, allowed: f32) {
        for bar in &mut *self.hard {
            let (normal, distance) = bar.span.direction().unwrap_or((Vec2::new(1.0, 0.0), 0.0));
            bar.is_taut = !bar.is_rope || distance >= (1.0 - SLIGHT) * bar.length;
            let bias = if bar.is_taut { 0.0 } else { f32::MIN };
            *bar = Bar { normal, bias, curve: 0.0, allowed, impulse: 0.0, ..*bar };
        }
    }

    /// Bends the nodes' paths so as to undo a part of the bars' errors, and leaves their velocities.
    fn mend(&mut self, part: f32) {
        self.hold_still(0.0);
        for bar in &mut *self.hard {
            let error =
                (bar.span.length() - bar.length) * part - bar.normal.dot(bar.relative(self.nodes));
            bar.bias = if bar.is_taut { error } else { f32::MIN };
        }
        // The changes of velocity are taken as shifts.
        self.solve(0.0);
        let turns = self.hard.iter().map(|bar| {
            let [child, parent] = bar.ends().map(|end| self.nodes[end].change);
            bar.normal.cross(child - parent).abs() / bar.span.length().greater(bar.length)
        });
        let scale = (MENDING_TURN / turns.fold(0.0, f32::greater)).lesser(1.0);
        for node in &mut *self.nodes {
            (node.velocity, node.bend) =
                (node.velocity - node.change, node.bend + node.change * scale);
        }
    }
}
