//! Says SDL's keys and text in egui's terms, for when a field is typed in.

use egui::{Key, Modifiers};
use sdl2::clipboard::ClipboardUtil;
use sdl2::event::Event;
use sdl2::keyboard::Mod;

use crate::keyboard::{ALT, CONTROL, SHIFT, SUPER};

pub(crate) fn event(event: &Event, clipboard: &ClipboardUtil) -> Option<egui::Event> {
    let (code, held, pressed) = match *event {
        Event::TextInput { ref text, .. } => return Some(egui::Event::Text(text.clone())),
        Event::KeyDown { keycode, keymod, .. } => (keycode?, keymod, true),
        Event::KeyUp { keycode, keymod, .. } => (keycode?, keymod, false),
        _ => return None,
    };
    let (key, modifiers) =
        (Key::from_name(code.name().trim_start_matches("Keypad "))?, modifiers(held));
    Some(match (key, modifiers.command && pressed) {
        (Key::C, true) => egui::Event::Copy,
        (Key::X, true) => egui::Event::Cut,
        (Key::V, true) => egui::Event::Paste(clipboard.clipboard_text().ok()?),
        _ => egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers },
    })
}

fn modifiers(held: Mod) -> Modifiers {
    let [alt, ctrl, shift, other] = [ALT, CONTROL, SHIFT, SUPER].map(|it| held.intersects(it));
    let mac_cmd = other && cfg!(target_os = "macos");
    let command = if cfg!(target_os = "macos") { mac_cmd } else { ctrl && !alt };
    Modifiers { alt, ctrl, shift, mac_cmd, command }
}
