//! Turns a picture into characters and their colours.

use std::array;
use std::sync::LazyLock;

use bouncy_app::Color;
use bouncy_app::picture::{Label, Layer, Picture, Rect};
use bouncy_core::{Vec2, vec2};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Cells;
use ratatui::symbols::braille::BRAILLE;

use crate::colors::{Colors, Matcher};
use crate::dots::{Dot, Dots, Hairs, Rim};

/// The least difference in luminance at which a letter or a hairline shows on a ball.
const LEAST_CONTRAST: f32 = 0.3;

/// The characters that shapes are drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// Two dots to a cell, each with its own colour
    HalfBlock,
    /// Eight dots to a cell, in one colour
    Braille,
    /// Plain letters and signs, for any font
    Ascii,
}

impl Style {
    /// Without colours to tell touching balls apart, it takes finer dots.
    pub(crate) fn suiting(colors: Colors) -> Self {
        if colors == Colors::Monochrome { Self::Braille } else { Self::HalfBlock }
    }

    pub(crate) fn next(self) -> Self {
        match self {
            Self::HalfBlock => Self::Braille,
            Self::Braille => Self::Ascii,
            Self::Ascii => Self::HalfBlock,
        }
    }
}

pub(crate) struct CellPainter {
    pub style: Style,
    colors: Colors,
    dots: Dots,
}

impl CellPainter {
    pub fn new(style: Style, colors: Colors) -> Self {
        Self { style, colors, dots: Dots::default() }
    }

    /// Fills `buffer`, whose cells are each `cell` of the picture's pixels.
    pub fn paint(&mut self, picture: &Picture, cell: Vec2, buffer: &mut Buffer) {
        let cell_at = |at: Vec2| ((at.x / cell.x).round() as u16, (at.y / cell.y).round() as u16);
        for (index, layer) in picture.layers.iter().enumerate() {
            let ((left, top), (right, bottom)) = (cell_at(layer.area.min), cell_at(layer.area.max));
            let area =
                Cells::new(left, top, right.saturating_sub(left), bottom.saturating_sub(top))
                    .intersection(buffer.area);
            // Plots need finer dots than half blocks have.
            let finer = index > 0 && self.style == Style::HalfBlock;
            let style = if finer { Style::Braille } else { self.style };
            self.shapes(layer, style, area, cell, buffer);
            for label in &layer.labels {
                let (x, y) = cell_at(label.position);
                if area.contains((x, y).into()) {
                    self.label(label, (x, y), style, area, buffer);
                }
            }
        }
    }

    /// Over the shapes that were drawn last.
    fn label(
        &self,
        label: &Label,
        (x, y): (u16, u16),
        style: Style,
        area: Cells,
        out: &mut Buffer,
    ) {
        let text = match style {
            Style::Ascii => &label.text.chars().map(plain_sign).collect(),
            _ => &label.text,
        };
        let room = usize::from(area.right() - x);
        let (end, _) = out.set_stringn(x, y, text, room, self.colors.nearest(label.color));
        if style == Style::HalfBlock {
            let [top, bottom] =
                [0, 1].map(|half| self.dots.row(2 * usize::from(y - area.y) + half));
            for (x, column) in (x..end).map(|x| (x, usize::from(x - area.x))) {
                if bottom[column].is_inked() {
                    out[(x, y)].set_fg(self.colors.nearest(legible(label.color, top[column])));
                }
            }
        }
    }

