//! Turns a whole picture into one list of textured triangles, which is drawn in one call.

use std::f32::consts::{FRAC_PI_2, PI};

use bouncy_app::Color;
use bouncy_app::picture::{Curve, Label, Picture, Rect, Shape};
use bouncy_core::{Vec2, vec2};

use crate::atlas::Atlas;

/// Anything thinner would flicker as it crosses pixels.
const MIN_RADIUS: f32 = 0.6;
/// In pixels. SDL's software renderer copies an exact rectangle without turning its image, and
/// leaves seams between neighbours, so a line's quads are kept from being exact ones.
const SKEW: f32 = 0.01;

/// How a renderer wants a triangle's corner.
pub trait Format {
    type Vertex;

    /// `at` is in pixels, and `place` in sides of the atlas.
    fn vertex(at: Vec2, place: Vec2, color: Color, alpha: u8) -> Self::Vertex;
}

/// The triangles of one frame.
pub struct Batch<F: Format> {
    /// Their corners.
    pub vertices: Vec<F::Vertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

impl<F: Format> Default for Batch<F> {
    fn default() -> Self {
        Self { vertices: Vec::new(), indices: Vec::new() }
    }
}

impl<F: Format> Batch<F> {
    /// Replaces the triangles with those of `picture`.
    pub fn build(&mut self, picture: &Picture, atlas: &mut Atlas) {
        self.vertices.clear();
        self.indices.clear();
        let solid = Rect { min: atlas.solid(), max: atlas.solid() };
        for layer in &picture.layers {
            self.rect(layer.area, solid, layer.background);
            for shape in &layer.shapes {
                match *shape {
                    Shape::Rect { area, color } => self.rect(area, solid, color),
                    Shape::Disc { center, radius, color } => {
                        self.capsule(center, center, radius, color, atlas);
                    }
                    Shape::Line { from, to, radius, color } => {
                        self.capsule(from, to, radius, color, atlas);
                    }
                    Shape::Arc { curve, radius, color } => self.arc(curve, radius, color, atlas),
                }
            }
            for label in &layer.labels {
                self.text(label, atlas);
            }
        }
    }

    fn vertex(&mut self, at: Vec2, texel: Vec2, color: Color) {
        self.translucent_vertex(at, texel, color, u8::MAX);
    }

    fn translucent_vertex(&mut self, at: Vec2, texel: Vec2, color: Color, alpha: u8) {
        self.vertices.push(F::vertex(at, texel / Atlas::SIDE as f32, color, alpha));
    }

    /// Joins the last `pairs` pairs of vertices into a ribbon.
    fn ribbon(&mut self, pairs: u32) {
        let end = self.vertices.len() as u32;
        for a in (end - 2 * pairs..end - 2).step_by(2) {
            self.indices.extend([a, a + 1, a + 2, a + 2, a + 1, a + 3]);
        }
    }

    fn rect(&mut self, area: Rect, texels: Rect, color: Color) {
        for (x, u) in [(area.min.x, texels.min.x), (area.max.x, texels.max.x)] {
            self.vertex(vec2(x, area.min.y), vec2(u, texels.min.y), color);
            self.vertex(vec2(x, area.max.y), vec2(u, texels.max.y), color);
        }
        self.ribbon(2);
    }

    /// A disc's image, cut down the middle and stretched from one end to the other.
    fn capsule(&mut self, from: Vec2, to: Vec2, radius: f32, color: Color, atlas: &Atlas) {
        let radius = radius.max(MIN_RADIUS);
        let length = (to - from).length();
        let along = if length > 0.0 { (to - from) / length } else { vec2(1.0, 0.0) };
        let Some(sprite) = atlas.disc(radius) else {
            return self.outsized_capsule([to, from], along, radius, color, atlas.solid());
        };
        // The rim fades over a texel, which the image must include.
        let texels = sprite.radius + 1.0;
        let reach = radius * texels / sprite.radius;
        let skew = if length > 0.0 { along * SKEW } else { Vec2::ZERO };
        let (along, across) = (along * reach, vec2(-along.y, along.x) * reach + skew);
        let ends = [(from - along, -texels), (to + along, texels)];
        let cuts: &[_] =
            if length > 0.0 { &[ends[0], (from, 0.0), (to, 0.0), ends[1]] } else { &ends };
        for &(middle, u) in cuts {
            self.vertex(middle - across, sprite.center + vec2(u, -texels), color);
            self.vertex(middle + across, sprite.center + vec2(u, texels), color);
        }
        self.ribbon(cuts.len() as u32);
    }

