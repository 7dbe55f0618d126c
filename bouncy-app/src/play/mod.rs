//! Everything that the window and the terminal have in common: input in, pictures out.

mod act;
mod buttons;
mod clock;
mod help;
mod history;
mod input;
mod keys;
mod meter;
mod options;
mod playground;
mod pointer;
mod shelf;
mod status;
#[cfg(test)]
mod tests;
mod tools;
mod tuning;

pub use input::{Button, Input, Key, Request};
pub use options::Options;
pub use playground::Playground;
