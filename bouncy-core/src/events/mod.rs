//! What a step tells its caller, and the bounds on the work that it does.

mod budget;
mod log;
mod sightings;

pub(crate) use budget::{Budget, capped, most_frames, parts, spare_frames};
pub(crate) use log::{Hit, Log, LogBook, Record};
pub(crate) use sightings::Sightings;

use crate::bodies::{Columns, flags};
use crate::{BallId, Edge, ObstacleId, Vec2};

/// What a ball or a ray met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Party {
    /// A ball.
    #[non_exhaustive]
    Ball {
        /// Its id.
        id: BallId,
        /// Its tag.
        tag: u64,
    },
    /// An obstacle.
    #[non_exhaustive]
    Obstacle {
        /// Its id.
        id: ObstacleId,
        /// Its tag.
        tag: u64,
    },
    /// A wall of the box.
    Edge(Edge),
}

/// One impact of the last step. Two balls that meet give one impact, not two. The forces of
/// lasting contact are not impacts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Impact {
    /// Seconds since the start of the step.
    pub time: f32,
    /// The ball; of two, the one with the smaller [`index`](BallId::index).
    pub ball: BallId,
    /// That ball's tag.
    pub tag: u64,
    /// What it met.
    pub other: Party,
    /// The point of contact, in lengths.
    pub point: Vec2,
    /// The unit vector from `other` towards `ball`.
    pub normal: Vec2,
    /// How fast the two were closing along `normal` just before, in lengths per second. Unlike the
    /// impulse it does not depend on mass or restitution, so it suits a sound's volume.
    ///
    /// ```
    /// # use bouncy_core::{Ball, FixedWorld, Obstacle, vec2};
    /// let mut world = FixedWorld::<1, 1>::new();
    /// world.add(Ball::new(vec2(0.0, 0.0), 0.5).with_velocity(vec2(5.0, 0.0)))?;
    /// world.add_obstacle(Obstacle::peg(vec2(3.0, 0.0), 0.5))?;
    /// world.step(1.0);
    /// assert_eq!(world.pop_impact().map(|impact| impact.speed), Some(5.0));
    /// # Ok::<(), bouncy_core::Error>(())
    /// ```
    pub speed: f32,
    /// The momentum given to `ball` along `normal`, in mass × length per second.
    pub impulse: f32,
}

/// A ball that left through a [drain](crate::Boundary::Drain) in the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Drained {
    /// The id that it had, now stale.
    pub id: BallId,
    /// Its tag.
    pub tag: u64,
    /// The edge that it left by.
    pub edge: Edge,
    /// Its centre as it left, in lengths.
    pub position: Vec2,
    /// Its velocity as it left, in lengths per second.
    pub velocity: Vec2,
}

/// What a ball did at a sensor or a pocket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Passage {
    /// Its rim touched a sensor, or it was found in one.
    Entered,
    /// It came clear of a sensor, or wrapped, drained or was pocketed while in one.
    Left,
    /// Its centre entered a pocket. It has been removed, and its id is stale.
    Pocketed,
}

/// A ball that entered or left a [sensor](crate::Obstacle::sensor), or dropped into a
/// [pocket](crate::Obstacle::pocket), in the last step. Removing a ball or a sensor gives none.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Crossing {
    /// Seconds since the start of the step.
    pub time: f32,
    /// The ball.
    pub ball: BallId,
    /// Its tag.
    pub tag: u64,
    /// The sensor or pocket.
    pub obstacle: ObstacleId,
    /// Its tag.
    pub obstacle_tag: u64,
    /// What the ball did.
    pub passage: Passage,
    /// The ball's centre then, in lengths.
    pub position: Vec2,
    /// Its velocity then, in lengths per second.
    pub velocity: Vec2,
}

/// What happened in a step, and what had to be cut short to keep its work bounded.
///
/// ```
/// let mut world = bouncy_core::FixedWorld::<8>::new();
/// assert!(world.step(1.0 / 60.0).is_complete());
/// assert!(world.step(f32::NAN).refused);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Report {
    /// Nothing changed, because the step's length was negative, NaN or above
    /// [`MAX_STEP`](crate::limits::MAX_STEP), or a heap world could not get the memory.
    pub refused: bool,
    /// The number of impacts, whether or not there was space to record them.
    pub impacts: u32,
    /// The number of balls drained.
    pub drained: u32,
    /// The number of balls pocketed.
    pub pocketed: u32,
    /// Impacts, crossings, touches and drained balls that a fixed world had no space to record. The
    /// motion is the same.
    pub lost_events: u32,
    /// Contacts that a fixed world had no space for. Those balls may sink into each other.
    pub lost_contacts: u32,
    /// How often a ball used up its share of work, and so stopped bouncing or missed some of the
    /// balls that crowd it; or a step was too long for a pile to be solved in full.
    pub cut_short: u32,
    /// How often a ball was slowed to the [speed cap](crate::limits::MAX_SPEED_IN_RADII).
    pub speed_capped: u32,
    /// Balls and obstacles stopped at the [largest coordinate](crate::limits::MAX_COORDINATE).
    pub out_of_range: u32,
    /// How often a moving obstacle left a ball no room. The ball keeps its side of every wall and
    /// still obstacle, and the moving one passes over it.
    pub pinched: u32,
}

impl Report {
    pub(crate) const EMPTY: Self = Self {
        refused: false,
        impacts: 0,
        drained: 0,
        pocketed: 0,
        lost_events: 0,
        lost_contacts: 0,
        cut_short: 0,
        speed_capped: 0,
        out_of_range: 0,
        pinched: 0,
    };

    /// Whether the step ran in full, with nothing refused, lost, cut short, capped or pinched.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        Self { impacts: 0, drained: 0, pocketed: 0, ..*self } == Self::EMPTY
    }
}

/// Adds one to a count in a [`Report`].
pub(crate) fn count(counter: &mut u32) {
    *counter = counter.saturating_add(1);
}

/// Counts a pinched ball, once in a frame.
pub(crate) fn note_pinch(balls: &mut Columns, ball: usize, pinched: &mut u32) {
    if !balls.is(ball, flags::PINCHED) {
        balls.raise(ball, flags::PINCHED | flags::MOVED);
        count(pinched);
    }
}
