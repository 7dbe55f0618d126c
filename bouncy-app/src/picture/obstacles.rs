//! Draws the obstacles' bodies. [`signs`](super::signs) adds what they do.

use std::f32::consts::TAU;

use bouncy_core::{Obstacle, ObstacleId, Shape as Outline, Vec2, vec2};

use super::stretch::{Stretch, stroke};
use super::{Curve, Layer, Rect, View, theme};
use crate::seams::Seams;
use crate::simulation::polyline_segments;
use crate::{Color, Simulation};

/// How much of a sensor's colour tints the background inside it.
const SENSOR_TINT: f32 = 0.14;
/// The least of a bumper's or a pocket's radius that its rim takes.
const RIM_SHARE: f32 = 0.14;
/// In a terminal's dots: a still peg or post with a smaller radius is put on whole dots.
const SMALL_RADIUS: f32 = 1.75;
/// In dots: what such a peg gains, so that a smooth rim leaves the corners of two by two whole.
const PEG_SWELL: f32 = 0.05;

/// An obstacle on the screen: what is within `radius` of its spine.
#[derive(Default)]
pub(super) struct Body {
    pub spine: Vec<Stretch>,
    pub radius: f32,
    /// Whether the spine ends where it starts.
    pub is_loop: bool,
    pub color: Color,
    /// In the world: from the obstacle to this image of it.
    pub shift: Vec2,
}

impl View {
    pub(super) fn draw_obstacles(&self, simulation: &Simulation, layer: &mut Layer) {
        let (background, mut body) = (simulation.look().background, Body::default());
        let (seams, mut shifts) = (Seams::of(simulation.world()), Vec::new());
        let mut draw = |id, obstacle: &Obstacle| {
            body.shift = Vec2::ZERO;
            self.trace(simulation, id, obstacle, &mut body);
            let shows =
                |&shift: &Vec2| shift == Vec2::ZERO || self.reaches_box(simulation, &body, shift);
            shifts.extend(seams.neighbours().filter(shows));
            for shift in shifts.drain(..) {
                if std::mem::replace(&mut body.shift, shift) != shift {
                    self.trace(simulation, id, obstacle, &mut body);
                }
                self.draw_body(obstacle, &body, background, layer);
                if obstacle.is_machine() || obstacle.surface.belt != 0.0 {
                    self.draw_signs(simulation, obstacle, &body, layer);
                }
            }
        };
        // Balls pass over sensors and pockets, so those lie under everything solid.
        let is_zone = |obstacle: &Obstacle| obstacle.sensor || obstacle.pocket;
        for zones in [true, false] {
            let obstacles = simulation.world().obstacles().filter(|(_, it)| is_zone(it) == zones);
            obstacles.for_each(|(id, obstacle)| draw(id, &obstacle));
        }
    }

    /// Whether a body or its signs would show in the box if they were shifted.
    fn reaches_box(&self, simulation: &Simulation, body: &Body, shift: Vec2) -> bool {
        let [min, max] = [Vec2::ZERO, simulation.size()].map(|it| self.camera.pixel(it - shift));
        body.spine.iter().any(|it| it.nears(Rect { min, max }, body.radius + self.screen.cell.y))
    }

    /// Makes `body` that of an obstacle's image, at the moment that is shown.
    fn trace(&self, simulation: &Simulation, id: ObstacleId, obstacle: &Obstacle, body: &mut Body) {
        let (lag, scale) = (self.motion.lag(obstacle), self.camera.scale());
        let pixel = |point| self.camera.pixel(lag.place(point) + body.shift);
        let line = |[from, to]: [_; 2]| Stretch::Line { from: pixel(from), to: pixel(to) };
        let spine = &mut body.spine;
        spine.clear();
        let (radius, is_loop) = match obstacle.shape {
            Outline::Segment { from, to, radius, .. } => {
                spine.push(line([from, to]));
                (radius, false)
            }
            Outline::Peg { center, radius, .. } => {
                spine.push(line([center; 2]));
                (radius, false)
            }
            Outline::Arc { center, radius, start, sweep, thickness, .. } => {
                let (center, radius, start) = (pixel(center), radius * scale, start + lag.angle);
                spine.push(Stretch::Curve(Curve { center, radius, start, sweep: sweep.min(TAU) }));
                (thickness / 2.0, sweep >= TAU)
            }
            Outline::Polyline { radius, closed, .. } => {
                spine.extend(polyline_segments(simulation.world(), id, closed).map(line));
                (radius, closed)
            }
            _ => (0.0, false),
        };
        (body.radius, body.is_loop) = ((radius * scale).max(self.screen.pen()), is_loop);
        body.color = simulation.obstacle_color(id);
        if self.screen.is_coarse() {
            self.suit_dots(obstacle, body);
        }
    }

    /// Keeps what is small or thin from turning into blots in a terminal.
    fn suit_dots(&self, obstacle: &Obstacle, body: &mut Body) {
        let grain = self.screen.grain;
        let is_still = !obstacle.is_machine() && obstacle.velocity == Vec2::ZERO;
        let is_small = is_still && body.radius < SMALL_RADIUS * grain.x;
        let is_thin_paint = obstacle.layers.member == 0 && body.radius < grain.x / 2.0;
        let across = (2.0 * body.radius / grain.x).round().max(1.0);
        let snap = |at: f32, dot: f32| ((at / dot - across / 2.0).round() + across / 2.0) * dot;
        match &mut body.spine[..] {
            // Equal pegs then look equal, wherever they fall among the dots.
            [Stretch::Line { from, to }] if from == to && is_small => {
                *from = vec2(snap(from.x, grain.x), snap(from.y, grain.y));
                *to = *from;
                body.radius = (across / 2.0 + PEG_SWELL) * grain.x;
            }
            // Paint is there to guide the eye, and must not pass for a wall.
            _ if is_thin_paint => body.radius = 0.0,
            // A row of equal posts looks equal too.
            [Stretch::Line { from, to }] if from.x == to.x && is_small => {
                from.x = snap(from.x, grain.x);
                (to.x, body.radius) = (from.x, across / 2.0 * grain.x);
            }
            _ => {}
        }
    }

    fn draw_body(&self, obstacle: &Obstacle, body: &Body, background: Color, layer: &mut Layer) {
        let Body { ref spine, radius, color, .. } = *body;
        let rim = (2.5 * self.screen.pen()).max(self.screen.grain.x).max(RIM_SHARE * radius);
        let mut fill = |radius, color| stroke(spine, radius, color, layer);
        if obstacle.pocket {
            let radius = radius.max(if self.screen.is_coarse() { 0.0 } else { 2.0 * rim });
            if radius > 1.5 * rim {
                fill(radius, color);
                fill(radius - rim, theme::HOLE);
            } else {
                fill(radius, color.mix(theme::HOLE, 0.5));
            }
        } else if obstacle.sensor {
            if self.is_broad(body) && !self.screen.is_coarse() {
                fill(radius, background.mix(color, SENSOR_TINT));
            }
        } else if obstacle.surface.kick > 0.0 {
            let radius = radius.max(if self.screen.is_coarse() { 0.0 } else { 1.6 * rim });
            fill(radius, theme::bumper(background));
            if radius > 1.5 * rim {
                fill(radius - rim, color);
            }
        } else {
            fill(radius, color);
        }
    }

    /// Whether there is room to draw inside it.
    pub(super) fn is_broad(&self, body: &Body) -> bool {
        body.radius > (3.0 * self.screen.pen()).max(1.5 * self.screen.grain.x)
    }
}
