//! Reaching the annex, and the code that comes with it.

use super::Bodies;
use crate::linkage;
use crate::step::{ForceCode, LinkCode};
use crate::storage::{Annex, AnnexMemory};

impl Bodies<'_> {
    #[inline(always)]
    pub fn annex(&self) -> Option<&dyn Annex> {
        if linkage::is_used() { self.annex.as_deref() } else { None }
    }

    #[inline(always)]
    pub fn force_code(&self) -> Option<&'static ForceCode> {
        Some(self.annex()?.force_code())
    }

    #[inline(always)]
    pub fn link_code(&self) -> Option<&'static LinkCode> {
        self.annex()?.link_code()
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
