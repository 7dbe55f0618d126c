//! Keeps the scene's triangles up to date, and builds them only when the picture has changed.

use std::mem;

use bouncy_app::picture::{Picture, Screen};
use bouncy_app::play::Playground;
use bouncy_core::Vec2;

use crate::{Atlas, Batch, Format};

/// The scene as a renderer takes it.
pub struct Painter<F: Format> {
    pub atlas: Atlas,
    pub batch: Batch<F>,
    text_height: f32,
    picture: Picture,
    shown: Picture,
}

impl<F: Format> Painter<F> {
    /// One whose letters are `text_height` pixels high.
    pub fn new(text_height: f32) -> Self {
        Self {
            atlas: Atlas::new(text_height),
            batch: Batch::default(),
            text_height,
            picture: Picture::default(),
            shown: Picture::default(),
        }
    }

    /// A screen of `size` pixels, with its letters.
    pub fn screen(&self, size: Vec2) -> Screen {
        Screen::new(size, self.atlas.cell())
    }

    /// Makes ready to paint everything again, on the screen that it returns.
    pub fn fit(&mut self, size: Vec2, text_height: f32) -> Screen {
        if text_height != self.text_height {
            *self = Self::new(text_height);
        }
        self.shown = Picture::default();
        self.screen(size)
    }

    /// For when the renderer has lost its copy of the atlas.
    pub fn start_over(&mut self) {
        *self = Self::new(self.text_height);
    }

    /// Whether the batch is new.
    pub fn paint(&mut self, playground: &mut Playground) -> bool {
        if !playground.paint(&mut self.picture) {
            return false;
        }
        let has_moved = self.picture != self.shown;
        playground.count_frame(has_moved);
        if has_moved {
            self.batch.build(&self.picture, &mut self.atlas);
            mem::swap(&mut self.picture, &mut self.shown);
        }
        has_moved
    }
}
