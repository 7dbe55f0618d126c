//! How many colours the terminal has, and the nearest one to a picture's.

use std::env;

use bouncy_app::Color;
use ratatui::style::Color as CellColor;

/// The colours that may be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colors {
    /// 24 bits.
    True,
    /// The 256 of xterm.
    Indexed,
    /// Only the terminal's own foreground and background.
    Monochrome,
}

impl Colors {
    /// What `NO_COLOR` and `COLORTERM` allow.
    pub fn from_environment() -> Self {
        let offered = env::var("COLORTERM").unwrap_or_default().to_lowercase();
        if env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
            Self::Monochrome
        } else if matches!(offered.as_str(), "truecolor" | "24bit") {
            Self::True
        } else {
            Self::Indexed
        }
    }

    pub(crate) fn nearest(self, color: Color) -> CellColor {
        match self {
            Self::True => CellColor::Rgb(color.r, color.g, color.b),
            Self::Indexed => CellColor::Indexed(xterm_index([color.r, color.g, color.b])),
            Self::Monochrome => CellColor::Reset,
        }
    }
}

/// Remembers its answers, since a picture has few colours and many cells.
pub(crate) struct Matcher {
    colors: Colors,
    known: [(Color, CellColor); 256],
}

impl Matcher {
    pub fn new(colors: Colors) -> Self {
        Self { colors, known: [(Color::default(), colors.nearest(Color::default())); 256] }
    }

    pub fn nearest(&mut self, color: Color) -> CellColor {
        let hash = color.r ^ color.g.rotate_left(3) ^ color.b.rotate_left(6);
        let known = &mut self.known[usize::from(hash)];
        if known.0 != color {
            *known = (color, self.colors.nearest(color));
        }
        known.1
    }
}

/// The nearest of xterm's 6 × 6 × 6 cube and 24 greys. Themes change the first 16 colours.
fn xterm_index(rgb: [u8; 3]) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let error = |to: [u8; 3]| (0..3).map(|i| u32::from(rgb[i].abs_diff(to[i])).pow(2)).sum::<u32>();
    let cube = rgb.map(|value| if value < 48 { 0 } else { (value.max(75) - 35) / 40 });
    let mean = (rgb.map(u16::from).iter().sum::<u16>() / 3) as u8;
    let grey = (mean.saturating_sub(3) / 10).min(23);
    if error([8 + 10 * grey; 3]) < error(cube.map(|level| LEVELS[usize::from(level)])) {
        232 + grey
    } else {
        16 + 36 * cube[0] + 6 * cube[1] + cube[2]
    }
}

#[cfg(test)]
mod tests {
    use super::xterm_index;

    #[test]
    fn colours_of_the_xterm_chart_map_to_their_own_numbers() {
        let chart = [
            ([0, 0, 0], 16),
            ([0, 0, 255], 21),
            ([95, 135, 175], 67),
            ([255, 215, 0], 220),
            ([255, 255, 255], 231),
            ([8, 8, 8], 232),
            ([128, 128, 128], 244),
            ([238, 238, 238], 255),
        ];
        for (rgb, index) in chart {
            assert_eq!(xterm_index(rgb), index, "{rgb:?}");
        }
    }
}
