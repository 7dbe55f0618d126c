//! What a scene may ask for, beyond the ranges in [`bouncy_core::limits`].

use std::ops::RangeInclusive;

use bouncy_core::limits::{MAX_MASS, MAX_RADIUS, MIN_MASS, MIN_RADIUS};

/// The largest scene file, in bytes.
pub const MAX_FILE_BYTES: u64 = 512 << 20;
/// The most balls, listed and spawned together.
pub const MAX_BALLS: usize = 2_000_000;
/// The most obstacles. Each segment of a polyline counts as one, and an arc as two.
pub const MAX_OBSTACLES: usize = 1_000_000;
/// The most points in one polyline, which when written stay within [`MAX_TOKENS`].
pub const MAX_POINTS: usize = 400_000;
/// The most links.
pub const MAX_LINKS: usize = 2_000_000;
/// The most widths or heights of a periodic box that a link's `across` may give.
pub(crate) const MAX_ACROSS: i32 = 100;
/// The most `[[spawn]]` tables.
pub const MAX_SPAWNS: usize = 1_000;
/// The most TOML tokens that are parsed at once, which bounds the parser's memory.
pub const MAX_TOKENS: usize = 5_000_000;
/// A ball's radius.
pub(crate) const RADIUS: RangeInclusive<f32> = MIN_RADIUS..=MAX_RADIUS;
/// A ball's mass.
pub(crate) const MASS: RangeInclusive<f32> = MIN_MASS..=MAX_MASS;
/// Steps per second.
pub(crate) const RATE: RangeInclusive<f32> = 1e-3..=1e6;
/// A stream's balls per second.
pub(crate) const PER_SECOND: RangeInclusive<f32> = 1e-6..=1e6;
/// The latest start of a stream, in seconds.
pub(crate) const MAX_START: f32 = 1e9;
/// The most characters in `title` or `about`.
pub(crate) const MAX_TEXT: usize = 10_000;
/// The most `[[label]]` tables.
pub(crate) const MAX_LABELS: usize = 256;
/// The most characters in a label.
pub(crate) const MAX_LABEL_TEXT: usize = 200;
/// The highest `number` on a ball, whose spot has room for two digits.
pub(crate) const MAX_NUMBER: u8 = 99;
/// The most corners of a spawn's `polygon`. Each spot that is tried is checked against all of them.
pub(crate) const MAX_CORNERS: usize = 32;
/// The most colours in one list.
pub(crate) const MAX_COLORS: usize = 256;
/// The longest side of a PNG or GIF, in pixels.
pub const MAX_PICTURE_SIDE: u16 = 8192;
/// The bytes that a viewer spends on undo, and again on rewinding. A phone's browser has few.
pub(crate) const MEMORY_FOR_THE_PAST: usize =
    if cfg!(target_family = "wasm") { 64 << 20 } else { 256 << 20 };
/// The most threads that may be asked for.
pub(crate) const MAX_THREADS: usize = 1024;

pub(crate) fn too_many(limit: usize, things: &str) -> String {
    format!("over the limit of {limit} {things}")
}
