//! The built-in monospaced font, for frontends that draw their own letters.

use ab_glyph::{Font as _, FontRef, ScaleFont};
use bouncy_core::{Vec2, vec2};

use super::Label;

/// The font at one size.
pub struct Font {
    face: FontRef<'static>,
    height: f32,
}

impl Font {
    /// The font with letters `height` pixels high.
    pub fn new(height: f32) -> Self {
        let face = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR);
        Self { face: face.expect("the built-in font is valid"), height }
    }

    /// The size of one character with its line spacing, in whole pixels so that text stays sharp.
    pub fn cell(&self) -> Vec2 {
        let advance = self.face.as_scaled(self.height).h_advance(self.face.glyph_id('m'));
        vec2(advance.round().max(1.0), (1.3 * self.height).round().max(1.0))
    }

    /// Calls `plot` with each pixel that the label touches, and its coverage from 0 to 1.
    pub fn draw(&self, label: &Label, mut plot: impl FnMut(i32, i32, f32)) {
        let ascent = self.face.as_scaled(self.height).ascent();
        let baseline = ascent + (self.cell().y - self.height) / 2.0;
        for (corner, letter) in label.letters(self.cell()) {
            let origin = (corner.x.round(), (corner.y + baseline).round());
            let glyph = self.face.glyph_id(letter).with_scale_and_position(self.height, origin);
            if let Some(outline) = self.face.outline_glyph(glyph) {
                let min = outline.px_bounds().min;
                outline.draw(|x, y, coverage| {
                    plot(min.x as i32 + x as i32, min.y as i32 + y as i32, coverage.min(1.0));
                });
            }
        }
    }
}
