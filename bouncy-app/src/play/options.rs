//! The command line that both viewers share.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::Playground;
use crate::{Catalog, Failure, Overlay, Source, Threads, exit_code};

#[derive(clap::Args)]
pub struct Options {
    /// A built-in scene's name or a scene file [default: ball-pit]
    scene: Option<PathBuf>,
    #[command(flatten)]
    catalog: Catalog,
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Turn overlays on in the first scene, besides its own
    #[arg(long, value_name = "OVERLAYS", value_delimiter = ',', ignore_case = true)]
    show: Vec<Overlay>,
    #[command(flatten)]
    threads: Threads,
}

impl Options {
    /// Does what the options ask, which is usually to hand a playground to `viewer`.
    pub fn launch(
        self,
        program: &str,
        viewer: impl FnOnce(&mut Playground) -> Result<(), Failure>,
    ) -> ExitCode {
        let play = || {
            let mut playground = self.open()?;
            let outcome = viewer(&mut playground);
            for line in playground.leave() {
                // The terminal may be what went away.
                writeln!(io::stderr(), "{program}: {line}").ok();
            }
            outcome
        };
        exit_code(program, self.catalog.answer().unwrap_or_else(play))
    }

    fn open(&self) -> Result<Playground, Failure> {
        self.threads.start()?;
        let source = self.scene.as_deref().map(Source::find).transpose()?;
        let mut playground = Playground::new(source.unwrap_or_default())?;
        playground.clock.paused = self.paused;
        playground.view.overlays.extend(&self.show);
        Ok(playground)
    }
}
