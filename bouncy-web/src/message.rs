//! What the page tells the lab. Places are in CSS pixels from the canvas's corner.

use serde::Deserialize;

use crate::keyboard::Stroke;
use crate::scale::Canvas;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Message {
    Resize(Canvas),
    Move([f32; 2]),
    /// `button` is numbered as in the DOM.
    Button {
        at: [f32; 2],
        button: u8,
        pressed: bool,
    },
    /// In lines, to the right and down.
    Wheel([f32; 2]),
    MouseLeft,
    Finger {
        id: i32,
        phase: Phase,
        at: [f32; 2],
    },
    Key(Stroke),
    /// The field that is being typed in now holds this.
    Fill(String),
    /// No release will come for the keys and buttons that are down.
    Blur,
    Scene(Errand),
    PlayOrPause,
    Restart,
    /// Frames stopped coming, as in a hidden tab.
    Rested,
    TexturesLost,
    /// Asks for the words on the panels, by which tests find their way.
    Read,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    Down,
    Move,
    Up,
    Cancel,
}

/// About the scene's text. A `key` is what the page would keep that scene under.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Errand {
    /// What follows the `#` of an address.
    Follow {
        key: String,
        fragment: String,
    },
    Open {
        key: String,
        name: String,
        text: String,
    },

    /// A new version of the scene that is open.
    Edit {
        key: String,
        name: String,
        text: String,
    },
    Share {
        key: String,
    },
}
