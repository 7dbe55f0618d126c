//! A scene being played with: the state behind a viewer, and its frame.

use std::mem;
use std::path::PathBuf;

use bouncy_core::{Vec2, vec2};
use web_time::{Duration, Instant};

use super::buttons::Buttons;
use super::clock::Clock;
use super::desk::Desk;
use super::gesture::Bench;
use super::meter::Meter;
use super::pointer::Pointer;
use super::shelf::Shelf;
use super::status::{self, Notice};
use super::table::Table;
use super::work::Work;
use super::{Frontend, Subject, Tool, help};
use crate::picture::{Camera, Picture, Rect, Screen, View};
use crate::{Fit, SceneError, Simulation, Source};

/// Each frame, a frontend passes on its [input](Self::input), [advances](Self::advance) time, and
/// shows what is [painted](Self::paint).
pub struct Playground {
    pub(super) shelf: Shelf,
    /// The name of the scene that is running.
    pub(super) name: String,
    pub(super) desk: Desk,
    pub(super) clock: Clock,
    pub(super) view: View,
    pub(super) pointer: Pointer,
    pub(super) buttons: Buttons,
    pub(super) meter: Meter,
    /// It may be gone.
    pub(super) chosen: Subject,
    /// In a terminal, while it is open.
    pub(super) table: Option<Table>,
    /// In a window.
    pub(super) shows_inspector: bool,
    pub(super) notice: Option<Notice>,
    /// Why the scene that was asked for is not the one running.
    pub(super) error: Option<SceneError>,
    pub(super) help_page: Option<usize>,
    /// Whether the user is being asked about unsaved work.
    pub(super) is_asking: bool,
    /// Where scenes are saved; empty for the current folder.
    pub(super) folder: PathBuf,
    pub(super) saved_on_leaving: Vec<PathBuf>,
    /// Whether the picture may differ from the last one painted.
    pub(super) stale: bool,
    pub(super) is_on_page: bool,
    last_frame: Option<Instant>,
}

impl Playground {
    /// Send it an [`Input::Resize`](super::Input::Resize) or a stage before the first frame.
    pub fn new(source: Source) -> Result<Self, SceneError> {
        let shelf = Shelf::new(&source);
        let work = Work::open(&source)?;
        let mut view = View::new(&work.simulation, Screen::new(Vec2::ZERO, vec2(1.0, 1.0)));
        view.is_live = true;
        Ok(Self {
            name: source.name(),
            shelf,
            view,
            notice: Notice::on_opening(&work.simulation),
            desk: Desk::new(work),
            clock: Clock::default(),
            pointer: Pointer::new(),
            buttons: Buttons::default(),
            meter: Meter::default(),
            chosen: Subject::World,
            table: None,
            shows_inspector: true,
            error: None,
            help_page: None,
            is_asking: false,
            folder: PathBuf::new(),
            saved_on_leaving: Vec::new(),
            stale: true,
            is_on_page: false,
            last_frame: None,
        })
    }

