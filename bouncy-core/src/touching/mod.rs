//! Which balls touch what, kept only to tell the caller when that begins and ends. It reads the
//! step's other parts, and changes none of them.

mod ledger;
mod watch;

pub(crate) use ledger::{Entry, Ledger, LedgerBook, LedgerView, Roster, SavedTouches};
pub(crate) use watch::Watch;

use crate::{BallId, Party};

/// A touch ends at a gap of this many radii of the smaller ball. It is more than a settling pile
/// trembles by, and less than the distance at which an edit wakes a ball.
pub(crate) const PARTED: f32 = 0.05;

/// A ball began or ceased to touch something, in the last step. See
/// [`set_touch_tracking`](crate::World::set_touch_tracking).
///
/// ```
/// use bouncy_core::{Ball, FixedWorld, Room, vec2};
///
/// let mut world = FixedWorld::<2, 0, 2, 0, Room<0, 0, 4>>::new();
/// world.set_touch_tracking(true)?;
/// world.add(Ball::new(vec2(0.0, 0.0), 0.5).with_velocity(vec2(4.0, 0.0)))?;
/// world.add(Ball::new(vec2(2.0, 0.0), 0.5))?;
/// world.step(1.0);
/// assert!(world.touch_events().map(|event| event.began).eq([true, false]));
/// # Ok::<(), bouncy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TouchEvent {
    /// The ball; of two, the one with the smaller [`index`](BallId::index).
    pub ball: BallId,
    /// That ball's tag.
    pub tag: u64,
    /// What it touches, or touched.
    pub other: Party,
    /// Whether the touch began. Otherwise it ended.
    pub began: bool,
}
