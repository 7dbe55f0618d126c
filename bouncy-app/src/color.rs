//! Colours.

use std::fmt;

/// An opaque sRGB colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
}

/// The colours of balls that name none, which show on dark and light backgrounds alike.
pub(crate) const PALETTE: [Color; 7] = [
    Color::rgb(0xff, 0x5d, 0x73),
    Color::rgb(0x3d, 0xb8, 0xf5),
    Color::rgb(0xff, 0xc9, 0x3c),
    Color::rgb(0x2e, 0xd6, 0xa1),
    Color::rgb(0xa7, 0x7b, 0xf3),
    Color::rgb(0xff, 0x91, 0x4d),
    Color::rgb(0xf5, 0x7f, 0xd0),
];

impl Color {
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b }
    }

    /// This colour at a `share` of 0, and `other` at 1.
    #[must_use]
    pub fn mix(self, other: Self, share: f32) -> Self {
        let channel =
            |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share + 0.5) as u8;
        Self::rgb(channel(self.r, other.r), channel(self.g, other.g), channel(self.b, other.b))
    }

    /// The colour `share` of the way along evenly spaced `stops`, of which there is at least one.
    pub(crate) fn gradient(stops: &[Self], share: f32) -> Self {
        let last = stops.len() - 1;
        let along = share.clamp(0.0, 1.0) * last as f32;
        let index = along as usize;
        stops[index].mix(stops[last.min(index + 1)], along - index as f32)
    }

    /// How light it looks, from 0 to 1.
    pub fn luminance(self) -> f32 {
        (0.299 * f32::from(self.r) + 0.587 * f32::from(self.g) + 0.114 * f32::from(self.b)) / 255.0
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)
    }
}

/// How a ball is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Paint {
    pub fill: Color,
    pub outline: Option<Color>,
    /// Written in a white spot, as on a billiard ball.
    pub number: Option<u8>,
    /// Whether the ball is white, with a band of its `fill`.
    pub stripe: bool,
}

impl Paint {
    /// One colour all over.
    pub const fn plain(fill: Color) -> Self {
        Self { fill, outline: None, number: None, stripe: false }
    }
}
