//! The tutorials' rule, for a ball near an edge or in a world where balls collide.

use super::Engine;
use super::bounce::Rule;
use crate::store::flags;
use crate::{Bounds, Edge};

impl Engine<'_> {
    pub(super) fn fly_by_euler(&mut self, ball: usize, dt: f32) {
        self.cap_speed(ball);
        let (start, glide) = (self.balls.position(ball), self.glide(ball, dt));
        let lines = self.edge_lines(ball);
        let is_let_in =
            Edge::ALL.map(|edge| edge.clearance(&lines, start) < 0.0 && self.lets_in(edge, ball));
        self.balls.set_position(ball, start + glide.velocity * dt);
        self.end_glide(ball, &glide, dt);
        for edge in Edge::ALL {
            let is_past = edge.clearance(&lines, self.balls.position(ball)) < 0.0;
            if is_past && !is_let_in[edge as usize] && !self.balls.is(ball, flags::DRAINED) {
                self.cross_edge(ball, edge, dt, Rule::Euler(dt));
            }
        }
        let reached = self.balls.position(ball);
        self.move_within_walls(ball, reached);
    }

    /// Gives the whole step at once to each ball that can reach nothing but the edges. It then
    /// stands still while the others catch up.
    #[cfg_attr(small, inline(never))]
    pub(super) fn fly_loners_by_euler(&mut self, dt: f32) {
        let awake = self.census.awake.clone();
        for ball in awake.clone() {
            let travel = (self.balls.velocity(ball).length() + self.pull(ball).length() * dt) * dt;
            self.tree.set(
                ball,
                Bounds::around(self.balls.position(ball), 1.01 * self.balls.radius(ball) + travel),
            );
        }
        self.tree.refit(awake.clone());
        self.obstacles.prepare(dt);
        self.contacts.book.current = false;
        for ball in awake {
            if !self.balls.is(ball, flags::INERT) && self.is_alone(ball) {
                self.balls.lower(ball, flags::LOADED | flags::PROPPED | flags::PILED | flags::JAM);
                self.fly_by_euler(ball, dt);
                self.stall(ball);
            }
        }
    }

    fn is_alone(&self, ball: usize) -> bool {
        let reach = self.tree.get(ball);
        if self.obstacles.next_near(&mut self.obstacles.tree.search(reach)).is_some() {
            return false;
        }
        let mut walk = self.tree.search(reach);
        self.settings.no_collisions
            || core::iter::from_fn(|| self.tree.next(&mut walk)).all(|other| other == ball)
    }
}