    fn shapes(&mut self, layer: &Layer, style: Style, area: Cells, cell: Vec2, out: &mut Buffer) {
        let (across, down) = if style == Style::HalfBlock { (1, 2) } else { (2, 4) };
        let rim = match (style, self.colors) {
            (Style::HalfBlock, Colors::True) => Rim::Smooth,
            (Style::HalfBlock, Colors::Indexed) => Rim::Hard,
            _ => Rim::Inset,
        };
        let corner = |x: u16, y: u16| vec2(f32::from(x) * cell.x, f32::from(y) * cell.y);
        let pixels = Rect { min: corner(area.x, area.y), max: corner(area.right(), area.bottom()) };
        let count = (usize::from(area.width) * across, usize::from(area.height) * down);
        self.dots.draw(layer, pixels, count, rim, style == Style::HalfBlock);

        let mut matcher = Matcher::new(self.colors);
        for (row, y) in (area.top()..area.bottom()).enumerate() {
            let rows: [_; 4] = array::from_fn(|index| self.dots.row(row * down + index % down));
            for (column, x) in (area.left()..area.right()).enumerate() {
                let (symbol, Dot { color, paper }) = if style == Style::HalfBlock {
                    let (top, bottom) = (rows[0][column], rows[1][column]);
                    match self.dots.hairs(column, row) {
                        Some(Hairs { bits, color, .. }) => (
                            sign(bits, style),
                            Dot { color: legible(color, top), paper: top.color },
                        ),
                        None => half_block(top, bottom, self.colors),
                    }
                } else {
                    let (bits, dot) = pattern(rows.map(|row| &row[2 * column..][..2]));
                    (sign(bits, style), dot)
                };
                out[(x, y)]
                    .set_char(symbol)
                    .set_fg(matcher.nearest(color))
                    .set_bg(matcher.nearest(paper));
            }
        }
    }
}

/// `color`, or black or white if it would be lost on the ink `under` it.
fn legible(color: Color, under: Dot) -> Color {
    let light = under.color.luminance();
    if !under.is_inked() || (color.luminance() - light).abs() >= LEAST_CONTRAST {
        return color;
    }
    if light < 0.5 { Color::rgb(255, 255, 255) } else { Color::rgb(0, 0, 0) }
}

/// What stands in ASCII for an arrowhead, or for a sign in the built-in scenes' labels.
fn plain_sign(letter: char) -> char {
    match letter {
        '→' | '►' => '>',
        '←' | '◄' => '<',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '↗' | '↙' | '◥' | '◣' => '/',
        '↖' | '↘' | '◤' | '◢' => '\\',
        '°' => '*',
        _ => letter,
    }
}

/// The character for two dots, with its foreground as the colour and its background as the paper.
fn half_block(top: Dot, bottom: Dot, colors: Colors) -> (char, Dot) {
    let alike = colors == Colors::Monochrome || top.color == bottom.color;
    // Many fonts' blocks fall short of the cell. With ink in front, the gap is only paper.
    let (symbol, front, back) = match (top.is_inked(), bottom.is_inked()) {
        (false, false) if alike => (' ', top, top),
        (true, true) if alike => ('█', top, top),
        (true, false) => ('▀', top, bottom),
        _ => ('▄', bottom, top),
    };
    (symbol, Dot { color: front.color, paper: back.color })
}

/// Which of eight dots are inked, a bit for each row by row, and the one that stands out most.
fn pattern(rows: [&[Dot]; 4]) -> (u8, Dot) {
    let dot = |index: u32| rows[index as usize / 2][index as usize % 2];
    let bits = (0..8).fold(0, |bits, index| bits | u8::from(dot(index).is_inked()) << index);
    let (mut boldest, mut rest) = (dot(2), bits);
    while rest != 0 {
        let next = dot(rest.trailing_zeros());
        boldest = if next.contrast() > boldest.contrast() { next } else { boldest };
        rest &= rest - 1;
    }
    (bits, boldest)
}

fn sign(bits: u8, style: Style) -> char {
    static ASCII: LazyLock<[char; 256]> =
        LazyLock::new(|| array::from_fn(|bits| ascii(bits as u8)));
    let signs = if style == Style::Ascii { &*ASCII } else { &BRAILLE };
    if bits == 0 { ' ' } else { signs[usize::from(bits)] }
}

