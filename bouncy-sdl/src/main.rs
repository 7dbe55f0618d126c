//! Bouncing balls in a window.

use std::process::ExitCode;

use bouncy_app::play::Options;
use clap::Parser;

/// Bouncing balls in a window. Press ? inside for the keys.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(flatten)]
    options: Options,
    /// Start on the whole screen
    #[arg(long)]
    fullscreen: bool,
}

fn main() -> ExitCode {
    let Arguments { options, fullscreen } = Arguments::parse();
    options.launch("bouncy-sdl", |playground| bouncy_sdl::run(playground, fullscreen))
}
