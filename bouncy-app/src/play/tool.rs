//! The pointer's tools, and their sizes.

use bouncy_core::LinkKind;

use crate::picture::View;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    Select,
    #[default]
    Ball,
    Segment,
    Peg,
    Arc,
    Rod,
    Rope,
    Spring,
    Attractor,
    Erase,
    Push,
    Pull,
    Ruler,
    Pan,
}

impl Tool {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Select => "click a thing to choose it; drag it, or one of its handles",
            Self::Ball => "click to add a ball, hold to pour, drag a ball to throw it",
            Self::Segment => "drag to draw a segment",
            Self::Peg => "click to add a peg, drag to lay a row",
            Self::Arc => "drag to draw a bowl, then drag its middle to bend it",
            Self::Rod => "drag from a ball to another, or to a fixed point, for a rod",
            Self::Rope => "drag from a ball to another, or to a fixed point, for a rope",
            Self::Spring => "drag from a ball to another, or to a fixed point, for a spring",
            Self::Attractor => "click to add an attractor",
            Self::Erase => "click or drag to erase balls, links and obstacles",
            Self::Push => "hold to push balls away",
            Self::Pull => "hold to pull balls in",
            Self::Ruler => "drag to measure; click to put the ruler away",
            Self::Pan => "drag to pan",
        }
    }

    /// The kind of link that it makes.
    pub(super) fn link(self) -> Option<LinkKind> {
        match self {
            Self::Rod => Some(LinkKind::Rod),
            Self::Rope => Some(LinkKind::Rope),
            Self::Spring => Some(LinkKind::Spring),
            _ => None,
        }
    }

    /// The tools that share a key take turns.
    pub(super) fn after(self, current: Self) -> Self {
        match (self, current) {
            (Self::Rod, Self::Rod) => Self::Rope,
            (Self::Rod, Self::Rope) => Self::Spring,
            _ => self,
        }
    }
}

/// The tools' sizes in the world. They are fixed on the screen, so zooming in gives finer ones.
pub(super) struct Sizes {
    /// How near counts as pointing at something.
    pub reach: f32,
    /// How far the pointer may stray in a click.
    pub slack: f32,
    pub peg: f32,
    pub segment: f32,
    pub ring: f32,
}

/// How many times less precise than a mouse a finger is.
const FINGER_WIDTH: f32 = 3.0;

/// So that what is drawn has a size that is short to read.
fn two_figures(size: f32) -> f32 {
    format!("{size:.1e}").parse().unwrap_or(size)
}

impl Sizes {
    pub fn of(view: &View) -> Self {
        let (screen, per_pixel) = (view.screen, 1.0 / view.camera.scale());
        let side = screen.size.x.min(screen.size.y) * per_pixel;
        let blunt = if view.by_finger { FINGER_WIDTH } else { 1.0 } * per_pixel;
        Self {
            reach: screen.grain.y.max(screen.cell.x / 2.0) * 1.2 * blunt,
            slack: 0.6 * screen.cell.x * blunt,
            peg: two_figures(side / 70.0),
            segment: two_figures(side / 220.0),
            ring: side / 5.0,
        }
    }
}
