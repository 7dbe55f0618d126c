//! Shares input between the panels and the scene, and keeps the panels' latest picture.

mod touch;

use std::mem;
use std::time::Duration;

use bouncy_app::picture::{self, Screen};
use bouncy_app::play::keys::Action;
use bouncy_app::play::{Button, Input, Key, Playground, Request};
use bouncy_core::Vec2;
use egui::epaint::{ClippedPrimitive, ClippedShape};
use egui::{
    Context, Event, Modifiers, Order, PlatformOutput, PointerButton, Popup, Pos2, RawInput, Rect,
    Shape, TexturesDelta, ViewportId,
};

use crate::fingers::Fingers;
use crate::inspector::Typing;
use crate::layout::Panels;
use crate::style;

/// In seconds: figures and plots follow a running scene about thirty times a second.
const REFRESH_INTERVAL: f64 = 0.03;

/// What only a frontend can do.
pub trait Host {
    fn handle(&mut self, request: Request, playground: &mut Playground);

    /// Adds dialogs of its own, and says whether one is open. That one then gets all input.
    fn show(&mut self, _: &Context, _: &mut Playground) -> bool {
        false
    }
}

/// The panels' way to the playground.
pub(crate) struct Controls<'a> {
    pub playground: &'a mut Playground,
    pub requests: Vec<Request>,
}

impl Controls<'_> {
    pub fn act(&mut self, action: Action) {
        self.requests.extend(self.playground.act(action));
    }
}

/// A frontend passes on its events, and in each frame [updates](Self::update) the panels between
/// advancing the playground and painting it.
pub struct Lab<'a, H> {
    pub playground: &'a mut Playground,
    pub host: H,
    context: Context,
    panels: Panels,
    screen: Screen,
    pixels_per_point: f32,
    /// The scene's part of the screen, in points.
    stage: Rect,
    /// Those that egui has yet to see.
    events: Vec<Event>,
    modifiers: Modifiers,
    fingers: Fingers,
    /// Each finger that holds a flipper's button, with the key that it stands for.
    thumbs: Vec<(u64, Key)>,
    /// Whether a press that began on the scene is still down.
    is_on_scene: bool,
    has_dialog: bool,
    /// Seconds since the lab began, as of the last update.
    now: f64,
    last_pass: f64,
    /// When egui wants its next pass, as for a tooltip.
    due: f64,
    shapes: Vec<ClippedShape>,
    /// Whether those differ from the ones last tessellated.
    has_changed: bool,
    primitives: Vec<ClippedPrimitive>,
    textures: TexturesDelta,
    platform: PlatformOutput,
}

impl<'a, H: Host> Lab<'a, H> {
    pub fn new(
        playground: &'a mut Playground,
        host: H,
        screen: Screen,
        pixels_per_point: f32,
    ) -> Self {
        let mut lab = Self {
            playground,
            host,
            context: style::context(),
            panels: Panels::default(),
            screen,
            pixels_per_point,
            stage: Rect::NOTHING,
            events: Vec::new(),
            modifiers: Modifiers::NONE,
            fingers: Fingers::default(),
            thumbs: Vec::new(),
            is_on_scene: false,
            has_dialog: false,
            now: 0.0,
            last_pass: 0.0,
            due: 0.0,
            shapes: Vec::new(),
            has_changed: true,
            primitives: Vec::new(),
            textures: TexturesDelta::default(),
            platform: PlatformOutput::default(),
        };
        lab.resize(screen, pixels_per_point);
        lab
    }

    pub fn resize(&mut self, screen: Screen, pixels_per_point: f32) {
        (self.screen, self.pixels_per_point, self.has_changed) = (screen, pixels_per_point, true);
        // Panels take their sizes from the pass before, and the scene must not see one in between.
        self.run_panels();
        self.stage = Rect::NOTHING;
        self.pass();
    }

    /// For when the frontend has lost its textures, which then come again.
    pub fn start_over(&mut self) {
        (self.context, self.textures) = (style::context(), TexturesDelta::default());
        self.resize(self.screen, self.pixels_per_point);
    }

    pub fn pixels_per_point(&self) -> f32 {
        self.pixels_per_point
    }

    /// Gives the scene the whole screen, for good.
    pub fn hide_panels(&mut self) {
        self.panels.are_hidden = true;
        self.playground.show_inspector(false);
        self.pass();
    }

