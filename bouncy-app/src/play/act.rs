//! What each input does.

use super::keys::{self, Action, Change};
use super::pointer::Tool;
use super::status::Notice;
use super::{Button, Input, Playground, Request, help, shelf, tuning};
use crate::picture::View;

const ZOOM_FACTOR: f32 = 1.25;

impl Playground {
    /// Acts on one input, and returns what is left for the frontend to do.
    pub fn input(&mut self, input: Input) -> Option<Request> {
        let Self { pointer, simulation, view, clock, .. } = self;
        self.stale |= !matches!(input, Input::Point(_)) || pointer.is_down() || pointer.by_keys;
        match input {
            Input::Key(key) => return self.act(keys::action(key)?),
            Input::KeyDown(key) => {
                let action = keys::action(key)?;
                let request = self.act(action);
                if let Action::Flip(hand) = action {
                    self.buttons.press(hand);
                }
                return request;
            }
            Input::KeyUp(key) => {
                if let Action::Flip(hand) = keys::action(key)? {
                    self.buttons.release(hand);
                }
            }
            Input::Point(pixel) => {
                pointer.by_keys = false;
                pointer.move_to(pixel, simulation, view, clock.paused);
            }
            Input::Press(_) if self.help_page.is_some() => self.help_page = None,
            Input::Press(Button::Left) => pointer.press(pointer.tool, simulation, view),
            Input::Press(Button::Middle) => pointer.press(Tool::Pan, simulation, view),
            Input::Press(Button::Right) => pointer.press(Tool::Erase, simulation, view),
            Input::Release => pointer.release(simulation, view, clock.paused),
            Input::Scroll(notches) => {
                view.camera.zoom_at(pointer.pixel(view), ZOOM_FACTOR.powf(notches))
            }
            Input::Resize(screen) => {
                view.screen = screen;
                self.lay_out();
            }
        }
        None
    }

    fn act(&mut self, action: Action) -> Option<Request> {
        self.notice = None;
        match action {
            Action::Ask(request) => return Some(request),
            Action::Back if self.help_page.is_none() => return Some(Request::Quit),
            Action::Back => self.help_page = None,
            Action::Help => {
                let next = self.help_page.map_or(0, |page| page + 1);
                self.help_page = (next < help::page_count(&self.view)).then_some(next);
            }
            Action::Pause => {
                self.clock.paused = !self.clock.paused;
                self.view.motion.forget();
            }
            Action::Step => {
                self.clock.paused = true;
                self.step();
            }
            Action::Rewind => self.rewind(),
            Action::Speed(change) => self.clock.change_speed(change),
            Action::Restart => self.restart(),
            Action::Scene(change) => self.change_scene(change),
            Action::Save => self.save(),
            Action::Tune(setting) => {
                let line = tuning::tune(&mut self.simulation, setting, &self.start);
                self.notice = Some(Notice::new(line));
            }
            Action::Flip(hand) if self.simulation.has_flippers() => self.buttons.tap(hand),
            Action::Flip(_) => {
                self.notice = Some(Notice::new("there are no flippers; try pinball"))
            }
            Action::Use(tool) => {
                self.pointer.let_go(&mut self.simulation);
                self.pointer.tool = tool;
                self.notice = Some(Notice::new(tool.hint()));
            }
            Action::Nudge(_) | Action::Click | Action::Hold | Action::Remove => {
                self.point_by_key(action)
            }
            Action::Zoom(change) => return self.input(Input::Scroll(change.sign() as f32)),
            Action::Pan(towards) => {
                self.view.camera.drag(towards * (-self.view.screen.size.y / 10.0))
            }
            Action::ShowAll => self.view.camera.reset(),
            Action::Show(overlay) => {
                self.view.toggle(overlay);
                self.lay_out();
            }
        }
        None
    }

    fn point_by_key(&mut self, action: Action) {
        let Self { pointer, simulation, view, clock, .. } = self;
        pointer.by_keys = true;
        match action {
            Action::Nudge(towards) => {
                let stride = view.screen.cell.y;
                let pixel = pointer.pixel(view) + towards * stride;
                let reachable = view.free_area().grown(-view.screen.cell.x / 2.0);
                pointer.move_to(reachable.nearest(pixel), simulation, view, clock.paused);
            }
            Action::Remove => {
                pointer.press(Tool::Erase, simulation, view);
                pointer.let_go(simulation);
            }
            _ if pointer.is_down() => pointer.release(simulation, view, clock.paused),
            _ => {
                pointer.press(pointer.tool, simulation, view);
                if action == Action::Click && !pointer.needs_drag() {
                    pointer.let_go(simulation);
                }
            }
        }
    }

    fn rewind(&mut self) {
        self.clock.paused = true;
        self.pointer.let_go(&mut self.simulation);
        self.buttons.forget_taps();
        let line = match self.history.before(self.simulation.time()) {
            Some(moment) => {
                self.simulation.clone_from(moment);
                format!("back at {:.2} s; Space goes on from here", moment.time())
            }
            None => "there is no going further back; r restarts".to_owned(),
        };
        // The copy may be from a moment when a ball was in hand.
        let world = self.simulation.world_mut();
        for id in world.iter().map(|(id, _)| id).filter(|&id| world.is_held(id)).collect::<Vec<_>>()
        {
            world.release(id);
        }
        self.view.forget_after(self.simulation.world().time());
        self.lay_out();
        self.notice = Some(Notice::new(line));
    }

    fn change_scene(&mut self, change: Change) {
        self.shelf.turn(change);
        if self.load() {
            self.view = View::new(&self.simulation, self.view.screen);
            self.lay_out();
        }
    }

    fn save(&mut self) {
        self.simulation.look_mut().show = self.view.overlays.iter().copied().collect();
        let line = match shelf::save(&self.simulation.to_scene(), &self.folder, &self.name) {
            Ok(path) => format!("saved {}", path.display()),
            Err(error) => format!("not saved: {error}"),
        };
        self.notice = Some(Notice::new(line));
    }
}
