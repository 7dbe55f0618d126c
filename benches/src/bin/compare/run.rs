//! Gives the runs their turns, one at a time, and takes medians over the rounds.

use std::env::current_exe;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};
use bouncy_benches::STEPS;
use bouncy_benches::engine::Engine;
use bouncy_benches::scene::Scene;
use serde::{Deserialize, Serialize};

use crate::worker::{BURSTS, Outcome};

/// One engine on one scene.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub scene: Scene,
    pub size: usize,
    pub engine: Engine,
}

pub struct Measurement {
    pub entry: Entry,
    /// Of a step, in seconds.
    pub mean_time: f64,
    pub slowest_time: f64,
    pub outcome: Outcome,
}

struct Worker {
    entry: Entry,
    process: Child,
    turns: ChildStdin,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Worker {
    fn start(entry: Entry, peers: Option<&Path>) -> Result<Self> {
        let program = if entry.engine.is_peer() {
            peers.context("Box2D and Rapier are built and run by scripts/compare")?.to_owned()
        } else {
            current_exe()?
        };
        let mut process = Command::new(&program)
            .args(["--worker", &serde_json::to_string(&entry)?])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {}", program.display()))?;
        let turns = process.stdin.take().expect("piped above");
        let answers = BufReader::new(process.stdout.take().expect("piped above")).lines();
        let mut worker = Self { entry, process, turns, answers };
        worker.answer()?;
        Ok(worker)
    }

    fn answer(&mut self) -> Result<String> {
        Ok(self.answers.next().with_context(|| format!("{:?} failed", self.entry))??)
    }

    fn burst(&mut self) -> Result<String> {
        writeln!(self.turns)?;
        self.answer()
    }

    fn last_burst(mut self) -> Result<Outcome> {
        let outcome = serde_json::from_str(&self.burst()?)?;
        self.process.wait()?;
        Ok(outcome)
    }
}

fn round(entries: &[Entry], peers: Option<&Path>) -> Result<Vec<Outcome>> {
    let mut workers: Vec<_> =
        entries.iter().map(|&entry| Worker::start(entry, peers)).collect::<Result<_>>()?;
    for _ in 1..BURSTS {
        for worker in &mut workers {
            worker.burst()?;
        }
        eprint!(".");
    }
    workers.into_iter().map(Worker::last_burst).collect()
}

pub fn measure(entries: &[Entry], rounds: usize, peers: Option<&Path>) -> Result<Vec<Measurement>> {
    let mut outcomes: Vec<Vec<Outcome>> = entries.iter().map(|_| Vec::new()).collect();
    for number in 1..=rounds {
        eprint!("Round {number} of {rounds} ");
        for (all, outcome) in outcomes.iter_mut().zip(round(entries, peers)?) {
            all.push(outcome);
        }
        eprintln!();
    }
    Ok(entries.iter().zip(outcomes).map(|(&entry, rounds)| summarise(entry, rounds)).collect())
}

/// Every engine is deterministic, so a step does the same work in each round. Its median drops
/// the machine's hiccups and keeps the engine's own spikes.
fn summarise(entry: Entry, mut rounds: Vec<Outcome>) -> Measurement {
    let step_time = |step| median(rounds.iter().map(|round| round.step_times[step]).collect());
    let times: Vec<f64> = (0..STEPS).map(step_time).collect();
    Measurement {
        entry,
        mean_time: times.iter().sum::<f64>() / STEPS as f64,
        slowest_time: times.into_iter().fold(0.0, f64::max),
        outcome: rounds.swap_remove(0),
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}
