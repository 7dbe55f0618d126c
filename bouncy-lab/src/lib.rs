//! The scene and the panels round it, for any frontend that can draw textured triangles.
//!
//! This library is internal to the viewers, and any release may change any of it.
#![doc(hidden)]

mod atlas;
mod batch;
mod dialogs;
mod fingers;
mod footer;
mod icons;
mod inspector;
mod lab;
mod layout;
mod measures;
mod menus;
mod painter;
mod plot;
mod rehearsal;
mod style;
mod toolbar;
mod widgets;

pub use atlas::Atlas;
pub use batch::{Batch, Format};
pub use inspector::Typing;
pub use lab::{Host, Lab};
pub use layout::ROOMY;
pub use painter::Painter;
pub use rehearsal::Rehearsal;
