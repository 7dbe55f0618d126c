//! Adding, reading, changing and removing balls.

use crate::bodies::flags;
use crate::limits::{MAX_BALLS, MAX_COORDINATE, MAX_SPEED};
use crate::slots::{find, key_of};
use crate::{Ball, BallId, Error, Quantity, Storage, Vec2, World};

/// # Balls
impl<S: Storage + ?Sized> World<S> {
    /// Adds a ball. Set the box and gravity first: they decide whether a ball outside a
    /// [wall](crate::Boundary::Wall) is let in or put on it. Balls that overlap are moved apart
    /// over the next steps, without gaining speed.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], [`Error::BallTooLarge`] and [`Error::Full`].
    pub fn add(&mut self, ball: Ball) -> Result<BallId, Error> {
        self.check(&ball)?;
        if self.len() == MAX_BALLS || !self.storage.reserve_balls(self.len() + 1) {
            return Err(Error::Full);
        }
        Ok(BallId(self.engine().add_ball(&ball)))
    }

    /// A copy of a ball, or `None` if the id is stale.
    #[must_use]
    pub fn get(&self, id: BallId) -> Option<Ball> {
        self.locate(id).ok().map(|index| self.ball(index))
    }

    /// Replaces a ball, keeping its id. At a new position it meets the walls as an added ball
    /// does; otherwise it stays inside them. It wakes, unless only its tag or angle changes.
    ///
    /// # Errors
    /// [`Error::StaleId`], [`Error::OutOfRange`] and [`Error::BallTooLarge`].
    pub fn set(&mut self, id: BallId, ball: Ball) -> Result<(), Error> {
        self.update(id, |old| *old = ball)
    }

    /// Changes a ball in place, as [`get`](Self::get) and then [`set`](Self::set) would.
    ///
    /// ```
    /// # use bouncy_core::{Ball, FixedWorld, Vec2};
    /// # let mut world = FixedWorld::<1>::new();
    /// let id = world.add(Ball::new(Vec2::ZERO, 0.5))?;
    /// world.update(id, |ball| ball.radius *= 2.0)?;
    /// assert_eq!(world.get(id).map(|ball| ball.radius), Some(1.0));
    /// # Ok::<(), bouncy_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::StaleId`], [`Error::OutOfRange`] and [`Error::BallTooLarge`].
    pub fn update(&mut self, id: BallId, change: impl FnOnce(&mut Ball)) -> Result<(), Error> {
        let index = self.locate(id)?;
        let old = self.ball(index);
        let mut new = old;
        change(&mut new);
        self.check(&new)?;
        self.state.settings.link_movers();
        self.engine().change_ball(index, &old, &new);
        Ok(())
    }

    /// [Updates](Self::update) every ball, and counts those that stay as they were because a new
    /// value was out of range.
    ///
    /// ```
    /// # use bouncy_core::{Ball, FixedWorld, vec2};
    /// # let mut world = FixedWorld::<1>::new();
    /// world.add(Ball::new(vec2(0.0, 0.0), 0.5).with_velocity(vec2(4.0, 0.0)))?;
    /// world.update_each(|_, ball| ball.velocity *= 0.5);
    /// assert!(world.iter().all(|(_, ball)| ball.velocity.x == 2.0));
    /// # Ok::<(), bouncy_core::Error>(())
    /// ```
    pub fn update_each(&mut self, mut change: impl FnMut(BallId, &mut Ball)) -> usize {
        let refusals = self.state.bodies.slots().used().filter(|&slot| {
            let id = BallId(key_of(self.storage.view().ball_slots, slot));
            matches!(
                self.update(id, |ball| change(id, ball)),
                Err(Error::OutOfRange(_) | Error::BallTooLarge)
            )
        });
        refusals.count()
    }

    /// Adds momentum, in mass × length per second, through a ball's centre.
    ///
    /// # Errors
    /// [`Error::StaleId`], and [`Error::OutOfRange`] if the ball would be too fast.
    pub fn apply_impulse(&mut self, id: BallId, impulse: Vec2) -> Result<(), Error> {
        let ball = self.get(id).ok_or(Error::StaleId)?;
        let velocity = ball.velocity + impulse / ball.mass;
        Quantity::Impulse.require(velocity.is_within(MAX_SPEED))?;
        self.set(id, ball.with_velocity(velocity))
    }

