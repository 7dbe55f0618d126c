//! The panels round the scene, in egui, for any frontend that can draw textured triangles.
//!
//! This library is internal to the viewers, and any release may change any of it.
#![doc(hidden)]

mod dialogs;
mod footer;
mod icons;
mod inspector;
mod lab;
mod layout;
mod measures;
mod menus;
mod plot;
mod rehearsal;
mod style;
mod toolbar;
mod widgets;

pub use lab::{Host, Lab};
pub use rehearsal::Rehearsal;
