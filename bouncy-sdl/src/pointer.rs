//! Says SDL's mouse events in the playground's terms.

use bouncy_app::play::{Button, Input};
use bouncy_core::vec2;
use sdl2::event::{Event, WindowEvent};
use sdl2::mouse::MouseButton;

/// The inputs that `event` stands for. SDL gives the pointer in points, each `density` pixels wide.
pub(crate) fn inputs(event: &Event, density: f32) -> Vec<Input> {
    let point = |x: i32, y: i32| Input::Point(vec2(x as f32 + 0.5, y as f32 + 0.5) * density);
    match *event {
        Event::MouseMotion { x, y, .. } => vec![point(x, y)],
        Event::MouseButtonDown { mouse_btn, x, y, .. } => match mouse_btn {
            MouseButton::Left => vec![point(x, y), Input::Press(Button::Left)],
            MouseButton::Middle => vec![point(x, y), Input::Press(Button::Middle)],
            MouseButton::Right => vec![point(x, y), Input::Press(Button::Right)],
            _ => vec![],
        },
        Event::MouseButtonUp { x, y, .. } => vec![point(x, y), Input::Release],
        Event::MouseWheel { precise_y, .. } => vec![Input::Scroll(precise_y)],
        Event::Window { win_event: WindowEvent::FocusLost, .. } => vec![Input::Release],
        _ => vec![],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_dense_display_the_pointer_is_scaled_to_pixels() {
        let (timestamp, window_id, which, mouse_btn) = (0, 0, 0, MouseButton::Left);
        let click = Event::MouseButtonDown {
            timestamp,
            window_id,
            which,
            mouse_btn,
            clicks: 1,
            x: 100,
            y: 40,
        };
        let expected = [Input::Point(vec2(201.0, 81.0)), Input::Press(Button::Left)];
        assert_eq!(inputs(&click, 2.0), expected);
    }
}
