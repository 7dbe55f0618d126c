//! The benchmark scenes, the engines that run them, and the quality that a run reaches.

pub mod engine;
pub mod quality;
pub mod run;
pub mod scene;
pub mod setup;

/// The usual length of a step, in seconds.
pub const DT: f32 = 1.0 / 60.0;

/// The usual number of timed steps in a run.
pub const STEPS: usize = 600;
