//! Adding, reading, changing and removing links.

use crate::limits::MAX_LINKS;
use crate::links::{Strand, strands_of};
use crate::simd::Lanes;
use crate::slots::{SlotBook, find, key_of};
use crate::storage::Needs;
use crate::{BallId, Error, Link, LinkEnd, LinkId, LinkKind, Storage, Vec2, World};

/// # Links
///
/// Linked balls sleep and wake together, and removing a ball removes its links. A fixed world needs
/// a [`Room`](crate::Room) for them.
impl<S: Storage + ?Sized> World<S> {
    /// Adds a link. A rod or a rope that does not fit its balls draws them to its length over the
    /// next steps, without giving them speed. In a periodic box it goes over the seam if that suits
    /// its length better.
    ///
    /// # Errors
    /// [`Error::StaleId`] for a missing ball, [`Error::SelfLink`], [`Error::OutOfRange`] and
    /// [`Error::Full`].
    pub fn add_link(&mut self, link: Link) -> Result<LinkId, Error> {
        self.check_link(&link)?;
        let links = self.link_count() + 1;
        if links > MAX_LINKS || !self.storage.open_annex(Needs { links, ..Needs::default() }) {
            return Err(Error::Full);
        }
        self.engine().add_link(&link).map(LinkId).ok_or(Error::Full)
    }

    /// A copy of a link, or `None` if the id is stale.
    #[must_use]
    pub fn get_link(&self, id: LinkId) -> Option<Link> {
        Some(self.strand(id)?.link(self.storage.view().ball_slots))
    }

    /// Replaces a link, keeping its id.
    ///
    /// # Errors
    /// [`Error::StaleId`], [`Error::SelfLink`] and [`Error::OutOfRange`].
    pub fn set_link(&mut self, id: LinkId, link: Link) -> Result<(), Error> {
        self.update_link(id, |old| *old = link)
    }

    /// Changes a link in place, as [`get_link`](Self::get_link) and then
    /// [`set_link`](Self::set_link) would.
    ///
    /// # Errors
    /// Those of [`set_link`](Self::set_link).
    pub fn update_link(&mut self, id: LinkId, change: impl FnOnce(&mut Link)) -> Result<(), Error> {
        let old = self.get_link(id).ok_or(Error::StaleId)?;
        let mut new = old;
        change(&mut new);
        self.check_link(&new)?;
        self.engine().change_link(id.index(), &old, &new);
        Ok(())
    }

    /// Removes a link and wakes its balls. Gives `None` if the id is stale.
    pub fn remove_link(&mut self, id: LinkId) -> Option<Link> {
        let link = self.get_link(id)?;
        self.engine().remove_link(id.index());
        Some(link)
    }

    /// Removes every link.
    pub fn clear_links(&mut self) {
        self.engine().clear_links();
    }

    /// The number of links.
    #[must_use]
    pub fn link_count(&self) -> usize {
        self.storage.annex().map_or(0, |annex| annex.book.links.len())
    }

    /// Every link with its id, in order of [`LinkId::index`].
    pub fn links(&self) -> impl ExactSizeIterator<Item = (LinkId, Link)> + Clone {
        let (book, slots, strands) = match self.storage.annex() {
            Some(annex) => (annex.book.links.slots, annex.link_slots, annex.strands),
            None => (SlotBook::EMPTY, &[][..], &[][..]),
        };
        let balls = self.storage.view().ball_slots;
        book.taken(slots).map(move |(key, slot)| (LinkId(key), strands[slot].link(balls)))
    }

    /// The links at a ball, in no particular order. A stale id has none.
    pub fn links_of(&self, ball: BallId) -> impl Iterator<Item = LinkId> + Clone {
        self.storage.annex().filter(|_| self.contains(ball)).into_iter().flat_map(move |annex| {
            strands_of(annex.strands, ball.0.slot, annex.fittings[ball.index()].first_link)
                .map(move |slot| LinkId(key_of(annex.link_slots, slot)))
        })
    }

    /// The line to draw for a link: its ball's centre, and its other end. That is outside the box
    /// if the link goes over a periodic or wrapping edge.
    #[must_use]
    pub fn link_line(&self, id: LinkId) -> Option<[Vec2; 2]> {
        let (strand, view) = (self.strand(id)?, self.storage.view());
        let kept =
            strand.ends.map(|end| view.ball(view.ball_slots[end as usize].index as usize).position);
        let center = self.state.settings.fold(kept[0]);
        Some([center, center - strand.span(kept)])
    }

    /// The force with which a link pulled at the end of the last step, asleep or not, in mass ×
    /// length per second². It is negative if it pushed.
    #[must_use]
    pub fn link_tension(&self, id: LinkId) -> Option<f32> {
        let Strand { tension, kind, .. } = *self.strand(id)?;
        // A rope between balls that touch also stands in for their contact.
        Some(if kind == LinkKind::Rope { tension.greater(0.0) } else { tension })
    }

    fn strand(&self, id: LinkId) -> Option<&Strand> {
        let annex = self.storage.annex()?;
        Some(&annex.strands[find(annex.link_slots, id.0)?])
    }

    fn check_link(&self, link: &Link) -> Result<(), Error> {
        let lacks_other = matches!(link.other, LinkEnd::Ball(other) if !self.contains(other));
        if lacks_other || !self.contains(link.ball) { Err(Error::StaleId) } else { link.validate() }
    }
}
