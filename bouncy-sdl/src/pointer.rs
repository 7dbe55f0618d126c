//! Says SDL's mouse events in egui's terms.

use egui::{Modifiers, MouseWheelUnit, PointerButton, pos2, vec2};
use sdl2::event::{Event, WindowEvent};
use sdl2::mouse::MouseButton;

/// `scale` is the panels' points to one of SDL's.
pub(crate) fn event(event: &Event, scale: f32) -> Option<egui::Event> {
    let (at, modifiers) = (|x, y| pos2(x as f32 + 0.5, y as f32 + 0.5) * scale, Modifiers::NONE);
    let button = |button, pos, pressed| {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Middle => PointerButton::Middle,
            MouseButton::Right => PointerButton::Secondary,
            _ => return None,
        };
        Some(egui::Event::PointerButton { pos, button, pressed, modifiers })
    };
    Some(match *event {
        Event::MouseMotion { x, y, .. } => egui::Event::PointerMoved(at(x, y)),
        Event::MouseButtonDown { mouse_btn, x, y, .. } => button(mouse_btn, at(x, y), true)?,
        Event::MouseButtonUp { mouse_btn, x, y, .. } => button(mouse_btn, at(x, y), false)?,
        Event::MouseWheel { precise_x, precise_y, .. } => {
            let (unit, delta) = (MouseWheelUnit::Line, vec2(-precise_x, precise_y));
            egui::Event::MouseWheel { unit, delta, modifiers }
        }
        Event::Window { win_event: WindowEvent::Leave, .. } => egui::Event::PointerGone,
        Event::Window { win_event: WindowEvent::FocusLost, .. } => {
            egui::Event::WindowFocused(false)
        }
        _ => return None,
    })
}
