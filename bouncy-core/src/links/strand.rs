//! A link, as a world keeps it.

use crate::slots::{Slot, key_of};
use crate::{BallId, Link, LinkEnd, LinkKind, Vec2};

#[derive(Clone, Copy)]
pub(crate) struct Strand {
    /// The slots of its balls. An anchored one has the same twice.
    pub ends: [u32; 2],
    /// For each end, one more than the slot of that ball's next link.
    pub(super) next: [u32; 2],
    pub anchor: Vec2,
    /// How far the other end is from where it is kept, once either has gone round the box.
    pub wraps: Vec2,
    pub kind: LinkKind,
    /// It is a rope that leaves its balls no room to move, and so acts as a rod. Their contact and
    /// its pull would only fight.
    pub is_snug: bool,
    pub length: f32,
    pub stiffness: f32,
    pub damping: f32,
    /// The force with which it last pulled, and along which unit vector from the other end.
    pub tension: f32,
    pub direction: Vec2,
    pub tag: u64,
}

impl Strand {
    pub const BLANK: Self = Self {
        ends: [0; 2],
        next: [0; 2],
        anchor: Vec2::ZERO,
        wraps: Vec2::ZERO,
        kind: LinkKind::Rod,
        is_snug: false,
        length: 0.0,
        stiffness: 0.0,
        damping: 0.0,
        tension: 0.0,
        direction: Vec2::ZERO,
        tag: 0,
    };

    /// Takes all that a link says, and keeps the rest.
    pub fn adopt(&mut self, link: &Link) {
        let (other, anchor) = match link.other {
            LinkEnd::Ball(other) => (other, Vec2::ZERO),
            LinkEnd::Anchor(anchor) => (link.ball, anchor),
        };
        let (Link { kind, length, stiffness, damping, tag, .. }, ends) =
            (*link, [link.ball.0.slot, other.0.slot]);
        *self = Self { ends, anchor, kind, length, stiffness, damping, tag, ..*self };
        self.is_snug &= kind == LinkKind::Rope;
    }

    pub fn link(&self, ball_slots: &[Slot]) -> Link {
        let [ball, other] = self.ends.map(|end| BallId(key_of(ball_slots, end as usize)));
        let other = if self.is_anchored() { LinkEnd::Anchor(self.anchor) } else { other.into() };
        let Self { kind, length, stiffness, damping, tag, .. } = *self;
        Link { ball, other, kind, length, stiffness, damping, tag }
    }

    #[inline]
    pub fn is_anchored(&self) -> bool {
        self.ends[0] == self.ends[1]
    }

    /// Its ball as seen from its other end, given where the balls at its `ends` are kept.
    #[inline]
    pub fn span(&self, [ball, other]: [Vec2; 2]) -> Vec2 {
        (ball - if self.is_anchored() { self.anchor } else { other }) - self.wraps
    }

    /// Which of its ends a ball is at.
    #[inline]
    pub(super) fn end_of(&self, ball_slot: u32) -> usize {
        usize::from(self.ends[0] != ball_slot)
    }
}

impl Default for Strand {
    fn default() -> Self {
        Self::BLANK
    }
}

/// The slots of a ball's links, given its slot and the first in its fitting.
pub(crate) fn strands_of(
    strands: &[Strand],
    ball_slot: u32,
    first: u32,
) -> impl Iterator<Item = usize> + Clone {
    let slot = |name: u32| (name as usize).checked_sub(1);
    core::iter::successors(slot(first), move |&at| {
        slot(strands[at].next[strands[at].end_of(ball_slot)])
    })
}
