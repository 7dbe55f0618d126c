//! Everything that the viewers have in common: input in, pictures out.

mod act;
mod buttons;
mod clock;
mod desk;
mod files;
mod gesture;
mod handles;
mod help;
mod history;
mod input;
mod inspect;
pub mod keys;
mod meter;
mod options;
mod page;
mod pick;
mod playground;
mod pointer;
mod properties;
mod shelf;
mod status;
mod table;
#[cfg(test)]
mod tests;
mod tool;
mod tools;
mod travel;
mod tuning;
mod work;

pub use clock::OCTAVES;
pub use files::Answer;
pub use input::{Button, Frontend, Input, Key, Moment, Request};
pub use options::Options;
pub use page::{Version, named};
pub use playground::Playground;
pub use properties::{Field, Property, Scale, Subject, shown};
pub use tool::Tool;
