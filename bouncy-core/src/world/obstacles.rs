//! Adding, reading, changing and removing obstacles.

use crate::limits::{MAX_COORDINATE, MAX_OBSTACLES};
use crate::slots::{find, key_of};
use crate::storage::View;
use crate::surfaces::{Part, Piece, rigs_in_use, sensors_in_use};
use crate::{Error, Obstacle, ObstacleId, Quantity, Shape, Storage, Vec2, World};

impl<'a> View<'a> {
    #[inline]
    fn obstacle(&self, slot: usize) -> Obstacle {
        let piece = &self.pieces[slot];
        match piece.rig().zip(self.machinery) {
            Some((rig, machinery)) => (machinery.read)(&self.rigs[rig], piece),
            None => piece.obstacle(),
        }
    }

    /// The pieces of the obstacle in a slot.
    pub(crate) fn parts(self, slot: usize) -> impl Iterator<Item = Part<'a>> + Clone {
        let pieces = core::iter::successors(Some(&self.pieces[slot]), move |piece| {
            Some(&self.pieces[piece.next()?])
        });
        pieces.map(move |piece| Part::of(piece, self.rigs))
    }
}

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
    /// [`Error::OutOfRange`], and [`Error::Full`], which a fixed world also gives for a
    /// [machine](Obstacle::is_machine) beyond its `MACHINES`.
    #[inline(always)]
    pub fn add_obstacle(&mut self, obstacle: Obstacle) -> Result<ObstacleId, Error> {
        // Calls get only copies, so the optimiser keeps track of the values, and of what to link.
        self.state.settings.link_for_obstacle(&obstacle);
        let fixture = if obstacle.is_fixture() { Some(Piece::of(&obstacle)) } else { None };
        obstacle.validate()?;
        if let Some(piece) = &fixture {
            self.reserve_pieces(1)?;
            return Ok(ObstacleId(self.engine().add_fixture(piece)));
        }
        Quantity::Points.require(!obstacle.shape.is_polyline())?;
        self.add_pieces(&{ obstacle }, &[], 1 + usize::from(obstacle.shape.is_halved()))
    }

    /// Adds one obstacle of segments that join some points. Make it with [`Obstacle::polyline`] or
    /// [`Obstacle::polygon`]; its centre becomes the mean of the points.
    ///
    /// ```
    /// use bouncy_core::{FixedWorld, Obstacle, Vec2};
    /// use core::f32::consts::TAU;
    ///
    /// let mut world = FixedWorld::<20, 7, 20, 1>::new();
    /// let corners: [Vec2; 7] = core::array::from_fn(|n| Vec2::from_angle(n as f32 * TAU / 7.0) * 5.0);
    /// let drum = world.add_polyline(Obstacle::polygon(0.1).with_spin(1.0), &corners)?;
    /// world.step(0.5);
    /// assert_eq!(world.polyline_points(drum).count(), 7);
    /// # Ok::<(), bouncy_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`add_obstacle`](Self::add_obstacle). Fewer than two points, or a shape of another
    /// kind, is [`Quantity::Points`].
    pub fn add_polyline(
        &mut self,
        mut obstacle: Obstacle,
        points: &[Vec2],
    ) -> Result<ObstacleId, Error> {
        let (Shape::Polyline { center, closed, .. }, [first, _, ..]) =
            (&mut obstacle.shape, points)
        else {
            return Err(Error::OutOfRange(Quantity::Points));
        };
        Quantity::Position.require(points.iter().all(|point| point.is_within(MAX_COORDINATE)))?;
        let sum = points.iter().fold(Vec2::ZERO, |sum, &point| sum + (point - *first));
        *center = *first + sum / points.len() as f32;
        let segments = points.len() - usize::from(!*closed);
        obstacle.validate()?;
        self.state.settings.link_for_obstacle(&obstacle);
        self.add_pieces(&obstacle, points, segments)
    }

    fn add_pieces(
        &mut self,
        obstacle: &Obstacle,
        points: &[Vec2],
        count: usize,
    ) -> Result<ObstacleId, Error> {
        self.reserve_pieces(count)?;
        self.reserve_rig(&Piece::BLANK, obstacle)?;
        Ok(ObstacleId(self.engine().add_obstacle(obstacle, points)))
    }

    fn reserve_pieces(&mut self, more: usize) -> Result<(), Error> {
        let count = self.state.obstacles.pieces() + more;
        (count <= MAX_OBSTACLES && self.storage.reserve_obstacles(count))
            .then_some(())
            .ok_or(Error::Full)
    }

    /// Makes room for the obstacle of an `old` piece to become `new`.
    fn reserve_rig(&mut self, old: &Piece, new: &Obstacle) -> Result<(), Error> {
        let rigs = self.storage.view().rigs;
        let count = rigs_in_use(rigs) + usize::from(old.rig().is_none());
        let sensors =
            sensors_in_use(rigs) + usize::from(new.sensor && !Part::of(old, rigs).rig.is_sensor);
        (!new.is_machine() || self.storage.reserve_machines(count, sensors))
            .then_some(())
            .ok_or(Error::Full)
    }

    /// A copy of an obstacle as it is now, or `None` if the id is stale.
    #[must_use]
    pub fn get_obstacle(&self, id: ObstacleId) -> Option<Obstacle> {
        Some(self.storage.view().obstacle(self.locate_obstacle(id)?))
    }

    /// The points of a polyline as they are now. A stale id, or any other shape, has none.
    pub fn polyline_points(&self, id: ObstacleId) -> impl Iterator<Item = Vec2> + Clone {
        let view = self.storage.view();
        let parts = self.locate_obstacle(id).into_iter().flat_map(move |slot| view.parts(slot));
        parts.flat_map(Part::corners).flatten()
    }

    /// Replaces an obstacle, keeping its id. A new shape appears in its place without striking
    /// anything on the way; a paddle that should strike is moved by its velocity or spin.
    ///
    /// # Errors
    /// [`Error::StaleId`], [`Error::OutOfRange`], and [`Error::Full`] if it becomes something for
    /// which there is no room. Only a polyline can become a polyline, and it stays open or closed.
    pub fn set_obstacle(&mut self, id: ObstacleId, obstacle: Obstacle) -> Result<(), Error> {
        self.update_obstacle(id, |old| *old = obstacle)
    }

    /// Changes an obstacle in place, as [`get_obstacle`](Self::get_obstacle) and then
    /// [`set_obstacle`](Self::set_obstacle) would.
    ///
    /// # Errors
    /// Those of [`set_obstacle`](Self::set_obstacle).
    pub fn update_obstacle(
        &mut self,
        id: ObstacleId,
        change: impl FnOnce(&mut Obstacle),
    ) -> Result<(), Error> {
        let old = self.get_obstacle(id).ok_or(Error::StaleId)?;
        let mut new = old;
        change(&mut new);
        new.validate()?;
        let has_points = old.shape.is_polyline() && old.shape.is_closed() == new.shape.is_closed();
        Quantity::Points.require(has_points || !new.shape.is_polyline())?;
        let head = self.storage.view().pieces[id.index()];
        self.reserve_pieces(usize::from(new.shape.is_halved() && head.next().is_none()))?;
        self.reserve_rig(&head, &new)?;
        self.state.settings.link_for_obstacle(&new);
        self.engine().change_obstacle(id.index(), &old, &new);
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

    /// The number of obstacles. A polyline is one.
    #[must_use]
    pub fn obstacle_count(&self) -> usize {
        self.state.obstacles.obstacles()
    }

    /// Every obstacle with its id, in order of [`ObstacleId::index`].
    pub fn obstacles(&self) -> impl ExactSizeIterator<Item = (ObstacleId, Obstacle)> + Clone {
        let view = self.storage.view();
        self.obstacle_ids().map(move |id| (id, view.obstacle(id.index())))
    }

    #[inline]
    pub(super) fn obstacle_ids(&self) -> impl ExactSizeIterator<Item = ObstacleId> + Clone {
        let (slots, mut next) = (self.storage.view().obstacle_slots, 0);
        (0..self.obstacle_count()).map(move |_| {
            while !slots[next].is_taken() || slots[next].index as usize != next {
                next += 1;
            }
            next += 1;
            ObstacleId(key_of(slots, next - 1))
        })
    }

    fn locate_obstacle(&self, id: ObstacleId) -> Option<usize> {
        find(self.storage.view().obstacle_slots, id.0).filter(|&slot| slot == id.index())
    }
}
