//! One way of looking at a simulation: a screen, a camera, and the overlays with their memories.

use std::collections::BTreeSet;

use bouncy_core::{Ball, BallId, Vec2, World, vec2};

use super::gauges::PressureGauge;
use super::log::{Log, Meetings, Totals, Tracks};
use super::motion::Motion;
use super::trails::Trails;
use super::{BallPlot, Camera, Layer, Picture, Rect, Screen, theme};
use crate::{Fit, Overlay, Simulation};

/// Up to this many balls, measures are logged even unseen, so that a panel opens with its past.
const CHEAP_TO_LOG: usize = 2000;
/// More balls are summed less often, so that logging costs the same in a scene of any size.
const BALLS_TO_AN_INTERVAL: f64 = 4000.0;

/// Makes pictures of a simulation.
pub struct View {
    pub overlays: BTreeSet<Overlay>,
    pub(crate) screen: Screen,
    /// The part of the screen that the scene has, if the frontend draws the panels round it.
    pub(crate) stage: Option<Rect>,
    /// Lines of text kept free at the bottom.
    pub(crate) footer_rows: usize,
    /// Lines of text kept free above the panels, while the table of properties is open.
    pub(crate) table_rows: Option<usize>,
    /// Whether a user is at the controls.
    pub(crate) is_live: bool,
    /// Whether the last press was by touch.
    pub(crate) by_finger: bool,
    pub(crate) camera: Camera,
    pub(crate) motion: Motion,
    /// The ball that the user chose last.
    pub(crate) chosen_ball: Option<BallId>,
    pub(crate) ball_plot: BallPlot,
    pub(super) trails: Trails,
    pub(super) totals: Log<Totals>,
    pub(super) tracks: Tracks,
    pub(super) meetings: Meetings,
    pub(super) pressure: PressureGauge,
}

impl View {
    /// Shows the whole box, with the overlays that the scene asks for.
    pub fn new(simulation: &Simulation, screen: Screen) -> Self {
        let mut view = Self {
            overlays: simulation.look().show.iter().copied().collect(),
            screen,
            stage: None,
            footer_rows: 0,
            table_rows: None,
            is_live: false,
            by_finger: false,
            camera: Camera::default(),
            motion: Motion::default(),
            chosen_ball: None,
            ball_plot: BallPlot::default(),
            trails: Trails::default(),
            totals: Log::default(),
            tracks: Tracks::default(),
            meetings: Meetings::default(),
            pressure: PressureGauge::default(),
        };
        view.note(simulation);
        view
    }

    /// Call it after every step of a scene that nobody edits.
    pub fn observe(&mut self, simulation: &Simulation) {
        self.observe_step(simulation);
        self.note(simulation);
    }

    /// Takes in the state that a step is about to start from.
    pub(crate) fn note(&mut self, simulation: &Simulation) {
        let world = simulation.world();
        let is_plotted = self.shows(Overlay::Energy) || self.shows(Overlay::Momentum);
        if is_plotted || (self.is_live && world.len() <= CHEAP_TO_LOG) {
            let intervals = (world.len() as f64 / BALLS_TO_AN_INTERVAL).max(1.0);
            self.totals.sample_if_due(simulation.time(), intervals, || Totals::of(simulation));
        }
        if self.is_live || self.shows(Overlay::Ball) {
            self.tracks.note(simulation, self.followed(simulation));
        }
        if self.shows(Overlay::Collision) {
            self.meetings.note(world);
        }
    }

    /// Takes in the step just made.
    pub(crate) fn observe_step(&mut self, simulation: &Simulation) {
        let world = simulation.world();
        if self.shows(Overlay::Pressure) || world.len() <= CHEAP_TO_LOG {
            self.pressure.observe(world);
        } else {
            self.pressure = PressureGauge::default();
        }
        if self.shows(Overlay::Collision) {
            let chosen = self.chosen_ball.filter(|&id| world.contains(id));
            self.meetings.observe(simulation, chosen);
        }
        if self.shows(Overlay::Trails) {
            self.trails.observe(world);
        }
    }

    /// The ball whose plot is shown: the chosen one, or else the first.
    pub(super) fn followed(&self, simulation: &Simulation) -> Option<BallId> {
        let world = simulation.world();
        self.chosen_ball.filter(|&id| world.contains(id)).or(world.iter().next().map(|it| it.0))
    }

    /// A ball where it is drawn, which is part of a step behind.
    pub(crate) fn shown_ball(&self, world: &World, id: BallId) -> Option<Ball> {
        Some(self.motion.ball(world, id, world.get(id)?))
    }

    pub fn ball_plot(&self) -> BallPlot {
        self.ball_plot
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
        self.draw_marks(simulation, &mut scene);
        scene.trim_lines();
        picture.layers.push(scene);
        picture.layers.extend(self.panels(simulation));
    }

    pub fn shows(&self, overlay: Overlay) -> bool {
        self.overlays.contains(&overlay)
    }

    pub(crate) fn toggle(&mut self, overlay: Overlay) {
        if !self.overlays.remove(&overlay) {
            self.overlays.insert(overlay);
        }
        if overlay == Overlay::Trails {
            self.trails = Trails::default();
        }
    }

    /// For when the simulation has been put at another moment of the same run.
    pub(crate) fn jump_to(&mut self, simulation: &Simulation) {
        self.motion.forget();
        self.trails = Trails::default();
        self.pressure.forget_after(simulation.world().time());
    }

    /// For when what was logged is of another run.
    pub(crate) fn forget_all(&mut self) {
        self.motion.forget();
        (self.trails, self.pressure) = Default::default();
        (self.totals, self.tracks, self.meetings) = Default::default();
    }

    pub(crate) fn aim(&mut self, simulation: &Simulation) {
        let subject = Rect { min: Vec2::ZERO, max: simulation.size() };
        self.camera.frame(self.viewport(simulation), subject);
    }

    /// The stage, or else all of the screen above the footer.
    pub(crate) fn free_area(&self) -> Rect {
        let max = self.screen.size - self.screen.cells(0, self.footer_rows);
        self.stage.unwrap_or(Rect { min: Vec2::ZERO, max })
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
