//! What each input does.

use super::desk::Edit;
use super::files::Answer;
use super::keys::{self, Action};
use super::shelf::BLANK;
use super::{
    Button, Frontend, Input, Key, Moment, Playground, Request, Subject, Tool, help, tuning,
};
use crate::picture::BallPlot;
use crate::{Overlay, Source};

const ZOOM_FACTOR: f32 = 1.25;

impl Playground {
    /// Acts on one input, and returns what is left for the frontend to do.
    pub fn input(&mut self, input: Input) -> Option<Request> {
        let pointer = &self.pointer;
        self.stale |= !matches!(input, Input::Point(_)) || pointer.is_down() || pointer.by_keys;
        match input {
            Input::Key(key) => return self.key(key),
            Input::KeyDown(key) => {
                if let Some(Action::Flip(hand)) = keys::action(key, self.frontend()) {
                    self.key(key);
                    self.buttons.press(hand);
                }
            }
            Input::KeyUp(key) => {
                if let Action::Flip(hand) = keys::action(key, self.frontend())? {
                    self.buttons.release(hand);
                }
            }
            Input::Point(pixel) => {
                self.pointer.by_keys = false;
                self.with_pointer(|pointer, bench| pointer.move_to(pixel, bench));
            }
            Input::Press(_) if self.is_asking => return self.answer(Answer::Stay),
            Input::Press(_) if self.help_page.is_some() => self.help_page = None,
            Input::Press(_) if self.table_click(self.pointer.pixel(&self.view)) => {}
            Input::Press(button @ (Button::Left | Button::Finger)) => {
                self.view.by_finger = button == Button::Finger;
                self.press(self.pointer.tool);
            }
            Input::Press(Button::Middle) => self.press(Tool::Pan),
            Input::Press(Button::Right) => self.press(Tool::Erase),
            Input::Release => self.release(),
            Input::Cancel => self.cancel_press(),
            Input::Pinch(from, to) => self.view.camera.pinch(from, to),
            Input::Scroll(notches) => {
                let pixel = self.pointer.pixel(&self.view);
                self.view.camera.zoom_at(pixel, ZOOM_FACTOR.powf(notches));
            }
            Input::Resize(screen) => {
                self.view.screen = screen;
                self.lay_out();
            }
            Input::Stage(screen, stage) => {
                (self.view.screen, self.view.stage) = (screen, Some(stage));
                self.lay_out();
            }
        }
        None
    }

    fn key(&mut self, key: Key) -> Option<Request> {
        if self.is_asking {
            return self.answer(match key {
                Key::Char('q') | Key::Ctrl('c') => Answer::Discard,
                Key::Char('s') | Key::Ctrl('s') | Key::Enter => Answer::Save,
                _ => Answer::Stay,
            });
        }
        if self.help_page.is_none() && !self.pointer.is_down() && self.table_key(key) {
            return None;
        }
        match keys::action(key, self.frontend())? {
            Action::Use(tool) => self.act(Action::Use(tool.after(self.pointer.tool))),
            action => self.act(action),
        }
    }

    /// Does what a key or a button stands for.
    pub fn act(&mut self, action: Action) -> Option<Request> {
        let last_notice = self.notice();
        (self.notice, self.stale) = (None, true);
        let mut request = None;
        match action {
            Action::Ask(Request::Quit) => request = self.quit(),
            Action::Ask(asked) => request = Some(asked),
            Action::Back | Action::Leave => request = self.back(),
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
            Action::Restart => self.restart(last_notice.as_deref()),
            Action::StartHere => self.start_here(),
            Action::Scene(change) => self.open(&self.shelf.next(change).clone()),
            Action::New => self.open(&Source::BuiltIn(&BLANK)),
            Action::Save if self.is_on_page => request = Some(Request::SaveAs(Moment::Present)),
            Action::Export if self.is_on_page && self.plots().next().is_some() => {
                request = Some(Request::ExportShown)
            }
            Action::Save => self.save_copy(),
            Action::Export => self.export_plots(),
            Action::Undo | Action::Redo => self.undo(action == Action::Redo),
            Action::Inspect => self.toggle_inspector(),
            Action::Delete => self.remove_chosen(),
            Action::Tune(setting) => {
                let (edit, usual) = (Edit::work(setting.name()), self.desk.work.usual);
                let (Ok(line) | Err(line)) =
                    self.desk.edit(edit, |it| tuning::tune(it, setting, usual.gravity));
                self.say(line);
            }
            Action::Flip(hand) if self.simulation().has_flippers() => self.buttons.tap(hand),
            Action::Flip(_) => self.say("there are no flippers; try pinball"),
            Action::Use(tool) => {
                self.pointer.let_go(&mut self.desk);
                self.pointer.tool = tool;
                self.say(tool.hint());
            }
            Action::Nudge(_) | Action::Click | Action::Hold | Action::Remove => {
                self.point_by_key(action);
            }
            Action::Zoom(change) => return self.input(Input::Scroll(change.sign() as f32)),
            Action::Pan(towards) => {
                self.view.camera.drag(towards * (-self.view.screen.size.y / 10.0));
            }
            Action::ShowAll => self.view.camera.reset(),
            Action::Show(overlay) => {
                self.view.toggle(overlay);
                self.lay_out();
            }
            Action::Plot(plot) => self.view.ball_plot = plot,
            Action::NextPlot => self.next_plot(),
        }
        if !self.pointer.is_down() {
            self.desk.end_stroke();
        }
        request
    }

    /// Closes or lets go of whatever is open, and with nothing left, quits.
    fn back(&mut self) -> Option<Request> {
        if self.pointer.is_down() {
            self.pointer.let_go(&mut self.desk);
        } else if self.help_page.take().is_none() {
            if self.frontend() == Frontend::Terminal || self.chosen() == Subject::World {
                return self.quit();
            }
            self.choose(Subject::World);
        }
        None
    }

    fn next_plot(&mut self) {
        let is_shown = self.view.shows(Overlay::Ball);
        let next = BallPlot::ALL.get(self.view.ball_plot as usize + usize::from(is_shown));
        self.view.ball_plot = next.copied().unwrap_or_default();
        if next.is_some() != is_shown {
            self.act(Action::Show(Overlay::Ball));
        }
    }

    fn press(&mut self, tool: Tool) {
        if let Err(why) = self.with_pointer(|pointer, bench| pointer.press(tool, bench)) {
            self.say(why);
        }
    }

    fn release(&mut self) {
        if let Err(why) = self.with_pointer(|pointer, bench| pointer.release(bench)) {
            self.say(why);
        }
    }

    fn point_by_key(&mut self, action: Action) {
        self.pointer.by_keys = true;
        match action {
            Action::Nudge(towards) => {
                let (view, cell) = (&self.view, self.view.screen.cell);
                let pixel = self.pointer.pixel(view) + towards * cell.y;
                let pixel = view.free_area().grown(-cell.x / 2.0).nearest(pixel);
                self.with_pointer(|pointer, bench| pointer.move_to(pixel, bench));
            }
            Action::Remove => {
                self.press(Tool::Erase);
                self.pointer.let_go(&mut self.desk);
            }
            _ if self.pointer.is_down() => self.release(),
            _ => {
                self.press(self.pointer.tool);
                if action == Action::Click && !self.pointer.needs_drag() {
                    self.pointer.let_go(&mut self.desk);
                }
            }
        }
    }
}
