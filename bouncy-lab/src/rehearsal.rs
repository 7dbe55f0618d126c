//! The lab without a window, worked by the words on it. Tests use it alone, and beside a real
//! window to learn where that has its buttons.

use bouncy_app::picture::{Picture, Screen};
use bouncy_app::play::{Input, Key, Playground, Request};
use egui::{Event, Modifiers, PointerButton, Pos2};

use crate::{Host, Lab};

impl Host for Vec<Request> {
    fn handle(&mut self, request: Request, _: &mut Playground) {
        self.push(request);
    }
}

/// Its clock moves only the panels' tooltips. The scene runs by single steps.
pub struct Rehearsal<'a> {
    pub lab: Lab<'a, Vec<Request>>,
    pub picture: Picture,
    seconds: f64,
}

impl<'a> Rehearsal<'a> {
    pub fn new(playground: &'a mut Playground, screen: Screen, pixels_per_point: f32) -> Self {
        let lab = Lab::new(playground, Vec::new(), screen, pixels_per_point);
        let mut rehearsal = Self { lab, picture: Picture::default(), seconds: 0.0 };
        rehearsal.settle();
        rehearsal
    }

    /// Lets a second go by, and says whether anything would have been drawn.
    pub fn settle(&mut self) -> bool {
        (0..8).fold(false, |drew, _| {
            self.seconds += 0.125;
            drew | self.lab.update(self.seconds) | self.lab.playground.paint(&mut self.picture)
        })
    }

    pub fn reads(&self) -> String {
        self.lab.texts().into_iter().map(|(text, _)| text + " | ").collect()
    }

    /// The middle of the frontmost text whose first line is `label`.
    #[track_caller]
    pub fn find(&self, label: &str) -> Pos2 {
        let found =
            self.lab.texts().into_iter().rfind(|(text, _)| text.lines().next() == Some(label));
        found.unwrap_or_else(|| panic!("no {label} in {}", self.reads())).1.center().round()
    }

    /// The value in the row that `label` names, and its middle.
    #[track_caller]
    pub fn value(&self, label: &str) -> (String, Pos2) {
        const SAME_ROW: f32 = 8.0;
        let name = self.find(label);
        let is_beside = |at: Pos2| at.x > name.x + 1.0 && (at.y - name.y).abs() < SAME_ROW;
        let texts = self.lab.texts().into_iter().map(|(text, area)| (text, area.center().round()));
        let last = texts.filter(|&(_, at)| is_beside(at)).max_by(|a, b| a.1.x.total_cmp(&b.1.x));
        last.unwrap_or_else(|| panic!("no value for {label}"))
    }

    /// Where a point of the world is drawn.
    pub fn place(&self, x: f32, y: f32) -> Pos2 {
        let pixel = self.lab.playground.pixel(bouncy_core::vec2(x, y));
        Pos2::new(pixel.x, pixel.y) / self.lab.pixels_per_point()
    }

    pub fn hover(&mut self, at: Pos2) {
        self.lab.pointer(Event::PointerMoved(at));
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let button = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let moves = [0.5, 1.0].map(|share| Event::PointerMoved(from.lerp(to, share)));
        let press = [Event::PointerMoved(from), button(from, true)];
        for event in press.into_iter().chain(moves).chain([button(to, false)]) {
            self.lab.pointer(event);
            self.lab.update(self.seconds);
        }
        self.settle();
    }

    pub fn click(&mut self, at: Pos2) {
        self.drag(at, at);
    }

    #[track_caller]
    pub fn press(&mut self, label: &str) {
        self.click(self.find(label));
    }

    /// Clicks the value in the row that `label` names, and types over it.
    #[track_caller]
    pub fn enter(&mut self, label: &str, text: &str) {
        self.click(self.value(label).1);
        self.types(text);
    }

    /// Types letters, with `\n`, `\t` and `\x1b` for Enter, Tab and Esc.
    pub fn types(&mut self, text: &str) {
        for letter in text.chars() {
            let press = |key, pressed| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            };
            let (ours, theirs) = match letter {
                '\n' => (Key::Enter, Some(egui::Key::Enter)),
                '\t' => (Key::Tab, Some(egui::Key::Tab)),
                '\x1b' => (Key::Escape, Some(egui::Key::Escape)),
                _ => (Key::Char(letter), None),
            };
            let events = theirs.map(|key| vec![press(key, true), press(key, false)]);
            let events = events.unwrap_or(vec![Event::Text(letter.into())]);
            self.lab.keyboard(vec![Input::Key(ours)], events);
        }
        self.settle();
    }
}
