//! The forces that differ from ball to ball, as a world keeps them.

use crate::slots::SlotBook;
use crate::{Attractor, Vec2};

#[derive(Clone, Copy)]
pub(crate) struct ForceBook {
    pub air: f32,
    pub table_friction: f32,
    pub sources: SlotBook,
    /// The balls that have a steady force.
    pub pushed: u32,
    /// The last frame's `pull`, by which the next slice is cut.
    pub last_pull: f32,
}

impl ForceBook {
    pub const EMPTY: Self =
        Self { air: 0.0, table_friction: 0.0, sources: SlotBook::EMPTY, pushed: 0, last_pull: 0.0 };

    pub fn is_any(&self) -> bool {
        self.air > 0.0 || self.table_friction > 0.0 || self.sources.len() > 0 || self.pushed > 0
    }

    #[cfg(feature = "lane-choice")]
    pub fn validate(
        &self,
        sources: &[Source],
        slots: &[crate::slots::Slot],
        fittings: &[crate::storage::Fitting],
    ) {
        self.sources.validate(slots);
        for slot in self.sources.used() {
            let Source(attractor) = sources[slot];
            assert!(slots[slot].is_taken() || attractor.strength == 0.0, "a removed attractor");
        }
        let pushed = fittings.iter().filter(|fitting| fitting.force != Vec2::ZERO).count();
        assert_eq!(pushed, self.pushed as usize, "the count of steady forces");
        assert!(self.last_pull.is_finite(), "the last pull");
    }
}

/// An attractor, at the index of its slot. A free slot's has no strength.
#[derive(Clone, Copy)]
pub(crate) struct Source(pub Attractor);

impl Source {
    pub const BLANK: Self = Self(Attractor::new(Vec2::ZERO, 0.0));
}

impl Default for Source {
    fn default() -> Self {
        Self::BLANK
    }
}
