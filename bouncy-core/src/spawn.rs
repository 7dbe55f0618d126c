//! Random balls.

use crate::rng::uniform;
use crate::simd::Lanes;
use crate::{Ball, BallId, Bounds, Error, Vec2, World, vec2};
use core::f32::consts::TAU;
use core::ops::RangeInclusive;
use rand_core::Rng;

/// Spots that [`Spawn::place`] tries before it gives up.
const TRIES: usize = 200;

/// A recipe for random balls: a template, a region, and ranges that replace the template's values.
///
/// ```
/// use bouncy_core::{Ball, Bounds, FixedWorld, SeededRng, Spawn, Vec2, vec2};
///
/// let mut world = FixedWorld::<50>::new();
/// let region = Bounds::new(Vec2::ZERO, vec2(20.0, 20.0));
/// let spawn = Spawn::new(Ball::new(Vec2::ZERO, 0.5), region).with_radius(0.3..=0.6).with_speed(1.0..=5.0);
/// let mut rng = SeededRng::new(7);
/// for _ in 0..50 {
///     spawn.place(&mut world, &mut rng)?;
/// }
/// # Ok::<(), bouncy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Spawn {
    template: Ball,
    region: Bounds,
    radius: Option<(f32, f32)>,
    speed: Option<(f32, f32)>,
    direction: Option<(f32, f32)>,
}

impl Spawn {
    /// Copies of `template`, wholly inside `region` where they fit.
    #[must_use]
    pub const fn new(template: Ball, region: Bounds) -> Self {
        Self { template, region, radius: None, speed: None, direction: None }
    }

    /// Draws the radius from a range, in lengths. The mass follows the area, at the template's
    /// density.
    #[must_use]
    pub const fn with_radius(mut self, range: RangeInclusive<f32>) -> Self {
        self.radius = Some((*range.start(), *range.end()));
        self
    }

    /// Draws the speed from a range, in lengths per second: in any direction, unless
    /// [`with_direction`](Self::with_direction) narrows it.
    #[must_use]
    pub const fn with_speed(mut self, range: RangeInclusive<f32>) -> Self {
        self.speed = Some((*range.start(), *range.end()));
        self
    }

    /// Draws the direction of flight from a range, in radians from +x towards +y.
    #[must_use]
    pub const fn with_direction(mut self, range: RangeInclusive<f32>) -> Self {
        self.direction = Some((*range.start(), *range.end()));
        self
    }

    /// One random ball, which may overlap anything.
    pub fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Ball {
        let mut ball = self.template;
        if let Some((low, high)) = self.radius {
            ball.radius = uniform(rng, low, high);
            let scale = ball.radius / self.template.radius;
            ball.mass *= scale * scale;
        }
        if self.speed.is_some() || self.direction.is_some() {
            let speed =
                self.speed.map_or(ball.velocity.length(), |(low, high)| uniform(rng, low, high));
            let (low, high) = self.direction.unwrap_or((0.0, TAU));
            ball = ball.with_launch(speed, uniform(rng, low, high));
        }
        ball.with_position(self.spot(ball.radius, rng))
    }

    /// Adds one random ball where it overlaps no ball, and no obstacle but a sensor, on any layer.
    /// Each of up to 200 tries scans the balls added since the last step, so filling a world in
    /// this way suits thousands of balls and not millions.
    ///
    /// # Errors
    /// [`Error::NoRoom`] if it found no free spot, and those of [`World::add`].
    pub fn place<R: Rng + ?Sized>(&self, world: &mut World, rng: &mut R) -> Result<BallId, Error> {
        let mut ball = self.sample(rng);
        ball.validate()?;
        for _ in 0..TRIES {
            if world.balls_in_circle(ball.position, ball.radius).next().is_none()
                && world
                    .obstacles_in_circle(ball.position, ball.radius)
                    .all(|id| world.get_obstacle(id).is_some_and(|it| it.sensor && !it.pocket))
            {
                return world.add(ball);
            }
            ball.position = self.spot(ball.radius, rng);
        }
        Err(Error::NoRoom)
    }

    fn spot<R: Rng + ?Sized>(&self, radius: f32, rng: &mut R) -> Vec2 {
        let mut between = |low: f32, high: f32| {
            let inset = radius.lesser((high - low) / 2.0);
            uniform(rng, low + inset, high - inset)
        };
        let Bounds { min, max } = self.region;
        vec2(between(min.x, max.x), between(min.y, max.y))
    }
}
