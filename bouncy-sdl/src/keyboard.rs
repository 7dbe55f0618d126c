//! Says SDL's keys and text in the playground's terms.

use bouncy_app::play::{Input, Key};
use sdl2::event::Event;
use sdl2::keyboard::{Keycode, Mod, Scancode};

pub(crate) const SHIFT: Mod = Mod::LSHIFTMOD.union(Mod::RSHIFTMOD);
pub(crate) const CONTROL: Mod = Mod::LCTRLMOD.union(Mod::RCTRLMOD);
pub(crate) const SUPER: Mod = Mod::LGUIMOD.union(Mod::RGUIMOD);
/// With AltGr, which Windows reports as Ctrl and Alt together.
pub(crate) const ALT: Mod = Mod::LALTMOD.union(Mod::RALTMOD).union(Mod::MODEMOD);

/// Letters come as text, which follows the layout. Text does not say which key typed it, with what
/// modifiers, or whether it repeats, so this remembers the press that came just before.
#[derive(Default)]
pub(crate) struct Keyboard {
    latest: Option<Press>,
    /// The keys that [last](Key::lasts) and are down, since a release has no text.
    down: Vec<(Option<Scancode>, Key)>,
}

#[derive(Clone, Copy)]
struct Press {
    code: Option<Keycode>,
    place: Option<Scancode>,
    modifiers: Mod,
    repeat: bool,
}

