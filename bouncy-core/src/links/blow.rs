//! An impact on a linked ball, which its rods and taut ropes pass on at once.

use super::Links;
use super::groups::{Bar, Linkage, Node};
use crate::Vec2;
use crate::bodies::flags;
use crate::simd::Lanes;

/// The part of a struck ball's change of velocity that its bars may leave unshared.
const ALLOWED: f32 = 1e-5;
/// The bars that a group with loops visits, in whole sweeps. The solver shares out the rest.
const VISITS: usize = 8192;
/// Links make a ball at most this many times as hard to move.
const MOST_HELD: f32 = 1e6;
/// A rope has no part in an impact if it is going slack at this part of the change in the approach.
const SLACKENING: f32 = 0.01;
/// A solved ball need not search again for this part of the change in the approach.
const UNNOTICED: f32 = 0.02;
/// Links share a free ball's impact only if they can make this part of the change in the approach.
/// It would otherwise come again without end, so the two balls take it alone.
const LEAST_CHANGE: f32 = 0.25;

/// What a unit impulse does.
struct Response {
    /// By how much it parts the two sides.
    parting: f32,
    /// The same if the bars were solved exactly, and otherwise so much more that no energy is gained.
    give: f32,
    /// The work that it has the bars do, since those in the solver are never quite rigid.
    work: f32,
}

/// An impact on a ball from another, or from a surface.
pub(crate) struct Blow {
    pub ball: usize,
    pub other: Option<usize>,
    /// Towards the ball.
    pub normal: Vec2,
    /// By how much their approach is to lessen.
    pub change: f32,
    pub friction: f32,
    /// The surface's speed along the tangent.
    pub passing: f32,
}

impl Blow {
    /// Each ball, and the sign of the impulse on it.
    fn sides(&self) -> impl Iterator<Item = (usize, f32)> {
        core::iter::once((self.ball, 1.0)).chain(self.other.map(|other| (other, -1.0)))
    }
}

impl Links<'_, '_> {
    /// Gives the effective mass, or `None` if no link has a part in it.
    pub fn strike(&mut self, blow: &Blow) -> Option<f32> {
        let first = self.group_of(blow.ball);
        let groups = [
            first,
            blow.other.and_then(|other| self.group_of(other)).filter(|&it| Some(it) != first),
        ];
        groups[0].or(groups[1])?;
        groups.into_iter().flatten().for_each(|number| self.load(number));
        // Impulses are in this mass.
        let unit =
            blow.sides().fold(f32::MAX, |least, (ball, _)| self.bodies.mass(ball).lesser(least));

        let Response { parting, give, work } = self.respond(blow, groups, blow.normal, unit);
        let push = (blow.change - 2.0 * work).greater(0.0) / give;
        let has_free = blow.sides().any(|(ball, _)| !self.bodies.is(ball, flags::SOLVED));
        if has_free && push * parting < LEAST_CHANGE * blow.change {
            return None;
        }
        self.deliver(blow, groups, blow.normal, push, unit);

        let tangent = blow.normal.perp();
        let slips = blow.sides().map(|(ball, sign)| {
            sign * self.bodies.velocity(ball).dot(tangent) - self.bodies.rim(ball)
        });
        let slip = slips.sum::<f32>() - blow.passing;
        if blow.friction * push * slip != 0.0 {
            let way = tangent * -slip.signum();
            let turning =
                blow.sides().map(|(ball, _)| 2.0 * unit / self.bodies.mass(ball)).sum::<f32>();
            let Response { give, work, .. } = self.respond(blow, groups, way, unit);
            let slide =
                ((slip.abs() - work).greater(0.0) / (give + turning)).lesser(blow.friction * push);
            self.deliver(blow, groups, way, slide, unit);
            for (ball, _) in blow.sides() {
                self.bodies
                    .turn(ball, 2.0 * slide * slip.signum() * (unit / self.bodies.mass(ball)));
            }
        }
        Some(unit / give)
    }

    /// Leaves in the groups' nodes the velocities that a unit impulse gives.
    fn respond(
        &mut self,
        blow: &Blow,
        groups: [Option<usize>; 2],
        way: Vec2,
        unit: f32,
    ) -> Response {
        for group in groups.into_iter().flatten().map(|number| &self.groups[number]) {
            self.nodes[group.members()].iter_mut().for_each(|node| node.velocity = Vec2::ZERO);
        }
        let (mut parting, mut bare) = (0.0, 0.0);
        for (ball, sign) in blow.sides() {
            let weight = unit / self.bodies.mass(ball);
            match self.node_of(ball) {
                Some(node) => self.nodes[node].velocity = way * (sign * weight),
                None => parting += weight,
            }
            bare += weight;
        }
        let (mut energy, mut work) = (parting, 0.0);
        for group in groups.into_iter().flatten().map(|number| &self.groups[number]) {
            let mut linkage = Linkage::of(group, self.nodes, self.bars);
            linkage.hold_still(ALLOWED);
            let lengthening = |bar: &Bar, nodes: &[Node]| {
                bar.normal.dot(nodes[bar.ends()[0]].launch - nodes[bar.ends()[1]].launch)
            };
            for bar in &mut *linkage.hard {
                if bar.is_rope && lengthening(bar, linkage.nodes) < -SLACKENING * blow.change {
                    (bar.is_taut, bar.bias) = (false, f32::MIN);
                }
            }
            if group.is_tree {
                linkage.constrain();
            } else {
                linkage.relax(VISITS / linkage.hard.len() + 1);
            }
            work += group.unit / unit
                * linkage
                    .hard
                    .iter()
                    .map(|bar| bar.impulse * lengthening(bar, linkage.nodes))
                    .sum::<f32>();
            for node in &mut self.nodes[group.members()] {
                node.velocity =
                    if node.velocity.is_within(MOST_HELD) { node.velocity } else { Vec2::ZERO };
                energy += node.velocity.length_squared()
                    * self.bodies.mass(self.bodies.place_of(node.slot))
                    / unit;
            }
        }
        for (ball, sign) in blow.sides() {
            parting +=
                self.node_of(ball).map_or(0.0, |node| sign * self.nodes[node].velocity.dot(way));
        }
        let give = parting.greater(energy).greater(bare / MOST_HELD);
        Response { parting, give, work: work.greater(0.0) }
    }

    fn deliver(
        &mut self,
        blow: &Blow,
        groups: [Option<usize>; 2],
        way: Vec2,
        impulse: f32,
        unit: f32,
    ) {
        for (ball, sign) in blow.sides() {
            if self.node_of(ball).is_none() {
                let velocity = self.bodies.velocity(ball)
                    + way * (sign * impulse * (unit / self.bodies.mass(ball)));
                self.bodies.set_velocity(ball, velocity);
            }
        }
        for node in groups.into_iter().flatten().flat_map(|number| self.groups[number].members()) {
            let node = &mut self.nodes[node];
            let (ball, change) = (self.bodies.place_of(node.slot), node.velocity * impulse);
            // Friction comes next, and must see any rope that this has left going slack.
            node.launch = self.bodies.velocity(ball) + change;
            self.bodies.set_velocity(ball, node.launch);
            self.bodies.raise(
                ball,
                if change.taxicab() > UNNOTICED * blow.change { flags::ALERT } else { 0 },
            );
        }
    }
}
