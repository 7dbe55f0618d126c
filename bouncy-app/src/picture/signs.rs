//! The marks that say what an obstacle or a wall does.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use bouncy_core::{Obstacle, Shape as Outline, Vec2, vec2};

use super::obstacles::Body;
use super::stretch::{Stretch, places, quarter_turned, stroke};
use super::{Curve, Layer, Shape, View, theme};
use crate::{Color, Simulation};

/// From one mark to the next, in [sign sizes](View::sign_size).
const DASH_SPACING: f32 = 3.0;
const BELT_SPACING: f32 = 6.0;
const ARROW_SPACING: f32 = 8.0;
/// Marks a second. Those of a faster belt would seem to stand still or run backwards.
const FASTEST_BELT: f32 = 10.0;
const SPOKES: u8 = 3;
const STUDS: u8 = 12;

impl View {
    pub(super) fn draw_signs(
        &self,
        simulation: &Simulation,
        obstacle: &Obstacle,
        body: &Body,
        layer: &mut Layer,
    ) {
        let background = simulation.look().background;
        let is_solid = !obstacle.sensor && !obstacle.pocket;
        let beside = body.color.mix(theme::ink_on(background), 0.5);
        let upon = match is_solid {
            // A terminal's styles with one colour to a cell can show only a gap in a body.
            true if self.screen.is_coarse() => background,
            true => body.color.mix(theme::ink_on(body.color), 0.6),
            false => beside,
        };
        if obstacle.sensor {
            match self.is_broad(body) {
                false if body.radius == 0.0 => self.dash_with(&body.spine, 0.0, body.color, layer),
                true => {
                    outlines(body, body.radius).for_each(|it| self.dash(&it, body.color, layer))
                }
                false => self.dash(&body.spine, body.color, layer),
            }
        }
        if obstacle.spin != 0.0 {
            let angle = f64::from(obstacle.spin) * self.motion.time(simulation);
            self.mark_turning(obstacle.shape, body, angle, [upon, beside], layer);
        }
        if !is_solid {
            return;
        }
        if obstacle.surface.belt != 0.0 {
            let gap = 1.4 * self.sign_size();
            let (reach, color) = match body.radius {
                radius if self.screen.is_coarse() => (radius + 0.8 * self.sign_size(), beside),
                radius if radius > 1.7 * gap => (radius - gap, upon),
                radius => (radius + gap, beside),
            };
            for outline in outlines(body, reach) {
                self.mark_belt(simulation, &outline, obstacle.surface.belt, color, layer);
            }
        }
        let lag = self.motion.lag(obstacle);
        if let Some(way) = obstacle.one_way {
            let color = if body.radius > 3.0 * self.sign_size() { upon } else { beside };
            self.mark_way(body, lag.turned(way), color, layer);
        }
        if let Some(pivot) = obstacle.pivot.filter(|_| !self.screen.is_coarse()) {
            let center = self.camera.pixel(lag.place(pivot) + body.shift);
            if layer.area.contains(center) {
                let radius = 0.6 * self.sign_size();
                layer.shapes.push(Shape::Disc { center, radius, color: upon });
            }
        }
    }

    /// Half the width of a mark, in pixels.
    pub(super) fn sign_size(&self) -> f32 {
        (0.4 * self.screen.cell.x).max(self.screen.grain.x)
    }

    pub(super) fn dash(&self, chain: &[Stretch], color: Color, layer: &mut Layer) {
        self.dash_with(chain, self.screen.pen(), color, layer);
    }

    fn dash_with(&self, chain: &[Stretch], pen: f32, color: Color, layer: &mut Layer) {
        let size = self.sign_size();
        let half = if self.screen.is_coarse() && pen > 0.0 { 0.0 } else { 0.7 * size };
        for (stretch, share) in places(chain, (DASH_SPACING * size, 0.5), layer.area) {
            let reach = half / stretch.length();
            let dash = stretch.part((share - reach).max(0.0), (share + reach).min(1.0));
            stroke(&[dash], pen, color, layer);
        }
    }

    /// Marks that run along `chain` at `speed`, and point the way that they go.
    pub(super) fn mark_belt(
        &self,
        simulation: &Simulation,
        chain: &[Stretch],
        speed: f32,
        color: Color,
        layer: &mut Layer,
    ) {
        let spacing = BELT_SPACING * self.sign_size();
        let rate = (speed * self.camera.scale() / spacing).clamp(-FASTEST_BELT, FASTEST_BELT);
        let lead = (f64::from(rate) * self.motion.time(simulation)).rem_euclid(1.0) as f32;
        for (stretch, share) in places(chain, (spacing, lead), layer.area) {
            let (center, along) = stretch.at(share);
            if self.screen.is_coarse() {
                layer.shapes.push(Shape::Disc { center, radius: 0.0, color });
            } else {
                self.chevron(center, along * (0.8 * speed.signum()), color, layer);
            }
        }
    }

