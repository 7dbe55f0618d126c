//! Balls neither cross nor sink into obstacles and walls.
//!
//! A ball may bounce round the end of a segment within one step, so its way is followed from
//! impact to impact, and not straight from where the step began to where it ended. An impact between
//! balls that overlap places one of them only roughly, so a way over a line and back is no crossing.

use super::{Law, Record, Wall};
use crate::geometry::{Capsule, nearest};
use crate::grid::Grid;
use crate::scene::Scene;
use bouncy_core::{Ball, BallId, Obstacle, ObstacleId, Party, Vec2, World};
use std::collections::BTreeSet;

/// In radii of the ball.
pub const MOST_DEPTH: f32 = 0.1;

pub struct Sides {
    walls: Vec<Wall>,
    period: Vec2,
    obstacles: Grid,
    /// As they are at the end of the step.
    paddles: Vec<(ObstacleId, Capsule, Vec2)>,
    /// Each ball and obstacle that have crossed an odd number of times in this step.
    crossed: BTreeSet<(usize, usize)>,
    /// By the index of the ball's id.
    last_seen: Vec<Sighting>,
}

#[derive(Clone, Copy, Default)]
struct Sighting {
    position: Vec2,
    radius: f32,
    /// Seconds since the start of the step.
    time: f32,
}

impl Sides {
    pub fn new(scene: &Scene, world: &World) -> Self {
        let mut obstacles = Grid::new(scene.bounds, 2.0 * scene.radii()[0]);
        scene.fixtures().for_each(|capsule| obstacles.insert(capsule));
        let walls = Wall::all(world);
        let mut sides = Self {
            walls,
            period: scene.period(),
            obstacles,
            paddles: Vec::new(),
            crossed: BTreeSet::new(),
            last_seen: Vec::new(),
        };
        for (id, ball) in world.iter() {
            sides.add(id, &ball);
        }
        sides
    }

    pub fn add(&mut self, id: BallId, ball: &Ball) {
        self.last_seen.resize(self.last_seen.len().max(id.index() + 1), Sighting::default());
        self.last_seen[id.index()] =
            Sighting { position: ball.position, radius: ball.radius, time: 0.0 };
    }

    pub fn check(
        &mut self,
        world: &World,
        paddles: impl Iterator<Item = (ObstacleId, Obstacle)>,
        dt: f32,
        record: &mut Record,
    ) {
        self.paddles.clear();
        self.paddles.extend(paddles.map(|(id, it)| (id, it.shape.into(), it.velocity)));
        for impact in world.impacts() {
            let other = if let Party::Ball { id, .. } = impact.other { Some(id) } else { None };
            for (id, side) in [(Some(impact.ball), 1.0), (other, -1.0)] {
                let Some(ball) = id.map(BallId::index) else { continue };
                let center = impact.point + impact.normal * (side * self.last_seen[ball].radius);
                self.follow(ball, center, impact.time, dt);
            }
        }
        for (id, ball) in world.iter() {
            let has_moved = self.last_seen[id.index()].position != ball.position;
            if has_moved || !self.paddles.is_empty() {
                self.follow(id.index(), ball.position, dt, dt);
            }
            self.check_depth(id.index(), &ball, record);
            self.last_seen[id.index()].time = 0.0;
        }
        for (ball, obstacle) in std::mem::take(&mut self.crossed) {
            let to = self.last_seen[ball].position;
            let detail = format!("ball {ball} went through obstacle {obstacle}, to {to:?}");
            record.note(Law::NoCrossing, format_args!("{detail}"));
        }
    }

    fn follow(&mut self, ball: usize, to: Vec2, time: f32, dt: f32) {
        let last = self.last_seen[ball];
        let leap = to - last.position;
        let from = last.position + (leap - nearest(leap, self.period));
        let way = Capsule { from, to, radius: 0.0 };
        let mut crossed = BTreeSet::new();
        self.obstacles.visit(way.bounds(), |index, obstacle| {
            // A peg has no line to cut, so a way through its body counts.
            let is_peg = obstacle.from == obstacle.to;
            let is_through_peg = is_peg && way.distance(obstacle.from) < obstacle.radius;
            if is_through_peg || obstacle.is_crossed_by(way.from, way.to) {
                crossed.insert((ball, index));
            }
        });
        for &(id, paddle, velocity) in &self.paddles {
            let seen_from_paddle = |point: Vec2, time: f32| point + velocity * (dt - time);
            if paddle
                .is_crossed_by(seen_from_paddle(way.from, last.time), seen_from_paddle(to, time))
            {
                crossed.insert((ball, id.index()));
            }
        }
        if !crossed.is_empty() {
            self.crossed = &self.crossed ^ &crossed;
        }
        self.last_seen[ball] = Sighting { position: to, time, ..last };
    }

    fn check_depth(&self, index: usize, ball: &Ball, record: &mut Record) {
        let least_distance = (1.0 - MOST_DEPTH) * ball.radius;
        let depth = |distance: f32| 100.0 * (1.0 - distance / ball.radius);
        for wall in &self.walls {
            let (edge, distance) = (wall.edge, wall.distance(ball.position));
            if distance.is_nan() || distance <= least_distance {
                let law = if distance > 0.0 { Law::NoSinking } else { Law::NoCrossing };
                let depth = depth(distance);
                record.note(law, format_args!("ball {index} is {depth:.1}% into {edge:?}"));
            }
        }
        let mut check = |obstacle: usize, capsule: &Capsule| {
            let distance = capsule.distance(ball.position);
            if distance <= least_distance {
                let detail = format!("{:.1}% into obstacle {obstacle}", depth(distance));
                record.note(Law::NoSinking, format_args!("ball {index} is {detail}"));
            }
        };
        self.obstacles.visit(Capsule::from(ball).bounds(), &mut check);
        for (id, paddle, _) in self.paddles.iter().filter(|paddle| paddle.2 == Vec2::ZERO) {
            check(id.index(), paddle);
        }
    }
}
