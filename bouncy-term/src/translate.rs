//! Says the terminal's events and size in the playground's terms.

use std::time::{Duration, Instant};

use bouncy_app::picture::Screen;
use bouncy_app::play::{Button, Input, Key};
use bouncy_core::{Vec2, vec2};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use crossterm::terminal;

/// More cells a side than any display has; the rest of a terminal that claims more stays blank.
const MAX_CELLS: u16 = 2000;

/// The terminal as square pixels, eight to a cell's width.
pub(crate) fn screen() -> Screen {
    // A serial line reports no size at all.
    let (columns, rows) =
        terminal::size().ok().filter(|&(c, r)| c > 0 && r > 0).unwrap_or((80, 24));
    let (columns, rows) = (f32::from(columns.min(MAX_CELLS)), f32::from(rows.min(MAX_CELLS)));
    let aspect = terminal::window_size()
        .map(|pixels| (f32::from(pixels.height) / rows) / (f32::from(pixels.width) / columns))
        .ok()
        .filter(|aspect| (0.5..=4.0).contains(aspect))
        .unwrap_or(2.0);
    let cell = vec2(8.0, 8.0 * aspect);
    Screen { size: vec2(columns * cell.x, rows * cell.y), cell, grain: vec2(cell.x, cell.y / 2.0) }
}

/// A terminal sends a held key as press after press. That is put up with, except for saving.
#[derive(Default)]
pub(crate) struct Keyboard {
    /// When the latest key came, if it was the one that saves.
    saved: Option<Instant>,
}

impl Keyboard {
    /// Longer than the usual delays before a key starts to repeat.
    const REPEAT_DELAY: Duration = Duration::from_millis(700);

    pub fn input(&mut self, event: KeyEvent, now: Instant) -> Option<Input> {
        let key = key(event)?;
        let last = std::mem::replace(&mut self.saved, (key == Key::Ctrl('s')).then_some(now));
        let is_held = last.zip(self.saved).is_some_and(|(last, _)| now - last < Self::REPEAT_DELAY);
        (!is_held).then_some(Input::Key(key))
    }
}

fn key(event: KeyEvent) -> Option<Key> {
    if event.is_release() {
        return None;
    }
    let control = event.modifiers.contains(KeyModifiers::CONTROL);
    Some(match event.code {
        // What some terminals send for Backspace.
        KeyCode::Char('h') if control => Key::Backspace,
        // Windows reports AltGr as both.
        KeyCode::Char(letter) if control && !event.modifiers.contains(KeyModifiers::ALT) => {
            Key::Ctrl(letter.to_ascii_lowercase())
        }
        KeyCode::Char(letter) => Key::Char(letter),
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Esc => Key::Escape,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        _ => return None,
    })
}

/// Where the pointer is, then what it did there.
pub(crate) fn mouse(event: MouseEvent, cell: Vec2) -> impl Iterator<Item = Input> {
    let button = |button| match button {
        MouseButton::Left => Button::Left,
        MouseButton::Middle => Button::Middle,
        MouseButton::Right => Button::Right,
    };
    let action = match event.kind {
        MouseEventKind::Down(pressed) => Some(Input::Press(button(pressed))),
        MouseEventKind::Up(_) => Some(Input::Release),
        MouseEventKind::ScrollUp => Some(Input::Scroll(1.0)),
        MouseEventKind::ScrollDown => Some(Input::Scroll(-1.0)),
        _ => None,
    };
    let (column, row) = (f32::from(event.column) + 0.5, f32::from(event.row) + 0.5);
    [Input::Point(vec2(column * cell.x, row * cell.y))].into_iter().chain(action)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_ctrl_s_is_one_press() {
        let (mut keyboard, start) = (Keyboard::default(), Instant::now());
        let save = KeyEvent::new(KeyCode::Char('s'), KeyModifiers::CONTROL);
        let is_press = [0, 500, 530, 560, 900, 2000].map(|milliseconds| {
            let input = keyboard.input(save, start + Duration::from_millis(milliseconds));
            input == Some(Input::Key(Key::Ctrl('s')))
        });
        assert_eq!(is_press, [true, false, false, false, false, true]);
    }
}
