//! The outline that a spawn may fill in place of a rectangle.

use bouncy_core::{Ball, Vec2, vec2};

use super::recipe::Region;

/// Three or more corners, in order either way round.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon(pub Vec<Vec2>);

impl Polygon {
    /// The least rectangle round it.
    pub fn region(&self) -> Region {
        let span = |axis: Vec2| {
            let along = self.0.iter().map(|corner| corner.dot(axis));
            Some([along.clone().fold(f32::MAX, f32::min), along.fold(f32::MIN, f32::max)])
        };
        Region::Area([vec2(1.0, 0.0), vec2(0.0, 1.0)].map(span))
    }

    /// By the shoelace formula, so too small if the sides cross.
    pub fn area(&self) -> f64 {
        let twice = |(from, to): (Vec2, Vec2)| f64::from((from - self.0[0]).cross(to - from));
        self.sides().map(twice).sum::<f64>().abs() / 2.0
    }

    /// Whether the whole ball is inside, by the even-odd rule.
    pub fn holds(&self, ball: &Ball) -> bool {
        let at = ball.position;
        let passes_left = |&(from, to): &(Vec2, Vec2)| {
            (from.y > at.y) != (to.y > at.y)
                && ((to - from).cross(at - from) < 0.0) == (to.y > from.y)
        };
        let is_clear = |(from, to)| distance_to_segment(at, from, to) >= ball.radius;
        self.sides().filter(passes_left).count() % 2 == 1 && self.sides().all(is_clear)
    }

    fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }
}

pub(crate) fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let (line, offset) = (to - from, point - from);
    let along = offset.dot(line) / line.length_squared().max(f32::MIN_POSITIVE);
    (offset - line * along.clamp(0.0, 1.0)).length()
}
