//! A terminal's list of keys, in as many columns and pages as the screen needs.

use super::{Frontend, keys};
use crate::picture::theme::{ACCENT, COOL, PANEL, TEXT};
use crate::picture::{Layer, Rect, View};

const KEYS_WIDTH: usize = 15;
const COLUMN_WIDTH: usize = 38;

#[derive(Clone)]
enum Line {
    Heading(&'static str),
    Keys(String, &'static str),
}

/// The columns of each page. A section is split only if no column could hold it.
fn pages(view: &View) -> Vec<Vec<Vec<Line>>> {
    let height = (view.screen.rows() - view.footer_rows).saturating_sub(1).max(1);
    let mut columns: Vec<Vec<Line>> = Vec::new();
    for (heading, rows) in keys::list(Frontend::Terminal) {
        let rows = rows.into_iter().map(|(names, purpose)| Line::Keys(names.join(" "), purpose));
        let lines: Vec<_> = [Line::Heading(heading)].into_iter().chain(rows).collect();
        match columns.last_mut() {
            Some(last) if last.len() + lines.len() <= height => last.extend(lines),
            _ => columns.extend(lines.chunks(height).map(<[_]>::to_vec)),
        }
    }
    let across = (view.screen.columns() / COLUMN_WIDTH).max(1);
    columns.chunks(across).map(<[_]>::to_vec).collect()
}

/// A window scrolls its own list.
pub(super) fn page_count(view: &View) -> usize {
    if view.stage.is_some() { 1 } else { pages(view).len() }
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

    for (index, lines) in columns.iter().enumerate() {
        let left = 1 + margin + index * COLUMN_WIDTH;
        for (row, line) in (margin..).zip(lines) {
            match line {
                Line::Heading(heading) => layer.write(screen, (left, row), heading, COOL),
                Line::Keys(names, purpose) => {
                    layer.write(screen, (left, row), names, ACCENT);
                    layer.write(screen, (left + KEYS_WIDTH, row), purpose, TEXT)
                }
            };
        }
    }
    if page + 1 < pages.len() {
        layer.write(screen, (1, margin + height), "? for more", COOL);
    }
    layer
}
