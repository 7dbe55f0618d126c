//! What each measure's panel says, for the window's plots and a terminal's alike.

use std::cell::LazyCell;

use bouncy_core::{Ball, Integrator, Vec2};

use super::gauges::{Speeds, hard_disc_pressure, ideal_pressure};
use super::log::{Fix, Meetings, Totals};
use super::theme::{ACCENT, COOL, DIM, TEXT, WARM};
use super::{View, rounded};
use crate::{Color, Overlay, Simulation};

/// The seconds that a plot shows.
const SPAN: f64 = 10.0;
pub(super) const SPEED_BINS: usize = 24;

/// The overlays that have a panel, from the top down.
const PANELS: [Overlay; 7] = [
    Overlay::Collision,
    Overlay::Ball,
    Overlay::Energy,
    Overlay::Momentum,
    Overlay::Histogram,
    Overlay::Pressure,
    Overlay::Impacts,
];

impl Overlay {
    pub fn has_panel(self) -> bool {
        PANELS.contains(&self)
    }

    /// Whether its panel has a plot, and so a CSV.
    pub fn has_plot(self) -> bool {
        matches!(self, Self::Ball | Self::Energy | Self::Momentum | Self::Histogram)
    }
}

/// What the chosen ball's plot shows against time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BallPlot {
    #[default]
    Position,
    Speed,
    Energy,
}

impl BallPlot {
    pub const ALL: [Self; 3] = [Self::Position, Self::Speed, Self::Energy];

    pub fn name(self) -> &'static str {
        ["position", "speed", "energy"][self as usize]
    }
}

/// One panel.
pub struct Readout {
    pub overlay: Overlay,
    /// The title, and what stands above the rows' values.
    pub heading: Row,
    pub plot: Option<Plot>,
    pub rows: Vec<Row>,
}

/// A name and its values. Where a plot has a line of the same colour, it is that line's legend.
pub struct Row {
    pub name: String,
    pub values: Vec<String>,
    pub color: Color,
}

impl Row {
    fn new(name: impl ToString, values: impl IntoIterator<Item = String>, color: Color) -> Self {
        Self { name: name.to_string(), values: values.into_iter().collect(), color }
    }
}

pub struct Plot {
    /// What runs across it.
    pub across: &'static str,
    /// The least and the greatest value across, then up. Each pair differs.
    pub bounds: [[f64; 2]; 2],
    /// The middles of their tops. Together they fill the width.
    pub bars: Vec<[f64; 2]>,
    /// They are in the order of the first rows, which name them.
    pub lines: Vec<(Color, Vec<[f64; 2]>)>,
}

impl Plot {
    pub const TIME: &str = "time, s";
}

