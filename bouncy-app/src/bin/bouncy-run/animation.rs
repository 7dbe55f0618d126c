//! The GIF output. A frame holds only the pixels that changed, in a palette of its own.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use bouncy_app::Simulation;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use tiny_skia::Pixmap;

type Rgb = [u8; 3];

/// The palette entry of a pixel that stays as it was.
const UNCHANGED: u8 = 0;
/// Palette entries for the commonest colours, which keeps flat areas exact from frame to frame.
const COMMONEST: usize = 64;
/// Browsers slow down any frame shorter than this, in hundredths of a second.
const LEAST_DELAY: u64 = 2;

pub struct Animation<W: Write> {
    encoder: Encoder<W>,
    /// Seconds between frames.
    period: f64,
    next_time: f64,
    shown: Vec<Option<Rgb>>,
    /// The latest frame. It is written once its length is known.
    pending: Option<Frame<'static>>,
    /// How long the written frames last, in hundredths of a second.
    played: u64,
}

impl<W: Write> Animation<W> {
    pub fn new(out: W, [width, height]: [u16; 2], fps: u8) -> io::Result<Self> {
        let mut encoder = Encoder::new(out, width, height, &[]).map_err(unwrapped)?;
        encoder.set_repeat(Repeat::Infinite).map_err(unwrapped)?;
        let (length, mut shown) = (usize::from(width) * usize::from(height), Vec::new());
        shown.try_reserve_exact(length)?;
        shown.resize(length, None);
        Ok(Self {
            encoder,
            period: 1.0 / f64::from(fps),
            next_time: 0.0,
            shown,
            pending: None,
            played: 0,
        })
    }

    /// Whether this step is the nearest to the next frame's time.
    pub fn is_due(&self, simulation: &Simulation) -> bool {
        simulation.time() + f64::from(simulation.dt()) / 2.0 >= self.next_time
    }

    pub fn add(&mut self, pixmap: &Pixmap, simulation: &Simulation) -> io::Result<()> {
        // Where there are steps to choose from, frames keep an even beat that the steps do not.
        let has_choice = f64::from(simulation.dt()) <= self.period;
        let time = if has_choice { self.next_time } else { simulation.time() };
        self.write_pending(time)?;
        self.next_time = (self.next_time + self.period).max(time);
        self.pending = Some(self.difference(pixmap));
        Ok(())
    }

    pub fn finish(mut self, time: f64) -> io::Result<()> {
        self.write_pending(time)?;
        self.encoder.into_inner().map_err(unwrapped)?.flush()
    }

    fn write_pending(&mut self, until: f64) -> io::Result<()> {
        let Some(mut frame) = self.pending.take() else { return Ok(()) };
        // Going by the total lets the next frames make up for one that was rounded or held longer.
        let end = ((100.0 * until).round() as u64).max(self.played + LEAST_DELAY);
        while self.played < end {
            // A delay too long for one frame is shared evenly with frames that change nothing.
            let left = end - self.played;
            let delay = left / left.div_ceil(u16::MAX.into());
            frame.delay = delay as u16;
            self.encoder.write_frame(&frame).map_err(unwrapped)?;
            self.played += delay;
            frame = unchanged_frame();
        }
        Ok(())
    }

    fn difference(&mut self, pixmap: &Pixmap) -> Frame<'static> {
        let colors = || pixmap.pixels().iter().map(|it| [it.red(), it.green(), it.blue()]);
        let mut counts = HashMap::new();
        for (color, _) in colors().zip(&self.shown).filter(|(color, old)| Some(*color) != **old) {
            *counts.entry(color).or_insert(0) += 1;
        }
        let palette = palette(&counts);
        let entries: HashMap<_, _> = counts.keys().map(|&it| (it, nearest(&palette, it))).collect();
        let entry = |(color, old): (Rgb, &mut Option<Rgb>)| {
            if old.replace(color) == Some(color) { UNCHANGED } else { entries[&color] }
        };
        let is_first = self.shown[0].is_none();
        Frame {
            width: pixmap.width() as u16,
            height: pixmap.height() as u16,
            dispose: DisposalMethod::Keep,
            transparent: (!is_first).then_some(UNCHANGED),
            buffer: colors().zip(&mut self.shown).map(entry).collect(),
            palette: Some([&[Rgb::default()], &palette[..]].concat().into_flattened()),
            ..Frame::default()
        }
    }
}

fn unchanged_frame() -> Frame<'static> {
    let frame = Frame::from_palette_pixels(1, 1, [UNCHANGED], Rgb::default(), Some(UNCHANGED));
    Frame { dispose: DisposalMethod::Keep, ..frame }
}

/// The commonest colours, then the commonest in each cube of colour space while there is room.
fn palette(counts: &HashMap<Rgb, u32>) -> Vec<Rgb> {
    let mut colors: Vec<Rgb> = counts.keys().copied().collect();
    colors.sort_by_cached_key(|color| (Reverse(counts[color]), *color));
    let mut cubes = HashSet::new();
    let chosen = colors.into_iter().enumerate().filter(|(rank, color)| {
        cubes.insert(color.map(|channel| channel / 26)) | (*rank < COMMONEST)
    });
    chosen.map(|(_, color)| color).take(u8::MAX.into()).collect()
}

/// The entry for a colour, counting [`UNCHANGED`] before the palette.
fn nearest(palette: &[Rgb], color: Rgb) -> u8 {
    let distance =
        |to: &Rgb| (0..3).map(|i| u32::from(color[i].abs_diff(to[i])).pow(2)).sum::<u32>();
    let best = (1..=u8::MAX).zip(palette).min_by_key(|(_, entry)| distance(entry));
    best.map_or(UNCHANGED, |(index, _)| index)
}

fn unwrapped(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
