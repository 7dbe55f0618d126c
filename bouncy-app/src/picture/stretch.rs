//! The lines and curves down the middle of an obstacle, in pixels.

use bouncy_core::{Vec2, vec2};

use super::{Curve, Layer, Rect, Shape};
use crate::Color;

/// How often a curve is halved at most, which bounds the work for one of any size.
const MOST_HALVINGS: u32 = 11;
/// In pixels: the largest radius of a curve that frontends are given whole.
const LARGEST_ARC: f32 = 4096.0;
/// On one stretch. Only one that is far longer than the screen has its marks thinned.
const MOST_MARKS: f32 = 2048.0;

#[derive(Clone, Copy)]
pub(super) enum Stretch {
    Line { from: Vec2, to: Vec2 },
    Curve(Curve),
}

/// Turned a quarter clockwise.
pub(super) fn quarter_turned(vector: Vec2) -> Vec2 {
    vec2(-vector.y, vector.x)
}

impl Stretch {
    pub fn length(self) -> f32 {
        match self {
            Self::Line { from, to } => (to - from).length(),
            Self::Curve(curve) => curve.radius * curve.sweep.abs(),
        }
    }

    /// The point at a share of its length, and the unit vector along it there.
    pub fn at(self, share: f32) -> (Vec2, Vec2) {
        match self {
            Self::Line { from, to } if from == to => (from, vec2(1.0, 0.0)),
            Self::Line { from, to } => (from + (to - from) * share, (to - from) / self.length()),
            Self::Curve(curve) => curve.at(share),
        }
    }

    /// The part between two shares of its length.
    pub fn part(self, first: f32, last: f32) -> Self {
        match self {
            Self::Line { .. } => Self::Line { from: self.at(first).0, to: self.at(last).0 },
            Self::Curve(curve @ Curve { start, sweep, .. }) => Self::Curve(Curve {
                start: start + sweep * first,
                sweep: sweep * (last - first),
                ..curve
            }),
        }
    }

    /// The same the other way.
    pub fn reversed(self) -> Self {
        self.part(1.0, 0.0)
    }

    /// Moved to its left, which for a line that runs right is up. A curve may leave no room there.
    pub fn beside(self, offset: f32) -> Option<Self> {
        match self {
            Self::Line { from, to } => {
                let shift = quarter_turned(self.at(0.0).1) * -offset;
                Some(Self::Line { from: from + shift, to: to + shift })
            }
            Self::Curve(curve) => {
                let radius = curve.radius + offset * curve.sweep.signum();
                (radius > 0.0).then_some(Self::Curve(Curve { radius, ..curve }))
            }
        }
    }

    /// Whether anything within `margin` of it may be in `area`.
    pub fn nears(self, area: Rect, margin: f32) -> bool {
        let (from, to, bulge) = self.chord();
        Rect::spanning(from, to).grown(bulge + margin).overlaps(area)
    }

    /// Its ends, and how far it strays from the line between them.
    fn chord(self) -> (Vec2, Vec2, f32) {
        match self {
            Self::Line { from, to } => (from, to, 0.0),
            Self::Curve(Curve { radius, sweep, .. }) => {
                (self.at(0.0).0, self.at(1.0).0, 2.0 * radius * (sweep / 4.0).sin().powi(2))
            }
        }
    }

    /// Adds what shows of it.
    pub fn draw(self, radius: f32, color: Color, layer: &mut Layer) {
        match self {
            Self::Curve(curve) if (2.0 * radius..LARGEST_ARC).contains(&curve.radius) => {
                let shows = self.nears(layer.area, radius);
                layer.shapes.extend(shows.then_some(Shape::Arc { curve, radius, color }));
            }
            _ => self.draw_as_lines(MOST_HALVINGS, radius, color, layer),
        }
    }

    fn draw_as_lines(self, halvings: u32, radius: f32, color: Color, layer: &mut Layer) {
        if !self.nears(layer.area, radius) {
            return;
        }
        let (from, to, bulge) = self.chord();
        if bulge > Curve::TOLERANCE && halvings > 0 {
            self.part(0.0, 0.5).draw_as_lines(halvings - 1, radius, color, layer);
            self.part(0.5, 1.0).draw_as_lines(halvings - 1, radius, color, layer);
        } else if from == to {
            layer.shapes.push(Shape::Disc { center: from, radius, color });
        } else {
            layer.shapes.push(Shape::Line { from, to, radius, color });
        }
    }
}

/// Even places along a chain of stretches, as near `spacing` apart as fits its length. The first is
/// `lead` of that from the start. Each is a stretch that nears `area`, and a share of its length.
pub(super) fn places(
    chain: &[Stretch],
    (spacing, lead): (f32, f32),
    area: Rect,
) -> impl Iterator<Item = (Stretch, f32)> {
    let total: f32 = chain.iter().map(|stretch| stretch.length()).sum();
    let spacing = total / (total / spacing).round().max(1.0);
    let mut next = lead * spacing;
    chain.iter().filter(|stretch| stretch.length() > 0.0).flat_map(move |&stretch| {
        let (first, length) = (next, stretch.length());
        let spacing = spacing.max(length / MOST_MARKS);
        let count = ((length - first) / spacing).ceil().max(0.0);
        next += count * spacing - length;
        let shown = if stretch.nears(area, 0.0) { count as u32 } else { 0 };
        (0..shown).map(move |index| (stretch, (first + index as f32 * spacing) / length))
    })
}

pub(super) fn stroke(chain: &[Stretch], radius: f32, color: Color, layer: &mut Layer) {
    chain.iter().for_each(|stretch| stretch.draw(radius, color, layer));
}
