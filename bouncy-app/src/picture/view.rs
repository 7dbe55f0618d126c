//! One way of looking at a simulation: a screen, a camera, and the overlays with their memories.

use std::collections::BTreeSet;

use bouncy_core::{Vec2, vec2};

use super::gauges::{EnergyLog, PressureGauge};
use super::motion::Motion;
use super::trails::Trails;
use super::{Camera, Layer, Picture, Rect, Screen, theme};
use crate::{Fit, Overlay, Simulation};

/// Makes pictures of a simulation.
pub struct View {
    pub overlays: BTreeSet<Overlay>,
    pub(crate) screen: Screen,
    /// Lines of text kept free at the bottom.
    pub(crate) footer_rows: usize,
    pub(crate) camera: Camera,
    pub(crate) motion: Motion,
    pub(super) trails: Trails,
    pub(super) energy: EnergyLog,
    pub(super) pressure: PressureGauge,
}

impl View {
    /// Shows the whole box, with the overlays that the scene asks for.
    pub fn new(simulation: &Simulation, screen: Screen) -> Self {
        Self {
            overlays: simulation.look().show.iter().copied().collect(),
            screen,
            footer_rows: 0,
            camera: Camera::default(),
            motion: Motion::default(),
            trails: Trails::default(),
            energy: EnergyLog::default(),
            pressure: PressureGauge::default(),
        }
    }

    /// Takes in the step just made. Call it after every one.
    pub fn observe(&mut self, simulation: &Simulation) {
        let world = simulation.world();
        self.pressure.observe(world);
        if self.shows(Overlay::Energy) {
            self.energy.observe(world);
        }
        if self.shows(Overlay::Trails) {
            self.trails.observe(world);
        }
    }

    /// Replaces `picture` with the simulation as it is now.
    pub fn paint(&mut self, simulation: &Simulation, picture: &mut Picture) {
        self.aim(simulation);
        let mut scene =
            Layer::new(self.screen.area(), theme::surround(simulation.look().background));
        if let Some(old) = picture.layers.drain(..).next() {
            scene.shapes = old.shapes;
            scene.shapes.clear();
        }
        self.draw_stage(simulation, &mut scene);
        scene.trim_lines();
        picture.layers.push(scene);
        picture.layers.extend(self.panels(simulation));
    }

    pub(crate) fn shows(&self, overlay: Overlay) -> bool {
        self.overlays.contains(&overlay)
    }

    pub(crate) fn toggle(&mut self, overlay: Overlay) {
        if !self.overlays.remove(&overlay) {
            self.overlays.insert(overlay);
        }
        match overlay {
            Overlay::Trails => self.trails = Trails::default(),
            Overlay::Energy => self.energy = EnergyLog::default(),
            _ => {}
        }
    }

    /// For when the simulation has been put back to `time`.
    pub(crate) fn forget_after(&mut self, time: f64) {
        self.motion.forget();
        self.trails = Trails::default();
        self.energy.forget_after(time);
        self.pressure.forget_after(time);
    }

    pub(crate) fn aim(&mut self, simulation: &Simulation) {
        let subject = Rect { min: Vec2::ZERO, max: simulation.size() };
        self.camera.frame(self.viewport(simulation), subject);
    }

    /// All of the screen above the footer.
    pub(crate) fn free_area(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.screen.size - self.screen.cells(0, self.footer_rows) }
    }

    /// The pixels that the box is fitted to, with room round them for its walls.
    pub(crate) fn viewport(&self, simulation: &Simulation) -> Rect {
        let mut area = self.free_area();
        if simulation.look().fit == Fit::Letterbox {
            area.max.x -= self.sidebar_width();
        }
        let inner = area.grown(-self.screen.cell.x.max(self.screen.grain.y));
        Rect {
            min: inner.min,
            max: inner.min + vec2(inner.size().x.max(1.0), inner.size().y.max(1.0)),
        }
    }
}
