//! Balls that follow a pointer.

use crate::bodies::{Bodies, flags};
use crate::frame::GLANCE;
use crate::limits::{MAX_COORDINATE, MAX_HELD};
use crate::simd::Lanes;
use crate::snapshot::fields;
use crate::{Error, Vec2};

#[derive(Clone)]
pub(crate) struct Holds {
    /// One more than the slot of each held ball, and zero where there is none.
    balls: [u32; MAX_HELD],
    targets: [Vec2; MAX_HELD],
}

fields!(Holds { balls, targets });

impl Holds {
    pub const NONE: Self = Self { balls: [0; MAX_HELD], targets: [Vec2::ZERO; MAX_HELD] };

    pub fn is_empty(&self) -> bool {
        self.balls.iter().all(|&ball| ball == 0)
    }

    pub fn hold(&mut self, bodies: &mut Bodies, ball: usize, target: Vec2) -> Result<(), Error> {
        let name = bodies.slot(ball) + 1;
        let at = self.find(name).or(self.find(0)).ok_or(Error::Full)?;
        (self.balls[at], self.targets[at]) = (name, target);
        bodies.wake(ball);
        bodies.raise(ball, flags::HELD);
        Ok(())
    }

    pub fn release(&mut self, bodies: &mut Bodies, ball: usize) {
        if let Some(at) = self.find(bodies.slot(ball) + 1) {
            self.balls[at] = 0;
            bodies.lower(ball, flags::HELD);
            bodies.note_company();
        }
    }

    pub fn has(&self, slot: u32) -> bool {
        self.find(slot + 1).is_some()
    }

    /// Whether each hold is on a slot that `has_ball`, and no ball has two.
    pub fn is_sound(&self, has_ball: impl Fn(u32) -> bool) -> bool {
        let is_sound = |(at, &name): (usize, &u32)| {
            name == 0 || (has_ball(name - 1) && self.find(name) == Some(at))
        };
        self.balls.iter().enumerate().all(is_sound)
            && self.targets.iter().all(|target| target.is_within(MAX_COORDINATE))
    }

    fn find(&self, name: u32) -> Option<usize> {
        self.balls.iter().position(|&ball| ball == name)
    }

    /// Aims each held ball half way to its target. It gains at most a radius a step in speed,
    /// which bounds the force with which it shoves.
    pub fn steer(&self, bodies: &mut Bodies, dt: f32) {
        let dt = dt.greater(GLANCE);
        for (&name, &target) in self.balls.iter().zip(&self.targets) {
            let Some(ball) = name.checked_sub(1).and_then(|slot| bodies.index_of(slot)) else {
                continue;
            };
            let mut way = target - bodies.position(ball);
            if bodies.period.repeats() {
                way -= bodies.period.whole(way);
            }
            let (way, distance) = way.direction().unwrap_or_default();
            let fastest = bodies.velocity(ball).dot(way).greater(0.0) + bodies.radius(ball) / dt;
            bodies.set_velocity(ball, way * (0.5 * distance / dt).lesser(fastest));
            bodies.raise(ball, flags::MOVED);
            bodies.note_company();
        }
    }

    #[cfg(feature = "lane-choice")]
    pub fn validate(&self, bodies: &Bodies) {
        for ball in 0..bodies.len() {
            assert_eq!(
                bodies.is(ball, flags::HELD),
                self.find(bodies.slot(ball) + 1).is_some(),
                "a hold"
            );
        }
        let is_live = |&name: &u32| name == 0 || bodies.index_of(name - 1).is_some();
        assert!(self.balls.iter().all(is_live), "a hold on no ball");
    }
}
