//! Draws shapes on a grid of dots, several to a cell.

use std::ops::Range;

use bouncy_app::Color;
use bouncy_app::picture::{Curve, Layer, Rect, Shape};
use bouncy_core::{Vec2, vec2};

/// The most [contrast](Dot::contrast) between dots that may be shown as one, as on a smooth rim.
const ALIKE: u16 = 180;

/// Rectangles are paper; discs and lines are ink on it. Styles with one colour to a cell, or none,
/// show where the ink is.
#[derive(Clone, Copy)]
pub(crate) struct Dot {
    pub color: Color,
    pub paper: Color,
}

impl Dot {
    fn blank(paper: Color) -> Self {
        Self { color: paper, paper }
    }

    pub fn is_inked(self) -> bool {
        self.color != self.paper
    }

    pub fn contrast(self) -> u16 {
        let (Self { color: a, paper: b }, gap) = (self, |a: u8, b: u8| u16::from(a.abs_diff(b)));
        gap(a.r, b.r) + 2 * gap(a.g, b.g) + gap(a.b, b.b)
    }
}

/// How the rim of a shape is drawn.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Rim {
    /// Mixed with what lies under it.
    Smooth,
    /// Each dot is in or out.
    #[default]
    Hard,
    /// A little short, so that touching balls of one colour stay apart.
    Inset,
}

/// The hairlines in a cell of two dots, as a pattern of 2 × 4 finer ones.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hairs {
    /// A bit for each, row by row.
    pub bits: u8,
    pub color: Color,
    /// What they were drawn on. Once that has changed, something lies over them.
    under: [Color; 2],
}

#[derive(Default)]
pub(crate) struct Dots {
    dots: Vec<Dot>,
    /// One for each cell. Empty if the dots are fine enough for hairlines themselves.
    hairs: Vec<Hairs>,
    columns: usize,
    rows: usize,
    /// The top left corner and the size of one dot, in the picture's pixels.
    origin: Vec2,
    pitch: Vec2,
    rim: Rim,
}

impl Dots {
    /// Draws `layer` on `columns` × `rows` dots that span `area`. If they are `halves` of cells, its
    /// hairlines are kept apart, as [`hairs`](Self::hairs).
    pub fn draw(
        &mut self,
        layer: &Layer,
        area: Rect,
        (columns, rows): (usize, usize),
        rim: Rim,
        halves: bool,
    ) {
        (self.columns, self.rows, self.origin, self.rim) = (columns, rows, area.min, rim);
        self.pitch = vec2(area.size().x / columns as f32, area.size().y / rows as f32);
        self.dots.clear();
        self.dots.resize(columns * rows, Dot::blank(layer.background));
        self.hairs.clear();
        self.hairs.resize(if halves { columns * rows / 2 } else { 0 }, Hairs::default());
        for shape in &layer.shapes {
            match *shape {
                Shape::Rect { area, color } => self.paper(area, color),
                Shape::Disc { center, radius, color } => self.disc(center, radius, color),
                Shape::Line { from, to, radius, color } => self.line(from, to, radius, color),
                Shape::Arc { curve, radius, color } => self.arc(curve, radius, color),
            }
        }
    }

    pub fn row(&self, row: usize) -> &[Dot] {
        &self.dots[row * self.columns..][..self.columns]
    }

    /// Those that show in a cell. It has only two colours, so its own two dots must be alike.
    pub fn hairs(&self, column: usize, row: usize) -> Option<Hairs> {
        let hairs = *self.hairs.get(row * self.columns + column).filter(|it| it.bits != 0)?;
        let [color, paper] = hairs.under;
        let are_alike = Dot { color, paper }.contrast() <= ALIKE;
        (are_alike && self.halves(column, row) == hairs.under).then_some(hairs)
    }

    fn halves(&self, column: usize, row: usize) -> [Color; 2] {
        [0, 1].map(|half| self.row(2 * row + half)[column].color)
    }

    fn width(&self) -> f32 {
        self.pitch.x.max(self.pitch.y)
    }

    fn in_dots(&self, point: Vec2) -> Vec2 {
        vec2((point.x - self.origin.x) / self.pitch.x, (point.y - self.origin.y) / self.pitch.y)
    }

    /// The columns and rows of the dots whose centres lie in `area`.
    fn within(&self, area: Rect) -> (Range<usize>, Range<usize>) {
        let (min, max) = (self.in_dots(area.min), self.in_dots(area.max));
        (centered_within(min.x, max.x, self.columns), centered_within(min.y, max.y, self.rows))
    }

    fn paper(&mut self, area: Rect, color: Color) {
        let (columns, rows) = self.within(area);
        for row in rows {
            self.dots[row * self.columns..][columns.clone()].fill(Dot::blank(color));
        }
    }

    fn ink(&mut self, at: Vec2, color: Color) {
        let (column, row) = (at.x as usize, at.y as usize);
        if at.x >= 0.0 && at.y >= 0.0 && column < self.columns && row < self.rows {
            self.dots[row * self.columns + column].color = color;
        }
    }

