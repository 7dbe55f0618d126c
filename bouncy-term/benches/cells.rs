//! A frame of 10,000 moving balls on 200 × 50 cells, against ratatui redrawing as many cells as
//! that frame changed. The two take turns. Run with `cargo bench -p bouncy-term --bench cells`.

use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{fs, io};

use bouncy_app::picture::{Picture, Screen};
use bouncy_app::play::{Input, Key, Playground};
use bouncy_app::{Failure, Source};
use bouncy_core::vec2;
use bouncy_term::{Colors, Encoder, Style};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::{Terminal, TerminalOptions, Viewport};

const SCENE: &str = "
world = { size = [1600, 770], gravity = [0, 0], collisions = false }
spawn = [{ count = 10000, radius = 2.8, speed = 500, restitution = 1 }]";
const CELLS: Rect = Rect::new(0, 0, 200, 50);
const FRAMES: usize = 300;

fn main() -> Result<(), Failure> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("gas.toml");
    fs::write(&path, SCENE)?;
    let screen = Screen { size: vec2(1600.0, 800.0), cell: vec2(8.0, 16.0), grain: vec2(8.0, 8.0) };

    println!("style      colours   changed cells   bouncy   ratatui   ratio");
    for style in [Style::HalfBlock, Style::Braille, Style::Ascii] {
        for colors in [Colors::True, Colors::Indexed] {
            let mut playground = Playground::new(Source::File(path.clone()))?;
            playground.input(Input::Resize(screen));
            let (mut encoder, mut picture) = (Encoder::new(style, colors), Picture::default());
            let mut plain = Plain::new(colors)?;
            let (mut ours, mut theirs, mut cells) = (Vec::new(), Vec::new(), Vec::new());
            for _ in 0..FRAMES {
                playground.input(Input::Key(Key::Char('.')));
                let started = Instant::now();
                playground.paint(&mut picture);
                let frame = black_box(encoder.encode(&picture, screen)?);
                ours.push(started.elapsed());
                theirs.push(plain.redraw(frame.cells)?);
                cells.push(frame.cells);
            }
            let [ours, theirs] =
                [ours, theirs].map(|times| 1e3 * first_decile(times).as_secs_f64());
            let (style, colors, cells) =
                (format!("{style:?}"), format!("{colors:?}"), first_decile(cells));
            let ratio = ours / theirs;
            println!(
                "{style:<11}{colors:<10}{cells:>13}{ours:>6.2} ms{theirs:>7.2} ms{ratio:>8.2}"
            );
        }
    }
    Ok(())
}

/// On a busy machine most of the longer frames are interrupted, which a median would count.
fn first_decile<T: Ord>(mut values: Vec<T>) -> T {
    values.sort();
    values.swap_remove(values.len() / 10)
}

/// An ordinary ratatui program, which has its colours ready.
struct Plain {
    terminal: Terminal<CrosstermBackend<Vec<u8>>>,
    palette: [Color; 7],
    frames: usize,
}

impl Plain {
    fn new(colors: Colors) -> io::Result<Self> {
        let options = TerminalOptions { viewport: Viewport::Fixed(CELLS) };
        let palette = [20, 50, 80, 110, 140, 170, 200].map(|level| match colors {
            Colors::True => Color::Rgb(level, 255 - level, 128),
            _ => Color::Indexed(level),
        });
        let terminal = Terminal::with_options(CrosstermBackend::new(Vec::new()), options)?;
        Ok(Self { terminal, palette, frames: 0 })
    }

    /// Gives the first `count` cells new colours.
    fn redraw(&mut self, count: usize) -> io::Result<Duration> {
        self.frames += 1;
        let started = Instant::now();
        self.terminal.draw(|frame| {
            for (index, cell) in frame.buffer_mut().content.iter_mut().take(count).enumerate() {
                let color = |offset: usize| self.palette[(self.frames + index + offset) % 7];
                cell.set_symbol("▀").set_fg(color(0)).set_bg(color(3));
            }
        })?;
        let time = started.elapsed();
        // A fresh backend drops the bytes.
        *self.terminal.backend_mut() = CrosstermBackend::new(Vec::with_capacity(1 << 19));
        Ok(time)
    }
}
