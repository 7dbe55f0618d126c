//! The box, the forces and the switches.

use crate::limits::{MAX_DAMPING, MAX_GRAVITY, MAX_SURFACE_SPEED};
use crate::storage::Settings;
use crate::{Boundary, Bounds, Edge, Error, Quantity, Storage, Vec2, World};

/// How a ball in flight is moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Integrator {
    /// Follow the true parabola, and bounce at the true instant.
    #[default]
    Exact,
    /// The tutorials' rule, once a step: add gravity to the velocity, add the velocity to the
    /// position, then put a ball that crossed a wall back on it and reflect it. It governs balls
    /// that are near nothing but the edges, and it does not keep energy.
    Euler,
}

/// # Settings
///
/// A change to an edge wakes the balls that touch it. A change to a force wakes every ball, once it
/// adds up to a thousandth of the force, so an accelerometer's noise lets them sleep.
impl<S: Storage + ?Sized> World<S> {
    /// Sets or resizes the box; a new world has none, and so no edges. A ball that was within the
    /// walls is brought within the new ones at once, with its velocity unchanged.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if a corner is beyond [`MAX_BOUND`](crate::limits::MAX_BOUND) or the
    /// size is negative, and [`Error::BallTooLarge`].
    pub fn set_bounds(&mut self, bounds: Bounds) -> Result<(), Error> {
        bounds.validate()?;
        self.change_box(|settings| (settings.bounds, settings.has_box) = (bounds, true))
    }

    /// The box, once one has been set.
    #[must_use]
    pub fn bounds(&self) -> Option<Bounds> {
        self.state.settings.has_box.then_some(self.state.settings.bounds)
    }

    /// Sets what one edge of the box does. All four start as plain walls. A new wall treats the
    /// balls outside it as if they had just been added.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a wall's surface, and [`Error::UnpairedEdge`] if just one of two
    /// opposite edges would be periodic.
    pub fn set_edge(&mut self, edge: Edge, boundary: Boundary) -> Result<(), Error> {
        self.admit_boundary(boundary)?;
        if matches!(boundary, Boundary::Periodic)
            != matches!(self.edge(edge.opposite()), Boundary::Periodic)
        {
            return Err(Error::UnpairedEdge);
        }
        self.change_box(|settings| settings.set_boundary(edge, boundary))
    }

    /// Sets what an edge and its opposite both do. Only this makes them periodic, or no longer so.
    ///
    /// ```
    /// use bouncy_core::{Ball, Boundary, Bounds, Edge, FixedWorld, Vec2, vec2};
    ///
    /// let mut world = FixedWorld::<1>::new();
    /// world.set_bounds(Bounds::new(Vec2::ZERO, vec2(10.0, 10.0)))?;
    /// world.set_edge_pair(Edge::MinX, Boundary::Periodic)?;
    /// let id = world.add(Ball::new(vec2(9.0, 5.0), 0.5).with_velocity(vec2(2.0, 0.0)))?;
    /// world.step(1.0);
    /// assert!(world.get(id).is_some_and(|ball| (ball.position.x - 1.0).abs() < 1e-4));
    /// # Ok::<(), bouncy_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a wall's surface, and [`Error::BallTooLarge`].
    pub fn set_edge_pair(&mut self, edge: Edge, boundary: Boundary) -> Result<(), Error> {
        self.admit_boundary(boundary)?;
        if matches!(boundary, Boundary::Periodic) {
            self.state.settings.link_seams();
        }
        self.change_box(|settings| {
            settings.set_boundary(edge, boundary);
            settings.set_boundary(edge.opposite(), boundary);
        })
    }

    #[inline(always)]
    fn admit_boundary(&mut self, boundary: Boundary) -> Result<(), Error> {
        if let Boundary::Wall(surface) = boundary {
            surface.validate()?;
            self.state.settings.link_for_surface(&surface);
        }
        if matches!(boundary, Boundary::Wrap | Boundary::Drain) {
            self.state.settings.link_extras();
        }
        Ok(())
    }

