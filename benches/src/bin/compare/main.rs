//! Times the benchmark scenes on every engine, interleaved, and prints times, quality and ratios.
//!
//! Each run is a process of its own. That lets the peers come from a build with native CPU flags
//! while bouncy stays a plain release build, and it keeps each run's memory apart.

mod report;
mod run;
mod worker;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use bouncy_benches::engine::Engine;
use bouncy_benches::scene::Scene;
use clap::builder::RangedU64ValueParser;
use clap::{Parser, ValueEnum};

use crate::run::Entry;

/// Time the benchmark scenes and print medians, quality and ratios as Markdown
#[derive(Parser)]
struct Options {
    /// The scenes to run [default: all]
    #[arg(long, value_delimiter = ',')]
    scene: Vec<Scene>,

    /// The numbers of balls [default: each scene's own, from 1000 up]
    #[arg(long, value_delimiter = ',', value_parser = positive())]
    size: Vec<usize>,

    /// The engines to run [default: all that are built]
    #[arg(long, value_delimiter = ',')]
    engine: Vec<Engine>,

    /// How often to run each; a step's time is its median over the rounds
    #[arg(long, default_value_t = 3, value_parser = positive())]
    rounds: usize,

    /// This program, built with the `peers` feature; scripts/compare passes it
    #[arg(long, value_name = "PROGRAM")]
    peers: Option<PathBuf>,

    /// Be the process of one run
    #[arg(long, hide = true)]
    worker: Option<String>,
}

fn positive() -> RangedU64ValueParser<usize> {
    (1..).into()
}

fn or_all<T: ValueEnum>(chosen: &[T]) -> &[T] {
    if chosen.is_empty() { T::value_variants() } else { chosen }
}

impl Options {
    fn entries(&self) -> Vec<Entry> {
        let mut engines = or_all(&self.engine).to_vec();
        if self.engine.is_empty() && self.peers.is_none() {
            engines.retain(|engine| !engine.is_peer());
        }
        let mut entries = Vec::new();
        for &scene in or_all(&self.scene) {
            let mut sizes = self.size.clone();
            if sizes.is_empty() {
                // A smaller scene's step is too short to time on its own: that is criterion's job.
                sizes.extend(scene.sizes().iter().filter(|&&size| size >= 1_000));
            }
            for size in sizes {
                let taking_part = engines.iter().filter(|engine| engine.runs(scene, size));
                entries.extend(taking_part.map(|&engine| Entry { scene, size, engine }));
            }
        }
        entries
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    if let Some(entry) = &options.worker {
        return worker::serve(serde_json::from_str(entry)?);
    }
    let entries = options.entries();
    ensure!(!entries.is_empty(), "none of those engines runs those scenes at those sizes");
    report::print(&run::measure(&entries, options.rounds, options.peers.as_deref())?);
    Ok(())
}
