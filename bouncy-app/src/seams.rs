//! Where a periodic box joins itself, and the images that things have there.

use bouncy_core::{Boundary, Edge, Vec2, World, vec2};

/// A ball's radius must be under this share of a periodic side.
const LARGEST_BALL: f32 = 0.25;
/// In boxes: how far off the images of a long thing are still looked for.
const FARTHEST_IMAGE: f32 = 3.0;

/// The size of a box along each periodic axis, and zero along any other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Seams {
    pub period: Vec2,
}

impl Seams {
    /// `edges` are in the order of [`Edge::ALL`].
    pub fn new(size: Vec2, [left, _, top, _]: [Boundary; 4]) -> Self {
        let side = |edge, side| if edge == Boundary::Periodic { side } else { 0.0 };
        Self { period: vec2(side(left, size.x), side(top, size.y)) }
    }

    pub fn of(world: &World) -> Self {
        let size = world.bounds().map_or(Vec2::ZERO, |bounds| bounds.size());
        Self::new(size, Edge::ALL.map(|edge| world.edge(edge)))
    }

    pub fn exist(self) -> bool {
        self.period != Vec2::ZERO
    }

    /// Every ball's radius is under this.
    pub fn radius_limit(self) -> f32 {
        let sides = [self.period.x, self.period.y].into_iter().filter(|&side| side > 0.0);
        LARGEST_BALL * sides.fold(f32::INFINITY, f32::min)
    }

    /// `size`, or as much larger as lets a ball of `radius` fit.
    pub fn fitting(self, size: Vec2, radius: f32) -> Vec2 {
        let least = (radius / LARGEST_BALL).next_up();
        self.along(size, |side, _| side.max(least))
    }

    /// The shortest way between two things' images, given the way between the things.
    pub fn nearest(self, offset: Vec2) -> Vec2 {
        self.along(offset, |offset, period| offset - (offset / period).round() * period)
    }

    /// A point's image in the box.
    pub fn fold(self, point: Vec2) -> Vec2 {
        self.along(point, f32::rem_euclid)
    }

    /// The way across so many widths and heights.
    pub fn shift(self, [x, y]: [i32; 2]) -> Vec2 {
        vec2(x as f32 * self.period.x, y as f32 * self.period.y)
    }

    /// The whole widths and heights that are nearest to `shift`.
    pub fn count(self, shift: Vec2) -> [i32; 2] {
        let count =
            |shift: f32, period: f32| if period > 0.0 { (shift / period).round() } else { 0.0 };
        [count(shift.x, self.period.x) as i32, count(shift.y, self.period.y) as i32]
    }

    /// The shifts to the box itself, and then to its neighbours, whose obstacles reach into it.
    pub fn neighbours(self) -> impl Iterator<Item = Vec2> + Clone {
        let steps = |period: f32| &[0, -1, 1][..if period > 0.0 { 3 } else { 1 }];
        let row = move |&y: &i32| steps(self.period.x).iter().map(move |&x| self.shift([x, y]));
        steps(self.period.y).iter().flat_map(row)
    }

    /// The shifts that bring into the box some of what is within `margin` of two points. Without
    /// seams there is just the zero.
    pub fn images(self, [a, b]: [Vec2; 2], margin: f32) -> impl Iterator<Item = Vec2> + Clone {
        let steps = |a: f32, b: f32, period: f32| {
            if period == 0.0 {
                return 0..1;
            }
            let first = (-(a.max(b) + margin) / period).ceil().max(-FARTHEST_IMAGE);
            let last = (1.0 - (a.min(b) - margin) / period).floor().min(FARTHEST_IMAGE);
            first as i32..last as i32 + 1
        };
        let (columns, rows) = (steps(a.x, b.x, self.period.x), steps(a.y, b.y, self.period.y));
        rows.flat_map(move |y| columns.clone().map(move |x| self.shift([x, y])))
    }

    /// Changes each component that has a period.
    pub fn along(self, vector: Vec2, change: impl Fn(f32, f32) -> f32) -> Vec2 {
        let changed = |value, period| if period > 0.0 { change(value, period) } else { value };
        vec2(changed(vector.x, self.period.x), changed(vector.y, self.period.y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disc_has_an_image_for_each_seam_and_corner_that_it_lies_on() {
        let images = |period, x, y| {
            Seams { period }.images([vec2(x, y); 2], 5.0).map(|it| (it.x, it.y)).collect::<Vec<_>>()
        };
        let both = vec2(100.0, 50.0);
        assert_eq!(images(both, 50.0, 25.0), [(0.0, 0.0)]);
        assert_eq!(images(both, 98.0, 25.0), [(-100.0, 0.0), (0.0, 0.0)]);
        assert_eq!(images(both, 2.0, 2.0), [(0.0, 0.0), (100.0, 0.0), (0.0, 50.0), (100.0, 50.0)]);
        assert_eq!(images(vec2(100.0, 0.0), 50.0, -900.0), [(0.0, 0.0)]);
    }
}