    /// As a capsule, with the middle of the image bent along a curve.
    fn arc(&mut self, curve: Curve, radius: f32, color: Color, atlas: &Atlas) {
        let (radius, points) = (radius.max(MIN_RADIUS), curve.points());
        let Some(sprite) = atlas.disc(radius) else {
            let lines = points.clone().zip(points.skip(1));
            return lines.for_each(|(from, to)| self.capsule(from.0, to.0, radius, color, atlas));
        };
        let texels = sprite.radius + 1.0;
        let reach = radius * texels / sprite.radius;
        let cap = |(point, along): (Vec2, Vec2), side: f32| {
            [((point + along * (side * reach), along), side * texels)]
        };
        let cuts = points.len() as u32 + 2;
        let middle = points.map(|place| (place, 0.0));
        let (first, last) = (cap(curve.at(0.0), -1.0), cap(curve.at(1.0), 1.0));
        for ((point, along), u) in first.into_iter().chain(middle).chain(last) {
            let across = vec2(-along.y, along.x) * reach + along * SKEW;
            self.vertex(point - across, sprite.center + vec2(u, -texels), color);
            self.vertex(point + across, sprite.center + vec2(u, texels), color);
        }
        self.ribbon(cuts);
    }

    /// Too large for any image: a polygon within a tenth of a pixel, with a rim that fades out.
    fn outsized_capsule(
        &mut self,
        ends: [Vec2; 2],
        along: Vec2,
        radius: f32,
        color: Color,
        solid: Vec2,
    ) {
        let sides = (3.6 * radius.sqrt()).min(512.0) as u32;
        let first = self.vertices.len() as u32;
        let start = along.y.atan2(along.x) - FRAC_PI_2;
        let half = |end: u32| (0..=sides).map(move |side| (end, side));
        for (end, side) in half(0).chain(half(1)).chain([(0, 0)]) {
            let outward = Vec2::from_angle(start + PI * (end as f32 + side as f32 / sides as f32));
            let center = ends[end as usize];
            self.vertex(center + outward * (radius - 0.5), solid, color);
            self.translucent_vertex(center + outward * (radius + 0.5), solid, color, 0);
        }
        let pairs = 2 * sides + 3;
        self.ribbon(pairs);
        for inner in (1..pairs - 2).map(|pair| first + 2 * pair) {
            self.indices.extend([first, inner, inner + 2]);
        }
    }

    fn text(&mut self, label: &Label, atlas: &mut Atlas) {
        let cell = atlas.cell();
        for (corner, letter) in label.letters(cell) {
            let texels = atlas.letter(letter);
            let min = corner - (texels.size() - cell) / 2.0;
            self.rect(Rect { min, max: min + texels.size() }, texels, label.color);
        }
    }
}

#[cfg(test)]
mod tests {
    use bouncy_app::picture::Layer;

    use super::*;

    struct PlaceAndAlpha;

    impl Format for PlaceAndAlpha {
        type Vertex = (Vec2, u8);

        fn vertex(at: Vec2, _: Vec2, _: Color, alpha: u8) -> Self::Vertex {
            (at, alpha)
        }
    }

    fn batch_of(shapes: Vec<Shape>) -> Batch<PlaceAndAlpha> {
        let area = Rect { min: Vec2::ZERO, max: Vec2::ZERO };
        let layer = Layer { area, background: Color::rgb(0, 0, 0), shapes, labels: vec![] };
        let mut batch = Batch::default();
        batch.build(&Picture { layers: vec![layer] }, &mut Atlas::new(16.0));
        batch
    }

    #[test]
    fn each_ball_adds_one_quad() {
        let disc = Shape::Disc { center: Vec2::ZERO, radius: 9.0, color: Color::rgb(1, 2, 3) };
        for balls in [0, 1, 10_000] {
            let batch = batch_of(vec![disc; balls]);
            assert_eq!((batch.vertices.len(), batch.indices.len()), (4 + 4 * balls, 6 + 6 * balls));
        }
    }

    #[test]
    fn an_outsized_capsule_covers_its_true_area() {
        let (from, to, color) = (vec2(0.0, 0.0), vec2(300.0, 400.0), Color::rgb(1, 2, 3));
        let batch = batch_of(vec![Shape::Line { from, to, radius: 200.0, color }]);
        let covered = batch.indices.chunks(3).map(|triangle| {
            let corners = [0, 1, 2].map(|corner| batch.vertices[triangle[corner] as usize]);
            let [a, b, c] = corners.map(|corner| corner.0);
            let opacity = corners.iter().map(|corner| f32::from(corner.1)).sum::<f32>() / 765.0;
            (b - a).cross(c - a).abs() / 2.0 * opacity
        });
        let ratio = covered.sum::<f32>() / (PI * 200.0 * 200.0 + 400.0 * 500.0);
        assert!((ratio - 1.0).abs() < 1e-3, "{ratio}");
    }

    #[test]
    fn a_full_atlas_still_has_room_for_ascii() {
        let mut atlas = Atlas::new(Atlas::MAX_TEXT_HEIGHT);
        let places: Vec<_> =
            ('\u{400}'..'\u{900}').chain('!'..='~').map(|c| atlas.letter(c)).collect();
        assert!(places.iter().all(|place| place.max.y <= Atlas::SIDE as f32));
        assert_ne!(atlas.letter('a'), atlas.letter('?'));
    }
}
