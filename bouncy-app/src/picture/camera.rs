//! Where the world is on the screen.

use bouncy_core::{Vec2, vec2};

use super::Rect;

const MIN_ZOOM: f32 = 1.0 / 16.0;
const MAX_ZOOM: f32 = 256.0;

/// Shows the whole box in a viewport, until it is zoomed or panned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    viewport: Rect,
    subject: Rect,
    zoom: f32,
    /// From the middle of the box to the point in the middle of the viewport.
    pan: Vec2,
    scale: f32,
}

impl Default for Camera {
    fn default() -> Self {
        let unit = Rect { min: Vec2::ZERO, max: vec2(1.0, 1.0) };
        Self { viewport: unit, subject: unit, zoom: 1.0, pan: Vec2::ZERO, scale: 1.0 }
    }
}

impl Camera {
    /// The largest scale at which `subject` fits in `viewport`.
    pub fn fitting_scale(viewport: Rect, subject: Rect) -> f32 {
        let (room, size) = (viewport.size(), subject.size());
        (room.x / size.x).min(room.y / size.y).clamp(1e-12, 1e12)
    }

    pub fn frame(&mut self, viewport: Rect, subject: Rect) {
        (self.viewport, self.subject) = (viewport, subject);
        self.scale = self.zoom * Self::fitting_scale(viewport, subject);
    }

    /// Pixels to a unit of length.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    pub fn pixel(&self, point: Vec2) -> Vec2 {
        self.viewport.center() + (point - self.subject.center() - self.pan) * self.scale
    }

    pub fn point(&self, pixel: Vec2) -> Vec2 {
        self.subject.center() + self.pan + (pixel - self.viewport.center()) / self.scale
    }

    /// Magnifies by `factor`, keeping what is at `pixel` there.
    pub fn zoom_at(&mut self, pixel: Vec2, factor: f32) {
        let anchor = self.point(pixel);
        self.zoom = (self.zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM);
        self.frame(self.viewport, self.subject);
        self.pan += anchor - self.point(pixel);
    }

    /// Slides the world across the screen.
    pub fn drag(&mut self, pixels: Vec2) {
        self.pan -= pixels / self.scale;
    }

    /// Keeps what lies between two fingers there, as they go from one pair of pixels to another.
    pub fn pinch(&mut self, from: [Vec2; 2], to: [Vec2; 2]) {
        let [before, after] = [from, to].map(|[a, b]| ((a + b) / 2.0, a.distance(b).max(1.0)));
        self.drag(after.0 - before.0);
        self.zoom_at(after.0, after.1 / before.1);
    }

    pub fn reset(&mut self) {
        (self.zoom, self.pan) = (1.0, Vec2::ZERO);
        self.frame(self.viewport, self.subject);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A box of 4 × 4 on a screen of 800 × 400.
    fn camera() -> Camera {
        let mut camera = Camera::default();
        let from_origin = |x, y| Rect { min: Vec2::ZERO, max: vec2(x, y) };
        camera.frame(from_origin(800.0, 400.0), from_origin(4.0, 4.0));
        camera
    }

    #[test]
    fn the_box_is_centred_and_keeps_its_shape() {
        let corners = [vec2(0.0, 0.0), vec2(4.0, 4.0)].map(|corner| camera().pixel(corner));
        assert_eq!(corners, [vec2(200.0, 0.0), vec2(600.0, 400.0)]);
    }

    #[test]
    fn zooming_holds_the_point_under_the_pointer_and_dragging_carries_it() {
        let mut camera = camera();
        camera.zoom_at(vec2(300.0, 100.0), 4.0);
        assert_eq!((camera.scale(), camera.pixel(vec2(1.0, 1.0))), (400.0, vec2(300.0, 100.0)));
        camera.drag(vec2(50.0, -25.0));
        assert_eq!(camera.point(vec2(350.0, 75.0)), vec2(1.0, 1.0));
        camera.reset();
        assert_eq!(camera.pixel(Vec2::ZERO), vec2(200.0, 0.0));
    }
}
