//! An independent record of which touches have begun, and what must hold of any lasting contact.

use crate::driver::is_finite;
use crate::forces::expect;
use crate::obstacles::Places;
use bouncy_core::{BallId, Edge, Error, ObstacleId, Party, Storage, World};
use std::collections::HashSet;

/// A party without its tag, which may change while a touch lasts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Other {
    Ball(BallId),
    Obstacle(ObstacleId),
    Edge(Edge),
}

impl Other {
    /// Panics if the two are not in the order that is promised.
    fn of(ball: BallId, party: Party) -> Self {
        match party {
            Party::Ball { id, .. } => {
                assert!(ball.index() < id.index(), "the order of two balls");
                Self::Ball(id)
            }
            Party::Obstacle { id, .. } => Self::Obstacle(id),
            Party::Edge(edge) => Self::Edge(edge),
            _ => unreachable!(),
        }
    }

    fn is_there<S: Storage + ?Sized>(self, world: &World<S>) -> bool {
        match self {
            Self::Ball(id) => world.contains(id),
            Self::Obstacle(id) => world.get_obstacle(id).is_some(),
            Self::Edge(_) => world.bounds().is_some(),
        }
    }
}

#[derive(Default)]
pub struct Touches {
    has_room: bool,
    is_on: bool,
    pub begun: HashSet<(BallId, Other)>,
}

impl Touches {
    pub fn new(room: Option<Places>) -> Self {
        Self { has_room: room.unwrap_or_default().touches > 0, ..Self::default() }
    }

    pub fn switch(&mut self, world: &mut World, on: bool) -> Result<(), Error> {
        let owed = if self.has_room || !on { Ok(()) } else { Err(Error::Full) };
        expect(world.set_touch_tracking(on), owed)?;
        assert_eq!(world.touch_tracking_enabled(), on);
        self.is_on = on;
        self.begun.retain(|_| on);
        Ok(())
    }

    /// Checks the events of a step, which `has_moved` unless it was too short to count.
    pub fn follow(&mut self, world: &World, has_moved: bool) {
        for event in world.touch_events() {
            let pair = (event.ball, Other::of(event.ball, event.other));
            let is_in_turn =
                if event.began { self.begun.insert(pair) } else { self.begun.remove(&pair) };
            assert!(self.is_on && has_moved && is_in_turn, "out of turn: {event:?}");
        }
        let is_whole = |&(ball, other): &(_, Other)| world.contains(ball) && other.is_there(world);
        assert!(!has_moved || self.begun.iter().all(is_whole), "a touch of what is gone");
    }
}

pub fn assert_contacts_sound<S: Storage>(world: &World<S>) {
    const UNIT_ROUNDING: f32 = 1e-3;
    for contact in world.contacts() {
        let other = Other::of(contact.ball, contact.other);
        let is_sound = world.get(contact.ball).is_some_and(|ball| ball.tag == contact.tag)
            && other.is_there(world)
            && is_finite(contact.point)
            && (contact.normal.length() - 1.0).abs() < UNIT_ROUNDING
            && contact.force > 0.0
            && contact.force.is_finite();
        assert!(is_sound, "{contact:?}");
    }
}
