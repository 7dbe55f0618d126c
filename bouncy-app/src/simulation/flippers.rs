//! Obstacles that turn while a key is down.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use bouncy_core::{HeapWorld, ObstacleId, Shape};

use crate::{Flipper, Hand};

#[derive(Clone, Debug, Default)]
pub(super) struct Flippers {
    /// Each with the angle of its shape at rest.
    all: BTreeMap<ObstacleId, (Flipper, f32)>,
    /// By [`Hand`].
    raised: [bool; 2],
}

impl Flippers {
    pub fn add(&mut self, id: ObstacleId, flipper: Flipper, shape: Shape) {
        self.all.insert(id, (flipper, shape.angle() - flipper.turned));
    }

    /// The flipper, if it is one, of an obstacle that now has this shape.
    pub fn get(&self, id: ObstacleId, shape: Shape) -> Option<Flipper> {
        let &(flipper, rest) = self.all.get(&id)?;
        Some(Flipper { turned: (shape.angle() - rest + PI).rem_euclid(TAU) - PI, ..flipper })
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn raise(&mut self, hand: Hand, raised: bool) {
        self.raised[hand as usize] = raised;
    }

    /// Sets each one's spin for a step of `dt`, forgets those that have been erased, and says
    /// whether any turns.
    pub fn drive(&mut self, world: &mut HeapWorld, dt: f32) -> bool {
        let mut turns = false;
        self.all.retain(|&id, &mut (Flipper { hand, swing, speed, .. }, rest)| {
            let angle = if self.raised[hand as usize] { rest + swing } else { rest };
            let driven = world.update_obstacle(id, |it| {
                it.turn_towards(angle, speed, dt);
                turns |= it.spin != 0.0;
            });
            driven.is_ok()
        });
        turns
    }
}
