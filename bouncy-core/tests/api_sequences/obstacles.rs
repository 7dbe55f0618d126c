//! What a world owes to a call about obstacles, worked out beforehand.

use crate::call::Call;
use bouncy_core::limits::{MAX_ATTRACTORS, MAX_COORDINATE, MAX_LINKS};
use bouncy_core::*;

/// A world's capacities.
#[derive(Clone, Copy)]
pub struct Capacity {
    pub pieces: usize,
    pub machines: usize,
    pub room: Option<Places>,
}

/// What a [`Room`] holds.
#[derive(Clone, Copy, Default)]
pub struct Places {
    pub links: usize,
    pub attractors: usize,
    pub touches: usize,
}

impl Capacity {
    pub const ENDLESS: Self = Self {
        pieces: usize::MAX,
        machines: usize::MAX,
        room: Some(Places { links: MAX_LINKS, attractors: MAX_ATTRACTORS, touches: usize::MAX }),
    };

    /// Whether there is room for more.
    fn admits(self, world: &World, pieces: usize, machines: usize) -> bool {
        let pieces_of = |(id, obstacle)| segments(&obstacle, world.polyline_points(id).count());
        let in_use = world.obstacles().filter(|(_, obstacle)| obstacle.is_machine()).count();
        world.obstacles().map(pieces_of).sum::<usize>() + pieces <= self.pieces
            && in_use + machines <= self.machines
    }

    /// Adds an obstacle, and checks the answer and what can then be read.
    pub fn add(self, world: &mut World, call: Call) -> Result<ObstacleId, Error> {
        let (new, points) = match &call {
            Call::AddPolyline(new, points) => (*new, Some(points.as_slice())),
            Call::AddObstacle(new) => (*new, None),
            _ => unreachable!(),
        };
        let is_in_range = |it: &Vec2| it.x.abs() <= MAX_COORDINATE && it.y.abs() <= MAX_COORDINATE;
        let is_valid = new.validate().is_ok()
            && closedness(&new).is_some() == points.is_some()
            && points.is_none_or(|points| points.len() >= 2 && points.iter().all(is_in_range));
        let pieces = segments(&new, points.map_or(0, <[_]>::len));
        let has_room = self.admits(world, pieces, new.is_machine().into());
        let outcome = match points {
            Some(points) => world.add_polyline(new, points),
            None => world.add_obstacle(new),
        };
        assert_answer(outcome.map(drop), is_valid, has_room);
        let id = outcome?;
        assert_reads_as(world, id, &new);
        assert!(world.polyline_points(id).eq(points.unwrap_or_default().iter().copied()), "points");
        Ok(id)
    }

    /// Changes an obstacle, and checks likewise.
    pub fn change(
        self,
        world: &mut World,
        id: ObstacleId,
        change: impl Fn(Obstacle) -> Obstacle,
    ) -> Result<(), Error> {
        let Some(old) = world.get_obstacle(id) else {
            assert_eq!(world.polyline_points(id).count(), 0, "a stale id has points");
            return world.update_obstacle(id, |_| unreachable!());
        };
        let (new, hash, points) =
            (change(old), world.state_hash(), world.polyline_points(id).count());
        let is_valid = new.validate().is_ok()
            && (closedness(&new).is_none() || closedness(&new) == closedness(&old));
        let pieces = segments(&new, points).saturating_sub(segments(&old, points));
        let has_room = self.admits(world, pieces, (new.is_machine() && !old.is_machine()).into());
        let outcome = world.set_obstacle(id, new);
        assert_answer(outcome, is_valid, has_room);
        outcome?;
        assert_reads_as(world, id, &new);
        let kept = if closedness(&new).is_some() { points } else { 0 };
        assert_eq!(world.polyline_points(id).count(), kept, "the number of points");
        // Zeros of either sign are equal, but are hashed apart.
        let is_same = format!("{new:?}") == format!("{old:?}");
        assert!(!is_same || world.state_hash() == hash, "rewriting an obstacle changed it");
        Ok(())
    }
}

/// Only a polyline has one.
fn closedness(obstacle: &Obstacle) -> Option<bool> {
    if let Shape::Polyline { closed, .. } = obstacle.shape { Some(closed) } else { None }
}

fn segments(obstacle: &Obstacle, points: usize) -> usize {
    match obstacle.shape {
        Shape::Polyline { closed, .. } => points.saturating_sub((!closed).into()),
        Shape::Arc { sweep, .. } if sweep < std::f32::consts::TAU => 2,
        _ => 1,
    }
}

fn assert_answer(outcome: Result<(), Error>, is_valid: bool, has_room: bool) {
    match outcome {
        Err(Error::OutOfRange(quantity)) => assert!(!is_valid, "a valid {quantity} was refused"),
        _ => {
            assert!(is_valid, "an invalid obstacle gave {outcome:?}");
            assert_eq!(outcome, if has_room { Ok(()) } else { Err(Error::Full) }, "room");
        }
    }
}

/// Places, angles and directions may be rounded. All else is kept exactly.
fn assert_reads_as(world: &World, id: ObstacleId, given: &Obstacle) {
    let exact = |it: &Obstacle| {
        let kinds = (std::mem::discriminant(&it.shape), it.pivot.is_some(), it.one_way.is_some());
        let motion = (it.velocity, it.spin, it.shake.amplitude, it.shake.frequency);
        (kinds, motion, it.surface, it.layers, it.tag, it.sensor, it.pocket)
    };
    assert_eq!(exact(&world.get_obstacle(id).unwrap()), exact(given), "read back");
}