    fn pixel(&self, at: Pos2) -> Vec2 {
        <[f32; 2]>::from(at * self.pixels_per_point).into()
    }

    /// Takes an event of the mouse.
    pub fn pointer(&mut self, event: Event) {
        self.point(event, Button::Left);
    }

    /// A press goes to the scene unless a panel or a menu is in the way.
    fn point(&mut self, event: Event, primary: Button) {
        let point = |at| Input::Point(self.pixel(at));
        let mut inputs = Vec::new();
        match event {
            Event::PointerMoved(at) if self.is_on_scene || self.reaches_scene(at) => {
                inputs.push(point(at));
            }
            Event::PointerButton { pos, button, pressed: true, .. } if self.reaches_scene(pos) => {
                let button = match button {
                    PointerButton::Primary => primary,
                    PointerButton::Secondary => Button::Right,
                    PointerButton::Middle => Button::Middle,
                    _ => return,
                };
                inputs.extend([point(pos), Input::Press(button)]);
                self.is_on_scene = true;
            }
            Event::PointerButton { pos, pressed: false, .. } if self.is_on_scene => {
                inputs.extend([point(pos), Input::Release]);
                self.is_on_scene = false;
            }
            Event::WindowFocused(false) if mem::take(&mut self.is_on_scene) => {
                inputs.push(Input::Release);
            }
            Event::MouseWheel { delta, .. }
                if self.pointer_place().is_some_and(|at| self.reaches_scene(at)) =>
            {
                return self.play(Input::Scroll(delta.y));
            }
            _ => {}
        }
        // The panels go first, so that a click on the scene finishes what was being typed.
        self.give_panels(event);
        inputs.into_iter().for_each(|input| self.play(input));
    }

    /// Takes an event of the keyboard, said both ways. The panels get it only while they are typed
    /// in, so Space and Tab otherwise mean what they do in a terminal.
    pub fn keyboard(&mut self, inputs: Vec<Input>, events: Vec<Event>) {
        let has = |key| inputs.contains(&Input::Key(key));
        let is_command = [Key::Ctrl('s'), Key::Ctrl('S'), Key::Ctrl('o')].into_iter().any(has);
        if is_command {
            self.finish_typing();
        }
        let closes_menu = has(Key::Escape) && Popup::is_any_open(&self.context);
        let is_for_panels = self.has_dialog || self.context.wants_keyboard_input() || closes_menu;
        for event in events {
            // Else egui would take the key's next press for a repeat.
            if is_for_panels || matches!(event, Event::Key { pressed: false, .. }) {
                self.give_panels(event);
            }
        }
        for input in inputs {
            if !is_for_panels || matches!(input, Input::KeyUp(_)) {
                self.play(input);
            }
        }
    }

    /// Sets the field that is being typed in, if there is one.
    pub fn finish_typing(&mut self) {
        if let Some(field) = self.context.memory(|memory| memory.focused()) {
            self.context.memory_mut(|memory| memory.surrender_focus(field));
            self.pass();
        }
    }

    /// As a click on the window's frame asks.
    pub fn quit(&mut self) {
        self.finish_typing();
        if let Some(request) = self.playground.quit() {
            self.host.handle(request, self.playground);
        }
    }

    /// Does what a button outside the panels stands for.
    pub fn act(&mut self, action: Action) {
        if let Some(request) = self.playground.act(action) {
            self.host.handle(request, self.playground);
        }
    }

    fn play(&mut self, input: Input) {
        if let Some(request) = self.playground.input(input) {
            self.host.handle(request, self.playground);
            self.pass();
        }
    }

    /// A press takes effect at once, since it decides who gets the next event.
    fn give_panels(&mut self, event: Event) {
        let (Event::Key { modifiers, .. } | Event::PointerButton { modifiers, .. }) = event else {
            return self.events.push(event);
        };
        self.modifiers = modifiers;
        self.catch_up();
        self.events.push(event);
        self.pass();
    }

    /// A press is tested against the last pass, which is out of date if frames are slow. A menu that
    /// has just opened takes one pass to be measured and another to be placed.
    fn catch_up(&mut self) {
        self.pass();
        if self.due <= self.now {
            self.pass();
        }
    }

    fn pointer_place(&self) -> Option<Pos2> {
        let moved =
            |event: &Event| if let Event::PointerMoved(at) = event { Some(*at) } else { None };
        self.events.iter().rev().find_map(moved).or(self.context.pointer_latest_pos())
    }

