//! Reading what happened in the last step.

use crate::events::Record;
use crate::{Crossing, Drained, Impact, Storage, World};

/// # Events
impl<S: Storage + ?Sized> World<S> {
    /// The impacts of the last step, in time order.
    pub fn impacts(&self) -> impl ExactSizeIterator<Item = Impact> + Clone {
        self.state.log.impacts.clone().map(|at| self.record(at).impact())
    }

    /// Takes the earliest impact of the last step. It borrows nothing, so the world can be
    /// changed in reply. Its ids may be stale by then.
    ///
    /// ```
    /// use bouncy_core::{Ball, FixedWorld, Obstacle, Party, vec2};
    ///
    /// let mut world = FixedWorld::<1, 1>::new();
    /// world.add(Ball::new(vec2(0.0, 0.0), 0.5).with_velocity(vec2(5.0, 0.0)))?;
    /// world.add_obstacle(Obstacle::peg(vec2(3.0, 0.0), 0.5))?;
    /// world.step(1.0);
    /// while let Some(impact) = world.pop_impact() {
    ///     if let Party::Obstacle { id, .. } = impact.other {
    ///         world.remove_obstacle(id);
    ///     }
    /// }
    /// assert_eq!(world.obstacle_count(), 0);
    /// # Ok::<(), bouncy_core::Error>(())
    /// ```
    pub fn pop_impact(&mut self) -> Option<Impact> {
        self.state.log.impacts.next().map(|at| self.record(at).impact())
    }

    /// The balls that entered or left a sensor, or dropped into a pocket, in the last step, in time
    /// order.
    ///
    /// ```
    /// use bouncy_core::{Ball, FixedWorld, Obstacle, Passage, vec2};
    ///
    /// let mut world = FixedWorld::<1, 1, 1, 1>::new();
    /// world.add(Ball::new(vec2(0.0, 0.0), 0.5).with_velocity(vec2(8.0, 0.0)))?;
    /// world.add_obstacle(Obstacle::segment(vec2(4.5, -1.0), vec2(4.5, 1.0), 0.0).with_sensor(true))?;
    /// world.step(1.0);
    /// assert!(world.crossings().map(|it| it.passage).eq([Passage::Entered, Passage::Left]));
    /// # Ok::<(), bouncy_core::Error>(())
    /// ```
    pub fn crossings(&self) -> impl ExactSizeIterator<Item = Crossing> + Clone {
        self.state.log.crossings(self.storage.view().records).map(|at| self.record(at).crossing())
    }

    /// Takes the earliest crossing of the last step, as [`pop_impact`](Self::pop_impact) does.
    pub fn pop_crossing(&mut self) -> Option<Crossing> {
        self.state
            .log
            .pop_crossing(self.storage.view().records)
            .map(|at| self.record(at).crossing())
    }

    /// The balls that left through a drain in the last step.
    pub fn drained(&self) -> impl ExactSizeIterator<Item = Drained> + Clone {
        self.state.log.drained().map(|at| self.record(at).drained())
    }

    /// Takes one of the balls drained in the last step, as [`pop_impact`](Self::pop_impact) does.
    pub fn pop_drained(&mut self) -> Option<Drained> {
        self.state.log.pop_drained().map(|at| self.record(at).drained())
    }

    fn record(&self, at: u32) -> Record {
        self.state.log.get(self.storage.view().records, at as usize).folded(&self.state.settings)
    }
}
