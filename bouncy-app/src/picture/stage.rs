//! Draws the box and the obstacles, round the balls.

use bouncy_core::{Boundary, Edge, Shape as Outline, Vec2, vec2};

use super::{Layer, Rect, Shape, View, theme};
use crate::Simulation;

impl View {
    pub(super) fn draw_stage(&self, simulation: &Simulation, layer: &mut Layer) {
        let inside = self.box_on_screen(simulation, layer.area);
        layer.shapes.push(Shape::Rect { area: inside, color: simulation.look().background });
        self.draw_trails(simulation, layer);
        self.draw_obstacles(simulation, layer);
        self.draw_balls(simulation, layer);
        self.draw_edges(simulation, inside, layer);
    }

    /// On whole dots, so that the sides are sharp. It is rounded outward, or else a small ball
    /// beside a wall could share the wall's dot and vanish.
    fn box_on_screen(&self, simulation: &Simulation, screen: Rect) -> Rect {
        /// In dots: a side that is only this far past a dot's edge lies on it.
        const ROUNDING: f32 = 0.01;
        let grain = self.screen.grain;
        let corner = |point: Vec2, round: fn(f32) -> f32| {
            let pixel = self.camera.pixel(point);
            let snapped =
                vec2(round(pixel.x / grain.x) * grain.x, round(pixel.y / grain.y) * grain.y);
            screen.grown(self.screen.cell.y).nearest(snapped)
        };
        Rect::spanning(
            corner(Vec2::ZERO, |dots| (dots + ROUNDING).floor()),
            corner(simulation.size(), |dots| (dots - ROUNDING).ceil()),
        )
    }

    fn draw_obstacles(&self, simulation: &Simulation, layer: &mut Layer) {
        for (id, obstacle) in simulation.world().obstacles() {
            let (from, to, radius) = match self.motion.obstacle(obstacle) {
                Outline::Segment { from, to, radius, .. } => (from, to, radius),
                Outline::Peg { center, radius, .. } => (center, center, radius),
                _ => continue,
            };
            let (from, to) = (self.camera.pixel(from), self.camera.pixel(to));
            let radius = (radius * self.camera.scale()).max(self.screen.pen());
            let color = simulation.obstacle_color(id);
            if Rect::spanning(from, to).grown(radius).overlaps(layer.area) {
                layer.shapes.push(if from == to {
                    Shape::Disc { center: from, radius, color }
                } else {
                    Shape::Line { from, to, radius, color }
                });
            }
        }
    }

    fn draw_edges(&self, simulation: &Simulation, inside: Rect, layer: &mut Layer) {
        let boundary = |edge| simulation.world().edge(edge);
        // A ball that wraps, drains or is let in slides in and out of sight instead of popping.
        for edge in Edge::ALL {
            if boundary(edge) != Boundary::Open {
                let far = side(layer.area.grown(self.screen.cell.y), edge);
                let near = edge.normal().dot(side(inside, edge).0 - far.0);
                let area = Rect::spanning(far.0, far.1 + edge.normal() * near);
                layer.shapes.push(Shape::Rect { area, color: layer.background });
            }
        }
        let border = simulation.look().border;
        let radius = match border {
            _ if self.screen.is_coarse() => 0.0,
            Some(_) => (self.screen.cell.x / 4.0).round(),
            None => self.screen.pen().round(),
        };
        // A terminal's walls are a whole dot thick, and would outweigh the balls.
        let weight = if self.screen.is_coarse() { 0.8 } else { 1.0 };
        let color = border.unwrap_or(layer.background.mix(theme::RULE, weight));
        let outline = inside.grown(radius.max(0.5));
        for edge in
            Edge::ALL.into_iter().filter(|&edge| matches!(boundary(edge), Boundary::Wall(_)))
        {
            let (from, to) = side(outline, edge);
            layer.shapes.push(Shape::Line { from, to, radius, color });
        }
    }
}

/// The ends of one side of `area`.
fn side(area: Rect, edge: Edge) -> (Vec2, Vec2) {
    let Rect { min, max } = area;
    match edge {
        Edge::MinX => (min, vec2(min.x, max.y)),
        Edge::MaxX => (vec2(max.x, min.y), max),
        Edge::MinY => (min, vec2(max.x, min.y)),
        _ => (vec2(min.x, max.y), max),
    }
}
