//! Draws the balls, with their trails and spin marks.

use bouncy_core::{Ball, BallId, Vec2, World};

use super::motion::is_wrap;
use super::trails::CROWD;
use super::{Layer, Rect, Shape, View, theme};
use crate::seams::Seams;
use crate::{Overlay, Paint, Simulation};

/// An arrow ends where its ball would be after this many seconds.
pub(crate) const ARROW_SECONDS: f32 = 0.2;
/// The share of its radius that a ball's outline leaves.
const INSIDE_OUTLINE: f32 = 0.84;

/// Chooses each ball's colours.
struct Palette<'a> {
    simulation: &'a Simulation,
    /// With colour by speed, the speed that has the hottest colour.
    hottest: Option<f32>,
}

impl Palette<'_> {
    fn paint(&self, id: BallId, ball: &Ball) -> Paint {
        match self.hottest {
            Some(top) => Paint::plain(theme::heat(ball.velocity.length() / top)),
            None => self.simulation.paint(id),
        }
    }
}

/// Twice the typical speed, but never so low that a settling pile looks hot.
fn hottest_speed(world: &World, size: Vec2) -> f32 {
    let squares: f32 = world.iter().map(|(_, ball)| ball.velocity.length_squared()).sum();
    let typical = (squares / world.len().max(1) as f32).sqrt();
    let half_fall = (world.gravity().length() * size.y).sqrt();
    (2.0 * typical).max(half_fall).max(size.y / 50.0)
}

impl View {
    fn palette<'a>(&self, simulation: &'a Simulation) -> Palette<'a> {
        let hottest = || hottest_speed(simulation.world(), simulation.size());
        Palette { simulation, hottest: self.shows(Overlay::Speed).then(hottest) }
    }

    pub(super) fn draw_balls(&self, simulation: &Simulation, layer: &mut Layer) {
        let (world, palette) = (simulation.world(), self.palette(simulation));
        let (spokes, seams) = (self.shows(Overlay::Spin), Seams::of(world));
        for (id, ball) in world.iter() {
            let ball = self.motion.ball(world, id, ball);
            let mut draw = |position| {
                let (center, radius) =
                    (self.camera.pixel(position), ball.radius * self.camera.scale());
                if layer.area.grown(radius).contains(center) {
                    let paint = palette.paint(id, &ball);
                    self.draw_ball((center, ball.angle), radius, paint, spokes, layer);
                }
            };
            if seams.exist() {
                let images = seams.images([ball.position; 2], ball.radius);
                images.for_each(|shift| draw(ball.position + shift));
            } else {
                draw(ball.position);
            }
        }
        if self.shows(Overlay::Arrows) {
            self.draw_arrows(world, theme::ink_on(simulation.look().background), layer);
        }
    }

    #[inline]
    fn draw_ball(
        &self,
        (center, angle): (Vec2, f32),
        radius: f32,
        paint: Paint,
        with_spoke: bool,
        layer: &mut Layer,
    ) {
        let (grain, fill) = (self.screen.grain.x, paint.fill);
        let mut inner = radius;
        if let Some(color) = paint.outline.filter(|_| radius > grain) {
            layer.shapes.push(Shape::Disc { center, radius, color });
            inner *= INSIDE_OUTLINE;
        }
        layer.shapes.push(Shape::Disc { center, radius: inner, color: fill });
        if paint.stripe || paint.number.is_some() {
            self.draw_markings((center, angle), inner, paint, layer);
        }
        if with_spoke && radius > (1.5 * grain).max(3.0) {
            let spoke = Vec2::from_angle(angle) * radius;
            let (from, to) = (center + spoke * 0.2, center + spoke * 0.76);
            let color = fill.mix(theme::ink_on(fill), 0.65);
            layer.shapes.push(Shape::Line { from, to, radius: 0.1 * radius, color });
        }
    }

    pub(super) fn draw_trails(&self, simulation: &Simulation, layer: &mut Layer) {
        if !self.shows(Overlay::Trails) {
            return;
        }
        let (world, palette) = (simulation.world(), self.palette(simulation));
        // A terminal's hairlines give way to every ball, and a crowd would leave little of them.
        let pen = if world.len() > CROWD { self.screen.pen() } else { self.wire() };
        let background = simulation.look().background;
        let seams = Seams::of(world);
        for (&id, path) in &self.trails.paths {
            let Some(ball) = world.get(id) else { continue };
            let fill = palette.paint(id, &ball).fill;
            let width = (0.2 * ball.radius * self.camera.scale()).clamp(pen, 2.0 * pen);
            // The newest point is ahead of the ball as it is shown.
            let ends = path.iter().copied().take(path.len() - 1).skip(1);
            let ends = ends.chain([self.motion.ball(world, id, ball).position]);
            for (index, (&start, end)) in path.iter().zip(ends).enumerate() {
                if is_wrap(world, end - start) {
                    continue;
                }
                // A few steps of fading spare a terminal from repainting the whole trail.
                let freshness = (8.0 * (index + 1) as f32 / path.len() as f32).ceil() / 8.0;
                let color = background.mix(fill, 0.8 * freshness);
                let line = [start, end - seams.shift(seams.count(end - start))];
                for shift in seams.images(line, 0.0) {
                    let [from, to] = line.map(|point| self.camera.pixel(point + shift));
                    if from != to && Rect::spanning(from, to).overlaps(layer.area) {
                        layer.shapes.push(Shape::Line { from, to, radius: width, color });
                    }
                }
            }
        }
    }
}
