//! Adding obstacles, and what a world does not know of them: their colours and names.

use bouncy_core::{Error, Obstacle, ObstacleId};

use super::{Simulation, store};
use crate::limits::MAX_OBSTACLES;
use crate::scene::Kind;
use crate::{Color, SceneObstacle};

impl Simulation {
    /// Without a colour it takes one that shows on the background.
    pub fn add_obstacle(
        &mut self,
        obstacle: Obstacle,
        color: Option<Color>,
    ) -> Result<ObstacleId, Error> {
        self.add_listed(&SceneObstacle::new(obstacle, color.unwrap_or(self.look.obstacle_color())))
    }

    pub(super) fn add_listed(&mut self, listed: &SceneObstacle) -> Result<ObstacleId, Error> {
        if self.world.obstacle_count() + self.added.joints + listed.pieces() > MAX_OBSTACLES {
            return Err(Error::Full);
        }
        let (obstacle, points) = listed.displaced();
        let kind = Kind::of(obstacle.shape);
        let obstacle = obstacle.with_tag(self.added.obstacles[kind as usize]);
        let id = match kind {
            Kind::Polyline => self.world.add_polyline(obstacle, &points)?,
            _ => self.world.add_obstacle(obstacle)?,
        };
        self.added.obstacles[kind as usize] += 1;
        self.added.joints += listed.pieces() - 1;
        store(&mut self.obstacle_colors, id.index(), listed.color);
        if let Some(flipper) = listed.flipper {
            self.flippers.add(id, flipper, obstacle.shape);
        }
        Ok(id)
    }

    /// The obstacles as they are now, in a scene's order.
    pub(super) fn listed_obstacles(&self) -> Vec<SceneObstacle> {
        let mut obstacles: Vec<_> = self.world.obstacles().collect();
        obstacles.sort_by_key(|(_, it)| (Kind::of(it.shape), it.tag));
        let listed = |(id, obstacle): (_, Obstacle)| {
            let points = self.world.polyline_points(id);
            let mut listed = SceneObstacle::of(obstacle, points, self.obstacle_color(id));
            listed.flipper = self.flippers.get(id, obstacle.shape);
            if listed.flipper.is_some() {
                listed.obstacle.spin = 0.0;
            }
            listed
        };
        obstacles.into_iter().map(listed).collect()
    }

    pub(crate) fn obstacle_color(&self, id: ObstacleId) -> Color {
        self.obstacle_colors.get(id.index()).copied().unwrap_or_default()
    }

    /// Its kind and its number among that kind, such as `peg:3`.
    pub fn obstacle_name(&self, id: ObstacleId) -> Option<String> {
        let obstacle = self.world.get_obstacle(id)?;
        Some(format!("{}:{}", Kind::of(obstacle.shape).name(), obstacle.tag))
    }
}
