//! The surfaces that one ball touches at one time.

use super::Other;
use crate::geometry::{Plane, project};
use crate::simd::{Lanes, set_bits};
use crate::{Edge, Vec2};
use core::ops::{Deref, DerefMut};

/// The nearest so many are kept. In the plane only two can push at once.
pub(super) const MOST_TOUCHES: usize = 4;
/// A ball is lifted out when it is this many skins deep. Less comes of rounding, and lifting it
/// every time would keep it moving.
const SUNK: f32 = 4.0;
/// The furthest that a ball is lifted out of a surface at once, in radii.
const LONGEST_LIFT: f32 = 0.25;

#[derive(Clone, Copy, Default)]
pub(crate) struct Touch {
    /// A packed [`Other`].
    pub(super) other: u32,
    /// From the surface towards the ball.
    pub normal: Vec2,
    /// Negative where they overlap.
    pub gap: f32,
    /// One over the radius of the path that stays in touch. It is zero on a flat side, and
    /// negative inside a curve.
    pub bend: f32,
    pub skin: f32,
}

impl Touch {
    /// That of a ball which is just on a wall.
    #[inline]
    pub fn of_wall(edge: Edge) -> Self {
        Self { other: Other::Edge(edge).pack(), normal: edge.normal(), ..Self::default() }
    }

    #[inline]
    pub fn other(&self) -> Other {
        Other::unpack(self.other)
    }
}

#[derive(Default)]
pub(crate) struct Touches {
    items: [Touch; MOST_TOUCHES],
    len: usize,
}

impl Deref for Touches {
    type Target = [Touch];

    #[inline]
    fn deref(&self) -> &[Touch] {
        &self.items[..self.len]
    }
}

impl DerefMut for Touches {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Touch] {
        &mut self.items[..self.len]
    }
}

impl Touches {
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn add(&mut self, mut touch: Touch) {
        if self.len < MOST_TOUCHES {
            self.items[self.len] = touch;
            self.len += 1;
            return;
        }
        for kept in &mut self.items {
            if touch.gap < kept.gap {
                core::mem::swap(kept, &mut touch);
            }
        }
    }

    /// Keeps those for which `keep` is true.
    #[inline]
    pub fn retain(&mut self, keep: impl Fn(&Self, &Touch) -> bool) {
        let mut kept = 0;
        for touch in self.iter().rev() {
            kept = kept << 1 | u32::from(keep(self, touch));
        }
        self.keep(kept);
    }

    /// Keeps those that have a bit in `bits`.
    #[inline]
    fn keep(&mut self, bits: u32) {
        self.len = 0;
        for at in set_bits(bits) {
            // A copy within the array would bring `memmove` into firmware.
            let Touch { other, normal, gap, bend, skin } = self.items[at];
            self.items[self.len] = Touch { other, normal, gap, bend, skin };
            self.len += 1;
        }
    }

    /// Drops each round end whose nearest point is behind a flat or hollow side. It would kick a ball that
    /// slides over a joint.
    #[inline]
    pub fn drop_hidden(&mut self, radius: f32) {
        if self.len < 2 {
            return;
        }
        self.retain(|all, end| {
            let hides = |side: &Touch| {
                side.bend <= 0.0
                    && radius + side.gap <= (radius + end.gap) * end.normal.dot(side.normal)
            };
            end.bend <= 0.0 || !all.iter().any(hides)
        });
    }

    /// Whether two of them together hold a ball against a pull.
    pub fn is_pocket(&self, pull: Vec2) -> bool {
        let holds = |a: &Touch, b: &Touch| {
            let turn = a.normal.cross(b.normal);
            pull.cross(a.normal) * turn > 0.0 && b.normal.cross(pull) * turn > 0.0
        };
        self.iter().enumerate().any(|(at, a)| self[..at].iter().any(|b| holds(a, b)))
    }

    /// The shift nearest to `wanted` that enters no surface, and leaves any that the ball is in.
    /// Where there is no room for that, it only goes no deeper.
    pub fn admit(&self, wanted: Vec2, radius: f32) -> Vec2 {
        let mut planes = [Plane::default(); MOST_TOUCHES];
        for &longest in &[LONGEST_LIFT * radius, 0.0] {
            for (plane, touch) in planes.iter_mut().zip(self.iter()) {
                let depth =
                    if touch.gap < -SUNK * touch.skin { -touch.gap - touch.skin } else { 0.0 };
                let least = depth.lesser(longest) - touch.gap.greater(0.0);
                *plane = Plane { normal: touch.normal, least };
            }
            if let Some(projection) = project(&planes[..self.len], wanted) {
                // A narrow wedge lets a ball out only a long way along it.
                let (length, most) = (projection.vector.length(), wanted.length().greater(longest));
                return projection.vector * if length > most { most / length } else { 1.0 };
            }
        }
        Vec2::ZERO
    }
}
