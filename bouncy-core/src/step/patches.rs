//! What a world that is cut into patches does in another order than a smaller one, with a pool or
//! without. A world with no room for so many balls does not link it.

use super::survey::{Survey, Surveyor, survey_by_patches};
use crate::bodies::Bodies;
use crate::contacts::{Contacts, Draft, Extent, deal_by_patches};
use crate::islands::{Measuring, Stiffness, measure_by_patches};
use crate::storage::Scratch;

/// Each does nothing while the world has too few balls.
pub(crate) struct PatchCode {
    pub(super) survey: fn(&mut Bodies, Surveyor) -> Option<Survey>,
    /// Deals the pairs of one stiffness, from some place in the list on.
    pub deal: fn(&mut Draft, Stiffness, u32, &Bodies, &mut Scratch) -> Option<Extent>,
    pub measure: fn(&mut Measuring, &mut Bodies, &mut Contacts) -> bool,
}

pub(crate) const PATCH_CODE: PatchCode =
    PatchCode { survey: survey_by_patches, deal: deal_by_patches, measure: measure_by_patches };
