//! Lines of text on a grid of equal cells.

use bouncy_core::{Vec2, vec2};
use unicode_width::UnicodeWidthChar;

use super::{Layer, Screen};
use crate::{Color, printable};

/// One line of text, free of control characters.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The top left corner of its first cell.
    pub position: Vec2,
    /// What it says.
    pub text: String,
    /// The colour of its letters.
    pub color: Color,
}

impl Label {
    /// Each letter with the top left corner of its cell.
    pub fn letters(&self, cell: Vec2) -> impl Iterator<Item = (Vec2, char)> {
        let placed = self.text.chars().scan(0, move |column, letter| {
            let corner = self.position + vec2(*column as f32 * cell.x, 0.0);
            *column += cells_of(letter);
            Some((corner, letter))
        });
        placed.filter(|&(_, letter)| letter != ' ' && cells_of(letter) > 0)
    }
}

impl Layer {
    /// Writes as much of `text` as fits from this column and row on, and returns the next column.
    pub(crate) fn write(
        &mut self,
        screen: Screen,
        (column, row): (usize, usize),
        text: &str,
        color: Color,
    ) -> usize {
        let room = Screen { size: self.area.size(), ..screen };
        let mut end = column;
        let fits = |&letter: &char| {
            end += cells_of(letter);
            end <= room.columns() && row < room.rows()
        };
        let whole = printable(text);
        let mut text: String = whole.chars().take_while(fits).collect();
        if text.len() < whole.len()
            && let Some((cut, _)) = text.char_indices().nth_back(2)
        {
            text.replace_range(cut.., "...");
        }
        if !text.is_empty() {
            let position = self.area.min + screen.cells(column, row);
            self.labels.push(Label { position, text, color });
        }
        end
    }
}

fn cells_of(letter: char) -> usize {
    letter.width().unwrap_or(1)
}

/// How many cells `text` takes.
pub(crate) fn width(text: &str) -> usize {
    text.chars().map(cells_of).sum()
}

/// A number of any size, to three figures.
pub fn rounded(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        size @ 0.01..99_999.5 => {
            // What rounds up to the next power of ten has that one's decimals.
            let decimals = (2.0 - (size / 0.9995).log10().floor()).max(0.0) as usize;
            format!("{value:.decimals$}")
        }
        _ => format!("{value:.2e}"),
    }
}

/// The least of 1, 2 or 5 times a power of ten that is not under `least`.
pub fn round_step(least: f32) -> f64 {
    let least = f64::from(least);
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|it| it * power).find(|&it| it >= least).unwrap_or(10.0 * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_at_the_layers_edge_and_loses_its_control_characters() {
        let screen = Screen::new(vec2(112.0, 16.0), vec2(8.0, 16.0));
        let mut layer = Layer::new(screen.area(), Color::rgb(0, 0, 0));
        layer.write(screen, (2, 0), "a\x1b\u{9b}球球cdefgh", layer.background);
        layer.write(screen, (0, 1), "below the layer", layer.background);
        let texts: Vec<_> = layer.labels.iter().map(|label| label.text.as_str()).collect();
        assert_eq!(texts, ["a  球球cd..."]);
    }

    #[test]
    fn numbers_of_any_size_are_short() {
        let shown = [0.0, 0.012_34, 9.81, -980.4, 12_345.6, 1.234e9, 5e-7].map(rounded);
        assert_eq!(shown, ["0", "0.0123", "9.81", "-980", "12346", "1.23e9", "5.00e-7"]);
        let near_a_power = [0.999_99, 0.999, -99.97, 1.0].map(rounded);
        assert_eq!(near_a_power, ["1.00", "0.999", "-100", "1.00"]);
    }
}
