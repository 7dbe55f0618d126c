//! Whether each flipper key is down, on keyboards that report a release and those that do not.

use crate::{Hand, Simulation};

/// In the scene's seconds, how long a press counts for when no release will follow. It is enough
/// for a full swing, and outlasts the gaps between a held key's repeats.
const TAP: f32 = 0.2;
/// The same for any other press, so that one which ends between two steps is not lost.
const LEAST_PRESS: f32 = 0.04;

#[derive(Clone, Copy, Default)]
struct Button {
    /// How many of its keys are down.
    held: u8,
    /// Seconds for which it stays down regardless.
    lingers: f32,
}

#[derive(Default)]
pub(super) struct Buttons([Button; 2]);

impl Buttons {
    pub fn tap(&mut self, hand: Hand) {
        self.0[hand as usize].lingers = TAP;
    }

    pub fn press(&mut self, hand: Hand) {
        let button = &mut self.0[hand as usize];
        *button = Button { held: button.held.saturating_add(1), lingers: LEAST_PRESS };
    }

    pub fn release(&mut self, hand: Hand) {
        let button = &mut self.0[hand as usize];
        button.held = button.held.saturating_sub(1);
    }

    /// For when time starts over. A key that is really down stays so.
    pub fn forget_taps(&mut self) {
        self.0.iter_mut().for_each(|button| button.lingers = 0.0);
    }

    /// Call before each step.
    pub fn exert(&mut self, simulation: &mut Simulation) {
        for (hand, button) in [Hand::Left, Hand::Right].into_iter().zip(&mut self.0) {
            simulation.raise_flippers(hand, button.held > 0 || button.lingers > 0.0);
            button.lingers = (button.lingers - simulation.dt()).max(0.0);
        }
    }
}
