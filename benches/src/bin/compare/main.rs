//! Times the benchmark scenes on every engine, interleaved, and prints times, quality and ratios.
//!
//! Each run is a process of its own. That lets the peers come from a build with native CPU flags,
//! and the released core from one of its own, while bouncy stays a plain release build. It also
//! keeps each run's memory apart.

mod options;
mod report;
mod rounds;
mod targets;
mod worker;

use anyhow::{Result, ensure};
use clap::Parser;

use crate::options::Options;

fn main() -> Result<()> {
    let options = Options::parse();
    if let Some(entry) = &options.worker {
        return worker::serve(serde_json::from_str(entry)?);
    }
    let entries = options.entries();
    ensure!(!entries.is_empty(), "none of those engines runs those scenes at those sizes");
    report::print(&rounds::measure(&entries, options.rounds(), &options.programs)?);
    Ok(())
}
