//! When each tier takes its substeps. They interleave with each other and with impacts, in time order.

use crate::contacts::{Contacts, MOST_TIERS};
use crate::frame::Frame;
use crate::islands::Stiffness;
use crate::simd::Lanes;

/// The most substeps in a frame. A tier that needs more is solved more softly.
const MOST_SUBSTEPS: u8 = 128;
/// A substep may be this much longer than its frequency asks, so that rounding adds none.
const STRETCH: f32 = 1.02;

/// A tier's way through a frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pace {
    pub(super) tier: u8,
    stiffness: Stiffness,
    pub(super) frequency: f32,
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

    /// The time that its balls' velocities belong to.
    pub(super) fn instant(&self) -> f32 {
        (f32::from(self.done) - 0.5).greater(0.0) * self.substep
    }
}

#[derive(Default)]
pub(crate) struct Schedule {
    paces: [Pace; MOST_TIERS],
    len: usize,
}

impl Schedule {
    pub(super) fn plan(&mut self, contacts: &Contacts, frame: &Frame) {
        self.len = contacts.tier_count();
        for (tier, pace) in self.paces().iter_mut().enumerate() {
            let stiffness = contacts.tier(tier).stiffness;
            let frequency = stiffness.frequency();
            let substeps =
                crate::events::parts(frame.length, STRETCH / frequency, MOST_SUBSTEPS.into()) as u8;
            let substep = frame.length / f32::from(substeps);
            *pace = Pace {
                tier: tier as u8,
                stiffness,
                frequency: frequency.lesser(STRETCH / substep),
                substep,
                substeps,
                ..*pace
            };
        }
    }

    pub(super) fn paces(&mut self) -> &mut [Pace] {
        &mut self.paces[..self.len]
    }

    /// The tier whose substep is due first.
    pub fn next_due(&self) -> Option<usize> {
        let unfinished = self.paces[..self.len].iter().filter(|pace| pace.done < pace.substeps);
        let first = unfinished
            .reduce(|first, pace| if pace.next().0 < first.next().0 { pace } else { first });
        first.map(|pace| pace.tier.into())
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
