//! Draws the arrows of the balls' velocities.

use std::f32::consts::FRAC_PI_4;

use bouncy_core::{Vec2, World};

use super::balls::ARROW_SECONDS;

use super::{Layer, View};
use crate::Color;

/// More would hide the balls and each other.
const MAX_ARROWS: usize = 1500;
/// A terminal has one arrow at most for so many of its cells.
const CELLS_TO_AN_ARROW: usize = 24;
/// Among so few balls, arrows are drawn this much heavier, to be seen from across a room.
const FEW: usize = 16;
const BOLD: f32 = 1.7;
/// A terminal's heads, clockwise from the right. They are typed, as any of dots would be a blot.
const BOLD_HEADS: [&str; 8] = ["►", "◢", "▼", "◣", "◄", "◤", "▲", "◥"];
/// In a crowd the shafts are lost among the balls, so each head must show its way alone.
const CROWD_HEADS: [&str; 8] = ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"];

impl View {
    pub(super) fn draw_arrows(&self, world: &World, color: Color, layer: &mut Layer) {
        let (area, screen) = (layer.area, self.screen);
        let arrows = world.iter().filter_map(|(id, ball)| {
            let center = self.camera.pixel(self.motion.ball(world, id, ball).position);
            let shaft = ball.velocity * (ARROW_SECONDS * self.camera.scale());
            let shows = area.contains(center) && shaft.length() > screen.cell.x / 2.0;
            shows.then_some((id, center, shaft, ball.radius * self.camera.scale()))
        });
        let most = match screen.is_coarse() {
            true => (screen.columns() * screen.rows() / CELLS_TO_AN_ARROW).clamp(1, MAX_ARROWS),
            false => MAX_ARROWS,
        };
        // Chosen by id, so that the same balls keep their arrows from frame to frame.
        let stride = arrows.clone().count().div_ceil(most).next_power_of_two();
        let (weight, heads) =
            if world.len() > FEW { (1.0, CROWD_HEADS) } else { (BOLD, BOLD_HEADS) };
        for (_, center, shaft, radius) in arrows.filter(|(id, ..)| id.index() % stride == 0) {
            let shaft = shaft * (area.size().length() / shaft.length()).min(1.0);
            if screen.is_coarse() {
                // A cell has two colours, too few for a line across a ball's rim.
                let rim = center + shaft * (radius / shaft.length());
                self.type_arrow(rim, shaft, heads, color, layer);
            } else {
                self.stroke_arrow(center, shaft, weight, color, layer);
            }
        }
    }

    fn stroke_arrow(&self, tail: Vec2, shaft: Vec2, weight: f32, color: Color, layer: &mut Layer) {
        let (ends, pen) = ([tail, tail + shaft], weight * self.screen.pen());
        let head = (weight * self.screen.cell.x).min(0.3 * shaft.length());
        if head > self.screen.grain.x {
            layer.arrow(ends, head, pen, color);
        } else {
            layer.path(ends.into_iter(), pen, color);
        }
    }

    fn type_arrow(
        &self,
        mut tail: Vec2,
        mut shaft: Vec2,
        heads: [&str; 8],
        color: Color,
        layer: &mut Layer,
    ) {
        let cell = self.screen.cell;
        // A level shaft would pass above or below its head, which is in the middle of a line.
        if shaft.y.abs() < (cell.y / 4.0).min(shaft.x.abs() / 4.0) {
            (tail.y, shaft.y) = (((tail.y / cell.y).floor() + 0.5) * cell.y, 0.0);
        }
        layer.hairline(tail, tail + shaft, color);
        // The head takes a whole cell, and in the tail's it would hide a small ball.
        let cells = (shaft.x / cell.x).abs().max((shaft.y / cell.y).abs());
        let eighths = (shaft.y.atan2(shaft.x) / FRAC_PI_4).round().rem_euclid(8.0);
        let head = self.sign_at(tail + shaft / cells.min(1.0), heads[eighths as usize], color);
        layer.labels.extend(head.map(|(label, _)| label));
    }

    /// One arrow by itself, in a terminal.
    pub(super) fn type_bold_arrow(&self, [tail, tip]: [Vec2; 2], color: Color, layer: &mut Layer) {
        self.type_arrow(tail, tip - tail, BOLD_HEADS, color, layer);
    }
}
