//! The command line.

use std::path::PathBuf;

use bouncy_app::limits::MAX_PICTURE_SIDE;
use bouncy_app::{Catalog, Overlay, Threads};
use clap::{Parser, value_parser};

/// Runs a scene without a display, and writes numbers or pictures.
#[derive(Parser)]
#[command(
    name = "bouncy-run",
    version,
    arg_required_else_help = true,
    allow_negative_numbers = true,
    override_usage = "bouncy-run SCENE (--steps N | --seconds S) [OPTIONS]\n       \
                      bouncy-run --list | --print-scene NAME",
    after_help = "A FILE of - is standard output."
)]
pub struct Arguments {
    /// A built-in scene's name, or a scene file
    #[arg(required_unless_present_any = ["list", "print_scene"])]
    pub scene: Option<PathBuf>,
    /// Run this many steps
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    steps: Option<u64>,
    /// Run this long in simulated time, to the nearest step
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<f64>,
    /// Write every K-th step to --csv, --contacts and --totals, besides the first and the last
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    pub every: u64,
    /// Write a row per ball and step
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write a row per impact
    #[arg(long, value_name = "FILE")]
    pub impacts: Option<PathBuf>,
    /// Write a row each time that a ball enters or leaves a sensor
    #[arg(long, value_name = "FILE")]
    pub crossings: Option<PathBuf>,
    /// Write a row per lasting contact and step, with its force
    #[arg(long, value_name = "FILE")]
    pub contacts: Option<PathBuf>,
    /// Write a row per step, with the energy and momentum of all the balls
    #[arg(long, value_name = "FILE")]
    pub totals: Option<PathBuf>,
    /// Write the final state as a scene file
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Print a summary of the final state as JSON
    #[arg(long)]
    pub json: bool,
    /// Draw the final state
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// Draw the whole run as a looping animation
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Pixels of a picture; without a height it follows the box [default: 800 on the longer side]
    #[arg(long, value_name = "WIDTH[xHEIGHT]", value_parser = size)]
    pub size: Option<Size>,
    /// Frames a second in --gif
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u8).range(1..=50))]
    pub fps: u8,
    /// Draw these overlays, besides the scene's own
    #[arg(long, value_name = "OVERLAYS", value_delimiter = ',', ignore_case = true)]
    pub show: Vec<Overlay>,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub catalog: Catalog,
}

/// How long to run.
#[derive(Clone, Copy)]
pub enum Length {
    Steps(u64),
    Seconds(f64),
}

impl Arguments {
    pub fn length(&self) -> Option<Length> {
        self.steps.map(Length::Steps).or(self.seconds.map(Length::Seconds))
    }
}

impl Length {
    pub fn steps(self, rate: f32) -> u64 {
        match self {
            Self::Steps(steps) => steps,
            Self::Seconds(seconds) => (seconds * f64::from(rate)).round() as u64,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Size {
    pub width: u16,
    pub height: Option<u16>,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e12).contains(seconds));
    seconds.ok_or("expected a number from 0 to 1e12")
}

fn size(text: &str) -> Result<Size, String> {
    let side = |text: &str| {
        let side = text.trim().parse().ok().filter(|side| (1..=MAX_PICTURE_SIDE).contains(side));
        side.ok_or(format!("each side is a whole number from 1 to the limit of {MAX_PICTURE_SIDE}"))
    };
    Ok(match text.split_once(['x', 'X', '×']) {
        Some((width, height)) => Size { width: side(width)?, height: Some(side(height)?) },
        None => Size { width: side(text)?, height: None },
    })
}
