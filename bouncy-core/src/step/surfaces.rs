//! Walls and obstacles, as a ball sees them.

use super::Engine;
use super::budget::VISITS_PER_WORK;
use crate::obstacle::{Capsule, Proximity};
use crate::store::Other;
use crate::{Boundary, Bounds, Shape, Surface, Vec2};

impl Engine<'_> {
    /// What a wall or an obstacle is made of, and its velocity.
    #[inline]
    pub(super) fn surface_of(&self, other: Other) -> (&Surface, Vec2) {
        const PLAIN: &Surface = &Surface::new();
        match other {
            Other::Obstacle(slot) => {
                (&self.obstacles.get(slot).surface, self.obstacles.get(slot).velocity)
            }
            Other::Edge(edge) => match self.settings.boundary(edge) {
                Boundary::Wall(surface) => (surface, Vec2::ZERO),
                _ => (PLAIN, Vec2::ZERO),
            },
            _ => (PLAIN, Vec2::ZERO),
        }
    }

    /// Where an obstacle is at a time on the balls' clocks.
    pub(super) fn capsule_at(&self, slot: usize, time: f32) -> Capsule {
        let obstacle = self.obstacles.get(slot);
        obstacle.shape.translated(obstacle.velocity * (self.frame.now + time)).capsule()
    }

    /// Whether a ball's centre at `point` faces the end of a segment across a flat side, its own or
    /// another's. Such an end would kick a ball that slides over a joint.
    pub(super) fn is_hidden(
        &self,
        ball: usize,
        point: Vec2,
        time: f32,
        slot: usize,
        end: Proximity,
    ) -> bool {
        if !end.on_end || matches!(self.obstacles.get(slot).shape, Shape::Peg { .. }) {
            return false;
        }
        let radius = self.balls.radius(ball);
        let mut walk =
            self.obstacles.tree.search(Bounds::around(point, end.distance + 0.01 * radius));
        while let Some(near) =
            self.obstacles.next_near(&mut walk).filter(|_| walk.visits < 4 * VISITS_PER_WORK)
        {
            let side = self.capsule_at(near, time).proximity(point);
            if !side.on_end
                && side.distance <= end.distance * end.normal.dot(side.normal) + 1e-3 * radius
                && self.obstacles.get(near).layers.meets(self.balls.details[ball].layers)
            {
                return true;
            }
        }
        false
    }

    /// Visits the obstacles in `area` that a ball can meet, for as long as it has work left.
    pub(super) fn for_obstacles_near(
        &mut self,
        ball: usize,
        area: Bounds,
        visit: &mut dyn FnMut(&mut Self, usize),
    ) {
        let mut walk = self.obstacles.tree.search(area);
        while let Some(slot) = self.obstacles.next_near(&mut walk) {
            if self.obstacles.get(slot).layers.meets(self.balls.details[ball].layers) {
                visit(self, slot);
            }
            if !self.pay_for(ball, &mut walk) {
                return;
            }
        }
    }
}
