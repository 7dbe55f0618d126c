//! Asking what is where.

use crate::limits::MAX_RADIUS;
use crate::queries::{Atlas, BallsNear, InOrder, ObstaclesNear, cast};
use crate::{BallId, Layers, ObstacleId, Party, Storage, Vec2, World};

/// A half-line to cast with [`World::cast_ray`], or to cast a circle along.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts, in lengths.
    pub origin: Vec2,
    /// Which way it goes; its length does not matter.
    pub direction: Vec2,
    /// How far it reaches, in lengths. It may be infinite.
    pub length: f32,
    /// Which balls and obstacles it meets. Walls stop every ray.
    pub layers: Layers,
}

impl Ray {
    /// An endless ray that meets everything.
    #[must_use]
    pub const fn new(origin: Vec2, direction: Vec2) -> Self {
        Self { origin, direction, length: f32::INFINITY, layers: Layers::ALL }
    }

    setters! {
        with_origin origin: Vec2,
        with_direction direction: Vec2,
        with_length length: f32,
        with_layers layers: Layers,
    }
}

/// The first thing that a [`Ray`] meets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct RayHit {
    /// What it met.
    pub other: Party,
    /// How far from the ray's origin, in lengths.
    pub distance: f32,
    /// The point on the surface, in lengths.
    pub point: Vec2,
    /// The unit vector out of the surface there.
    pub normal: Vec2,
}

/// The first thing that a circle meets in [`World::cast_circle`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CircleHit {
    /// What it met.
    pub other: Party,
    /// How far it went, in lengths.
    pub distance: f32,
    /// Where its centre is then, in lengths.
    pub center: Vec2,
    /// The point of its rim that touches, in lengths.
    pub point: Vec2,
    /// The unit vector out of the surface there.
    pub normal: Vec2,
}

/// # Queries
///
/// Points and radii are in lengths, and a NaN finds nothing. In a periodic box a query sees across
/// the seam, the points that it gives are in the box, and a cast ends after
/// [`MAX_CAST_PERIODS`](crate::limits::MAX_CAST_PERIODS).
///
/// Queries search the trees that the step keeps, which follow the edits made since. They give the
/// same answers where they must scan instead:
///
/// | They scan | When |
/// |---|---|
/// | The balls beyond the number that the last step began with | Always. Before the first step, and after [`clear`](Self::clear), that is all of them. |
/// | Every ball | The last step only flew the balls: collisions were off, and there were no obstacles, links, attractors or other such forces. |
/// | Every obstacle | No step has followed the first one added, [`clear_obstacles`](Self::clear_obstacles), or a heap world's making room for more. |
/// | Every ball or obstacle | A circle holds so many that a scan puts them in order sooner. |
/// | Everything | The crate is built with `opt-level = "z"`, other than for x86-64. |
///
/// A world with room for fewer than 64 balls always scans those. The balls' tree is slower after
/// many of them have been moved far or removed, until the next step, and while collisions are off.
impl<S: Storage + ?Sized> World<S> {
    /// The ball that covers a point; of several, the one with the greatest [`BallId::index`],
    /// which is on top when they are drawn in order.
    #[must_use]
    pub fn ball_at(&self, point: Vec2) -> Option<BallId> {
        self.balls_in_circle(point, 0.0).last()
    }

    /// The balls that touch or overlap a circle, in order of [`BallId::index`].
    pub fn balls_in_circle(
        &self,
        center: Vec2,
        radius: f32,
    ) -> impl Iterator<Item = BallId> + Clone {
        InOrder::new(BallsNear::new(Atlas::of(self), center, radius)).map(BallId)
    }

    /// The obstacles that touch or overlap a circle, in order of [`ObstacleId::index`].
    pub fn obstacles_in_circle(
        &self,
        center: Vec2,
        radius: f32,
    ) -> impl Iterator<Item = ObstacleId> + Clone {
        InOrder::new(ObstaclesNear::new(Atlas::of(self), center, radius)).map(ObstacleId)
    }

    /// The first ball, obstacle or wall along a ray. It ignores whatever it starts inside, so it
    /// can be cast from a ball's centre. It passes sensors and pockets, and a one-way obstacle unless
    /// it goes against that.
    ///
    /// ```
    /// use bouncy_core::{Ball, FixedWorld, Ray, Vec2, vec2};
    ///
    /// let mut world = FixedWorld::<1>::new();
    /// world.add(Ball::new(vec2(4.0, 0.0), 0.5))?;
    /// let hit = world.cast_ray(Ray::new(Vec2::ZERO, vec2(1.0, 0.0)));
    /// assert_eq!(hit.map(|hit| hit.distance), Some(3.5));
    /// # Ok::<(), bouncy_core::Error>(())
    /// ```
    #[must_use]
    pub fn cast_ray(&self, ray: Ray) -> Option<RayHit> {
        let CircleHit { other, distance, point, normal, .. } = cast(&Atlas::of(self), ray, 0.0)?;
        Some(RayHit { other, distance, point, normal })
    }

    /// The first ball, obstacle or wall that a circle meets as its centre goes along a ray, with
    /// everything else standing still.
    ///
    /// It ignores whatever its centre starts inside, so it can be cast from a ball's centre with
    /// that ball's radius. What it touches or overlaps at the start is met at distance zero if it
    /// heads into that, and not if it leaves or runs along it. It passes sensors and pockets, and a
    /// one-way obstacle wherever a ball would. A radius of zero casts a [ray](Self::cast_ray). One
    /// that is negative, or too large for a ball in this world, finds nothing.
    ///
    /// ```
    /// use bouncy_core::{Ball, FixedWorld, Ray, vec2};
    ///
    /// let mut world = FixedWorld::<2>::new();
    /// let cue = Ball::new(vec2(0.0, 0.0), 0.5);
    /// world.add(cue)?;
    /// world.add(Ball::new(vec2(4.0, 0.6), 0.5))?;
    /// let hit = world.cast_circle(Ray::new(cue.position, vec2(1.0, 0.0)), cue.radius);
    /// // Where to draw the ghost of the cue ball, and which way the other ball will go.
    /// let (ghost, way) = hit.map(|hit| (hit.center, -hit.normal)).unwrap_or_default();
    /// assert!(ghost.distance(vec2(3.2, 0.0)) < 1e-5 && way.distance(vec2(0.8, 0.6)) < 1e-5);
    /// # Ok::<(), bouncy_core::Error>(())
    /// ```
    #[must_use]
    pub fn cast_circle(&self, ray: Ray, radius: f32) -> Option<CircleHit> {
        let is_possible = (0.0..=MAX_RADIUS).contains(&radius) && self.state.settings.fits(radius);
        is_possible.then(|| cast(&Atlas::of(self), ray, radius))?
    }
}
