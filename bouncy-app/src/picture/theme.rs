//! The colours of everything that a scene does not colour itself.

use bouncy_core::LinkKind;

use crate::Color;

pub const SURROUND: Color = Color::rgb(9, 11, 17);
pub const PANEL: Color = Color::rgb(24, 28, 40);
pub const RULE: Color = Color::rgb(74, 83, 108);
pub const DIM: Color = Color::rgb(152, 158, 176);
pub const TEXT: Color = Color::rgb(230, 234, 244);
pub const ACCENT: Color = Color::rgb(255, 203, 92);
pub const WARM: Color = Color::rgb(255, 128, 102);
pub const COOL: Color = Color::rgb(88, 176, 255);
pub const ERROR: Color = Color::rgb(122, 24, 36);
pub const HOLE: Color = Color::rgb(2, 3, 5);

fn is_light(color: Color) -> bool {
    color.luminance() >= 0.5
}

/// A colour that stands out on `background`.
pub fn ink_on(background: Color) -> Color {
    if is_light(background) { SURROUND } else { TEXT }
}

/// The rim of whatever kicks.
pub fn bumper(background: Color) -> Color {
    if is_light(background) { Color::rgb(214, 84, 0) } else { ACCENT }
}

/// A link that names no colour: steel, hemp, or a green wire.
pub fn link(kind: LinkKind, background: Color) -> Color {
    let on_dark = match kind {
        LinkKind::Rope => Color::rgb(205, 170, 118),
        LinkKind::Spring => Color::rgb(126, 204, 180),
        _ => Color::rgb(140, 151, 178),
    };
    if is_light(background) { on_dark.mix(SURROUND, 0.45) } else { on_dark }
}

/// An attractor that names no colour.
pub fn attractor(repels: bool, background: Color) -> Color {
    let on_dark = if repels { WARM } else { COOL };
    if is_light(background) { on_dark.mix(SURROUND, 0.35) } else { on_dark }
}

/// The colour outside a box. It is light round a light one, so that a dark border shows.
pub fn surround(background: Color) -> Color {
    if is_light(background) { background.mix(RULE, 0.3) } else { SURROUND }
}

/// From blue at 0 to yellow at 1, ever lighter, so that the order survives colour blindness.
pub fn heat(level: f32) -> Color {
    const STOPS: [Color; 5] = [
        Color::rgb(52, 92, 230),
        Color::rgb(150, 88, 232),
        Color::rgb(240, 92, 150),
        Color::rgb(255, 158, 72),
        Color::rgb(255, 240, 130),
    ];
    Color::gradient(&STOPS, level)
}
