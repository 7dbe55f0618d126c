//! Where things are between two steps, so that motion is smooth at any frame rate.

use std::f32::consts::TAU;

use bouncy_core::{Ball, BallId, Boundary, Edge, Obstacle, Vec2, World, vec2};

use super::stretch::quarter_turned;
use crate::Simulation;
use crate::seams::Seams;

#[derive(Default)]
pub(crate) struct Motion {
    seams: Seams,
    /// By the index of its id, each ball's place before the last step.
    before: Vec<Option<(BallId, Vec2)>>,
    dt: f32,
    /// How much of the last step the picture has yet to show.
    behind: f32,
}

impl Motion {
    /// Call just before a step of `dt` seconds.
    pub fn remember(&mut self, world: &World, dt: f32) {
        (self.dt, self.seams) = (dt, Seams::of(world));
        self.before.clear();
        for (id, ball) in world.iter() {
            self.before.resize(id.index(), None);
            self.before.push(Some((id, ball.position)));
        }
    }

    /// Shows everything where it is now.
    pub fn forget(&mut self) {
        self.before.clear();
        self.dt = 0.0;
    }

    /// From 0, the start of the last step, to 1, its end.
    pub fn set_blend(&mut self, blend: f32) {
        self.behind = 1.0 - blend;
    }

    pub(super) fn ball(&self, world: &World, id: BallId, mut ball: Ball) -> Ball {
        if let Some(&Some((known, before))) = self.before.get(id.index())
            && known == id
            && !is_wrap(world, ball.position - before)
        {
            ball.position += self.seams.nearest(before - ball.position) * self.behind;
            ball.angle -= ball.spin * self.dt * self.behind;
        }
        ball
    }

    /// The time that is shown, in seconds from the start.
    pub(super) fn time(&self, simulation: &Simulation) -> f64 {
        simulation.time() - f64::from(self.dt * self.behind)
    }

    pub(super) fn lag(&self, obstacle: &Obstacle) -> Lag {
        let (time, shake) = (-self.dt * self.behind, obstacle.shake);
        let mut lag = Lag { shift: obstacle.velocity * time, ..Lag::NONE };
        if obstacle.is_machine() {
            let then = shake.phase + TAU * shake.frequency * time;
            lag.shift += shake.amplitude * (then.sin() - shake.phase.sin());
            lag.pivot = obstacle.pivot.unwrap_or(obstacle.shape.center());
            lag.angle = obstacle.spin * time;
            lag.turn = Vec2::from_angle(lag.angle);
        }
        lag
    }
}

/// The motion from where an obstacle is to where it is shown.
pub(super) struct Lag {
    pub angle: f32,
    /// The unit vector at that angle.
    turn: Vec2,
    pivot: Vec2,
    shift: Vec2,
}

impl Lag {
    const NONE: Self =
        Self { angle: 0.0, turn: vec2(1.0, 0.0), pivot: Vec2::ZERO, shift: Vec2::ZERO };

    pub fn turned(&self, vector: Vec2) -> Vec2 {
        vector * self.turn.x + quarter_turned(vector) * self.turn.y
    }

    pub fn place(&self, point: Vec2) -> Vec2 {
        let arm = point - self.pivot;
        point + (self.turned(arm) - arm) + self.shift
    }
}

/// Whether a ball that moved by `jump` went out of one edge and in at the other.
pub(super) fn is_wrap(world: &World, jump: Vec2) -> bool {
    let size = world.bounds().map(|bounds| bounds.size()).unwrap_or_default();
    Edge::ALL.into_iter().any(|edge| {
        let inward = edge.normal();
        jump.dot(inward) > size.dot(inward).abs() / 2.0 && world.edge(edge) == Boundary::Wrap
    })
}

#[cfg(test)]
mod tests {
    use bouncy_core::{Bounds, HeapWorld};

    use super::*;

    #[test]
    fn a_ball_is_shown_part_way_through_its_step_but_never_across_a_wrap() {
        let (mut world, mut motion) = (HeapWorld::new(), Motion::default());
        world.set_bounds(Bounds::new(Vec2::ZERO, vec2(100.0, 100.0))).unwrap();
        world.set_edge(Edge::MinX, Boundary::Wrap).unwrap();
        world.set_edge(Edge::MaxX, Boundary::Wrap).unwrap();
        for start in [vec2(10.0, 20.0), vec2(98.0, 60.0)] {
            world.add(Ball::new(start, 1.0).with_velocity(vec2(8.0, 0.0))).unwrap();
        }
        motion.remember(&world, 1.0);
        world.step(1.0);
        motion.set_blend(0.25);
        let shown = world.iter().map(|(id, ball)| motion.ball(&world, id, ball).position.x);
        assert_eq!(shown.map(f32::round).collect::<Vec<_>>(), [12.0, 4.0]);
    }
}
