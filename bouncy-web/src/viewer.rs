//! One turn: messages in, time forward, a frame out.

use std::mem;

use bouncy_app::play::Playground;
use bouncy_app::play::keys::Action;
use bouncy_lab::{Lab, Painter};
use egui::{CursorIcon, Event, Modifiers, MouseWheelUnit, PointerButton, TouchPhase, Vec2};
use web_time::Instant;

use crate::browser::Browser;
use crate::document::Document;
use crate::frame::{Field, Frame, News, hash};
use crate::keyboard::{self, Keyboard};
use crate::message::{Message, Phase};
use crate::pace::Pace;
use crate::scale::Canvas;
use crate::triangles::{Mesh, Patch, WebFormat};

pub struct Viewer<'a> {
    lab: Lab<'a, Browser>,
    canvas: Canvas,
    keyboard: Keyboard,
    document: Document,
    painter: Painter<WebFormat>,
    began: Instant,
    pace: Pace,
}

impl<'a> Viewer<'a> {
    pub fn new(playground: &'a mut Playground, is_embedded: bool) -> Self {
        let canvas = Canvas::default();
        let painter = Painter::new(canvas.text_height());
        let screen = painter.screen(canvas.size.into());
        let mut lab = Lab::new(playground, Browser::default(), screen, canvas.pixels_per_point());
        if is_embedded {
            lab.hide_panels();
            lab.act(Action::Pause);
        }
        Self {
            lab,
            canvas,
            keyboard: Keyboard::default(),
            document: Document::default(),
            painter,
            began: Instant::now(),
            pace: Pace::default(),
        }
    }

    pub fn turn(&mut self, messages: Vec<Message>) -> Frame {
        messages.into_iter().for_each(|message| self.handle(message));
        let started = Instant::now();
        self.lab.playground.advance(started);
        let panels = self.lab.update(self.began.elapsed().as_secs_f64());
        let panels =
            panels.then(|| Mesh::of_panels(self.lab.primitives(), self.lab.pixels_per_point()));
        let scene =
            self.painter.paint(self.lab.playground).then(|| Mesh::of_scene(&self.painter.batch));
        let playground = &*self.lab.playground;
        if playground.is_running()
            && self.pace.is_too_slow(playground.simulation().steps(), started.elapsed())
        {
            self.lab.act(Action::Pause);
            self.lab.host.news.push(News::TooHeavy);
        }
        self.lab.host.news.extend(self.document.change(self.lab.playground));
        self.frame(scene, panels)
    }

    fn handle(&mut self, message: Message) {
        let (lab, canvas, modifiers) = (&mut self.lab, self.canvas, Modifiers::NONE);
        match message {
            Message::Resize(canvas) => self.fit(canvas),
            Message::Move(at) => lab.pointer(Event::PointerMoved(canvas.point(at))),
            Message::Button { at, button, pressed } => {
                let buttons =
                    [PointerButton::Primary, PointerButton::Middle, PointerButton::Secondary];
                if let Some(&button) = buttons.get(usize::from(button)) {
                    lab.pointer(Event::PointerButton {
                        pos: canvas.point(at),
                        button,
                        pressed,
                        modifiers,
                    });
                }
            }
            Message::Wheel(lines) => {
                let (unit, delta) = (MouseWheelUnit::Line, -Vec2::from(lines));
                lab.pointer(Event::MouseWheel { unit, delta, modifiers });
            }
            Message::MouseLeft => lab.pointer(Event::PointerGone),
            Message::Finger { id, phase, at } => {
                let phase = match phase {
                    Phase::Down => TouchPhase::Start,
                    Phase::Move => TouchPhase::Move,
                    Phase::Up => TouchPhase::End,
                    Phase::Cancel => TouchPhase::Cancel,
                };
                lab.touch(id as u64, phase, canvas.point(at));
            }
            Message::Key(stroke) => lab.keyboard(self.keyboard.inputs(&stroke), stroke.events()),
            Message::Fill(text) => lab.keyboard(Vec::new(), keyboard::replacement(text)),
            Message::Blur => {
                lab.keyboard(self.keyboard.release_all(), Vec::new());
                lab.pointer(Event::WindowFocused(false));
                lab.finish_typing();
            }
            Message::Scene(errand) => {
                lab.finish_typing();
                self.document.run(errand, lab.playground, &mut lab.host.news);
                lab.playground.rest();
            }
            Message::PlayOrPause => lab.act(Action::Pause),
            Message::Restart => lab.act(Action::Restart),
            Message::Rested => lab.playground.rest(),
            Message::TexturesLost => {
                lab.start_over();
                self.painter.start_over();
                self.fit(canvas);
            }
            Message::Read => {
                let words = lab.texts().into_iter().map(|(text, area)| (text, canvas.area(area)));
                lab.host.news.push(News::Words { words: words.collect() });
            }
        }
    }

    fn fit(&mut self, canvas: Canvas) {
        self.canvas = canvas;
        let screen = self.painter.fit(canvas.size.into(), canvas.text_height());
        self.lab.resize(screen, canvas.pixels_per_point());
    }

    fn frame(&mut self, scene: Option<Vec<Mesh>>, panels: Option<Vec<Mesh>>) -> Frame {
        let (lab, canvas) = (&mut self.lab, self.canvas);
        let output = lab.take_platform_output();
        let is_idle = lab.is_idle() && !self.document.is_behind(lab.playground);
        if is_idle {
            lab.playground.rest();
        }
        let (simulation, is_paused) = (lab.playground.simulation(), lab.playground.is_paused());
        Frame {
            title: bouncy_app::printable(lab.playground.title()),
            is_paused,
            steps: simulation.steps(),
            hash: is_paused.then(|| hash(simulation)),
            cursor: match output.cursor_icon {
                CursorIcon::Text => "text",
                CursorIcon::ResizeHorizontal => "ew-resize",
                _ => "default",
            },
            field: lab.typing().map(|it| Field {
                id: it.id.value().to_string(),
                name: it.name,
                text: it.text.clone(),
                area: canvas.area(it.area),
            }),
            patience: if is_idle { lab.patience() } else { 0.0 },
            size: canvas.size,
            patches: Patch::all(&mut self.painter.atlas, lab.take_textures()),
            news: mem::take(&mut lab.host.news),
            scene,
            panels,
        }
    }
}