impl Keyboard {
    pub fn inputs(&mut self, event: &Event) -> Vec<Input> {
        match *event {
            Event::KeyDown {
                keycode: code, scancode: place, keymod: modifiers, repeat, ..
            } => {
                let press = self.latest.insert(Press { code, place, modifiers, repeat });
                press.key().and_then(|key| press.input(key)).into_iter().collect()
            }
            Event::KeyUp { scancode, .. } => {
                self.latest.take_if(|press| press.place == scancode);
                let released = self.down.extract_if(.., |(place, _)| *place == scancode);
                released.map(|(_, key)| Input::KeyUp(key)).collect()
            }
            Event::TextInput { ref text, .. } => {
                text.chars().filter_map(|letter| self.typed(letter)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn typed(&mut self, letter: char) -> Option<Input> {
        let Some(press) = self.latest else { return Some(Input::Key(Key::Char(letter))) };
        let key = Key::Char(press.meaning(letter)?);
        if key.lasts() && !press.repeat {
            self.down.push((press.place, key));
            return Some(Input::KeyDown(key));
        }
        press.input(key)
    }
}

impl Press {
    fn input(&self, key: Key) -> Option<Input> {
        (!self.repeat || key.repeats()).then_some(Input::Key(key))
    }

    fn has(&self, modifiers: Mod) -> bool {
        self.modifiers.intersects(modifiers)
    }

    fn has_control(&self) -> bool {
        self.has(CONTROL) && !self.has(ALT)
    }

    /// The key's letter in lower case. On a layout of another script, that of its place on a US one.
    fn latin(&self) -> Option<char> {
        let own =
            self.code.and_then(|code| u8::try_from(code.into_i32()).ok()).filter(u8::is_ascii);
        let by_place =
            || ('a'..='z').nth((self.place? as usize).checked_sub(Scancode::A as usize)?);
        own.map(char::from).or_else(by_place)
    }

    fn chord(&self) -> Option<Key> {
        let letter = self.latin()?;
        Some(Key::Ctrl(if self.has(SHIFT) { letter.to_ascii_uppercase() } else { letter }))
    }

    /// For a key that types no text.
    fn key(&self) -> Option<Key> {
        Some(match self.code {
            // A Mac saves, opens and undoes with Command. Any other use of it is the desktop's.
            _ if self.has(SUPER) => {
                let is_ours = matches!(self.latin(), Some('s' | 'o' | 'z'));
                return self.chord().filter(|_| is_ours && cfg!(target_os = "macos"));
            }
            Some(Keycode::LEFT) => Key::Left,
            Some(Keycode::RIGHT) => Key::Right,
            Some(Keycode::UP) => Key::Up,
            Some(Keycode::DOWN) => Key::Down,
            Some(Keycode::RETURN | Keycode::KP_ENTER) => Key::Enter,
            Some(Keycode::ESCAPE) => Key::Escape,
            // So does Alt-Tab.
            Some(Keycode::TAB) if self.has(CONTROL | ALT) => return None,
            Some(Keycode::TAB) if self.has(SHIFT) => Key::BackTab,
            Some(Keycode::TAB) => Key::Tab,
            Some(Keycode::F11) => Key::F11,
            Some(Keycode::DELETE | Keycode::BACKSPACE) => Key::Delete,
            _ if self.has_control() => self.chord()?,
            _ => return None,
        })
    }

    /// What the `letter` that it typed stands for.
    fn meaning(&self, letter: char) -> Option<char> {
        if self.has(SUPER) || self.has_control() {
            return None;
        }
        let is_foreign = letter.is_alphabetic() && !letter.is_ascii() && !self.has(ALT);
        let has_latin_key = self.code.is_some_and(|code| (0..0x80).contains(&code.into_i32()));
        let letter = match self.latin().filter(|_| is_foreign && !has_latin_key) {
            Some(latin) => latin,
            None if self.has(Mod::CAPSMOD) => letter.to_ascii_lowercase(),
            None => return Some(letter),
        };
        // Case picks between two actions, so it goes by Shift and not by Caps Lock.
        Some(if self.has(SHIFT) { letter.to_ascii_uppercase() } else { letter })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The inputs from a key with this letter on its cap, and from the text that it types.
    fn typed(cap: char, place: Scancode, keymod: Mod, text: &str, repeat: bool) -> Vec<Input> {
        let (timestamp, window_id) = (0, 0);
        let (keycode, scancode) = (Keycode::from_i32(cap as i32), Some(place));
        let events = [
            Event::KeyDown { timestamp, window_id, keycode, scancode, keymod, repeat },
            Event::TextInput { timestamp, window_id, text: text.into() },
        ];
        let mut keyboard = Keyboard::default();
        events.iter().flat_map(|event| keyboard.inputs(event)).collect()
    }

    #[test]
    fn two_flipper_keys_are_held_at_once_and_each_is_released_by_its_place() {
        let (timestamp, window_id, keycode, keymod) = (0, 0, None, Mod::NOMOD);
        let down = |place, repeat| Event::KeyDown {
            timestamp,
            window_id,
            keycode,
            scancode: Some(place),
            keymod,
            repeat,
        };
        let up = |place| {
            let scancode = Some(place);
            Event::KeyUp { timestamp, window_id, keycode, scancode, keymod, repeat: false }
        };
        let text = |text: &str| Event::TextInput { timestamp, window_id, text: text.into() };
        let events = [
            [down(Scancode::Y, false), text("z")],
            [down(Scancode::Num7, false), text("/")],
            [down(Scancode::Num7, true), text("/")],
            [up(Scancode::Y), up(Scancode::Num7)],
        ];
        let mut keyboard = Keyboard::default();
        let inputs: Vec<_> = events.iter().flatten().flat_map(|it| keyboard.inputs(it)).collect();
        let keys = ['z', '/'].map(Key::Char);
        assert_eq!(inputs, [keys.map(Input::KeyDown), keys.map(Input::KeyUp)].concat());
    }

    #[test]
    fn layouts_and_modifiers_give_the_key_that_was_meant() {
        let windows_alt_gr = Mod::LCTRLMOD | Mod::RALTMOD;
        let cases = [
            ('s', Scancode::S, windows_alt_gr, "ś", Some(Key::Char('ś'))),
            ('8', Scancode::Num8, windows_alt_gr, "[", Some(Key::Char('['))),
            ('ы', Scancode::S, Mod::LCTRLMOD, "", Some(Key::Ctrl('s'))),
            ('п', Scancode::G, Mod::LSHIFTMOD, "П", Some(Key::Char('G'))),
            ('s', Scancode::Semicolon, Mod::RCTRLMOD, "", Some(Key::Ctrl('s'))),
            ('e', Scancode::E, Mod::NOMOD, "é", Some(Key::Char('é'))),
            ('g', Scancode::G, Mod::CAPSMOD, "G", Some(Key::Char('g'))),
            ('g', Scancode::G, Mod::CAPSMOD | Mod::LSHIFTMOD, "g", Some(Key::Char('G'))),
            ('c', Scancode::C, Mod::LGUIMOD, "c", None),
        ];
        for (cap, place, modifiers, text, key) in cases {
            let inputs = |repeat| typed(cap, place, modifiers, text, repeat);
            assert_eq!(inputs(false), Vec::from_iter(key.map(Input::Key)), "{cap} {modifiers}");
            let held = key.filter(|key| key.repeats()).map(Input::Key);
            assert_eq!(inputs(true), Vec::from_iter(held), "{cap} {modifiers}");
        }
    }
}
