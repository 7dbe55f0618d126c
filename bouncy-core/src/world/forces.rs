//! Attractors, air resistance, table friction and steady forces.

use crate::forces::{ForceBook, Source};
use crate::limits::{MAX_AIR, MAX_ATTRACTORS, MAX_FORCE, MAX_GRAVITY};
use crate::slots::find;
use crate::storage::Needs;
use crate::{Attractor, AttractorId, BallId, Error, Quantity, Storage, Vec2, World};
use core::mem::replace;

/// # Forces
///
/// A fixed world needs a [`Room`](crate::Room) for any of these, and without one refuses all but a
/// zero as [`Error::Full`]. A change wakes the balls that it acts on.
impl<S: Storage + ?Sized> World<S> {
    /// Adds an attractor.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] and [`Error::Full`].
    pub fn add_attractor(&mut self, attractor: Attractor) -> Result<AttractorId, Error> {
        attractor.validate()?;
        let (attractors, mut id) = (self.attractor_count() + 1, None);
        if attractors <= MAX_ATTRACTORS
            && self.storage.open_annex(Needs { attractors, ..Needs::default() })
        {
            self.engine().change_fields(|annex| {
                let key = annex.book.forces.sources.take(annex.source_slots, 0);
                annex.source_slots[key.slot as usize].index = key.slot;
                annex.sources[key.slot as usize] = Source(attractor);
                id = Some(AttractorId(key));
                true
            });
        }
        id.ok_or(Error::Full)
    }

    /// A copy of an attractor, or `None` if the id is stale.
    #[must_use]
    pub fn get_attractor(&self, id: AttractorId) -> Option<Attractor> {
        let annex = self.storage.annex()?;
        Some(annex.sources[find(annex.source_slots, id.0)?].0)
    }

    /// Replaces an attractor, keeping its id.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    pub fn set_attractor(&mut self, id: AttractorId, attractor: Attractor) -> Result<(), Error> {
        let old = self.get_attractor(id).ok_or(Error::StaleId)?;
        attractor.validate()?;
        self.engine().change_fields(|annex| {
            annex.sources[id.index()] = Source(attractor);
            attractor.with_tag(old.tag) != old
        });
        Ok(())
    }

    /// Removes an attractor. Gives `None` if the id is stale.
    pub fn remove_attractor(&mut self, id: AttractorId) -> Option<Attractor> {
        let attractor = self.get_attractor(id)?;
        self.engine().change_fields(|annex| {
            annex.sources[id.index()] = Source::BLANK;
            annex.book.forces.sources.release(annex.source_slots, id.index());
            true
        });
        Some(attractor)
    }

    /// Removes every attractor.
    pub fn clear_attractors(&mut self) {
        let had_any = self.attractor_count() > 0;
        self.engine().change_fields(|annex| {
            annex.book.forces.sources.clear(annex.source_slots);
            had_any
        });
    }

    /// The number of attractors.
    #[must_use]
    pub fn attractor_count(&self) -> usize {
        self.forces().sources.len()
    }

    /// Every attractor with its id, in order of [`AttractorId::index`].
    pub fn attractors(&self) -> impl ExactSizeIterator<Item = (AttractorId, Attractor)> + Clone {
        let (slots, sources) = self
            .storage
            .annex()
            .map(|annex| (annex.source_slots, annex.sources))
            .unwrap_or_default();
        self.forces()
            .sources
            .taken(slots)
            .map(move |(key, slot)| (AttractorId(key), sources[slot].0))
    }

    /// Sets the air resistance, in mass per length²: each ball has a force of air × radius × speed²
    /// against its motion relative to the [wind](Self::set_wind). It starts at zero.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] and [`Error::Full`].
    pub fn set_air(&mut self, air: f32) -> Result<(), Error> {
        Quantity::Air.between(air, 0.0, MAX_AIR)?;
        self.open_for(air > 0.0)?;
        self.engine().change_fields(|annex| replace(&mut annex.book.forces.air, air) != air);
        Ok(())
    }

    /// The air resistance, in mass per length².
    #[must_use]
    pub fn air(&self) -> f32 {
        self.forces().air
    }

    /// Sets the friction of a table that is seen from above, in lengths per second squared. Each
    /// ball loses this speed a second until it stops, and so does its rim. A still ball stays so
    /// under any weaker pull. It starts at zero.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] and [`Error::Full`].
    pub fn set_table_friction(&mut self, friction: f32) -> Result<(), Error> {
        Quantity::TableFriction.between(friction, 0.0, MAX_GRAVITY)?;
        self.open_for(friction > 0.0)?;
        self.engine().change_fields(|annex| {
            replace(&mut annex.book.forces.table_friction, friction) != friction
        });
        Ok(())
    }

    /// The table friction, in lengths per second squared.
    #[must_use]
    pub fn table_friction(&self) -> f32 {
        self.forces().table_friction
    }

    /// Puts a steady force through a ball's centre, in mass × length per second², until another
    /// replaces it. A pile bears it as it bears gravity, and can sleep under it.
    ///
    /// ```
    /// use bouncy_core::{Ball, FixedWorld, Room, Vec2, vec2};
    ///
    /// let mut world = FixedWorld::<1, 0, 1, 0, Room>::new();
    /// let rocket = world.add(Ball::new(Vec2::ZERO, 0.5).with_mass(2.0))?;
    /// world.set_force(rocket, vec2(6.0, 0.0))?;
    /// world.step(1.0);
    /// assert!(world.get(rocket).is_some_and(|rocket| (rocket.velocity.x - 3.0).abs() < 1e-4));
    /// # Ok::<(), bouncy_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::StaleId`], [`Error::OutOfRange`] and [`Error::Full`].
    pub fn set_force(&mut self, id: BallId, force: Vec2) -> Result<(), Error> {
        let index = self.locate(id)?;
        Quantity::Force.require(force.is_within(MAX_FORCE))?;
        self.open_for(force != Vec2::ZERO)?;
        self.engine().set_force(index, force);
        Ok(())
    }

    /// The steady force on a ball, or `None` if the id is stale.
    #[must_use]
    pub fn force(&self, id: BallId) -> Option<Vec2> {
        let force =
            || self.storage.annex().map_or(Vec2::ZERO, |annex| annex.fittings[id.index()].force);
        self.contains(id).then(force)
    }

    fn forces(&self) -> ForceBook {
        self.storage.annex().map_or(ForceBook::EMPTY, |annex| annex.book.forces)
    }

    fn open_for(&mut self, is_needed: bool) -> Result<(), Error> {
        (!is_needed || self.storage.open_annex(Needs::default())).then_some(()).ok_or(Error::Full)
    }
}
