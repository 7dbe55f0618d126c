//! What balls bounce off or pass through, and how it moves.

use core::f32::consts::TAU;

use crate::geometry::{Capsule, Phase};
use crate::limits::*;
use crate::simd::Lanes;
use crate::{Error, Layers, Quantity, Shape, Surface, Vec2};

/// A displacement of `amplitude` × sin(`phase`), whose phase runs on at a steady rate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Shake {
    /// The furthest displacement, in lengths.
    pub amplitude: Vec2,
    /// In cycles per second.
    pub frequency: f32,
    /// Where it is in its cycle now, in radians. The obstacle's shape includes this displacement.
    pub phase: f32,
}

impl Shake {
    /// No shaking: the default.
    pub const NONE: Self = Self::new(Vec2::ZERO, 0.0);

    /// A shake that starts from the middle, towards `amplitude`.
    #[must_use]
    pub const fn new(amplitude: Vec2, frequency: f32) -> Self {
        Self { amplitude, frequency, phase: 0.0 }
    }

    setters! {
        with_amplitude amplitude: Vec2,
        with_frequency frequency: f32,
        with_phase phase: f32,
    }

    #[inline(always)]
    fn is_none(self) -> bool {
        self.amplitude.x == 0.0
            && self.amplitude.y == 0.0
            && self.frequency == 0.0
            && self.phase == 0.0
    }
}

/// Something that balls meet and cannot move. It keeps the motion that it is given.
///
/// An arc, a polyline, or an obstacle with a spin, a pivot, a shake, a one-way direction, a sensor
/// or a pocket is a *machine*, for which a [`FixedWorld`](crate::FixedWorld) needs room.
///
/// ```
/// use bouncy_core::{Obstacle, vec2};
///
/// let paddle = Obstacle::segment(vec2(4.0, 1.0), vec2(6.0, 1.0), 0.1).with_velocity(vec2(3.0, 0.0));
/// let wheel = Obstacle::ring(vec2(5.0, 5.0), 4.0, 0.2).with_spin(1.5);
/// assert!(!paddle.is_machine() && wheel.is_machine());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Obstacle {
    /// Where it is now.
    pub shape: Shape,
    /// In lengths per second. It passes through edges and other obstacles.
    pub velocity: Vec2,
    /// How it treats balls.
    pub surface: Surface,
    /// Which balls it meets.
    pub layers: Layers,
    /// The caller's own value, returned in events.
    pub tag: u64,
    /// How fast it turns about its pivot, in radians per second from +x towards +y.
    pub spin: f32,
    /// The point that it turns about, if not its shape's [centre](Shape::center). The velocity and
    /// the shake carry it along.
    pub pivot: Option<Vec2>,
    /// How it shakes.
    pub shake: Shake,
    /// Balls pass through in this direction, and are stopped coming back. It turns with the
    /// obstacle, and its length does not matter.
    pub one_way: Option<Vec2>,
    /// It stops nothing, and gives a [`Crossing`](crate::Crossing) when a ball's rim first touches
    /// it and when the ball has left.
    pub sensor: bool,
    /// It stops nothing, and removes a ball whose centre enters it, which is a
    /// [`Crossing`](crate::Crossing) too.
    pub pocket: bool,
}

impl Obstacle {
    /// A still obstacle with a plain surface.
    #[inline(always)]
    #[must_use]
    pub const fn new(shape: Shape) -> Self {
        Self {
            shape,
            velocity: Vec2::ZERO,
            surface: Surface::new(),
            layers: Layers::ALL,
            tag: 0,
            spin: 0.0,
            pivot: None,
            shake: Shake::NONE,
            one_way: None,
            sensor: false,
            pocket: false,
        }
    }

    /// A still line between two points, of thickness 2 × `radius`, all in lengths.
    #[inline(always)]
    #[must_use]
    pub const fn segment(from: Vec2, to: Vec2, radius: f32) -> Self {
        Self::new(Shape::segment(from, to, radius))
    }

    /// A still disc, with its centre and radius in lengths.
    #[inline(always)]
    #[must_use]
    pub const fn peg(center: Vec2, radius: f32) -> Self {
        Self::new(Shape::peg(center, radius))
    }

    /// A still [arc](Shape::arc).
    #[must_use]
    pub const fn arc(center: Vec2, radius: f32, start: f32, sweep: f32, thickness: f32) -> Self {
        Self::new(Shape::arc(center, radius, start, sweep, thickness))
    }

