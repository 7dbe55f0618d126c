//! When each tier takes its substeps. They interleave with each other and with impacts, in time order.

use crate::contacts::{Contacts, MOST_TIERS};
use crate::frame::Frame;
use crate::islands::Stiffness;
use crate::simd::Lanes;

/// The most substeps in a frame. A tier that needs more is solved more softly.
const MOST_SUBSTEPS: u8 = 240;
/// A substep may be this much longer than its frequency asks, so that rounding adds none.
const STRETCH: f32 = 1.02;

/// A tier's way through a frame.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub(super) tier: u8,
    stiffness: Stiffness,

    pub(super) substep: f32,
    pub(super) substeps: u8,
    pub(super) done: u8,
    /// Its balls are bouncy, and moving.
    pub(super) is_lively: bool,
    /// Its last pass made only negligible corrections.
    pub(super) is_settled: bool,
    /// Rounds of parting that its overlaps call for.
    pub(super) partings: u8,
}

impl Pace {
    /// When its next substep starts, and how long that is.
    pub fn next(&self) -> (f32, f32) {
        (f32::from(self.done) * self.substep, self.substep)
    }

    /// The frequency that it is solved at.
    pub(super) fn frequency(&self) -> f32 {
        self.stiffness.frequency().lesser(STRETCH / self.substep)
    }

    /// The time that its balls' velocities belong to.
    #[inline(always)]
    pub(super) fn instant(&self) -> f32 {
        (f32::from(self.done) - 0.5).greater(0.0) * self.substep
    }
}

pub(crate) struct Schedule {
    paces: [Pace; MOST_TIERS],
    len: usize,
}

impl Schedule {
    pub const EMPTY: Self = {
        let pace = Pace {
            tier: 0,
            stiffness: Stiffness::SOFTEST,
            substep: 0.0,
            substeps: 0,
            done: 0,
            is_lively: false,
            is_settled: false,
            partings: 0,
        };
        Self { paces: [pace; MOST_TIERS], len: 0 }
    };

    pub(super) fn plan(&mut self, contacts: &Contacts, frame: &Frame) {
        self.len = contacts.tier_count();
        for (tier, pace) in self.paces().iter_mut().enumerate() {
            let stiffness = contacts.tier(tier).stiffness;
            let longest = STRETCH / stiffness.frequency();
            let substeps = crate::events::parts(frame.length, longest, MOST_SUBSTEPS.into()) as u8;
            (pace.tier, pace.stiffness) = (tier as u8, stiffness);
            (pace.substep, pace.substeps) = (frame.length / f32::from(substeps), substeps);
        }
    }

    #[inline(always)]
    pub(super) fn paces(&mut self) -> &mut [Pace] {
        &mut self.paces[..self.len]
    }

    /// The tier whose substep is due first.
    pub fn next_due(&self) -> Option<usize> {
        let (mut first, mut earliest) = (None, f32::INFINITY);
        for (tier, pace) in self.paces[..self.len].iter().enumerate() {
            if pace.done < pace.substeps && pace.next().0 < earliest {
                (first, earliest) = (Some(tier), pace.next().0);
            }
        }
        first
    }

    pub fn pace(&mut self, tier: usize) -> &mut Pace {
        &mut self.paces[tier]
    }

    /// How far `time` is past the instant that the velocities of a tier's balls belong to.
    pub fn lag(&self, stiffness: Stiffness, time: f32) -> f32 {
        let pace = self.paces[..self.len].iter().find(|pace| pace.stiffness == stiffness);
        pace.map_or(0.0, |pace| time - pace.instant())
    }
}
