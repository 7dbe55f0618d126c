//! Puts an escape sequence together again when its first byte has arrived alone.
//!
//! crossterm reports such a byte as the Esc key at once, and the rest as typed letters. It does
//! wait by itself for a sequence that is cut anywhere later.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

/// How long the rest of a sequence may lag on a slow link. The Esc key acts this much later.
pub(crate) const PATIENCE: Duration = Duration::from_millis(500);
/// Longer than any key or mouse report.
const LONGEST: usize = 32;

#[derive(Default)]
pub(crate) struct Escapes {
    /// What has followed an Esc that is being held back.
    pending: Option<String>,
}

impl Escapes {
    pub fn is_waiting(&self) -> bool {
        self.pending.is_some()
    }

    /// Gives up waiting. An Esc that nothing followed was the key.
    pub fn expire(&mut self) -> Option<Event> {
        self.pending.take().filter(String::is_empty).map(|_| key(KeyCode::Esc))
    }

    /// The events that are certain once `event` has come.
    pub fn push(&mut self, event: Event) -> Vec<Event> {
        let pressed = match event {
            Event::Key(pressed) => pressed,
            // A whole report came after the Esc, which was therefore the key.
            Event::Mouse(_) => return self.expire().into_iter().chain([event]).collect(),
            _ => return vec![event],
        };
        let is_plain = (pressed.modifiers - KeyModifiers::SHIFT).is_empty();
        match (pressed.code, &mut self.pending) {
            (KeyCode::Char(letter), Some(text)) if is_plain && continues(text, letter) => {
                text.push(letter);
                let whole = self.pending.take_if(|text| is_whole(text));
                whole.and_then(|text| decode(&text)).into_iter().collect()
            }
            (KeyCode::Esc, _) => {
                let earlier = self.expire();
                self.pending = Some(String::new());
                earlier.into_iter().collect()
            }
            _ => self.expire().into_iter().chain([event]).collect(),
        }
    }
}

fn key(code: KeyCode) -> Event {
    Event::Key(code.into())
}

fn continues(text: &str, letter: char) -> bool {
    if text.is_empty() { matches!(letter, '[' | 'O') } else { text.len() < LONGEST }
}

fn is_whole(text: &str) -> bool {
    match text.as_bytes() {
        // The oldest kind of mouse report has three bytes after its letter.
        [b'[', b'M', rest @ ..] => rest.len() >= 3,
        // The Linux console's function keys have a second bracket.
        [_] | b"[[" => false,
        bytes => bytes.last().is_some_and(|last| (b'@'..=b'~').contains(last)),
    }
}

/// `None` for a key that the viewer has no use for.
fn decode(text: &str) -> Option<Event> {
    if let Some(report) = text.strip_prefix("[<") {
        let numbers = report.strip_suffix(['M', 'm'])?.split(';').map(|it| it.parse().ok());
        return mouse(&numbers.collect::<Option<Vec<_>>>()?, report.ends_with('m'));
    }
    if let Some(report) = text.strip_prefix("[M") {
        let numbers = report.bytes().map(|byte| byte.checked_sub(b' ').map(u16::from));
        return mouse(&numbers.collect::<Option<Vec<_>>>()?, false);
    }
    Some(key(match text[1..].trim_start_matches(|c: char| c.is_ascii_digit() || c == ';') {
        "A" => KeyCode::Up,
        "B" => KeyCode::Down,
        "C" => KeyCode::Right,
        "D" => KeyCode::Left,
        "Z" => KeyCode::BackTab,
        "~" if text == "[3~" => KeyCode::Delete,
        _ => return None,
    }))
}

fn mouse(numbers: &[u16], is_release: bool) -> Option<Event> {
    const MODIFIERS: u16 = 4 | 8 | 16;
    let &[code, column, row] = numbers else { return None };
    let buttons = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];
    let kind = match usize::from(code & !MODIFIERS) {
        button @ 0..3 if is_release => MouseEventKind::Up(buttons[button]),
        button @ 0..3 => MouseEventKind::Down(buttons[button]),
        3 => MouseEventKind::Up(MouseButton::Left),
        32..=35 => MouseEventKind::Moved,
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        _ => return None,
    };
    let (column, row) = (column.saturating_sub(1), row.saturating_sub(1));
    Some(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What comes of `text` when each byte is read alone, and then nothing more.
    fn events(text: &str) -> Vec<Event> {
        let mut escapes = Escapes::default();
        let code = |letter| if letter == '\x1b' { KeyCode::Esc } else { KeyCode::Char(letter) };
        let mut all: Vec<_> = text.chars().flat_map(|it| escapes.push(key(code(it)))).collect();
        all.extend(escapes.expire());
        all
    }

    #[test]
    fn keys_are_put_together_and_the_esc_key_is_kept() {
        use KeyCode::{BackTab, Char, Esc, Left, Right, Up};
        let cases: [(&str, &[KeyCode]); 6] = [
            ("\x1b[A\x1bOD\x1b[1;5C\x1b[Z", &[Up, Left, Right, BackTab]),
            ("\x1b[15~\x1b[[A\x1bOPq", &[Char('q')]),
            ("\x1b", &[Esc]),
            ("\x1br[", &[Esc, Char('r'), Char('[')]),
            ("\x1b\x1b[A", &[Esc, Up]),
            ("\x1b[<0;1", &[]),
        ];
        for (text, codes) in cases {
            assert_eq!(
                events(text),
                codes.iter().copied().map(key).collect::<Vec<_>>(),
                "{text:?}"
            );
        }
    }

    #[test]
    fn the_esc_key_acts_before_a_click_that_follows_it() {
        let (mut escapes, click) = (Escapes::default(), decode("[<0;1;1M").unwrap());
        assert_eq!(escapes.push(key(KeyCode::Esc)), []);
        assert_eq!(escapes.push(click.clone()), [key(KeyCode::Esc), click]);
    }

    #[test]
    fn mouse_reports_are_put_together() {
        let cases = [
            ("\x1b[<2;10;5M", MouseEventKind::Down(MouseButton::Right)),
            ("\x1b[<16;10;5m", MouseEventKind::Up(MouseButton::Left)),
            ("\x1b[<35;10;5M", MouseEventKind::Moved),
            ("\x1b[<65;10;5M", MouseEventKind::ScrollDown),
            ("\x1b[M *%", MouseEventKind::Down(MouseButton::Left)),
        ];
        for (text, kind) in cases {
            let event = MouseEvent { kind, column: 9, row: 4, modifiers: KeyModifiers::NONE };
            assert_eq!(events(text), [Event::Mouse(event)], "{text:?}");
        }
    }
}