    /// What one edge of the box does.
    #[must_use]
    pub fn edge(&self, edge: Edge) -> Boundary {
        self.state.settings.boundary(edge)
    }

    /// Sets gravity, in lengths per second squared. It starts at zero.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn set_gravity(&mut self, gravity: Vec2) -> Result<(), Error> {
        Quantity::Gravity.require(gravity.is_within(MAX_GRAVITY))?;
        self.state.settings.gravity = gravity;
        self.engine().follow_forces();
        Ok(())
    }

    /// Gravity, in lengths per second squared.
    #[must_use]
    pub fn gravity(&self) -> Vec2 {
        self.state.settings.gravity
    }

    /// Sets the drag, per second: velocity relative to the wind decays as exp(-drag × t). It
    /// starts at zero, and leaves spin alone.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn set_drag(&mut self, drag: f32) -> Result<(), Error> {
        Quantity::Drag.between(drag, 0.0, MAX_DAMPING)?;
        self.state.settings.link_extras();
        self.state.settings.drag = drag;
        self.engine().follow_forces();
        Ok(())
    }

    /// The drag, per second.
    #[must_use]
    pub fn drag(&self) -> f32 {
        self.state.settings.drag
    }

    /// Sets the air's velocity, in lengths per second. It acts through drag and
    /// [air resistance](Self::set_air).
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn set_wind(&mut self, wind: Vec2) -> Result<(), Error> {
        Quantity::Wind.require(wind.is_within(MAX_SURFACE_SPEED))?;
        if core::mem::replace(&mut self.state.settings.wind, wind) != wind && self.air() > 0.0 {
            self.engine().wake_all();
        }
        self.engine().follow_forces();
        Ok(())
    }

    /// The air's velocity, in lengths per second.
    #[must_use]
    pub fn wind(&self) -> Vec2 {
        self.state.settings.wind
    }

    /// Chooses between exact flight, the default, and the tutorials' rule.
    pub fn set_integrator(&mut self, integrator: Integrator) {
        self.state.settings.link_extras();
        self.state.settings.integrator = integrator;
    }

    /// How balls in flight are moved.
    #[must_use]
    pub fn integrator(&self) -> Integrator {
        self.state.settings.integrator
    }

    /// Sets whether balls meet each other, as they do by default. Edges and obstacles act either way.
    pub fn set_collisions(&mut self, collisions: bool) {
        self.state.settings.link_extras();

        if core::mem::replace(&mut self.state.settings.no_collisions, !collisions) == collisions {
            self.engine().forget_contacts();
        }
    }

    /// Whether balls meet each other.
    #[must_use]
    pub fn collisions_enabled(&self) -> bool {
        !self.state.settings.no_collisions
    }

    /// Sets whether still balls fall asleep, as they do by default. A sleeper costs nothing, and
    /// wakes on anything that would move it.
    pub fn set_sleep(&mut self, sleep: bool) {
        if core::mem::replace(&mut self.state.settings.no_sleep, !sleep) == sleep {
            self.engine().wake_all();
        }
    }

    /// Whether still balls fall asleep.
    #[must_use]
    pub fn sleep_enabled(&self) -> bool {
        !self.state.settings.no_sleep
    }

    /// Seeds the step's randomness: jitter, and the way that balls on one spot part. It starts at zero.
    pub fn set_seed(&mut self, seed: u64) {
        self.state.settings.seed = seed;
    }

    /// The seed of the step's randomness.
    #[must_use]
    pub fn seed(&self) -> u64 {
        self.state.settings.seed
    }

    fn change_box(&mut self, change: impl FnOnce(&mut Settings)) -> Result<(), Error> {
        let old = self.state.settings.clone();
        change(&mut self.state.settings);
        if crate::linkage::ROOMS.is_used()
            && !self.iter().all(|(_, ball)| self.state.settings.fits(ball.radius))
        {
            self.state.settings = old;
            return Err(Error::BallTooLarge);
        }
        self.engine().follow_edges(&old);
        Ok(())
    }
}