    /// Removes a ball and its links, and wakes whatever rested on it. Gives `None` if the id is stale.
    pub fn remove(&mut self, id: BallId) -> Option<Ball> {
        let index = self.locate(id).ok()?;
        let ball = self.ball(index);
        self.engine().remove_ball(index);
        Some(ball)
    }

    /// Removes every ball for which `keep` is false.
    ///
    /// ```
    /// # use bouncy_core::{Ball, FixedWorld, vec2};
    /// # let mut world = FixedWorld::<2>::new();
    /// world.add(Ball::new(vec2(0.0, 5.0), 0.5))?;
    /// world.add(Ball::new(vec2(0.0, -5.0), 0.5))?;
    /// world.retain(|_, ball| ball.position.y > 0.0);
    /// assert_eq!(world.len(), 1);
    /// # Ok::<(), bouncy_core::Error>(())
    /// ```
    pub fn retain(&mut self, mut keep: impl FnMut(BallId, &Ball) -> bool) {
        for slot in self.state.bodies.slots().used() {
            let id = BallId(key_of(self.storage.view().ball_slots, slot));
            if self.get(id).is_some_and(|ball| !keep(id, &ball)) {
                self.remove(id);
            }
        }
    }

    /// Removes every ball, and so every link. Obstacles, attractors, settings and the clock stay.
    pub fn clear(&mut self) {
        self.engine().clear_balls();
    }

    /// The number of balls.
    #[must_use]
    pub fn len(&self) -> usize {
        self.state.bodies.slots().len()
    }

    /// Whether there are no balls.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the id names a ball that is still here.
    #[must_use]
    pub fn contains(&self, id: BallId) -> bool {
        self.locate(id).is_ok()
    }

    /// Every ball with its id, in order of [`BallId::index`].
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (BallId, Ball)> + Clone {
        let view = self.storage.view();
        self.state
            .bodies
            .slots()
            .taken(view.ball_slots)
            .map(move |(key, index)| (BallId(key), self.folded(view.ball(index))))
    }

    /// Whether a ball is asleep. A stale id is not.
    #[must_use]
    pub fn is_asleep(&self, id: BallId) -> bool {
        self.locate(id).is_ok_and(|index| self.storage.view().flags[index] & flags::ASLEEP != 0)
    }

    /// The number of balls asleep.
    #[must_use]
    pub fn asleep_count(&self) -> usize {
        self.state.bodies.asleep()
    }

    /// Makes a ball chase the point `target` until it is [released](Self::release); call it again
    /// to move the target. A held ball has no weight and does not bounce. It shoves other balls
    /// with a bounded force, and walls and obstacles still stop it.
    ///
    /// # Errors
    /// [`Error::StaleId`], [`Error::OutOfRange`], and [`Error::Full`] beyond
    /// [`MAX_HELD`](crate::limits::MAX_HELD) balls.
    pub fn hold(&mut self, id: BallId, target: Vec2) -> Result<(), Error> {
        let index = self.locate(id)?;
        Quantity::Position.require(target.is_within(MAX_COORDINATE))?;
        self.state.settings.link_extras();
        self.engine().hold(index, target)
    }

    /// Whether a ball is [held](Self::hold). A stale id is not.
    #[must_use]
    pub fn is_held(&self, id: BallId) -> bool {
        self.locate(id).is_ok_and(|index| self.storage.view().flags[index] & flags::HELD != 0)
    }

    /// Lets go of a ball, which keeps its velocity and so can be thrown. Does nothing if it is
    /// not held.
    pub fn release(&mut self, id: BallId) {
        if let Ok(index) = self.locate(id) {
            self.engine().release(index);
        }
    }

    /// The ball at an index, as the caller sees it.
    #[inline]
    pub(super) fn ball(&self, index: usize) -> Ball {
        self.folded(self.storage.view().ball(index))
    }

    #[inline(always)]
    fn folded(&self, ball: Ball) -> Ball {
        ball.with_position(self.state.settings.fold(ball.position))
    }

    #[inline(always)]
    fn check(&self, ball: &Ball) -> Result<(), Error> {
        ball.validate()?;
        if self.state.settings.fits(ball.radius) { Ok(()) } else { Err(Error::BallTooLarge) }
    }

    #[inline]
    pub(super) fn locate(&self, id: BallId) -> Result<usize, Error> {
        find(self.storage.view().ball_slots, id.0).ok_or(Error::StaleId)
    }
}
