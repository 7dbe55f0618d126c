//! A plane that repeats along one axis, or both.

use crate::simd::{Lanes, Wide};
use crate::{Bounds, Vec2, vec2};

/// The size of the box along each periodic axis, and zero along any other.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Period(pub Vec2);

impl Period {
    pub const NONE: Self = Self(Vec2::ZERO);
    /// A ball's centre is kept up to this part of the period outside the box, so that it keeps its
    /// neighbours in the tree. Its radius is less than this part too, so only the images next to
    /// the box can touch a ball.
    pub const OVERHANG: f32 = 0.25;
    /// The images next to the box are numbered from 1 to this, and 0 is the box. Opposite images
    /// are four apart.
    pub const IMAGES: usize = 8;

    #[inline(always)]
    pub fn repeats(self) -> bool {
        crate::linkage::ROOMS.is_used() && self.0.x.to_bits() | self.0.y.to_bits() != 0
    }

    /// The shortest way between two balls' images, given the way between the balls.
    #[inline(always)]
    pub fn nearest<L: Lanes>(self, offset: Wide<L>) -> Wide<L> {
        #[inline(always)]
        fn along<L: Lanes>(offset: L, period: f32) -> L {
            let whole = L::splat(period);
            offset - whole.only(L::splat(0.5 * period).below(offset))
                + whole.only(offset.below(L::splat(-0.5 * period)))
        }
        Wide { x: along(offset.x, self.0.x), y: along(offset.y, self.0.y) }
    }

    /// The whole periods that are nearest to an offset of any size.
    pub fn whole(self, offset: Vec2) -> Vec2 {
        let along = |offset: f32, period: f32| {
            if period > 0.0 {
                (libm::roundf(offset / period) * period).within(f32::MAX)
            } else {
                0.0
            }
        };
        vec2(along(offset.x, self.0.x), along(offset.y, self.0.y))
    }

    /// A point's image in the box.
    pub fn fold(self, point: Vec2, bounds: Bounds) -> Vec2 {
        let along = |place: f32, period: f32, min: f32, max: f32| {
            if period == 0.0 || (min..=max).contains(&place) {
                return place;
            }
            (place - libm::floorf((place - min) / period) * period).greater(min).lesser(max)
        };
        let Bounds { min, max } = bounds;
        vec2(along(point.x, self.0.x, min.x, max.x), along(point.y, self.0.y, min.y, max.y))
    }

    /// How far an image is from the box.
    #[inline]
    pub fn shift(self, image: usize) -> Vec2 {
        let [x, y] = Self::steps(image);
        vec2(self.0.x * f32::from(x), self.0.y * f32::from(y))
    }

    /// The numbers of the images that there are, but for the box.
    #[inline]
    pub fn images(self) -> impl Iterator<Item = usize> + Clone {
        crate::simd::set_bits(match (self.0.x > 0.0, self.0.y > 0.0) {
            (true, true) => 0b1_1111_1110,
            (true, false) => 0b0_0010_0010,
            (false, true) => 0b0_0100_0100,
            (false, false) => 0,
        })
    }

    #[inline]
    fn steps(image: usize) -> [i8; 2] {
        [[0, 0], [1, 0], [0, 1], [1, 1], [1, -1], [-1, 0], [0, -1], [-1, -1], [-1, 1]][image]
    }
}
