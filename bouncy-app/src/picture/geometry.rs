//! Rectangles, curves, and the screen that a picture is made for.

use bouncy_core::{Vec2, vec2};

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The rectangle with these opposite corners.
    pub fn spanning(a: Vec2, b: Vec2) -> Self {
        Self { min: vec2(a.x.min(b.x), a.y.min(b.y)), max: vec2(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// The width and the height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Larger by `margin` on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - vec2(margin, margin), max: self.max + vec2(margin, margin) }
    }

    /// Whether `point` is inside or on the outline.
    pub fn contains(self, point: Vec2) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    pub(crate) fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        (self.min.x <= other.max.x && other.min.x <= self.max.x)
            && (self.min.y <= other.max.y && other.min.y <= self.max.y)
    }

    /// The part of a line that is inside.
    pub(crate) fn clip(self, ends: [Vec2; 2]) -> Option<[Vec2; 2]> {
        let mut ends = ends.map(|end| [end.x, end.y].map(f64::from));
        let Self { min, max } = self;
        let sides = [(0, min.x, 1.0), (0, max.x, -1.0), (1, min.y, 1.0), (1, max.y, -1.0)];
        for (axis, side, inward) in sides {
            let depths = ends.map(|end| (end[axis] - f64::from(side)) * inward);
            let (inner, outer) = if depths[0] < depths[1] { (1, 0) } else { (0, 1) };
            if depths[inner] < 0.0 {
                return None;
            } else if depths[outer] < 0.0 {
                let share = depths[inner] / (depths[inner] - depths[outer]);
                let across = 1 - axis;
                ends[outer][across] =
                    ends[inner][across] + share * (ends[outer][across] - ends[inner][across]);
                ends[outer][axis] = side.into();
            }
        }
        Some(ends.map(|[x, y]| vec2(x as f32, y as f32)))
    }

    /// The nearest point inside.
    pub(crate) fn nearest(self, point: Vec2) -> Vec2 {
        vec2(point.x.min(self.max.x).max(self.min.x), point.y.min(self.max.y).max(self.min.y))
    }

    /// The point at these fractions of the width from the left and of the height from the bottom.
    pub(crate) fn plotted(self, across: f32, up: f32) -> Vec2 {
        vec2(self.min.x + across * self.size().x, self.max.y - up * self.size().y)
    }
}

/// What a picture is made for. Pixels are square; a terminal pretends to have some.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    /// The width and the height, in pixels.
    pub size: Vec2,
    /// The size of one character.
    pub cell: Vec2,
    /// The size of the smallest mark that can be drawn: one pixel, or several in a terminal.
    pub grain: Vec2,
}

impl Screen {
    /// A screen of real pixels.
    pub fn new(size: Vec2, cell: Vec2) -> Self {
        Self { size, cell, grain: vec2(1.0, 1.0) }
    }

    /// How many characters fit across.
    pub fn columns(self) -> usize {
        (self.size.x / self.cell.x + 0.01) as usize
    }

    /// How many lines of text fit.
    pub fn rows(self) -> usize {
        (self.size.y / self.cell.y + 0.01) as usize
    }

    pub(crate) fn area(self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size }
    }

    /// The size of so many characters.
    pub(crate) fn cells(self, columns: usize, rows: usize) -> Vec2 {
        vec2(columns as f32 * self.cell.x, rows as f32 * self.cell.y)
    }

    /// Whether marks are so coarse that fine detail would only blur the picture.
    pub(crate) fn is_coarse(self) -> bool {
        self.grain.x > 1.0
    }

    /// The radius of a pen that suits the text's weight.
    pub(crate) fn pen(self) -> f32 {
        self.cell.x / 10.0
    }
}

/// A part of a circle, from the angle `start` to `start + sweep`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    pub center: Vec2,
    pub radius: f32,
    /// In radians, clockwise from the right.
    pub start: f32,
    /// Negative for a curve that runs anticlockwise.
    pub sweep: f32,
}

impl Curve {
    /// In pixels: how far the lines that stand for a curve may stray from it.
    pub(crate) const TOLERANCE: f32 = 0.08;

    /// The point at a share of its length, and the unit vector along it there.
    pub fn at(self, share: f32) -> (Vec2, Vec2) {
        let outward = Vec2::from_angle(self.start + self.sweep * share);
        (self.center + outward * self.radius, vec2(-outward.y, outward.x) * self.sweep.signum())
    }

    /// The same from end to end, close enough that lines between the points look round.
    pub fn points(self) -> impl ExactSizeIterator<Item = (Vec2, Vec2)> + Clone {
        let lines = (self.sweep.abs() * (self.radius / (8.0 * Self::TOLERANCE)).sqrt()) as u32 + 1;
        (0..lines + 1).map(move |index| self.at(index as f32 / lines as f32))
    }
}
