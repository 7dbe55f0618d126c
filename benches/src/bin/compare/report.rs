//! The Markdown tables: every run, the everyday means, and the targets.

use std::iter::once;

use bouncy_benches::engine::{Engine, PREDICTED_THREADS};
use clap::ValueEnum;

use crate::rounds::{Entry, Measurement};
use crate::targets::{Limit, Results, Target};

const RUN_HEADER: [&str; 21] = [
    "Scene",
    "Size",
    "Engine",
    "Threads",
    "Step, ms",
    "Slowest, ms",
    "At step",
    "× bouncy",
    "Gain over one thread",
    "Mean overlap",
    "Worst overlap",
    "Mean stretch",
    "Worst stretch",
    "Escapes",
    "Cut short",
    "Asleep",
    "Impacts",
    "Impacts/s",
    "RMS speed",
    "Energy kept",
    "Bytes a ball",
];

const SHARES_HEADER: [&str; 5 + PREDICTED_THREADS.len()] = [
    "Scene",
    "Size",
    "Serial share",
    "Longest task",
    "Rounds a step",
    "Predicted gain on 2",
    "4",
    "8",
    "16",
];

pub fn print(measurements: &[Measurement]) {
    let results = Results(measurements);
    print_table(RUN_HEADER, measurements.iter().map(|run| run_row(run, results)).collect());
    let everyday_row = |&engine: &Engine| {
        Some([engine.to_string(), three_figures(results.everyday_time(engine)? * 1e3)])
    };
    print_table(
        ["Engine", "Everyday geometric mean, ms"],
        Engine::value_variants().iter().filter_map(everyday_row).collect(),
    );
    print_table(
        SHARES_HEADER,
        measurements.iter().filter_map(|run| shares_row(run, results)).collect(),
    );
    let targets = results.targets().into_iter().map(target_row).collect();
    print_table(["Figure", "Measured", "Target", "Verdict"], targets);
}

fn run_row(run: &Measurement, results: Results<'_>) -> [String; RUN_HEADER.len()] {
    let Entry { scene, size, engine, threads } = run.entry;
    let (quality, counts) = (run.outcome.quality, run.outcome.counts);
    let percent = |value: Option<f64>, digits: usize| {
        cell(value, |value| format!("{:.digits$}%", 100.0 * value))
    };
    let ours =
        results.time_on(threads, scene, size, Engine::Bouncy).filter(|_| engine != Engine::Bouncy);
    [
        scene.to_string(),
        size.to_string(),
        engine.to_string(),
        cell((threads > 1).then_some(threads), |threads| threads.to_string()),
        three_figures(run.mean_time * 1e3),
        three_figures(run.slowest_time * 1e3),
        run.slowest_step.to_string(),
        cell(ours, |ours| three_figures(run.mean_time / ours)),
        cell(results.gain(threads, scene, size, engine).filter(|_| threads > 1), three_figures),
        percent(quality.map(|quality| quality.mean_overlap), 2),
        percent(quality.map(|quality| quality.worst_overlap), 2),
        percent(run.outcome.stretch.map(|stretch| stretch.mean), 3),
        percent(run.outcome.stretch.map(|stretch| stretch.worst), 3),
        cell(quality, |quality| quality.escapes.to_string()),
        cell(counts.incomplete_steps, |steps| steps.to_string()),
        cell(counts.asleep, |balls| balls.to_string()),
        cell(counts.impacts, |impacts| impacts.to_string()),
        cell(run.impacts_a_second(), three_figures),
        cell(quality, |quality| format!("{:.4}", quality.rms_speed)),
        percent(quality.and_then(|quality| quality.energy_kept), 4),
        run.outcome.bytes_a_ball.to_string(),
    ]
}

/// The gains are over a step with no pool, if that was timed too.
fn shares_row(run: &Measurement, results: Results<'_>) -> Option<[String; SHARES_HEADER.len()]> {
    let (Entry { scene, size, .. }, shares) = (run.entry, run.outcome.counts.shares?);
    let percent = |time: f64| format!("{:.1}%", 100.0 * time / shares.steps);
    let alone =
        results.time(scene, size, Engine::Bouncy).map_or(1.0, |alone| alone / run.mean_time);
    let gains =
        shares.tasks_on.map(|tasks| three_figures(alone * shares.steps / (shares.serial + tasks)));
    let rounds = three_figures(shares.rounds as f64 / run.outcome.step_times.len() as f64);
    let figures = [
        scene.to_string(),
        size.to_string(),
        percent(shares.serial),
        percent(shares.longest_tasks),
        rounds,
    ];
    [&figures[..], &gains].concat().try_into().ok()
}

fn target_row(target: Target) -> [String; 4] {
    let limit = match target.limit {
        Limit::AtLeast(floor) => format!("≥ {floor}"),
        Limit::AtMost(ceiling) => format!("≤ {ceiling}"),
    };
    let verdict = if target.is_met() { "met" } else { "MISSED" };
    [target.figure, three_figures(target.value), limit, verdict.into()]
}

fn cell<T>(value: Option<T>, show: impl FnOnce(T) -> String) -> String {
    value.map(show).unwrap_or_default()
}

fn three_figures(value: f64) -> String {
    if value.fract() == 0.0 {
        return value.to_string();
    }
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}

/// Leaves out the columns that no row fills.
fn print_table<const N: usize>(header: [&str; N], rows: Vec<[String; N]>) {
    if rows.is_empty() {
        return;
    }
    let header = header.map(String::from);
    let widths: [usize; N] = std::array::from_fn(|column| {
        once(&header).chain(&rows).map(|row| row[column].chars().count()).fold(0, usize::max)
    });
    let rule = widths.map(|width| "-".repeat(width));
    let filled: Vec<_> = (0..N).filter(|&i| rows.iter().any(|row| !row[i].is_empty())).collect();
    println!();
    for row in [header, rule].iter().chain(&rows) {
        let cells = filled.iter().map(|&i| format!("{:1$}", row[i], widths[i]));
        println!("| {} |", cells.collect::<Vec<_>>().join(" | "));
    }
}
