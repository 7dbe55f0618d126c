//! Links and attractors as a scene lists them.

use bouncy_core::{Attractor, LinkKind, Vec2};

use crate::Color;

/// A `[[link]]` table. Its balls are places in [`Scene::balls`](super::Scene::balls).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SceneLink {
    pub ball: usize,
    pub other: OtherEnd,
    /// In a periodic box, the image of the other end that it goes to: so many widths and heights
    /// from where that is written. `None` leaves it to the length.
    pub across: Option<[i32; 2]>,
    pub kind: LinkKind,
    pub length: f32,
    pub stiffness: f32,
    pub damping: f32,
    /// `None` suits its kind and the background.
    pub color: Option<Color>,
}

/// What a listed link joins its ball to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OtherEnd {
    Ball(usize),
    Anchor(Vec2),
}

/// An `[[attractor]]` table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SceneAttractor {
    pub attractor: Attractor,
    /// `None` suits its sign and the background.
    pub color: Option<Color>,
}
