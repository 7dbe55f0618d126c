//! What `bouncy-run`, `bouncy-term`, `bouncy-sdl` and the web page share.
//!
//! This library is internal to those programs, and any release may change any of it. To use the
//! physics in a program of your own, depend on `bouncy-core`.
#![doc(hidden)]

mod atomic_file;
mod catalog;
mod color;
pub mod limits;
mod look;
mod message;
mod overlay;
pub mod picture;
pub mod play;
mod scene;
mod seams;
#[cfg(unix)]
mod signals;
mod simulation;
mod source;
mod symlinks;
mod threads;

pub use atomic_file::{AtomicFile, Overwrite};
pub use catalog::Catalog;
pub use color::{Color, Paint};
pub use look::{Fit, Look};

pub use message::{BadArguments, Failure, exit_code, printable};
pub use overlay::Overlay;
pub use scene::{
    Flipper, Hand, OtherEnd, Scene, SceneAttractor, SceneError, SceneLink, SceneObstacle, Settings,
    edge_name,
};
#[cfg(unix)]
pub use signals::ending_signals;
pub use simulation::Simulation;
pub use source::{BUILT_IN, BuiltIn, Draft, Source};
pub use symlinks::link_chain;
pub use threads::{Threads, step_world};