    /// Whether a press there would be a menu's or a dialog's.
    fn is_covered(&self, at: Pos2) -> bool {
        let layer = self.context.layer_id_at(at);
        layer.is_some_and(|layer| !matches!(layer.order, Order::Background | Order::Tooltip))
            || self.has_dialog
            || Popup::is_any_open(&self.context)
    }

    fn reaches_scene(&self, at: Pos2) -> bool {
        self.stage.contains(at) && !self.is_covered(at)
    }

    fn run_panels(&mut self) -> Rect {
        let size = egui::Vec2::from(<[f32; 2]>::from(self.screen.size)) / self.pixels_per_point;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
            time: Some(self.now),
            modifiers: self.modifiers,
            events: mem::take(&mut self.events),
            ..RawInput::default()
        };
        let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(self.pixels_per_point);
        let mut stage = Rect::NOTHING;
        let output = self.context.run(input, |context| {
            let mut controls = Controls { playground: self.playground, requests: Vec::new() };
            stage = self.panels.show(context, &mut controls);
            for request in controls.requests {
                self.host.handle(request, self.playground);
            }
            self.has_dialog = self.host.show(context, self.playground);
        });
        let wait = output.viewport_output.get(&ViewportId::ROOT).map(|it| it.repaint_delay);
        self.due = self.now + wait.unwrap_or(Duration::MAX).as_secs_f64();
        self.has_changed |= output.shapes != self.shapes || !output.textures_delta.is_empty();
        self.shapes = output.shapes;
        self.textures.append(output.textures_delta);
        self.platform.append(output.platform_output);
        stage
    }

    fn pass(&mut self) {
        self.last_pass = self.now;
        let stage = self.run_panels();
        if mem::replace(&mut self.stage, stage) != stage {
            let [min, max] = [stage.min, stage.max.max(stage.min)]
                .map(|corner| <[f32; 2]>::from((corner * self.pixels_per_point).round()).into());
            self.playground.input(Input::Stage(self.screen, picture::Rect { min, max }));
        }
    }

    /// Whether nothing will change until there is input, or a tooltip falls due.
    pub fn is_idle(&self) -> bool {
        self.playground.is_idle() && self.events.is_empty() && self.due > self.now
    }

    /// Brings the panels up to date, `seconds` after the lab began, and says whether they look
    /// different.
    pub fn update(&mut self, seconds: f64) -> bool {
        self.now = seconds;
        let only_time_runs =
            self.playground.is_running() && self.events.is_empty() && self.due > seconds;
        if !self.is_idle() && (!only_time_runs || seconds - self.last_pass >= REFRESH_INTERVAL) {
            self.pass();
        }
        if self.has_changed {
            self.primitives = self.context.tessellate(self.shapes.clone(), self.pixels_per_point);
        }
        mem::take(&mut self.has_changed)
    }

    /// The panels' triangles, in points.
    pub fn primitives(&self) -> &[ClippedPrimitive] {
        &self.primitives
    }

    /// What to do to the textures before drawing those.
    pub fn take_textures(&mut self) -> TexturesDelta {
        mem::take(&mut self.textures)
    }

    /// The cursor's shape, and any text that was copied.
    pub fn take_platform_output(&mut self) -> PlatformOutput {
        self.platform.take()
    }

    /// Every text in sight, with its place in points, from the back to the front.
    pub fn texts(&self) -> Vec<(String, Rect)> {
        fn gather(shape: &Shape, clip: Rect, texts: &mut Vec<(String, Rect)>) {
            match shape {
                Shape::Vec(shapes) => shapes.iter().for_each(|it| gather(it, clip, texts)),
                Shape::Text(text) if clip.contains(text.visual_bounding_rect().center()) => {
                    texts.push((text.galley.text().to_owned(), text.visual_bounding_rect()));
                }
                _ => {}
            }
        }
        let mut texts = Vec::new();
        self.shapes.iter().for_each(|it| gather(&it.shape, it.clip_rect, &mut texts));
        texts
    }

    pub fn typing(&self) -> Option<&Typing> {
        self.panels.inspector.typing.as_ref()
    }

    /// In seconds from the last update: how long an [idle](Self::is_idle) lab can do without one.
    pub fn patience(&self) -> f64 {
        self.due - self.now
    }

    /// The scene's part of the screen, in points.
    pub fn stage(&self) -> Rect {
        self.stage
    }
}
