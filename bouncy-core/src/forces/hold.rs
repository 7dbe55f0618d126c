//! Balls that follow a pointer.

use crate::bodies::{Bodies, flags};
use crate::frame::GLANCE;
use crate::limits::MAX_HELD;
use crate::simd::Lanes;
use crate::{Error, Vec2};

#[derive(Clone)]
pub(crate) struct Holds {
    slots: [u32; MAX_HELD],
    targets: [Vec2; MAX_HELD],
    len: u8,
}

impl Holds {
    pub const NONE: Self = Self { slots: [0; MAX_HELD], targets: [Vec2::ZERO; MAX_HELD], len: 0 };

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn hold(&mut self, bodies: &mut Bodies, ball: usize, target: Vec2) -> Result<(), Error> {
        let at = self.find(bodies, ball).unwrap_or(self.len.into());
        if at == MAX_HELD {
            return Err(Error::Full);
        }
        (self.slots[at], self.targets[at]) = (bodies.slot(ball), target);
        self.len = self.len.max(at as u8 + 1);
        bodies.wake(ball);
        bodies.raise(ball, flags::HELD);
        Ok(())
    }

    pub fn release(&mut self, bodies: &mut Bodies, ball: usize) {
        if let Some(at) = self.find(bodies, ball) {
            self.len -= 1;
            let last = usize::from(self.len);
            (self.slots[at], self.targets[at]) = (self.slots[last], self.targets[last]);
            bodies.lower(ball, flags::HELD);
            bodies.note_company();
        }
    }

    fn find(&self, bodies: &Bodies, ball: usize) -> Option<usize> {
        self.slots[..self.len.into()].iter().position(|&slot| slot == bodies.slot(ball))
    }

    /// Aims each held ball half way to its target. It gains at most a radius a step in speed,
    /// which bounds the force with which it shoves.
    pub fn steer(&self, bodies: &mut Bodies, dt: f32) {
        let dt = dt.greater(GLANCE);
        for (&slot, &target) in self.slots.iter().zip(&self.targets).take(self.len.into()) {
            let Some(ball) = bodies.index_of(slot) else { continue };
            let (way, distance) = (target - bodies.position(ball)).direction().unwrap_or_default();
            let fastest = bodies.velocity(ball).dot(way).greater(0.0) + bodies.radius(ball) / dt;
            bodies.set_velocity(ball, way * (0.5 * distance / dt).lesser(fastest));
            bodies.raise(ball, flags::MOVED);
            bodies.note_company();
        }
    }

    #[cfg(feature = "lane-choice")]
    pub fn validate(&self, bodies: &Bodies) {
        for ball in 0..bodies.len() {
            assert_eq!(bodies.is(ball, flags::HELD), self.find(bodies, ball).is_some(), "a hold");
        }
        let is_live = |&slot: &u32| bodies.index_of(slot).is_some();
        assert!(self.slots[..self.len.into()].iter().all(is_live), "a hold on no ball");
    }
}