    /// As [`ink`](Self::ink), at a place counted in the finer dots of [`Hairs`].
    fn ink_hair(&mut self, at: Vec2, color: Color) {
        let (x, y) = (at.x as usize, at.y as usize);
        if at.x >= 0.0 && at.y >= 0.0 && x / 2 < self.columns && y / 2 < self.rows {
            let under = self.halves(x / 2, y / 4);
            let hairs = &mut self.hairs[y / 4 * self.columns + x / 2];
            // One colour serves the cell, so a faint line would turn bold where another crosses it.
            let earlier = if (hairs.under, hairs.color) == (under, color) { hairs.bits } else { 0 };
            *hairs = Hairs { bits: earlier | 1 << (y % 4 * 2 + x % 2), color, under };
        }
    }

    fn disc(&mut self, center: Vec2, radius: f32, color: Color) {
        let inset = if self.rim == Rim::Inset { 0.4 * self.width() } else { 0.0 };
        let radius = radius - inset.min(0.15 * radius);
        match self.rim {
            _ if 2.0 * radius <= self.width() => {}
            Rim::Smooth => self.capsule(center, center, radius, color),
            Rim::Hard | Rim::Inset => self.hard_disc(center, radius, color),
        }
        // However small the ball, it has the dot under its centre.
        self.ink(self.in_dots(center), color);
    }

    /// One run of dots in each row, which is far cheaper than asking each dot.
    fn hard_disc(&mut self, center: Vec2, radius: f32, color: Color) {
        let (at, reach) =
            (self.in_dots(center), vec2(radius / self.pitch.x, radius / self.pitch.y));
        for row in centered_within(at.y - reach.y, at.y + reach.y, self.rows) {
            let height = (row as f32 + 0.5 - at.y) / reach.y;
            let half = reach.x * (1.0 - height * height).max(0.0).sqrt();
            let run = centered_within(at.x - half, at.x + half, self.columns);
            self.dots[row * self.columns..][run].iter_mut().for_each(|dot| dot.color = color);
        }
    }

    fn line(&mut self, from: Vec2, to: Vec2, radius: f32, color: Color) {
        if 2.0 * radius > self.width() {
            self.capsule(from, to, radius, color);
        } else if radius == 0.0 && !self.hairs.is_empty() {
            let ends = [from, to].map(|end| self.in_dots(end) * 2.0);
            trace(ends, (2 * self.columns, 2 * self.rows), |at| self.ink_hair(at, color));
        } else {
            let ends = [from, to].map(|end| self.in_dots(end));
            trace(ends, (self.columns, self.rows), |at| self.ink(at, color));
        }
    }

    fn arc(&mut self, curve: Curve, radius: f32, color: Color) {
        // Lines need only look round at the size of a dot.
        let width = self.width();
        let in_dots = Curve { center: curve.center / width, radius: curve.radius / width, ..curve };
        in_dots.points().map(|(point, _)| point * width).reduce(|from, to| {
            self.line(from, to, radius, color);
            to
        });
    }

    fn capsule(&mut self, from: Vec2, to: Vec2, radius: f32, color: Color) {
        let width = self.width();
        let fringe = if self.rim == Rim::Smooth { 0.5 * width } else { 0.0 };
        let along = to - from;
        let per_length = 1.0 / along.length_squared().max(f32::MIN_POSITIVE);
        let (columns, rows) = self.within(Rect::spanning(from, to).grown(radius + fringe));
        for row in rows {
            for column in columns.clone() {
                let dot =
                    vec2((column as f32 + 0.5) * self.pitch.x, (row as f32 + 0.5) * self.pitch.y);
                let offset = self.origin + dot - from;
                let nearest = along * (offset.dot(along) * per_length).clamp(0.0, 1.0);
                let depth = (radius - (offset - nearest).length()) / width;
                let under = &mut self.dots[row * self.columns + column].color;
                if self.rim == Rim::Smooth {
                    // Quarters are enough to round a rim, and spare the link from tiny changes.
                    let quarters = (5.0 * depth + 2.5) as u8;
                    *under = under.mix(color, f32::from(quarters.min(4)) / 4.0);
                } else if depth >= 0.0 {
                    *under = color;
                }
            }
        }
    }
}

/// Visits one dot in each column or row that a line crosses, whichever are more.
fn trace([from, to]: [Vec2; 2], (columns, rows): (usize, usize), mut visit: impl FnMut(Vec2)) {
    let steep = (to.y - from.y).abs() > (to.x - from.x).abs();
    let flip = |point: Vec2| if steep { vec2(point.y, point.x) } else { point };
    let (from, to) = (flip(from), flip(to));
    let slope = if from.x == to.x { 0.0 } else { (to.y - from.y) / (to.x - from.x) };
    let (start, end) = (from.x.min(to.x), from.x.max(to.x));
    let count = if steep { rows } else { columns };
    for step in start as usize..((end + 1.0) as usize).min(count) {
        let x = (step as f32 + 0.5).min(end).max(start);
        visit(flip(vec2(x, from.y + (x - from.x) * slope)));
    }
}

/// Those of `count` dots in a line whose centres lie between two places on it.
fn centered_within(start: f32, end: f32, count: usize) -> Range<usize> {
    let index = |at: f32| ((at + 0.5) as u32 as usize).min(count);
    index(start)..index(end).max(index(start))
}
