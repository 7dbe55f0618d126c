//! Draws attractors, and those that repel.

use bouncy_core::{Vec2, vec2};

use super::{Layer, Shape, View, theme};
use crate::seams::Seams;
use crate::{Color, Simulation};

/// From the centre to each chevron, in [sign sizes](View::sign_size).
const CHEVRON_DISTANCE: f32 = 3.2;
const AXES: [Vec2; 4] = [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0)];

impl View {
    pub(super) fn draw_attractors(&self, simulation: &Simulation, layer: &mut Layer) {
        let (world, background) = (simulation.world(), simulation.look().background);
        let seams = Seams::of(world);
        let reach = (CHEVRON_DISTANCE + 1.0) * self.sign_size();
        for (id, attractor) in world.attractors() {
            let (position, repels) = (seams.fold(attractor.position), attractor.strength < 0.0);
            let color = simulation.attractor_color(id);
            let color = color.unwrap_or(theme::attractor(repels, background));
            for shift in seams.images([position; 2], reach / self.camera.scale()) {
                let center = self.camera.pixel(position + shift);
                if layer.area.grown(reach).contains(center) {
                    self.mark_attractor(center, repels, color, layer);
                }
            }
        }
    }

    /// A dot among chevrons that point the way it drives balls. In a terminal, a + or a ×.
    fn mark_attractor(&self, center: Vec2, repels: bool, color: Color, layer: &mut Layer) {
        let (size, grain) = (self.sign_size(), self.screen.grain);
        if self.screen.is_coarse() {
            let middle = |at: f32, dot: f32| ((at / dot).floor() + 0.5) * dot;
            let center = vec2(middle(center.x, grain.x), middle(center.y, grain.y));
            let arms = if repels { [vec2(1.0, 1.0), vec2(1.0, -1.0)] } else { [AXES[0], AXES[1]] };
            for arm in arms.map(|arm| vec2(arm.x * grain.x, arm.y * grain.y)) {
                layer.hairline(center - arm, center + arm, color);
            }
            return;
        }
        layer.shapes.push(Shape::Disc { center, radius: size, color });
        for outward in AXES {
            let heading = if repels { outward } else { -outward };
            self.chevron(center + outward * (CHEVRON_DISTANCE * size), heading, color, layer);
        }
    }
}
