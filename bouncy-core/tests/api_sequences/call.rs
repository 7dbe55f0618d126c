//! Every call that a world takes, as data.

use crate::forces::ForceCall;
use crate::links::LinkCall;
use crate::machines::{self, Edit, Points};
use crate::values::Values;
use bouncy_core::limits::*;
use bouncy_core::{Ball, Boundary, Bounds, Edge, Integrator, Obstacle, Ray, Spawn, Vec2};

/// An index, taken round and round, into all the ids seen so far: live, stale and foreign.
pub type Pick = usize;

#[derive(Clone, Copy, Debug)]
pub enum Call {
    Step {
        dt: f32,
        times: usize,
    },
    Add(Ball),
    /// Copies of a ball in rows of three, which fill a fixed world and start piles.
    AddMany {
        ball: Ball,
        pitch: Vec2,
        count: usize,
    },
    Place {
        spawn: Spawn,
        seed: u64,
    },
    Set(Pick, Ball),
    Move(Pick, Vec2),
    Resize(Pick, f32),
    /// Reads a ball and writes it back.
    Rewrite(Pick),
    ScaleVelocities(f32),
    ApplyImpulse(Pick, Vec2),
    Remove(Pick),
    /// Keeps the balls whose index is a bit of the mask.
    Retain(u64),
    Clear,
    Hold(Pick, Vec2),
    HoldAll(Vec2),
    Release(Pick),
    AddObstacle(Obstacle),
    AddPolyline(Obstacle, Points),
    SetObstacle(Pick, Obstacle),
    EditObstacle(Pick, Edit),
    DriveObstacle(Pick, Vec2),
    MoveObstacle(Pick, Vec2),
    RemoveObstacle(Pick),
    ClearObstacles,
    SetBounds(Bounds),
    SetEdge(Edge, Boundary),
    SetEdgePair(Edge, Boundary),
    Links(LinkCall),
    Forces(ForceCall),
    SetGravity(Vec2),
    SetDrag(f32),
    SetWind(Vec2),
    SetIntegrator(Integrator),
    SetCollisions(bool),
    SetSleep(bool),
    SetTouchTracking(bool),
    SetSeed(u64),
    PopEvents,
    Describe,
    Query {
        ray: Ray,
        radius: f32,
    },
    Clone {
        in_place: bool,
    },
}

impl Call {
    pub fn new(values: &mut Values) -> Self {
        let pick = values.below(64);
        if values.wants_link() {
            return Self::Links(LinkCall::new(values));
        } else if values.wants_force() {
            return Self::Forces(ForceCall::new(values));
        } else if values.wants_seam() {
            return crate::seams::call(values);
        } else if values.wants_touches() {
            return Self::SetTouchTracking(values.chance(0.9));
        }
        let kinds = if values.wants_machine() { 130 } else { 100 };
        match values.below(kinds) {
            0..22 => Self::Step { dt: values.dt(), times: values.one_of([1, 1, 1, 1, 2, 6]) },
            22..34 => Self::Add(values.ball()),
            34..38 => {
                let ball = values.ball();
                let touching = Vec2::new(2.0, 2.0) * ball.radius;
                let other = values.vector(2.0, MAX_COORDINATE);
                let pitch = values.one_of([touching, Vec2::ZERO, other]);
                // Past 64 balls, the search for neighbours has another level.
                let count = if values.chance(0.01) { 70 } else { 2 + values.below(11) };
                Self::AddMany { ball, pitch, count }
            }
            38..40 => Self::Place { spawn: values.spawn(), seed: values.bits() },
            40 => Self::Set(pick, values.ball()),
            41 => Self::Rewrite(pick),
            42..44 => Self::Move(pick, values.point()),
            44 => Self::Resize(pick, values.radius()),
            45 => Self::ScaleVelocities(values.number(-2.0, 2.0, MAX_SPEED)),
            46..48 => Self::ApplyImpulse(pick, values.vector(20.0, f32::MAX)),
            48..51 => Self::Remove(pick),
            51 => Self::Retain(values.bits()),
            52 => values.one_of([Self::Clear, Self::ClearObstacles]),
            53..55 => Self::Hold(pick, values.point()),
            55 => Self::HoldAll(values.point()),
            56 => Self::Release(pick),
            57..63 => Self::AddObstacle(values.obstacle()),
            63 => Self::SetObstacle(pick, values.obstacle()),
            64..66 => Self::DriveObstacle(pick, values.vector(8.0, MAX_SURFACE_SPEED)),
            66 => Self::MoveObstacle(pick, values.point()),
            67 => Self::RemoveObstacle(pick),
            68..75 => Self::SetBounds(values.bounds()),
            75..80 => Self::SetEdge(values.one_of(Edge::ALL), values.boundary()),
            80..86 => Self::SetGravity(values.vector(16.0, MAX_GRAVITY)),
            86..88 => Self::SetDrag(values.number(0.0, 4.0, MAX_DAMPING)),
            88 => Self::SetWind(values.vector(8.0, MAX_SURFACE_SPEED)),
            89 => Self::SetIntegrator(values.one_of([Integrator::Exact, Integrator::Euler])),
            90..92 => Self::SetCollisions(values.chance(0.5)),
            92 => Self::SetSleep(values.chance(0.5)),
            93 => Self::SetSeed(values.bits()),
            94 => values.one_of([Self::PopEvents, Self::PopEvents, Self::Describe]),
            95..98 => Self::Query { ray: values.ray(), radius: values.radius() },
            98..100 => Self::Clone { in_place: values.chance(0.5) },
            100..105 => Self::AddObstacle(machines::machine(values)),
            105..111 => Self::AddPolyline(machines::polyline(values), Points::new(values)),
            111..113 => Self::SetObstacle(pick, values.obstacle()),
            113..126 => Self::EditObstacle(pick, Edit::new(values)),
            126 => Self::RemoveObstacle(pick),
            127 => Self::PopEvents,
            _ => Self::Query { ray: values.ray(), radius: values.radius() },
        }
    }

    /// The single calls that this one stands for.
    pub fn parts(self) -> Vec<Self> {
        match self {
            Self::Step { dt, times } => vec![Self::Step { dt, times: 1 }; times],
            Self::AddMany { ball, pitch, count } => {
                let offset = |n| Vec2::new(pitch.x * (n % 3) as f32, pitch.y * (n / 3) as f32);
                (0..count)
                    .map(|n| Self::Add(ball.with_position(ball.position + offset(n))))
                    .collect()
            }
            Self::HoldAll(target) => (0..MAX_HELD + 2).map(|n| Self::Hold(n, target)).collect(),
            Self::Links(call) => call.parts().into_iter().map(Self::Links).collect(),
            single => vec![single],
        }
    }
}
