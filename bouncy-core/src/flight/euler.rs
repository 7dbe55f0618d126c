//! The tutorials' rule, for a ball near an edge or in a world where balls collide.

use super::Flight;
use crate::bodies::flags;
use crate::broadphase::Broadphase;
use crate::impacts::{Bouncer, Outcome, Rule};
use crate::{Bounds, Edge};

/// A ball is alone if nothing can come within this many radii of its centre.
const ELBOW_ROOM: f32 = 1.01;

impl Flight<'_, '_> {
    pub(super) fn fly_by_euler(&mut self, ball: usize) {
        let (edges, dt) = (&self.bouncer.surfaces.edges, self.bouncer.frame.length);
        self.bouncer.bodies.lower(ball, flags::FOR_A_FRAME);
        self.bouncer.cap_speed(ball);
        let support = self.support(ball, 0.0, Outcome::Free);
        let bodies = &mut *self.bouncer.bodies;
        let (start, pull) = (bodies.position(ball), self.bouncer.frame.field.pull(bodies, ball));
        let (lines, velocity) = (edges.lines(bodies.radius(ball)), bodies.velocity(ball));
        let is_let_in = Edge::ALL
            .map(|edge| edge.clearance(&lines, start) < 0.0 && edges.lets_in(edge, velocity, pull));
        let velocity = support.map_or(velocity + pull * dt, |support| support.last_velocity);
        bodies.set_position(ball, start + velocity * dt);
        bodies.set_velocity(ball, velocity);
        let mut has_crossed = false;
        for &edge in &Edge::ALL {
            let is_past = edge.clearance(&lines, self.bouncer.bodies.position(ball)) < 0.0;
            if is_past && !is_let_in[edge as usize] && !self.bouncer.bodies.is(ball, flags::DRAINED)
            {
                has_crossed = true;
                if self.bouncer.cross_edge(ball, edge, dt, Rule::Euler(dt)) != Outcome::Free {
                    self.bouncer.bodies.raise(ball, flags::LYING);
                }
            }
        }
        let reached = self.bouncer.bodies.position(ball);
        edges.move_within(self.bouncer.bodies, ball, reached);
        if let Some(support) = support.filter(|_| !has_crossed) {
            self.end_support(ball, &support);
        }
    }

    /// Gives the whole step at once to each ball that can reach nothing but the edges. It then
    /// stands still while the others catch up.
    #[cfg_attr(small, inline(never))]
    pub fn fly_loners_by_euler(&mut self, broadphase: &mut Broadphase) {
        let Bouncer { surfaces, frame, .. } = self.bouncer;
        let (awake, dt) = (self.bouncer.bodies.awake(), frame.length);
        broadphase.replace_all(awake.clone(), |ball| {
            let bodies = &self.bouncer.bodies;
            let travel = (bodies.velocity(ball).length()
                + frame.field.pull(bodies, ball).length() * dt)
                * dt;
            Bounds::around(bodies.position(ball), ELBOW_ROOM * bodies.radius(ball) + travel)
        });
        self.bouncer.bodies.note_company();
        for ball in awake {
            let (tree, bodies) = (broadphase.tree(), &mut *self.bouncer.bodies);
            let (reach, layers) = (tree.get(ball), bodies.details(ball).layers);
            let mut walk = tree.search(reach);
            let is_alone = !bodies.is(ball, flags::INERT)
                && !bodies.is_linked(ball)
                && surfaces
                    .obstacles
                    .next_near(&mut surfaces.obstacles.search(reach), layers)
                    .is_none()
                && (!frame.has_pairs
                    || core::iter::from_fn(|| tree.next_repeating(&mut walk, bodies.period))
                        .all(|other| other == ball));
            if is_alone {
                bodies.lower(ball, flags::IN_ISLAND);
                self.fly_by_euler(ball);
                self.bouncer.bodies.mark(ball, flags::STALLED);
            }
        }
    }
}
