//! Reaching the annex, and the code that comes with it.

use super::{Bodies, Columns};
use crate::frame::Frame;
use crate::linkage;
use crate::links::Welds;
use crate::simd::rarely;
use crate::step::{ForceCode, LinkCode, TouchCode};
use crate::storage::{Annex, AnnexMemory};
use crate::touching::Ledger;

impl Bodies<'_> {
    #[inline(always)]
    pub fn annex(&self) -> Option<&dyn Annex> {
        if linkage::ROOMS.is_used() { self.annex.as_deref() } else { None }
    }

    #[inline(always)]
    pub fn force_code(&self) -> Option<&'static ForceCode> {
        Some(self.annex()?.force_code())
    }

    #[inline(always)]
    pub fn link_code(&self) -> Option<&'static LinkCode> {
        self.annex()?.link_code()
    }

    /// The code for forces, if the frame's are planned.
    #[inline(always)]
    pub fn planner(&self, frame: &Frame) -> Option<&'static ForceCode> {
        if rarely(frame.field.is_planned()) { self.force_code() } else { None }
    }

    #[inline(always)]
    pub fn link_count(&self) -> usize {
        self.annex().map_or(0, |annex| annex.view().book.links.len())
    }

    #[inline(always)]
    pub fn is_linked(&self, ball: usize) -> bool {
        self.annex()
            .is_some_and(|annex| annex.view().fittings[self.slot(ball) as usize].first_link != 0)
    }

    /// Visits the balls of each link that the solver has. An anchored ball comes as both.
    #[inline(always)]
    pub fn for_solved_links(&mut self, mut visit: impl FnMut(&mut Columns, usize, usize)) {
        self.link_code().inspect(|links| (links.for_solved)(self, &mut visit));
    }

    #[inline(always)]
    pub fn touch_code(&self) -> Option<&'static TouchCode> {
        self.annex()?.touch_code()
    }

    /// Lends the annex's ledger of touches, if there is one. Meanwhile the balls know of no welds.
    #[inline]
    pub fn with_ledger(&mut self, run: impl FnOnce(&Self, Ledger, Welds)) {
        let Some(annex) = self.annex.take() else { return };
        let (ledger, welds) = annex.ledger();
        run(self, ledger, welds);
        self.annex = Some(annex);
    }

    /// Lends the annex, if there is one, beside balls that meanwhile seem to have none.
    #[inline]
    pub fn with_annex<R: Default>(&mut self, run: impl FnOnce(&mut Self, AnnexMemory) -> R) -> R {
        let Some(annex) = self.annex.take() else { return R::default() };
        let result = run(self, annex.memory());
        self.annex = Some(annex);
        result
    }
}
