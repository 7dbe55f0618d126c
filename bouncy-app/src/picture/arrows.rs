//! Draws the arrows of the balls' velocities.

use std::f32::consts::FRAC_PI_4;

use bouncy_core::{Vec2, World};

use super::balls::ARROW_SECONDS;
use super::stretch::quarter_turned;
use super::{Layer, View};
use crate::Color;

/// More would hide the balls and each other.
const MAX_ARROWS: usize = 1500;
/// A terminal has one arrow at most for so many of its cells.
const CELLS_TO_AN_ARROW: usize = 24;
/// Among so few balls, arrows are drawn this much heavier, to be seen from across a room.
const FEW: usize = 16;
const BOLD: f32 = 1.7;
/// In a terminal's columns: the length of a head of hairlines, and of the shortest arrow with one
/// among few balls and among many, where such heads would tangle.
const BARB_COLUMNS: f32 = 1.3;
const LEAST_BARBED: [f32; 2] = [3.0, 9.0];
/// The heads of shorter ones, clockwise from the right. Any of dots that small would be a blot.
const HEADS: [&str; 8] = ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"];

impl View {
    pub(super) fn draw_arrows(&self, world: &World, color: Color, layer: &mut Layer) {
        let (area, screen) = (layer.area, self.screen);
        let arrows = world.iter().filter_map(|(id, ball)| {
            let tail = self.camera.pixel(self.motion.ball(world, id, ball).position);
            let shaft = ball.velocity * (ARROW_SECONDS * self.camera.scale());
            let shows = area.contains(tail) && shaft.length() > screen.cell.x / 2.0;
            shows.then_some((id, tail, shaft))
        });
        let most = match screen.is_coarse() {
            true => (screen.columns() * screen.rows() / CELLS_TO_AN_ARROW).clamp(1, MAX_ARROWS),
            false => MAX_ARROWS,
        };
        // Chosen by id, so that the same balls keep their arrows from frame to frame.
        let stride = arrows.clone().count().div_ceil(most).next_power_of_two();
        let is_crowd = world.len() > FEW;
        let weight = if is_crowd { 1.0 } else { BOLD };
        let least_barbed = LEAST_BARBED[usize::from(is_crowd)] * screen.cell.x;
        for (_, tail, shaft) in arrows.filter(|(id, ..)| id.index() % stride == 0) {
            let shaft = shaft * (area.size().length() / shaft.length()).min(1.0);
            match screen.is_coarse() {
                true if shaft.length() < least_barbed => {
                    self.type_arrow(tail, shaft, color, layer);
                }
                true => self.hairline_arrow(tail, shaft, color, layer),
                false => self.stroke_arrow(tail, shaft, weight, color, layer),
            }
        }
    }

    fn stroke_arrow(&self, tail: Vec2, shaft: Vec2, weight: f32, color: Color, layer: &mut Layer) {
        let (tip, pen) = (tail + shaft, weight * self.screen.pen());
        layer.path([tail, tip].into_iter(), pen, color);
        let back = shaft * (weight * self.screen.cell.x / shaft.length()).min(0.3);
        if back.length() > self.screen.grain.x {
            let across = quarter_turned(back) / 2.0;
            layer.path([tip - back - across, tip, tip - back + across].into_iter(), pen, color);
        }
    }

    fn hairline_arrow(&self, tail: Vec2, shaft: Vec2, color: Color, layer: &mut Layer) {
        let (tip, back) =
            (tail + shaft, shaft * (BARB_COLUMNS * self.screen.cell.x / shaft.length()));
        let across = quarter_turned(back) * 0.8;
        for from in [tail, tip - back - across, tip - back + across] {
            layer.hairline(from, tip, color);
        }
    }

    fn type_arrow(&self, tail: Vec2, shaft: Vec2, color: Color, layer: &mut Layer) {
        layer.hairline(tail, tail + shaft, color);
        // The head takes a whole cell, and in the tail's it would hide a small ball.
        let cell = self.screen.cell;
        let cells = (shaft.x / cell.x).abs().max((shaft.y / cell.y).abs());
        let eighths = (shaft.y.atan2(shaft.x) / FRAC_PI_4).round().rem_euclid(8.0);
        let head = self.sign_at(tail + shaft / cells.min(1.0), HEADS[eighths as usize], color);
        layer.labels.extend(head.map(|(label, _)| label));
    }
}
