//! From a simulation to pixels.

use bouncy_app::limits::MAX_PICTURE_SIDE;
use bouncy_app::picture::{Font, Label, Picture, Rect, Screen, Shape, View};
use bouncy_app::{Color, Failure, Simulation};
use bouncy_core::{Vec2, vec2};
use tiny_skia::{
    ColorU8, FillRule, IntSize, LineCap, Paint, Path, PathBuilder, Pixmap, PremultipliedColorU8,
    Stroke, Transform,
};

use crate::arguments::{Arguments, Size};

/// The longer side of a picture whose size is not given.
const DEFAULT_SIDE: f32 = 800.0;
/// Anything thinner is drawn this thick, so that it does not fade away.
const LEAST_RADIUS: f32 = 0.6;
/// tiny-skia works in fixed point, and may panic on a curve that is far larger than this radius.
const LARGEST_CURVE: f32 = MAX_PICTURE_SIDE as f32;

/// Draws a simulation as the viewers would, without their status line.
pub struct Studio {
    view: View,
    font: Font,
    picture: Picture,
    pixmap: Pixmap,
}

impl Studio {
    pub fn new(simulation: &Simulation, arguments: &Arguments) -> Result<Self, Failure> {
        let size = picture_size(simulation.size(), arguments.size);
        let font = Font::new((size.x.max(size.y) / 64.0).max(10.0));
        let mut view = View::new(simulation, Screen::new(size, font.cell()));
        view.overlays.extend(&arguments.show);
        let pixmap = blank(size).ok_or("there is not enough memory for a picture of this size")?;
        Ok(Self { view, font, picture: Picture::default(), pixmap })
    }

    pub fn size(&self) -> [u16; 2] {
        [self.pixmap.width() as u16, self.pixmap.height() as u16]
    }

    /// Takes in the step just made, for trails and plots.
    pub fn observe(&mut self, simulation: &Simulation) {
        self.view.observe(simulation);
    }

    pub fn draw(&mut self, simulation: &Simulation) -> &Pixmap {
        self.view.paint(simulation, &mut self.picture);
        for layer in &self.picture.layers {
            fill_rect(&mut self.pixmap, layer.area, layer.background);
            for &shape in &layer.shapes {
                draw_shape(&mut self.pixmap, shape);
            }
            for label in &layer.labels {
                draw_label(&mut self.pixmap, label, &self.font);
            }
        }
        &self.pixmap
    }
}

fn picture_size(scene: Vec2, asked: Option<Size>) -> Vec2 {
    let size = match asked {
        Some(Size { width, height: Some(height) }) => vec2(width.into(), height.into()),
        Some(Size { width, height: None }) => scene * (f32::from(width) / scene.x),
        None => scene * (DEFAULT_SIDE / scene.x.max(scene.y)),
    };
    let side = |side: f32| side.round().clamp(1.0, MAX_PICTURE_SIDE.into());
    vec2(side(size.x), side(size.y))
}

fn blank(size: Vec2) -> Option<Pixmap> {
    let length = 4 * size.x as usize * size.y as usize;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length).ok()?;
    bytes.resize(length, u8::MAX);
    Pixmap::from_vec(bytes, IntSize::from_wh(size.x as u32, size.y as u32)?)
}

fn solid(color: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(color.r, color.g, color.b, u8::MAX);
    paint
}

fn fill_rect(pixmap: &mut Pixmap, Rect { min, max }: Rect, color: Color) {
    if let Some(rect) = tiny_skia::Rect::from_ltrb(min.x, min.y, max.x, max.y) {
        let sharp = Paint { anti_alias: false, ..solid(color) };
        pixmap.fill_rect(rect, &sharp, Transform::identity(), None);
    }
}

/// Gives `None` for a shape too far out to have a path.
fn draw_shape(pixmap: &mut Pixmap, shape: Shape) -> Option<()> {
    let (outline, color) = match shape {
        Shape::Rect { area, color } => {
            fill_rect(pixmap, area, color);
            return Some(());
        }
        Shape::Disc { center, radius, color } if radius > LARGEST_CURVE => {
            return shade_by_distance(pixmap, [center; 2], radius, color);
        }
        Shape::Line { from, to, radius, color } if radius > LARGEST_CURVE => {
            return shade_by_distance(pixmap, [from, to], radius, color);
        }
        Shape::Disc { center, radius, color } => {
            (PathBuilder::from_circle(center.x, center.y, radius.max(LEAST_RADIUS))?, color)
        }
        Shape::Line { from, to, radius, color } => (stroked([from, to], radius)?, color),
        Shape::Arc { curve, radius, color } => {
            (stroked(curve.points().map(|(point, _)| point), radius)?, color)
        }
    };
    pixmap.fill_path(&outline, &solid(color), FillRule::Winding, Transform::identity(), None);
    Some(())
}

/// The outline of what is within `radius` of a line through some points.
fn stroked(points: impl IntoIterator<Item = Vec2>, radius: f32) -> Option<Path> {
    let (mut line, mut points) = (PathBuilder::new(), points.into_iter());
    let first = points.next()?;
    line.move_to(first.x, first.y);
    points.for_each(|point| line.line_to(point.x, point.y));
    let width = 2.0 * radius.max(LEAST_RADIUS);
    line.finish()?.stroke(&Stroke { width, line_cap: LineCap::Round, ..Stroke::default() }, 1.0)
}

/// Draws what is within `radius` of a line, pixel by pixel.
fn shade_by_distance(
    pixmap: &mut Pixmap,
    ends: [Vec2; 2],
    radius: f32,
    color: Color,
) -> Option<()> {
    let [[x, y], [to_x, to_y]] = ends.map(|end| [f64::from(end.x), f64::from(end.y)]);
    let (run, rise, width) = (to_x - x, to_y - y, pixmap.width() as usize);
    let length_squared = (run * run + rise * rise).max(f64::MIN_POSITIVE);
    for (index, pixel) in pixmap.pixels_mut().iter_mut().enumerate() {
        let (dx, dy) = ((index % width) as f64 + 0.5 - x, (index / width) as f64 + 0.5 - y);
        let along = ((dx * run + dy * rise) / length_squared).clamp(0.0, 1.0);
        let distance = ((dx - along * run).powi(2) + (dy - along * rise).powi(2)).sqrt();
        let coverage = f64::from(radius) - distance + 0.5;
        if coverage > 0.0 {
            blend(pixel, color, coverage.min(1.0) as f32);
        }
    }
    Some(())
}

fn draw_label(pixmap: &mut Pixmap, label: &Label, font: &Font) {
    let (width, height) = (pixmap.width() as i32, pixmap.height() as i32);
    let pixels = pixmap.pixels_mut();
    font.draw(label, |x, y, coverage| {
        if (0..width).contains(&x) && (0..height).contains(&y) {
            blend(&mut pixels[(y * width + x) as usize], label.color, coverage);
        }
    });
}

fn blend(pixel: &mut PremultipliedColorU8, color: Color, coverage: f32) {
    let under = Color::rgb(pixel.red(), pixel.green(), pixel.blue());
    let Color { r, g, b } = under.mix(color, coverage);
    *pixel = ColorU8::from_rgba(r, g, b, u8::MAX).premultiply();
}
