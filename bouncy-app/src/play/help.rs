//! The list of keys, in as many columns and pages as the screen needs.

use super::keys::{self, Row, TABLE};
use crate::picture::theme::{ACCENT, COOL, PANEL, RULE, TEXT};
use crate::picture::{Layer, Rect, View};

const KEYS_WIDTH: usize = 15;
const COLUMN_WIDTH: usize = 38;
const COLUMNS: usize = 2;

#[derive(Clone, Copy)]
enum Line {
    Heading(&'static str),
    Keys(&'static Row),
}

/// The columns of each page.
fn pages(view: &View) -> Vec<Vec<Vec<Line>>> {
    let height = (view.screen.rows() - view.footer_rows).saturating_sub(1).max(1);
    let mut columns: Vec<Vec<Line>> = Vec::new();
    for sections in TABLE.chunks(TABLE.len().div_ceil(COLUMNS)) {
        let lines = sections.iter().flat_map(|(heading, rows)| {
            [Line::Heading(heading)].into_iter().chain(rows.iter().map(Line::Keys))
        });
        columns.extend(lines.collect::<Vec<_>>().chunks(height).map(<[_]>::to_vec));
    }
    let across = (view.screen.columns() / COLUMN_WIDTH).clamp(1, COLUMNS);
    columns.chunks(across).map(<[_]>::to_vec).collect()
}

pub(super) fn page_count(view: &View) -> usize {
    pages(view).len()
}

pub(super) fn layer(page: usize, view: &View) -> Layer {
    let (screen, pages) = (view.screen, pages(view));
    let page = page.min(pages.len() - 1);
    let (columns, free_rows) = (&pages[page], screen.rows() - view.footer_rows);
    let height = columns.iter().map(Vec::len).max().unwrap_or(0);
    let margin = usize::from(free_rows >= height + 2);
    let rows = (height + 1 + margin).min(free_rows);
    let width = (columns.len() * COLUMN_WIDTH + 2).min(screen.columns());
    let min = screen.cells((screen.columns() - width) / 2, (free_rows - rows) / 2);
    let mut layer = Layer::new(Rect { min, max: min + screen.cells(width, rows) }, PANEL);

    if !screen.is_coarse() {
        let frame = layer.area.grown(-1.0);
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)];
        layer.path(corners.into_iter().map(|(x, y)| frame.plotted(x, y)), 1.0, RULE);
    }

    for (index, lines) in columns.iter().enumerate() {
        let left = 1 + margin + index * COLUMN_WIDTH;
        for (row, line) in (margin..).zip(lines) {
            match line {
                Line::Heading(heading) => layer.write(screen, (left, row), heading, COOL),
                Line::Keys(keys) => {
                    layer.write(screen, (left, row), &keys::names(keys).join(" "), ACCENT);
                    layer.write(screen, (left + KEYS_WIDTH, row), keys.0, TEXT)
                }
            };
        }
    }
    if page + 1 < pages.len() {
        layer.write(screen, (1, margin + height), "? for more", COOL);
    }
    layer
}
