//! The box and its edges.

use crate::limits::MAX_BOUND;
use crate::{Error, Quantity, Surface, Vec2, vec2};

/// An axis-aligned box, in lengths.
///
/// ```
/// use bouncy_core::{Bounds, vec2};
///
/// let centred = Bounds::new(vec2(-8.0, -4.5), vec2(8.0, 4.5));
/// assert_eq!(centred.size(), vec2(16.0, 9.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Bounds {
    /// The corner with the smallest coordinates.
    pub min: Vec2,
    /// The corner with the largest coordinates.
    pub max: Vec2,
}

impl Bounds {
    /// The box between two corners. A world refuses it unless `min` is at most `max` on both axes.
    #[must_use]
    pub const fn new(min: Vec2, max: Vec2) -> Self {
        Self { min, max }
    }

    setters! {
        with_min min: Vec2,
        with_max max: Vec2,
    }

    /// The width and the height, in lengths.
    #[must_use]
    pub const fn size(&self) -> Vec2 {
        vec2(self.max.x - self.min.x, self.max.y - self.min.y)
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        let in_range = self.min.is_within(MAX_BOUND) && self.max.is_within(MAX_BOUND);
        Quantity::Bounds.require(in_range && self.min.x <= self.max.x && self.min.y <= self.max.y)
    }

    #[inline]
    pub(crate) fn around(point: Vec2, margin: f32) -> Self {
        Self::new(point, point).padded(margin)
    }

    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline)]
    pub(crate) fn padded(self, margin: f32) -> Self {
        Self::new(self.min - vec2(margin, margin), self.max + vec2(margin, margin))
    }

    #[inline]
    pub(crate) fn shifted(self, shift: Vec2) -> Self {
        Self::new(self.min + shift, self.max + shift)
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self::new(self.min.lesser(other.min), self.max.greater(other.max))
    }

    #[inline]
    pub(crate) fn including(self, point: Vec2) -> Self {
        self.union(Self::new(point, point))
    }

    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline)]
    pub(crate) fn contains(self, other: Self) -> bool {
        (self.min.x <= other.min.x)
            & (self.min.y <= other.min.y)
            & (other.max.x <= self.max.x)
            & (other.max.y <= self.max.y)
    }

    /// The coordinate of an edge along its own axis.
    #[inline]
    pub(crate) fn line(&self, edge: Edge) -> f32 {
        edge.along_axis(if edge.is_min() { self.min } else { self.max })
    }

    #[inline]
    pub(crate) fn set_line(&mut self, edge: Edge, line: f32) {
        let corner = if edge.is_min() { &mut self.min } else { &mut self.max };
        *corner = edge.with_component(*corner, line);
    }
}

/// One edge of the box, named by axis and side so that y may point up or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Edge {
    /// The edge at the smallest x.
    MinX,
    /// The edge at the largest x.
    MaxX,
    /// The edge at the smallest y: the floor when y points up.
    MinY,
    /// The edge at the largest y: the floor when y points down.
    MaxY,
}

impl Edge {
    /// The four edges.
    pub const ALL: [Self; 4] = [Self::MinX, Self::MaxX, Self::MinY, Self::MaxY];

    /// The unit vector from this edge into the box.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline)]
    #[must_use]
    pub const fn normal(self) -> Vec2 {
        match self {
            Self::MinX => vec2(1.0, 0.0),
            Self::MaxX => vec2(-1.0, 0.0),
            Self::MinY => vec2(0.0, 1.0),
            Self::MaxY => vec2(0.0, -1.0),
        }
    }

    /// The edges that pass a test. All are tested first, which spares a branch for each.
    #[inline(always)]
    pub(crate) fn those(test: impl Fn(Self) -> bool) -> impl Iterator<Item = Self> + Clone {
        let bits =
            Self::ALL.iter().fold(0, |bits, &edge| bits | u32::from(test(edge)) << edge as u32);
        crate::simd::set_bits(bits).map(|edge| Self::ALL[edge % 4])
    }

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    #[inline]
    pub(crate) fn is_min(self) -> bool {
        matches!(self, Self::MinX | Self::MinY)
    }

    /// 0 for x and 1 for y.
    #[inline]
    pub(crate) fn axis(self) -> usize {
        self as usize / 2
    }

    #[inline]
    pub(crate) fn along_axis(self, vector: Vec2) -> f32 {
        if self.axis() == 0 { vector.x } else { vector.y }
    }

    /// `vector` with its component on this edge's axis replaced.
    #[inline]
    pub(crate) fn with_component(self, vector: Vec2, value: f32) -> Vec2 {
        if self.axis() == 0 { vec2(value, vector.y) } else { vec2(vector.x, value) }
    }

    /// The component of `vector` that points into the box.
    #[inline]
    pub(crate) fn inward(self, vector: Vec2) -> f32 {
        if self.is_min() { self.along_axis(vector) } else { -self.along_axis(vector) }
    }

    /// How far `point` is inside this edge of `bounds`.
    #[inline]
    pub(crate) fn clearance(self, bounds: &Bounds, point: Vec2) -> f32 {
        self.inward(point - if self.is_min() { bounds.min } else { bounds.max })
    }
}

/// What an edge of the box does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Boundary {
    /// Balls bounce when their rims touch it. A ball added outside is let in if it is moving or
    /// being pulled inward, and is otherwise put on the wall.
    Wall(Surface),
    /// A ball wholly past re-enters wholly outside the opposite edge, so the period is the box's
    /// size plus the ball's diameter. Balls do not meet across the seam.
    Wrap,
    /// Nothing is there.
    Open,
    /// A ball wholly past is removed, and reported as [`Drained`](crate::Drained).
    Drain,
    /// With its opposite edge: the box repeats, and balls meet balls and obstacles across the seam.
    /// Centres are always read within the box, and a ball must be less than half as wide as that.
    /// Set both edges with [`World::set_edge_pair`](crate::World::set_edge_pair).
    Periodic,
}

impl Boundary {
    /// A wall that leaves everything to the ball: the default.
    pub const WALL: Self = Self::Wall(Surface::new());
}

impl Default for Boundary {
    fn default() -> Self {
        Self::WALL
    }
}
