//! The inside of the `bouncy-term` program, shared with its tests and benchmark. Not a stable API.
#![doc(hidden)]

mod cells;
mod colors;
mod dots;
mod encoder;
mod escapes;
mod events;
mod link;
mod session;
mod translate;
mod viewer;

pub use cells::Style;
pub use colors::Colors;
pub use encoder::{Encoder, Frame};
pub use session::Session;
pub use viewer::run;
