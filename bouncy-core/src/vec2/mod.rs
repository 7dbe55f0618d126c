//! The plane vector.

#[cfg(feature = "mint")]
mod interop;

use crate::simd::Lanes;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// A point or a vector in the plane. It converts to and from arrays and tuples.
///
/// ```
/// use bouncy_core::{Vec2, vec2};
///
/// let offset = Vec2::from([4.0, 6.0]) - vec2(1.0, 2.0);
/// assert_eq!(offset.length(), 5.0);
/// assert_eq!(<(f32, f32)>::from(offset), (3.0, 4.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "[f32; 2]", into = "[f32; 2]"))]
#[non_exhaustive]
pub struct Vec2 {
    /// The first component.
    pub x: f32,
    /// The second component. Whether it points up or down is the caller's choice.
    pub y: f32,
}

/// Short for [`Vec2::new`].
#[inline]
#[must_use]
pub const fn vec2(x: f32, y: f32) -> Vec2 {
    Vec2 { x, y }
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = vec2(0.0, 0.0);
    /// The unit vector along +x.
    pub const X: Self = vec2(1.0, 0.0);
    /// The unit vector along +y.
    pub const Y: Self = vec2(0.0, 1.0);
    /// A unit vector with a larger component has been spoilt by more than rounding.
    pub(crate) const LONGEST_UNIT: f32 = 2.0;

    /// A vector from its components.
    #[inline]
    #[must_use]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The unit vector at an angle, in radians from +x towards +y. Unlike `f32::sin_cos`, it gives
    /// the same bits on every target.
    #[must_use]
    pub fn from_angle(radians: f32) -> Self {
        let (sin, cos) = libm::sincosf(radians);
        vec2(cos, sin)
    }

    /// The dot product.
    #[inline]
    #[must_use]
    pub const fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when `other` is turned from `self` as +y is from +x.
    #[inline]
    #[must_use]
    pub const fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// The length.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline)]
    #[must_use]
    pub fn length(self) -> f32 {
        self.length_squared().root()
    }

    /// The square of the length.
    #[inline]
    #[must_use]
    pub const fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// The distance between two points.
    ///
    /// ```
    /// # use bouncy_core::vec2;
    /// assert_eq!(vec2(1.0, 1.0).distance(vec2(4.0, 5.0)), 5.0);
    /// ```
    #[inline]
    #[must_use]
    pub fn distance(self, other: Self) -> f32 {
        (other - self).length()
    }

    /// The unit vector along this one, however long or short. Zero has none, and nor has a vector
    /// that is not finite.
    ///
    /// ```
    /// # use bouncy_core::{Vec2, vec2};
    /// assert_eq!(vec2(0.0, 1e-30).try_normalize(), Some(Vec2::Y));
    /// assert_eq!(Vec2::ZERO.try_normalize(), None);
    /// ```
    #[must_use]
    pub fn try_normalize(self) -> Option<Self> {
        self.heading()
    }

    /// The [unit vector](Self::try_normalize) along this one, or zero if it has none.
    ///
    /// ```
    /// # use bouncy_core::vec2;
    /// assert_eq!(vec2(3.0, 4.0).normalize_or_zero(), vec2(0.6, 0.8));
    /// ```
    #[must_use]
    pub fn normalize_or_zero(self) -> Self {
        self.heading().unwrap_or_default()
    }

    /// Shortened to the length `max`, if it is longer. A negative `max` counts as zero.
    ///
    /// ```
    /// # use bouncy_core::vec2;
    /// assert_eq!(vec2(0.0, 8.0).clamp_length_max(2.0), vec2(0.0, 2.0));
    /// ```
    #[must_use]
    pub fn clamp_length_max(self, max: f32) -> Self {
        match self.heading() {
            Some(unit) if self.dot(unit) > max => unit * max.greater(0.0),
            _ => self,
        }
    }

    /// The angle, in radians from +x towards +y, within ±π. It has the same bits on every target.
    ///
    /// ```
    /// # use bouncy_core::Vec2;
    /// assert_eq!(Vec2::Y.to_angle(), core::f32::consts::FRAC_PI_2);
    /// ```
    #[must_use]
    pub fn to_angle(self) -> f32 {
        libm::atan2f(self.y, self.x)
    }

    /// Turned by an angle, in radians from +x towards +y. It has the same bits on every target.
    ///
    /// ```
    /// # use bouncy_core::Vec2;
    /// assert!(Vec2::X.rotated(core::f32::consts::FRAC_PI_2).distance(Vec2::Y) < 1e-6);
    /// ```
    #[must_use]
    pub fn rotated(self, radians: f32) -> Self {
        self.turned(Self::from_angle(radians))
    }

    /// Turned a quarter from +x towards +y.
    ///
    /// ```
    /// # use bouncy_core::Vec2;
    /// assert_eq!(Vec2::X.perp(), Vec2::Y);
    /// ```
    #[inline]
    #[must_use]
    pub const fn perp(self) -> Self {
        vec2(-self.y, self.x)
    }

    /// As it would bounce off a surface whose unit normal is `normal`.
    ///
    /// ```
    /// # use bouncy_core::{Vec2, vec2};
    /// assert_eq!(vec2(2.0, -3.0).reflect(Vec2::Y), vec2(2.0, 3.0));
    /// ```
    #[inline]
    #[must_use]
    pub fn reflect(self, normal: Self) -> Self {
        self - normal * (2.0 * self.dot(normal))
    }

    /// The point a `part` of the way to `other`: exactly `self` at 0 and `other` at 1.
    ///
    /// ```
    /// # use bouncy_core::vec2;
    /// assert_eq!(vec2(0.0, 4.0).lerp(vec2(8.0, 0.0), 0.25), vec2(2.0, 3.0));
    /// ```
    #[inline]
    #[must_use]
    pub fn lerp(self, other: Self, part: f32) -> Self {
        self * (1.0 - part) + other * part
    }

    /// The lesser of each component. Where either is NaN, it is `other`'s.
    ///
    /// ```
    /// # use bouncy_core::vec2;
    /// assert_eq!(vec2(1.0, 4.0).min(vec2(3.0, 2.0)), vec2(1.0, 2.0));
    /// ```
    #[inline]
    #[must_use]
    pub fn min(self, other: Self) -> Self {
        self.lesser(other)
    }

    /// The greater of each component. Where either is NaN, it is `other`'s.
    ///
    /// ```
    /// # use bouncy_core::vec2;
    /// assert_eq!(vec2(1.0, 4.0).max(vec2(3.0, 2.0)), vec2(3.0, 4.0));
    /// ```
    #[inline]
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        self.greater(other)
    }

    /// Turned by the angle of the unit vector `turn`.
    #[inline]
    pub(crate) fn turned(self, turn: Self) -> Self {
        self * turn.x + self.perp() * turn.y
    }

    /// Of a unit vector, the opposite turn.
    #[inline]
    pub(crate) fn mirrored(self) -> Self {
        vec2(self.x, -self.y)
    }

    /// The unit vector along one of any finite size but zero.
    pub(crate) fn heading(self) -> Option<Self> {
        (self / self.x.abs().greater(self.y.abs())).direction().map(|(unit, _)| unit)
    }

    /// The sum of the components' sizes: a cheap bound on the length.
    #[inline]
    pub(crate) fn taxicab(self) -> f32 {
        self.x.abs() + self.y.abs()
    }

    /// The unit vector and the length, unless the vector is too short to have a direction.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline)]
    pub(crate) fn direction(self) -> Option<(Self, f32)> {
        let squared = self.length_squared();
        let length = squared.root();
        (squared >= f32::MIN_POSITIVE).then(|| (self / length, length))
    }

    #[inline]
    pub(crate) fn lesser(self, other: Self) -> Self {
        vec2(self.x.lesser(other.x), self.y.lesser(other.y))
    }

    #[inline]
    pub(crate) fn greater(self, other: Self) -> Self {
        vec2(self.x.greater(other.x), self.y.greater(other.y))
    }

    /// Whether both components lie in ±`limit`, which NaN never does.
    #[inline]
    pub(crate) fn is_within(self, limit: f32) -> bool {
        self.x.abs() <= limit && self.y.abs() <= limit
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, $rhs:ty, |$a:ident, $b:ident| $result:expr) => {
        impl $trait<$rhs> for Vec2 {
            type Output = Self;
            #[inline]
            fn $method(self, $b: $rhs) -> Self {
                let $a = self;
                $result
            }
        }

        impl $assign_trait<$rhs> for Vec2 {
            #[inline]
            fn $assign(&mut self, other: $rhs) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(Add add, AddAssign add_assign, Vec2, |a, b| vec2(a.x + b.x, a.y + b.y));
operator!(Sub sub, SubAssign sub_assign, Vec2, |a, b| vec2(a.x - b.x, a.y - b.y));
operator!(Mul mul, MulAssign mul_assign, f32, |a, b| vec2(a.x * b, a.y * b));
operator!(Div div, DivAssign div_assign, f32, |a, b| vec2(a.x / b, a.y / b));

impl Mul<Vec2> for f32 {
    type Output = Vec2;
    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        vec2(-self.x, -self.y)
    }
}

impl Sum for Vec2 {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Vec2> for Vec2 {
    fn sum<I: Iterator<Item = &'a Self>>(vectors: I) -> Self {
        vectors.copied().sum()
    }
}

impl From<[f32; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        vec2(x, y)
    }
}

impl From<(f32, f32)> for Vec2 {
    #[inline]
    fn from((x, y): (f32, f32)) -> Self {
        vec2(x, y)
    }
}

impl From<Vec2> for [f32; 2] {
    #[inline]
    fn from(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }
}

impl From<Vec2> for (f32, f32) {
    #[inline]
    fn from(vector: Vec2) -> Self {
        (vector.x, vector.y)
    }
}
