//! The command line, and the runs that it asks for.

use std::env::current_exe;
use std::path::PathBuf;

use anyhow::{Context, Result};
use bouncy_benches::engine::Engine;
use bouncy_benches::scene::Scene;
use clap::builder::RangedU64ValueParser;
use clap::{Args, Parser, ValueEnum};

use crate::rounds::Entry;

const USUAL_ROUNDS: usize = 3;
/// The size at which most targets are set.
const USUAL_SIZE: usize = 10_000;
/// A smaller scene's step can be too short to time on its own: that is criterion's job.
const LEAST_TIMED_SIZE: usize = 1_000;

/// Time the benchmark scenes and print medians, quality and ratios as Markdown
#[derive(Parser)]
pub struct Options {
    /// For tuning: unless told otherwise, bouncy alone, the everyday scenes, one size, one round
    #[arg(long)]
    quick: bool,

    /// The scenes to run [default: all]
    #[arg(long, value_delimiter = ',')]
    scene: Vec<Scene>,

    /// Sets of scenes to run as well, each at the sizes that its targets need
    #[arg(long, value_delimiter = ',')]
    group: Vec<Group>,

    /// The numbers of balls, in scenes that can have any [default: each scene's own]
    #[arg(long, value_delimiter = ',', value_parser = positive())]
    size: Vec<usize>,

    /// The engines to run [default: all that are built, where a target needs them]
    #[arg(long, value_delimiter = ',')]
    engine: Vec<Engine>,

    /// The numbers of threads, for the engines that can use more than one [default: 1]
    #[arg(long, value_delimiter = ',', value_parser = positive())]
    threads: Vec<usize>,

    /// How often to run each; a step's time is its median over the rounds [default: 3]
    #[arg(long, value_parser = positive())]
    rounds: Option<usize>,

    #[command(flatten)]
    pub programs: Programs,

    /// Be the process of one run
    #[arg(long, hide = true)]
    pub worker: Option<String>,
}

#[derive(Args)]
pub struct Programs {
    /// This program, built with the `peers` feature; scripts/compare passes it
    #[arg(long, value_name = "PROGRAM")]
    peers: Option<PathBuf>,

    /// The same with the `parallel-peers` feature
    #[arg(long, value_name = "PROGRAM")]
    parallel_peers: Option<PathBuf>,

    /// This program, built against the released core; scripts/compare passes it
    #[arg(long, value_name = "PROGRAM")]
    released: Option<PathBuf>,
}

impl Programs {
    pub fn of(&self, engine: Engine, threads: usize) -> Result<PathBuf> {
        let program = match engine {
            Engine::Released => &self.released,
            _ if engine.is_peer() && threads > 1 => &self.parallel_peers,
            _ if engine.is_peer() => &self.peers,
            _ => return Ok(current_exe()?),
        };
        program.clone().with_context(|| format!("{engine} is built and run by scripts/compare"))
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Group {
    /// The eight scenes of the sort that users write
    Everyday,
    /// `pile`, `gas`, `dense` and `avalanche`, which the released core runs too
    Regression,
    /// Editing one obstacle among 100,000, against a rebuild
    Obstacles,
    /// Dropping balls on a sleeping pile, against the pile awake
    Drop,
    /// A settled pile at 240 Hz, against 60 Hz
    Rate,
    /// A pile with a heavy stack in another corner, against one without
    Stack,
    /// A gas with periodic edges, against one with walls
    Seam,
    /// The scenes that have a target for two threads
    Threads,
}

impl Group {
    fn cases(self) -> Vec<(Scene, usize)> {
        use Scene::*;
        let scenes: &[Scene] = match self {
            Self::Everyday => &Scene::EVERYDAY,
            Self::Regression => &Scene::REGRESSION,
            Self::Obstacles => &[PegAdd, PegMove, PegRemove, PegRebuild],
            Self::Drop => return [Dropping, Settled].map(|it| (it, usual_size(Dropping))).into(),
            Self::Rate => &[Settled, Settled240],
            Self::Stack => &[Fenced, Stacked],
            Self::Seam => &[Gas, Periodic],
            Self::Threads => {
                let everyday = Scene::large_everyday().map(|it| (it, usual_size(it)));
                return everyday.chain([(Pile, 10_000), (Pile, 100_000), (Gas, 100_000)]).collect();
            }
        };
        scenes.iter().map(|&scene| (scene, usual_size(scene))).collect()
    }
}

fn positive() -> RangedU64ValueParser<usize> {
    (1..).into()
}

fn usual_size(scene: Scene) -> usize {
    if scene.sizes().contains(&USUAL_SIZE) { USUAL_SIZE } else { scene.sizes()[0] }
}

impl Options {
    pub fn rounds(&self) -> usize {
        self.rounds.unwrap_or(if self.quick { 1 } else { USUAL_ROUNDS })
    }

    pub fn entries(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (scene, size) in self.cases() {
            for &engine in Engine::value_variants() {
                for &threads in if self.threads.is_empty() || !engine.has_threads() {
                    &[1]
                } else {
                    &self.threads[..]
                } {
                    let entry = Entry { scene, size, engine, threads };
                    let is_wanted = self.wants(engine, scene) && engine.can_run(scene, size);
                    if is_wanted && !entries.contains(&entry) {
                        entries.push(entry);
                    }
                }
            }
        }
        entries
    }

    fn cases(&self) -> Vec<(Scene, usize)> {
        let scenes = match (self.scene.is_empty() && self.group.is_empty(), self.quick) {
            (true, true) => &Scene::EVERYDAY,
            (true, false) => Scene::value_variants(),
            (false, _) => &self.scene[..],
        };
        let at_each_size = |&scene| self.sizes(scene).into_iter().map(move |size| (scene, size));
        let groups = self.group.iter().flat_map(|group| group.cases());
        groups.chain(scenes.iter().flat_map(at_each_size)).collect()
    }

    fn sizes(&self, scene: Scene) -> Vec<usize> {
        if !scene.has_any_size() || (self.quick && self.size.is_empty()) {
            vec![usual_size(scene)]
        } else if self.size.is_empty() {
            scene.sizes().iter().copied().filter(|&size| size >= LEAST_TIMED_SIZE).collect()
        } else {
            self.size.clone()
        }
    }

    fn wants(&self, engine: Engine, scene: Scene) -> bool {
        if !self.engine.is_empty() {
            self.engine.contains(&engine)
        } else if self.quick {
            engine == Engine::Bouncy
        } else {
            let is_needed = match engine {
                Engine::Released => Scene::REGRESSION.contains(&scene),
                _ => engine != Engine::Tasks,
            };
            is_needed && self.programs.of(engine, 1).is_ok()
        }
    }
}
