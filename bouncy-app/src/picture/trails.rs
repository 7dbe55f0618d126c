//! Where the balls have been.

use std::collections::{BTreeMap, VecDeque};

use bouncy_core::{BallId, Vec2, World};

/// Among more balls than this, trails for all would hide each other.
pub(super) const CROWD: usize = 200;
const FOLLOWED_IN_A_CROWD: usize = 8;
/// Shared between the trails, so that a few balls get long ones.
const POINTS: usize = 2400;
/// In seconds: just under one frame.
const INTERVAL: f64 = 0.016;

#[derive(Default)]
pub(super) struct Trails {
    /// Oldest point first.
    pub paths: BTreeMap<BallId, VecDeque<Vec2>>,
    next_time: f64,
}

impl Trails {
    pub fn observe(&mut self, world: &World) {
        if world.time() < self.next_time {
            return;
        }
        self.next_time = world.time() + INTERVAL;
        let followed = followed(world);
        let length = (POINTS / followed.len().max(1)).clamp(24, 1800);
        let mut old = std::mem::take(&mut self.paths);
        for (id, position) in followed {
            let mut path = old.remove(&id).unwrap_or_default();
            path.push_back(position);
            path.drain(..path.len().saturating_sub(length));
            self.paths.insert(id, path);
        }
    }
}

/// Every ball; or in a crowd the outsized ones, failing those the first few.
fn followed(world: &World) -> Vec<(BallId, Vec2)> {
    let crowded = world.len() > CROWD;
    let mean = world.iter().map(|(_, ball)| ball.radius).sum::<f32>() / world.len() as f32;
    let outsized = crowded && world.iter().any(|(_, ball)| ball.radius > 2.5 * mean);
    let chosen = world.iter().filter(|(_, ball)| !outsized || ball.radius > 2.5 * mean);
    let limit = if crowded { FOLLOWED_IN_A_CROWD } else { CROWD };
    chosen.take(limit).map(|(id, ball)| (id, ball.position)).collect()
}

#[cfg(test)]
mod tests {
    use bouncy_core::{Ball, HeapWorld, vec2};

    use super::*;

    #[test]
    fn in_a_crowd_only_the_outsized_ball_leaves_a_trail_and_it_goes_with_the_ball() {
        let (mut world, mut trails) = (HeapWorld::new(), Trails::default());
        world.set_collisions(false);
        for _ in 0..300 {
            world.add(Ball::new(Vec2::ZERO, 1.0)).unwrap();
        }
        let large = world.add(Ball::new(Vec2::ZERO, 9.0).with_velocity(vec2(2.0, 0.0))).unwrap();
        for _ in 0..2 {
            world.step(0.5);
            trails.observe(&world);
        }
        assert!(trails.paths.keys().eq([&large]));
        assert!(trails.paths[&large].iter().map(|point| point.x.round()).eq([1.0, 2.0]));
        world.remove(large);
        world.step(0.5);
        trails.observe(&world);
        assert!(trails.paths.len() == 8 && !trails.paths.contains_key(&large));
    }
}
