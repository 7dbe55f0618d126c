//! Runs a scene without a display.

mod animation;
mod arguments;
mod descriptor;
mod interrupt;
mod output;
mod raster;
mod run;
mod summary;
mod tables;

use std::process::ExitCode;

use arguments::Arguments;
use clap::Parser;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = arguments.catalog.answer().unwrap_or_else(|| run::run(&arguments));
    bouncy_app::exit_code("bouncy-run", outcome)
}
