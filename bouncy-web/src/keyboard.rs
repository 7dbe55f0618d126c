//! Says the DOM's keys in the playground's terms, and in egui's for when a field is typed in.

use bouncy_app::play::{Input, Key};
use egui::{Event, Modifiers};
use serde::Deserialize;

/// A `KeyboardEvent`.
#[derive(Default, Deserialize)]
pub struct Stroke {
    key: String,
    code: String,
    pressed: bool,
    repeat: bool,
    shift: bool,
    /// Ctrl or a Mac's Command, but not AltGr.
    command: bool,
}

impl Stroke {
    fn letter(&self) -> Option<char> {
        self.key.parse().ok()
    }

    /// On a layout of another script, a letter stands for that of its place on a US one. Case picks
    /// between two actions, so it goes by Shift and not by Caps Lock.
    fn meaning(&self, letter: char) -> char {
        let by_place = self.code.strip_prefix("Key").and_then(|it| it.parse().ok());
        let letter =
            by_place.filter(|_| letter.is_alphabetic() && !letter.is_ascii()).unwrap_or(letter);
        if self.shift { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() }
    }

    fn key(&self) -> Option<Key> {
        Some(match &*self.key {
            "ArrowLeft" => Key::Left,
            "ArrowRight" => Key::Right,
            "ArrowUp" => Key::Up,
            "ArrowDown" => Key::Down,
            "Enter" => Key::Enter,
            "Escape" => Key::Escape,
            "Tab" if self.shift => Key::BackTab,
            "Tab" => Key::Tab,
            "Delete" | "Backspace" => Key::Delete,
            _ if self.command => Key::Ctrl(self.meaning(self.letter()?)),
            _ => Key::Char(self.meaning(self.letter()?)),
        })
    }

    pub fn events(&self) -> Vec<Event> {
        let modifiers = Modifiers { shift: self.shift, command: self.command, ..Modifiers::NONE };
        let named = egui::Key::from_name(&self.key).map(|key| press(key, self.pressed, modifiers));
        let typed = self.letter().filter(|_| self.pressed && !self.command);
        named.into_iter().chain(typed.map(|letter| Event::Text(letter.into()))).collect()
    }
}

fn press(key: egui::Key, pressed: bool, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
}

/// Types `text` over all that a field holds.
pub fn replacement(text: String) -> Vec<Event> {
    let taps = [(egui::Key::A, Modifiers::COMMAND), (egui::Key::Delete, Modifiers::NONE)];
    let taps = taps.map(|(key, held)| [true, false].map(|pressed| press(key, pressed, held)));
    taps.into_iter().flatten().chain([Event::Text(text)]).collect()
}

/// The keys that [last](Key::lasts) and are down, by their places.
#[derive(Default)]
pub struct Keyboard(Vec<(String, Key)>);

impl Keyboard {
    pub fn inputs(&mut self, stroke: &Stroke) -> Vec<Input> {
        if !stroke.pressed {
            let released = self.0.extract_if(.., |(place, _)| *place == stroke.code);
            return released.map(|(_, key)| Input::KeyUp(key)).collect();
        }
        match stroke.key().filter(|key| !stroke.repeat || key.repeats()) {
            Some(key) if key.lasts() => {
                self.0.push((stroke.code.clone(), key));
                vec![Input::KeyDown(key)]
            }
            key => key.map(Input::Key).into_iter().collect(),
        }
    }

    pub fn release_all(&mut self) -> Vec<Input> {
        self.0.drain(..).map(|(_, key)| Input::KeyUp(key)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stroke(key: &str, code: &str) -> Stroke {
        Stroke { key: key.into(), code: code.into(), pressed: true, ..Stroke::default() }
    }

    #[test]
    fn layouts_and_modifiers_give_the_key_that_was_meant() {
        let cases = [
            (Stroke { command: true, ..stroke("ы", "KeyS") }, Some(Key::Ctrl('s'))),
            (Stroke { shift: true, ..stroke("П", "KeyG") }, Some(Key::Char('G'))),
            (stroke("G", "KeyG"), Some(Key::Char('g'))),
            (stroke("s", "Semicolon"), Some(Key::Char('s'))),
            (Stroke { repeat: true, ..stroke(" ", "Space") }, None),
            (stroke("Dead", "KeyE"), None),
        ];
        for (stroke, key) in cases {
            assert_eq!(Keyboard::default().inputs(&stroke), Vec::from_iter(key.map(Input::Key)));
        }
    }

    #[test]
    fn a_flipper_is_released_by_its_place_or_when_the_page_loses_the_keyboard() {
        let mut keyboard = Keyboard::default();
        assert_eq!(keyboard.inputs(&stroke("/", "Digit7")), [Input::KeyDown(Key::Char('/'))]);
        keyboard.inputs(&stroke("z", "KeyY"));
        let release = Stroke { pressed: false, ..stroke("7", "Digit7") };
        assert_eq!(keyboard.inputs(&release), [Input::KeyUp(Key::Char('/'))]);
        assert_eq!(keyboard.release_all(), [Input::KeyUp(Key::Char('z'))]);
    }
}