/// A line of a plot against time: its name, its colour, and its value in a sample.
type Series<T> = (&'static str, Color, fn(&T) -> f64);

const ENERGIES: [Series<Totals>; 3] = [
    ("kinetic", WARM, |it| it.kinetic),
    ("potential", COOL, |it| it.potential),
    ("total", TEXT, Totals::energy),
];
const MOMENTA: [Series<Totals>; 2] = [
    ("x, to the right", WARM, |it| it.momentum.x.into()),
    ("y, downward", COOL, |it| it.momentum.y.into()),
];
const BALL_SERIES: [&[Series<Fix>]; 3] = [
    &[("x", WARM, |it| it.position.x.into()), ("height", COOL, |it| it.height.into())],
    &[
        ("velocity x", WARM, |it| it.velocity.x.into()),
        ("velocity y", COOL, |it| it.velocity.y.into()),
        ("speed", TEXT, |it| it.velocity.length().into()),
    ],
    &[
        ("kinetic", WARM, |it| it.kinetic),
        ("potential", COOL, |it| it.potential),
        ("total", TEXT, |it| it.kinetic + it.potential),
    ],
];

impl Readout {
    fn new(overlay: Overlay, title: impl ToString, note: Option<&str>) -> Self {
        let heading = Row::new(title, note.map(str::to_owned), TEXT);
        Self { overlay, heading, plot: None, rows: Vec::new() }
    }

    fn saying(mut self, remark: &str) -> Self {
        self.rows.push(Row::new(remark, [], DIM));
        self
    }

    /// `samples` end with the present one.
    fn against_time<T>(mut self, samples: &[(f64, T)], series: &[Series<T>]) -> Self {
        let [(first, _), .., (now, present)] = [&samples[0], &samples[samples.len() - 1]];
        let line = |&(_, color, value): &Series<T>| {
            (color, samples.iter().map(|(time, sample)| [*time, value(sample)]).collect::<Vec<_>>())
        };
        let lines: Vec<_> = series.iter().map(line).collect();
        let values = || lines.iter().flat_map(|(_, points)| points).map(|point| point[1]);
        let (low, high) = (values().fold(0.0, f64::min), values().fold(0.0, f64::max));
        let start = first.floor().max(now - SPAN);
        let bounds = [[start, start + SPAN], if high > low { [low, high] } else { [0.0, 1.0] }];
        self.plot = Some(Plot { across: Plot::TIME, bounds, bars: Vec::new(), lines });
        let legend = |&(name, color, value): &Series<T>| {
            Row::new(name, [beside(value(present), high - low)], color)
        };
        self.rows.extend(series.iter().map(legend));
        self
    }
}

impl View {
    /// The panels of the overlays that are on.
    pub fn readouts(&self, simulation: &Simulation) -> Vec<Readout> {
        let world = simulation.world();
        let figure = |value: Option<f64>| [value.map_or("-".to_owned(), rounded)];
        let totals = LazyCell::new(|| self.totals_in(simulation, SPAN));
        let readout = |overlay| match overlay {
            Overlay::Collision => self.collision(simulation),
            Overlay::Ball => self.ball(simulation),
            Overlay::Energy => energy(simulation, &totals),
            Overlay::Momentum => {
                Readout::new(overlay, "Momentum", None).against_time(&totals, &MOMENTA)
            }
            Overlay::Histogram => histogram(simulation),
            Overlay::Pressure => Readout {
                overlay,
                heading: Row::new("Pressure", figure(self.pressure.pressure()), TEXT),
                plot: None,
                rows: vec![
                    Row::new("hard discs", figure(hard_disc_pressure(world)), DIM),
                    Row::new("ideal gas", figure(ideal_pressure(world)), DIM),
                ],
            },
            _ => Readout {
                heading: Row::new("Impacts", [simulation.impact_count().to_string()], ACCENT),
                ..Readout::new(overlay, "", None)
            },
        };
        PANELS.into_iter().filter(|&overlay| self.shows(overlay)).map(readout).collect()
    }

    /// The samples of the last so many seconds, and then the present.
    pub(super) fn totals_in(&self, simulation: &Simulation, seconds: f64) -> Vec<(f64, Totals)> {
        let now = simulation.time();
        self.totals.between(now - seconds, now).chain([(now, Totals::of(simulation))]).collect()
    }

    /// The same of the ball that is followed, with its number.
    pub(super) fn fixes_in(
        &self,
        simulation: &Simulation,
        seconds: f64,
    ) -> Option<(u64, Vec<(f64, Fix)>)> {
        let (world, now, id) = (simulation.world(), simulation.time(), self.followed(simulation)?);
        let ball = world.get(id)?;
        let past = self.tracks.of(id).into_iter().flat_map(|log| log.between(now - seconds, now));
        Some((ball.tag, past.chain([(now, Fix::of(world, id).ok()?)]).collect()))
    }

    fn ball(&self, simulation: &Simulation) -> Readout {
        let (plot, note) = (self.ball_plot, Some(self.ball_plot.name()));
        match self.fixes_in(simulation, SPAN) {
            Some((number, fixes)) => Readout::new(Overlay::Ball, format!("Ball {number}"), note)
                .against_time(&fixes, BALL_SERIES[plot as usize]),
            None => Readout::new(Overlay::Ball, "Ball", note).saying("there is no ball"),
        }
    }

    fn collision(&self, simulation: &Simulation) -> Readout {
        let mut readout = Readout::new(Overlay::Collision, "Collision", None);
        let mut past = self.meetings.log.between(0.0, simulation.time().next_up());
        let mut balls = simulation.world().iter();
        let (ids, moments) = match (past.next_back(), balls.len(), [balls.next(), balls.next()]) {
            (Some((_, it)), ..) => (it.ids, vec![it.before, it.after]),
            (None, 2, [Some(a), Some(b)]) => ([a.0, b.0], vec![[a.1, b.1]]),
            (None, count, _) if count > Meetings::MOST_BALLS => {
                return readout.saying("too many balls");
            }
            _ => return readout.saying("none yet"),
        };
        let is_level = moments.iter().flatten().all(|ball| ball.velocity.y == 0.0);
        let vector =
            |it: Vec2, size: f32| match [it.x, it.y].map(|part| beside(part.into(), size.into())) {
                [x, _] if is_level => x,
                [x, y] => format!("{x},{y}"),
            };
        let mut row = |name: &str, color, value: &dyn Fn(&[Ball; 2]) -> String| {
            let values = moments.iter().map(value).chain(["-".to_owned()]).take(2);
            readout.rows.push(Row::new(name, values, color));
        };
        for (which, id) in ids.into_iter().enumerate() {
            let color = simulation.paint(id).fill.mix(TEXT, 0.3);
            let name = format!("v of ball {}", moments[0][which].tag);
            row(&name, color, &|pair| {
                vector(pair[which].velocity, pair[1 - which].velocity.length())
            });
        }
        row("momentum", TEXT, &|[a, b]| {
            vector(a.velocity * a.mass + b.velocity * b.mass, a.velocity.length() * a.mass)
        });
        row("energy", TEXT, &|pair| rounded(pair.iter().map(kinetic_energy).sum()));
        readout.heading.values = ["before", "after"].map(str::to_owned).into();
        readout
    }
}

fn energy(simulation: &Simulation, samples: &[(f64, Totals)]) -> Readout {
    let is_euler = simulation.world().integrator() == Integrator::Euler;
    let rule = if is_euler { "Euler" } else { "exact" };
    let mut readout =
        Readout::new(Overlay::Energy, "Energy", Some(rule)).against_time(samples, &ENERGIES);
    // A drift too slight for the plot still shows here.
    let share = samples[samples.len() - 1].1.change_since(&samples[0].1);
    let percent = (1e4 * share).round() / 100.0 + 0.0;
    let change = if percent.is_finite() { format!("{percent:+.2}%") } else { "-".to_owned() };
    readout.rows.push(Row::new("change", [change], DIM));
    readout
}

/// A figure that is only rounding, beside others of this `size`, reads as 0.
fn beside(value: f64, size: f64) -> String {
    const ROUNDING: f64 = 1e-5;
    rounded(if value.abs() < ROUNDING * size { 0.0 } else { value })
}

/// Of motion and spin.
pub(crate) fn kinetic_energy(ball: &Ball) -> f64 {
    let rim = f64::from(ball.spin) * f64::from(ball.radius);
    f64::from(ball.mass) * (f64::from(ball.velocity.length()).powi(2) / 2.0 + rim * rim / 4.0)
}

fn histogram(simulation: &Simulation) -> Readout {
    const CURVE_LINES: u8 = 48;
    let mut readout = Readout::new(Overlay::Histogram, "Speeds", Some("% of balls"));
    let Some(speeds) = Speeds::of(simulation.world(), SPEED_BINS) else {
        return readout.saying("nothing moves");
    };
    let speed_at = |at: u8| speeds.top * f64::from(at) / f64::from(CURVE_LINES);
    let curve: Vec<_> =
        (0..=CURVE_LINES).map(speed_at).map(|it| [it, 100.0 * speeds.expected_share(it)]).collect();
    // Scaled to the curve, which holds still while the bars flicker.
    let ceiling = 1.35 * curve.iter().map(|point| point[1]).fold(1e-9, f64::max);
    readout.plot = Some(Plot {
        across: "speed",
        bounds: [[0.0, speeds.top], [0.0, ceiling]],
        bars: speeds.bins().map(|(speed, share)| [speed, (100.0 * share).min(ceiling)]).collect(),
        lines: vec![(ACCENT, curve)],
    });
    readout.rows.push(Row::new("Maxwell-Boltzmann", [], ACCENT));
    readout
}
