//! Bouncing balls in the terminal.

use std::env;
use std::io::{IsTerminal, stdout};
use std::process::ExitCode;

use bouncy_app::play::Options;
use bouncy_term::Style;
use clap::Parser;

/// Bouncing balls in the terminal. Press ? inside for the keys.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(flatten)]
    options: Options,
    /// The characters that balls are drawn with [default: half-block, or braille under NO_COLOR]
    #[arg(long, value_enum, ignore_case = true)]
    style: Option<Style>,
}

fn main() -> ExitCode {
    let Arguments { options, style } = Arguments::parse();
    options.launch("bouncy-term", |playground| {
        if !stdout().is_terminal() {
            return Err("the output is not a terminal; \
                        to write numbers or pictures to a pipe or a file, use bouncy-run"
                .into());
        }
        if env::var("TERM").is_ok_and(|name| name.eq_ignore_ascii_case("dumb")) {
            return Err("TERM is dumb, so this terminal cannot be drawn on; \
                        use another, or bouncy-run to write numbers or pictures"
                .into());
        }
        Ok(bouncy_term::run(playground, style)?)
    })
}