/// A sign whose ink lies roughly where the dots are, and is about as heavy.
fn ascii(bits: u8) -> char {
    let (upper, lower) = ((bits & 0x0f).count_ones(), (bits & 0xf0).count_ones());
    match (bits, upper, lower) {
        (0x55 | 0xaa, ..) => '|',
        (0x03 | 0x0c | 0x30, ..) => '-',
        (0xc0, ..) => '_',
        (_, 0, 1) => '.',
        (_, 1, 0) => '\'',
        (_, 0, _) => 'o',
        (_, _, 0) => '"',
        (_, 1, 1) => ':',
        _ if upper + lower <= 4 => '+',
        _ if upper + lower <= 6 => 'O',
        _ => '@',
    }
}

#[cfg(test)]
mod tests {
    use bouncy_app::picture::Shape;

    use super::*;

    const WHITE: Color = Color::rgb(255, 255, 255);
    const STYLES: [Style; 3] = [Style::HalfBlock, Style::Braille, Style::Ascii];

    /// `shapes` on 8 × 4 cells of 8 × 16 pixels.
    fn drawn(shapes: &[Shape], style: Style, colors: Colors) -> Vec<String> {
        let area = Rect { min: Vec2::ZERO, max: vec2(64.0, 64.0) };
        let background = Color::rgb(0, 0, 0);
        let layers = vec![Layer { area, background, shapes: shapes.to_vec(), labels: vec![] }];
        let mut buffer = Buffer::empty(Cells::new(0, 0, 8, 4));
        CellPainter::new(style, colors).paint(&Picture { layers }, vec2(8.0, 16.0), &mut buffer);
        buffer.content.chunks(8).map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
    }

    #[test]
    fn a_disc_is_round_in_half_blocks() {
        let disc = Shape::Disc { center: vec2(32.0, 32.0), radius: 32.0, color: WHITE };
        let rows = [" ▄████▄ ", "████████", "████████", " ▀████▀ "];
        assert_eq!(drawn(&[disc], Style::HalfBlock, Colors::Indexed), rows);
    }

    #[test]
    fn a_speck_has_exactly_one_cell_wherever_it_is() {
        for step in 0..200 {
            let center = vec2(step as f32 * 0.31, 63.9 - step as f32 * 0.27);
            let speck = Shape::Disc { center, radius: 0.001, color: WHITE };
            for style in STYLES {
                for colors in [Colors::True, Colors::Indexed, Colors::Monochrome] {
                    let ink = drawn(&[speck], style, colors).concat().replace(' ', "");
                    assert_eq!(ink.chars().count(), 1, "{center:?} {style:?} {colors:?}");
                }
            }
        }
    }

    #[test]
    fn a_thin_line_from_far_outside_has_no_gaps() {
        let (from, to) = (vec2(-1e9, 22.0), vec2(1e9, 22.0));
        let line = Shape::Line { from, to, radius: 0.1, color: WHITE };
        let middles = STYLES.map(|style| drawn(&[line], style, Colors::Monochrome).swap_remove(1));
        assert_eq!(middles, ["▀▀▀▀▀▀▀▀", "⠒⠒⠒⠒⠒⠒⠒⠒", "--------"]);
    }

    #[test]
    fn among_half_blocks_a_hairline_is_braille_and_gives_way_to_a_speck() {
        let (from, to) = (vec2(-1e9, 22.0), vec2(1e9, 22.0));
        let line = Shape::Line { from, to, radius: 0.0, color: WHITE };
        let speck = Shape::Disc { center: vec2(20.0, 28.0), radius: 0.1, color: WHITE };
        for shapes in [[line, speck], [speck, line]] {
            assert_eq!(drawn(&shapes, Style::HalfBlock, Colors::True)[1], "⠒⠒▄⠒⠒⠒⠒⠒");
        }
    }

    #[test]
    fn white_turns_black_on_a_yellow_ball_and_a_faint_colour_stays_faint_on_paper() {
        let (black, grey) = (Color::rgb(0, 0, 0), Color::rgb(30, 30, 30));
        assert_eq!(legible(WHITE, Dot { color: Color::rgb(255, 220, 60), paper: black }), black);
        assert_eq!(legible(grey, Dot { color: black, paper: black }), grey);
    }
}
