//! What a frontend tells the playground, and what it may be asked in return.

use std::fmt;

use bouncy_core::Vec2;

use crate::Overlay;
use crate::picture::{Rect, Screen};

/// Which kind of viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frontend {
    /// It draws its own panels round a [stage](Input::Stage).
    Window,
    /// As a window, but with downloads in place of files, and no quitting.
    Page,
    /// The playground draws everything, in characters.
    Terminal,
}

/// Something that the user did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// A key went down, or is being held and [repeats](Key::repeats).
    Key(Key),
    /// In place of [`Key`](Self::Key), a key that [lasts](Key::lasts) went down, and
    /// [`KeyUp`](Self::KeyUp) will follow.
    KeyDown(Key),
    /// That key came up.
    KeyUp(Key),
    /// The mouse is at this pixel.
    Point(Vec2),
    /// A mouse button went down.
    Press(Button),
    /// The mouse button came up.
    Release,
    /// The press turned out to be the start of a pinch, and is to come to nothing.
    Cancel,
    /// Two fingers went from the first pair of pixels to the second.
    Pinch([Vec2; 2], [Vec2; 2]),
    /// The wheel turned by this many notches away from the user.
    Scroll(f32),
    /// The screen is now this one.
    Resize(Screen),
    /// In its place, from a frontend with panels of its own: the screen, and the scene's part of it.
    Stage(Screen, Rect),
}

/// A key, after the keyboard's layout and Shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Char(char),
    /// A capital stands for Shift as well.
    Ctrl(char),
    Left,
    Right,
    Up,
    Down,
    Enter,
    Tab,
    BackTab,
    Escape,
    Backspace,
    Delete,
    F11,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(' ') => f.write_str("Space"),
            Self::Char(letter) => write!(f, "{letter}"),
            Self::Ctrl(letter @ 'A'..='Z') => write!(f, "Ctrl-Shift-{letter}"),
            Self::Ctrl(letter) => write!(f, "Ctrl-{}", letter.to_ascii_uppercase()),
            Self::Left | Self::Right | Self::Up | Self::Down => f.write_str("Arrows"),
            Self::BackTab => f.write_str("Shift-Tab"),
            Self::Escape => f.write_str("Esc"),
            Self::Enter | Self::Tab | Self::Backspace | Self::Delete | Self::F11 => {
                write!(f, "{self:?}")
            }
        }
    }
}

/// A mouse button, or what stands for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// Uses the current tool.
    Left,
    /// The same, with less precision.
    Finger,
    /// Pans.
    Middle,
    /// Erases.
    Right,
}

/// Which state of a scene to save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// What a restart goes back to.
    Start,
    Present,
}

/// Something that only a frontend can do. It ignores those that mean nothing to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// End the program or, on a page, give up the keyboard.
    Quit,
    /// Go back to the shell until `fg`.
    Suspend,
    /// Enter or leave the whole screen.
    Fullscreen,
    /// Draw with the next set of characters.
    NextStyle,
    /// Ask for a file to [open](super::Playground::open).
    Open,
    /// Ask for a name to [save as](super::Playground::save_as).
    SaveAs(Moment),
    /// Ask for a name to [export](super::Playground::export) this plot to.
    Export(Overlay),
    /// Download every plot that is shown.
    ExportShown,
}