    /// A still whole circle, which balls meet from inside and from outside.
    #[must_use]
    pub const fn ring(center: Vec2, radius: f32, thickness: f32) -> Self {
        Self::arc(center, radius, 0.0, TAU, thickness)
    }

    /// An open line of thickness 2 × `radius`, for [`add_polyline`](crate::World::add_polyline).
    #[must_use]
    pub const fn polyline(radius: f32) -> Self {
        Self::new(Shape::polyline(radius, false))
    }

    /// The same, closed. It is hollow.
    #[must_use]
    pub const fn polygon(radius: f32) -> Self {
        Self::new(Shape::polyline(radius, true))
    }

    setters! {
        with_shape shape: Shape,
        with_velocity velocity: Vec2,
        with_surface surface: Surface,
        with_layers layers: Layers,
        with_tag tag: u64,
        with_spin spin: f32,
        with_shake shake: Shake,
        with_sensor sensor: bool,
        with_pocket pocket: bool,
    }

    /// Sets [`pivot`](Self::pivot).
    #[must_use]
    pub const fn with_pivot(mut self, pivot: Vec2) -> Self {
        self.pivot = Some(pivot);
        self
    }

    /// Sets [`one_way`](Self::one_way).
    #[must_use]
    pub const fn with_one_way(mut self, direction: Vec2) -> Self {
        self.one_way = Some(direction);
        self
    }

    /// Sets the spin that brings the shape's [angle](Shape::angle) to `angle` in a step of `dt`,
    /// the shorter way round, and at no more than `fastest`. Called before each step, it works a
    /// flipper. A peg has no angle, and so never arrives.
    pub fn turn_towards(&mut self, angle: f32, fastest: f32, dt: f32) {
        /// Nearer than this, in radians, it has arrived, and balls may sleep on it.
        const ARRIVED: f32 = 1e-4;
        let left = Phase::of_radians(angle - self.shape.angle()).radians();
        self.spin = if left.abs() <= ARRIVED { 0.0 } else { (left / dt).within(fastest.abs()) };
    }

    /// Whether it takes one of a [`FixedWorld`](crate::FixedWorld)'s `MACHINES`.
    #[inline(always)]
    #[must_use]
    pub fn is_machine(&self) -> bool {
        !matches!(self.shape, Shape::Segment { .. } | Shape::Peg { .. })
            || self.spin != 0.0
            || self.pivot.is_some()
            || !self.shake.is_none()
            || self.one_way.is_some()
            || self.sensor
            || self.pocket
    }

    /// Whether it is no machine, and neither it nor its surface moves.
    #[inline(always)]
    pub(crate) fn is_fixture(&self) -> bool {
        !self.is_machine()
            && self.velocity.x == 0.0
            && self.velocity.y == 0.0
            && self.surface.belt == 0.0
    }

    /// Checks the obstacle as a world would.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] names the first value outside its [`limits`](crate::limits).
    #[inline(always)]
    pub fn validate(&self) -> Result<(), Error> {
        if self.is_machine() {
            { *self }.validate_machine()?;
        }
        validate_body(self.shape.capsule(), self.velocity)?;
        // Firmware whose surfaces are all plain does without their checks.
        if self.surface.is_plain() { Ok(()) } else { { self.surface }.validate() }
    }

    fn validate_machine(&self) -> Result<(), Error> {
        let Shake { amplitude, frequency, phase } = self.shake;
        self.shape.validate_curve()?;
        Quantity::Spin.between(self.spin.abs(), 0.0, MAX_OBSTACLE_SPIN)?;
        Quantity::Pivot.require(self.pivot.is_none_or(|pivot| pivot.is_within(MAX_COORDINATE)))?;
        Quantity::Amplitude.require(amplitude.is_within(MAX_AMPLITUDE))?;
        Quantity::Frequency.between(frequency, 0.0, MAX_FREQUENCY)?;
        Quantity::Angle.require(phase.is_finite())?;
        Quantity::OneWay.require(self.one_way.is_none_or(|way| way.heading().is_some()))
    }
}

fn validate_body(capsule: Capsule, velocity: Vec2) -> Result<(), Error> {
    Quantity::Position.require(capsule.is_in_range())?;
    Quantity::Radius.between(capsule.radius, 0.0, MAX_RADIUS)?;
    Quantity::Velocity.require(velocity.is_within(MAX_SURFACE_SPEED))
}
