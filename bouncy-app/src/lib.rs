//! What `bouncy-run`, `bouncy-term` and `bouncy-sdl` share.
//!
//! This library is internal to those programs, and any release may change any of it. To use the
//! physics in a program of your own, depend on `bouncy-core`.
#![doc(hidden)]

mod color;
mod look;

pub use color::{Color, Paint};
pub use look::{Fit, Look, Overlay};
