//! Draws the box, and in it everything else from back to front.

use bouncy_core::{Boundary, Edge, Vec2, vec2};

use super::stretch::{Stretch, quarter_turned};
use super::{Layer, Rect, Shape, View, theme};
use crate::Simulation;

impl View {
    pub(super) fn draw_stage(&self, simulation: &Simulation, layer: &mut Layer) {
        let inside = self.box_on_screen(simulation, layer.area);
        layer.shapes.push(Shape::Rect { area: inside, color: simulation.look().background });
        self.draw_grid(simulation, inside, layer);
        self.draw_trails(simulation, layer);
        self.draw_obstacles(simulation, layer);
        self.draw_attractors(simulation, layer);
        self.draw_links(simulation, layer);
        self.draw_balls(simulation, layer);
        self.draw_edges(simulation, inside, layer);
        self.draw_labels(simulation, layer);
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

    fn draw_edges(&self, simulation: &Simulation, inside: Rect, layer: &mut Layer) {
        let boundary = |edge| simulation.world().edge(edge);
        // A ball that wraps, drains or is let in slides in and out of sight instead of popping,
        // and the images at a periodic edge are cut off there.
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
            _ if self.screen.is_coarse() => self.screen.pen(),
            Some(_) => (self.screen.cell.x / 4.0).round(),
            None => self.screen.pen().round(),
        };
        // A terminal's walls are a whole dot thick, and would outweigh the balls.
        let weight = if self.screen.is_coarse() { 0.8 } else { 1.0 };
        let color = border.unwrap_or(layer.background.mix(theme::RULE, weight));
        let outline = inside.grown(radius.max(0.5));
        for edge in Edge::ALL {
            let (from, to) = side(outline, edge);
            if boundary(edge) == Boundary::Periodic {
                self.dash(&[Stretch::Line { from, to }], color, layer);
            }
            let Boundary::Wall(surface) = boundary(edge) else { continue };
            let bumper = theme::bumper(simulation.look().background);
            let color = if surface.kick > 0.0 { bumper } else { color };
            layer.shapes.push(Shape::Line { from, to, radius, color });
            if surface.belt != 0.0 {
                self.mark_wall_belt(simulation, (from, to), edge, surface.belt, layer);
            }
        }
    }

    fn mark_wall_belt(
        &self,
        simulation: &Simulation,
        (from, to): (Vec2, Vec2),
        edge: Edge,
        belt: f32,
        layer: &mut Layer,
    ) {
        let speed = belt * quarter_turned(edge.normal()).dot(to - from).signum();
        let color = theme::ink_on(simulation.look().background);
        self.mark_belt(simulation, &[Stretch::Line { from, to }], speed, color, layer);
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