    /// Arrows through the body, in the direction that balls may pass.
    fn mark_way(&self, body: &Body, way: Vec2, color: Color, layer: &mut Layer) {
        let size = self.sign_size();
        let along = places(&body.spine, (ARROW_SPACING * size, 0.5), layer.area);
        let mut centers: Vec<_> = along.map(|(stretch, share)| stretch.at(share).0).collect();
        centers.extend(disc_center(body));
        if self.screen.is_coarse() {
            let ahead = if body.radius > 3.0 * size { 0.0 } else { body.radius + 2.5 * size };
            let heads = centers.into_iter().map(|center| center + way * ahead);
            return heads.for_each(|tip| self.coarse_arrowhead(tip, way, color, layer));
        }
        // The arrow is long enough to stand out on both sides of a thin body.
        let reach = 2.5 * size;
        for center in centers {
            let ends = [center - way * reach, center + way * reach];
            layer.path(ends.into_iter(), self.screen.pen(), color);
            self.chevron(ends[1] - way * (size / 2.0), way, color, layer);
        }
    }

    /// Three whole dots, pointing one of eight ways. Anything else that small is a blot.
    fn coarse_arrowhead(&self, tip: Vec2, heading: Vec2, color: Color, layer: &mut Layer) {
        let grain = self.screen.grain;
        let (column, row) = ((tip.x / grain.x).floor() + 0.5, (tip.y / grain.y).floor() + 0.5);
        let dot = |step: Vec2| {
            vec2((column + step.x.round()) * grain.x, (row + step.y.round()) * grain.y)
        };
        let eighths = (heading.y.atan2(heading.x) / FRAC_PI_4).round();
        for side in [-3.0, 3.0] {
            let barb = [Vec2::from_angle((eighths + side) * FRAC_PI_4), Vec2::ZERO].map(dot);
            layer.path(barb.into_iter(), self.screen.pen(), color);
        }
    }

    pub(super) fn chevron(&self, center: Vec2, heading: Vec2, color: Color, layer: &mut Layer) {
        let ahead = heading * self.sign_size();
        let (tip, aside) = (center + ahead / 2.0, quarter_turned(ahead));
        if layer.area.contains(center) {
            let points = [tip - ahead - aside, tip, tip - ahead + aside];
            layer.path(points.into_iter(), self.screen.pen(), color);
        }
    }

    /// Spokes on a peg that has turned by `angle`, or studs on a ring. Other shapes show it anyway.
    fn mark_turning(
        &self,
        shape: Outline,
        body: &Body,
        angle: f64,
        [upon, beside]: [Color; 2],
        layer: &mut Layer,
    ) {
        if let Some(center) = disc_center(body).filter(|_| self.is_broad(body)) {
            let angle = angle.rem_euclid(TAU.into()) as f32;
            let width = (0.06 * body.radius).max(self.screen.pen());
            for spoke in 0..SPOKES {
                let outward = Vec2::from_angle(angle + TAU * f32::from(spoke) / f32::from(SPOKES));
                let to = center + outward * (0.6 * body.radius);
                stroke(&[Stretch::Line { from: center, to }], width, upon, layer);
            }
        } else if let (Outline::Arc { .. }, true, [ring]) = (shape, body.is_loop, &body.spine[..]) {
            let (radius, color) = match self.is_broad(body) {
                true => (0.55 * body.radius, upon),
                false if self.screen.is_coarse() => (body.radius + 0.8 * self.sign_size(), beside),
                false => (3.0 * self.screen.pen(), beside),
            };
            // A small ring has fewer, so that they stay apart.
            let studs = (ring.length() / (6.0 * radius.max(self.sign_size()))) as u8;
            let studs = studs.clamp(1, STUDS);
            for stud in 0..studs {
                let at = ring.at(f32::from(stud) / f32::from(studs)).0;
                stroke(&[Stretch::Line { from: at, to: at }], radius, color, layer);
            }
        }
    }
}

fn disc_center(body: &Body) -> Option<Vec2> {
    match body.spine[..] {
        [Stretch::Line { from, to }] if from == to => Some(from),
        _ => None,
    }
}

/// The chains that run clockwise round a body, `reach` from its spine: one, or two for a loop.
fn outlines(body: &Body, reach: f32) -> impl Iterator<Item = Vec<Stretch>> {
    let there = body.spine.iter().copied();
    let back = there.clone().rev().map(Stretch::reversed);
    let mut sides = [there.collect::<Vec<_>>(), back.collect()].map(|spine| {
        let mut side: Vec<_> = spine.iter().filter_map(|stretch| stretch.beside(reach)).collect();
        if let Some((center, along)) = spine.last().filter(|_| !body.is_loop).map(|it| it.at(1.0)) {
            let start = along.y.atan2(along.x) - FRAC_PI_2;
            side.push(Stretch::Curve(Curve { center, radius: reach, start, sweep: PI }));
        }
        side
    });
    if let Some(center) = disc_center(body) {
        sides = [
            vec![Stretch::Curve(Curve { center, radius: reach, start: 0.0, sweep: TAU })],
            Vec::new(),
        ];
    } else if !body.is_loop {
        sides = [sides.concat(), Vec::new()];
    }
    sides.into_iter()
}
