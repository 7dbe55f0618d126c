//! The box, the forces and the switches.

use crate::limits::{MAX_DAMPING, MAX_GRAVITY, MAX_SURFACE_SPEED};
use crate::store::Settings;
use crate::{Boundary, Bounds, Edge, Error, Quantity, Storage, Vec2, World};

/// How a ball in flight is moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
/// A change to the box or a force wakes every ball. Setting the value that already holds does not.
impl<S: Storage + ?Sized> World<S> {
    /// Sets or resizes the box; a new world has none, and so no edges. A ball that was within the
    /// walls is brought within the new ones at once, with its velocity unchanged.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if a corner is beyond [`MAX_BOUND`](crate::limits::MAX_BOUND) or the
    /// size is negative.
    pub fn set_bounds(&mut self, bounds: Bounds) -> Result<(), Error> {
        bounds.validate()?;
        self.change_box(Some(bounds), |settings| &mut settings.bounds);
        Ok(())
    }

    /// The box, once one has been set.
    #[must_use]
    pub fn bounds(&self) -> Option<Bounds> {
        self.state.settings.bounds
    }

    /// Sets what one edge of the box does. All four start as plain walls. A new wall treats the
    /// balls outside it as if they had just been added.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a wall's surface.
    pub fn set_edge(&mut self, edge: Edge, boundary: Boundary) -> Result<(), Error> {
        if let Boundary::Wall(surface) = boundary {
            surface.validate()?;
        }
        self.change_box(boundary, |settings| &mut settings.edges[edge as usize]);
        Ok(())
    }

    /// What one edge of the box does.
    #[must_use]
    pub fn edge(&self, edge: Edge) -> Boundary {
        self.state.settings.edges[edge as usize]
    }

    /// Sets gravity, in lengths per second squared. It starts at zero.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn set_gravity(&mut self, gravity: Vec2) -> Result<(), Error> {
        Quantity::Gravity.require(gravity.is_within(MAX_GRAVITY))?;
        self.change(gravity, |settings| &mut settings.gravity);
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
        self.change(drag, |settings| &mut settings.drag);
        Ok(())
    }

    /// The drag, per second.
    #[must_use]
    pub fn drag(&self) -> f32 {
        self.state.settings.drag
    }

    /// Sets the air's velocity, in lengths per second. It acts only through drag.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn set_wind(&mut self, wind: Vec2) -> Result<(), Error> {
        Quantity::Wind.require(wind.is_within(MAX_SURFACE_SPEED))?;
        self.change(wind, |settings| &mut settings.wind);
        Ok(())
    }

    /// The air's velocity, in lengths per second.
    #[must_use]
    pub fn wind(&self) -> Vec2 {
        self.state.settings.wind
    }

    /// Chooses between exact flight, the default, and the tutorials' rule.
    pub fn set_integrator(&mut self, integrator: Integrator) {
        self.state.settings.integrator = integrator;
    }

    /// How balls in flight are moved.
    #[must_use]
    pub fn integrator(&self) -> Integrator {
        self.state.settings.integrator
    }

    /// Sets whether balls meet each other, as they do by default. Edges and obstacles act either way.
    pub fn set_collisions(&mut self, collisions: bool) {
        if self.change(!collisions, |settings| &mut settings.no_collisions) {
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
        self.change(!sleep, |settings| &mut settings.no_sleep);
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

    /// Sets one setting, and says whether that changed it.
    fn change<T: PartialEq>(
        &mut self,
        value: T,
        setting: impl FnOnce(&mut Settings) -> &mut T,
    ) -> bool {
        let setting = setting(&mut self.state.settings);
        let changed = *setting != value;
        *setting = value;
        if changed {
            self.engine().wake_all();
        }
        changed
    }

    fn change_box<T: PartialEq>(
        &mut self,
        value: T,
        setting: impl FnOnce(&mut Settings) -> &mut T,
    ) {
        let old_walls = crate::step::Fence::walls(&self.state.settings);
        if self.change(value, setting) {
            self.engine().fit_to_walls(&old_walls);
        }
    }
}
