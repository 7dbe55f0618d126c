//! Draws the measures that lie over the scene: force chains, the centre of mass, and gravity.

use std::f32::consts::TAU;

use bouncy_core::{Party, Vec2, World, vec2};

use super::{Curve, Label, Layer, Rect, Shape, View, rounded, theme, width};
use crate::{Color, Overlay, Simulation};

/// How far the scene fades into its background under force chains.
const FADE: f32 = 0.72;
/// The force, in means, that has the hottest colour and the widest line.
const STRONG: f32 = 4.0;
/// That line's radius, as a share of its ball's.
const WIDEST: f32 = 0.45;

impl Layer {
    pub(crate) fn ring(&mut self, center: Vec2, radius: f32, pen: f32, color: Color) {
        // One that is far larger than the screen has too many points to draw.
        if radius < 4.0 * self.area.size().length() && self.area.grown(radius).contains(center) {
            let curve = Curve { center, radius, start: 0.0, sweep: TAU };
            self.shapes.push(Shape::Arc { curve, radius: pen, color });
        }
    }

    /// With a head that is `head` long, unless it is too short for that.
    pub(crate) fn arrow(&mut self, [tail, tip]: [Vec2; 2], head: f32, pen: f32, color: Color) {
        let length = (tip - tail).length();
        if length > 0.0 {
            let back = (tip - tail) * (head / length).min(0.5);
            let across = vec2(-back.y, back.x) / 2.0;
            self.path([tail, tip].into_iter(), pen, color);
            self.path([tip - back - across, tip, tip - back + across].into_iter(), pen, color);
        }
    }
}

impl View {
    pub(super) fn draw_marks(&self, simulation: &Simulation, layer: &mut Layer) {
        let (world, background) = (simulation.world(), simulation.look().background);
        if self.shows(Overlay::Forces) {
            self.draw_chains(world, background, layer);
        }
        if self.shows(Overlay::Center) {
            self.draw_center(world, theme::ink_on(background), layer);
        }
        let gravity = world.gravity();
        if self.shows(Overlay::Gravity) || (self.is_live && (gravity.x != 0.0 || gravity.y < 0.0)) {
            self.draw_gravity(simulation, layer);
        }
    }

    /// A line from each ball's centre to each of its contacts, wider and hotter for more force.
    fn draw_chains(&self, world: &World, background: Color, layer: &mut Layer) {
        let contacts: Vec<_> = world.contacts().filter(|it| it.force > 0.0).collect();
        let sum: f64 = contacts.iter().map(|it| f64::from(it.force)).sum();
        let strong = STRONG * (sum / contacts.len() as f64) as f32;
        for shape in &mut layer.shapes {
            if let Shape::Disc { color, .. } = shape {
                *color = color.mix(background, FADE);
            }
        }
        for contact in contacts {
            let other = if let Party::Ball { id, .. } = contact.other { Some(id) } else { None };
            let level = (contact.force / strong).min(1.0);
            for (id, side) in [(Some(contact.ball), -1.0), (other, 1.0)] {
                let Some(ball) = id.and_then(|id| self.shown_ball(world, id)) else { continue };
                let (from, reach) =
                    (self.camera.pixel(ball.position), ball.radius * self.camera.scale());
                if layer.area.grown(reach).contains(from) {
                    let radius = WIDEST * reach * level.sqrt();
                    // Its round end stops at a surface.
                    let length = if other.is_some() { reach } else { reach - radius };
                    let to = from + contact.normal * (side * length);
                    layer.shapes.push(Shape::Line { from, to, radius, color: theme::heat(level) });
                }
            }
        }
    }

    fn draw_center(&self, world: &World, ink: Color, layer: &mut Layer) {
        let [mass, x, y] = world.iter().fold([0.0; 3], |[mass, x, y], (id, ball)| {
            let ball = self.motion.ball(world, id, ball);
            let [own, at_x, at_y] = [ball.mass, ball.position.x, ball.position.y].map(f64::from);
            [mass + own, x + own * at_x, y + own * at_y]
        });
        let center = self.camera.pixel(vec2((x / mass) as f32, (y / mass) as f32));
        if !layer.area.contains(center) {
            return;
        }
        let (size, pen) = (self.screen.cell.x, self.screen.pen());
        // A halo keeps it in sight over balls of any colour.
        for (pen, color) in [(3.0 * pen, theme::ink_on(ink)), (1.2 * pen, ink)] {
            if !self.screen.is_coarse() {
                layer.ring(center, size, pen, color);
            }
            for arm in [vec2(1.6 * size, 0.0), vec2(0.0, 1.6 * size)] {
                layer.path([center - arm, center + arm].into_iter(), pen, color);
            }
        }
    }

    /// A dial in the top left corner, with the strength under it.
    fn draw_gravity(&self, simulation: &Simulation, layer: &mut Layer) {
        let (screen, gravity) = (self.screen, simulation.world().gravity());
        let radius = if screen.is_coarse() { 2.0 } else { 1.2 } * screen.cell.y;
        let margin = radius + 2.0 * screen.cell.x;
        let center = self.free_area().min + vec2(margin + screen.cell.x, margin);
        // Letters lie over every shape, so those that would cross the dial or its figure must go.
        let mut dial = Rect { min: center, max: center }.grown(radius);
        dial.max.y += screen.cell.y;
        layer.labels.retain(|Label { position, text, .. }| {
            !dial.overlaps(Rect { min: *position, max: *position + screen.cells(width(text), 1) })
        });
        layer.shapes.push(Shape::Disc { center, radius, color: theme::PANEL });
        if gravity != Vec2::ZERO {
            let arm = gravity * (0.72 * radius / gravity.length());
            let ends = [center - arm, center + arm];
            match screen.is_coarse() {
                true => self.type_bold_arrow(ends, theme::ACCENT, layer),
                false => layer.arrow(ends, 0.55 * radius, 1.5 * screen.pen(), theme::ACCENT),
            }
        }
        let text = format!("g {}", rounded(gravity.length().into()));
        let position = center + vec2(-screen.cells(width(&text), 0).x / 2.0, radius);
        let color = theme::ink_on(simulation.look().background);
        layer.labels.push(Label { position, text, color });
    }
}
