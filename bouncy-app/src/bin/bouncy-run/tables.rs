//! The CSV outputs.

use std::io::{self, Write};

use bouncy_app::{Simulation, edge_name};
use bouncy_core::{ObstacleId, Party, Passage};

pub const BALL_COLUMNS: &[&str] =
    &["step", "time", "id", "x", "y", "vx", "vy", "spin", "radius", "mass"];
pub const IMPACT_COLUMNS: &[&str] = &["time", "a", "b", "x", "y", "impulse"];
pub const CROSSING_COLUMNS: &[&str] = &["time", "ball", "sensor", "entered"];
pub const CONTACT_COLUMNS: &[&str] = &["step", "time", "a", "b", "x", "y", "force"];
pub const TOTAL_COLUMNS: &[&str] =
    &["step", "time", "balls", "kinetic_energy", "potential_energy", "momentum_x", "momentum_y"];

pub struct Table<W: Write>(csv::Writer<W>);

impl<'a, W: Write> Table<&'a mut W> {
    /// Starts a table, if its output has been asked for.
    pub fn of(out: &'a mut Option<W>, columns: &[&str]) -> io::Result<Option<Self>> {
        let Some(out) = out else { return Ok(None) };
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(columns).map_err(unwrapped)?;
        Ok(Some(Self(writer)))
    }
}

impl<W: Write> Table<W> {
    /// A row for each ball.
    pub fn add_balls(&mut self, simulation: &Simulation) -> io::Result<()> {
        let (step, time) = (simulation.steps(), simulation.time());
        simulation.balls_in_order().try_for_each(|(_, ball)| {
            let (at, velocity) = (ball.position, ball.velocity);
            let state = [at.x, at.y, velocity.x, velocity.y, ball.spin, ball.radius, ball.mass];
            self.0.serialize((step, time, ball.tag, state)).map_err(unwrapped)
        })
    }

    /// A row for each impact of the step that began at `start`.
    pub fn add_impacts(&mut self, simulation: &Simulation, start: f64) -> io::Result<()> {
        let world = simulation.world();
        world.impacts().try_for_each(|impact| {
            let (a, b) = parties(simulation, impact.tag, impact.other)?;
            let time = instant(simulation, start, impact.time);
            let row = (time, a, b, impact.point.x, impact.point.y, impact.impulse);
            self.0.serialize(row).map_err(unwrapped)
        })
    }

    /// A row for each entry to a sensor and each exit, in the step that began at `start`.
    pub fn add_crossings(&mut self, simulation: &Simulation, start: f64) -> io::Result<()> {
        let crossings = simulation.world().crossings();
        let mut sensed =
            crossings.filter(|it| matches!(it.passage, Passage::Entered | Passage::Left));
        sensed.try_for_each(|crossing| {
            let time = instant(simulation, start, crossing.time);
            let sensor = name(simulation, crossing.obstacle)?;
            let row = (time, crossing.tag, sensor, crossing.passage == Passage::Entered);
            self.0.serialize(row).map_err(unwrapped)
        })
    }

    /// A row for each lasting contact, in order of `a`.
    pub fn add_contacts(&mut self, simulation: &Simulation) -> io::Result<()> {
        let (step, time) = (simulation.steps(), simulation.time());
        let mut contacts: Vec<_> = simulation.world().contacts().collect();
        contacts.sort_by_key(|contact| match contact.other {
            Party::Ball { tag, .. } => (contact.tag.min(tag), contact.tag.max(tag)),
            _ => (contact.tag, u64::MAX),
        });
        contacts.into_iter().try_for_each(|contact| {
            let (a, b) = parties(simulation, contact.tag, contact.other)?;
            let row = (step, time, a, b, contact.point.x, contact.point.y, contact.force);
            self.0.serialize(row).map_err(unwrapped)
        })
    }

    /// A row of sums over the balls.
    pub fn add_totals(&mut self, simulation: &Simulation) -> io::Result<()> {
        let (step, time, world) = (simulation.steps(), simulation.time(), simulation.world());
        let (energies, momentum) =
            ([world.kinetic_energy(), world.potential_energy()], world.momentum());
        self.0
            .serialize((step, time, world.len(), energies, momentum.x, momentum.y))
            .map_err(unwrapped)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// The step's length is rounded, which must not put an event after the next step's.
fn instant(simulation: &Simulation, start: f64, into_step: f32) -> f64 {
    (start + f64::from(into_step)).min(simulation.time())
}

/// The columns `a` and `b`, for the ball with this id and what it has met.
fn parties(simulation: &Simulation, ball: u64, other: Party) -> io::Result<(u64, String)> {
    match other {
        Party::Ball { tag, .. } => Ok((ball.min(tag), ball.max(tag).to_string())),
        Party::Edge(edge) => Ok((ball, edge_name(edge).to_owned())),
        Party::Obstacle { id, .. } => Ok((ball, name(simulation, id)?)),
        _ => Err(io::ErrorKind::Unsupported.into()),
    }
}

fn name(simulation: &Simulation, id: ObstacleId) -> io::Result<String> {
    simulation.obstacle_name(id).ok_or_else(|| io::Error::other("an event names no obstacle"))
}

/// The output's own error, whose kind tells a closed pipe from a full disk.
fn unwrapped(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(inner) => io::Error::new(inner.kind(), inner.to_string()),
        _ => error.into(),
    }
}
