//! The two Markdown tables: every run, then the ratios that the project holds itself to.

use std::iter::once;

use bouncy_benches::engine::Engine::{self, Bouncy, Box2d, EulerLoop, Rapier, Streaming};
use bouncy_benches::scene::Scene::{self, Gas, Mixed, Pile, Rain, Sleeping, Stirred};
use clap::ValueEnum;

use crate::run::{Entry, Measurement};

pub fn print(measurements: &[Measurement]) {
    let results = Results(measurements);
    let header = [
        "Scene",
        "Balls",
        "Engine",
        "Step, ms",
        "Slowest, ms",
        "× bouncy",
        "Mean overlap",
        "Worst overlap",
        "RMS speed",
        "Energy kept",
        "Escapes",
        "Bytes a ball",
    ];
    print_table(header, measurements.iter().map(|run| results.row(run)).collect());
    print_table(["Figure", "Measured", "Target", "Met"], results.targets());
    for Measurement { entry, outcome, .. } in measurements {
        if outcome.incomplete_steps > 0 {
            let (scene, steps) = (name(entry.scene), outcome.incomplete_steps);
            println!("\n{scene}, {}: the report of {steps} steps was not complete.", entry.size);
        }
    }
}

#[derive(Clone, Copy)]
enum Target {
    AtLeast(f64),
    AtMost(f64),
}

struct Results<'a>(&'a [Measurement]);

impl Results<'_> {
    fn find(&self, scene: Scene, size: usize, engine: Engine) -> Option<&Measurement> {
        self.0.iter().find(|run| run.entry == Entry { scene, size, engine })
    }

    fn time(&self, scene: Scene, size: usize, engine: Engine) -> Option<f64> {
        Some(self.find(scene, size, engine)?.mean_time)
    }

    fn row(&self, run: &Measurement) -> [String; 12] {
        let Entry { scene, size, engine } = run.entry;
        let quality = run.outcome.quality;
        let percent = |value: Option<f64>, digits: usize| {
            cell(value, |value| format!("{:.digits$}%", 100.0 * value))
        };
        [
            name(scene),
            size.to_string(),
            name(engine),
            three_figures(run.mean_time * 1e3),
            three_figures(run.slowest_time * 1e3),
            cell(self.time(scene, size, Bouncy), |ours| three_figures(run.mean_time / ours)),
            percent(quality.map(|quality| quality.mean_overlap), 2),
            percent(quality.map(|quality| quality.worst_overlap), 2),
            cell(quality, |quality| format!("{:.4}", quality.rms_speed)),
            percent(quality.and_then(|quality| quality.energy_kept), 4),
            cell(quality, |quality| quality.escapes.to_string()),
            run.outcome.bytes_a_ball.to_string(),
        ]
    }

    /// A row for each target whose runs were all made.
    fn targets(&self) -> Vec<[String; 4]> {
        use Target::{AtLeast, AtMost};
        let ours = |scene, size| self.time(scene, size, Bouncy);
        let ratio = |a: Option<f64>, b: Option<f64>| Some(a? / b?);
        let speed_up = |scene, size, floor| {
            let peers = [Box2d, Rapier].into_iter().filter_map(|peer| self.time(scene, size, peer));
            let figure = format!("{}, {size}: the faster peer's time over ours", name(scene));
            (figure, ratio(peers.reduce(f64::min), ours(scene, size)), AtLeast(floor))
        };
        let pile_bytes =
            self.find(Pile, 100_000, Bouncy).map(|run| run.outcome.bytes_a_ball as f64);
        [
            speed_up(Pile, 1_000, 4.0),
            speed_up(Pile, 10_000, 8.0),
            speed_up(Pile, 100_000, 8.0),
            speed_up(Gas, 1_000, 4.0),
            speed_up(Gas, 10_000, 10.0),
            (
                "mixed, 10000: time over that of gas".into(),
                ratio(ours(Mixed, 10_000), ours(Gas, 10_000)),
                AtMost(2.0),
            ),
            (
                "stirred, 100000: time a ball over that of gas, 10000".into(),
                ratio(ours(Stirred, 100_000), ours(Gas, 10_000).map(|time| 10.0 * time)),
                AtMost(1.5),
            ),
            (
                "sleeping, 10000: time over that of pile".into(),
                ratio(ours(Sleeping, 10_000), ours(Pile, 10_000)),
                AtMost(0.02),
            ),
            ("pile, 100000: bytes a ball".into(), pile_bytes, AtMost(600.0)),
            (
                "rain, 10000: the Euler loop's time over ours".into(),
                ratio(self.time(Rain, 10_000, EulerLoop), ours(Rain, 10_000)),
                AtLeast(2.0),
            ),
            (
                "rain, 1000000: time over that of streaming".into(),
                ratio(ours(Rain, 1_000_000), self.time(Rain, 1_000_000, Streaming)),
                AtMost(1.5),
            ),
        ]
        .into_iter()
        .filter_map(|(figure, value, target)| Some(target_row(figure, value?, target)))
        .collect()
    }
}

fn target_row(figure: String, value: f64, target: Target) -> [String; 4] {
    let (target, is_met) = match target {
        Target::AtLeast(floor) => (format!("≥ {floor}"), value >= floor),
        Target::AtMost(ceiling) => (format!("≤ {ceiling}"), value <= ceiling),
    };
    [figure, three_figures(value), target, if is_met { "yes" } else { "NO" }.into()]
}

fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().expect("no variant is skipped").get_name().to_owned()
}

fn cell<T>(value: Option<T>, show: impl FnOnce(T) -> String) -> String {
    value.map(show).unwrap_or_default()
}

fn three_figures(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}

fn print_table<const N: usize>(header: [&str; N], rows: Vec<[String; N]>) {
    if rows.is_empty() {
        return;
    }
    let header = header.map(String::from);
    let widths: [usize; N] = std::array::from_fn(|column| {
        once(&header).chain(&rows).map(|row| row[column].chars().count()).fold(0, usize::max)
    });
    let rule = widths.map(|width| "-".repeat(width));
    println!();
    for row in [header, rule].iter().chain(&rows) {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}"));
        println!("| {} |", cells.collect::<Vec<_>>().join(" | "));
    }
}
