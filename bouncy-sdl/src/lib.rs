//! The inside of the `bouncy-sdl` program, shared with its benchmark. Not a stable API.
#![doc(hidden)]

mod atlas;
mod batch;
mod keyboard;
mod pointer;
mod window;

pub use atlas::Atlas;
pub use batch::Batch;
pub use window::run;
