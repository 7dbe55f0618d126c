//! The annex: all that only a world with a [`Room`](super::Room), or on the heap, keeps. The engine
//! holds it by one pointer, so that a world without one needs no stack for it.

use crate::Vec2;
use crate::forces::{ForceBook, Source};
use crate::links::{Bar, Group, LinkBook, Node, Strand, Welds};
use crate::slots::Slot;
use crate::step::{ForceCode, LinkCode, TouchCode};
use crate::touching::{Ledger, LedgerView};

#[derive(Clone, Copy)]
pub(crate) struct AnnexBook {
    /// Until the caller first uses the annex, the engine is not lent it.
    pub is_open: bool,
    pub forces: ForceBook,
    pub links: LinkBook,
}

impl AnnexBook {
    pub const EMPTY: Self =
        Self { is_open: false, forces: ForceBook::EMPTY, links: LinkBook::EMPTY };

    /// Whether the balls' accelerations must be planned one by one.
    pub fn needs_plans(&self) -> bool {
        self.forces.is_any() || self.links.len() > 0
    }
}

/// What is attached to the ball in a slot.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fitting {
    pub force: Vec2,
    /// One more than the slot of its first link.
    pub first_link: u32,
    /// While it has links and they are grouped, its node.
    pub node: u32,
}

impl Fitting {
    pub const BLANK: Self = Self { force: Vec2::ZERO, first_link: 0, node: 0 };
}

/// How much an annex is asked to hold.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub(crate) links: usize,
    pub(crate) attractors: usize,
    pub(crate) touches: usize,
}

#[derive(Clone, Copy)]
pub struct AnnexView<'a> {
    pub(crate) book: &'a AnnexBook,
    /// By ball slot.
    pub(crate) fittings: &'a [Fitting],
    pub(crate) sources: &'a [Source],
    pub(crate) source_slots: &'a [Slot],
    pub(crate) strands: &'a [Strand],
    pub(crate) link_slots: &'a [Slot],
    pub(crate) ledger: LedgerView<'a>,
}

impl AnnexView<'_> {
    pub(crate) const EMPTY: Self = Self {
        book: &AnnexBook::EMPTY,
        fittings: &[],
        sources: &[],
        source_slots: &[],
        strands: &[],
        link_slots: &[],
        ledger: LedgerView::OFF,
    };
}

pub struct AnnexMemory<'a> {
    pub(crate) book: &'a mut AnnexBook,
    pub(crate) fittings: &'a mut [Fitting],
    pub(crate) sources: &'a mut [Source],
    pub(crate) source_slots: &'a mut [Slot],
    pub(crate) strands: &'a mut [Strand],
    pub(crate) link_slots: &'a mut [Slot],
    /// These three are worked out from the links.
    pub(crate) groups: &'a mut [Group],
    pub(crate) nodes: &'a mut [Node],
    pub(crate) bars: &'a mut [Bar],
}

/// Its methods are how the step reaches the annex's code, which is linked only with a storage that
/// has one.
pub trait Annex: Sync {
    fn view(&self) -> AnnexView<'_>;
    fn memory(&mut self) -> AnnexMemory<'_>;
    fn force_code(&self) -> &'static ForceCode;
    /// `None` while there are no links.
    fn link_code(&self) -> Option<&'static LinkCode>;
    fn ledger(&mut self) -> (Ledger<'_>, Welds<'_>);
    /// `None` while touches are not tracked.
    fn touch_code(&self) -> Option<&'static TouchCode>;
}
