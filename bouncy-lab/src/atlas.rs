//! The one texture: white discs of many sizes along the top, and letters below as they are needed.

use std::collections::HashMap;
use std::mem;

use bouncy_app::Color;
use bouncy_app::picture::{Font, Label, Rect};
use bouncy_core::{Vec2, vec2};

/// Discs grow by a quarter each, so none is shrunk enough to lose its smooth rim.
const GROWTH: f32 = 1.25;
const DISCS: i32 = 19;
/// The first row of texels below the largest disc.
const LETTERS_TOP: f32 = 120.0;
/// Clear texels round each image, so that filtering never picks up a neighbour.
const GAP: f32 = 2.0;

/// A disc in the texture, in texels.
#[derive(Clone, Copy)]
pub(crate) struct Sprite {
    pub center: Vec2,
    pub radius: f32,
}

/// The texture's pixels, and where everything is in them.
pub struct Atlas {
    rgba: Vec<[u8; 4]>,
    changed: bool,
    discs: Vec<Sprite>,
    font: Font,
    letters: HashMap<char, Rect>,
}

impl Atlas {
    pub const SIDE: usize = 1024;
    /// In pixels. Taller letters would not all fit.
    pub const MAX_TEXT_HEIGHT: f32 = 48.0;

    /// An atlas whose letters are `text_height` pixels high.
    pub fn new(text_height: f32) -> Self {
        let mut atlas = Self {
            rgba: vec![[255, 255, 255, 0]; Self::SIDE * Self::SIDE],
            changed: true,
            discs: Vec::new(),
            font: Font::new(text_height),
            letters: HashMap::new(),
        };
        let mut left = 0;
        for radius in (0..DISCS).map(|level| GROWTH.powi(level)) {
            let side = 2 * (radius + GAP).ceil() as usize;
            let center = vec2((left + side / 2) as f32, (side / 2) as f32);
            for (x, y) in (0..side).flat_map(|y| (left..left + side).map(move |x| (x, y))) {
                let distance = (vec2(x as f32 + 0.5, y as f32 + 0.5) - center).length();
                atlas.rgba[y * Self::SIDE + x][3] = (255.0 * (radius - distance + 0.5)) as u8;
            }
            atlas.discs.push(Sprite { center, radius });
            left += side;
        }
        atlas
    }

    /// The size of one character.
    pub fn cell(&self) -> Vec2 {
        self.font.cell()
    }

    /// The pixels, if they have changed since the last call.
    pub fn take_changes(&mut self) -> Option<&[u8]> {
        mem::take(&mut self.changed).then_some(self.rgba.as_flattened())
    }

    /// The smallest disc of at least `radius`, if there is one.
    pub(crate) fn disc(&self, radius: f32) -> Option<Sprite> {
        self.discs.iter().find(|sprite| sprite.radius >= radius).copied()
    }

    /// A texel that is opaque, like all round it.
    pub(crate) fn solid(&self) -> Vec2 {
        self.discs[self.discs.len() - 1].center
    }

    /// Where `letter` is. Once the texture is full, new letters share the question mark's place.
    pub(crate) fn letter(&mut self, letter: char) -> Rect {
        if let Some(&place) = self.letters.get(&letter) {
            return place;
        }
        let (slot, side) = (self.cell() + vec2(2.0 * GAP, 2.0 * GAP), Self::SIDE as f32);
        let (across, down) = ((side / slot.x) as usize, ((side - LETTERS_TOP) / slot.y) as usize);
        let index = self.letters.len();
        if !letter.is_ascii() && index + 128 >= across * down {
            return self.letter('?');
        }
        let min = vec2((index % across) as f32 * slot.x, (index / across) as f32 * slot.y)
            + vec2(GAP, GAP + LETTERS_TOP);
        let place = Rect { min, max: min + self.cell() }.grown(GAP / 2.0);
        let label = Label { position: min, text: letter.into(), color: Color::rgb(255, 255, 255) };
        self.font.draw(&label, |x, y, coverage| {
            if place.contains(vec2(x as f32 + 0.5, y as f32 + 0.5)) {
                self.rgba[y as usize * Self::SIDE + x as usize][3] = (255.0 * coverage) as u8;
            }
        });
        self.changed = true;
        self.letters.insert(letter, place);
        place
    }
}
