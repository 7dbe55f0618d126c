//! Turns each picture into the bytes that change the last one into it.

use std::io;
use std::mem;

use bouncy_app::picture::{Picture, Screen};
use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::cells::{CellPainter, Style};
use crate::colors::Colors;

/// One update of the terminal.
pub struct Frame {
    /// Empty when no cell changed.
    pub bytes: Vec<u8>,
    /// How many cells changed.
    pub cells: usize,
    /// Whether any of them is above the status line.
    pub moved: bool,
}

/// Remembers what the terminal shows.
pub struct Encoder {
    painter: CellPainter,
    shown: Buffer,
    next: Buffer,
}

impl Encoder {
    /// An encoder whose first frame paints every cell.
    pub fn new(style: Style, colors: Colors) -> Self {
        let painter = CellPainter::new(style, colors);
        Self { painter, shown: Buffer::default(), next: Buffer::default() }
    }

    pub(crate) fn next_style(&mut self) {
        self.painter.style = self.painter.style.next();
    }

    /// For when something else has drawn on the terminal.
    pub(crate) fn forget_screen(&mut self) {
        self.shown = Buffer::default();
    }

    /// The changed cells, as one synchronized update. The frame must be sent.
    pub fn encode(&mut self, picture: &Picture, screen: Screen) -> io::Result<Frame> {
        let area = Rect::new(0, 0, screen.columns() as u16, screen.rows() as u16);
        self.next.resize(area);
        self.next.reset();
        self.painter.paint(picture, screen.cell, &mut self.next);

        let starts_over = self.shown.area != area;
        if starts_over {
            self.shown = Buffer::empty(area);
        }
        let changes = self.shown.diff(&self.next);
        let status_top = picture.layers.last().map_or(0.0, |status| status.area.min.y);
        let status_row = (status_top / screen.cell.y).round() as u16;
        let moved = changes.first().is_some_and(|&(_, row, _)| row < status_row);
        let mut frame = Frame { bytes: Vec::new(), cells: changes.len(), moved };
        if starts_over || !changes.is_empty() {
            queue!(frame.bytes, BeginSynchronizedUpdate)?;
            if starts_over {
                queue!(frame.bytes, Clear(ClearType::All))?;
            }
            CrosstermBackend::new(&mut frame.bytes).draw(changes.into_iter())?;
            queue!(frame.bytes, EndSynchronizedUpdate)?;
        }
        mem::swap(&mut self.shown, &mut self.next);
        Ok(frame)
    }
}
