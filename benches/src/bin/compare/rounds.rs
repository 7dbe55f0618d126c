//! Gives the runs their turns, one at a time, and takes medians over the rounds.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};
use bouncy_benches::engine::Engine;
use bouncy_benches::scene::Scene;
use bouncy_benches::setup::Setup;
use serde::{Deserialize, Serialize};

use crate::options::Programs;
use crate::worker::{BURSTS, Outcome};

/// One engine on one scene.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub scene: Scene,
    pub size: usize,
    pub engine: Engine,
    pub threads: usize,
}

pub struct Measurement {
    pub entry: Entry,
    /// Of a step, in seconds.
    pub mean_time: f64,
    pub slowest_time: f64,
    /// Counted from 1.
    pub slowest_step: usize,
    /// The simulated seconds in a step.
    pub dt: f64,
    pub outcome: Outcome,
}

impl Measurement {
    /// In a second of stepping.
    pub fn impacts_a_second(&self) -> Option<f64> {
        let seconds = self.mean_time * self.outcome.step_times.len() as f64;
        Some(self.outcome.counts.impacts? as f64 / seconds)
    }
}

struct Worker {
    entry: Entry,
    process: Child,
    turns: ChildStdin,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Worker {
    fn start(entry: Entry, setup: &Setup, programs: &Programs) -> Result<Self> {
        let program = programs.of(entry.engine, entry.threads)?;
        let mut process = Command::new(&program)
            .args(["--worker", &serde_json::to_string(&entry)?])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {}", program.display()))?;
        let turns = process.stdin.take().expect("piped above");
        let answers = BufReader::new(process.stdout.take().expect("piped above")).lines();
        let mut worker = Self { entry, process, turns, answers };
        writeln!(worker.turns, "{}", serde_json::to_string(setup)?)?;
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

fn round(entries: &[(Entry, Setup)], programs: &Programs) -> Result<Vec<Outcome>> {
    let start = |(entry, setup): &(Entry, Setup)| Worker::start(*entry, setup, programs);
    let mut workers: Vec<_> = entries.iter().map(start).collect::<Result<_>>()?;
    for _ in 1..BURSTS {
        for worker in &mut workers {
            worker.burst()?;
        }
        eprint!(".");
    }
    workers.into_iter().map(Worker::last_burst).collect()
}

pub fn measure(entries: &[Entry], rounds: usize, programs: &Programs) -> Result<Vec<Measurement>> {
    let with_setup = |&entry: &Entry| Ok((entry, entry.scene.setup(entry.size)?));
    let entries: Vec<_> = entries.iter().map(with_setup).collect::<Result<_>>()?;
    let mut outcomes: Vec<Vec<Outcome>> = entries.iter().map(|_| Vec::new()).collect();
    for number in 1..=rounds {
        eprint!("Round {number} of {rounds} ");
        for (all, outcome) in outcomes.iter_mut().zip(round(&entries, programs)?) {
            all.push(outcome);
        }
        eprintln!();
    }
    Ok(entries
        .iter()
        .zip(outcomes)
        .map(|((entry, setup), rounds)| summarise(*entry, setup, rounds))
        .collect())
}

/// Every engine is deterministic, so a step does the same work in each round. Its median drops
/// the machine's hiccups and keeps the engine's own spikes.
fn summarise(entry: Entry, setup: &Setup, mut rounds: Vec<Outcome>) -> Measurement {
    let step_time = |step| median(rounds.iter().map(|round| round.step_times[step]).collect());
    let times: Vec<f64> = (0..setup.steps).map(step_time).collect();
    let slowest = (0..setup.steps).max_by(|&a, &b| times[a].total_cmp(&times[b])).unwrap_or(0);
    Measurement {
        entry,
        mean_time: times.iter().sum::<f64>() / setup.steps as f64,
        slowest_time: times[slowest],
        slowest_step: slowest + 1,
        dt: setup.dt.into(),
        outcome: rounds.swap_remove(0),
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}
