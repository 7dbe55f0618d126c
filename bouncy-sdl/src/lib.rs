//! The inside of the `bouncy-sdl` program, shared with its benchmark. Not a stable API.
#![doc(hidden)]

mod desktop;
mod keyboard;
mod panels;
mod pointer;
mod typing;
mod window;

pub use panels::{Meshes, SdlFormat};
pub use window::run;
