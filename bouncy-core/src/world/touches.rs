//! Listing the lasting contacts, and hearing of touches as they begin and end.

use crate::contacts::Listed;
use crate::loads::Loads;
use crate::queries::Atlas;
use crate::storage::Needs;
use crate::surfaces::Ground;
use crate::touching::{Ledger, LedgerView};
use crate::{Contact, Error, Storage, TouchEvent, World, linkage};

/// # Contacts and touches
impl<S: Storage + ?Sized> World<S> {
    /// Every lasting contact that bears a force, asleep or not, in no particular order. It needs no
    /// [`Room`](crate::Room), allocates nothing, and takes time about linear in the number of balls.
    /// Between adding many obstacles and the next step, it may test each ball against each of them.
    ///
    /// The force between two balls is that of the last step, and is gone if either has since been
    /// moved, resized, given a new mass or removed. That of a wall or an obstacle is what balances
    /// the ball's other forces now. A ball in a bend of a polyline has a contact with each side.
    ///
    /// ```
    /// use bouncy_core::{Ball, Bounds, Edge, FixedWorld, Party, Vec2, vec2};
    ///
    /// let mut world = FixedWorld::<2>::new();
    /// world.set_bounds(Bounds::new(Vec2::ZERO, vec2(4.0, 4.0)))?;
    /// world.set_gravity(vec2(0.0, -10.0))?;
    /// for y in [0.5, 1.5] {
    ///     world.add(Ball::new(vec2(2.0, y), 0.5).with_mass(3.0))?;
    /// }
    /// world.step(1.0);
    /// let on_floor = world.contacts().filter(|it| it.other == Party::Edge(Edge::MinY));
    /// assert_eq!(on_floor.map(|it| it.force).sum::<f32>().round(), 60.0);
    /// # Ok::<(), bouncy_core::Error>(())
    /// ```
    pub fn contacts(&self) -> impl Iterator<Item = Contact> + Clone {
        let (state, view) = (&self.state, self.storage.view());
        let listed = Listed::new(&state.contacts, self.storage.contact_list(), view);
        let ground = Ground::new(state, view, Atlas::of(self));
        Loads { state, view, annex: self.storage.annex(), listed, ground }.contacts()
    }

    /// Chooses whether steps give [`touch_events`](Self::touch_events). At first they do not, and
    /// nothing is spent on them. Tracking costs a search for each waking ball, which is several times
    /// what the step does for it, and next to nothing for a sleeper. The motion is the same either way.
    ///
    /// A touch begins when a ball meets a ball, a wall or an obstacle, however gently or briefly,
    /// or is found against or in one. It lasts through sleep, and ends once the gap is 5% of the
    /// smaller radius, or the two can no longer meet, as when a rod joins them. A polyline is one thing to touch. Sensors
    /// and pockets give [crossings](Self::crossings) instead.
    ///
    /// Each beginning has one end. Removing a ball or an obstacle ends its touches in the next
    /// step, under its stale id. What already touches when tracking is turned on begins in the next
    /// step, and turning it off forgets every touch and event.
    ///
    /// A fixed world needs a [`Room`](crate::Room) for touches. One that finds no room is counted
    /// in [`lost_events`](crate::Report::lost_events), and begins when there is room, if it lasts.
    /// A ball that overlaps over 64 others of its size or larger may miss some, and is counted in
    /// [`cut_short`](crate::Report::cut_short).
    ///
    /// ```
    /// use bouncy_core::{Ball, FixedWorld, Party, Room, vec2};
    ///
    /// let mut world = FixedWorld::<2, 0, 2, 0, Room<0, 0, 8>>::new();
    /// world.set_touch_tracking(true)?;
    /// world.add(Ball::new(vec2(0.0, 0.0), 0.5))?;
    /// world.add(Ball::new(vec2(1.0, 0.0), 0.5))?;
    /// world.step(1.0 / 60.0);
    /// while let Some(event) = world.pop_touch_event() {
    ///     if let (true, Party::Ball { id, .. }) = (event.began, event.other) {
    ///         world.remove(id);
    ///     }
    /// }
    /// assert_eq!(world.len(), 1);
    /// # Ok::<(), bouncy_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Full`] if there is no room for even one touch.
    pub fn set_touch_tracking(&mut self, tracks: bool) -> Result<(), Error> {
        if tracks == self.touch_tracking_enabled() {
            return Ok(());
        }
        if tracks && !self.storage.open_annex(Needs { touches: 1, ..Needs::default() }) {
            return Err(Error::Full);
        }
        self.ledger_mut().ok_or(Error::Full)?.switch(tracks);
        Ok(())
    }

    /// Whether steps give [`touch_events`](Self::touch_events).
    #[must_use]
    pub fn touch_tracking_enabled(&self) -> bool {
        self.ledger().book.is_on
    }

    /// The touches that began or ended in the last step, in the order that they were seen to. There
    /// are none unless [tracking](Self::set_touch_tracking) is on.
    pub fn touch_events(&self) -> impl ExactSizeIterator<Item = TouchEvent> + Clone {
        self.ledger().events()
    }

    /// Takes the first touch event of the last step, as [`pop_impact`](Self::pop_impact) does.
    pub fn pop_touch_event(&mut self) -> Option<TouchEvent> {
        let event = self.touch_events().next()?;
        self.ledger_mut()?.skip(1);
        Some(event)
    }

    /// For a step of no length, which replaces the events with none.
    #[inline(always)]
    pub(super) fn skip_touch_events(&mut self) {
        if linkage::ROOMS.is_used()
            && let Some(mut ledger) = self.ledger_mut()
        {
            ledger.skip(u32::MAX);
        }
    }

    fn ledger(&self) -> LedgerView<'_> {
        self.storage.annex().map_or(LedgerView::OFF, |annex| annex.ledger)
    }

    fn ledger_mut(&mut self) -> Option<Ledger<'_>> {
        Some(self.storage.memory().annex?.ledger().0)
    }
}
