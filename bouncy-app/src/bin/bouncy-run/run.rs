//! One run, from the scene to the last output.

use std::io::{self, Write};
use std::time::Duration;

use bouncy_app::{BadArguments, Failure, Simulation, Source};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::animation::Animation;
use crate::arguments::Arguments;
use crate::interrupt::Interrupt;
use crate::output::Outputs;
use crate::raster::Studio;
use crate::summary::Summary;
use crate::tables::{
    BALL_COLUMNS, CONTACT_COLUMNS, CROSSING_COLUMNS, IMPACT_COLUMNS, TOTAL_COLUMNS, Table,
};

/// A run that ends sooner shows no progress bar.
const LONG_RUN: Duration = Duration::from_millis(300);

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let source = Source::find(&arguments.scene.clone().unwrap_or_default())?;
    let missing = || BadArguments("say how long to run, with --steps N or --seconds S".into());
    let length = arguments.length().ok_or_else(missing)?;
    arguments.threads.start()?;
    let mut simulation = source.start()?;
    if simulation.is_empty() {
        warn("the scene is empty; give it a [[ball]] or a [[spawn]]")?;
    }
    let steps = length.steps(simulation.rate());

    let interrupt = Interrupt::default();
    let mut outputs = Outputs::open(arguments, source.path(), &interrupt)?;
    let summary = record(&mut simulation, steps, arguments, &mut outputs)?;

    if let Some(out) = &mut outputs.save {
        simulation.to_scene().write(out)?;
    }
    if let Some(out) = &mut outputs.json {
        writeln!(out, "{}", summary.json(&simulation))?;
    }
    if outputs.iter().next().is_none() {
        writeln!(io::stdout(), "{}", summary.line(&simulation))?;
    }
    outputs.commit(&interrupt)?;
    Ok(summary.warnings().try_for_each(|warning| warn(&warning))?)
}

fn warn(warning: &str) -> io::Result<()> {
    writeln!(io::stderr(), "bouncy-run: warning: {warning}")
}

/// Takes the steps, and writes the outputs that need to see them.
fn record(
    simulation: &mut Simulation,
    steps: u64,
    arguments: &Arguments,
    outputs: &mut Outputs,
) -> Result<Summary, Failure> {
    let progress = progress_bar(steps, outputs)?;
    let draws = outputs.png.is_some() || outputs.gif.is_some();
    let mut studio = draws.then(|| Studio::new(simulation, arguments)).transpose()?;
    let mut balls = Table::of(&mut outputs.csv, BALL_COLUMNS)?;
    let mut impacts = Table::of(&mut outputs.impacts, IMPACT_COLUMNS)?;
    let mut crossings = Table::of(&mut outputs.crossings, CROSSING_COLUMNS)?;
    let mut contacts = Table::of(&mut outputs.contacts, CONTACT_COLUMNS)?;
    let mut totals = Table::of(&mut outputs.totals, TOTAL_COLUMNS)?;
    let gif = outputs.gif.as_mut().zip(studio.as_ref());
    let gif = gif.map(|(out, studio)| Animation::new(out, studio.size(), arguments.fps));
    let mut gif = gif.transpose()?;

    let mut summary = Summary::default();
    for step in 0..=steps {
        if step > 0 {
            let start = simulation.time();
            let report = simulation.step_with(|world, dt| summary.step(world, dt));
            if report.refused || report.lost_events > 0 {
                return Err(format!("out of memory at step {step}").into());
            }
            impacts.iter_mut().try_for_each(|table| table.add_impacts(simulation, start))?;
            crossings.iter_mut().try_for_each(|table| table.add_crossings(simulation, start))?;
            studio.iter_mut().for_each(|studio| studio.observe(simulation));
        }
        if step % arguments.every == 0 || step == steps {
            balls.iter_mut().try_for_each(|table| table.add_balls(simulation))?;
            contacts.iter_mut().try_for_each(|table| table.add_contacts(simulation))?;
            totals.iter_mut().try_for_each(|table| table.add_totals(simulation))?;
        }
        if let (Some(gif), Some(studio)) = (&mut gif, &mut studio)
            && gif.is_due(simulation)
        {
            gif.add(studio.draw(simulation), simulation)?;
        }
        if !progress.is_hidden() && progress.elapsed() > LONG_RUN {
            progress.set_position(step);
        }
    }

    [balls, impacts, crossings, contacts, totals]
        .into_iter()
        .flatten()
        .try_for_each(Table::finish)?;
    gif.map(|gif| gif.finish(simulation.time())).transpose()?;
    if let (Some(out), Some(studio)) = (&mut outputs.png, &mut studio) {
        out.write_all(&studio.draw(simulation).encode_png()?)?;
    }
    Ok(summary)
}

/// It shows only on a terminal, and not among rows that are going there too.
fn progress_bar(steps: u64, outputs: &Outputs) -> Result<ProgressBar, Failure> {
    if outputs.tables().any(|output| output.is_terminal) {
        return Ok(ProgressBar::hidden());
    }
    let style =
        ProgressStyle::with_template("{wide_bar} {percent:>3}% of {len} steps, {eta} left")?;
    Ok(ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear))
}
