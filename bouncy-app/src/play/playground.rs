//! A scene being played with: the state behind a viewer, and its frame.

use std::mem;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bouncy_core::{Vec2, vec2};

use super::buttons::Buttons;
use super::clock::Clock;
use super::help;
use super::history::History;
use super::meter::Meter;
use super::pointer::Pointer;
use super::shelf::Shelf;
use super::status::{self, Notice};
use crate::picture::{Camera, Picture, Rect, Screen, View, theme};
use crate::{Fit, SceneError, Simulation, Source};

/// Each frame, a frontend passes on its [input](Self::input), [advances](Self::advance) time, and
/// shows what is [painted](Self::paint).
pub struct Playground {
    pub(super) shelf: Shelf,
    /// The name of the scene that is running.
    pub(super) name: String,
    /// That scene before its first step.
    pub(super) start: Simulation,
    pub(super) simulation: Simulation,
    pub(super) history: History,
    pub(super) clock: Clock,
    pub(super) view: View,
    pub(super) pointer: Pointer,
    pub(super) buttons: Buttons,
    pub(super) meter: Meter,
    pub(super) notice: Option<Notice>,
    /// Why the chosen scene is not the one running.
    pub(super) error: Option<SceneError>,
    pub(super) help_page: Option<usize>,
    /// Where scenes are saved; empty for the current folder.
    pub(super) folder: PathBuf,
    /// Pixels to a unit of length, for a box that follows the screen.
    pub(super) follow_scale: Option<f32>,
    /// Whether the picture may differ from the last one painted.
    pub(super) stale: bool,
    last_frame: Option<Instant>,
}

impl Playground {
    /// Send it an [`Input::Resize`](super::Input::Resize) before the first frame.
    pub fn new(source: Source) -> Result<Self, SceneError> {
        let shelf = Shelf::new(source);
        let start = shelf.chosen().start()?;
        Ok(Self {
            name: shelf.chosen().name(),
            shelf,
            view: View::new(&start, Screen::new(Vec2::ZERO, vec2(1.0, 1.0))),
            simulation: start.clone(),
            notice: Notice::on_opening(&start),
            start,
            history: History::default(),
            clock: Clock::default(),
            pointer: Pointer::new(),
            buttons: Buttons::default(),
            meter: Meter::default(),
            error: None,
            help_page: None,
            folder: PathBuf::new(),
            follow_scale: None,
            stale: true,
            last_frame: None,
        })
    }

    /// The scene's title, or else its name.
    pub fn title(&self) -> &str {
        let title = &self.simulation.look().title;
        if title.is_empty() { &self.name } else { title }
    }

    pub fn is_paused(&self) -> bool {
        self.clock.paused
    }

    /// Whether nothing will change until there is input or the scene's file is edited.
    pub fn is_idle(&self) -> bool {
        self.clock.paused && !self.pointer.is_down() && !self.stale
    }

    /// Runs the steps that have fallen due since the last call.
    pub fn advance(&mut self, now: Instant) {
        let elapsed = self.last_frame.replace(now).map_or(Duration::ZERO, |last| now - last);
        if self.shelf.was_edited(elapsed) {
            self.reload();
        }
        let paused = self.clock.paused;
        self.pointer.wait(elapsed.as_secs_f32(), &mut self.simulation, &self.view, paused);
        self.stale |= !paused || self.pointer.is_down();
        if let Some(notice) = &mut self.notice {
            notice.age += elapsed;
        }
        if !paused {
            self.meter.count_time(elapsed);
        }

        let deadline = Instant::now() + Clock::budget(elapsed);
        for left in (0..self.clock.steps_due(elapsed, self.simulation.dt())).rev() {
            let is_last = left == 0 || Instant::now() >= deadline;
            if is_last {
                self.view.motion.remember(self.simulation.world(), self.simulation.dt());
            }
            self.step();
            if is_last {
                break;
            }
        }
    }

    pub(super) fn step(&mut self) {
        self.history.record(&self.simulation);
        self.pointer.exert(&mut self.simulation, &self.view);
        self.buttons.exert(&mut self.simulation);
        self.simulation.step_with(|world, dt| {
            let started = Instant::now();
            let report = crate::step_world(world, dt);
            self.meter.count_step(started.elapsed());
            report
        });
        self.view.observe(&self.simulation);
    }

    /// Replaces `picture`, unless nothing can have changed; says whether it did.
    pub fn paint(&mut self, picture: &mut Picture) -> bool {
        if !mem::take(&mut self.stale) {
            return false;
        }
        self.view.motion.set_blend(self.clock.blend());
        self.view.paint(&self.simulation, picture);
        let ink = theme::ink_on(self.simulation.look().background);
        self.pointer.draw(&self.view, ink, &mut picture.layers[0]);
        picture.layers.extend(self.error.as_ref().map(|error| status::error(error, &self.view)));
        picture.layers.extend(self.help_page.map(|page| help::layer(page, &self.view)));
        picture.layers.push(self.status());
        true
    }

    /// Call for each painted picture, saying whether what is shown above the status line changed.
    pub fn count_frame(&mut self, moved: bool) {
        if !self.clock.paused {
            self.meter.count_frame(moved);
        }
        self.stale |= self.notice.take_if(|notice| moved && notice.is_old()).is_some();
    }

    /// Fits the camera, and a box that follows the screen, to the screen as it is now.
    pub(super) fn lay_out(&mut self) {
        self.view.footer_rows = status::rows(self.view.screen);
        if self.simulation.look().fit == Fit::Follow {
            let viewport = self.view.viewport(&self.simulation);
            let first_size = Rect { min: Vec2::ZERO, max: self.start.size() };
            let scale =
                self.follow_scale.get_or_insert(Camera::fitting_scale(viewport, first_size));
            self.simulation.resize(viewport.size() / *scale);
        }
        self.view.aim(&self.simulation);
        self.stale = true;
    }

    /// Starts the chosen scene, or leaves the old one running under the error.
    pub(super) fn load(&mut self) -> bool {
        self.stale = true;
        match self.shelf.chosen().start() {
            Ok(start) => (self.start, self.error) = (start, None),
            Err(error) => self.error = Some(error),
        }
        if self.error.is_none() {
            (self.name, self.follow_scale) = (self.shelf.chosen().name(), None);
            self.notice = Notice::on_opening(&self.start);
            self.restart();
        }
        self.error.is_none()
    }

    fn reload(&mut self) {
        let old_show = self.start.look().show.clone();
        if self.load() {
            // The user's own choice of overlays stands, unless the edit was to `show`.
            if self.start.look().show != old_show {
                self.view.overlays = self.start.look().show.iter().copied().collect();
                self.lay_out();
            }
            self.notice.get_or_insert(Notice::new("reloaded"));
        }
    }

    pub(super) fn restart(&mut self) {
        self.pointer.let_go(&mut self.simulation);
        self.buttons.forget_taps();
        self.simulation = self.start.clone();
        self.history = History::default();
        self.view.forget_after(-1.0);
        self.lay_out();
    }
}
