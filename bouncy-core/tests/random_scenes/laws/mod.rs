//! The laws that every scene must keep.

mod energy;
mod linked;
mod machines;
mod rest;
mod sides;

use crate::scene::{Matter, Scene};
use bouncy_core::{Ball, BallId, Boundary, Edge, ObstacleId, Report, Vec2, World};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Law {
    /// Nothing crosses an obstacle or a wall.
    NoCrossing,
    /// No step is cut short.
    WholeSteps,
    /// Energy never rises by 1% unless something does work.
    NoEnergyGain,
    /// A scene that is elastic and smooth keeps its energy.
    EnergyKept,
    /// At no time does a ball sink a tenth of its radius into a machine, a still obstacle or a wall.
    NoSinking,
    /// A scene at rest has a mean overlap of at most 1%, and a worst of at most 10%.
    InBoundsAtRest,
    /// A lossy scene with rolling resistance comes to rest and sleeps.
    ComesToRest,
    /// A machine moves as its velocity, spin and shake say.
    KeepsCourse,
    /// A ball that is wholly beyond a one-way surface neither sinks into it nor comes back through.
    NoWayBack,
    /// Nothing stops a ball in the open, in a sensor, or going the way of a one-way surface.
    NoHindrance,
    /// No ball sleeps on a surface that should move it.
    KeptAwake,
    /// Entries and exits alternate, and agree with the geometry at their instants and after each step.
    SensorsAgree,
    /// A ball is removed when its centre enters a pocket, and only then, and that is reported.
    PocketsAgree,
    /// Circles and rays find machines where they are.
    QueriesAgree,
    /// A rod or a taut rope is within 5% of its length.
    LengthsHeld,
    /// It is within 1% once it sleeps.
    LengthsAtRest,
    /// Both ends of a link sleep, or neither does.
    SleepTogether,
    /// A torus keeps its momentum, if nothing acts from outside.
    MomentumKept,
    /// Balls overlap by at most half a radius, or a tenth if elastic, at a seam as anywhere.
    NoOverlap,
    /// A fixed world and a clone give the same bits as a heap world.
    SameBits,
    NoPanic,
}

pub struct Breach {
    pub law: Law,
    pub time: f64,
    /// Which ball, and by how much.
    pub detail: String,
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at {:.3} s: {}", self.law, self.time, self.detail)
    }
}

/// The first breach of each law.
#[derive(Default)]
struct Record {
    now: f64,
    breaches: Vec<Breach>,
}

impl Record {
    fn note(&mut self, law: Law, detail: fmt::Arguments<'_>) {
        if self.breaches.iter().all(|breach| breach.law != law) {
            self.breaches.push(Breach { law, time: self.now, detail: detail.to_string() });
        }
    }
}

/// Watches one run of a scene.
pub struct Judge<'a> {
    scene: &'a Scene,
    paddles: &'a [ObstacleId],
    sides: sides::Sides,
    energy: energy::Ledger,
    machines: machines::Watch,
    linked: Option<linked::Watch<'a>>,
    was_asleep: bool,
    record: Record,
}

impl<'a> Judge<'a> {
    pub fn new(
        scene: &'a Scene,
        world: &World,
        paddles: &'a [ObstacleId],
        machines: &[ObstacleId],
    ) -> Self {
        Self {
            scene,
            paddles,
            sides: sides::Sides::new(scene, world),
            energy: energy::Ledger::new(world, scene.matter == Matter::Elastic),
            machines: machines::Watch::new(machines),
            linked: linked::Watch::new(scene, world),
            was_asleep: false,
            record: Record::default(),
        }
    }

    pub fn added(&mut self, id: BallId, ball: &Ball) {
        self.sides.add(id, ball);
        self.energy.add(ball);
    }

    pub fn before_step(&mut self, world: &World, dt: f32) {
        self.machines.before_step(world, dt);
    }

    /// `is_worked` says whether a machine or an edge may have given energy.
    pub fn after_step(&mut self, world: &World, report: &Report, dt: f32, is_worked: bool) {
        self.record.now = world.time();
        let mut unexcused = *report;
        if self.scene.may_pinch {
            unexcused.pinched = 0;
        }
        if !unexcused.is_complete() {
            self.record.note(Law::WholeSteps, format_args!("{report:?}"));
        }
        let paddles = self.paddles.iter().map(|&id| (id, world.get_obstacle(id).unwrap()));
        self.sides.check(world, paddles.clone(), dt, &mut self.record);
        self.machines.after_step(world, report, &mut self.record);
        let is_batted = paddles.clone().any(|(_, paddle)| paddle.velocity != Vec2::ZERO);
        if let Some(linked) = &mut self.linked {
            linked.after_step(world, &mut self.record);
        } else if is_batted || is_worked || report.pocketed > 0 {
            self.energy.accept_work(world);
        } else {
            self.energy.check(world, &mut self.record);
        }
        let is_asleep = world.asleep_count() == world.len();
        if is_asleep && !self.was_asleep {
            rest::check_overlaps(self.scene, world, &mut self.record);
        }
        self.was_asleep = is_asleep;
    }

    pub fn twin_differs(&mut self, how: &str) {
        self.record.note(Law::SameBits, format_args!("{how}"));
    }

    pub fn at_end(&mut self, world: &World) {
        if rest::is_still(world) {
            rest::check_overlaps(self.scene, world, &mut self.record);
        }
        if self.scene.matter == Matter::Settling {
            // Drag leaves spin alone, so a ball that floats may turn for ever.
            let may_float = (world.gravity() == Vec2::ZERO || world.attractor_count() > 0)
                && world.table_friction() == 0.0;
            let is_turning = world.iter().any(|(_, ball)| ball.spin != 0.0);
            if !(may_float && is_turning && rest::is_still(world)) {
                rest::check_asleep(world, &mut self.record);
            }
        }
    }

    pub fn breaches(self) -> Vec<Breach> {
        self.record.breaches
    }
}

#[derive(Clone, Copy)]
struct Wall {
    edge: Edge,
    corner: Vec2,
    inward: Vec2,
}

impl Wall {
    fn all(world: &World) -> Vec<Self> {
        let bounds = world.bounds().unwrap();
        let wall = |edge: Edge| {
            let is_min = matches!(edge, Edge::MinX | Edge::MinY);
            Self {
                edge,
                corner: if is_min { bounds.min } else { bounds.max },
                inward: edge.normal(),
            }
        };
        let is_wall = |&edge: &Edge| matches!(world.edge(edge), Boundary::Wall(_));
        Edge::ALL.into_iter().filter(is_wall).map(wall).collect()
    }

    fn distance(&self, point: Vec2) -> f32 {
        (point - self.corner).dot(self.inward)
    }
}
