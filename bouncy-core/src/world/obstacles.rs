//! Adding, reading, changing and removing obstacles.

use crate::limits::MAX_OBSTACLES;
use crate::slots::find;
use crate::{Error, Obstacle, ObstacleId, Storage, World};

/// # Obstacles
impl<S: Storage + ?Sized> World<S> {
    /// Adds an obstacle. Balls that it covers are moved out over the next steps.
    ///
    /// ```
    /// use bouncy_core::{FixedWorld, Obstacle, vec2};
    ///
    /// let mut world = FixedWorld::<10, 1>::new();
    /// let paddle = world.add_obstacle(Obstacle::segment(vec2(4.0, 1.0), vec2(6.0, 1.0), 0.1))?;
    /// world.update_obstacle(paddle, |paddle| paddle.velocity.x = 3.0)?;
    /// # Ok::<(), bouncy_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfRange`] and [`Error::Full`].
    #[inline(always)]
    pub fn add_obstacle(&mut self, obstacle: Obstacle) -> Result<ObstacleId, Error> {
        self.state.settings.link_for_obstacle(&obstacle);
        self.add_linked_obstacle(&obstacle)
    }

    fn add_linked_obstacle(&mut self, obstacle: &Obstacle) -> Result<ObstacleId, Error> {
        obstacle.validate()?;
        let count = self.obstacle_count();
        if count == MAX_OBSTACLES || !self.storage.reserve_obstacles(count + 1) {
            return Err(Error::Full);
        }
        Ok(ObstacleId(self.engine().add_obstacle(obstacle)))
    }

    /// A copy of an obstacle as it is now, or `None` if the id is stale.
    #[must_use]
    pub fn get_obstacle(&self, id: ObstacleId) -> Option<Obstacle> {
        let view = self.storage.view();
        find(view.obstacle_slots, id.0).map(|_| view.obstacles[id.index()].obstacle)
    }

    /// Replaces an obstacle, keeping its id. A new shape appears in its place without striking
    /// anything on the way; a paddle that should strike is moved by its velocity.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    pub fn set_obstacle(&mut self, id: ObstacleId, obstacle: Obstacle) -> Result<(), Error> {
        self.update_obstacle(id, |old| *old = obstacle)
    }

    /// Changes an obstacle in place, as [`get_obstacle`](Self::get_obstacle) and then
    /// [`set_obstacle`](Self::set_obstacle) would.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    pub fn update_obstacle(
        &mut self,
        id: ObstacleId,
        change: impl FnOnce(&mut Obstacle),
    ) -> Result<(), Error> {
        let mut obstacle = self.get_obstacle(id).ok_or(Error::StaleId)?;
        change(&mut obstacle);
        obstacle.validate()?;
        self.state.settings.link_for_obstacle(&obstacle);
        self.engine().change_obstacle(id.index(), &obstacle);
        Ok(())
    }

    /// Removes an obstacle and wakes whatever rested on it. Gives `None` if the id is stale.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Option<Obstacle> {
        let obstacle = self.get_obstacle(id)?;
        self.engine().remove_obstacle(id.index());
        Some(obstacle)
    }

    /// Removes every obstacle.
    pub fn clear_obstacles(&mut self) {
        self.engine().clear_obstacles();
    }

    /// The number of obstacles.
    #[must_use]
    pub fn obstacle_count(&self) -> usize {
        self.state.obstacles.slots().len()
    }

    /// Every obstacle with its id, in order of [`ObstacleId::index`].
    pub fn obstacles(&self) -> impl ExactSizeIterator<Item = (ObstacleId, Obstacle)> + Clone {
        let view = self.storage.view();
        let taken = self.state.obstacles.slots().taken(view.obstacle_slots);
        taken.map(move |(key, _)| (ObstacleId(key), view.obstacles[key.slot as usize].obstacle))
    }
}
