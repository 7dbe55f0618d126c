//! The inside of the `bouncy-sdl` program, shared with its benchmark. Not a stable API.
#![doc(hidden)]

mod atlas;
mod batch;
mod desktop;
mod keyboard;
mod panels;
mod pointer;
mod typing;
mod window;

pub use atlas::Atlas;
pub use batch::Batch;
pub use panels::Meshes;
pub use window::run;