    pub fn simulation(&self) -> &Simulation {
        self.desk.simulation()
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// Where on the screen a point of the world is drawn.
    pub fn pixel(&self, point: Vec2) -> Vec2 {
        self.view.camera.pixel(point)
    }

    pub fn tool(&self) -> Tool {
        self.pointer.tool
    }

    /// The scenes that can be gone through, and the one that is open.
    pub fn scenes(&self) -> (&[Source], &Source) {
        (self.shelf.sources(), &self.desk.work.source)
    }

    /// The scene's title, or else its name.
    pub fn title(&self) -> &str {
        let title = &self.simulation().look().title;
        if title.is_empty() { &self.name } else { title }
    }

    pub fn is_paused(&self) -> bool {
        self.clock.paused
    }

    /// Neither paused, nor waiting for an answer.
    pub fn is_running(&self) -> bool {
        !self.clock.paused && !self.is_asking
    }

    /// Whether the edits to the scene in view are all in a file.
    pub fn is_saved(&self) -> bool {
        self.desk.is_saved()
    }

    pub fn shows_help(&self) -> bool {
        self.help_page.is_some()
    }

    /// Whether nothing will change until there is input or the scene's file is edited.
    pub fn is_idle(&self) -> bool {
        !self.is_running() && !self.pointer.is_down() && !self.stale
    }

    pub fn frontend(&self) -> Frontend {
        match self.view.stage {
            _ if self.is_on_page => Frontend::Page,
            Some(_) => Frontend::Window,
            None => Frontend::Terminal,
        }
    }

    pub(super) fn with_pointer<T>(&mut self, act: impl FnOnce(&mut Pointer, &mut Bench) -> T) -> T {
        let (paused, inspects, before) = (self.clock.paused, self.inspects(), self.chosen);
        let Self { desk, view, chosen, .. } = self;
        let outcome = act(&mut self.pointer, &mut Bench { desk, view, chosen, paused, inspects });
        if self.chosen != before {
            self.choose(self.chosen);
        }
        outcome
    }

    /// Call when frames stop coming for a while, so that the next does not make up for them.
    pub fn rest(&mut self) {
        self.last_frame = None;
    }

    /// Runs the steps that have fallen due since the last call.
    pub fn advance(&mut self, now: Instant) {
        let elapsed = self.last_frame.replace(now).map_or(Duration::ZERO, |last| now - last);
        if self.shelf.was_edited(elapsed) {
            self.reload(&self.shelf.chosen().clone());
        }
        self.with_pointer(|pointer, bench| pointer.wait(elapsed.as_secs_f32(), bench));
        self.stale |= self.pointer.is_down();
        if let Some(notice) = &mut self.notice {
            notice.age += elapsed;
        }
        if !self.is_running() || self.pointer.stops_time() {
            return self.view.motion.forget();
        }
        self.stale = true;
        self.meter.count_time(elapsed);

        let (deadline, dt) = (Instant::now() + Clock::budget(elapsed), self.simulation().dt());
        for left in (0..self.clock.steps_due(elapsed, dt)).rev() {
            let is_last = left == 0 || Instant::now() >= deadline;
            if is_last {
                self.view.motion.remember(self.desk.simulation().world(), dt);
            }
            self.step();
            if is_last {
                break;
            }
        }
    }

    pub(super) fn step(&mut self) {
        self.desk.record();
        let is_by_hand = self.with_pointer(|pointer, bench| pointer.exert(bench));
        let simulation = &mut self.desk.work.simulation;
        self.buttons.exert(simulation);
        self.view.note(simulation);
        let mut step = |simulation: &mut Simulation| {
            simulation.step_with(|world, dt| {
                let started = Instant::now();
                let report = crate::step_world(world, dt);
                self.meter.count_step(started.elapsed());
                report
            })
        };
        if is_by_hand {
            simulation.supply(step)
        } else {
            step(simulation)
        };
        self.view.observe_step(simulation);
    }

    /// Replaces `picture`, unless nothing can have changed; says whether it did.
    pub fn paint(&mut self, picture: &mut Picture) -> bool {
        if !mem::take(&mut self.stale) {
            return false;
        }
        self.view.motion.set_blend(self.clock.blend());
        self.view.paint(self.desk.simulation(), picture);
        self.with_pointer(|pointer, bench| pointer.draw(bench, &mut picture.layers[0]));
        if self.frontend() == Frontend::Terminal {
            let view = &self.view;
            picture.layers.extend(self.table_layer());
            picture.layers.extend(self.error().map(|error| status::banner(&error, view)));
            picture.layers.extend(self.help_page.map(|page| help::layer(page, view)));
            picture.layers.extend(self.question().map(|question| status::ask(&question, view)));
            picture.layers.push(self.status());
        }
        true
    }

    /// Call for each painted picture, saying whether the scene or its panels changed.
    pub fn count_frame(&mut self, moved: bool) {
        if !self.clock.paused {
            self.meter.count_frame(moved);
        }
        self.stale |= self.notice.take_if(|notice| moved && notice.is_old()).is_some();
    }

    /// Fits the camera, and a box that follows the screen, to the screen as it is now.
    pub(super) fn lay_out(&mut self) {
        let is_terminal = self.frontend() == Frontend::Terminal;
        self.view.footer_rows = if is_terminal { status::rows(self.view.screen) } else { 0 };
        self.view.table_rows = self.table.as_ref().map(|_| self.table_rows());
        let Work { simulation, start, follow_scale, .. } = &mut self.desk.work;
        // A shared link must be the same run on every screen.
        if simulation.look().fit == Fit::Follow && !self.is_on_page {
            let viewport = self.view.viewport(simulation);
            let first_size = Rect { min: Vec2::ZERO, max: start.size() };
            let scale = *follow_scale.get_or_insert(Camera::fitting_scale(viewport, first_size));
            simulation.supply(|it| it.resize(viewport.size() / scale));
        }
        self.view.aim(simulation);
        self.stale = true;
    }
}
