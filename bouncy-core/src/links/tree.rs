//! The impulses that hold a tree of rods and ropes, found at once.
//!
//! From the leaves in, each ball takes on the mass of all that hangs from it, as that is felt along
//! each bar. From the roots out, each bar's impulse then follows from its parent's motion. It is
//! Featherstone's articulated-body method for point masses, and is exact for any mass ratio.

use super::groups::{Bar, Linkage, Node};
use crate::simd::Lanes;
use crate::{Vec2, vec2};

/// Rounds in which ropes may come taut or slack, and bars close on their curved paths.
const MOST_ROUNDS: usize = 16;

impl Node {
    /// The inverse of its inertia, as a multiple of [`adjugate`](Self::adjugate) over this.
    #[inline(always)]
    fn determinant(&self) -> f32 {
        let [xx, xy, yy] = self.inertia;
        // Rounding may take all of it, but the ball has its own mass in every direction.
        (xx * yy - xy * xy).greater(self.mass * (xx + yy - self.mass))
    }

    #[inline(always)]
    fn adjugate(&self, vector: Vec2) -> Vec2 {
        let [xx, xy, yy] = self.inertia;
        vec2(yy * vector.x - xy * vector.y, xx * vector.y - xy * vector.x)
    }
}

impl Bar {
    #[inline(always)]
    fn excess(&self, relative: Vec2) -> f32 {
        self.bias + relative.dot(self.normal + relative * self.curve)
    }
}

impl Linkage<'_> {
    /// Changes the nodes' velocities so that no taut bar has an excess, to the first order. A rope
    /// whose excess is over `tautening` times what it is allowed comes taut first. Says whether all
    /// is then as it should be.
    #[inline]
    pub fn solve(&mut self, tautening: f32) -> bool {
        let nodes = &mut *self.nodes;
        for node in &mut *nodes {
            (node.inertia, node.change) = ([node.mass, 0.0, node.mass], Vec2::ZERO);
        }
        for bar in self.hard.iter_mut().rev() {
            let ([child, parent], normal) = (bar.ends(), bar.normal);
            let excess = bar.excess(bar.relative(nodes));
            bar.is_taut |= excess > tautening * bar.allowed;
            let child = &mut nodes[child];
            let (determinant, give) = (child.determinant(), child.adjugate(normal));
            let inverse = 1.0 / determinant;
            // Each bar waits for the last one's inertia, so what does not depend on that comes first.
            let ([xx, xy, yy], square) =
                (child.inertia, [normal.x * normal.x, normal.x * normal.y, normal.y * normal.y]);
            let across = yy * square[0] + xx * square[2] - xy * (2.0 * square[1]);
            bar.mass = if bar.is_taut { determinant / across } else { 0.0 };
            child.change = child.adjugate(child.change) * inverse;
            (bar.give, bar.wanted) = (
                give * inverse,
                if bar.is_taut { -excess - normal.dot(child.change) } else { 0.0 },
            );
            let parent = &mut nodes[parent];
            parent.inertia = core::array::from_fn(|at| parent.inertia[at] + square[at] * bar.mass);
            parent.change -= normal * bar.mass * bar.wanted;
        }
        for node in &mut *nodes {
            if node.is_root() {
                node.change = node.adjugate(node.change) / node.determinant();
                node.velocity += node.change;
            } else if node.weight == 0.0 {
                node.change = Vec2::ZERO;
            }
        }
        let mut is_settled = true;
        for bar in &mut *self.hard {
            let [child, parent] = bar.ends();
            let Node { change, velocity, .. } = nodes[parent];
            let (child, impulse) =
                (&mut nodes[child], bar.mass * (bar.wanted + bar.normal.dot(change)));
            child.change += bar.give * impulse;
            child.velocity += child.change;
            bar.impulse += impulse;
            let excess = bar.excess(child.velocity - velocity);
            is_settled &= (if bar.is_taut { excess.abs() } else { excess } <= bar.allowed)
                & !(bar.is_rope & (bar.impulse > 0.0));
        }
        is_settled
    }

    /// Solves until no rope pushes and no bar has an excess, and says whether that came about.
    pub fn constrain(&mut self) -> bool {
        for round in 0..MOST_ROUNDS {
            // Ropes that are all but taut start so, or they would come taut one in each round.
            if self.hard.is_empty() || self.solve(if round == 0 { -1.0 } else { 1.0 }) {
                return true;
            }
            for bar in self.hard.iter_mut().filter(|bar| bar.is_rope && bar.impulse > 0.0) {
                bar.shove(self.nodes, -bar.impulse);
                (bar.impulse, bar.is_taut) = (0.0, false);
            }
        }
        false
    }

    /// The same where there are loops, a bar at a time.
    pub fn relax(&mut self, sweeps: usize) {
        for _ in 0..sweeps {
            let mut is_settled = true;
            for bar in &mut *self.hard {
                let ([child, parent], excess) = (bar.ends(), bar.excess(bar.relative(self.nodes)));
                let weight = self.nodes[child].weight + self.nodes[parent].weight;
                let most = if bar.is_rope { -bar.impulse } else { f32::MAX };
                let impulse = (-excess / weight).lesser(most);
                bar.shove(self.nodes, impulse);
                bar.impulse += impulse;
                is_settled &= impulse.abs() * weight <= bar.allowed;
            }
            if is_settled {
                return;
            }
        }
    }
}
